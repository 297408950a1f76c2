//! Sets of up to 256 cells or constraints, and the masks of digits.

use crate::board::{BitSet, IndexSet};

pub(super) type Bits = BitSet<4>;

/// A rule's cells are bytes.
impl Bits {
    #[inline(always)]
    pub(super) fn of(members: &[u8]) -> Self {
        members.iter().fold(Self::EMPTY, |set, &member| set | Self::only(member.into()))
    }

    pub(super) fn members(self) -> Vec<u8> {
        let mut members = Vec::with_capacity(16);
        self.for_each(|member| members.push(member as u8));
        members
    }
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
