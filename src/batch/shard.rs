//! One contiguous part of a job.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::Range;
use std::str::FromStr;

use crate::error::Error;

/// Part I of N, counted from 1. The outputs of all parts, joined in order, equal the whole job's.
///
/// ```
/// use gridmill::batch::Shard;
///
/// assert_eq!("2/8".parse().ok(), Shard::new(2, 8));
/// assert_eq!(Shard::new(0, 8), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { part: 1, parts: 1 };

    /// The shard, if `part` is from 1 to `parts`.
    pub fn new(part: u64, parts: u64) -> Option<Self> {
        (1..=parts).contains(&part).then_some(Self { part, parts })
    }

    /// The shards before this one, and all of them.
    pub(super) fn place(self) -> (u64, NonZeroU64) {
        (self.part - 1, NonZeroU64::MIN.saturating_add(self.parts - 1))
    }

    pub(super) fn is_first(self) -> bool {
        self.part == 1
    }

    /// This shard's share of `0..total`.
    pub(super) fn range(self, total: u64) -> Range<u64> {
        let bound =
            |part: u64| (u128::from(total) * u128::from(part) / u128::from(self.parts)) as u64;
        bound(self.part - 1)..bound(self.part)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shard = text
            .split_once('/')
            .and_then(|(part, parts)| Self::new(part.parse().ok()?, parts.parse().ok()?));
        shard.ok_or_else(|| Error::unworkable("a shard is I/N, with I from 1 to N"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}
