//! Drives any job: pieces through the pipeline, and their text into the destination.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::Error;
use super::checkpoint::Position;
use super::output::Destination;
use super::tally::{Count, Tally};
use crate::pipeline::{self, Inlet};

/// How long a piece should take. Lanes idle at the end of each, which favours long ones;
/// sharing the last of the work between threads, and stopping promptly, favour short ones.
const PIECE_TIME: Duration = Duration::from_millis(25);

/// Bounds on the units in a piece. The upper one bounds memory.
const PIECE_SIZES: (usize, usize) = (128, 4096);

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
    /// The job is about to fail, and its finished part is kept.
    #[non_exhaustive]
    Suspended {
        /// The records that are done.
        records: u64,
        /// The file that holds them.
        partial: &'a Path,
    },
}

pub(super) type Observer<'a> = dyn FnMut(Event<'_>) + Send + 'a;

/// What a worker makes of a piece.
#[derive(Default)]
pub(super) struct Product {
    pub(super) text: Vec<u8>,
    pub(super) tally: Tally,
}

/// The work in one piece of a job. Its buffers are used again and again.
pub(super) trait Work: Default + Send {
    /// Room to work in, which stays with one thread.
    type Scratch: Default;

    /// Does the work, on any thread.
    fn perform(&mut self, scratch: &mut Self::Scratch, product: &mut Product);

    /// Tells what there is to tell, in order, once the product is written.
    fn report(&mut self, observer: &mut Observer<'_>);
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
    took: Duration,
}

/// The producer's side of a run.
pub(super) struct Feeder<'a, W> {
    inlet: &'a mut Inlet<'a, Piece<W>>,
    appetite: &'a AtomicUsize,
    cancel: &'a AtomicBool,
    /// Goes out ahead of the next piece's text.
    pub(super) header: Vec<u8>,
}

impl<W> Feeder<'_, W> {
    /// The units that the next piece should have. Output never depends on this.
    pub(super) fn appetite(&self) -> usize {
        self.appetite.load(Ordering::Relaxed)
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
    pub(super) observer: &'a mut Observer<'a>,
    pub(super) threads: NonZeroUsize,
    pub(super) cancel: &'a AtomicBool,
}

impl Run<'_, '_> {
    /// Runs the pieces that `produce` sends, and gives the whole job's tally.
    /// When a send breaks, `produce` returns [`Error::Interrupted`].
    pub(super) fn drive<W: Work>(
        mut self,
        produce: impl FnOnce(&mut Feeder<'_, W>) -> Result<(), Error>,
    ) -> Result<Tally, Error> {
        let mut total = Tally::default();
        if let Some(earlier) = self.destination.earlier_work() {
            total = earlier.tally.clone();
            (self.observer)(Event::Resumed { records: total.get(Count::Records) });
        } else if self.destination.discarded_earlier_work() {
            (self.observer)(Event::Restarted);
        }

        let (appetite, cancel) = (AtomicUsize::new(PIECE_SIZES.0), self.cancel);
        let mut failure = None;
        let produced = pipeline::run(
            self.threads,
            |inlet| produce(&mut Feeder { inlet, appetite: &appetite, cancel, header: Vec::new() }),
            |piece: &mut Piece<W>, scratch| {
                let start = Instant::now();
                piece.work.perform(scratch, &mut piece.product);
                piece.took = start.elapsed();
            },
            |piece| {
                let size = piece.milestone.size as f64 * PIECE_TIME.div_duration_f64(piece.took);
                appetite
                    .store((size as usize).clamp(PIECE_SIZES.0, PIECE_SIZES.1), Ordering::Relaxed);
                failure = self.deliver(piece, &mut total).err();
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );

        let result = match (failure, produced) {
            (Some(failure), _) => Err(failure),
            (None, Err(error)) => {
                Err(Error::Refused(format!("cannot start {} threads: {error}", self.threads)))
            }
            // Ctrl-C also ends the program that feeds a pipe, and that is not the input's real end.
            (None, Ok(_)) if cancel.load(Ordering::Relaxed) => Err(Error::Interrupted),
            (None, Ok(result)) => result.and_then(|()| self.destination.finish()),
        };
        if result.is_err()
            && let Some(partial) = self.destination.suspend()
        {
            (self.observer)(Event::Suspended {
                records: total.get(Count::Records),
                partial: &partial,
            });
        }
        result.map(|()| total)
    }

    fn deliver<W: Work>(&mut self, piece: &mut Piece<W>, total: &mut Tally) -> Result<(), Error> {
        piece.product.tally.merge(total);
        self.destination.write(
            &piece.product.text,
            piece.milestone.position,
            &piece.product.tally,
        )?;
        total.clone_from(&piece.product.tally);
        (self.observer)(Event::Progress {
            records: total.get(Count::Records),
            fraction: piece.milestone.fraction,
        });
        piece.work.report(self.observer);
        Ok(())
    }
}
