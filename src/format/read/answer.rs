//! The grid that a model gives as its answer, in whatever markup.

use super::bytes::to_utf8;
use super::cell;
use super::markup::without_markup;
use super::prose::Prose;
use crate::board::{Grid, Shape};

/// The last grid in a text, full or not.
pub(crate) fn last_grid(text: &[u8], shape: Shape) -> Option<Grid> {
    let text = to_utf8(text);
    let text = after_damaged_grids(&text, shape);
    let last_in = |text: &str| Prose::of(without_markup(text, shape).as_bytes(), shape).last();
    // Words that touch a grid can hide it, and so can an ellipsis, which looks like blanks.
    let last_matrix = || {
        let start = &text[text.rfind("[[")?..];
        last_in(&start[..start.find("]]")? + 2])
    };
    last_in(text).or_else(last_matrix).or_else(|| last_in(&text.replace("...", " ")))
}

/// The text after the last word that is a grid with a few digits too many or too few. A model that
/// ends with one has withdrawn the grids before it.
fn after_damaged_grids(text: &str, shape: Shape) -> &str {
    let is_damaged = |word: &str| {
        let is_digit = |c: char| c.to_digit(shape.size() as u32 + 1).is_some_and(|digit| digit > 0);
        let digits = word.strip_suffix('.').unwrap_or(word);
        (1..shape.size()).contains(&digits.len().abs_diff(shape.cell_count()))
            && digits.chars().all(is_digit)
    };
    let mut words =
        text.rsplit(|c: char| !c.is_alphanumeric() && !cell::is_cell_character(c, shape));
    match words.find(|word| is_damaged(word)) {
        Some(word) => &text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..],
        None => text,
    }
}
