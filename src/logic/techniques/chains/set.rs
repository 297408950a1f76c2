//! Sets of candidates, numbered from 0 without gaps so that a few words hold them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

/// Calls a function that is generic over the number of words with the fewest that hold the
/// candidates of `marks`.
macro_rules! with_fitting_sets {
    ($function:ident($marks:expr)) => {
        match $marks.candidate_count() {
            ..=128 => $function::<2>($marks),
            129..=256 => $function::<4>($marks),
            _ => $function::<12>($marks),
        }
    };
}
pub(super) use with_fitting_sets;

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn only(member: usize) -> Self {
        // No indexing by a variable, which would force the words out of registers.
        Self(std::array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    #[inline]
    pub(super) fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// This set or the empty one, without a branch.
    #[inline]
    pub(super) fn only_if(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
    }

    /// The members, lowest first.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                rest = *self.0.get(word)?;
            }
            let member = word * 64 + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(member)
        })
    }

    /// The union of what `sets` holds for each member.
    #[inline]
    pub(super) fn union_of(self, sets: &[Self]) -> Self {
        self.iter().fold(Self::EMPTY, |union, member| union | sets[member])
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitOrAssign for Set<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
