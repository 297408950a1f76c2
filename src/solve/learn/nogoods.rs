//! What dead ends have taught. A *nogood* is a set of facts that cannot all be true.
//!
//! Nothing follows from a nogood while at least two of its facts are not true. So only its first
//! two facts are *watched*. When one of those becomes true, it is swapped with another that is not.

use super::rules::Fact;
use super::trail::{Reason, Trail};

#[derive(Clone, Copy)]
struct Nogood {
    start: u32,
    len: u32,
    /// The number of guesses that its facts came from. Those with few are the most useful.
    spread: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: u32,
    /// Another of its facts. While that is false, the nogood need not be looked at.
    other: Fact,
}

#[derive(Clone)]
pub(super) struct Nogoods {
    all: Vec<Nogood>,
    facts: Vec<Fact>,
    watches: Vec<Vec<Watch>>,
}

impl Nogoods {
    /// The spread of a nogood that must never be forgotten, since it rules out a solution.
    pub(super) const FOR_EVER: u32 = 0;

    pub(super) fn new(variables: usize) -> Self {
        Self { all: Vec::new(), facts: Vec::new(), watches: vec![Vec::new(); 2 * variables] }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn facts(&self, index: u32) -> &[Fact] {
        let Nogood { start, len, .. } = self.all[index as usize];
        &self.facts[start as usize..][..len as usize]
    }

    /// There must be two facts or more, and the first two must be the last to have become true.
    pub(super) fn add(&mut self, facts: &[Fact], spread: u32) -> Reason {
        let nogood = self.all.len() as u32;
        self.all.push(Nogood { start: self.facts.len() as u32, len: facts.len() as u32, spread });
        self.facts.extend(facts);
        self.watches[facts[0].index()].push(Watch { nogood, other: facts[1] });
        self.watches[facts[1].index()].push(Watch { nogood, other: facts[0] });
        Reason::Nogood(nogood)
    }

    /// Forgets the less useful half. No guess may be pending, since reasons are numbered anew.
    pub(super) fn forget_half(&mut self) {
        let (mut all, facts) = (std::mem::take(&mut self.all), std::mem::take(&mut self.facts));
        // Of equals, the newer is kept.
        all.reverse();
        all.sort_by_key(|nogood| nogood.spread);
        let permanent = all.partition_point(|nogood| nogood.spread == Self::FOR_EVER);
        all.truncate(permanent.midpoint(all.len()));
        self.watches.iter_mut().for_each(Vec::clear);
        for Nogood { start, len, spread } in all {
            self.add(&facts[start as usize..][..len as usize], spread);
        }
    }

    /// Updates the nogoods that watch `fact`, which has just become true. If all but one of a
    /// nogood's facts are then true, the last is made false.
    #[inline]
    pub(super) fn apply(&mut self, fact: Fact, trail: &mut Trail) -> Result<(), Reason> {
        if self.watches[fact.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[fact.index()]);
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if trail.is_true(!watch.other) || result.is_err() {
                return true;
            }
            let Nogood { start, len, .. } = self.all[watch.nogood as usize];
            let facts = &mut self.facts[start as usize..][..len as usize];
            watch.other = if facts[0] == fact { facts[1] } else { facts[0] };
            if trail.is_true(!watch.other) {
                return true;
            }
            (facts[0], facts[1]) = (watch.other, fact);
            if let Some(place) = facts[2..].iter().position(|&spare| !trail.is_true(spare)) {
                facts.swap(1, 2 + place);
                self.watches[facts[1].index()].push(*watch);
                return false;
            }
            if trail.is_true(watch.other) {
                result = Err(Reason::Nogood(watch.nogood));
            } else {
                trail.push(!watch.other, Reason::Nogood(watch.nogood));
            }
            true
        });
        self.watches[fact.index()] = watches;
        result
    }
}
