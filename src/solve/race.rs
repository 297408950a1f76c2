//! One grid on several threads: learners that race, each in its own order.
//!
//! Splitting the tree, as for a board, suits a plain search. A learner starts over every few dozen
//! dead ends, so it has no lasting tree to split. Its progress is what it has learned, and so that
//! is what the threads share.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use super::count::Counter;
use super::learn::{Learner, Lesson};
use super::search::{Effort, Start, Verdict};
use super::speculate::Tree;
use crate::board::Grid;
use crate::locks::{lock, unpoisoned};
use crate::stop::Stop;

/// The dead ends between two exchanges. The first turn is taken alone, and most grids need no more.
const TURN: u64 = 32;

/// A learner slows down with each solution that it must avoid. Beyond so many, the lanes count.
const MANY_SOLUTIONS: u64 = 64;

/// The calling thread and its helpers, for one grid after another.
pub(crate) struct Race {
    threads: usize,
    shares: bool,
    /// Started when a search first needs it.
    pool: Option<rayon::ThreadPool>,
}

impl Race {
    pub(crate) fn new(threads: usize) -> Self {
        Self { threads, shares: true, pool: None }
    }

    /// The obvious way, for comparison: each thread keeps what it learns to itself.
    #[cfg(feature = "batch")]
    pub(crate) fn without_sharing(self) -> Self {
        Self { shares: false, ..self }
    }

    /// If the system has no threads to give, the caller does all the work.
    pub(crate) fn start_helpers(&mut self) {
        if self.threads > 1 && self.pool.is_none() {
            self.pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        }
    }

    /// When this returns, no thread is still working on the grid. Once `stop` says true, it returns
    /// what it has, which is then no answer.
    pub(crate) fn search(
        &mut self,
        start: Start<'_, Grid>,
        tree: &Tree,
        stop: Stop<'_>,
    ) -> Effort<Grid> {
        let candidates = start.candidates();
        let shape = candidates.shape;
        let inboxes = vec![Vec::new(); self.threads.max(1)];
        let course = Course {
            limit: tree.limit.min(MANY_SOLUTIONS),
            stop,
            is_over: AtomicBool::new(false),
            findings: Mutex::new(Findings { inboxes, ..Findings::default() }),
        };
        let mut leader = Racer { number: 0, learner: Learner::new(candidates) };
        if let Some(seed) = tree.seed {
            leader.learner.shuffle(seed);
        }
        if course.take_turn(&mut leader) {
            self.start_helpers();
            self.run(&course, leader, tree.seed.unwrap_or(0));
        }

        let findings = unpoisoned(course.findings.into_inner());
        let mut verdict = Verdict { guesses: findings.guesses, ..Verdict::none(shape) };
        for solution in findings.solutions.into_iter().take(course.limit as usize) {
            verdict.add_solution(|| solution);
        }
        if verdict.count == course.limit && course.limit < tree.limit {
            verdict.count =
                self.count(&Counter::new(tree.backend, shape.into(), tree.limit, stop), start);
        }
        Effort {
            nodes: 1 + verdict.guesses + findings.dead_ends,
            steals: findings.adopted,
            verdict,
        }
    }

    fn run(&self, course: &Course<'_>, mut leader: Racer, seed: u64) {
        let finish = |mut runner: Racer| while course.take_turn(&mut runner) {};
        let Some(pool) = &self.pool else { return finish(leader) };
        if self.shares {
            leader.learner.keep_lessons();
        }
        pool.in_place_scope(|scope| {
            for number in 1..self.threads {
                let mut learner = leader.learner.clone();
                learner.shuffle(seed.wrapping_add(number as u64));
                scope.spawn(move |_| finish(Racer { number, learner }));
            }
            finish(leader);
        });
    }

    fn count(&mut self, counter: &Counter<'_>, start: Start<'_, Grid>) -> u64 {
        let stop = counter.stop;
        self.start_helpers();
        let mut counts = counter.count_each(&[Some(start)], &|| self.pool.is_none() && !stop());
        if let Some(pool) = &self.pool {
            pool.install(|| counter.finish_counts(&mut counts, &|_| !stop()));
        }
        counts[0].found()
    }
}

struct Racer {
    number: usize,
    learner: Learner,
}

/// What the runners of one search have in common.
struct Course<'a> {
    limit: u64,
    stop: Stop<'a>,
    is_over: AtomicBool,
    findings: Mutex<Findings>,
}

#[derive(Default)]
struct Findings {
    /// Two runners may find the same one.
    solutions: BTreeSet<Grid>,
    /// For each runner, what the others have learned since its last turn.
    inboxes: Vec<Vec<Lesson>>,
    guesses: u64,
    dead_ends: u64,
    adopted: u64,
}

impl Course<'_> {
    /// Searches for a turn, and exchanges findings. False once the race is over.
    fn take_turn(&self, runner: &mut Racer) -> bool {
        let Racer { number, learner } = runner;
        let end = learner.dead_ends() + TURN;
        while learner.dead_ends() < end && !self.is_over.load(Ordering::Relaxed) {
            let (earlier, mut guesses) = (learner.dead_ends(), 0);
            let result = learner.next_within(end - earlier, &mut guesses);

            // A lesson may rest on a solution being ruled out, so both are told under one lock.
            let mut findings = lock(&self.findings);
            findings.guesses += guesses;
            findings.dead_ends += learner.dead_ends() - earlier;
            let is_exhausted = result == Poll::Ready(None);
            if let Poll::Ready(Some(solution)) = result {
                findings.solutions.insert(solution);
            }
            for lesson in learner.take_lessons() {
                let others = findings.inboxes.iter_mut().enumerate().filter(|(to, _)| to != number);
                others.for_each(|(_, inbox)| inbox.push(lesson.clone()));
            }
            let news = std::mem::take(&mut findings.inboxes[*number]);
            findings.adopted += news.len() as u64;
            let has_enough = findings.solutions.len() as u64 >= self.limit;
            drop(findings);

            if is_exhausted || has_enough || (self.stop)() {
                self.is_over.store(true, Ordering::Relaxed);
            }
            news.iter().for_each(|lesson| learner.adopt(lesson));
        }
        !self.is_over.load(Ordering::Relaxed)
    }
}
