//! Undirected graphs.

/// Why a graph cannot be built or colored as asked.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// There are more than 10,000,000 vertices or 100,000,000 edges.
    #[error(
        "a graph may have at most {} vertices and {} edges",
        Graph::MAX_VERTICES,
        Graph::MAX_EDGES
    )]
    TooLarge,
    /// The graph has no such vertex.
    #[error("there is no vertex {0}")]
    NoSuchVertex(usize),
    /// An edge joins this vertex to itself, which no coloring allows.
    #[error("vertex {0} is joined to itself")]
    Loop(usize),
    /// A precolor, or the number of colors to list colorings in, is beyond the limit.
    #[error("that is too many colors")]
    TooManyColors,
    /// A vertex is given the color that its neighbor was given.
    #[error("vertices {0} and {1} are neighbors, and are given the same color")]
    Clash(usize, usize),
}

/// An undirected graph with no loops and no repeated edges.
///
/// ```
/// use gridmill::color::Graph;
///
/// let path = Graph::new(3, [(0, 1), (1, 0), (2, 1)])?;
/// assert_eq!(path.edges().collect::<Vec<_>>(), [(0, 1), (1, 2)]);
/// # Ok::<(), gridmill::color::GraphError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Graph {
    /// Where each vertex's neighbors start, and where the last one's end.
    bounds: Vec<u32>,
    /// Ascending for each vertex.
    neighbors: Vec<u32>,
}

impl Graph {
    /// The most vertices in a graph.
    pub(super) const MAX_VERTICES: usize = 10_000_000;
    /// The most edges that a graph is built from, repeats included.
    pub(super) const MAX_EDGES: usize = 100_000_000;

    /// The graph on vertices `0..vertex_count`. An edge may be repeated, either way round.
    pub fn new(
        vertex_count: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, GraphError> {
        if vertex_count > Self::MAX_VERTICES {
            return Err(GraphError::TooLarge);
        }
        let checked = edges.into_iter().enumerate().map(|(index, (a, b))| match a.max(b) {
            _ if index == Self::MAX_EDGES => Err(GraphError::TooLarge),
            high if high >= vertex_count => Err(GraphError::NoSuchVertex(high)),
            _ if a == b => Err(GraphError::Loop(a)),
            _ => Ok([a as u32, b as u32]),
        });
        Ok(Self::from_valid_edges(vertex_count, checked.collect::<Result<_, _>>()?))
    }

    pub(super) fn from_valid_edges(vertex_count: usize, mut edges: Vec<[u32; 2]>) -> Self {
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
        edges.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        edges.dedup();
        let mut bounds = vec![0; vertex_count + 1];
        edges.as_flattened().iter().for_each(|&vertex| bounds[vertex as usize] += 1);
        (1..=vertex_count).for_each(|vertex| bounds[vertex] += bounds[vertex - 1]);
        // Each list is filled from its end, which leaves its bound at its start.
        let mut neighbors = vec![0; 2 * edges.len()];
        for (vertex, neighbor) in edges.iter().rev().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            bounds[vertex as usize] -= 1;
            neighbors[bounds[vertex as usize] as usize] = neighbor;
        }
        Self { bounds, neighbors }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The number of different edges.
    pub fn edge_count(&self) -> usize {
        self.neighbors.len() / 2
    }

    /// Each edge once, smaller vertex first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.vertices())
            .flat_map(|a| self.neighbors(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    pub(super) fn vertices(&self) -> std::ops::Range<usize> {
        0..self.vertex_count()
    }

    #[inline]
    pub(super) fn neighbors(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        self.list(vertex).iter().map(|&neighbor| neighbor as usize)
    }

    #[inline]
    pub(super) fn neighbor(&self, vertex: usize, index: usize) -> usize {
        self.neighbors[self.bounds[vertex] as usize + index] as usize
    }

    #[inline]
    pub(super) fn degree(&self, vertex: usize) -> usize {
        self.list(vertex).len()
    }

    pub(super) fn joins(&self, a: usize, b: usize) -> bool {
        self.list(a).binary_search(&(b as u32)).is_ok()
    }

    /// The subgraph on `vertices`, which are in ascending order. `place` gives the index of a
    /// vertex in that list, or `None` if it is not there.
    pub(super) fn induced(&self, vertices: &[usize], place: impl Fn(usize) -> Option<u32>) -> Self {
        let (mut bounds, mut neighbors) = (vec![0], Vec::new());
        for &vertex in vertices {
            neighbors.extend(self.neighbors(vertex).filter_map(&place));
            bounds.push(neighbors.len() as u32);
        }
        Self { bounds, neighbors }
    }

    #[inline]
    fn list(&self, vertex: usize) -> &[u32] {
        &self.neighbors[self.bounds[vertex] as usize..self.bounds[vertex + 1] as usize]
    }
}
