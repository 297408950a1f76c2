//! Digits that are written with other symbols than 1 to 9.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::bytes::to_utf8;
use super::field::{self, LONG_RUN};
use crate::board::BLANK_MARKS;
use crate::error::Error;

/// The fewest and the most digits that a board may have.
const COUNTS: RangeInclusive<usize> = 4..=25;

/// The symbols that a file has for the digits, in order.
///
/// They are parsed from a character for each digit, such as `012345678` or `ABCDEFGHI`, or from a
/// range of numbers, such as `2..10`. A number below the range is a blank.
///
/// ```
/// use gridmill::batch::Symbols;
///
/// assert_eq!("2..10".parse::<Symbols>()?.to_string(), "2..10");
/// assert!("ABCA".parse::<Symbols>().is_err());
/// # Ok::<(), gridmill::batch::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Symbols(Spelling);

#[derive(Clone, PartialEq, Eq, Debug)]
enum Spelling {
    Characters(Vec<char>),
    Numbers(RangeInclusive<i64>),
}

impl Symbols {
    /// How many digits they stand for.
    pub(super) fn count(&self) -> usize {
        match &self.0 {
            Spelling::Characters(characters) => characters.len(),
            Spelling::Numbers(range) => (range.end() - range.start() + 1) as usize,
        }
    }

    /// The digit that a number stands for, or 0 for a blank.
    pub(super) fn digit_of_number(&self, number: i64) -> Option<u8> {
        match (&self.0, u8::try_from(number)) {
            (Spelling::Numbers(range), _) if number < *range.start() => Some(0),
            (Spelling::Numbers(range), _) => {
                range.contains(&number).then(|| (number - range.start() + 1) as u8)
            }
            (_, Ok(number @ 0..=9)) => self.digit_of_character((b'0' + number).into()),
            _ => (number == -1).then_some(0),
        }
    }

    fn digit_of_character(&self, character: char) -> Option<u8> {
        let digit = match (&self.0, character.to_digit(10)) {
            (Spelling::Numbers(_), Some(number)) => self.digit_of_number(number.into()),
            (Spelling::Numbers(_), None) => None,
            (Spelling::Characters(all), _) => all
                .iter()
                .position(|&symbol| symbol == character)
                .or_else(|| all.iter().position(|symbol| symbol.eq_ignore_ascii_case(&character)))
                .map(|index| index as u8 + 1),
        };
        digit.or(BLANK_MARKS.contains(&character).then_some(0))
    }

    /// The usual character for a cell that holds `character`.
    pub(super) fn cell(&self, character: char) -> char {
        match (self.digit_of_character(character), character.to_digit(10)) {
            (Some(digit), _) => usual(digit),
            // A digit that is no symbol must not pass for one. Its full-width twin shows in the
            // record's flaw as what it was.
            (None, Some(number)) => char::from_u32('０' as u32 + number).unwrap_or(character),
            (None, None) => character,
        }
    }

    /// `text` with the usual digits for the symbols, so that every parser can read it. On a line
    /// with a whole board as one word, only such words change.
    pub(super) fn respell(&self, text: &[u8]) -> String {
        to_utf8(text).split_inclusive(['\n', '\r']).map(|line| self.respell_line(line)).collect()
    }

    fn respell_line(&self, line: &str) -> String {
        if field::counts_up(line.as_bytes()) {
            return line.into();
        }
        let is_cell = |c: char| c.is_ascii_digit() || self.digit_of_character(c).is_some();
        let ends_word = |c: char| !c.is_alphanumeric() && !is_cell(c);
        let is_board = |word: &str| {
            let cells = word.chars().filter(|&c| is_cell(c)).count();
            cells >= LONG_RUN && cells * 4 >= word.chars().count() * 3
        };
        let words = || line.split(ends_word).filter(|word| !word.is_empty());
        let has_board = words().any(is_board);
        // `5.0` is one cell where most words are like it, and three cells elsewhere.
        let has_fractions =
            words().filter(|word| is_fraction(word)).count() * 3 > words().count() * 2;
        let respell_word = |word: &str| -> String {
            let digits = word.strip_suffix(".0").filter(|_| has_fractions).unwrap_or(word);
            let is_cells =
                matches!(digits.chars().count(), 1 | 3 | 9) && digits.chars().all(is_cell);
            let number = digits.parse().ok().filter(|_| !is_cells || self.has_long_numbers());
            match number.and_then(|number| self.digit_of_number(number)) {
                _ if is_board(word) => word.chars().map(|c| self.cell(c)).collect(),
                _ if has_board => word.into(),
                Some(digit) => usual(digit).into(),
                None if is_cells => digits.chars().map(|c| self.cell(c)).collect(),
                None => word.into(),
            }
        };
        let pieces = line.split_inclusive(ends_word).map(|piece| {
            let word = piece.trim_end_matches(ends_word);
            respell_word(word) + &piece[word.len()..]
        });
        pieces.collect()
    }

    fn has_long_numbers(&self) -> bool {
        matches!(&self.0, Spelling::Numbers(range) if *range.end() > 9)
    }
}

/// The character for a digit, or for the blank 0.
pub(super) fn usual(digit: u8) -> char {
    if digit == 0 { '.' } else { (b'0' + digit).into() }
}

fn is_fraction(word: &str) -> bool {
    word.strip_suffix(".0").is_some_and(|digits| digits.parse::<i64>().is_ok())
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: &str| Err(Error::Refused(format!("the symbols {text:?} {why}")));
        let symbols = match text.split_once("..").map(|(a, b)| (a.parse::<u16>(), b.parse::<u16>()))
        {
            Some((Ok(first), Ok(last))) if first <= last => {
                Self(Spelling::Numbers(first.into()..=last.into()))
            }
            Some(_) => return refuse("are no range of numbers such as 2..10"),
            None if text.contains(|c: char| !c.is_alphanumeric()) => {
                return refuse("must be letters or digits, with nothing between them");
            }
            None if text.chars().take(30).any(|c| text.matches(c).count() > 1) => {
                return refuse("have a character twice");
            }
            None => Self(Spelling::Characters(text.chars().collect())),
        };
        if COUNTS.contains(&symbols.count()) {
            Ok(symbols)
        } else {
            refuse("are not one for each digit of a board")
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Spelling::Characters(characters) => f.write_str(&String::from_iter(characters)),
            Spelling::Numbers(range) => write!(f, "{}..{}", range.start(), range.end()),
        }
    }
}
