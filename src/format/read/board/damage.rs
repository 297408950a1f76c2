//! The harm that comes to a board from being taken for a number.

use super::marks::bare;
use crate::board::Shape;
use crate::format::Flaw;

/// The fewest cells for which rounding is suspected. A smaller puzzle may by chance have its last
/// clue just where a spreadsheet stops keeping digits.
const FEWEST_ROUNDED: usize = 64;

/// Like `4.30021E+78`, with an exponent that only a puzzle would have.
pub(super) fn is_scientific(field: &[u8]) -> bool {
    let [b'1'..=b'9', middle @ .., b'4'..=b'8', b'0'..=b'9'] = field else { return false };
    match middle {
        [b'e' | b'E', b'+'] => true,
        [b'.' | b',', fraction @ .., b'e' | b'E', b'+']
        | [b'.' | b',', fraction @ .., b'e' | b'E'] => {
            fraction.len() < 20 && fraction.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

pub(super) fn is_number(field: &[u8]) -> bool {
    field.iter().all(u8::is_ascii_digit) && !field.starts_with(b"0")
}

/// Whether a spreadsheet may have rounded the number that these cells were written as.
#[inline]
pub(crate) fn may_be_rounded(cells: &[u8]) -> bool {
    cells.len() >= FEWEST_ROUNDED && cells.last_chunk() == Some(&[b'0'; 32])
}

/// Names the harm done to a table by storing its puzzles as numbers.
pub(crate) fn numeric_damage(puzzle: &[u8], solution: &[u8]) -> Option<Flaw> {
    let (puzzle, solution) = (bare(puzzle), bare(solution));
    let (expected, found) = (solution.len(), puzzle.len());
    if found < 12 || !is_number(puzzle) {
        return None;
    }
    let clues = |cells: &[u8]| cells.iter().filter(|&&cell| cell != b'0').count();
    // Clues in the first 17 cells and none after them are no puzzle that anyone made.
    if found >= FEWEST_ROUNDED
        && clues(&puzzle[..17]) > 2
        && clues(&puzzle[9..17]) > 0
        && clues(&puzzle[17..]) == 0
    {
        return Some(Flaw::Rounded);
    }
    let mut ends = puzzle.iter().rev().zip(solution.iter().rev());
    let fits_the_end = ends.all(|(clue, digit)| *clue == b'0' || clue == digit);
    (found < expected && Shape::of_cell_count(expected).is_some() && fits_the_end)
        .then_some(Flaw::LeadingZeros { expected, found })
}
