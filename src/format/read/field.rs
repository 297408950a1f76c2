//! What one field holds: a puzzle, a damaged puzzle or something else.

use std::cmp::Ordering;

pub(super) use super::bytes::BYTE_ORDER_MARK;
use super::bytes::to_utf8;
use super::cell::{self, bare, is_blank_mark, is_cell, is_large, long_run};
use crate::board::{Board, Candidates, Grid, Misfit, Shape, read_groups, read_marks, symbol};
use crate::format::boxes::fitting_shapes;
use crate::format::{Flaw, Puzzle};

/// The characters of a 9x9 puzzle that is given by its candidates.
const PENCILMARKS: usize = 729;

/// The fewest cells for which rounding is suspected. A smaller puzzle may by chance have its last
/// clue just where a spreadsheet stops keeping digits.
const FEWEST_ROUNDED: usize = 64;

/// How much a field resembles a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Likeness {
    /// An undamaged board with blanks.
    Puzzle,
    /// An undamaged board with no blank.
    Full,
    DamagedPuzzle,
    DamagedFull,
    Other,
}

impl Likeness {
    pub(super) fn of(field: &[u8], shape: Shape) -> Self {
        let field = bare(field);
        if field.len() < long_run(shape) {
            return if is_scientific(field) { Self::DamagedPuzzle } else { Self::Other };
        }
        if let Some(grid) = plain_grid(field, shape) {
            return Self::of_grid(&grid);
        }
        let is_word_letter = |byte: u8| byte.is_ascii_lowercase() && byte != b'x';
        let is_prose = count(field, is_word_letter) * 2 >= field.len();
        if is_prose && field.len() != shape.cell_count() && field.len() != PENCILMARKS {
            return Self::Other;
        } else if is_scientific(field) {
            return Self::DamagedPuzzle;
        }
        match puzzle(field, shape, true) {
            Puzzle::Grid(grid) => Self::of_grid(&grid),
            Puzzle::Pencilmarks(_) => Self::Puzzle,
            Puzzle::Invalid(flaw) => match *flaw {
                // The digits start at 0, so the solution has zeros too. It must not be taken for
                // the puzzle in place of this field.
                Flaw::DigitsFromZero(_) => Self::Puzzle,
                Flaw::OtherSize { .. } => Self::DamagedPuzzle,
                _ => Self::of_unsound(field, shape),
            },
        }
    }

    fn of_unsound(field: &[u8], shape: Shape) -> Self {
        let (cells, blanks) =
            (count(field, |byte| is_cell(byte, shape)), count(field, is_blank_mark));
        let letters = count(field, |byte| byte.is_ascii_alphabetic() && !is_cell(byte, shape));
        let is_rule = !field.iter().any(|&byte| cell::is_digit(byte, shape))
            && field.iter().any(|&byte| byte != b'.');
        // An id or a time can be as long as a small board, but has all ten digits.
        let is_too_large =
            |byte: u8| byte.is_ascii_digit() && usize::from(byte - b'0') > shape.size();
        let has_unknown_digits = is_large(shape)
            && field.len() == shape.cell_count()
            && blanks > shape.size()
            && letters > 0;
        if has_unknown_digits || has_unknown_blanks(field, shape) {
            Self::DamagedPuzzle
        } else if cells < long_run(shape)
            || letters * 6 > cells
            || is_rule
            || count(field, is_too_large) > 2
        {
            Self::Other
        } else if blanks > 0 {
            Self::DamagedPuzzle
        } else {
            Self::DamagedFull
        }
    }

    #[inline]
    pub(super) fn of_grid(grid: &Grid) -> Self {
        if is_full(grid) { Self::Full } else { Self::Puzzle }
    }

    pub(super) fn is_sound(self) -> bool {
        matches!(self, Self::Puzzle | Self::Full)
    }
}

#[inline]
pub(super) fn is_full(grid: &Grid) -> bool {
    grid.clue_count() == grid.shape().cell_count()
}

fn count(field: &[u8], test: impl Fn(u8) -> bool) -> usize {
    field.iter().filter(|&&byte| test(byte)).count()
}

/// All the cells, many of which hold one and the same letter, as when `O` stands for 0.
fn has_unknown_blanks(field: &[u8], shape: Shape) -> bool {
    let others: Vec<u8> =
        field.iter().copied().filter(|&byte| !cell::is_digit(byte, shape)).collect();
    field.len() == shape.cell_count()
        && (shape.size()..field.len() * 7 / 8).contains(&others.len())
        && others.iter().all(|&byte| byte == others[0])
}

/// `text` without a first line such as `9`, `9 9` or `3x3`, which gives the size of the grid.
fn without_size_line(text: &str, shape: Shape) -> &str {
    let is_size = |line: &str| {
        let numbers = || line.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
        line.len() < 8
            && numbers().all(|number| number.parse().is_ok_and(|number| is_measure(number, shape)))
            && numbers().count() < shape.size()
            && !(line.len() == shape.size() && line.contains('x'))
    };
    text.split_once(['\n', '\r']).filter(|(first, _)| is_size(first)).map_or(text, |(_, rest)| rest)
}

/// Whether a number is the size of a grid, or a side of its boxes.
pub(super) fn is_measure(number: u64, shape: Shape) -> bool {
    [shape.size(), shape.box_rows(), shape.box_columns()].iter().any(|&side| side as u64 == number)
}

/// Whether the digits seem to start at 0: the largest digit is missing from `cells`, and the zeros
/// are placed like a digit, with no two in a unit.
#[cold]
fn has_digits_from_zero(cells: &[u8], shape: Shape) -> bool {
    let (size, largest) = (shape.size(), symbol(shape.size() as u8));
    let (zeros, dots) = (count(cells, |cell| cell == b'0'), count(cells, |cell| cell == b'.'));
    // Large grids often start at 0, so less is needed to show it.
    let are_zeros_few = if is_large(shape) { dots > 0 || zeros == size } else { zeros < dots };
    let have_no_clash = || {
        let marks: Vec<u8> = cells.iter().map(|&cell| (cell == b'0').into()).collect();
        Grid::from_cells(shape, &marks).is_ok_and(|zeros| zeros.conflicts().next().is_none())
    };
    zeros > 0
        && are_zeros_few
        && !cells.iter().any(|cell| cell.eq_ignore_ascii_case(&largest))
        && have_no_clash()
}

/// The plainest form, which is nearly every puzzle of nearly every file.
#[inline(always)]
pub(in crate::format) fn plain_grid(field: &[u8], shape: Shape) -> Option<Grid> {
    let mut grid = (field.len() == shape.cell_count()).then(|| Grid::empty(shape))?;
    read_plain(field, &mut grid).then_some(grid)
}

/// Like [`plain_grid`], into a grid that is where it will stay: a copy of cells that were just
/// written takes longer than reading them. After a failure the grid must be dropped.
#[inline(always)]
pub(super) fn read_plain(field: &[u8], grid: &mut Grid) -> bool {
    let shape = grid.shape();
    let largest = match (field.try_into(), grid.cells_mut().try_into()) {
        (Ok(field), Ok(cells)) => Board::read_ascii(field, cells),
        _ if field.len() == shape.cell_count() => read_symbols(field, grid.cells_mut()),
        _ => return false,
    };
    match usize::from(largest).cmp(&shape.size()) {
        Ordering::Equal => true,
        Ordering::Less => !(field.contains(&b'0') && has_digits_from_zero(field, shape)),
        Ordering::Greater => false,
    }
}

/// Gives the largest value. With no early exit, so that the loop is vectorized.
#[inline(never)]
fn read_symbols(field: &[u8], cells: &mut [u8]) -> u8 {
    let mut largest = 0;
    for (cell, &byte) in cells.iter_mut().zip(field) {
        *cell = match byte {
            b'.' => 0,
            b'0'..=b'9' => byte - b'0',
            _ => (byte | 0x20).wrapping_sub(b'a').saturating_add(10),
        };
        largest = largest.max(*cell);
    }
    largest
}

/// The grid that has a character of `marks` for each cell.
pub(super) fn grid_of_marks(marks: &[char], shape: Shape) -> Result<Grid, Flaw> {
    let mut grid = Grid::empty(shape);
    read_marks(marks, grid.cells_mut()).map_err(|misfit| Flaw::of(misfit, shape))?;
    unless_from_zero(grid, marks.iter().copied())
}

fn unless_from_zero(grid: Grid, text: impl Iterator<Item = char>) -> Result<Grid, Flaw> {
    let is_plain = |&mark: &char| mark == '.' || mark.is_digit(grid.shape().size() as u32 + 1);
    let cells: Vec<u8> = text.filter(is_plain).map(|mark| mark as u8).collect();
    if has_digits_from_zero(&cells, grid.shape()) {
        Err(Flaw::DigitsFromZero(grid.shape().size()))
    } else {
        Ok(grid)
    }
}

pub(super) fn grid(field: &[u8], shape: Shape) -> Result<Grid, Flaw> {
    let field = bare(field);
    if let Some(grid) = plain_grid(field, shape) {
        return Ok(grid);
    }
    let text = to_utf8(field);
    let text = cell::with_narrow_cells(without_size_line(&text, shape), shape);
    let (mut grid, expected) = (Grid::empty(shape), shape.cell_count());
    read_groups(&text, grid.cells_mut()).map_err(|misfit| match misfit {
        _ if field.is_empty() => Flaw::Missing,
        _ if is_scientific(field) => Flaw::Scientific(text.chars().take(30).collect()),
        Misfit::Length(found) => match other_size(field, found) {
            Some(other) if other != shape.size() => {
                Flaw::OtherSize { expected: shape.size(), found: other }
            }
            _ if (expected * 3 / 4..expected).contains(&found)
                && is_number(field)
                && field.contains(&b'0') =>
            {
                Flaw::ShortNumber { expected, found }
            }
            _ => Flaw::of(misfit, shape),
        },
        _ => Flaw::of(misfit, shape),
    })?;
    unless_from_zero(grid, text.chars())
}

/// The size of the puzzle in `field`, if it is one. `marks` is its number of cell characters.
fn other_size(field: &[u8], marks: usize) -> Option<usize> {
    let text = to_utf8(field);
    // Numbers past 9 take two marks each.
    let words =
        || text.split([' ', '\t', '\n', '\r', ',', ';']).filter(|word| !word.is_empty()).count();
    let shape = Shape::of_cell_count(marks).or_else(|| Shape::of_cell_count(words()))?;
    let mut grid = Grid::empty(shape);
    let is_sound = read_groups(&cell::with_narrow_cells(&text, shape), grid.cells_mut()).is_ok();
    let is_puzzle = is_sound && is_credible(&grid, field)
        || shape.size() >= 12 && shape.cell_count() == marks && is_mostly_cells(field);
    is_puzzle.then_some(shape.size())
}

/// Whether `grid`, which was read from somewhere in `text`, is unlikely to be a chance match. Its
/// clues must not clash. If it could be an id, it must also have clues in several rows.
pub(super) fn is_credible(grid: &Grid, text: &[u8]) -> bool {
    let filled_rows = || grid.cells().chunks(4).filter(|row| *row != [0; 4]).count();
    fitting_shapes(grid).next().is_some()
        && (!may_be_id(grid, text) || grid.clue_count() >= 4 && filled_rows() > 1)
}

/// Whether `text` has the grid as a number of 16 digits.
pub(super) fn may_be_id(grid: &Grid, text: &[u8]) -> bool {
    let digits = || grid.cells().iter().map(|digit| b'0' + digit).collect::<Vec<_>>();
    grid.shape().size() == 4 && memchr::memmem::find(text, &digits()).is_some()
}

/// Large puzzles have many blanks, whatever their digits are. Words have few.
fn is_mostly_cells(field: &[u8]) -> bool {
    count(field, is_blank_mark) * 8 >= field.len().min(256)
        && field.iter().any(u8::is_ascii_alphanumeric)
        && count(field, |byte| byte.is_ascii_lowercase()) * 2 < field.len()
}

/// A grid, or the 729 characters that give each cell's candidates: the digit, or a blank.
pub(super) fn puzzle(field: &[u8], shape: Shape, takes_pencilmarks: bool) -> Puzzle {
    let marks = bare(field);
    if marks.len() != PENCILMARKS || shape != Shape::CLASSIC || !cell::has_long_run(marks, shape) {
        return grid(field, shape).into();
    }
    let mut candidates = Candidates([0; 81]);
    for (position, &byte) in marks.iter().enumerate() {
        if byte == b'1' + (position % 9) as u8 {
            candidates.0[position / 9] |= 1 << (position % 9);
        } else if byte != b'.' && byte != b'0' {
            return Flaw::Pencilmark(position + 1).into();
        }
    }
    if takes_pencilmarks {
        Puzzle::Pencilmarks(Box::new(candidates))
    } else {
        Flaw::PencilmarksUnwanted.into()
    }
}

/// A quick test that is true of every text with a number in scientific notation.
#[inline]
pub(super) fn may_be_scientific(text: &[u8]) -> bool {
    text.len() >= "1e+40".len()
        && text.windows(2).any(|pair| matches!(pair, [b'0'..=b'9' | b'.' | b',', b'e' | b'E']))
}

/// Like `4.30021E+78`, with an exponent that only a puzzle would have.
fn is_scientific(field: &[u8]) -> bool {
    let Some(mark) = field.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) else {
        return false;
    };
    let (mantissa, exponent) = (&field[..mark], &field[mark + 1..]);
    let has_fraction = matches!(mantissa, [_, b'.' | b',', fraction @ ..] if fraction.iter().all(u8::is_ascii_digit));
    let digits =
        exponent.strip_prefix(b"+").or(has_fraction.then_some(exponent)).unwrap_or_default();
    let exponent = str::from_utf8(digits).ok().and_then(|digits| digits.parse::<u8>().ok());
    matches!(mantissa, [b'1'..=b'9', ..])
        && (has_fraction || mantissa.len() == 1)
        && matches!(exponent, Some(40..=80))
}

fn is_number(field: &[u8]) -> bool {
    field.iter().all(u8::is_ascii_digit) && !field.starts_with(b"0")
}

/// Whether a spreadsheet may have rounded the number that this grid was written as.
#[inline]
pub(super) fn may_be_rounded(grid: &Grid) -> bool {
    grid.cells().len() >= FEWEST_ROUNDED && grid.cells().last_chunk() == Some(&[0; 32])
}

/// Names the harm done to a table by storing its puzzles as numbers.
pub(super) fn numeric_damage(puzzle: &[u8], solution: Option<&[u8]>, shape: Shape) -> Option<Flaw> {
    let (puzzle, solution) = (bare(puzzle), solution.map(bare).unwrap_or_default());
    let (expected, found) = (shape.cell_count(), puzzle.len());
    if found < long_run(shape) || !is_number(puzzle) {
        return None;
    }
    let clues = |cells: &[u8]| count(cells, |cell| cell != b'0');
    // Clues in the first 17 cells and none after them are no puzzle that anyone made.
    if expected >= FEWEST_ROUNDED
        && clues(&puzzle[..17]) > 2
        && clues(&puzzle[9..17]) > 0
        && clues(&puzzle[17..]) == 0
    {
        return Some(Flaw::Rounded);
    }
    let fits_the_end = puzzle
        .iter()
        .rev()
        .zip(solution.iter().rev())
        .all(|(clue, digit)| *clue == b'0' || clue == digit);
    (found < expected && solution.len() == expected && fits_the_end)
        .then_some(Flaw::LeadingZeros { expected, found })
}
