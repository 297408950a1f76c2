//! What one field holds: a puzzle, a damaged puzzle or something else.

use std::borrow::Cow;

pub(super) use super::bytes::BYTE_ORDER_MARK;
use super::bytes::to_utf8;
use crate::board::{BLANK_MARKS, Board, Candidates, ParseBoardError};
use crate::format::{Flaw, Puzzle};

/// This many cells in a row are a puzzle or a piece of one, not a number or a date.
pub(in crate::format) const LONG_RUN: usize = 40;

/// This many are a piece of a puzzle, if nothing else on their line is a puzzle.
pub(super) const SHORT_RUN: usize = 24;

/// How much a field resembles a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Likeness {
    /// A sound board with blanks.
    Puzzle,
    /// A sound board with no blank.
    Full,
    DamagedPuzzle,
    DamagedFull,
    Other,
}

impl Likeness {
    pub(super) fn of(field: &[u8]) -> Self {
        let field = bare(field);
        if field.len() < LONG_RUN {
            return if is_scientific(field) { Self::DamagedPuzzle } else { Self::Other };
        }
        if let Some(board) = plain_board(field) {
            return Self::of_board(&board);
        }
        let count = |test: fn(&u8) -> bool| field.iter().filter(|byte| test(byte)).count();
        let is_prose = count(|byte| byte.is_ascii_lowercase() && *byte != b'x') * 2 >= field.len();
        if is_prose && field.len() != 81 && field.len() != 729 {
            return Self::Other;
        } else if is_scientific(field) {
            return Self::DamagedPuzzle;
        }
        let cells = count(|&byte| is_cell(byte));
        let letters = count(|&byte| byte.is_ascii_alphabetic() && !is_cell(byte));
        let is_rule =
            !field.iter().any(u8::is_ascii_digit) && field.iter().any(|&byte| byte != b'.');
        match puzzle(field, true) {
            Puzzle::Board(board) => Self::of_board(&board),
            Puzzle::Pencilmarks(_) => Self::Puzzle,
            // Its solution has zeros too, and must not be taken for the puzzle.
            Puzzle::Invalid(flaw) if *flaw == Flaw::DigitsFromZero => Self::Puzzle,
            Puzzle::Invalid(flaw) if matches!(*flaw, Flaw::OtherSize(_)) => Self::DamagedPuzzle,
            _ if has_unknown_blanks(field) => Self::DamagedPuzzle,
            _ if cells < LONG_RUN || letters * 6 > cells || is_rule => Self::Other,
            _ if field.iter().any(|&byte| is_blank_mark(byte)) => Self::DamagedPuzzle,
            _ => Self::DamagedFull,
        }
    }

    #[inline]
    pub(super) fn of_board(board: &Board) -> Self {
        if has(&board.0, 0) { Self::Puzzle } else { Self::Full }
    }

    pub(super) fn is_sound(self) -> bool {
        matches!(self, Self::Puzzle | Self::Full)
    }
}

/// 81 cells, many of which hold one and the same letter, as when `O` stands for 0.
fn has_unknown_blanks(field: &[u8]) -> bool {
    let others: Vec<u8> = field.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
    field.len() == 81
        && (9..70).contains(&others.len())
        && others.iter().all(|&byte| byte == others[0])
}

/// With no early exit, so that the loop is vectorized.
#[inline(always)]
fn has(cells: &[u8; 81], wanted: u8) -> bool {
    cells.iter().fold(false, |found, &cell| found | (cell == wanted))
}

fn is_blank_mark(byte: u8) -> bool {
    byte.is_ascii() && BLANK_MARKS.contains(&byte.into())
}

pub(super) fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || is_blank_mark(byte)
}

/// The most cells in a row anywhere in `text`.
pub(super) fn longest_run(text: &[u8]) -> usize {
    text.split(|&byte| !is_cell(byte)).map(<[u8]>::len).max().unwrap_or(0)
}

/// Without padding, quotes, or the `="…"` and `'…` that keep a spreadsheet from seeing a number.
/// A byte-order mark goes too: joining files leaves them in the middle.
pub(super) fn bare(field: &[u8]) -> &[u8] {
    let mut field = field.trim_ascii();
    loop {
        field = match field {
            [b'"' | b'\'', rest @ ..] | [rest @ .., b'"' | b'\''] => rest,
            [b'=', b'"', rest @ ..] | [0xef, 0xbb, 0xbf, rest @ ..] => rest,
            // A no-break space.
            [0xc2, 0xa0, rest @ ..] | [rest @ .., 0xc2, 0xa0] => rest,
            _ => return field,
        }
        .trim_ascii();
    }
}

/// A field that holds one cell or one row. pandas writes the cell 5 as `5.0`, and NumPy as `5.000e+00`.
pub(super) fn part_of_board(field: &[u8]) -> &[u8] {
    match bare(field) {
        part @ [b'0'..=b'9', b'.', zeros @ ..] if is_zero_fraction(zeros) => &part[..1],
        part if is_minus_one(part) => b".",
        part => part,
    }
}

/// A blank, where each cell is a number of its own.
pub(super) fn is_minus_one(word: &[u8]) -> bool {
    word == b"-1" || word.strip_prefix(b"-1.").is_some_and(is_zero_fraction)
}

/// `text` with a dot for each -1, if it has at least a row of words that are cells.
pub(super) fn without_minus_ones(text: &str) -> Cow<'_, str> {
    let ends_word = |c: char| !c.is_alphanumeric() && c != '-' && c != '.';
    let is_cell = |word: &&str| part_of_board(word.as_bytes()).len() == 1;
    if !text.contains("-1") || text.split(ends_word).filter(is_cell).nth(8).is_none() {
        return text.into();
    }
    let pieces = text.split_inclusive(ends_word).flat_map(|piece| {
        let (word, rest) = piece.split_at(piece.trim_end_matches(ends_word).len());
        [if is_minus_one(word.as_bytes()) { "." } else { word }, rest]
    });
    pieces.collect::<String>().into()
}

/// `text` without a first line such as `9`, `9 9` or `3x3`, which gives the size of the grid.
fn without_size_line(text: &str) -> &str {
    let is_size = |line: &str| {
        let mut numbers = line.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
        line.len() < 8 && numbers.all(|number| matches!(number, "9" | "3"))
    };
    text.split_once(['\n', '\r']).filter(|(first, _)| is_size(first)).map_or(text, |(_, rest)| rest)
}

/// Whether `cells` has dots for its blanks, and zeros that stand as a digit would in place of nines.
#[cold]
pub(super) fn has_digits_from_zero(cells: &[u8]) -> bool {
    if cells.len() != 81
        || cells.contains(&b'9')
        || !cells.contains(&b'0')
        || !cells.contains(&b'.')
    {
        return false;
    }
    let mut zeros = Board::EMPTY;
    zeros.0.iter_mut().zip(cells).for_each(|(zero, &cell)| *zero = (cell == b'0').into());
    let dots = cells.iter().filter(|&&cell| cell == b'.').count();
    (1..dots).contains(&zeros.clue_count()) && zeros.conflicts().next().is_none()
}

/// Like `0,1,2,…`, the header that pandas gives to unnamed columns.
pub(super) fn counts_up(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let numbers: Vec<u64> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    numbers.len() > 10 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}

fn is_zero_fraction(digits: &[u8]) -> bool {
    digits == b"0"
        || digits
            .strip_suffix(b"e+00")
            .is_some_and(|digits| digits.iter().all(|&digit| digit == b'0'))
}

/// The plainest form, which is nearly every puzzle of nearly every file.
#[inline(always)]
pub(super) fn plain_board(field: &[u8]) -> Option<Board> {
    let cells = field.try_into().ok()?;
    if !has(cells, b'9') && has_digits_from_zero(cells) {
        return None;
    }
    Board::from_ascii(cells)
}

pub(super) fn board(field: &[u8]) -> Result<Board, Flaw> {
    let field = bare(field);
    if let Some(board) = plain_board(field) {
        return Ok(board);
    }
    let text = to_utf8(field);
    let text = without_minus_ones(without_size_line(&text));
    let board = text.parse().map_err(|error| match error {
        _ if field.is_empty() => Flaw::Missing,
        _ if is_scientific(field) => Flaw::Scientific(text.chars().take(30).collect()),
        ParseBoardError::Length { found: found @ (144 | 256 | 625) } if mostly_cells(field) => {
            Flaw::OtherSize(found.isqrt())
        }
        ParseBoardError::Length { found: found @ 60..81 }
            if is_number(field) && field.contains(&b'0') =>
        {
            Flaw::ShortNumber(found)
        }
        _ => error.into(),
    })?;
    let cells: Vec<u8> =
        text.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').collect();
    if has_digits_from_zero(&cells) { Err(Flaw::DigitsFromZero) } else { Ok(board) }
}

/// Larger puzzles have letters for digits, but no more than half their cells are letters.
fn mostly_cells(field: &[u8]) -> bool {
    let has_blank =
        field.iter().filter(|&&byte| is_blank_mark(byte)).count() * 8 >= field.len().min(256);
    has_blank
        && field.iter().any(u8::is_ascii_alphanumeric)
        && field.iter().filter(|byte| byte.is_ascii_lowercase()).count() * 2 < field.len()
}

/// A board, or the 729 characters that give each cell's candidates: the digit, or a blank.
pub(super) fn puzzle(field: &[u8], takes_pencilmarks: bool) -> Puzzle {
    let marks = bare(field);
    if marks.len() != 729 || longest_run(marks) < LONG_RUN {
        return board(field).into();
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

/// Names the harm done to a table by storing its puzzles as numbers.
pub(super) fn numeric_damage(puzzle: &[u8], solution: Option<&[u8]>) -> Option<Flaw> {
    let (puzzle, solution) = (bare(puzzle), solution.map(bare).unwrap_or_default());
    if puzzle.len() < LONG_RUN || !is_number(puzzle) {
        return None;
    }
    let clues = |cells: &[u8]| cells.iter().filter(|&&cell| cell != b'0').count();
    // Clues in the first two rows and none after them are no puzzle that anyone made.
    if clues(&puzzle[..17]) > 2 && clues(&puzzle[9..17]) > 0 && clues(&puzzle[17..]) == 0 {
        return Some(Flaw::Rounded);
    }
    let fits_the_end = puzzle
        .iter()
        .rev()
        .zip(solution.iter().rev())
        .all(|(clue, digit)| *clue == b'0' || clue == digit);
    (puzzle.len() < 81 && solution.len() == 81 && fits_the_end)
        .then_some(Flaw::LeadingZeros(puzzle.len()))
}
