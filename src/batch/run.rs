//! Drives any job: pieces through the pipeline, and their text into the destination.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::Error;
use super::checkpoint::Position;
use super::output::Destination;
use super::tally::{Count, Tally};
use crate::pipeline::{self, Inlet};

/// How long a piece should take. Lanes idle at the end of each, which favours long ones;
/// sharing the last of the work between threads, and stopping promptly, favour short ones.
const PIECE_TIME: Duration = Duration::from_millis(25);

/// The most units in a piece, which bounds memory.
const LARGEST_PIECE: usize = 4096;

/// Something that a running job has to tell.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More output is written.
    #[non_exhaustive]
    Progress {
        /// The records done, those of a resumed run included.
        records: u64,
        /// The share of the job that is done, from 0 to 1, if its size is known.
        fraction: Option<f64>,
    },
    /// How a search for puzzles within a range of clues is faring, in this run.
    #[non_exhaustive]
    Yield {
        /// The grids that have been cut.
        attempts: u64,
        /// Those that ended within the range.
        accepted: u64,
    },
    /// The running count of a puzzle with very many solutions.
    #[non_exhaustive]
    Counting {
        /// The input's name.
        input: &'a str,
        /// The puzzle's line, from 1.
        line: u64,
        /// The solutions so far.
        solutions: u64,
    },
    /// A record is not a puzzle.
    #[non_exhaustive]
    Invalid {
        /// The input's name.
        input: &'a str,
        /// The line, from 1.
        line: u64,
        /// What is wrong, for people to read.
        reason: &'a dyn std::error::Error,
    },
    /// The job goes on from an earlier run.
    #[non_exhaustive]
    Resumed {
        /// The records that the earlier run did.
        records: u64,
    },
    /// The job starts afresh, although an earlier run had left a part.
    Restarted,
    /// The job is about to fail, and its finished part is kept. A split tells of each of its files.
    #[non_exhaustive]
    Suspended {
        /// The records that are done.
        records: u64,
        /// The file that holds them.
        partial: &'a Path,
        /// Whether this kind of job can be resumed.
        is_resumable: bool,
    },
}

pub(super) type Observer<'a> = dyn FnMut(Event<'_>) + Send + 'a;

/// The world outside a run, as any of its threads sees it.
pub(super) struct Monitor<'a> {
    observer: Mutex<&'a mut Observer<'a>>,
    cancel: &'a AtomicBool,
    has_failed: AtomicBool,
    threads: NonZeroUsize,
    /// For work that one piece spreads over all threads, while the others wait for it.
    pool: OnceLock<rayon::ThreadPool>,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(
        observer: &'a mut Observer<'a>,
        cancel: &'a AtomicBool,
        threads: NonZeroUsize,
    ) -> Self {
        Self {
            observer: Mutex::new(observer),
            cancel,
            has_failed: AtomicBool::new(false),
            threads,
            pool: OnceLock::new(),
        }
    }

    pub(super) fn tell(&self, event: Event<'_>) {
        self.observer.lock().unwrap_or_else(PoisonError::into_inner)(event);
    }

    pub(super) fn on_all_threads<T: Send>(
        &self,
        work: impl FnOnce() -> T + Send,
    ) -> Result<T, Error> {
        let pool = match self.pool.get() {
            Some(pool) => pool,
            None => pool(self.threads.get()).map(|pool| self.pool.get_or_init(|| pool))?,
        };
        Ok(pool.install(work))
    }

    /// Whether long work should be abandoned.
    pub(super) fn is_stopping(&self) -> bool {
        self.cancel.load(Ordering::Relaxed) || self.has_failed.load(Ordering::Relaxed)
    }
}

pub(super) fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|cause| Error::no_threads(threads, &cause))
}

/// What a worker makes of a piece.
#[derive(Default)]
pub(super) struct Product {
    pub(super) text: Vec<u8>,
    /// What follows `text` in each part of a split.
    pub(super) parts: Vec<Vec<u8>>,
    pub(super) tally: Tally,
    /// Where the work stopped before the piece's end, and why. The job ends there.
    pub(super) cut_short: Option<(Position, Error)>,
}

/// The work in one piece of a job. Its buffers are used again and again.
pub(super) trait Work: Default + Send {
    /// Room to work in, which stays with one thread.
    type Scratch: Default;

    /// Does the work, on any thread.
    fn perform(
        &mut self,
        scratch: &mut Self::Scratch,
        product: &mut Product,
        monitor: &Monitor<'_>,
    );

    /// Whether the worker left something to be done in the piece's turn.
    fn has_more(&self) -> bool {
        false
    }

    /// Does some of that, once the text so far has gone out.
    fn go_on(&mut self, _: &mut Product, _: &Monitor<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Tells what there is to tell, in order, once the product is written.
    fn report(&mut self, _: &Monitor<'_>) {}
}

/// Where a piece leaves the job.
#[derive(Clone, Copy, Default)]
pub(super) struct Milestone {
    pub(super) position: Position,
    pub(super) fraction: Option<f64>,
    /// The units in the piece.
    pub(super) size: usize,
}

#[derive(Default)]
struct Piece<W> {
    work: W,
    product: Product,
    milestone: Milestone,
}

/// The producer's side of a run.
pub(super) struct Feeder<'a, W> {
    inlet: &'a mut Inlet<'a, Piece<W>>,
    pace: &'a AtomicUsize,
    cancel: &'a AtomicBool,
    /// Goes out ahead of the next piece's text.
    pub(super) header: Vec<u8>,
}

impl<W> Feeder<'_, W> {
    /// How many units would lately have made a piece of the right length; 0 at first.
    /// Output never depends on this.
    pub(super) fn pace(&self) -> usize {
        self.pace.load(Ordering::Relaxed)
    }

    /// Breaks if the job is cancelled or has failed.
    pub(super) fn send(
        &mut self,
        milestone: Milestone,
        mut fill: impl FnMut(&mut W),
    ) -> ControlFlow<()> {
        if self.cancel.load(Ordering::Relaxed) {
            return ControlFlow::Break(());
        }
        (self.inlet)(&mut |piece| {
            fill(&mut piece.work);
            piece.milestone = milestone;
            piece.product.tally = Tally::default();
            piece.product.text.clear();
            piece.product.text.append(&mut self.header);
        })
    }
}

pub(super) struct Run<'a, 'b> {
    pub(super) destination: Destination<'b>,
    pub(super) monitor: Monitor<'a>,
    pub(super) threads: NonZeroUsize,
}

impl Run<'_, '_> {
    /// Runs the pieces that `produce` sends, and gives the whole job's tally.
    /// When a send breaks, `produce` returns [`Error::Interrupted`].
    pub(super) fn drive<W: Work>(
        self,
        produce: impl FnOnce(&mut Feeder<'_, W>) -> Result<(), Error>,
    ) -> Result<Tally, Error> {
        self.drive_and_conclude(produce, |(), _, _| Ok(String::new()))
    }

    /// Like [`drive`](Self::drive). After the last piece, `conclude` may add to the tally, and
    /// gives the text that ends the output of a job that cannot be resumed.
    pub(super) fn drive_and_conclude<W: Work, T>(
        self,
        produce: impl FnOnce(&mut Feeder<'_, W>) -> Result<T, Error>,
        conclude: impl FnOnce(T, &mut Tally, &Monitor<'_>) -> Result<String, Error>,
    ) -> Result<Tally, Error> {
        let Self { mut destination, monitor, threads } = self;
        let mut total = Tally::default();
        if let Some(earlier) = destination.earlier_work() {
            total = earlier.tally.clone();
            monitor.tell(Event::Resumed { records: total.get(Count::Records) });
        } else if destination.discarded_earlier_work() {
            monitor.tell(Event::Restarted);
        }

        let pace = AtomicUsize::new(0);
        let mut failure = None;
        let produced = pipeline::run(
            threads,
            |inlet| {
                produce(&mut Feeder {
                    inlet,
                    pace: &pace,
                    cancel: monitor.cancel,
                    header: Vec::new(),
                })
            },
            |piece: &mut Piece<W>, scratch| {
                let start = Instant::now();
                piece.work.perform(scratch, &mut piece.product, &monitor);
                let size =
                    piece.milestone.size as f64 * PIECE_TIME.div_duration_f64(start.elapsed());
                pace.store((size as usize).min(LARGEST_PIECE), Ordering::Relaxed);
            },
            |piece| {
                failure = piece.deliver(&mut destination, &mut total, &monitor).err();
                monitor.has_failed.store(failure.is_some(), Ordering::Relaxed);
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );

        let result = match (failure, produced) {
            (Some(failure), _) => Err(failure),
            (None, Err(error)) => Err(Error::no_threads(threads.get(), &error)),
            // Ctrl-C also ends the program that feeds a pipe, and that is not the input's real end.
            (None, Ok(_)) if monitor.is_stopping() => Err(Error::Interrupted),
            (None, Ok(result)) => result
                .and_then(|produced| conclude(produced, &mut total, &monitor))
                .and_then(|ending| destination.write_ahead(&mut ending.into()))
                .and_then(|()| destination.finish()),
        };
        let is_resumable = destination.is_resumable();
        for partial in if result.is_err() { destination.suspend() } else { Vec::new() } {
            monitor.tell(Event::Suspended {
                records: total.get(Count::Records),
                partial: &partial,
                is_resumable,
            });
        }
        result.map(|()| total)
    }
}

impl<W: Work> Piece<W> {
    fn deliver(
        &mut self,
        destination: &mut Destination<'_>,
        total: &mut Tally,
        monitor: &Monitor<'_>,
    ) -> Result<(), Error> {
        while self.work.has_more() {
            destination.write_ahead(&mut self.product.text)?;
            if let Err(error) = self.work.go_on(&mut self.product, monitor) {
                return destination.write_ahead(&mut self.product.text).and(Err(error));
            }
        }
        let Product { text, parts, tally, cut_short } = &mut self.product;
        let (position, error) = cut_short.take().unzip();
        tally.merge(total);
        destination.write(text, position.unwrap_or(self.milestone.position), tally)?;
        destination.write_parts(parts)?;
        total.clone_from(tally);
        monitor.tell(Event::Progress {
            records: total.get(Count::Records),
            fraction: self.milestone.fraction,
        });
        self.work.report(monitor);
        error.map_or(Ok(()), Err)
    }
}
