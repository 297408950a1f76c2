//! The words and signs of a line, and which words are cells.

use crate::board::Shape;
use crate::format::read::board::{Mark, Notation, is_cell};

/// Each word or single sign, and what follows it. What source code wraps around one cell is taken
/// off, as in `'5'`, `Some(5)` and `5u8`, and an empty string in a list is an empty word.
pub(super) fn words_and_signs(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let follows_opening =
            || line[..line.len() - rest.len()].trim_end().ends_with([',', '[', '{']);
        let sign = rest.chars().next()?;
        let wrapped = match sign {
            '"' | '\'' => rest[1..]
                .char_indices()
                .take(3)
                .find(|it| it.1 == sign)
                .map(|(end, _)| (1, 1 + end)),
            'S' if rest.starts_with("Some(") => {
                rest.bytes().take(8).position(|it| it == b')').map(|end| (5, end))
            }
            _ => None,
        };
        let is_cell = |&(start, end): &(usize, usize)| {
            let inner = rest[start..end].trim();
            let is_last =
                rest[end + 1..].trim_start().chars().next().is_none_or(|it| ",]})".contains(it));
            is_last
                && Mark::of_word(inner).is_some()
                && (is_word(inner) || inner.is_empty() && follows_opening())
        };
        let (token, length) = match wrapped.filter(is_cell) {
            Some((start, end)) => (rest[start..end].trim(), end + 1),
            None if is_word_sign(sign) => {
                let mut length = rest.find(|sign| !is_word_sign(sign)).unwrap_or(rest.len());
                let has_exponent = ["+00", "+01"].iter().any(|it| rest[length..].starts_with(it));
                length += if has_exponent && rest[..length].ends_with('e') { 3 } else { 0 };
                let word = &rest[..length];
                let suffixes = ["u8", "i8", "u32", "i32"].iter().filter(|_| sign.is_ascii_digit());
                (suffixes.filter_map(|it| word.strip_suffix(it)).next().unwrap_or(word), length)
            }
            None if rest.starts_with("\\n") => ("\\", 2),
            None if sign == ' ' => (" ", rest.len() - rest.trim_start_matches(' ').len()),
            None => (&rest[..sign.len_utf8()], sign.len_utf8()),
        };
        rest = &rest[length..];
        Some((token, rest))
    })
}

/// Whether a word is a cell, or a group of them.
pub(super) fn is_cells(word: &str, notation: &Notation) -> bool {
    let is_symbol =
        |sign| notation.symbols.as_ref().is_some_and(|it| it.digit(Mark::of_char(sign)).is_some());
    let others = word.chars().filter(|&sign| !is_cell(sign) && !is_symbol(sign)).count();
    if others == 0 || Mark::of_word(word).is_some() {
        return true;
    }
    let (length, blanks) = (word.chars().count(), word.matches(['.', '0', '_', '-']).count());
    let is_damaged = others * 4 <= length && blanks > 1 && length > 4;
    let are_capitals =
        word.bytes().all(|byte| !byte.is_ascii_lowercase() && !(b'Q'..=b'Z').contains(&byte));
    let is_box = are_capitals && length <= 5 && (length > 3 || others < length) && word.is_ascii();
    // A full row has no letter twice, which few long words can say.
    let is_row = Shape::SIZES.contains(&length)
        && (blanks > 1
            || length > 9
                && word.bytes().all(|byte| word.bytes().filter(|&it| it == byte).count() == 1));
    let is_board = Shape::of_cell_count(length).is_some() && (length > 64 || blanks > 3);
    is_damaged || is_box || is_row || is_board || length > 90 && blanks * 6 > length
}

/// A full stop is no cell where the blanks are written some other way.
pub(super) fn sentence_end_cut(word: &str) -> &str {
    word.strip_suffix('.')
        .filter(|rest| !rest.contains('.') && Shape::of_cell_count(rest.len()).is_some())
        .unwrap_or(word)
}

fn is_word_sign(sign: char) -> bool {
    sign != ' ' && (sign.is_alphanumeric() || is_cell(sign))
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(is_word_sign)
}

/// Whether it may stand between the cells of a run.
pub(super) fn is_soft(sign: char) -> bool {
    sign != '\n' && sign.is_whitespace() || matches!(sign, ',' | ';' | '/' | '+' | '─'..='╿')
}
