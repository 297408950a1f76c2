//! Coloring with no backtracking, for a first upper bound.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Graph, UNCOLORED};

/// Completes `colors` by DSATUR. The next vertex to color is the one whose neighbors have the most
/// different colors, and of those the one with the most neighbors.
pub(super) fn complete(graph: &Graph, colors: &mut [u32]) {
    let mut palettes = vec![Palette::default(); graph.vertex_count()];
    let mut large_colors = HashSet::new();
    let rank = |vertex, seen: u32| (seen, graph.degree(vertex) as u32, Reverse(vertex as u32));
    // The precolored come first. A vertex is queued anew when its rank rises.
    let first = |vertex| rank(vertex, if colors[vertex] == UNCOLORED { 0 } else { u32::MAX });
    let mut queue: BinaryHeap<_> = graph.vertices().map(first).collect();
    while let Some((seen, _, Reverse(vertex))) = queue.pop() {
        let vertex = vertex as usize;
        if colors[vertex] == UNCOLORED {
            colors[vertex] = first_free_color(graph, colors, vertex);
        } else if seen != u32::MAX {
            continue;
        }
        let color = colors[vertex];
        for neighbor in graph.neighbors(vertex).filter(|&neighbor| colors[neighbor] == UNCOLORED) {
            let palette = &mut palettes[neighbor];
            let is_new = match 1_u64.checked_shl(color) {
                Some(bit) => {
                    let before = palette.small;
                    palette.small |= bit;
                    palette.small != before
                }
                None => large_colors.insert((neighbor as u32, color)),
            };
            if is_new {
                palette.count += 1;
                queue.push(rank(neighbor, palette.count));
            }
        }
    }
}

/// The colors of a vertex's neighbors: how many different ones, and a bit for each of the first 64.
#[derive(Clone, Default)]
struct Palette {
    count: u32,
    small: u64,
}

pub(super) fn first_free_color(graph: &Graph, colors: &[u32], vertex: usize) -> u32 {
    let mut is_taken = vec![false; graph.degree(vertex)];
    for neighbor in graph.neighbors(vertex) {
        if let Some(is_taken) = is_taken.get_mut(colors[neighbor] as usize) {
            *is_taken = true;
        }
    }
    is_taken.iter().take_while(|&&is_taken| is_taken).count() as u32
}
