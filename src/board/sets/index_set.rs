//! What every set can do, so that techniques and cuts are written once for all sizes.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// Iterating takes the members out of the set, lowest first. The default is empty.
pub(crate) trait IndexSet:
    Copy
    + Default
    + Eq
    + Debug
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Iterator<Item = usize>
    + FromIterator<usize>
    + Send
    + Sync
    + 'static
{
    fn only(member: usize) -> Self;

    fn contains(&self, member: usize) -> bool;

    fn is_empty(&self) -> bool;

    fn len(&self) -> usize;

    /// Whether there are two members or more.
    fn has_several(&self) -> bool;

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn insert(&mut self, member: usize) {
        *self = *self | Self::only(member);
    }

    #[inline]
    fn remove(&mut self, member: usize) {
        *self = *self - Self::only(member);
    }

    #[inline]
    fn toggle(&mut self, member: usize) {
        *self = *self ^ Self::only(member);
    }

    /// The indices of the cells that are not blank.
    fn filled_in(cells: &[u8]) -> Self {
        (0..cells.len()).filter(|&cell| cells[cell] != 0).collect()
    }
}
