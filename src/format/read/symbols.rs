//! Digits that are written with other symbols than the usual: 1 to 9, and then `A` to `P`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::bytes::to_utf8;
use super::cell::{self, is_large, long_run};
use crate::board::{BLANK_MARKS, Shape, symbol};
use crate::error::Error;
use crate::format::flaw::{FROM_ZERO, stand_in};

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
pub struct Symbols {
    spelling: Spelling,
    /// The usual character for each ASCII one that is a digit or a blank, and 0 for the others.
    usual: Box<[u8; 128]>,
    /// Whether nobody has vouched for them. A blank that is written `0` then stays so, and a puzzle
    /// whose digits start at 0 is still noticed.
    is_guessed: bool,
}

#[derive(Clone, PartialEq, Eq, Debug)]
enum Spelling {
    Characters(Vec<char>),
    Numbers(RangeInclusive<i64>),
}

impl Spelling {
    fn count(&self) -> usize {
        match self {
            Self::Characters(characters) => characters.len(),
            Self::Numbers(range) => (range.end() - range.start() + 1) as usize,
        }
    }
}

impl Symbols {
    fn new(spelling: Spelling, is_guessed: bool) -> Self {
        let mut symbols = Self { spelling, usual: Box::new([0; 128]), is_guessed };
        *symbols.usual =
            std::array::from_fn(|code| symbols.usual((code as u8).into()).unwrap_or(0));
        symbols
    }

    /// Those that people use for a size other than 9, in place of the usual ones.
    pub(super) fn common(shape: Shape) -> Vec<Self> {
        let (size, mut all) = (shape.size(), Vec::new());
        if is_large(shape) {
            all.extend([FROM_ZERO[..size].to_owned(), FROM_ZERO[1..=size].to_lowercase()]);
        }
        all.push(('A'..='Z').take(size).collect());
        all.iter()
            .map(|text| Self::new(Spelling::Characters(text.chars().collect()), true))
            .collect()
    }

    /// The usual shape for so many digits. Opening an input has checked that there is one.
    fn shape(&self) -> Shape {
        Shape::of_size(self.count()).unwrap_or_default()
    }

    /// How many digits they stand for.
    pub(super) fn count(&self) -> usize {
        self.spelling.count()
    }

    /// The digit that a number stands for, or 0 for a blank.
    pub(super) fn digit_of_number(&self, number: i64) -> Option<u8> {
        match (&self.spelling, u8::try_from(number)) {
            (Spelling::Numbers(range), _) if number < *range.start() => Some(0),
            (Spelling::Numbers(range), _) => {
                range.contains(&number).then(|| (number - range.start() + 1) as u8)
            }
            (_, Ok(number @ 0..=9)) => self.digit_of_character((b'0' + number).into()),
            // Where letters go on from 9, they stand for these numbers.
            (Spelling::Characters(all), Ok(number)) if all.len() > 9 && all.contains(&'9') => {
                self.digit_of_character(char::from_digit(number.into(), 26)?)
            }
            _ => (number == -1).then_some(0),
        }
    }

    fn digit_of_character(&self, character: char) -> Option<u8> {
        let digit = match (&self.spelling, character.to_digit(10)) {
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

    /// The usual character for one that is a digit or a blank.
    fn usual(&self, character: char) -> Option<u8> {
        let digit = self.digit_of_character(character)?;
        Some(if self.is_guessed && digit == 0 && character == '0' { b'0' } else { symbol(digit) })
    }

    /// The usual character for a cell that holds `character`.
    pub(super) fn cell(&self, character: char) -> char {
        match self.usual(character) {
            Some(usual) => usual.into(),
            // A usual digit that is no symbol must not pass for one.
            None if character.is_digit(self.count().max(9) as u32 + 1) => stand_in(character),
            None => character,
        }
    }

    /// `text` with the usual digits for the symbols, so that every parser can read it. On a line
    /// with a whole board as one word, only such words change.
    pub(crate) fn respell(&self, text: &[u8]) -> Vec<u8> {
        let shape = self.shape();
        if text.len() >= long_run(shape) {
            let usual = |&byte: &u8| self.usual.get(usize::from(byte)).copied().unwrap_or(0);
            let board: Vec<u8> = text.iter().map(usual).collect();
            if !board.contains(&0) {
                return board;
            }
        }
        let text = to_utf8(text);
        let lines = text.split_inclusive(['\n', '\r']).map(|line| self.respell_line(line, shape));
        lines.collect::<String>().into()
    }

    fn respell_line(&self, line: &str, shape: Shape) -> String {
        if cell::counts_up(line.as_bytes(), shape) {
            return line.into();
        }
        let is_cell = |c: char| {
            c.is_digit(shape.size().max(9) as u32 + 1) || self.digit_of_character(c).is_some()
        };
        let ends_word = |c: char| !c.is_alphanumeric() && !is_cell(c);
        let is_board = |word: &str| {
            let cells = word.chars().filter(|&c| is_cell(c)).count();
            cells >= long_run(shape) && cells * 4 >= word.chars().count() * 3
        };
        let words = || line.split(ends_word).filter(|word| !word.is_empty());
        let has_board = words().any(is_board);
        // `5.0` is one cell where most words are like it, and three cells elsewhere.
        let has_fractions =
            words().filter(|word| is_fraction(word)).count() * 3 > words().count() * 2;
        let respell_word = |word: &str| -> String {
            let digits = word.strip_suffix(".0").filter(|_| has_fractions).unwrap_or(word);
            let length = digits.chars().count();
            // The boxes of other sizes come in many widths.
            let is_group = if shape == Shape::CLASSIC {
                matches!(length, 1 | 3 | 9)
            } else {
                length <= shape.size()
            };
            let is_cells = is_group && digits.chars().all(is_cell);
            let is_number = !is_cells || self.has_long_numbers() || is_large(shape) && length <= 2;
            let number = digits.parse().ok().filter(|_| is_number);
            match number.and_then(|number| self.digit_of_number(number)) {
                _ if is_board(word) => word.chars().map(|c| self.cell(c)).collect(),
                _ if has_board => word.into(),
                Some(digit) => char::from(symbol(digit)).into(),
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
        matches!(&self.spelling, Spelling::Numbers(range) if *range.end() > 9)
    }
}

fn is_fraction(word: &str) -> bool {
    word.strip_suffix(".0").is_some_and(|digits| digits.parse::<i64>().is_ok())
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: &str| Err(Error::Refused(format!("the symbols {text:?} {why}")));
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
        if COUNTS.contains(&spelling.count()) {
            Ok(Self::new(spelling, false))
        } else {
            refuse("are not one for each digit of a board")
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.spelling {
            Spelling::Characters(characters) => f.write_str(&String::from_iter(characters)),
            Spelling::Numbers(range) => write!(f, "{}..{}", range.start(), range.end()),
        }
    }
}
