//! The shape of a search tree, recorded in bounded memory.

use crate::solve::Visit;

/// The most parts that are kept of a tree. Past that, its smallest subtrees become single parts.
const MOST_PARTS: usize = 1 << 18;

/// Nodes that one thread visits in a row.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// 0 for a subtree that was not recorded.
    pub(super) nodes: u64,
    pub(super) solutions: u64,
    /// The index just past its subtree.
    end: usize,
}

/// A tree, and how far one thread has to search it.
pub(super) struct TreeShape {
    /// Depth first.
    pub(super) parts: Vec<Segment>,
    pub(super) limit: u64,
    /// The nodes that one thread visits until it has `limit` solutions.
    pub(super) work: u64,
    /// The longest chain of them, in which each needs the one before.
    pub(super) span: u64,
}

impl TreeShape {
    /// The subtrees of a part, the first last.
    pub(super) fn branches(&self, part: usize) -> impl Iterator<Item = usize> {
        let (first, end) = (part + 1, self.parts[part].end);
        let second = self.parts.get(first).map_or(end, |first| first.end);
        [second, first].into_iter().filter(move |&branch| first < end && branch < end)
    }
}

pub(super) struct Recorder {
    tree: TreeShape,
    /// The parts from the root to the latest, whose subtrees are not yet complete.
    path: Vec<Open>,
    /// A subtree of up to this many nodes is one part.
    grain: u64,
    solutions: u64,
    most_parts: usize,
}

struct Open {
    index: usize,
    branches_left: u8,
    /// The nodes from the root to its last.
    depth: u64,
    /// Those of its subtree so far.
    nodes: u64,
}

impl Recorder {
    pub(super) fn new(limit: u64) -> Self {
        let tree = TreeShape { parts: Vec::new(), limit, work: 0, span: 0 };
        Self { tree, path: Vec::new(), grain: 1, solutions: 0, most_parts: MOST_PARTS }
    }

    pub(super) fn add(&mut self, Visit { nodes, solutions, branches }: Visit) {
        if self.tree.parts.len() >= self.most_parts {
            self.coarsen();
        }
        let depth = self.path.last().map_or(0, |parent| parent.depth) + nodes;
        if self.solutions < self.tree.limit {
            (self.tree.work, self.tree.span) = (self.tree.work + nodes, self.tree.span.max(depth));
        }
        self.solutions += solutions;
        let index = self.tree.parts.len();
        self.tree.parts.push(Segment { nodes, solutions, end: 0 });
        self.path.push(Open { index, branches_left: branches, depth, nodes });
        while let Some(Open { index, nodes, .. }) = self.path.pop_if(|it| it.branches_left == 0) {
            let parts = &mut self.tree.parts;
            if nodes <= self.grain {
                parts[index].solutions +=
                    parts.drain(index + 1..).map(|it| it.solutions).sum::<u64>();
                parts[index].nodes = nodes;
            }
            parts[index].end = parts.len();
            if let Some(parent) = self.path.last_mut() {
                (parent.branches_left, parent.nodes) =
                    (parent.branches_left - 1, parent.nodes + nodes);
            }
        }
    }

    /// Records the parts again, at four times the grain.
    fn coarsen(&mut self) {
        let (grain, most_parts) = (4 * self.grain, usize::MAX);
        let mut coarse = Self { grain, most_parts, ..Self::new(self.tree.limit) };
        let mut open = self.path.iter().peekable();
        for (index, &Segment { nodes, solutions, .. }) in self.tree.parts.iter().enumerate() {
            let branches = match open.next_if(|open| open.index == index) {
                // It has a finished subtree unless the next part is open too.
                Some(open) => {
                    let has_finished = self.tree.parts.get(index + 1).is_some_and(|it| it.end > 0);
                    open.branches_left + u8::from(has_finished)
                }
                None => self.tree.branches(index).count() as u8,
            };
            coarse.add(Visit { nodes, solutions, branches });
        }
        (self.tree.parts, self.path, self.grain) = (coarse.tree.parts, coarse.path, grain);
    }

    /// Marks the subtrees that it has not been told of.
    pub(super) fn finish(mut self) -> TreeShape {
        (self.grain, self.most_parts) = (0, usize::MAX);
        while !self.path.is_empty() {
            self.add(Visit { nodes: 0, solutions: 0, branches: 0 });
        }
        self.tree
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A full binary tree, with a solution in every leaf.
    pub(in crate::compare) fn add_full_tree(recorder: &mut Recorder, levels: u32, nodes: u64) {
        let branches = if levels > 1 { 2 } else { 0 };
        recorder.add(Visit { nodes, solutions: (levels == 1).into(), branches });
        (0..branches).for_each(|_| add_full_tree(recorder, levels - 1, nodes));
    }

    #[test]
    fn a_huge_tree_keeps_its_totals_in_few_parts() {
        let mut recorder = Recorder { most_parts: 200, ..Recorder::new(u64::MAX) };
        add_full_tree(&mut recorder, 16, 1);
        let tree = recorder.finish();
        assert_eq!((tree.work, tree.span), (65_535, 16));
        assert!((50..=200).contains(&tree.parts.len()), "{}", tree.parts.len());
        let (mut nodes, mut solutions, mut waiting) = (0, 0, vec![0]);
        while let Some(part) = waiting.pop() {
            (nodes, solutions) =
                (nodes + tree.parts[part].nodes, solutions + tree.parts[part].solutions);
            waiting.extend(tree.branches(part));
        }
        assert_eq!((nodes, solutions), (65_535, 32_768));
        assert!(tree.parts.iter().all(|part| part.nodes > 0));
    }

    #[test]
    fn the_work_ends_at_the_limit() {
        let mut recorder = Recorder::new(2);
        add_full_tree(&mut recorder, 10, 1);
        let tree = recorder.finish();
        assert_eq!((tree.work, tree.span, tree.parts.len()), (11, 10, 1023));
    }
}
