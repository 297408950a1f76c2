//! Cells and digits, as a player types and reads them.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use gridmill::GridLocation;

pub type Digits = BTreeSet<u8>;

pub fn location(text: &str, size: usize) -> Result<GridLocation> {
    let index = |text: &str| {
        let number: usize = text.parse().ok().filter(|_| !text.starts_with(['0', '+']))?;
        (number <= size).then_some(number - 1)
    };
    let lower = text.to_ascii_lowercase();
    let numbers = lower.strip_prefix('r').and_then(|rest| rest.split_once('c'));
    numbers.and_then(|(row, column)| GridLocation::new(index(row)?, index(column)?)).with_context(
        || format!("{text} is no cell: they go from r1c1, top left, to r{size}c{size}."),
    )
}

/// A number, or the letter for one.
pub fn digit(text: &str, size: usize) -> Option<u8> {
    let digit = u8::from_str_radix(text, if text.len() == 1 { 36 } else { 10 }).ok()?;
    (1..=size).contains(&digit.into()).then_some(digit)
}

/// Digits in a row, as in `357` or `3,5,7`. A number that is a digit, as `12` at 16x16, is that digit.
pub fn digits(text: &str, size: usize) -> Result<Digits> {
    let of_word = |word: &str| match digit(word, size) {
        Some(digit) => vec![Some(digit)],
        None => word.matches(|_| true).map(|sign| digit(sign, size)).collect(),
    };
    text.split(',')
        .flat_map(of_word)
        .collect::<Option<Digits>>()
        .filter(|digits| !digits.is_empty())
        .with_context(|| format!("{text} cannot be pencil marks: {}.", range_of_digits(size)))
}

pub fn range_of_digits(size: usize) -> String {
    match size {
        ..=9 => format!("a digit is 1 to {size}"),
        _ => format!("a digit is 1 to 9, or A to {} for 10 to {size}", symbol(size as u8)),
    }
}

pub fn symbol(digit: u8) -> char {
    char::from_digit(digit.into(), 36).unwrap_or('?').to_ascii_uppercase()
}
