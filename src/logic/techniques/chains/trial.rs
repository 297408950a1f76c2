//! Following one assumption on a copy of the marks, breadth first, until nothing more follows or
//! two facts contradict each other.

use std::ops::{ControlFlow, Range};

use super::cases::Cases;
use super::patterns::{self, Patterns};
use crate::logic::chain::{Chain, Ground};
use crate::logic::marks::Marks;
use crate::logic::mask::{ones, only_one};
use crate::logic::step::Proof;
use crate::logic::{Candidate, Fact, Inference, Step, Technique, Unit};

/// What a trial may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    OneDigit,
    Singles,
    /// When singles run out: locked candidates, pairs and X-wings.
    Patterns,
}

struct Consequence {
    fact: Fact,
    ground: Ground,
    /// The node that caused this one. For a pattern, it is an index into `premises`.
    origin: u16,
    /// The length of one path back to the assumption. It is a cheap lower bound on the number of
    /// nodes that this one rests on.
    depth: u16,
}

pub(super) struct Trial<'a> {
    start: &'a Marks,
    rules: Rules,
    nodes: Vec<Consequence>,
    /// For each cell, the digits that it is known not to hold; then those that it is known to hold.
    pub(super) known: [[u16; 81]; 2],
    /// Where in `nodes` each known fact is. Other entries mean nothing.
    index_of: [[[u16; 9]; 81]; 2],
    premises: Vec<Vec<usize>>,
    /// Whether the last node contradicts a known fact.
    is_refuted: bool,
}

impl<'a> Trial<'a> {
    pub(super) fn new(start: &'a Marks, rules: Rules) -> Self {
        Self {
            start,
            rules,
            nodes: Vec::with_capacity(128),
            known: [[0; 81]; 2],
            index_of: [[[0; 9]; 81]; 2],
            premises: Vec::new(),
            is_refuted: false,
        }
    }

    /// Forgets the last assumption, and follows this one.
    pub(super) fn assume(&mut self, fact: Fact) {
        self.nodes.clear();
        self.premises.clear();
        self.known = [[0; 81]; 2];
        self.is_refuted = self.follow(fact).is_break();
    }

    fn follow(&mut self, assumption: Fact) -> ControlFlow<()> {
        let mut marks = self.start.clone();
        self.learn(Consequence { fact: assumption, ground: Ground::Assumed, origin: 0, depth: 1 })?;
        self.rule_out_rivals(&marks, 0..1)?;
        let (mut next, mut patterns) = (0, Patterns::new());
        while next < self.nodes.len() {
            let Fact { candidate, holds } = self.nodes[next].fact;
            if !holds {
                patterns.note(marks.eliminate(candidate));
                let first_single = self.nodes.len();
                self.find_singles(&marks, next)?;
                self.rule_out_rivals(&marks, first_single..self.nodes.len())?;
            }
            next += 1;
            if next == self.nodes.len() && self.rules == Rules::Patterns {
                self.find_patterns(&marks, &mut patterns)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn infer(&mut self, fact: Fact, ground: Ground, cause: usize) -> ControlFlow<()> {
        self.learn(Consequence {
            fact,
            ground,
            origin: cause as u16,
            depth: self.nodes[cause].depth + 1,
        })
    }

    /// Records a fact unless it is known, and breaks if its opposite is.
    #[inline(always)]
    fn learn(&mut self, node: Consequence) -> ControlFlow<()> {
        let ((cell, digit), side) = (node.fact.candidate.indices(), usize::from(node.fact.holds));
        if self.known[side][cell] >> digit & 1 == 1 {
            return ControlFlow::Continue(());
        }
        self.index_of[side][cell][digit] = self.nodes.len() as u16;
        self.nodes.push(node);
        if self.known[1 - side][cell] >> digit & 1 == 1 {
            return ControlFlow::Break(());
        }
        self.known[side][cell] |= 1 << digit;
        ControlFlow::Continue(())
    }

    /// For each of these nodes that holds, rules out the rest of its cell and its units.
    fn rule_out_rivals(&mut self, marks: &Marks, nodes: Range<usize>) -> ControlFlow<()> {
        for cause in nodes {
            let Fact { candidate, holds: true } = self.nodes[cause].fact else { continue };
            let (cell, digit) = candidate.indices();
            if self.rules != Rules::OneDigit {
                for other in ones(marks.digits(cell) & !(1 << digit)) {
                    self.infer(Fact::off(Candidate::at(cell, other)), Ground::Cell, cause)?;
                }
            }
            for (unit, slot) in homes_of(cell) {
                for other in ones(marks.places(unit)[digit] & !(1 << slot)) {
                    let rival = Candidate::at(unit.cell(other), digit);
                    self.infer(Fact::off(rival), Ground::Unit(unit), cause)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The singles that an elimination has just left.
    fn find_singles(&mut self, marks: &Marks, cause: usize) -> ControlFlow<()> {
        let (cell, digit) = self.nodes[cause].fact.candidate.indices();
        if self.rules != Rules::OneDigit
            && let Some(last) = only_one(marks.digits(cell))
        {
            self.infer(Fact::on(Candidate::at(cell, last)), Ground::Cell, cause)?;
        }
        for (unit, _) in homes_of(cell) {
            if let Some(slot) = only_one(marks.places(unit)[digit]) {
                let single = Candidate::at(unit.cell(slot), digit);
                self.infer(Fact::on(single), Ground::Unit(unit), cause)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Takes all eliminations of the first kind of pattern that has any.
    fn find_patterns(&mut self, marks: &Marks, patterns: &mut Patterns) -> ControlFlow<()> {
        for step in patterns.find(marks) {
            let premises = patterns::premises(&step, self.start);
            let premises: Vec<usize> =
                premises.map(|gone| self.index_of(Fact::off(gone))).collect();
            let depth = premises.iter().map(|&node| self.nodes[node].depth).max().unwrap_or(0) + 1;
            let (ground, origin) =
                (Ground::Pattern(step.technique, step.base), self.premises.len() as u16);
            self.premises.push(premises);
            for &candidate in step.eliminations() {
                self.learn(Consequence { fact: Fact::off(candidate), ground, origin, depth })?;
            }
        }
        ControlFlow::Continue(())
    }

    fn index_of(&self, fact: Fact) -> usize {
        let (cell, digit) = fact.candidate.indices();
        self.index_of[usize::from(fact.holds)][cell][digit].into()
    }

    /// Calls `visit` with each node that `node` follows from directly.
    #[inline]
    fn for_each_cause(&self, node: usize, mut visit: impl FnMut(usize)) {
        let Consequence { fact, ground, origin, .. } = self.nodes[node];
        let (cell, digit) = fact.candidate.indices();
        let cases = match ground {
            Ground::Assumed => return,
            Ground::Pattern(..) | Ground::Chains(_) => {
                return self.premises[usize::from(origin)].iter().copied().for_each(visit);
            }
            _ if !fact.holds => return visit(origin.into()),
            Ground::Cell => Cases::DigitsOf { cell },
            Ground::Unit(unit) => Cases::PlacesOf { digit, unit },
        };
        let others = cases.candidates(self.start).filter(|&other| other != fact.candidate);
        others.for_each(|other| visit(self.index_of(Fact::off(other))));
    }

    /// The nodes that `facts` rest on, themselves included, latest first.
    fn ancestors(&self, facts: &[Fact]) -> impl Iterator<Item = usize> {
        let mut pending = [0u64; (2 * 729usize).div_ceil(64)];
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
    pub(super) fn size(&self, fact: Fact) -> usize {
        self.ancestors(&[fact]).count()
    }

    /// A lower bound on [`size`](Self::size), which is much quicker to get.
    pub(super) fn depth(&self, fact: Fact) -> usize {
        self.nodes[self.index_of(fact)].depth.into()
    }

    /// The inferences that lead to known `facts`.
    pub(super) fn chain(&self, facts: &[Fact]) -> Chain {
        let mut kept: Vec<usize> = self.ancestors(facts).collect();
        kept.reverse();
        let link = |&node: &usize| {
            let mut causes = Vec::new();
            self.for_each_cause(node, |cause| causes.extend(kept.binary_search(&cause)));
            causes.sort_unstable();
            Inference::new(self.nodes[node].fact, causes, self.nodes[node].ground)
        };
        kept.iter().map(link).collect()
    }

    /// The step that a contradiction proves, with its number of nodes, if that is below `limit`.
    pub(super) fn refutation(&self, technique: Technique, limit: usize) -> Option<(usize, Step)> {
        let last = self.nodes.last().filter(|_| self.is_refuted)?.fact;
        let ends = [last, last.opposite()];
        (ends.iter().map(|&end| self.depth(end)).sum::<usize>() < limit).then_some(())?;
        let nodes = Some(ends.iter().map(|&end| self.size(end)).sum()).filter(|&n| n < limit)?;
        let step = Step::from_chains(technique, nodes, Proof::Contradiction(self.chain(&ends)));
        Some((nodes, step.concluding(self.nodes[0].fact.opposite())))
    }
}

/// The box, the row and the column of a cell. The order decides which chain is found first.
#[inline]
fn homes_of(cell: usize) -> [(Unit, u8); 3] {
    let [own_box, column, row] = Unit::homes_of(cell);
    [own_box, row, column]
}
