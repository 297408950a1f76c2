//! The start of a text, from which its syntax is chosen.

use super::layout::is_comment;
use super::loose::is_like_puzzle;
use super::unit::Unit;
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::board::Notation;
use crate::format::read::options::Options;

/// The most lines before the first puzzle.
pub(super) const MOST_TITLES: usize = 10_000;

pub(super) struct Head<'a> {
    pub(super) text: &'a [u8],
    /// Whether the text ends there, and whether no more of it is to be read in any case.
    pub(super) is_whole: bool,
    pub(super) is_final: bool,
    pub(super) options: &'a Options,
    pub(super) notation: Notation,
}

impl<'a> Head<'a> {
    pub(super) fn lines(
        &self,
        delimiter: Option<u8>,
    ) -> impl Iterator<Item = (u64, Unit<'a>)> + Clone + use<'a> {
        Unit::all(self.text, 1, delimiter, self.is_whole)
    }

    pub(super) fn offset(&self, unit: Unit<'_>) -> usize {
        unit.whole.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Where the first line that is meant as a puzzle starts. It is `known` to be no later than a line.
    pub(super) fn first_record(&self, known: Option<u64>) -> Option<usize> {
        let is_record = |&(number, unit): &(u64, Unit<'_>)| {
            Some(number) == known
                || unit.content.len() <= MAX_RECORD_BYTES
                    && !is_comment(unit.content)
                    && is_like_puzzle(unit.content, &self.notation)
        };
        self.lines(None).take(MOST_TITLES).find(is_record).map(|(_, unit)| self.offset(unit))
    }
}
