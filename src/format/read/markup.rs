//! Takes out of a model's reply what would hide its grid, or pass for a part of one.

use super::cell;
use crate::board::Shape;

/// The text without the signs of Markdown and LaTeX, and with each list on one line.
pub(super) fn without_markup(text: &str, shape: Shape) -> String {
    let mut open_lists = 0u32;
    let plain = |sign: char| {
        open_lists = match sign {
            '[' => open_lists + 1,
            ']' => open_lists.saturating_sub(1),
            // A bracket that words follow starts no grid, and may never be closed.
            _ if sign.is_alphabetic() && !cell::is_cell_character(sign, shape) => 0,
            _ => open_lists,
        };
        match sign {
            '\n' if open_lists > 0 => ' ',
            '{' | '}' => ':',
            '*' | '$' | '&' | '\\' => ' ',
            _ => sign,
        }
    };
    let text = text
        .replace("\\hline", "")
        .replace("\\\\ \n", "\n")
        .replace("\\\\\n", "\n")
        .replace("\\\\", "\n")
        .replace("\\newline", "\n")
        // JSON inside a text has its line breaks escaped.
        .replace("\\n", "\n");
    let bare = |line| {
        let line = with_whole_numbers(line);
        content_of(without_full_stop(&line, shape), shape).to_owned() + "\n"
    };
    text.lines().map(bare).collect::<String>().chars().map(plain).collect()
}

/// A line without its bullet or its number. One that lists a column, a box or just the digits, as a
/// model may do to check its answer, gives nothing, or it would pass for a row.
fn content_of(line: &str, shape: Shape) -> &str {
    let (first, rest) = line.trim_start().split_once(' ').unwrap_or_default();
    let is_number = |text: &str| text.parse::<u8>().is_ok() && !rest.contains('.');
    match first.to_ascii_lowercase().trim_matches('*') {
        "col" | "column" | "box" | "block" if rest.starts_with(|c: char| c.is_ascii_digit()) => "",
        "-" if !rest.contains('-') => rest,
        word if word.strip_suffix(['.', ')']).is_some_and(is_number) => rest,
        _ if names_the_digits(line, shape) => "and",
        _ => line,
    }
}

/// Like `Each row has 1, 2, 3, 4.`: all digits in order, straight after a word.
fn names_the_digits(line: &str, shape: Shape) -> bool {
    let Some(first) = line.find(|c: char| c.is_ascii_digit()) else { return false };
    let (words, list) = line.split_at(first);
    let numbers =
        list.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse::<usize>().ok());
    words.trim_end().ends_with(char::is_lowercase)
        && numbers.take(shape.size()).eq(1..=shape.size())
}

/// A line without the full stop after a whole row, which would pass for one more blank.
fn without_full_stop(line: &str, shape: Shape) -> &str {
    let Some(bare) = line.trim_end().strip_suffix('.') else { return line };
    let is_label_end = |c: char| c == ':' || c.is_lowercase();
    let row = bare.rsplit(is_label_end).next().unwrap_or(bare);
    let row = row.split_once(". ").filter(|(number, _)| number.len() < 3).map_or(row, |it| it.1);
    let words = row.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_whole =
        words.clone().count() == shape.size() || words.map(str::len).sum::<usize>() == shape.size();
    if is_whole && !row.contains('.') && !row.ends_with(' ') { bare } else { line }
}

/// The line with `3` for each `3.0` or `3.000e+00`, as arrays of floats are printed.
fn with_whole_numbers(line: &str) -> String {
    let ends_word = |c: char| !c.is_alphanumeric() && !".+".contains(c);
    let whole = |word: &str| {
        let (front, back) = word.split_once('.')?;
        let is_float = (1..=2).contains(&front.len()) && (back == "0" || back.contains("e+0"));
        word.parse::<f64>().ok().filter(|number| is_float && number.fract() == 0.0)
    };
    let plain = |piece: &str| {
        let word = piece.trim_end_matches(ends_word);
        whole(word).map_or(piece.into(), |number| format!("{number}{}", &piece[word.len()..]))
    };
    line.split_inclusive(ends_word).map(plain).collect()
}
