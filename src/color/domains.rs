//! The colors that each vertex may still take, with deduction and undo.

use super::{Budget, Graph, UNCOLORED, clique};

/// The work that may go into finding cliques of `k` vertices.
const CLIQUE_BUDGET: usize = 1 << 22;

/// A partial coloring in `k` colors.
///
/// It deduces two things. A vertex with one color left takes that color. And a clique of `k`
/// vertices must use every color, so if only one of its vertices allows a color, that vertex takes
/// it.
#[derive(Clone)]
pub(super) struct Domains {
    graph: Graph,
    pub(super) k: usize,
    pub(super) colors: Vec<u32>,
    /// By vertex and then color.
    allowed: Vec<bool>,
    /// How many colors each vertex allows.
    pub(super) sizes: Vec<u32>,
    /// How many uncolored neighbors each vertex has.
    pub(super) open_degrees: Vec<u32>,
    /// How many vertices have each color.
    pub(super) uses: Vec<u32>,
    cliques: Vec<Vec<usize>>,
    cliques_of: Vec<Vec<u32>>,
    /// By clique and then color: how many of its vertices allow it.
    places: Vec<u32>,
    trail: Vec<Change>,
    forced: Vec<Forced>,
    /// A vertex at which the coloring has become impossible.
    conflict: Option<usize>,
    /// Vertices and edges visited since this was last taken.
    pub(super) work: usize,
}

#[derive(Clone, Copy)]
enum Change {
    Colored { vertex: u32 },
    Forbidden { vertex: u32, color: u32 },
}

#[derive(Clone, Copy)]
enum Forced {
    LastColor { vertex: usize },
    LastPlace { clique: usize, color: usize },
}

impl Domains {
    pub(super) fn new(graph: Graph, k: usize) -> Self {
        let count = graph.vertex_count();
        let cliques =
            if k > 2 { clique::of_size(&graph, k, &mut Budget(CLIQUE_BUDGET)) } else { Vec::new() };
        let mut cliques_of = vec![Vec::new(); count];
        for (clique, index) in cliques.iter().zip(0..) {
            clique.iter().for_each(|&vertex| cliques_of[vertex].push(index));
        }
        Self {
            k,
            colors: vec![UNCOLORED; count],
            allowed: vec![true; count * k],
            sizes: vec![k as u32; count],
            open_degrees: graph.vertices().map(|vertex| graph.degree(vertex) as u32).collect(),
            uses: vec![0; k],
            places: vec![k as u32; cliques.len() * k],
            cliques,
            cliques_of,
            graph,
            trail: Vec::new(),
            forced: Vec::new(),
            conflict: None,
            work: 0,
        }
    }

    pub(super) fn allows(&self, vertex: usize, color: usize) -> bool {
        self.allowed[vertex * self.k + color]
    }

    /// A point for [`undo`](Self::undo) to go back to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub(super) fn forbid(&mut self, vertex: usize, color: usize) {
        if !std::mem::take(&mut self.allowed[vertex * self.k + color]) {
            return;
        }
        self.trail.push(Change::Forbidden { vertex: vertex as u32, color: color as u32 });
        self.sizes[vertex] -= 1;
        match self.sizes[vertex] {
            2.. => {}
            1 => self.forced.push(Forced::LastColor { vertex }),
            0 => self.conflict = Some(vertex),
        }
        self.work += 4 + 2 * self.cliques_of[vertex].len();
        for clique in self.cliques_of[vertex].iter().map(|&clique| clique as usize) {
            let places = &mut self.places[clique * self.k + color];
            *places -= 1;
            match *places {
                2.. => {}
                1 => self.forced.push(Forced::LastPlace { clique, color }),
                0 => self.conflict = Some(vertex),
            }
        }
    }

    /// Colors an uncolored vertex.
    pub(super) fn assign(&mut self, vertex: usize, color: usize) {
        if color >= self.k || !self.allows(vertex, color) {
            self.conflict = Some(vertex);
            return;
        }
        self.colors[vertex] = color as u32;
        self.uses[color] += 1;
        self.trail.push(Change::Colored { vertex: vertex as u32 });
        // The vertex's other colors need to be forbidden only to update the counts of its cliques.
        if !self.cliques_of[vertex].is_empty() {
            (0..self.k)
                .filter(|&other| other != color)
                .for_each(|other| self.forbid(vertex, other));
        }
        let degree = self.graph.degree(vertex);
        self.work += 3 * degree;
        for index in 0..degree {
            let neighbor = self.graph.neighbor(vertex, index);
            self.open_degrees[neighbor] -= 1;
            if self.allows(neighbor, color) & (self.colors[neighbor] == UNCOLORED) {
                self.forbid(neighbor, color);
            }
        }
    }

    /// Makes every forced move. Fails with a vertex at which they ran into a contradiction.
    pub(super) fn deduce(&mut self) -> Result<(), usize> {
        while self.conflict.is_none()
            && let Some(forced) = self.forced.pop()
        {
            let is_open = |vertex: usize| self.colors[vertex] == UNCOLORED;
            let next = match forced {
                Forced::LastColor { vertex } if is_open(vertex) => (0..self.k)
                    .find(|&color| self.allows(vertex, color))
                    .map(|color| (vertex, color)),
                Forced::LastColor { .. } => None,
                Forced::LastPlace { clique, color } => (self.cliques[clique].iter())
                    .find(|&&vertex| self.allows(vertex, color))
                    .filter(|&&vertex| is_open(vertex))
                    .map(|&vertex| (vertex, color)),
            };
            self.work += self.k;
            if let Some((vertex, color)) = next {
                self.assign(vertex, color);
            }
        }
        self.conflict.map_or(Ok(()), Err)
    }

    pub(super) fn undo(&mut self, mark: usize) {
        self.forced.clear();
        self.conflict = None;
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::Colored { vertex } => {
                    let color = std::mem::replace(&mut self.colors[vertex as usize], UNCOLORED);
                    self.uses[color as usize] -= 1;
                    for neighbor in self.graph.neighbors(vertex as usize) {
                        self.open_degrees[neighbor] += 1;
                    }
                }
                Change::Forbidden { vertex, color } => {
                    let (vertex, color) = (vertex as usize, color as usize);
                    self.allowed[vertex * self.k + color] = true;
                    self.sizes[vertex] += 1;
                    for &clique in &self.cliques_of[vertex] {
                        self.places[clique as usize * self.k + color] += 1;
                    }
                }
            }
        }
    }
}
