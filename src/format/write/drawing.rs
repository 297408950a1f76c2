//! Where the lines and the digits of a board go, for every format that draws one.
//!
//! Lengths are hundredths of a cell, from the top left corner, to the right and down.

use crate::board::{Grid, Shape, symbol};

pub(super) const CELL: i32 = 100;

/// The length of a board's side.
pub(super) fn side(shape: Shape) -> i32 {
    shape.size() as i32 * CELL
}

/// The size of a board, and the rows and the columns of a box.
fn measures(shape: Shape) -> [i32; 3] {
    [shape.size(), shape.box_rows(), shape.box_columns()].map(|measure| measure as i32)
}

/// The height of a digit, in hundredths of its font size.
const DIGIT_HEIGHT: i32 = 70;

/// One kind of line.
pub(super) struct Pen {
    pub(super) width: i32,
    /// From 0 for black to 255 for white.
    pub(super) gray: u8,
    draws_boxes: bool,
}

/// In the order to draw in. A line's ends are square, so that those of the frame make corners.
pub(super) const PENS: [Pen; 2] =
    [Pen { width: 2, gray: 119, draws_boxes: false }, Pen { width: 7, gray: 0, draws_boxes: true }];

impl Pen {
    /// The two ends of each of its lines.
    pub(super) fn lines(&self, shape: Shape) -> impl Iterator<Item = [(i32, i32); 2]> {
        let ([size, box_rows, box_columns], side) = (measures(shape), side(shape));
        let offsets = move |box_length: i32| {
            let is_own = move |line: &i32| (line % box_length == 0) == self.draws_boxes;
            (0..=size).filter(is_own).map(|line| line * CELL)
        };
        let across = offsets(box_rows).map(move |y| [(0, y), (side, y)]);
        across.chain(offsets(box_columns).map(move |x| [(x, 0), (x, side)]))
    }
}

/// One kind of digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ink {
    pub(super) name: &'static str,
    pub(super) size: i32,
    pub(super) is_bold: bool,
    pub(super) gray: u8,
}

/// Clues and answers differ in weight, size and shade, so that they stay apart in any print.
pub(super) const CLUE: Ink = Ink { name: "clues", size: 66, is_bold: true, gray: 0 };
pub(super) const ANSWER: Ink = Ink { name: "answers", size: 58, is_bold: false, gray: 77 };
const PENCILMARK: Ink = Ink { name: "pencilmarks", size: 26, ..ANSWER };

/// A digit, and the middle of its baseline.
pub(super) struct Mark {
    pub(super) symbol: u8,
    pub(super) ink: Ink,
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Mark {
    fn centred(digit: i32, ink: Ink, x: i32, y: i32) -> Self {
        Self { symbol: symbol(digit as u8), ink, x, y: y + ink.size * DIGIT_HEIGHT / 200 }
    }
}

/// The digits that each cell of a puzzle may take, with bit 0 for the digit 1.
pub(super) fn masks(puzzle: &Grid) -> Vec<u32> {
    let any = (1 << puzzle.shape().size()) - 1;
    puzzle.cells().iter().map(|&cell| if cell == 0 { any } else { 1 << (cell - 1) }).collect()
}

/// In reading order: each clue, and in the other cells the digit of `answer`, or else any pencilmarks.
pub(super) fn marks(masks: &[u32], answer: &Grid) -> Vec<Mark> {
    let ([size, box_rows, box_columns], mut marks) = (measures(answer.shape()), Vec::new());
    for (cell, (&mask, &answer)) in (0..).zip(masks.iter().zip(answer.cells())) {
        let (left, top) = (cell % size * CELL, cell / size * CELL);
        let (x, y) = (left + CELL / 2, top + CELL / 2);
        if mask.is_power_of_two() {
            marks.push(Mark::centred(mask.ilog2() as i32 + 1, CLUE, x, y));
        } else if answer != 0 {
            marks.push(Mark::centred(answer.into(), ANSWER, x, y));
        } else if mask != (1 << size) - 1 {
            // They stand in a cell as the cells stand in a box.
            let offset =
                |place: i32, places: i32| (2 * place + 1 - places) * CELL * 9 / 20 / places;
            marks.extend((0..size).filter(|bit| mask >> bit & 1 == 1).map(|bit| {
                let (right, down) =
                    (offset(bit % box_columns, box_columns), offset(bit / box_columns, box_rows));
                Mark::centred(bit + 1, PENCILMARK, x + right, y + down)
            }));
        }
    }
    marks
}
