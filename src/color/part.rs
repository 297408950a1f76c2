//! A connected part of a graph, and what can search one.

use std::task::Poll;

use super::{Budget, Graph};

/// A way to search one part.
pub(super) trait Method {
    fn start(part: Part) -> Self;

    /// A coloring of the part, or `None` if it is proved that there is none.
    fn work(&mut self, budget: &mut Budget) -> Poll<Option<&[u32]>>;
}

/// A connected part, with its vertices numbered anew.
pub(super) struct Part {
    pub(super) graph: Graph,
    pub(super) k: usize,
    /// The pairs of a vertex and a color that it cannot take, because a precolored neighbor has it.
    pub(super) bans: Vec<(usize, usize)>,
    /// The vertices of the largest known clique that lie in this part.
    pub(super) clique: Vec<usize>,
    /// The colors of its vertices in the best known coloring, which uses more than `k` colors.
    pub(super) hint: Vec<u32>,
}
