//! The Sudoku Explainer scale, and the named bands on it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The largest size at which every kind of chain is affordable.
pub(super) const LARGEST_WITH_ALL_CHAINS: usize = 12;

/// Added to a rating that is only a lower bound.
const AT_LEAST: u8 = 160;

/// A point on the scale of Sudoku Explainer 1.2.1, in steps of 0.1.
///
/// ```
/// use gridmill::logic::Rating;
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!((rating.to_string(), rating.to_f64()), ("7.2".to_owned(), 7.2));
/// assert!(rating < Rating::NESTED);
/// assert_eq!(Rating::NESTED.to_string(), "9.5+");
/// # Ok::<(), gridmill::logic::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// 0.0, the rating of a board with nothing left to do.
    pub const ZERO: Self = Self(0);
    /// `9.5+`, for a puzzle that needs nested chains. It sorts above every number.
    pub const NESTED: Self = Self(u8::MAX);

    /// The rating as a number. One such as [`NESTED`](Self::NESTED) gives its lower bound.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0 % AT_LEAST) / 10.0
    }

    /// Whether the techniques that were tried could not finish the puzzle. Such a rating is shown with a
    /// plus, and sorts above every number.
    pub fn is_lower_bound(self) -> bool {
        self.0 >= AT_LEAST
    }

    pub(crate) fn or_more(self) -> Self {
        Self((self.0 % AT_LEAST).saturating_add(AT_LEAST))
    }

    /// The rating at which the chains start that are not tried at a size, unless nested ones are asked for.
    pub(crate) fn out_of_reach(size: usize) -> Self {
        match size {
            ..=LARGEST_WITH_ALL_CHAINS => Self(95),
            13..=16 => Self(85),
            _ => Self(75),
        }
    }

    pub(super) fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub(super) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// Its place in a histogram. Resume files store counts by it.
    #[cfg(feature = "batch")]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[cfg(feature = "batch")]
    pub(crate) fn from_index(index: usize) -> Self {
        index.try_into().map_or(Self::NESTED, Self)
    }

    pub(super) fn plus_tenths(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }

    /// Adds the extra for the length of a proof with this many nodes (facts). It is 0 for up to 6
    /// nodes, 0.1 for up to 8, 0.2 for up to 10, and 0.1 more for up to each of 14, 18, 26, 34 and
    /// so on.
    pub(super) fn for_length(self, nodes: usize) -> Self {
        let limits = (0..).map(|step| [4, 6][step % 2] << (step / 2));
        self.plus_tenths(limits.take_while(|limit: &usize| nodes > limit + 2).count())
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tenths, plus) = (self.0 % AT_LEAST, if self.is_lower_bound() { "+" } else { "" });
        write!(f, "{}.{}{plus}", tenths / 10, tenths % 10)
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a rating.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("expected a rating from 0 to 12 with at most one decimal, such as 7.2, or 9.5+")]
#[non_exhaustive]
pub struct ParseRatingError;

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        if let Some(bound @ ("6.5" | "7.5" | "8.5" | "9.5")) = text.strip_suffix('+') {
            return bound.parse().map(Self::or_more);
        }
        let tenths = text.parse::<f64>().map_err(|_| ParseRatingError)? * 10.0;
        let is_on_scale = (0.0..=120.0).contains(&tenths) && (tenths - tenths.round()).abs() < 1e-6;
        is_on_scale.then(|| Self(tenths.round() as u8)).ok_or(ParseRatingError)
    }
}

/// A named band of ratings. Together the bands hold every puzzle that has an empty cell.
///
/// ```
/// use gridmill::logic::Difficulty;
///
/// assert!(Difficulty::Hard.ratings().contains(&"4.2".parse()?));
/// assert_eq!("hard".parse(), Ok(Difficulty::Hard));
/// # Ok::<(), gridmill::logic::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Difficulty {
    /// 1.0 to 1.5: hidden singles are enough.
    Easy,
    /// 1.6 to 2.5: every step still places a digit, so no pencil marks are needed.
    Medium,
    /// 2.6 to 6.4: pencil marks and patterns, but no chains.
    Hard,
    /// 6.5 and above: chains.
    Expert,
}

impl Difficulty {
    /// All four, easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The ratings in the band.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating(10)..=Rating(15),
            Self::Medium => Rating(16)..=Rating(25),
            Self::Hard => Rating(26)..=Rating(64),
            Self::Expert => Rating(65)..=Rating::NESTED,
        }
    }

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no [`Difficulty`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("expected easy, medium, hard or expert")]
#[non_exhaustive]
pub struct ParseDifficultyError;

impl FromStr for Difficulty {
    type Err = ParseDifficultyError;

    fn from_str(text: &str) -> Result<Self, ParseDifficultyError> {
        let named = |difficulty: &Self| difficulty.name().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(named).ok_or(ParseDifficultyError)
    }
}
