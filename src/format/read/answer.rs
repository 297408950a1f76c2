//! The grid that a model gives as its answer, in whatever markup.

use super::bytes::to_utf8;
use super::cell;
use super::prose::Prose;
use crate::board::{Grid, Shape};

/// The last grid in a text, full or not.
pub(crate) fn last_grid(text: &[u8], shape: Shape) -> Option<Grid> {
    Prose::of(without_markup(&to_utf8(text), shape).as_bytes(), shape).last()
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
    text.replace("\\\\", "\n").chars().map(plain).collect()
}
