//! The fast search, for boards with no digit twice in a line.
//!
//! It settles the form a row at a time. A *layout* is one way to get the rows so far: a choice of
//! lines, an order of the columns, and a new number, or *label*, for each digit seen. Only the
//! layouts that give the smallest rows are kept.
//!
//! Columns that are blank in all those rows are *loose*. They stand first in their stack (their
//! group of three columns), and their order is not decided yet. Nor is the order of stacks whose
//! columns are all loose. The next row sorts them. If that row has several digits with no label
//! yet, their orders are equally good, and each order becomes a layout of its own.
//!
//! ```text
//!  . . . | . . . | . . 1
//!  . . . | . 2 3 | . . 4      two layouts tie here: either new digit may become the 2
//!  ^^^^^   ^       ^^^        loose
//! ```

use std::array;

use super::{Lines, Nibbles};
use crate::symmetry::Transform;

/// Stands for a digit with no label yet. As no digit repeats, such digits get rising labels above
/// all others, so rows compare the same before and after labelling.
const NEW: u8 = 15;

/// The first line of each band, among the 18.
const BAND_STARTS: u32 = 0o111_111;

/// The transforms that give the form. Of those that differ only in the order of empty lines, or in
/// the labels of unused digits, there is one.
pub(super) fn search(lines: &Lines) -> Vec<Transform> {
    let transform = |Placement { rows, columns, labels, .. }| Transform {
        transposes: rows[0] >= 9,
        rows: rows.map(|line| line % 9),
        columns: array::from_fn(|place| columns[place / 3][place % 3]),
        labels: array::from_fn(|value| labels.0[value] % NEW),
    };
    let mut sieve = Sieve::new(lines);
    while sieve.rows < 9 {
        let row = sieve.keep_smallest_row();
        sieve.open_ties(row);
        sieve.label(row);
    }
    sieve.layouts.into_iter().map(transform).collect()
}

/// Nine values, by stack.
type Stacks = [[u8; 3]; 3];

/// One way to reach the rows that are settled.
#[derive(Clone, Copy)]
struct Placement {
    rows: [u8; 9],
    columns: Stacks,
    labels: Nibbles,
    /// A bit for each line that may yet be placed.
    unplaced: u32,
}

impl Placement {
    const START: Self = {
        let mut labels = [NEW; 16];
        labels[0] = 0;
        let columns = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        Self { rows: [0; 9], columns, labels: Nibbles(labels), unplaced: 0o777_777 }
    };

    /// A bit for each line that is worth trying as row number `row`.
    #[inline(always)]
    fn choices(&self, row: usize, lines: &Lines) -> u32 {
        let band = if row.is_multiple_of(3) { !0 } else { 0b111 << (self.rows[row - 1] / 3 * 3) };
        // Of a band's empty lines, the first will do.
        let empty = self.unplaced & lines.empty;
        let later_empty = (empty << 1 & !BAND_STARTS) | (empty & BAND_STARTS) << 2;
        self.unplaced & band & !(empty & later_empty)
    }

    #[inline(always)]
    fn place(&mut self, row: usize, line: u8) {
        self.rows[row] = line;
        self.unplaced &= !(1 << line) & if line < 9 { 0o777 } else { 0o777_000 };
    }
}

/// A line in the smallest order that one layout allows: its labels, and the columns that they come
/// from. Each has four bits per position, with the first position in the highest bits.
#[derive(Clone, Copy)]
struct Arrangement {
    labels: u64,
    columns: u64,
}

struct Sieve<'a> {
    lines: &'a Lines,
    layouts: Vec<Placement>,
    spare: Vec<Placement>,
    /// The number of settled rows. They decide the fields below, which all layouts share.
    rows: usize,
    /// The digits that have a label.
    digits: u8,
    /// The loose columns of each stack.
    loose: [usize; 3],
}

impl<'a> Sieve<'a> {
    fn new(lines: &'a Lines) -> Self {
        let (mut layouts, spare) = (Vec::with_capacity(24), Vec::with_capacity(24));
        layouts.push(Placement::START);
        Self { lines, layouts, spare, rows: 0, digits: 0, loose: [3; 3] }
    }

    /// Extends the layouts with each line that gives the smallest next row, and returns that row.
    fn keep_smallest_row(&mut self) -> Stacks {
        let mut smallest = u64::MAX;
        self.spare.clear();
        for layout in &self.layouts {
            let mut choices = layout.choices(self.rows, self.lines);
            while choices != 0 {
                let line = choices.trailing_zeros() as u8;
                choices &= choices - 1;
                let Arrangement { labels, columns } =
                    arrange(&self.lines.cells[usize::from(line)], layout, self.loose);
                if labels <= smallest {
                    if labels < smallest {
                        self.spare.clear();
                    }
                    smallest = labels;
                    let mut next = Placement { columns: unpack(columns), ..*layout };
                    next.place(self.rows, line);
                    self.spare.push(next);
                }
            }
        }
        std::mem::swap(&mut self.layouts, &mut self.spare);
        unpack(smallest)
    }

    /// Adds the other orders of the loose columns and stacks that `row` fills but cannot tell apart.
    fn open_ties(&mut self, row: Stacks) {
        for (stack, cells) in row.into_iter().enumerate() {
            for last in 1..self.loose[stack] {
                if cells[last - 1] == NEW {
                    let first = usize::from(cells[0] != NEW);
                    self.add_swaps(first, last, |columns, a, b| columns[stack].swap(a, b));
                }
            }
            if stack > 0 && self.loose[stack] == 3 && cells == row[stack - 1] && cells != [0; 3] {
                let first = usize::from(row[0] != cells);
                self.add_swaps(first, stack, |columns, a, b| columns.swap(a, b));
            }
        }
    }

    /// From all orders of the things in `first..last`, makes all orders of `first..=last`.
    fn add_swaps(&mut self, first: usize, last: usize, swap: impl Fn(&mut Stacks, usize, usize)) {
        for index in 0..self.layouts.len() {
            for other in first..last {
                let mut layout = self.layouts[index];
                swap(&mut layout.columns, other, last);
                self.layouts.push(layout);
            }
        }
    }

    /// Settles the row that was just placed, and labels its new digits.
    fn label(&mut self, row: Stacks) {
        for (stack, cells) in row.into_iter().enumerate() {
            let blanks = cells.into_iter().take_while(|&label| label == 0).count();
            self.loose[stack] = self.loose[stack].min(blanks);
        }
        let bits =
            (0..).zip(row.as_flattened()).map(|(place, &label)| u16::from(label == NEW) << place);
        let mut places: u16 = bits.sum();
        while places != 0 {
            let place = places.trailing_zeros() as usize;
            places &= places - 1;
            self.digits += 1;
            for layout in &mut self.layouts {
                let line = &self.lines.cells[usize::from(layout.rows[self.rows])];
                layout.labels.set(line.get(layout.columns.as_flattened()[place]), self.digits);
            }
        }
        self.rows += 1;
    }
}

/// Sorts the loose columns and stacks so as to make the line smallest. A cell is packed as
/// `label << 12 | column`, and a stack has its three labels above its three columns. So sorting
/// these numbers by label moves the columns along with them.
#[inline(always)]
fn arrange(line: &Nibbles, layout: &Placement, loose: [usize; 3]) -> Arrangement {
    let stack = |index: usize| {
        let [a, b, c] = layout.columns[index];
        let cell =
            |column| u64::from(layout.labels.get(line.get(column))) << 12 | u64::from(column);
        let [a, b, c] = sort_first(loose[index], [cell(a), cell(b), cell(c)]);
        a << 8 | b << 4 | c
    };
    let loose_stacks = loose[0] / 3 + loose[1] / 3 + loose[2] / 3;
    let [a, b, c] = sort_first(loose_stacks, [stack(0), stack(1), stack(2)]);
    let join =
        |shift: u32| (a >> shift & 0xfff) << 24 | (b >> shift & 0xfff) << 12 | c >> shift & 0xfff;
    Arrangement { labels: join(12), columns: join(0) }
}

#[inline(always)]
fn sort_first(count: usize, [a, b, c]: [u64; 3]) -> [u64; 3] {
    let (low, high) = (a.min(b), a.max(b));
    match count {
        3 => [low.min(c), high.min(low.max(c)), high.max(c)],
        2 => [low, high, c],
        _ => [a, b, c],
    }
}

#[inline(always)]
fn unpack(nibbles: u64) -> Stacks {
    let at = |place: u32| (nibbles >> (32 - 4 * place) & 15) as u8;
    [[at(0), at(1), at(2)], [at(3), at(4), at(5)], [at(6), at(7), at(8)]]
}
