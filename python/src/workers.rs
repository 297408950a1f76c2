//! Threads that last for one call, while the caller's thread listens for Ctrl-C.
//!
//! A forked child inherits a pool but none of its threads, and would wait on it for ever. So no pool
//! outlives a call, and rayon's global one is never started.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// The threads that a call may use: a number, or `None` for all cores.
#[derive(Clone, Copy, FromPyObject)]
pub struct Workers(Option<NonZeroUsize>);

/// Raised once the result of a block is no longer wanted.
pub type Stop = Arc<AtomicBool>;

impl Workers {
    pub fn count(self) -> NonZeroUsize {
        self.0.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    /// The rows in a block, so that every thread has some.
    pub fn block_size(self, rows: usize, largest: usize) -> usize {
        rows.div_ceil(self.count().get()).clamp(1, largest)
    }

    /// Does `work` on each block, without the GIL. Of several errors, the first block's is given.
    pub fn run<B: Send>(
        self,
        py: Python<'_>,
        blocks: impl ExactSizeIterator<Item = B> + Send,
        work: impl Fn(B, &Stop) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let threads = match blocks.len() {
            few @ 0..=1 => few,
            many => many.min(self.count().get()),
        };
        // On a larger pool the library would split each block again, and leave lanes idle.
        Self::serve(py, threads, 1, blocks, work)
    }

    /// Like [`run`](Self::run), with one block at a time on a rayon pool of all the threads.
    pub fn share<B: Send>(
        self,
        py: Python<'_>,
        blocks: impl Iterator<Item = B> + Send,
        work: impl Fn(B, &Stop) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        Self::serve(py, 1, self.count().get(), blocks, work)
    }

    /// Works on so many blocks at once, each on a pool of its own.
    fn serve<B: Send>(
        py: Python<'_>,
        threads: usize,
        pool_size: usize,
        blocks: impl Iterator<Item = B> + Send,
        work: impl Fn(B, &Stop) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let queue = Mutex::new(Queue::new(blocks, threads));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let take = |worker| lock().take(worker);
        let serve = |worker| {
            while let Some((number, block, stop)) = take(worker) {
                if let Err(error) = work(block, &stop) {
                    lock().fail(Some(number), error);
                }
            }
        };
        py.detach(|| {
            thread::scope(|scope| {
                let (alive, all_done) = mpsc::channel::<()>();
                let mut handles = Vec::new();
                for worker in 0..threads {
                    let alive = alive.clone();
                    let body = move || {
                        on_own_pool(pool_size, || serve(worker))
                            .unwrap_or_else(|e| lock().fail(None, e));
                        drop(alive);
                    };
                    match thread::Builder::new().spawn_scoped(scope, body) {
                        Ok(handle) => handles.push(handle),
                        Err(error) => lock().fail(None, no_thread(error)),
                    }
                }
                drop(alive);
                if let Err(interrupt) = listen(&all_done) {
                    lock().fail(None, interrupt);
                }
                for handle in handles {
                    handle.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                }
            });
        });
        lock().failure.take().map_or(Ok(()), |(_, error)| Err(error))
    }
}

/// Hands out blocks in order, until something fails.
struct Queue<I> {
    blocks: std::iter::Enumerate<I>,
    /// Each worker's current block, and its flag.
    running: Vec<(usize, Stop)>,
    /// The block to blame, or `None` for the call as a whole, which sorts first.
    failure: Option<(Option<usize>, PyErr)>,
}

impl<I: Iterator> Queue<I> {
    fn new(blocks: I, workers: usize) -> Self {
        let running = (0..workers).map(|_| (0, Stop::default())).collect();
        Self { blocks: blocks.enumerate(), running, failure: None }
    }

    fn take(&mut self, worker: usize) -> Option<(usize, I::Item, Stop)> {
        let (number, block) = self.blocks.next().filter(|_| self.failure.is_none())?;
        let (current, stop) = &mut self.running[worker];
        *current = number;
        Some((number, block, Arc::clone(stop)))
    }

    /// Earlier blocks go on, so which error is raised does not depend on timing.
    fn fail(&mut self, block: Option<usize>, error: PyErr) {
        for (_, stop) in self.running.iter().filter(|(current, _)| Some(*current) > block) {
            stop.store(true, Ordering::Relaxed);
        }
        if self.failure.as_ref().is_none_or(|(earlier, _)| block < *earlier) {
            self.failure = Some((block, error));
        }
    }
}

fn on_own_pool(threads: usize, work: impl FnOnce() + Send) -> PyResult<()> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.build_scoped(ThreadBuilder::run, |pool| pool.install(work)).map_err(no_thread)
}

pub fn no_thread(cause: impl std::error::Error) -> PyErr {
    PyRuntimeError::new_err(format!("cannot start a thread: {cause}"))
}

/// Waits for a message, or for all senders to go, and runs Python's signal handlers meanwhile.
/// The GIL must be released.
pub fn listen<T>(receiver: &Receiver<T>) -> PyResult<Option<T>> {
    loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            // A daemon thread may outlive the interpreter.
            Err(RecvTimeoutError::Timeout) => {
                Python::try_attach(|py| py.check_signals()).transpose()?;
            }
            received => return Ok(received.ok()),
        }
    }
}
