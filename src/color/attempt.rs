//! An attempt to color a graph in k colors, part by part.
//!
//! A vertex with fewer than k neighbors can always be colored last, so it is set aside. That may
//! leave other vertices with fewer than k neighbors, and so on. The rest of the graph is split into
//! connected parts, and each part is searched alone.

use std::cmp::Reverse;
use std::task::Poll;

use super::part::{Method, Part};
use super::{Budget, Colorer, Graph, UNCOLORED, greedy};

/// What is known of a graph so far.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) colors: &'a [u32],
    pub(super) clique: &'a [usize],
}

pub(super) struct Attempt<'a, M> {
    colorer: &'a Colorer<'a>,
    pub(super) k: usize,
    colors: Vec<u32>,
    set_aside: Vec<usize>,
    /// The ascending vertices of each part that is still uncolored. The smallest part is last.
    parts: Vec<Vec<usize>>,
    /// Each vertex's index in its part, if it is in one.
    places: Vec<Option<u32>>,
    /// The search of the last part.
    search: Option<M>,
}

impl<'a, M: Method> Attempt<'a, M> {
    /// Every precolor must be below `k`.
    pub(super) fn new(colorer: &'a Colorer<'a>, k: usize) -> Self {
        let (graph, colors) = (colorer.graph, colorer.precolors.clone());
        let mut is_left: Vec<_> = colors.iter().map(|&color| color == UNCOLORED).collect();
        let set_aside = peel(graph, k, &mut is_left);
        let (mut parts, mut places) = (connected_parts(graph, is_left), vec![None; colors.len()]);
        parts.sort_by_key(|part| Reverse(part.len()));
        for (&vertex, place) in parts.iter().flat_map(|part| part.iter().zip(0..)) {
            places[vertex] = Some(place);
        }
        Self { colorer, k, colors, set_aside, parts, places, search: None }
    }

    /// A coloring of the whole graph, or `None` if it is proved that there is none.
    pub(super) fn work(&mut self, known: Known<'_>, budget: &mut Budget) -> Poll<Option<Vec<u32>>> {
        while let Some(vertices) = self.parts.last() {
            let fits = |&vertex: &usize| (known.colors[vertex] as usize) < self.k;
            if self.search.is_none() && vertices.iter().all(fits) {
                vertices.iter().for_each(|&vertex| self.colors[vertex] = known.colors[vertex]);
            } else {
                let search =
                    self.search.take().unwrap_or_else(|| M::start(self.part(vertices, known)));
                let Some(colors) = std::task::ready!(self.search.insert(search).work(budget))
                else {
                    return Poll::Ready(None);
                };
                vertices
                    .iter()
                    .zip(colors)
                    .for_each(|(&vertex, &color)| self.colors[vertex] = color);
            }
            self.parts.pop();
            self.search = None;
        }
        for &vertex in self.set_aside.iter().rev() {
            self.colors[vertex] =
                greedy::first_free_color(self.colorer.graph, &self.colors, vertex);
        }
        Poll::Ready(Some(self.colors.clone()))
    }

    fn part(&self, vertices: &[usize], known: Known<'_>) -> Part {
        let Colorer { graph, precolors, .. } = self.colorer;
        let bans_of = |(place, &vertex): (usize, &usize)| {
            let colors = graph.neighbors(vertex).map(|neighbor| precolors[neighbor]);
            colors.filter(|&color| color != UNCOLORED).map(move |color| (place, color as usize))
        };
        Part {
            graph: graph.induced(vertices, |vertex| self.places[vertex]),
            k: self.k,
            bans: vertices.iter().enumerate().flat_map(bans_of).collect(),
            clique: known.clique.iter().filter_map(|v| vertices.binary_search(v).ok()).collect(),
            hint: vertices.iter().map(|&vertex| known.colors[vertex]).collect(),
        }
    }
}

/// Repeatedly removes a vertex that has fewer than `k` remaining neighbors, until there is none.
/// Returns the removed vertices in order.
fn peel(graph: &Graph, k: usize, is_left: &mut [bool]) -> Vec<usize> {
    let mut degrees: Vec<_> = graph.vertices().map(|vertex| graph.degree(vertex)).collect();
    let mut take =
        |vertex: usize, degree: usize| degree < k && std::mem::take(&mut is_left[vertex]);
    let mut removed: Vec<_> =
        graph.vertices().filter(|&vertex| take(vertex, degrees[vertex])).collect();
    let mut next = 0;
    while let Some(&vertex) = removed.get(next) {
        next += 1;
        removed.extend(graph.neighbors(vertex).filter(|&neighbor| {
            degrees[neighbor] -= 1;
            take(neighbor, degrees[neighbor])
        }));
    }
    removed
}

fn connected_parts(graph: &Graph, mut is_left: Vec<bool>) -> Vec<Vec<usize>> {
    let mut take = |&vertex: &usize| std::mem::take(&mut is_left[vertex]);
    let mut parts = Vec::new();
    for first in graph.vertices() {
        let (mut part, mut next) = (Vec::from_iter(Some(first).filter(&mut take)), 0);
        while let Some(&vertex) = part.get(next) {
            next += 1;
            part.extend(graph.neighbors(vertex).filter(&mut take));
        }
        part.sort_unstable();
        parts.extend((!part.is_empty()).then_some(part));
    }
    parts
}
