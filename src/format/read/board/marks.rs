//! Cells as they are written, before anything says which digits they stand for.

use std::fmt;
use std::io::Write;

use crate::board::BLANK_MARKS;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Mark {
    /// A null, an empty field, or -1.
    Empty,
    Number(f32),
    Sign(char),
}

impl Mark {
    #[inline]
    pub(crate) fn of_char(sign: char) -> Self {
        sign.to_digit(10).map_or(Self::Sign(sign), |digit| Self::Number(digit as f32))
    }

    pub(super) fn of_number(number: f32) -> Self {
        if number == -1.0 { Self::Empty } else { Self::Number(number) }
    }

    /// The mark of a word that is one cell. pandas writes the cell 5 as `5.0`, and NumPy as `5.000e+00`.
    #[inline]
    pub(crate) fn of_word(word: &str) -> Option<Self> {
        let number = || word.parse().ok().map(Self::of_number);
        match word.as_bytes() {
            [sign] => Some(Self::of_char((*sign).into())),
            [] | b"null" | b"None" | b"nil" => Some(Self::Empty),
            // Among other blanks it is a clue that has been lost.
            b"NaN" | b"nan" | b"NA" => Some(Self::Sign('?')),
            [b'0'..=b'9' | b'-', b'0'..=b'9'] => number(),
            // Blanks may be as wide as the numbers beside them.
            [sign @ (b'.' | b'_' | b'-'), again] if sign == again => {
                Some(Self::Sign((*sign).into()))
            }
            [_, b'.', b'0'] | [_, _, b'.', b'0'] | [.., b'e', b'+', b'0', b'0' | b'1'] => number(),
            _ => word.parse().ok().map(Self::Sign),
        }
    }

    /// Whether it is written as people write blanks.
    #[inline]
    pub(crate) fn is_blank(self) -> bool {
        match self {
            Self::Empty => true,
            Self::Number(number) => number == 0.0,
            Self::Sign(sign) => BLANK_MARKS.contains(&sign),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("."),
            Self::Number(number) => number.fmt(f),
            Self::Sign(sign) => sign.fmt(f),
        }
    }
}

/// The groups of cells in a board's text, without its rules and a first line such as `9 9` or `3x3`.
pub(super) fn words_of<'a>(text: &'a str) -> Vec<&'a str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|/[](){}'\"".contains(c);
    let is_size = |line: &str| {
        let numbers = || line.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
        numbers().count() <= 2 && numbers().all(|it| it.len() <= 2 && it.parse::<u8>().is_ok())
    };
    let is_rule = |line: &str| {
        line.chars().all(|c| "-+| ".contains(c))
            && (line.contains('+') || line.contains("----------"))
    };
    let rows =
        text.split_once(['\n', '\r']).filter(|(first, _)| is_size(first)).map_or(text, |it| it.1);
    let rows = rows.split(['\n', '\r']).filter(|line| !is_rule(line));
    let words = rows.flat_map(|line| line.split(is_separator)).filter(|word| !word.is_empty());
    // NumPy prints the floats of an array as `[0. 4.]`.
    let whole = |word: &'a str| {
        word.strip_suffix('.').filter(|it| text.starts_with('[') && it.parse::<u8>().is_ok())
    };
    words.clone().map(whole).collect::<Option<_>>().unwrap_or_else(|| words.collect())
}

/// Appends a mark for each word, if the words are cells, and says so. Otherwise they are groups of
/// cells, as in `12 34`, and each character is a mark. The words of a list are no groups.
pub(crate) fn marks_of_words(words: &[&str], is_list: bool, marks: &mut Vec<Mark>) -> bool {
    let start = marks.len();
    marks.extend(words.iter().map_while(|word| Mark::of_word(word)));
    let fewest = |word: &&str| match word.len() {
        _ if is_list => 0,
        2 if *word != "-1" => 9,
        _ if word.chars().nth(1).is_some() => 4,
        _ => 0,
    };
    let are_cells =
        marks.len() - start == words.len() && words.iter().all(|it| fewest(it) <= words.len());
    if !are_cells {
        marks.truncate(start);
        marks.extend(words.iter().flat_map(|word| word.chars()).map(Mark::of_char));
    }
    are_cells
}

/// Appends text that gives these marks back.
pub(crate) fn write_marks(marks: &[Mark], out: &mut Vec<u8>) {
    let narrow = |mark: &Mark| match *mark {
        Mark::Empty => Some(b'.'),
        Mark::Number(number) if f32::from(number as u8) == number => {
            char::from_digit(number as u32, 10).map(|digit| digit as u8)
        }
        Mark::Number(_) => None,
        Mark::Sign(sign) => sign.is_ascii().then_some(sign as u8),
    };
    let start = out.len();
    out.reserve(marks.len());
    out.extend(marks.iter().map_while(narrow));
    if out.len() - start < marks.len() {
        out.truncate(start);
        marks.iter().for_each(|mark| write!(out, "{mark} ").expect("a Vec takes any write"));
    }
}

/// A decimal digit or a blank.
#[inline]
pub(crate) fn is_cell(sign: char) -> bool {
    sign.is_ascii_digit() || BLANK_MARKS.contains(&sign)
}

/// Without padding, quotes, or the `="…"` and `'…` that keep a spreadsheet from seeing a number.
/// A byte-order mark goes too: joining files leaves them in the middle.
pub(crate) fn bare(field: &[u8]) -> &[u8] {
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
