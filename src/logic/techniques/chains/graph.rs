//! What each candidate reaches along one kind of link.
//!
//! A *hop* is a weak link and then a strong one, from a candidate that holds to the next.

use super::links::{Kind, Links};
use super::set::Set;
use crate::board::IndexSet;
use crate::logic::Place;
use crate::solve::with_wide_registers;

/// A candidate from which chains are followed, and where its links lead.
pub(super) struct Vertex<const W: usize> {
    pub(super) id: usize,
    pub(super) weak: Set<W>,
    pub(super) strong: Set<W>,
    /// The candidates one hop before.
    pub(super) previous: Set<W>,
}

pub(super) struct Graph<const W: usize> {
    /// In the order of their candidates.
    pub(super) nodes: Vec<Vertex<W>>,
    /// The candidates that have a node, and where in `nodes` each one's is.
    starts: Set<W>,
    places: Vec<u16>,
    /// The links between nodes as lists, so that a pass over them has no branch to mispredict.
    weak_links: Vec<[u16; 2]>,
    strong_links: Vec<[u16; 2]>,
}

impl<const W: usize> Graph<W> {
    /// Follows chains from `starts`, which must have both ends of a strong link or neither.
    pub(super) fn new<L: Place>(links: &Links<L, W>, kind: Kind, starts: Set<W>) -> Self {
        with_wide_registers(
            #[inline(always)]
            || Self::build(links, kind, starts),
        )
    }

    #[inline(always)]
    fn build<L: Place>(links: &Links<L, W>, kind: Kind, starts: Set<W>) -> Self {
        let mut places = vec![0; links.candidates.len()];
        let mut nodes = Vec::with_capacity(starts.len());
        starts.for_each(|id| {
            places[id] = nodes.len() as u16;
            let weak = links.weak(id, kind);
            nodes.push(Vertex { id, weak, strong: Set::EMPTY, previous: Set::EMPTY });
        });
        let mut strong_links = Vec::with_capacity(links.strong(kind).len());
        for &[a, b] in links.strong(kind).iter().filter(|link| starts.contains(link[0].into())) {
            let link = [places[usize::from(a)], places[usize::from(b)]];
            let [a, b] = nodes.get_disjoint_mut(link.map(usize::from)).expect("the ends differ");
            // A link may lie in both a box and a line.
            strong_links.push(link);
            strong_links.truncate(strong_links.len() - usize::from(a.strong.contains(b.id)));
            a.strong |= Set::only(b.id);
            b.strong |= Set::only(a.id);
            a.previous |= b.weak;
            b.previous |= a.weak;
        }
        // A chain can go on after a weak link only if its end also has a strong link.
        let (mut unlisted, mut weak_links) = (starts, Vec::with_capacity(6 * nodes.len()));
        for (place, node) in (0..).zip(&nodes).filter(|(_, node)| !node.strong.is_empty()) {
            unlisted = unlisted - Set::only(node.id);
            (node.weak & unlisted).for_each(|other| weak_links.push([place, places[other]]));
        }
        Self { nodes, starts, places, weak_links, strong_links }
    }

    #[inline]
    pub(super) fn node(&self, id: usize) -> &Vertex<W> {
        &self.nodes[self.place(id)]
    }

    #[inline]
    fn place(&self, id: usize) -> usize {
        self.places[id].into()
    }

    /// Those of the candidates that have a node.
    #[inline]
    pub(super) fn among_nodes(&self, candidates: Set<W>) -> Set<W> {
        candidates & self.starts
    }

    /// The candidates that have a strong link to one of these.
    pub(super) fn forced_without(&self, candidates: Set<W>) -> Set<W> {
        let mut forced = Set::EMPTY;
        self.among_nodes(candidates).for_each(|id| forced |= self.node(id).strong);
        forced
    }
}

/// For each node and each number of hops: what follows within that many hops if the node's
/// candidate holds.
pub(super) struct Reach<'a, const W: usize> {
    graph: &'a Graph<W>,
    /// A level for each number of hops, one after another. Each level has a set for each node.
    levels: Vec<Set<W>>,
    hops: usize,
    /// For each node, what follows if its candidate does not hold. It is one level behind `levels`.
    otherwise: Vec<Set<W>>,
}

impl<'a, const W: usize> Reach<'a, W> {
    /// Tracks the candidates that must hold as a result.
    pub(super) fn holding(graph: &'a Graph<W>) -> Self {
        Self::new(graph, |node| Set::only(node.id))
    }

    /// Tracks the candidates that are ruled out as a result.
    pub(super) fn ruled_out(graph: &'a Graph<W>) -> Self {
        Self::new(graph, |node| node.weak)
    }

    fn new(graph: &'a Graph<W>, at_once: impl Fn(&Vertex<W>) -> Set<W>) -> Self {
        // Few searches need more levels.
        let mut levels = Vec::with_capacity(12 * graph.nodes.len());
        levels.extend(graph.nodes.iter().map(at_once));
        Self { graph, levels, hops: 0, otherwise: vec![Set::EMPTY; graph.nodes.len()] }
    }

    /// Goes one hop further from every node, unless that reaches nothing new.
    pub(super) fn grow(&mut self) -> bool {
        with_wide_registers(
            #[inline(always)]
            || self.add_level(),
        )
    }

    #[inline(always)]
    fn add_level(&mut self) -> bool {
        let (size, end) = (self.graph.nodes.len(), self.levels.len());
        self.levels.extend_from_within(end - size..);
        let (last, level) = self.levels[end - size..].split_at_mut(size);
        spread(&self.graph.strong_links, last, &mut self.otherwise);
        spread(&self.graph.weak_links, &self.otherwise, level);
        let has_grown = level != last;
        if has_grown {
            self.hops += 1;
        } else {
            self.levels.truncate(end);
        }
        has_grown
    }

    /// Grows as far as it can.
    pub(super) fn in_full(mut self) -> Self {
        while self.grow() {}
        self
    }

    /// What all of `starts` reach.
    #[inline]
    pub(super) fn common_to(&self, starts: Set<W>) -> Set<W> {
        let (reached, mut common) = (self.within(self.hops), Set::ALL);
        starts.for_each(|start| common = common & reached[self.graph.place(start)]);
        common
    }

    pub(super) fn hops(&self) -> usize {
        self.hops
    }

    /// A set for each node.
    #[inline]
    pub(super) fn within(&self, hops: usize) -> &[Set<W>] {
        let size = self.graph.nodes.len();
        &self.levels[hops * size..][..size]
    }

    /// Whether a candidate reaches another within so many hops.
    #[inline]
    pub(super) fn leads(&self, from: usize, target: usize, hops: usize) -> bool {
        self.within(hops)[self.graph.place(from)].contains(target)
    }

    /// The fewest hops from a candidate to one that it reaches.
    pub(super) fn distance(&self, from: usize, target: usize) -> usize {
        (0..self.hops).filter(|&hops| !self.leads(from, target, hops)).count()
    }

    /// Adds to `path` a shortest chain from its last candidate to a `target` that it reaches.
    pub(super) fn extend_path(&self, path: &mut Vec<usize>, target: usize) {
        let graph = self.graph;
        let mut last = path[path.len() - 1];
        let distance = self.distance(last, target);
        path.reserve(2 * distance + 1);
        for hops in (0..distance).rev() {
            let rivals = graph.node(last).weak;
            let to = graph.forced_without(rivals).iter().find(|&to| self.leads(to, target, hops));
            let to = to.expect("each level is made from the one before");
            path.extend((rivals & graph.node(to).strong).iter().next());
            path.push(to);
            last = to;
        }
        // A target that is ruled out is one weak link further.
        path.extend(Some(target).filter(|&target| target != last));
    }
}

/// For each link, adds the `from` set of each end to the `to` set of the other end.
#[inline(always)]
fn spread<const W: usize>(links: &[[u16; 2]], from: &[Set<W>], to: &mut [Set<W>]) {
    let to = &mut to[..from.len()];
    for [a, b] in links.iter().map(|link| link.map(usize::from)) {
        to[a] |= from[b];
        to[b] |= from[a];
    }
}
