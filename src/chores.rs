//! *Chores*: slow work, such as compressing, that the thread which writes the output can leave for
//! any other thread to do.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use crate::locks::lock;

/// The chores of one job that no thread has started.
#[derive(Clone)]
pub(crate) struct Chores {
    waiting: Arc<Mutex<VecDeque<Weak<dyn Runnable>>>>,
    threads: usize,
}

/// A handle to the result of one chore. If no other thread does the work, the handle's owner does.
pub(crate) struct Chore<T>(Arc<Mutex<State<T>>>);

struct State<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    result: Option<T>,
}

trait Runnable: Send + Sync {
    /// Does the work, or waits for the thread that is doing it.
    fn run(&self);
}

impl<T: Send> Runnable for Mutex<State<T>> {
    fn run(&self) {
        let mut state = lock(self);
        if let Some(work) = state.work.take() {
            state.result = Some(work());
        }
    }
}

impl Chores {
    pub(crate) fn new(threads: usize) -> Self {
        Self { waiting: Arc::default(), threads }
    }

    /// How many unfinished chores it takes to keep every thread busy. An owner that has more than
    /// this should finish its oldest.
    pub(crate) fn enough(&self) -> usize {
        2 * (self.threads - 1)
    }

    pub(crate) fn add<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Chore<T> {
        let state = Arc::new(Mutex::new(State { work: Some(Box::new(work)), result: None }));
        let mut waiting = lock(&self.waiting);
        waiting.retain(|chore| chore.strong_count() > 0);
        waiting.push_back(Arc::downgrade(&state) as Weak<dyn Runnable>);
        Chore(state)
    }

    /// Does chores on this thread until none is waiting.
    pub(crate) fn help(&self) {
        let next = || lock(&self.waiting).pop_front();
        std::iter::from_fn(next).filter_map(|chore| chore.upgrade()).for_each(|chore| chore.run());
    }
}

impl<T: Send> Chore<T> {
    pub(crate) fn is_done(&self) -> bool {
        self.0.try_lock().is_ok_and(|state| state.result.is_some())
    }

    pub(crate) fn finish(self) -> T {
        self.0.run();
        lock(&self.0).result.take().expect("the thread that did this chore panicked")
    }
}
