//! The grid that a model gives as its answer, in whatever markup.

use super::bytes::to_utf8;
use super::cell;
use super::prose::Prose;
use crate::board::{Grid, Shape};

/// The last grid in a text, full or not.
pub(crate) fn last_grid(text: &[u8], shape: Shape) -> Option<Grid> {
    let text = to_utf8(text);
    let last_in = |text: &str| Prose::of(without_markup(text, shape).as_bytes(), shape).last();
    // Words that touch a grid can hide it, and so can an ellipsis, which looks like blanks.
    let last_matrix = || {
        let start = &text[text.rfind("[[")?..];
        last_in(&start[..start.find("]]")? + 2])
    };
    last_in(&text).or_else(last_matrix).or_else(|| last_in(&text.replace("...", " ")))
}

/// A line without its bullet or its number. One that lists a column or a box, as a model may do to
/// check its answer, gives nothing, or such lines would pass for a later grid.
fn content_of(line: &str) -> &str {
    let (first, rest) = line.trim_start().split_once(' ').unwrap_or_default();
    let is_number = |text: &str| text.parse::<u8>().is_ok() && !rest.contains('.');
    match first.to_ascii_lowercase().trim_matches('*') {
        "col" | "column" | "box" | "block" if rest.starts_with(|c: char| c.is_ascii_digit()) => "",
        "-" if !rest.contains('-') => rest,
        word if word.strip_suffix(['.', ')']).is_some_and(is_number) => rest,
        _ => line,
    }
}

/// The text without the signs of Markdown and LaTeX, and with each list on one line.
fn without_markup(text: &str, shape: Shape) -> String {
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
        .replace("\\\\", "\n");
    text.lines().map(content_of).flat_map(|line| line.chars().chain(['\n'])).map(plain).collect()
}
