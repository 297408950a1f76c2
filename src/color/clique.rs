//! Cliques: sets of vertices that are all joined to each other. The size of the largest is a lower
//! bound on the number of colors. In a coloring with k colors, a clique of k vertices uses them
//! all.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Budget, Graph};

/// A branch and bound for the largest clique, which can pause.
///
/// The vertices are put in order by repeatedly removing one of least degree. Each is then tried as
/// the first vertex of a clique. The rest of that clique must be among its neighbors that come
/// later in the order. Those are few even in a huge graph, so they fit in a bit matrix.
pub(super) struct LargestClique<'a> {
    graph: &'a Graph,
    pub(super) best: Vec<usize>,
    /// The vertices yet to be tried as the first. The next is last.
    firsts: Vec<usize>,
    /// Each vertex's place in the order of removal.
    ranks: Vec<u32>,
    /// The later neighbors of the present first vertex, and which of them are joined.
    members: Vec<usize>,
    rows: Vec<Members>,
    clique: Vec<usize>,
    /// A level for each vertex of `clique`.
    levels: Vec<Extension>,
}

struct Extension {
    /// The members that are joined to all of the clique, and are untried.
    candidates: Members,
    /// The same members, each with an upper bound on the size of a clique made from it and the
    /// members before it.
    order: Vec<(usize, usize)>,
}

impl<'a> LargestClique<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let (firsts, mut ranks) = (removal_order(graph), vec![0; graph.vertex_count()]);
        firsts.iter().zip(0..).for_each(|(&vertex, rank)| ranks[vertex] = rank);
        let mut best: Vec<usize> = Vec::new();
        for &vertex in firsts.iter().rev() {
            if best.iter().all(|&other| graph.joins(vertex, other)) {
                best.push(vertex);
            }
        }
        let (members, rows, clique, levels) = Default::default();
        Self { graph, best, firsts, ranks, members, rows, clique, levels }
    }

    pub(super) fn work(&mut self, budget: &mut Budget) {
        while !budget.is_spent() {
            let Some(level) = self.levels.last_mut() else {
                let Some(first) = self.firsts.pop() else { return };
                self.start_at(first, budget);
                continue;
            };
            match level.order.pop() {
                Some((member, bound)) if self.clique.len() + bound > self.best.len() => {
                    level.candidates.remove(member);
                    let candidates = level.candidates.shared_with(&self.rows[member]);
                    self.descend(self.members[member], candidates, budget);
                }
                _ => {
                    self.levels.pop();
                    self.clique.pop();
                }
            }
        }
    }

    fn start_at(&mut self, first: usize, budget: &mut Budget) {
        let (graph, ranks) = (self.graph, &self.ranks);
        let mut members: Vec<_> =
            graph.neighbors(first).filter(|&other| ranks[other] > ranks[first]).collect();
        budget.spend(1 + graph.degree(first));
        if members.len() < self.best.len() {
            return;
        }
        members.sort_unstable_by_key(|&member| Reverse(ranks[member]));
        self.rows = vec![Members::empty(members.len()); members.len()];
        let mut all = Members::empty(members.len());
        for a in 0..members.len() {
            all.insert(a);
            for b in (0..a).filter(|&b| graph.joins(members[a], members[b])) {
                self.rows[a].insert(b);
                self.rows[b].insert(a);
            }
        }
        budget.spend(4 * members.len().pow(2));
        self.members = members;
        self.descend(first, all, budget);
    }

    /// Adds a vertex to the clique, and bounds what its candidates can add by coloring them.
    fn descend(&mut self, vertex: usize, candidates: Members, budget: &mut Budget) {
        self.clique.push(vertex);
        if self.clique.len() > self.best.len() {
            self.best.clone_from(&self.clique);
        }
        let (mut order, mut uncolored, mut colors) = (Vec::new(), candidates.clone(), 0);
        let mut allowed = Members::empty(0);
        while uncolored.first().is_some() {
            colors += 1;
            allowed.0.clone_from(&uncolored.0);
            while let Some(member) = allowed.first() {
                order.push((member, colors));
                uncolored.remove(member);
                allowed.remove(member);
                allowed.remove_all(&self.rows[member]);
            }
        }
        budget.spend(40 + order.len() * (4 + candidates.0.len()));
        self.levels.push(Extension { candidates, order });
    }
}

/// The order in which vertices go, if one of least degree is removed again and again.
fn removal_order(graph: &Graph) -> Vec<usize> {
    let mut degrees: Vec<_> = graph.vertices().map(|vertex| Some(graph.degree(vertex))).collect();
    let key = |degree: usize, vertex: usize| Reverse((degree as u32, vertex as u32));
    let mut queue: BinaryHeap<_> =
        graph.vertices().map(|vertex| key(graph.degree(vertex), vertex)).collect();
    let mut order = Vec::with_capacity(degrees.len());
    while order.len() < degrees.len()
        && let Some(Reverse((_, vertex))) = queue.pop()
    {
        if degrees[vertex as usize].take().is_some() {
            order.push(vertex as usize);
            for neighbor in graph.neighbors(vertex as usize) {
                if let Some(degree) = &mut degrees[neighbor] {
                    *degree -= 1;
                    queue.push(key(*degree, neighbor));
                }
            }
        }
    }
    order
}

/// Some cliques of exactly `size` vertices, grown greedily from the edges that are in none so far.
pub(super) fn of_size(graph: &Graph, size: usize, budget: &mut Budget) -> Vec<Vec<usize>> {
    let (mut cliques, mut used_edges) = (Vec::new(), HashSet::new());
    for (a, b) in graph.edges() {
        // With more cliques than vertices, keeping their counts up to date would cost more than it
        // saves.
        if budget.is_spent() || cliques.len() == graph.vertex_count() {
            break;
        } else if used_edges.contains(&(a, b)) {
            continue;
        }
        let mut clique = vec![a, b];
        for vertex in graph.neighbors(a) {
            if clique.len() < size && clique[1..].iter().all(|&other| graph.joins(other, vertex)) {
                clique.push(vertex);
            }
        }
        budget.spend(4 * (graph.degree(a) + clique.len().pow(2)));
        if clique.len() == size {
            used_edges.extend(clique.iter().flat_map(|&a| clique.iter().map(move |&b| (a, b))));
            cliques.push(clique);
        }
    }
    cliques
}

#[derive(Clone)]
struct Members(Vec<u64>);

impl Members {
    fn empty(capacity: usize) -> Self {
        Self(vec![0; capacity.div_ceil(64)])
    }

    fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    fn remove(&mut self, bit: usize) {
        self.0[bit / 64] &= !(1 << (bit % 64));
    }

    fn remove_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
    }

    fn shared_with(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(word, other)| word & other).collect())
    }

    fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }
}
