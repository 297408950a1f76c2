//! Replays a recorded tree on any number of threads, in virtual time that counts in nodes.
//!
//! Each thread has a core of its own, and a steal costs the same however many try at once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use super::shape::TreeShape;
use crate::solve::NODE_BUDGET;

/// How threads come by their work.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Policy {
    /// That of `solve/speculate`: each offers its oldest waiting node.
    StealOldest,
    /// That of `solve/ruled/share.rs`: all take the earliest strand from one queue.
    TakeEarliest,
}

/// The time until the search has its answer, if a steal takes as long as `steal_cost` nodes.
pub(super) fn duration(tree: &TreeShape, policy: Policy, threads: usize, steal_cost: u64) -> u64 {
    match policy {
        Policy::StealOldest => steal_oldest(tree, threads, steal_cost),
        Policy::TakeEarliest => take_earliest(tree, threads, steal_cost),
    }
}

/// The parts that are being searched, with the time at which each ends, and its thread.
type Busy = BinaryHeap<Reverse<(u64, usize, usize)>>;

fn steal_oldest(tree: &TreeShape, threads: usize, steal_cost: u64) -> u64 {
    let mut busy = Busy::new();
    // A thread that takes an unrecorded subtree is taken to stay in it, and to find nothing.
    let begin = |busy: &mut Busy, now: u64, part: usize, thread| {
        let nodes = tree.parts[part].nodes;
        busy.extend((nodes > 0).then_some(Reverse((now + nodes, part, thread))));
    };
    begin(&mut busy, 0, 0, 0);
    let (mut stacks, mut offers, mut idle) = (vec![VecDeque::new()], BTreeMap::new(), Vec::new());
    let (mut solutions, mut end) = (0, 0);
    while solutions < tree.limit
        && let Some(Reverse((now, part, thread))) = busy.pop()
    {
        (solutions, end) = (solutions + tree.parts[part].solutions, now);
        let stack = &mut stacks[thread];
        stack.extend(tree.branches(part));
        let next = stack.pop_back();
        if now > NODE_BUDGET && !offers.contains_key(&thread) {
            offers.extend(stack.pop_front().map(|oldest| (thread, oldest)));
        }
        match next.or_else(|| offers.remove(&thread)) {
            Some(next) => begin(&mut busy, now, next, thread),
            None => idle.push(thread),
        }
        // Threads are made as they find work, so that their number costs nothing.
        if idle.is_empty() && stacks.len() < threads {
            idle.push(stacks.len());
            stacks.push(VecDeque::new());
        }
        if let Some(thief) = idle.pop_if(|_| !offers.is_empty()) {
            let victim = offers.range(thief..).chain(&offers).next().map_or(0, |(&it, _)| it);
            offers
                .remove(&victim)
                .into_iter()
                .for_each(|it| begin(&mut busy, now + steal_cost, it, thief));
        }
    }
    end
}

fn take_earliest(tree: &TreeShape, threads: usize, steal_cost: u64) -> u64 {
    let (mut busy, mut waiting) = (Busy::new(), BinaryHeap::new());
    busy.push(Reverse((tree.parts[0].nodes, 0, 0)));
    let mut end = 0;
    while let Some(Reverse((now, part, _))) = busy.pop() {
        end = now;
        // The recording stops where one thread does. Later strands only fill idle time.
        waiting.extend(tree.branches(part).filter(|&it| tree.parts[it].nodes > 0).map(Reverse));
        // The thread that has just finished goes straight on. Any other has to be called in.
        let mut delay = 0;
        while busy.len() < threads
            && let Some(Reverse(next)) = waiting.pop()
        {
            busy.push(Reverse((now + delay + tree.parts[next].nodes, next, 0)));
            delay = steal_cost;
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::shape::Recorder;
    use crate::compare::shape::tests::add_full_tree;

    fn full_tree(levels: u32, nodes: u64, limit: u64) -> TreeShape {
        let mut recorder = Recorder::new(limit);
        add_full_tree(&mut recorder, levels, nodes);
        recorder.finish()
    }

    /// No schedule beats the work divided by the threads, or the span. A greedy one needs at most their sum.
    #[test]
    fn times_keep_to_the_bounds_of_greedy_schedules() {
        let tree = full_tree(12, 100, u64::MAX);
        for policy in [Policy::StealOldest, Policy::TakeEarliest] {
            assert_eq!(duration(&tree, policy, 1, 50), tree.work);
            assert_eq!(duration(&tree, policy, usize::MAX, 0), tree.span);
            assert_eq!(duration(&tree, policy, usize::MAX, 7), tree.span + 11 * 7);
            for threads in [2, 5, 64] {
                let (time, share) =
                    (duration(&tree, policy, threads, 0), tree.work / threads as u64);
                assert!((share..=share + 2 * tree.span).contains(&time), "{policy:?} {threads}");
            }
        }
    }

    #[test]
    fn a_small_tree_is_never_shared_and_a_limit_ends_the_search() {
        assert_eq!(duration(&full_tree(4, 1, u64::MAX), Policy::StealOldest, 8, 0), 15);
        assert_eq!(duration(&full_tree(10, 1, 2), Policy::StealOldest, 8, 0), 11);
    }
}
