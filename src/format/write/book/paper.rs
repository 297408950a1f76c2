//! The size of a book's pages.

use std::fmt;
use std::str::FromStr;

use super::length::Length;
use crate::error::Error;

/// The size of the pages of a PDF. It is parsed from `a4`, `a5` or `letter`, or from a width and a
/// height such as `6x9in` or `148x210mm`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// Any width and height.
    Trim(Length, Length),
}

impl Paper {
    /// Its width and height in points.
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
            Self::Trim(width, height) => (width.points(), height.points()),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_ascii_lowercase();
        let unit = &text[text.trim_end_matches(char::is_alphabetic).len()..];
        match (&*text, text.split_once(['x', '×'])) {
            ("a4", _) => Ok(Self::A4),
            ("a5", _) => "148x210mm".parse(),
            ("letter", _) => Ok(Self::Letter),
            (_, Some((width, height))) if !unit.is_empty() => {
                let has_unit = width.trim_end().ends_with(char::is_alphabetic);
                let width = format!("{width}{}", if has_unit { "" } else { unit });
                Ok(Self::Trim(width.parse()?, height.parse()?))
            }
            _ => Err(Error::unworkable(
                "the paper is a4, a5, letter, or a width and a height with their unit, \
                 such as 6x9in or 148x210mm",
            )),
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::A4 => f.pad("a4"),
            Self::Letter => f.pad("letter"),
            Self::Trim(width, height) => {
                f.pad(&format!("{}x{}mm", width.millimetres(), height.millimetres()))
            }
        }
    }
}
