//! The search for a solved grid. A *stack* is three columns that share their boxes.
//!
//! The first row of the form is always `123456789`, because relabelling makes it so for any line
//! and any of the 1,296 orders of the columns. So the second row decides.
//!
//! Say that a column *points to* the column whose first-row digit equals its own second-row digit.
//! In the form, a column's second digit is then the position of the column that it points to. To
//! make the second row small, each column that is pointed to must take the earliest position that
//! it can. So the order of the first stack fixes the order of all the other columns.
//!
//! There are two cases. If the columns of a stack all point into one other stack, the second row
//! begins `456`. Otherwise two point into one stack and the third into the other, and it begins
//! `457`. The smallest start is then `4571`, which needs a first column that points to one that
//! points back.
//!
//! With the first row and the columns settled, the other rows are sorted by their first digits.

use std::array;

use fearless_simd::{Level, Select, Simd, SimdBase, SimdMask, dispatch, u8x16};

use super::{Lines, Nibbles};
use crate::board::Board;
use crate::symmetry::Transform;

/// For each line, the other two of its band or stack, in both orders.
const MATES: [[Nibbles; 2]; 2] = {
    let next = Nibbles([1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0]);
    let last = Nibbles([2, 0, 1, 5, 3, 4, 8, 6, 7, 0, 0, 0, 0, 0, 0, 0]);
    [[next, last], [last, next]]
};
const COLUMNS: Nibbles = Nibbles([0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0]);
const STACKS: Nibbles = Nibbles([0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0]);

/// All the transforms that give the form.
pub(super) fn search(lines: &Lines, grid: &Board) -> Vec<Transform> {
    let mut best = dispatch!(Level::new(), simd => best_for_first_band(simd, lines));
    if best.len() > 1 {
        let form = best.iter().map(|transform| transform.apply(grid)).min();
        best.retain(|transform| Some(transform.apply(grid)) == form);
    }
    best
}

#[inline(always)]
fn best_for_first_band<S: Simd>(simd: S, lines: &Lines) -> Vec<Transform> {
    // For each first line and each of its mates as the second, where the columns point to.
    let (mut points_to, mut ranks) =
        ([[Nibbles::default(); 2]; 18], [[[vector(simd, &COLUMNS); 2]; 2]; 18]);
    let mut columns_of = [Nibbles::default(); 18];
    for (column_of, line) in columns_of.iter_mut().zip(&lines.cells) {
        (0..9).for_each(|column| column_of.set(line.get(column), column));
    }
    let mut least = u8x16::splat(simd, u8::MAX);
    for top in 0..18 {
        for down in 0..2 {
            let second = &lines.cells[band(top, down)[1]];
            let pointers = vector(simd, &columns_of[top]).swizzle_dyn(vector(simd, second));
            pointers.store_slice(&mut points_to[top][down].0);
            for (rank, mates) in ranks[top][down].iter_mut().zip(&MATES) {
                *rank = rank_of_second_row(simd, pointers, mates);
                least = least.min(*rank);
            }
        }
    }
    let least = least.as_slice()[..9].iter().copied().fold(u8::MAX, u8::min);

    let (mut smallest, mut best) = ([u128::MAX; 2], Vec::with_capacity(8));
    for (top, ranks) in ranks.iter().enumerate() {
        let mut starts = 0;
        for (way, rank) in ranks.as_flattened().iter().enumerate() {
            starts |= (rank.simd_eq(least).to_bitmask() & 0o777) << (16 * way);
        }
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let (down, [second, third], first) =
                (start / 32, &MATES[start / 16 % 2], start as u8 % 16);
            let columns =
                order(&points_to[top][down], [first, second.get(first), third.get(first)]);
            let (mut labels, mut order) = (Nibbles::default(), Nibbles::default());
            order.0[..9].copy_from_slice(&columns);
            (1..).zip(columns).for_each(|(label, it)| labels.set(lines.cells[top].get(it), label));
            let (band, mut rows) = (band(top, down), [0; 2]);
            for (row, &line) in rows.iter_mut().zip(&band[1..]) {
                let digits = vector(simd, &lines.cells[line]).swizzle_dyn(vector(simd, &order));
                let mut cells = [0; 16];
                vector(simd, &labels).swizzle_dyn(digits).store_slice(&mut cells);
                *row = u128::from_be_bytes(cells) >> 56;
            }
            if rows < smallest {
                smallest = rows;
                best.clear();
            }
            if rows == smallest {
                best.push((band, columns, labels));
            }
        }
    }
    best.into_iter()
        .map(|(band, columns, labels)| completed(lines, band, columns, labels))
        .collect()
}

#[inline(always)]
fn vector<S: Simd>(simd: S, table: &Nibbles) -> u8x16<S> {
    u8x16::from_slice(simd, &table.0)
}

/// A line, and then the rest of its band in one of the two orders.
#[inline(always)]
fn band(top: usize, down: usize) -> [usize; 3] {
    let [second, third] = MATES[down].map(|mate| top / 9 * 9 + usize::from(mate.0[top % 9]));
    [top, second, third]
}

/// For each first column, with these mates after it, how well the second row begins: 0 for
/// `4567891`, 1 for another `456`, 2 for `4571892`, 3 for another `4571`, 4 for another `457`, and
/// 5 for all else.
#[inline(always)]
fn rank_of_second_row<S: Simd>(simd: S, points_to: u8x16<S>, mates: &[Nibbles; 2]) -> u8x16<S> {
    let (first, second, third) =
        (vector(simd, &COLUMNS), vector(simd, &mates[0]), vector(simd, &mates[1]));
    let (stacks, twice) =
        (vector(simd, &STACKS).swizzle_dyn(points_to), points_to.swizzle_dyn(points_to));
    let zero = u8x16::splat(simd, 0);
    let of_456 = points_to.swizzle_dyn(twice).simd_eq(first).select(zero, zero + 1);
    let of_4571 = twice.swizzle_dyn(third).simd_eq(second).select(zero + 2, zero + 3);
    let of_457 = twice.simd_eq(first).select(of_4571, zero + 4);
    let of_45 = stacks.swizzle_dyn(third).simd_eq(stacks).select(of_456, of_457);
    stacks.swizzle_dyn(second).simd_eq(stacks).select(of_45, zero + 5)
}

/// The order that follows from a first stack whose first two columns point into one stack.
#[inline(always)]
fn order(points_to: &Nibbles, first_stack: [u8; 3]) -> [u8; 9] {
    let pointed_to = |column| points_to.get(column);
    let third_of = |a: u8, b: u8| a / 3 * 9 + 3 - a - b;
    let [a, b, c] = first_stack;
    let [d, e] = [a, b].map(pointed_to);
    let f = third_of(d, e);
    // The last stack goes in the order in which its columns are pointed to.
    let (mut last, mut count) = ([0; 4], 0);
    for column in [c, d, e, f].map(pointed_to) {
        last[count] = column;
        count += usize::from(column / 3 == 3 - a / 3 - d / 3);
    }
    [a, b, c, d, e, f, last[0], last[1], last[2]]
}

/// Sorts the rows below the first band.
fn completed(lines: &Lines, band: [usize; 3], columns: [u8; 9], labels: Nibbles) -> Transform {
    let (side, own) = (band[0] / 9 * 9, band[0] / 3);
    let first_digit = |line: &usize| labels.get(lines.cells[*line].get(columns[0]));
    let [mut middle, mut last] = [1, 2].map(|step| {
        let mut rows = [0, 1, 2].map(|row| side + (own + step) % 3 * 3 + row);
        rows.sort_unstable_by_key(first_digit);
        rows
    });
    if first_digit(&last[0]) < first_digit(&middle[0]) {
        (middle, last) = (last, middle);
    }
    let rows = [band, middle, last];
    Transform {
        transposes: side > 0,
        rows: array::from_fn(|row| (rows.as_flattened()[row] - side) as u8),
        columns,
        labels: array::from_fn(|digit| labels.0[digit]),
    }
}
