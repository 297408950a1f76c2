//! Following one assumption on a copy of the marks, breadth first, until nothing more follows or
//! two facts contradict each other.

use std::ops::{ControlFlow, Range};

use super::cases::Cases;
use super::patterns::{self, Patterns};
use crate::logic::chain::{Chain, Ground};
use crate::logic::layout::Layout;
use crate::logic::marks::Marks;
use crate::logic::mask::{Mask, ones, only_one};
use crate::logic::step::Proof;
use crate::logic::{Candidate, Fact, Inference, Place, Step, Technique};

/// What a trial may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Means {
    OneDigit,
    Singles,
    /// When singles run out: locked candidates, pairs, X-wings, and the easier steps of a variant's rules.
    Patterns,
}

/// A [`Ground`] in two bytes, since a search keeps many thousands.
#[derive(Clone, Copy)]
enum Because {
    Assumed,
    Cell,
    Unit(u8),
    Peer,
    Pattern,
}

struct Consequence<L: Place> {
    fact: Fact<L>,
    ground: Because,
    /// The node that caused this one. For a pattern, it is an index into `patterns`.
    origin: u16,
    /// The length of one path back to the assumption. It is a cheap lower bound on the number of
    /// nodes that this one rests on.
    depth: u16,
}

pub(super) struct Trial<'a, L: Place> {
    pub(super) start: &'a Marks<L>,

    rules: Means,
    nodes: Vec<Consequence<L>>,
    /// For each cell, the digits that it is known not to hold; then those that it is known to hold.
    pub(super) known: [L::List<L::Mask, 81>; 2],
    /// Where in `nodes` the known fact about each candidate is. Other entries mean nothing.
    index_of: L::List<u16, 729>,
    /// The ground of each pattern that was used, and the nodes that it needs.
    patterns: Vec<(Ground, Vec<usize>)>,
    /// Whether the last node contradicts a known fact.
    is_refuted: bool,
    /// With singles alone, it stops before the facts that are too deep for a proof with fewer nodes than this.
    pub(super) most_nodes: usize,
}

impl<'a, L: Place> Trial<'a, L> {
    pub(super) fn new(start: &'a Marks<L>, rules: Means) -> Self {
        let (span, size) = (start.layout.span(), start.layout.size());
        Self {
            start,

            rules,
            nodes: Vec::with_capacity(128),
            known: [(); 2].map(|()| L::list(span, |_| Mask::of(0))),
            index_of: L::list(span * size, |_| 0),
            patterns: Vec::new(),
            is_refuted: false,
            most_nodes: usize::MAX,
        }
    }

    /// Forgets the last assumption, and follows this one.
    pub(super) fn assume(&mut self, fact: Fact<L>) {
        self.nodes.clear();
        self.patterns.clear();
        self.known.iter_mut().for_each(|known| known.as_mut().fill(Mask::of(0)));
        self.is_refuted = self.follow(fact).is_break();
    }

    fn follow(&mut self, assumption: Fact<L>) -> ControlFlow<()> {
        let mut marks = self.start.clone();
        self.learn(Consequence {
            fact: assumption,
            ground: Because::Assumed,
            origin: 0,
            depth: 1,
        })?;
        self.rule_out_rivals(&marks, 0..1)?;
        let (mut next, mut patterns) = (0, Patterns::new());
        while next < self.nodes.len() {
            let Fact { candidate, holds } = self.nodes[next].fact;
            if !holds {
                if self.rules == Means::Singles
                    && usize::from(self.nodes[next].depth) >= self.most_nodes
                {
                    break;
                }
                marks.eliminate(candidate, &mut patterns.changed);
                let first_single = self.nodes.len();
                self.find_singles(&marks, next)?;
                self.rule_out_rivals(&marks, first_single..self.nodes.len())?;
            }
            next += 1;
            if next == self.nodes.len() && self.rules == Means::Patterns {
                self.find_patterns(&marks, &mut patterns)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn infer(&mut self, fact: Fact<L>, ground: Because, cause: usize) -> ControlFlow<()> {
        self.learn(Consequence {
            fact,
            ground,
            origin: cause as u16,
            depth: self.nodes[cause].depth + 1,
        })
    }

    /// Records a fact unless it is known, and breaks if its opposite is.
    #[inline(always)]
    fn learn(&mut self, node: Consequence<L>) -> ControlFlow<()> {
        let ((cell, digit), side) = (node.fact.candidate.indices(), usize::from(node.fact.holds));
        if self.known[side][cell].bits() >> digit & 1 == 1 {
            return ControlFlow::Continue(());
        }
        self.nodes.push(node);
        if self.known[1 - side][cell].bits() >> digit & 1 == 1 {
            return ControlFlow::Break(());
        }
        self.known[side][cell] |= Mask::of(1 << digit);
        self.index_of[cell * self.start.layout.size() + digit] = self.nodes.len() as u16 - 1;
        ControlFlow::Continue(())
    }

    /// For each of these nodes that holds, rules out the rest of its cell and its units.
    fn rule_out_rivals(&mut self, marks: &Marks<L>, nodes: Range<usize>) -> ControlFlow<()> {
        for cause in nodes {
            let Fact { candidate, holds: true } = self.nodes[cause].fact else { continue };
            let (cell, digit) = candidate.indices();
            if self.rules != Means::OneDigit {
                for other in ones(marks.digits(cell) & !(1 << digit)) {
                    self.infer(Fact::off(Candidate::at(cell, other)), Because::Cell, cause)?;
                }
            }
            for (unit, slot) in homes_of(marks, cell) {
                for other in ones(marks.places(unit, digit) & !(1 << slot)) {
                    let rival = Candidate::at(marks.layout.cell_at(unit, other), digit);
                    self.infer(Fact::off(rival), Because::Unit(unit as u8), cause)?;
                }
            }
            for &peer in marks.layout.loose_peers(cell) {
                let rival = Candidate::at(peer.into(), digit);
                if marks.has(rival) {
                    self.infer(Fact::off(rival), Because::Peer, cause)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The singles that an elimination has just left.
    #[inline(always)]
    fn find_singles(&mut self, marks: &Marks<L>, cause: usize) -> ControlFlow<()> {
        let (cell, digit) = self.nodes[cause].fact.candidate.indices();
        if self.rules != Means::OneDigit
            && let Some(last) = only_one(marks.digits(cell))
        {
            self.infer(Fact::on(Candidate::at(cell, last)), Because::Cell, cause)?;
        }
        for (unit, _) in homes_of(marks, cell) {
            if let Some(slot) = only_one(marks.places(unit, digit)) {
                let single = Candidate::at(marks.layout.cell_at(unit, slot), digit);
                self.infer(Fact::on(single), Because::Unit(unit as u8), cause)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Takes all eliminations of the first kind of pattern that has any.
    fn find_patterns(&mut self, marks: &Marks<L>, patterns: &mut Patterns<L>) -> ControlFlow<()> {
        for step in patterns.find(marks) {
            let premises = patterns::premises(&step, self.start, marks);
            let premises: Vec<usize> =
                premises.map(|gone| self.index_of(Fact::off(gone))).collect();
            let depth = premises.iter().map(|&node| self.nodes[node].depth).max().unwrap_or(0) + 1;
            let (ground, origin) = (Because::Pattern, self.patterns.len() as u16);
            self.patterns.push((Ground::Pattern(step.technique, step.base), premises));
            for &candidate in step.eliminations() {
                self.learn(Consequence { fact: Fact::off(candidate), ground, origin, depth })?;
            }
        }
        ControlFlow::Continue(())
    }

    fn index_of(&self, fact: Fact<L>) -> usize {
        let (cell, digit) = fact.candidate.indices();
        let index: usize = self.index_of[cell * self.start.layout.size() + digit].into();
        // Only the last node can contradict another.
        if self.nodes[index].fact.holds == fact.holds { index } else { self.nodes.len() - 1 }
    }

    /// Calls `visit` with each node that `node` follows from directly.
    #[inline]
    fn for_each_cause(&self, node: usize, mut visit: impl FnMut(usize)) {
        let Consequence { fact, ground, origin, .. } = self.nodes[node];
        let (cell, digit) = fact.candidate.indices();
        let cases = match ground {
            Because::Assumed => return,
            Because::Pattern => {
                return self.patterns[usize::from(origin)].1.iter().copied().for_each(visit);
            }
            _ if !fact.holds => return visit(origin.into()),
            Because::Cell | Because::Peer => Cases::DigitsOf { cell },
            Because::Unit(unit) => Cases::PlacesOf { digit, unit: unit.into() },
        };
        let others = cases.candidates(self.start).filter(|&other| other != fact.candidate);
        others.for_each(|other| visit(self.index_of(Fact::off(other))));
    }

    /// The nodes that `facts` rest on, themselves included, latest first.
    fn ancestors(&self, facts: &[Fact<L>]) -> impl Iterator<Item = usize> {
        let mut pending =
            L::list::<u64, { (2 * 729usize).div_ceil(64) }>(self.nodes.len() / 64 + 1, |_| 0);
        for node in facts.iter().map(|&fact| self.index_of(fact)) {
            pending[node / 64] |= 1 << (node % 64);
        }
        let mut word = self.nodes.len() / 64;
        std::iter::from_fn(move || {
            while pending[word] == 0 {
                word = word.checked_sub(1)?;
            }
            let node = word * 64 + pending[word].ilog2() as usize;
            pending[word] ^= 1 << (node % 64);
            self.for_each_cause(node, |cause| pending[cause / 64] |= 1 << (cause % 64));
            Some(node)
        })
    }

    /// The number of nodes that it takes to reach a known fact.
    pub(super) fn size(&self, fact: Fact<L>) -> usize {
        self.ancestors(&[fact]).count()
    }

    /// A lower bound on [`size`](Self::size), which is much quicker to get.
    pub(super) fn depth(&self, fact: Fact<L>) -> usize {
        self.nodes[self.index_of(fact)].depth.into()
    }

    /// The inferences that lead to known `facts`.
    pub(super) fn chain(&self, facts: &[Fact<L>]) -> Chain<L> {
        let mut kept: Vec<usize> = self.ancestors(facts).collect();
        kept.reverse();
        let link = |&node: &usize| {
            let mut causes = Vec::new();
            self.for_each_cause(node, |cause| causes.extend(kept.binary_search(&cause)));
            causes.sort_unstable();
            let Consequence { fact, ground, origin, .. } = self.nodes[node];
            let ground = match ground {
                Because::Assumed => Ground::Assumed,
                Because::Cell => Ground::Cell,
                Because::Unit(unit) => Ground::Unit(unit),
                Because::Peer => Ground::Peer,
                Because::Pattern => self.patterns[usize::from(origin)].0,
            };
            Inference::new(fact, causes, ground)
        };
        kept.iter().map(link).collect()
    }

    /// The step that a contradiction proves, with its number of nodes, if that is below `limit`.
    pub(super) fn refutation(
        &self,
        technique: Technique,
        limit: usize,
    ) -> Option<(usize, Step<L>)> {
        let last = self.nodes.last().filter(|_| self.is_refuted)?.fact;
        let ends = [last, last.opposite()];
        (ends.iter().map(|&end| self.depth(end)).sum::<usize>() < limit).then_some(())?;
        let nodes = Some(ends.iter().map(|&end| self.size(end)).sum()).filter(|&n| n < limit)?;
        let step = Step::from_chains(self.start, technique, nodes, || {
            Proof::Contradiction(self.chain(&ends))
        });
        Some((nodes, step.concluding(self.nodes[0].fact.opposite())))
    }
}

/// The box, the row, the column and any other units of a cell. The order decides which chain is found first.
#[inline(always)]
pub(super) fn homes_of<L: Place>(
    marks: &Marks<L>,
    cell: usize,
) -> impl Iterator<Item = (usize, u8)> {
    let homes = marks.layout.homes(cell);
    let home = |at: usize| homes[if homes.len() > 2 && (at == 1 || at == 2) { 3 - at } else { at }];
    (0..homes.len()).map(home).map(|(unit, slot)| (unit.into(), slot))
}
