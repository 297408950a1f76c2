//! Sets of digits.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::Digit;

/// The mask of a cell that may take any digit.
pub(crate) const ANY_DIGIT: u16 = 0x1ff;

/// A set of digits, such as a cell's candidates.
///
/// ```
/// use gridmill::{Digit, DigitSet};
///
/// let even: DigitSet = Digit::all().filter(|digit| digit.get() % 2 == 0).collect();
/// assert_eq!(format!("{:?}", DigitSet::ALL - even), "{1, 3, 5, 7, 9}");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct DigitSet(pub(crate) u16);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);
    /// All nine.
    pub const ALL: Self = Self(ANY_DIGIT);

    /// Whether `digit` is in the set.
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> (digit.get() - 1) & 1 == 1
    }

    /// The number of digits.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits, smallest first.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Digit> + Clone {
        Digit::all().filter(move |&digit| self.contains(digit))
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        Self(digits.into_iter().fold(0, |mask, digit| mask | 1 << (digit.get() - 1)))
    }
}

impl BitOr for DigitSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for DigitSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for DigitSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
