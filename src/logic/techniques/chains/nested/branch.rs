//! What follows from assuming that one candidate holds, and how many nodes each fact takes.

use super::super::set::Set;
use super::choices::{Choices, Position, Tally};
use super::level::Level;
use crate::board::IndexSet;
use crate::logic::Place;
use crate::logic::chain::Ground;
use crate::logic::mask::ones;
use crate::solve::with_wide_registers;

/// A fact that a survey can prove.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) id: usize,
    pub(super) holds: bool,
    pub(super) size: u32,
    /// The choice whose cases all lead to the fact. `None` for a proof by contradiction.
    pub(super) choice: Option<u16>,
}

/// A fact of a branch: a candidate that holds, or one that a `Help` rules out. Most facts just rule
/// out the rivals of a candidate that holds, and those get no node of their own.
pub(super) struct BranchFact<const W: usize> {
    pub(super) id: usize,
    pub(super) holds: bool,
    pub(super) reason: Reason,
    /// The candidates that this node is the first to rule out.
    pub(super) rules_out: Set<W>,
    /// The candidates that its proof uses: its own, those of the facts that it follows from, and
    /// those that had to be ruled out before the assumption was made.
    support: Set<W>,
    /// The number of nodes in its inner chains. `size` is the number in its whole proof.
    inner_size: u32,
    size: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Reason {
    Assumed,
    /// The last member of a choice.
    LastOf(u16),
    /// An index into the branch's `helps`.
    Help(u16),
}

/// A pattern or an inner chain that lets a stuck branch go on. It is valid once the candidates in
/// `premises` are ruled out.
pub(super) struct Help<const W: usize> {
    pub(super) premises: Set<W>,
    pub(super) kind: HelpKind,
}

pub(super) enum HelpKind {
    Pattern(Ground),
    /// Found by a survey at this level, from the position with this index in `surveyed`.
    Chains(Finding, Level, usize),
}

pub(super) struct Branch<L: Place, const W: usize> {
    /// The candidates that were not yet ruled out before the assumption.
    pub(super) start: Set<W>,
    /// Its tallies count only the eliminations that have been `followed`.
    pub(super) position: Position<L, W>,
    pub(super) nodes: Vec<BranchFact<W>>,
    /// The watched candidates that the nodes have ruled out, in order.
    ruled_out: [[u16; 64]; W],
    ruled_out_count: usize,
    followed: usize,
    /// For each candidate that is known to hold or not to, the node that says so.
    origins: [[u16; 64]; W],
    pub(super) helps: Vec<Help<W>>,
    pub(super) surveyed: Vec<Position<L, W>>,
    /// The candidates whose facts come from inner chains.
    nested: Set<W>,
    /// Whether the last node contradicts a known fact.
    pub(super) is_refuted: bool,
}

impl<L: Place, const W: usize> Branch<L, W> {
    /// A branch with no assumption yet.
    pub(super) fn new(position: &Position<L, W>) -> Self {
        Self {
            start: position.alive,
            position: position.clone(),
            nodes: Vec::new(),
            ruled_out: [[0; 64]; W],
            ruled_out_count: 0,
            followed: 0,
            origins: [[0; 64]; W],
            helps: Vec::new(),
            surveyed: Vec::new(),
            nested: Set::EMPTY,
            is_refuted: false,
        }
    }

    /// Forgets everything, and follows singles from the assumption that a candidate holds.
    pub(super) fn assume(&mut self, choices: &Choices<L, W>, position: &Position<L, W>, id: usize) {
        self.position.clone_from(position);
        self.nodes.clear();
        self.helps.clear();
        self.surveyed.clear();
        (self.start, self.nested) = (position.alive, Set::EMPTY);
        (self.ruled_out_count, self.followed, self.is_refuted) = (0, 0, false);
        with_wide_registers(
            #[inline(always)]
            || self.learn(choices, (id, true), Reason::Assumed, Set::EMPTY, 0),
        );
        self.follow(choices);
    }

    /// Follows singles, breadth first, until none is left or two facts contradict each other.
    pub(super) fn follow(&mut self, choices: &Choices<L, W>) {
        with_wide_registers(
            #[inline(always)]
            || {
                while !self.is_refuted && self.followed < self.ruled_out_count {
                    self.find_singles(choices, self.ruled_out.as_flattened()[self.followed].into());
                    self.followed += 1;
                }
            },
        );
    }

    /// Removes a ruled-out candidate from the tallies, and adds a node for each single that this
    /// leaves.
    #[inline(always)]
    fn find_singles(&mut self, choices: &Choices<L, W>, gone: usize) {
        let homes = choices.homes[gone].as_ref();
        let mut singles = 0u32;
        for (index, &choice) in homes.iter().enumerate() {
            let tally = &mut self.position.tallies[usize::from(choice)];
            tally.remove(gone);
            singles |= u32::from(tally.count() == 1).unbounded_shl(index as u32);
        }
        for choice in ones(singles).map(|index| homes[index]) {
            if let Some(last) = self.position.tallies[usize::from(choice)].last()
                && !self.is_refuted
            {
                let others = choices.members[usize::from(choice)] - Set::only(last);
                self.learn(choices, (last, true), Reason::LastOf(choice), others, 0);
            }
        }
    }

    /// Rules out a candidate by a pattern or by inner chains, unless that is known.
    pub(super) fn take_help(&mut self, choices: &Choices<L, W>, victim: usize, help: Help<W>) {
        if self.is_refuted || !self.position.alive.contains(victim) {
            return;
        }
        let inner_size = match help.kind {
            HelpKind::Pattern(_) => 0,
            HelpKind::Chains(finding, ..) => finding.size,
        };
        let reason = Reason::Help(self.helps.len() as u16);
        self.learn(choices, (victim, false), reason, help.premises, inner_size);
        self.helps.push(help);
    }

    /// Adds a node for a new fact, which follows once `premises` are ruled out.
    #[inline(always)]
    fn learn(
        &mut self,
        choices: &Choices<L, W>,
        (id, holds): (usize, bool),
        reason: Reason,
        premises: Set<W>,
        inner_size: u32,
    ) {
        let mut support = premises;
        (premises & self.start).for_each(|premise| support |= self.origin(premise).support);
        let size = (support & self.start).len() as u32 + 1 + self.inner_size(support) + inner_size;
        support |= Set::only(id);
        self.is_refuted = self.known(!holds).contains(id);
        let mut rules_out = Set::EMPTY;
        if !self.is_refuted {
            let position = &mut self.position;
            rules_out = if holds { choices.rivals[id] & position.alive } else { Set::only(id) };
            position.alive = position.alive - rules_out;
            if holds {
                position.held |= Set::only(id);
                for &choice in choices.homes[id].as_ref() {
                    position.tallies[usize::from(choice)] = Tally::IGNORED;
                }
            }
            if inner_size > 0 {
                self.nested |= Set::only(id);
            }
            let (origins, index) = (self.origins.as_flattened_mut(), self.nodes.len() as u16);
            let (ruled_out, mut count) = (self.ruled_out.as_flattened_mut(), self.ruled_out_count);
            origins[id] = index;
            rules_out.for_each(|gone| {
                (origins[gone], ruled_out[count]) = (index, gone as u16);
                count += usize::from(position.watched.contains(gone));
            });
            self.ruled_out_count = count;
        }
        self.nodes.push(BranchFact { id, holds, reason, rules_out, support, inner_size, size });
    }

    /// The candidates that are known to hold, or those that this branch has ruled out.
    #[inline(always)]
    pub(super) fn known(&self, holds: bool) -> Set<W> {
        if holds { self.position.held } else { self.start - self.position.alive }
    }

    #[inline(always)]
    fn origin(&self, id: usize) -> &BranchFact<W> {
        &self.nodes[usize::from(self.origins.as_flattened()[id])]
    }

    /// The number of nodes in the inner chains that prove any of `facts`.
    #[inline(always)]
    fn inner_size(&self, facts: Set<W>) -> u32 {
        let mut size = 0;
        if !self.helps.is_empty() {
            (facts & self.nested).for_each(|id| size += self.origin(id).inner_size);
        }
        size
    }

    /// The number of nodes in the proof of the known fact about a candidate.
    #[inline(always)]
    pub(super) fn size(&self, id: usize) -> u32 {
        let origin = self.origin(id);
        origin.size + u32::from(origin.id != id)
    }

    /// The [support](BranchFact::support) of the known fact about a candidate.
    #[inline(always)]
    pub(super) fn support(&self, id: usize) -> Set<W> {
        self.origin(id).support | Set::only(id)
    }

    /// The size and the support of the contradiction, if there is one. If both of the contradicting
    /// facts use a node, the scale counts it twice. It counts an inner chain only once.
    #[inline(always)]
    pub(super) fn refutation(&self) -> Option<(u32, Set<W>)> {
        let last = self.nodes.last().filter(|_| self.is_refuted)?;
        let sides = [last.support, self.support(last.id)];
        let outer = (sides[0] & self.start).len() + (sides[1] & self.start).len();
        let support = sides[0] | sides[1];
        Some((outer as u32 + self.inner_size(support) + last.inner_size, support))
    }
}
