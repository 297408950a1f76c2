//! A long search on any number of threads, with the same result on all.
//!
//! After each turn, a strand gives up its oldest state as a new strand. That happens whether or not a
//! thread is free to take it, so the tree does not depend on timing. Threads take the earliest strand
//! that waits, and the turns count in the order in which one thread would have taken them.

use std::sync::Mutex;

use rayon::Scope;

use super::search::Searcher;
use super::strand::Strand;
use crate::board::Grid;
use crate::locks::{lock, unpoisoned};
use crate::solve::Backend;
use crate::solve::search::{Crew, Effort, Start, Verdict, Visit};
use crate::stop::{Stop, Stopped};

/// The turns before a search is divided. Nearly all puzzles need fewer, and so pay nothing.
const TURNS_ALONE: usize = 20;

/// Counts solutions up to `limit`, and tells `visited` of each turn that counts.
pub(crate) fn search(
    backend: Backend,
    start: Start<'_, Grid>,
    limit: u64,
    crew: Crew<'_>,
    stop: Stop<'_>,
    visited: &mut (dyn FnMut(Visit) + Send),
) -> Result<Effort<Grid>, Stopped> {
    let mut searcher = Searcher::reused(start, true);
    let mut verdict = Verdict::none(searcher.shape);
    let is_done = (0..TURNS_ALONE)
        .any(|_| searcher.take_turn(backend, limit, &|_| 0, &mut verdict))
        || searcher.probe(backend, limit, &mut verdict);
    let nodes = searcher.nodes;
    let effort = Effort { verdict, nodes, steals: 0 };
    if is_done {
        visited(Visit { nodes, solutions: effort.verdict.count, branches: 0 });
        searcher.keep_for_reuse();
        return Ok(effort);
    }

    let mut queue =
        Queue { effort, visited, parts: Vec::new(), spares: Vec::new(), workers: 1, numbered: 0 };
    let branches = queue.insert(0, &mut searcher);
    (queue.visited)(Visit { nodes, solutions: 0, branches });
    queue.spares.push(searcher);
    let shared = SharedTree { backend, start, limit, stop, queue: Mutex::new(queue) };
    if !crew(&mut || rayon::scope(|scope| shared.work(Some(scope)))) {
        shared.work(None);
    }
    let Queue { effort, parts, .. } = unpoisoned(shared.queue.into_inner());
    if parts.is_empty() { Ok(effort) } else { Err(Stopped) }
}

/// The times from calling in a thread of the current rayon pool until it could take a strand.
#[cfg(feature = "batch")]
pub(crate) fn time_joining(start: Start<'_, Grid>) -> Vec<std::time::Duration> {
    let time_one = |_| {
        let began = std::time::Instant::now();
        rayon::broadcast(|_| drop(Searcher::new(start, true)));
        began.elapsed()
    };
    (0..21).map(time_one).collect()
}

struct SharedTree<'a> {
    backend: Backend,
    start: Start<'a, Grid>,
    limit: u64,
    stop: Stop<'a>,
    queue: Mutex<Queue<'a>>,
}

struct Queue<'a> {
    /// That of the turns before all `parts`.
    effort: Effort<Grid>,
    visited: &'a mut (dyn FnMut(Visit) + Send),
    /// What is left of the tree. The earliest part is the last.
    parts: Vec<Stretch>,
    /// Searchers that no thread is using. A new one takes as long to make as hundreds of nodes.
    spares: Vec<Box<Searcher>>,
    workers: usize,
    numbered: u64,
}

enum Stretch {
    /// With the thread that made it.
    Waiting(Box<Strand>, Option<usize>),
    /// With a number that no other has.
    Running(u64),
    Done(Box<Verdict<Grid>>, Visit),
}

impl SharedTree<'_> {
    /// Takes turns while strands wait, and calls in another thread when there is one to spare.
    fn work<'scope>(&'scope self, scope: Option<&Scope<'scope>>) {
        let spare = lock(&self.queue).spares.pop();
        let mut searcher = spare.unwrap_or_else(|| Searcher::new(self.start, true));
        let mut queue = lock(&self.queue);
        while let Some(number) = queue.take_earliest(&mut searcher) {
            if let Some(scope) = scope
                && queue.workers < rayon::current_num_threads()
                && queue.parts.iter().any(|part| matches!(part, Stretch::Waiting(..)))
            {
                queue.workers += 1;
                scope.spawn(|scope| self.work(Some(scope)));
            }
            drop(queue);
            if (self.stop)() {
                return;
            }
            let mut verdict = Verdict::none(searcher.shape);
            searcher.take_turn(self.backend, self.limit, &|_| 0, &mut verdict);
            queue = lock(&self.queue);
            queue.finish(number, verdict, &mut searcher, self.limit);
        }
        queue.workers -= 1;
        queue.spares.push(searcher);
    }
}

impl Queue<'_> {
    /// Gives a strand to `searcher`, and says the number that its place now has.
    fn take_earliest(&mut self, searcher: &mut Searcher) -> Option<u64> {
        let part = self.parts.iter_mut().rfind(|part| matches!(part, Stretch::Waiting(..)))?;
        self.numbered += 1;
        if let Stretch::Waiting(strand, maker) =
            std::mem::replace(part, Stretch::Running(self.numbered))
        {
            (searcher.strand, searcher.nodes) = (*strand, 0);
            self.effort.steals +=
                u64::from(maker.is_some() && maker != rayon::current_thread_index());
        }
        Some(self.numbered)
    }

    /// Puts what is left of the searcher's strand at a place, as up to two. Says how many.
    fn insert(&mut self, place: usize, searcher: &mut Searcher) -> u8 {
        let mut rest = std::mem::replace(&mut searcher.strand, Strand::new(0));
        let strands =
            rest.split().into_iter().chain(Some(rest).filter(|it| !it.changes.is_empty()));
        let before = self.parts.len();
        let waiting = |strand| Stretch::Waiting(Box::new(strand), rayon::current_thread_index());
        self.parts.splice(place..place, strands.map(waiting));
        (self.parts.len() - before) as u8
    }

    fn finish(&mut self, number: u64, verdict: Verdict<Grid>, searcher: &mut Searcher, limit: u64) {
        let is_it = |part: &Stretch| matches!(part, Stretch::Running(own) if *own == number);
        let Some(place) = self.parts.iter().rposition(is_it) else {
            // The answer came first.
            return self.effort.nodes += searcher.nodes;
        };
        let branches = self.insert(place, searcher);
        let visit = Visit { nodes: searcher.nodes, solutions: verdict.count, branches };
        self.parts[place + usize::from(branches)] = Stretch::Done(verdict.into(), visit);
        self.effort.nodes += visit.nodes;
        while let Some(Stretch::Done(verdict, visit)) =
            self.parts.pop_if(|part| matches!(part, Stretch::Done(..)))
        {
            (self.visited)(visit);
            self.effort.verdict.add(&verdict, limit);
            if self.effort.verdict.count == limit {
                self.parts.clear();
            }
        }
    }
}
