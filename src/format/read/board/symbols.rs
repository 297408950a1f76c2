//! Digits that are written with other symbols than the usual: 1 to 9, and then `A` to `P`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::marks::Mark;
use crate::board::{Shape, symbol};
use crate::error::Error;
use crate::format::read::error::ReadError;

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

    /// Fails unless they are as many as the digits of this size, or else of some size.
    pub(crate) fn check(&self, size: Option<usize>) -> Result<(), ReadError> {
        let count = self.count();
        let reason = match size {
            Some(size) if size != count => format!("a {size}x{size} puzzle has {size}"),
            None if !Shape::SIZES.contains(&count) => {
                format!("a puzzle has one of {:?}", Shape::SIZES)
            }
            _ => return Ok(()),
        };
        Err(ReadError::whole(format!("there are {count} symbols for the digits, but {reason}")))
    }

    /// The digit that a mark stands for, or 0 for a number below their range.
    pub(crate) fn digit(&self, mark: Mark) -> Option<u8> {
        let (all, sign) = match (&self.0, mark) {
            (_, Mark::Number(number)) if number.fract() != 0.0 => return None,
            (Spelling::Numbers(range), Mark::Number(number)) => {
                let digit = (number as i64).saturating_sub(range.start() - 1).max(0);
                return (digit <= self.count() as i64).then_some(digit as u8);
            }
            // Where letters go on from 9, they stand for these numbers.
            (Spelling::Characters(all), Mark::Number(number @ 0.0..))
                if number < 10.0 || all.contains(&'9') =>
            {
                (all, char::from_digit(number as u32, 36)?)
            }
            (Spelling::Characters(all), Mark::Sign(sign)) => (all, sign),
            _ => return None,
        };
        let exact = all.iter().position(|&own| own == sign);
        let index = exact.or_else(|| all.iter().position(|own| own.eq_ignore_ascii_case(&sign)))?;
        Some(index as u8 + 1)
    }

    /// A word in the usual digits, if it is cells. One that is none of these symbols becomes `#`.
    pub(crate) fn respell(&self, word: &[u8]) -> Vec<u8> {
        let word = String::from_utf8_lossy(word);
        let has_long_numbers =
            self.count() > 9 || matches!(&self.0, Spelling::Numbers(it) if *it.end() > 9);
        let marks: Vec<Mark> = match Mark::of_word(&word) {
            Some(mark) if has_long_numbers || word.starts_with('-') => vec![mark],
            _ => word.chars().map(Mark::of_char).collect(),
        };
        let usual = |mark: Mark| match self.digit(mark).or(mark.is_blank().then_some(0)) {
            None if matches!(mark, Mark::Number(_)) => Some(b'#'),
            digit => digit.map(symbol),
        };
        marks
            .into_iter()
            .map(usual)
            .collect::<Option<_>>()
            .unwrap_or_else(|| word.as_bytes().into())
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: &str| Err(Error::unworkable(format!("the symbols {text:?} {why}")));
        let spelling =
            match text.split_once("..").map(|(a, b)| (a.parse::<u16>(), b.parse::<u16>())) {
                Some((Ok(first), Ok(last))) if first <= last => {
                    Spelling::Numbers(first.into()..=last.into())
                }
                Some(_) => return refuse("are no range of numbers such as 2..10"),
                None if text.contains(|c: char| !c.is_alphanumeric()) => {
                    return refuse("must be letters or digits, with nothing between them");
                }
                None if text.chars().take(30).any(|c| text.matches(c).count() > 1) => {
                    return refuse("have a character twice");
                }
                None => Spelling::Characters(text.chars().collect()),
            };
        let symbols = Self(spelling);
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
