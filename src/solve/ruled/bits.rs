//! Sets of up to 256 cells or constraints, and the masks of digits.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
#[repr(align(32))]
pub(super) struct Bits(pub(super) [u64; 4]);

/// A set that is changed word by word, and then read whole, would stall the processor.
static ONLY: [Bits; 256] = {
    let (mut table, mut member) = ([Bits([0; 4]); 256], 0);
    while member < 256 {
        table[member].0[member / 64] = 1 << (member % 64);
        member += 1;
    }
    table
};

impl Bits {
    pub(super) const ALL: Self = Self([u64::MAX; 4]);

    #[inline(always)]
    pub(super) fn only(member: u8) -> Self {
        ONLY[usize::from(member)]
    }

    #[inline(always)]
    pub(super) fn below(end: usize) -> Self {
        Self(array::from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)))
    }

    #[inline(always)]
    pub(super) fn of(members: &[u8]) -> Self {
        members.iter().fold(Self::default(), |set, &member| set | Self::only(member))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, member: u8) {
        *self = *self | Self::only(member);
    }

    #[inline(always)]
    pub(super) fn has(&self, member: u8) -> bool {
        self.0[usize::from(member / 64)] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Lowest first.
    #[inline(always)]
    pub(super) fn each(self, mut visit: impl FnMut(u8)) {
        for (first, mut word) in [0, 64, 128, 192].into_iter().zip(self.0) {
            while word != 0 {
                visit(first + word.trailing_zeros() as u8);
                word &= word - 1;
            }
        }
    }

    pub(super) fn members(self) -> Vec<u8> {
        let mut members = Vec::with_capacity(16);
        self.each(|member| members.push(member));
        members
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn size(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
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
