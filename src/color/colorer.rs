//! A graph with some of its colors given, and all of its colorings.

use std::fmt;
use std::iter::FusedIterator;

use super::{Dsatur, Graph, GraphError, UNCOLORED};

/// The limit on vertices times colors. Listing colorings needs a table of that size.
const MAX_TABLE: usize = 1 << 28;

/// Colors a graph so that neighbors differ.
///
/// ```
/// use gridmill::color::{Colorer, Graph};
///
/// let path = Graph::new(3, [(0, 1), (1, 2)])?;
/// assert_eq!(Colorer::new(&path).minimize().color_count, 2);
///
/// let mut colorer = Colorer::new(&path);
/// colorer.precolor(0, 0)?;
/// colorer.precolor(2, 1)?;
/// assert_eq!(colorer.minimize().colors, [0, 2, 1]);
/// # Ok::<(), gridmill::color::GraphError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Colorer<'a> {
    pub(super) graph: &'a Graph,
    pub(super) precolors: Vec<u32>,
}

impl<'a> Colorer<'a> {
    /// A colorer with no vertex precolored.
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, precolors: vec![UNCOLORED; graph.vertex_count()] }
    }

    /// Fixes a vertex's color, in place of any that it was given before. The color must be below
    /// 10,000,000. Smaller colors count towards a coloring's number even if unused.
    pub fn precolor(&mut self, vertex: usize, color: usize) -> Result<(), GraphError> {
        if vertex >= self.graph.vertex_count() {
            return Err(GraphError::NoSuchVertex(vertex));
        } else if color >= Graph::MAX_VERTICES {
            return Err(GraphError::TooManyColors);
        }
        let clashes = |&neighbor: &usize| self.precolors[neighbor] == color as u32;
        if let Some(neighbor) = self.graph.neighbors(vertex).find(clashes) {
            return Err(GraphError::Clash(neighbor, vertex));
        }
        self.precolors[vertex] = color as u32;
        Ok(())
    }

    /// Each coloring in the colors `0..k` once, found as it is asked for. Colorings that differ
    /// only by renaming colors are all given. Their order may change between releases.
    ///
    /// Vertices times colors may be at most 2<sup>28</sup>.
    ///
    /// ```
    /// use gridmill::color::{Colorer, Graph};
    ///
    /// let triangle = Graph::new(3, [(0, 1), (1, 2), (2, 0)])?;
    /// assert_eq!(Colorer::new(&triangle).colorings(2)?.next(), None);
    /// assert_eq!(Colorer::new(&triangle).colorings(3)?.count(), 6);
    /// # Ok::<(), gridmill::color::GraphError>(())
    /// ```
    pub fn colorings(&self, k: usize) -> Result<Colorings, GraphError> {
        if k > MAX_TABLE / self.graph.vertex_count().max(1) {
            return Err(GraphError::TooManyColors);
        }
        let mut search = Dsatur::new(self.graph.clone(), k);
        for vertex in self.graph.vertices().filter(|&vertex| self.precolors[vertex] != UNCOLORED) {
            search.precolor(vertex, self.precolors[vertex] as usize);
        }
        Ok(Colorings(search))
    }
}

/// The iterator of [`Colorer::colorings`]. Each item has a color for each vertex.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Colorings(Dsatur);

impl Iterator for Colorings {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        Some(self.0.next_coloring()?.iter().map(|&color| color as usize).collect())
    }
}

impl FusedIterator for Colorings {}

impl fmt::Debug for Colorings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Colorings").finish_non_exhaustive()
    }
}
