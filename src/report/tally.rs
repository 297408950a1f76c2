//! What a job has counted so far.
//!
//! A count goes by the name that it has in statistics and in resume files. Each task names its
//! own; those here are the ones that several share.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::logic::Rating;

pub(crate) const RECORDS: &str = "records";
pub(crate) const INVALID: &str = "invalid";
pub(crate) const CONVERTED: &str = "converted";
pub(crate) const PASSED_OVER: &str = "lines_passed_over";
pub(crate) const SOLUTIONS_PASSED_OVER: &str = "solutions_passed_over";
pub(crate) const RATED: &str = "rated";

/// The histogram by the number of clues.
pub(crate) const CLUES: &str = "clues";
/// The histogram by the bits in the number of guesses: 0, 1, 2 to 3, 4 to 7 and so on.
pub(crate) const GUESSES: &str = "guesses";
/// The histogram by [`Rating::index`].
pub(super) const RATINGS: &str = "ratings";

#[derive(Clone, Default, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    counts: ByName<u64>,
    histograms: ByName<Vec<u64>>,
}

impl Tally {
    pub(crate) fn get(&self, name: &str) -> u64 {
        self.counts.get(name).copied().unwrap_or(0)
    }

    /// The counts of a histogram by index, as far as the last that is not 0.
    pub(crate) fn histogram(&self, name: &str) -> &[u64] {
        self.histograms.get(name).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, name: &'static str, count: u64) {
        let total = self.counts.entry(name);
        *total = total.saturating_add(count);
    }

    /// Counts one more at an index of a histogram.
    #[inline(always)]
    pub(crate) fn add_at(&mut self, histogram: &'static str, index: usize) {
        add_to(self.histograms.entry(histogram), index, 1);
    }

    /// Adds a count for each index of a histogram.
    pub(crate) fn add_histogram(&mut self, histogram: &'static str, counts: &[u64]) {
        for (index, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            add_to(self.histograms.entry(histogram), index, count);
        }
    }

    pub(crate) fn add_rating(&mut self, rating: Rating) {
        self.add(RATED, 1);
        self.add_at(RATINGS, rating.index());
    }

    /// Moves all of `other` into this tally.
    pub(crate) fn absorb(&mut self, other: &mut Self) {
        for (name, count) in other.counts.0.drain(..) {
            let total = self.counts.find_or_insert(name);
            *total = total.saturating_add(count);
        }
        for (name, counts) in other.histograms.0.drain(..) {
            let totals = self.histograms.find_or_insert(name);
            counts.into_iter().enumerate().for_each(|(index, count)| add_to(totals, index, count));
        }
    }
}

/// Where a number of guesses is in their [histogram](GUESSES).
#[inline(always)]
pub(crate) fn guesses_index(guesses: u64) -> usize {
    (u64::BITS - guesses.leading_zeros()) as usize
}

#[inline(always)]
fn add_to(histogram: &mut Vec<u64>, index: usize, count: u64) {
    if histogram.len() <= index {
        histogram.resize(index + 1, 0);
    }
    histogram[index] = histogram[index].saturating_add(count);
}

/// A map with a handful of keys, which is consulted for every record.
#[derive(Clone, Default, Debug)]
struct ByName<T>(Vec<(Cow<'static, str>, T)>);

impl<T: Default> ByName<T> {
    fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    #[inline(always)]
    fn entry(&mut self, name: &'static str) -> &mut T {
        // A name nearly always comes from the same constant, which spares comparing its text.
        match self.0.iter().position(|(key, _)| std::ptr::eq(&**key, name)) {
            Some(index) => &mut self.0[index].1,
            None => self.find_or_insert(name.into()),
        }
    }

    #[cold]
    fn find_or_insert(&mut self, name: Cow<'static, str>) -> &mut T {
        let index = self.0.iter().position(|(key, _)| *key == name).unwrap_or_else(|| {
            self.0.push((name, T::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}

impl<T: Serialize> Serialize for ByName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(|map| Self(map.into_iter().collect()))
    }
}
