//! The units of a board's drawing, its weights, and where its digits go, for every format that draws one.
//!
//! Lengths are hundredths of a cell, from the top left corner, to the right and down.

use crate::board::{Grid, Shape, symbol};

pub(super) const CELL: i32 = 100;

/// The length of a board's side.
pub(super) fn side(shape: Shape) -> i32 {
    shape.size() as i32 * CELL
}

/// The size of a board, and the rows and the columns of a box.
pub(super) fn measures(shape: Shape) -> [i32; 3] {
    [shape.size(), shape.box_rows(), shape.box_columns()].map(|measure| measure as i32)
}

/// The height of a digit, in hundredths of its font size.
pub(super) const DIGIT_HEIGHT: i32 = 70;

/// What depends on how large a board is shown. A small print needs heavier lines and larger text.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// The width of the lines between cells. No line is thinner.
    pub(super) thin: i32,
    /// That of the lines between boxes.
    pub(super) thick: i32,
    pub(super) smallest_text: i32,
    /// Whether the numbers of cages and dots are drawn.
    pub(super) has_labels: bool,
}

impl Look {
    pub(super) const SCREEN: Self = Self { thin: 2, thick: 7, smallest_text: 0, has_labels: true };
}

/// The sizes to which text can grow before it runs into lines or other text.
pub(super) const LARGEST_DIGIT: i32 = 70;
pub(super) const LARGEST_LABEL: i32 = 48;
pub(super) const LARGEST_PENCILMARK: i32 = 32;

/// One kind of digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ink {
    pub(super) name: &'static str,
    pub(super) size: i32,
    pub(super) is_bold: bool,
    /// From 0 for black to 255 for white.
    pub(super) gray: u8,
}

/// Clues and answers differ in weight, size and shade, so that they stay apart in any print.
const CLUE: Ink = Ink { name: "clues", size: 66, is_bold: true, gray: 0 };
const ANSWER: Ink = Ink { name: "answers", size: 58, is_bold: false, gray: 77 };
const PENCILMARK: Ink = Ink { name: "pencilmarks", size: 26, ..ANSWER };

/// A digit, and the middle of its baseline.
pub(super) struct Numeral {
    pub(super) symbol: u8,
    pub(super) ink: Ink,
    pub(super) x: i32,
    pub(super) y: i32,
}

/// The digits that each cell of a puzzle may take, with bit 0 for the digit 1.
pub(super) fn masks(puzzle: &Grid) -> Vec<u32> {
    puzzle.cells().iter().map(|&cell| puzzle.shape().mask_of(cell)).collect()
}

/// In reading order: each clue, and in the other cells the digit of `answer`, or else any pencilmarks.
pub(super) fn marks(masks: &[u32], answer: &Grid, look: Look, has_cages: bool) -> Vec<Numeral> {
    let ([size, box_rows, box_columns], mut marks) =
        (measures(answer.shape()), Vec::with_capacity(masks.len()));
    // Digits move down, out of the way of large sums.
    let has_sums = has_cages && look.has_labels;
    let drop = if has_sums { (look.smallest_text - 25).max(0) * DIGIT_HEIGHT / 100 } else { 0 };
    let centred = |digit: i32, ink: Ink, x: i32, y: i32| {
        // Smaller digits leave the corners to the sums.
        let size = if has_cages { ink.size * 5 / 6 } else { ink.size }.max(look.smallest_text);
        let y = y + drop + size * DIGIT_HEIGHT / 200;
        Numeral { symbol: symbol(digit as u8), ink: Ink { size, ..ink }, x, y }
    };
    for (cell, (&mask, &answer)) in (0..).zip(masks.iter().zip(answer.cells())) {
        let (left, top) = (cell % size * CELL, cell / size * CELL);
        let (x, y) = (left + CELL / 2, top + CELL / 2);
        if mask.is_power_of_two() {
            marks.push(centred(mask.ilog2() as i32 + 1, CLUE, x, y));
        } else if answer != 0 {
            marks.push(centred(answer.into(), ANSWER, x, y));
        } else if mask != (1 << size) - 1 {
            // They stand in a cell as the cells stand in a box.
            let offset =
                |place: i32, places: i32| (2 * place + 1 - places) * CELL * 9 / 20 / places;
            marks.extend((0..size).filter(|bit| mask >> bit & 1 == 1).map(|bit| {
                let (right, down) =
                    (offset(bit % box_columns, box_columns), offset(bit / box_columns, box_rows));
                centred(bit + 1, PENCILMARK, x + right, y + down)
            }));
        }
    }
    marks
}
