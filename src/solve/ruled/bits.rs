//! Sets of up to 256 cells or constraints, and the masks of digits.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Bits([u64; 4]);

impl Bits {
    pub(super) const ALL: Self = Self([u64::MAX; 4]);

    pub(super) fn of(members: &[u8]) -> Self {
        let mut set = Self::default();
        members.iter().for_each(|&member| set.add(member));
        set
    }

    #[inline(always)]
    pub(super) fn add(&mut self, member: u8) {
        self.0[usize::from(member / 64)] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub(super) fn has(&self, member: u8) -> bool {
        self.0[usize::from(member / 64)] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Faster than the iterator, which looks for its word each time.
    #[inline(always)]
    pub(super) fn try_each<E>(self, mut visit: impl FnMut(u8) -> Result<(), E>) -> Result<(), E> {
        for (first, mut word) in [0, 64, 128, 192].into_iter().zip(self.0) {
            while word != 0 {
                visit(first + word.trailing_zeros() as u8)?;
                word &= word - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn size(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }
}

/// Takes the lowest member out.
impl Iterator for Bits {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let member = 64 * index as u8 + word.trailing_zeros() as u8;
        *word &= *word - 1;
        Some(member)
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident |$a:ident, $b:ident| $word:expr;)*) => {$(
        impl $trait for Bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                Self(array::from_fn(|at| word(self.0[at], other.0[at])))
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    Sub sub |a, b| a & !b;
}

/// The mask of a digit, or none for a number that is no digit of any size.
#[inline(always)]
pub(super) fn only(digit: i32) -> u16 {
    if (1..=16).contains(&digit) { 1 << (digit - 1) } else { 0 }
}

/// The mask of the digits from 1 to `most`.
#[inline(always)]
pub(super) fn up_to(most: i32) -> u16 {
    ((1u32 << most.clamp(0, 16)) - 1) as u16
}

#[inline(always)]
pub(super) fn lowest(mask: u16) -> i32 {
    mask.trailing_zeros() as i32 + 1
}

#[inline(always)]
pub(super) fn highest(mask: u16) -> i32 {
    16 - mask.leading_zeros() as i32
}

/// Whether a mask that is not empty has one digit.
#[inline(always)]
pub(super) fn is_single(mask: u16) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

#[inline(always)]
pub(super) fn digits(mask: u16) -> impl Iterator<Item = i32> {
    crate::board::bits(mask.into()).map(|bit| bit as i32 + 1)
}
