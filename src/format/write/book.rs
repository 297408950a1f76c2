//! The user's choices for a printed book.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// What is not chosen is `None`.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct Book {
    pub(crate) title: Option<String>,
    pub(crate) paper: Option<Paper>,
    pub(crate) per_page: Option<u8>,
}

/// The size of the pages of a PDF.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// The name that it is parsed from, in any case.
    pub fn name(self) -> &'static str {
        ["a4", "letter"][self as usize]
    }

    /// Its width and height in points.
    pub(super) fn size(self) -> (f32, f32) {
        [(595.276, 841.89), (612.0, 792.0)][self as usize]
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|paper| paper.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names: Vec<&str> = Self::ALL.iter().map(|paper| paper.name()).collect();
                Error::unworkable(format!("the paper sizes are {}", names.join(", ")))
            },
        )
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
