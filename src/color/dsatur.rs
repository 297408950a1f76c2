//! DSATUR with backtracking: the colorings of a graph in k colors, on a stack of its own.
//!
//! It prefers a vertex that has few colors left, has many uncolored neighbors, and has been involved in
//! many dead ends. Colors that no vertex has yet are interchangeable, so only one of them is tried.

use std::task::Poll;

use super::domains::Domains;
use super::part::{Method, Part};
use super::{Budget, Graph, UNCOLORED};

/// After this many dead ends, a vertex's priority to be colored next has doubled.
const BLAME_BASE: f64 = 16.0;

#[derive(Clone)]
pub(crate) struct Dsatur {
    domains: Domains,
    levels: Vec<ColorChoice>,
    /// Whether the search is done with the present node.
    must_backtrack: bool,
    /// Vertices to color before any other.
    opening: Vec<usize>,
    /// The colors from this one up are interchangeable while unused, so only one of them is tried.
    first_anonymous: usize,
    /// For each vertex, the number of dead ends that involved it.
    blame: Vec<f64>,
    guesses: u64,
}

#[derive(Clone, Copy)]
struct ColorChoice {
    vertex: usize,
    /// The colors before this one are tried.
    next: usize,
    has_tried_anonymous: bool,
    mark: usize,
}

impl Dsatur {
    /// A search for every coloring, in which it matters which color is which.
    pub(crate) fn new(graph: Graph, k: usize) -> Self {
        Self {
            blame: vec![0.0; graph.vertex_count()],
            domains: Domains::new(graph, k),
            levels: Vec::new(),
            must_backtrack: false,
            opening: Vec::new(),
            first_anonymous: k,
            guesses: 0,
        }
    }

    /// Goes back to before the search, and before anything was precolored or forbidden.
    pub(crate) fn reset(&mut self) {
        self.domains.undo(0);
        self.levels.clear();
        self.blame.fill(0.0);
        (self.must_backtrack, self.guesses) = (false, 0);
    }

    /// Before the search, fixes the color of an uncolored vertex.
    pub(crate) fn precolor(&mut self, vertex: usize, color: usize) {
        self.domains.assign(vertex, color);
    }

    /// Before the search, denies an uncolored vertex a color.
    pub(crate) fn forbid(&mut self, vertex: usize, color: usize) {
        self.domains.forbid(vertex, color);
    }

    pub(super) fn next_coloring(&mut self) -> Option<&[u32]> {
        let is_found = self.advance(&mut Budget(usize::MAX)) == Poll::Ready(true);
        is_found.then_some(&self.domains.colors)
    }

    /// The next coloring, or `None` if there is no other, or `Pending` if the budget runs out.
    pub(crate) fn next_within(&mut self, budget: &mut Budget) -> Poll<Option<&[u32]>> {
        self.advance(budget).map(|is_found| is_found.then_some(&self.domains.colors[..]))
    }

    /// The number of guesses: colors that were tried while their vertex still had an untried one.
    pub(crate) fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Goes on to the next coloring. False if there is none.
    fn advance(&mut self, budget: &mut Budget) -> Poll<bool> {
        while !budget.is_spent() {
            if self.must_backtrack && !self.try_next_color() {
                return Poll::Ready(false);
            }
            self.must_backtrack = true;
            if let Err(vertex) = self.domains.deduce() {
                self.blame[vertex] += 1.0;
                self.levels.last().iter().for_each(|level| self.blame[level.vertex] += 1.0);
            } else if let Some(vertex) = self.most_constrained() {
                let mark = self.domains.mark();
                self.levels.push(ColorChoice { vertex, next: 0, has_tried_anonymous: false, mark });
                budget.spend(self.blame.len());
            } else {
                return Poll::Ready(true);
            }
            budget.spend(20 + std::mem::take(&mut self.domains.work));
        }
        Poll::Pending
    }

    /// The vertex to color next. As in DSATUR, it has few colors left and many uncolored neighbors.
    /// Vertices that were involved in many dead ends are also preferred. Without that, the search
    /// would find the same small contradiction again under every unrelated guess.
    fn most_constrained(&self) -> Option<usize> {
        let Domains { colors, sizes, open_degrees, .. } = &self.domains;
        let is_open = |&vertex: &usize| colors[vertex] == UNCOLORED;
        let scored = |vertex: usize| {
            let pull = (BLAME_BASE + self.blame[vertex]) * f64::from(open_degrees[vertex]);
            (vertex, pull / (f64::from(sizes[vertex]) * f64::from(sizes[vertex])))
        };
        self.opening.iter().copied().find(is_open).or_else(|| {
            let scores = (0..colors.len()).filter(is_open).map(scored);
            Some(scores.reduce(|a, b| if b.1 > a.1 { b } else { a })?.0)
        })
    }

    /// Backtracks to the deepest vertex that has an untried color, and gives it that color. False
    /// if there is none.
    fn try_next_color(&mut self) -> bool {
        let domains = &mut self.domains;
        while let Some(level) = self.levels.last_mut() {
            domains.undo(level.mark);
            let is_anonymous = |color| color >= self.first_anonymous && domains.uses[color] == 0;
            let mut untried = (level.next..domains.k).filter(|&color| {
                domains.allows(level.vertex, color)
                    && !(level.has_tried_anonymous && is_anonymous(color))
            });
            if let Some(color) = untried.next() {
                self.guesses += u64::from(untried.next().is_some());
                level.has_tried_anonymous |= is_anonymous(color);
                level.next = color + 1;
                domains.assign(level.vertex, color);
                return true;
            }
            self.levels.pop();
        }
        false
    }
}

impl Method for Dsatur {
    fn start(part: Part) -> Self {
        let mut search = Self::new(part.graph, part.k);
        search.opening = part.clique;
        search.first_anonymous = part.bans.iter().map(|&(_, color)| color + 1).max().unwrap_or(0);
        part.bans.iter().for_each(|&(vertex, color)| search.forbid(vertex, color));
        search
    }

    fn work(&mut self, budget: &mut Budget) -> Poll<Option<&[u32]>> {
        self.next_within(budget)
    }
}
