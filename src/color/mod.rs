//! Exact graph coloring.
//!
//! ```
//! use gridmill::color::{Colorer, Graph};
//!
//! let pentagon = Graph::new(5, (0..5).map(|vertex| (vertex, (vertex + 1) % 5)))?;
//! let best = Colorer::new(&pentagon).minimize();
//! assert_eq!((best.color_count, best.is_optimal()), (3, true));
//! assert!(pentagon.edges().all(|(a, b)| best.colors[a] != best.colors[b]));
//! # Ok::<(), gridmill::color::GraphError>(())
//! ```
//!
//! Vertices and colors count from 0.

mod attempt;
mod clique;
mod colorer;
mod dimacs;
mod domains;
mod dsatur;
mod graph;
mod greedy;
mod minimize;
mod part;
mod tabu;

pub use colorer::{Colorer, Colorings};
pub use dimacs::DimacsError;
pub(crate) use dsatur::Dsatur;
pub use graph::{Graph, GraphError};
pub use minimize::Coloring;

/// The color of a vertex that has none.
const UNCOLORED: u32 = u32::MAX;

/// Work that a search may still do, in visits to a vertex or an edge. Searches pause by this and
/// never by the clock, so their results are the same on any machine.
pub(crate) struct Budget(pub(crate) usize);

impl Budget {
    fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work);
    }

    fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
