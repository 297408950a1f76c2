//! The links between candidates, and what each candidate reaches along them.
//!
//! Two candidates of a cell, or of a digit in a unit, have a *weak* link: if one holds, the other
//! does not. If there is no third, the link is also *strong*: if one does not hold, the other does.
//! A *hop* is a weak link and then a strong one, from a candidate that holds to the next.

use super::set::Set;
use crate::board::CellSet;
use crate::logic::chain::{Chain, Ground};
use crate::logic::marks::Marks;
use crate::logic::mask::count;
use crate::logic::unit::Units;
use crate::logic::{Candidate, Fact, Inference, Unit};

/// The candidates of some marks, numbered cell by cell, with their links.
pub(super) struct Links<'a, const W: usize> {
    pub(super) marks: &'a Marks,
    pub(super) candidates: Vec<Candidate>,
    pub(super) of_cell: [Set<W>; 81],
    pub(super) of_unit: [[Set<W>; 9]; 27],
    /// For each candidate, those of its digit that it sees.
    pub(super) peers: Vec<Set<W>>,
    strong_in_units: Vec<Set<W>>,
}

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Those within units, and so of one digit.
    X,
    /// Weak links within units, strong links within cells.
    Y,
    Mixed,
}

/// The candidates from which chains are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Starts {
    All,
    /// Those with a strong link, which alone can be in the middle of a chain.
    Linked,
}

impl<'a, const W: usize> Links<'a, W> {
    pub(super) fn new(marks: &'a Marks) -> Self {
        let mut links = Self {
            marks,
            candidates: Vec::with_capacity(64 * W),
            of_cell: [Set::EMPTY; 81],
            of_unit: [[Set::EMPTY; 9]; 27],
            peers: Vec::with_capacity(64 * W),
            strong_in_units: Vec::with_capacity(64 * W),
        };
        marks.candidates().enumerate().for_each(|(id, candidate)| {
            let ((cell, digit), own) = (candidate.indices(), Set::only(id));
            links.candidates.push(candidate);
            links.of_cell[cell] |= own;
            for (unit, _) in Unit::homes_of(cell) {
                links.of_unit[unit.index()][digit] |= own;
            }
        });
        for (id, candidate) in links.candidates.iter().enumerate() {
            let (cell, digit) = candidate.indices();
            let (mut weak, mut strong) = (Set::EMPTY, Set::EMPTY);
            for (unit, _) in Unit::homes_of(cell) {
                let places = links.of_unit[unit.index()][digit];
                weak |= places;
                strong |= places.only_if(count(marks.places(unit)[digit]) == 2);
            }
            links.peers.push(weak - Set::only(id));
            links.strong_in_units.push(strong - Set::only(id));
        }
        links
    }

    pub(super) fn graph(&self, kind: Kind, starts: Starts) -> Graph<W> {
        let size = self.candidates.len();
        let (mut weak, mut strong) = (Vec::with_capacity(size), Vec::with_capacity(size));
        let mut linked = Set::EMPTY;
        for (id, candidate) in self.candidates.iter().enumerate() {
            let cell = candidate.location.index();
            let mates = self.of_cell[cell] - Set::only(id);
            let in_cell = mates.only_if(kind != Kind::X && count(self.marks.digits(cell)) == 2);
            weak.push(self.peers[id] | mates.only_if(kind == Kind::Mixed));
            strong.push(in_cell | self.strong_in_units[id].only_if(kind != Kind::Y));
            linked |= strong[id];
        }
        let (mut previous, mut hops) = (vec![Set::EMPTY; size], Vec::with_capacity(4 * size));
        for to in linked.iter() {
            previous[to] = strong[to].union_of(&weak);
            let origins = if starts == Starts::All { previous[to] } else { previous[to] & linked };
            (origins - Set::only(to)).iter().for_each(|from| hops.push([from as u16, to as u16]));
        }
        Graph { weak, strong, previous, hops }
    }

    /// The chain through `path`, whose candidates hold and do not hold by turns.
    pub(super) fn chain(&self, path: &[usize]) -> Chain {
        let link = |(at, &id): (usize, &usize)| {
            let fact = Fact { candidate: self.candidates[id], holds: at % 2 == 0 };
            let cause = at.checked_sub(1);
            let ground = cause.map_or(Ground::Assumed, |cause| self.ground(path[cause], fact));
            Inference { fact, causes: cause.into_iter().collect(), ground }
        };
        path.iter().enumerate().map(link).collect()
    }

    fn ground(&self, cause: usize, fact: Fact) -> Ground {
        let (cell, digit) = fact.candidate.indices();
        let cells = CellSet::only(cell) | CellSet::only(self.candidates[cause].location.index());
        let is_enough = |&unit: &Unit| !fact.holds || count(self.marks.places(unit)[digit]) == 2;
        let unit = Units::shared_by(cells).iter().find(is_enough);
        unit.filter(|_| cells.has_several()).map_or(Ground::Cell, Ground::Unit)
    }
}

/// For each candidate, where one kind of link leads.
pub(super) struct Graph<const W: usize> {
    pub(super) weak: Vec<Set<W>>,
    pub(super) strong: Vec<Set<W>>,
    /// The candidates one hop before.
    pub(super) previous: Vec<Set<W>>,
    /// The hops as one list, so that a pass over it has no branch to mispredict.
    hops: Vec<[u16; 2]>,
}

/// For each number of hops and each candidate, what follows within so many if it holds.
pub(super) struct Reach<'a, const W: usize> {
    graph: &'a Graph<W>,
    levels: Vec<Vec<Set<W>>>,
}

impl<'a, const W: usize> Reach<'a, W> {
    /// The candidates that then hold.
    pub(super) fn holding(graph: &'a Graph<W>) -> Self {
        Self { graph, levels: vec![(0..graph.weak.len()).map(Set::only).collect()] }
    }

    /// The candidates that then do not.
    pub(super) fn ruled_out(graph: &'a Graph<W>) -> Self {
        Self { graph, levels: vec![graph.weak.clone()] }
    }

    /// Goes one hop further from every candidate, unless that reaches nothing new.
    pub(super) fn grow(&mut self) -> bool {
        let last = self.within(self.hops());
        let mut level = last.to_vec();
        for &[from, to] in &self.graph.hops {
            level[usize::from(from)] |= last[usize::from(to)];
        }
        let has_grown = level != last;
        if has_grown {
            self.levels.push(level);
        }
        has_grown
    }

    pub(super) fn hops(&self) -> usize {
        self.levels.len() - 1
    }

    pub(super) fn within(&self, hops: usize) -> &[Set<W>] {
        &self.levels[hops]
    }

    /// The fewest hops from a candidate to one that it reaches.
    pub(super) fn distance(&self, from: usize, target: usize) -> usize {
        self.levels.iter().take_while(|level| !level[from].contains(target)).count()
    }

    /// The candidates of a shortest chain from `from` to a `target` that it reaches.
    pub(super) fn path(&self, from: usize, target: usize) -> Vec<usize> {
        let Graph { weak, strong, .. } = self.graph;
        let distance = self.distance(from, target);
        let mut path = Vec::with_capacity(2 * distance + 3);
        let mut last = from;
        path.push(from);
        for level in self.levels[..distance].iter().rev() {
            let to = weak[last].union_of(strong).iter().find(|&to| level[to].contains(target));
            let to = to.expect("each level is made from the one before");
            path.extend((weak[last] & strong[to]).iter().next());
            path.push(to);
            last = to;
        }
        // A target that is ruled out is one weak link further.
        path.extend(Some(target).filter(|&target| target != last));
        path
    }
}
