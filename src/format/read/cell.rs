//! What counts as a cell in text, which depends on the size of the grid.

use std::borrow::Cow;

use crate::board::{BLANK_MARKS, Shape};
use crate::format::flaw::FROM_ZERO;

/// What a cell becomes if its number is no digit. No board has this mark.
pub(super) const NO_DIGIT: &str = "#";

/// The length from which consecutive cells count as a puzzle or a piece of one, and not as a number
/// or a date.
#[inline]
pub(in crate::format) const fn long_run(shape: Shape) -> usize {
    if shape.size() <= 6 { shape.cell_count() * 3 / 4 } else { shape.cell_count() / 2 }
}

/// The length from which consecutive cells count as a piece of a puzzle, if nothing else on their
/// line is a puzzle.
pub(super) fn short_run(shape: Shape) -> usize {
    (shape.size() * 8 / 3).max(24)
}

/// Whether some digits are letters, or numbers of two characters.
#[inline]
pub(super) fn is_large(shape: Shape) -> bool {
    shape.size() > 9
}

#[inline]
pub(super) fn is_blank_mark(byte: u8) -> bool {
    byte.is_ascii() && BLANK_MARKS.contains(&byte.into())
}

/// A decimal digit, even one too large for a small grid, or the capital for a digit past 9.
#[inline]
pub(super) fn is_digit(byte: u8, shape: Shape) -> bool {
    byte.is_ascii_digit() || usize::from(byte.wrapping_sub(b'A')) + 9 < shape.size()
}

#[inline]
pub(super) fn is_cell(byte: u8, shape: Shape) -> bool {
    is_digit(byte, shape) || is_blank_mark(byte)
}

pub(super) fn is_cell_character(character: char, shape: Shape) -> bool {
    u8::try_from(character).is_ok_and(|byte| is_digit(byte, shape))
        || BLANK_MARKS.contains(&character)
}

/// The most cells in a row anywhere in `text`.
pub(super) fn longest_run(text: &[u8], shape: Shape) -> usize {
    text.split(|&byte| !is_cell(byte, shape)).map(<[u8]>::len).max().unwrap_or(0)
}

pub(super) fn has_long_run(text: &[u8], shape: Shape) -> bool {
    longest_run(text, shape) >= long_run(shape)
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

/// A field that holds one cell or one row, with a cell as one character. pandas writes the cell 5
/// as `5.0`, and NumPy as `5.000e+00`.
pub(super) fn part_of_board(field: &[u8], shape: Shape) -> &[u8] {
    match bare(field) {
        part @ [b'0'..=b'9', b'.', zeros @ ..] if is_zero_fraction(zeros) => &part[..1],
        part if is_minus_one(part) => b".",
        part if !is_large(shape) => part,
        // Blanks may be as wide as the numbers beside them.
        part @ [mark, again] if mark == again && is_blank_mark(*mark) => &part[..1],
        part => match wide_number(part) {
            Some(number) if number <= shape.size() => &FROM_ZERO.as_bytes()[number..=number],
            Some(_) => NO_DIGIT.as_bytes(),
            None => part,
        },
    }
}

/// The value of a word such as `12`, `07`, `12.0` or `1.200e+01`.
fn wide_number(word: &[u8]) -> Option<usize> {
    let digits = match word {
        &[tens, ones] | &[tens, ones, b'.', b'0'] => [tens, ones],
        &[tens, b'.', ones, ref zeros @ .., b'e', b'+', b'0', b'1'] if are_zeros(zeros) => {
            [tens, ones]
        }
        _ => return None,
    };
    let [tens, ones] = digits.map(|digit| char::from(digit).to_digit(10));
    Some((10 * tens? + ones?) as usize)
}

/// A blank, where each cell is a number of its own.
pub(super) fn is_minus_one(word: &[u8]) -> bool {
    word == b"-1" || word.strip_prefix(b"-1.").is_some_and(is_zero_fraction)
}

fn is_zero_fraction(digits: &[u8]) -> bool {
    digits == b"0" || digits.strip_suffix(b"e+00").is_some_and(are_zeros)
}

fn are_zeros(digits: &[u8]) -> bool {
    digits.iter().all(|&digit| digit == b'0')
}

/// `text` with one character for each cell, if its cells are words: a dot for -1, and in a large
/// grid a letter for each number past 9.
pub(super) fn with_narrow_cells(text: &str, shape: Shape) -> Cow<'_, str> {
    let is_large = is_large(shape);
    let signs = if is_large { "-._*?+" } else { "-." };
    let ends_word = |c: char| !c.is_alphanumeric() && !signs.contains(c);
    let is_cell = |word: &&str| part_of_board(word.as_bytes(), shape).len() == 1;
    // Left as it is, a row that has lost a cell could make up for it with a number's two digits.
    let fewest = if is_large { shape.size() / 2 + 1 } else { shape.size() };
    if !(is_large || text.contains("-1"))
        || text.split(ends_word).filter(is_cell).nth(fewest - 1).is_none()
    {
        return text.into();
    }
    let pieces = text.split_inclusive(ends_word).flat_map(|piece| {
        let (word, rest) = piece.split_at(piece.trim_end_matches(ends_word).len());
        let cell = str::from_utf8(part_of_board(word.as_bytes(), shape)).unwrap_or(word);
        [if is_large || is_minus_one(word.as_bytes()) { cell } else { word }, rest]
    });
    pieces.collect::<String>().into()
}

/// Like `0,1,2,…`, the header that pandas gives to unnamed columns.
pub(super) fn counts_up(line: &[u8], shape: Shape) -> bool {
    let text = String::from_utf8_lossy(line);
    let numbers: Vec<u64> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    numbers.len() > shape.size() + 1
        && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}
