//! Traces a dead end back to a few facts that are enough to cause it.

use std::cmp::Reverse;

use super::blame::Blame;
use super::nogoods::Nogoods;
use super::rules::Fact;
use super::trail::{Reason, Trail};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It is a cause of the dead end, or follows from those.
    Covered,
    Independent,
}

pub(super) struct Analysis<'a> {
    trail: &'a Trail,
    nogoods: &'a Nogoods,
    marks: Vec<Mark>,
}

impl<'a> Analysis<'a> {
    pub(super) fn new(trail: &'a Trail, nogoods: &'a Nogoods) -> Self {
        Self { trail, nogoods, marks: vec![Mark::Unseen; trail.rules.variables()] }
    }

    /// Finds a nogood (a set of facts that cannot all be true) in which only one fact came from the
    /// last guess or its consequences. The facts are sorted latest first, so that one leads. Every
    /// fact that is visited on the way gets blame.
    pub(super) fn nogood(mut self, mut reason: Reason, blame: &mut Blame) -> Vec<Fact> {
        let trail = self.trail;
        let (mut earlier, mut untraced) = (Vec::with_capacity(64), 0);
        let mut latest_first = trail.facts.iter().rev();
        let last = loop {
            for cause in self.causes(reason) {
                if self.marks[cause.variable()] == Mark::Unseen {
                    self.marks[cause.variable()] = Mark::Covered;
                    blame.add(cause);
                    if trail.depth_of(cause) == trail.depth() {
                        untraced += 1;
                    } else {
                        earlier.push(cause);
                    }
                }
            }
            let next = latest_first.find(|fact| self.marks[fact.variable()] == Mark::Covered);
            let next = *next.expect("a dead end has a cause since the last guess");
            untraced -= 1;
            if untraced == 0 {
                break next;
            }
            reason = trail.reason_for(next);
        };
        let depths = earlier.iter().fold(0, |depths, &fact| depths | self.depth_bit(fact));
        earlier.retain(|&fact| !self.follows_from_others(fact, depths));
        earlier.push(last);
        earlier.sort_unstable_by_key(|&fact| (Reverse(trail.depth_of(fact)), fact.index()));
        earlier
    }

    /// The true facts of a reason, without those that hold whatever is guessed.
    fn causes(&self, reason: Reason) -> impl Iterator<Item = Fact> + use<'a> {
        let trail = self.trail;
        let facts = match reason {
            Reason::Assumed => &[],
            Reason::Rule(index) => trail.rules.facts(index),
            Reason::Nogood(index) => self.nogoods.facts(index),
        };
        facts.iter().copied().filter(|&fact| trail.is_true(fact) & (trail.depth_of(fact) > 0))
    }

    fn depth_bit(&self, fact: Fact) -> u64 {
        1 << (self.trail.depth_of(fact) % 64)
    }

    /// Whether the facts marked `Covered` imply this one. `depths` has a bit for each depth that
    /// they are at. A cause at any other depth cannot follow from them, which ends the search
    /// early.
    fn follows_from_others(&mut self, fact: Fact, depths: u64) -> bool {
        let reason = self.trail.reason_for(fact);
        reason != Reason::Assumed
            && self.causes(reason).all(|cause| {
                if self.marks[cause.variable()] == Mark::Unseen {
                    let follows = self.depth_bit(cause) & depths != 0
                        && self.follows_from_others(cause, depths);
                    self.marks[cause.variable()] =
                        if follows { Mark::Covered } else { Mark::Independent };
                }
                self.marks[cause.variable()] == Mark::Covered
            })
    }
}
