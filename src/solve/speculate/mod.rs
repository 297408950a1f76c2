//! Parallel speculation: one puzzle's tree on several threads.
//!
//! Each thread searches depth first on a private stack. Once the search has passed a budget of
//! nodes, each thread keeps its oldest waiting node in a work-stealing deque, where an idle thread
//! can take it. The oldest node is likely the largest piece of work, so steals are rare, and most
//! steps touch no shared memory.

mod ledger;
#[cfg(feature = "batch")]
pub(crate) mod naive;
#[cfg(feature = "batch")]
pub(crate) mod plain;
mod score;
mod scout;

use std::sync;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossbeam_deque::{Stealer, Worker};

use super::scalar::{Node, Walk};
use super::{Effort, Start};
use ledger::Ledger;
pub(crate) use score::Tree;
use score::{MANY_SOLUTIONS, Score};

/// Nodes that a search visits alone. Nearly all ordinary puzzles need fewer, and so pay nothing.
pub(crate) const NODE_BUDGET: u64 = 24;

/// Nodes after which a thread adds its effort to the score, solutions or not.
const NODES_PER_REPORT: u64 = 512;

/// How long an idle thread looks for work before it sleeps. Waking takes about as long.
const SPIN_TIME: Duration = Duration::from_micros(60);

struct Task {
    node: Node,
    score: Arc<Score>,
}

struct Shared {
    ledger: Ledger,
    stealers: Vec<Stealer<Task>>,
    is_disbanded: AtomicBool,
}

/// The calling thread and its helpers, for one search after another.
pub(crate) struct Team {
    leader: Member,
    /// Started when a search first has work to share.
    unstarted: Vec<Member>,
    pool: Option<rayon::ThreadPool>,
}

impl Team {
    pub(crate) fn new(threads: usize) -> Self {
        let deques: Vec<Worker<Task>> = (0..threads.max(1)).map(|_| Worker::new_lifo()).collect();
        let stealers = deques.iter().map(Worker::stealer).collect();
        let shared = Arc::new(Shared {
            ledger: Ledger::default(),
            stealers,
            is_disbanded: AtomicBool::new(false),
        });
        let member = |(number, deque)| Member {
            number,
            deque,
            walk: Walk::new(),
            shared: Arc::clone(&shared),
        };
        let mut unstarted: Vec<Member> = deques.into_iter().enumerate().map(member).collect();
        Self { leader: unstarted.remove(0), unstarted, pool: None }
    }

    /// When this returns, no thread is still working on the tree.
    pub(crate) fn search(&mut self, start: Start<'_>, tree: &Tree) -> Effort {
        // One thread has the same scout as many, so that only the scheduling differs.
        let budget = if self.leader.is_alone() { NODES_PER_REPORT } else { NODE_BUDGET };
        let scouted = match self.attempt(start, tree, tree.needs_tutors(), |it| it.nodes >= budget)
        {
            Ok(effort) => return effort,
            Err(scouted) => scouted,
        };
        // The scout knows only one order, and counts only up to what makes a tree rich.
        let is_rich = |effort: &Effort| effort.verdict.count >= MANY_SOLUTIONS;
        if tree.seed.is_none() && !(is_rich(&scouted) && tree.limit > MANY_SOLUTIONS) {
            return scouted;
        }
        // Each thread would have to find the same contradiction in every piece that it takes. So the
        // leader starts again alone, and shares the tree only once it has many solutions.
        let effort = self.attempt(start, tree, true, is_rich);
        effort.unwrap_or_else(|_| unreachable!("a rich tree is never abandoned")).after(scouted)
    }

    /// Searches alone until `is_worth_sharing`. Fails if the threads then abandon the search.
    fn attempt(
        &mut self,
        start: Start<'_>,
        tree: &Tree,
        has_tutor: bool,
        is_worth_sharing: impl Fn(&Effort) -> bool,
    ) -> Result<Effort, Effort> {
        let mut effort = Effort::default();
        self.leader.walk.begin([Node::new(start)], tree.seed.into(), has_tutor);
        while !is_worth_sharing(&effort) {
            if effort.verdict.count >= tree.limit
                || tree.is_cancelled()
                || !effort.step(&mut self.leader.walk)
            {
                return Ok(effort);
            }
        }

        self.start_helpers();
        let score = Arc::new(Score::new(Node::new(start), tree.clone(), effort));
        self.leader.explore(&score);
        self.leader.work_until(|shared| shared.ledger.is_settled());
        score.total()
    }

    /// If the system has no threads to give, the leader does all the work.
    pub(crate) fn start_helpers(&mut self) {
        if !self.unstarted.is_empty() {
            self.pool =
                rayon::ThreadPoolBuilder::new().num_threads(self.unstarted.len()).build().ok();
        }
        for mut helper in self.unstarted.drain(..) {
            if let Some(pool) = &self.pool {
                pool.spawn(move || {
                    helper.work_until(|shared| shared.is_disbanded.load(Ordering::Relaxed))
                });
            }
        }
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        self.leader.shared.is_disbanded.store(true, Ordering::Relaxed);
        self.leader.shared.ledger.wake();
    }
}

struct Member {
    number: usize,
    deque: Worker<Task>,
    walk: Walk,
    shared: Arc<Shared>,
}

impl Member {
    fn is_alone(&self) -> bool {
        self.shared.stealers.len() == 1
    }

    fn work_until(&mut self, is_done: impl Fn(&Shared) -> bool) {
        let mut idle_since = None;
        while !is_done(&self.shared) {
            if let Some(task) = self.deque.pop().or_else(|| self.steal()) {
                let tree = &task.score.tree;
                self.walk.begin([task.node], tree.seed.into(), tree.needs_tutors());
                self.explore(&task.score);
                self.shared.ledger.finish();
                idle_since = None;
            } else if idle_since.get_or_insert_with(Instant::now).elapsed() < SPIN_TIME {
                // With more threads than cores, a busy one may be waiting for this core.
                std::thread::yield_now();
            } else {
                let shared = &*self.shared;
                shared.ledger.sleep(|| {
                    is_done(shared) || shared.stealers.iter().any(|deque| !deque.is_empty())
                });
                idle_since = None;
            }
        }
    }

    fn steal(&self) -> Option<Task> {
        // Each thread starts with the deque after its own, so that they do not all try the same
        // one.
        let (before, after) = self.shared.stealers.split_at(self.number);
        let task = after[1..].iter().chain(before).find_map(|deque| deque.steal().success())?;
        task.score.add(&mut Effort { steals: 1, ..Effort::default() });
        Some(task)
    }

    /// Finishes the walk, except for what is given away, or until the answer is known.
    fn explore(&mut self, score: &Arc<Score>) {
        let mut effort = Effort::default();
        while !score.is_decided() && effort.step(&mut self.walk) {
            if effort.verdict.count >= score.solutions_per_report()
                || effort.nodes >= NODES_PER_REPORT
            {
                score.report(&mut effort);
            }

            if !self.is_alone()
                && self.deque.is_empty()
                && let Some(node) = self.walk.give_oldest()
            {
                self.shared
                    .ledger
                    .offer(|| self.deque.push(Task { node, score: Arc::clone(score) }));
            }
        }
        score.report(&mut effort);
    }
}

impl Effort {
    /// Visits a node and counts it. False if there is none.
    #[inline]
    fn step(&mut self, walk: &mut Walk) -> bool {
        let Some(step) = walk.step() else { return false };
        step.add_to(&mut self.verdict);
        self.nodes += 1;
        true
    }
}

#[cfg(test)]
mod tests {

    use std::thread;

    use super::*;
    use crate::board::samples;
    use crate::solve::{Backend, Solver};

    /// The lane kernel gives the expected counts, on both sides of what makes a tree rich.
    #[test]
    fn the_scout_finds_each_solution_once() {
        let mut puzzle = samples::typical().nth(2).unwrap();
        let mut solutions = 0;
        while solutions <= MANY_SOLUTIONS {
            solutions = Solver::count_on_lanes(&puzzle);
            for limit in [1, 2, MANY_SOLUTIONS] {
                let mut scout = scout::Scout::new(Node::new(Start::Clues(&puzzle)));
                assert!((1..1000).any(|turn| scout.has_won(turn << 20, limit)));
                let verdict = scout.verdict;
                assert_eq!(verdict.count, solutions.min(limit));
                assert!(verdict.solution.solves(&puzzle));
            }
            puzzle.set(puzzle.filled_locations().next().unwrap(), None);
        }
    }

    /// Cancellation lands anywhere in a search, on more threads than there are cores. Every search
    /// that was not cancelled must visit exactly the nodes that one thread does.
    #[test]
    fn no_node_is_lost_or_repeated_under_stress() {
        let mut puzzle = samples::typical().nth(1).unwrap();
        // The count comes from the lane kernel, which shares no search code with this.
        let count = Solver::count_on_lanes;
        while count(&puzzle) < 2000 {
            puzzle.set(puzzle.filled_locations().next().unwrap(), None);
        }
        let solutions = count(&puzzle);
        for (threads, seed) in [(2, None), (5, Some(1)), (16, None), (48, Some(2))] {
            let tree = Tree {
                limit: u64::MAX,
                seed,
                backend: Backend::best(),
                cancel: Some(Arc::default()),
            };
            let cancel = tree.cancel.clone().unwrap();
            let alone = Team::new(1).search(Start::Clues(&puzzle), &tree);
            assert_eq!(alone.verdict.count, solutions);
            let mut team = Team::new(threads);
            let mut steals = 0;
            for round in 0..5u64 {
                let interrupted = thread::scope(|scope| {
                    scope.spawn(|| {
                        thread::sleep(Duration::from_micros(round * 7919 % 3000));
                        cancel.store(true, Ordering::Relaxed);
                    });
                    team.search(Start::Clues(&puzzle), &tree)
                });
                assert!(interrupted.nodes <= alone.nodes && interrupted.verdict.count <= solutions);
                cancel.store(false, Ordering::Relaxed);

                let whole = team.search(Start::Clues(&puzzle), &tree);
                assert_eq!((whole.verdict.count, whole.nodes), (solutions, alone.nodes));
                steals += whole.steals;
                let limit = 1 + round * 471;
                let limited = team.search(Start::Clues(&puzzle), &Tree { limit, ..tree.clone() });
                assert!(limited.verdict.count == limit && limited.verdict.solution.solves(&puzzle));
            }
            assert!(steals > 0);
        }
    }
}
