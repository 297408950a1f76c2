//! An ordered parallel map over a stream, in bounded memory.
//!
//! ```text
//!  producer ──▶ a rayon task for each piece ──▶ consumer, in the order produced
//!     ▲                                            │
//!     └──────────────── spare pieces ◀─────────────┘
//! ```
//!
//! A fixed number of pieces goes round. When a piece is slow, or the consumer is, the producer
//! runs out of spares and waits, so memory does not grow.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread;

use crossbeam_channel::{Receiver, bounded};

/// The producer's end of a pipeline.
pub(crate) trait Inlet<P> {
    /// Waits for a spare piece, has `fill` prepare it, and sends it on its way.
    /// Breaks once the consumer has.
    fn send(&mut self, fill: &mut dyn FnMut(&mut P)) -> ControlFlow<()>;
}

impl<P, F: FnMut(&mut dyn FnMut(&mut P)) -> ControlFlow<()>> Inlet<P> for F {
    fn send(&mut self, fill: &mut dyn FnMut(&mut P)) -> ControlFlow<()> {
        self(fill)
    }
}

/// Runs `produce` on this thread, `work` on `threads` others, and `consume` on one more.
/// With one thread, all three take turns on this one, and the process uses one core.
///
/// Every piece sent is consumed before this returns, unless `consume` breaks.
pub(crate) fn run<P: Default + Send, T>(
    threads: NonZeroUsize,
    produce: impl FnOnce(&mut dyn Inlet<P>) -> T,
    work: impl Fn(&mut P) + Sync,
    mut consume: impl FnMut(&mut P) -> ControlFlow<()> + Send,
) -> Result<T, rayon::ThreadPoolBuildError> {
    if threads.get() == 1 {
        let mut piece = P::default();
        return Ok(produce(&mut |fill: &mut dyn FnMut(&mut P)| {
            fill(&mut piece);
            work(&mut piece);
            consume(&mut piece)
        }));
    }

    // A pool of its own: the producer blocks, which could starve a pool that it is part of.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build()?;
    let capacity = 3 * threads.get() + 2;
    let (recycle, spares) = bounded(capacity);
    let (promise, promises) = bounded::<Receiver<P>>(capacity);
    for _ in 0..capacity {
        recycle.send(P::default()).expect("the receiver is in scope");
    }

    Ok(thread::scope(|scope| {
        scope.spawn(move || {
            // A promise is broken only by a worker's panic, which the pool's scope passes on.
            for mut piece in promises.iter().map_while(|promised| promised.recv().ok()) {
                if consume(&mut piece).is_break() {
                    break;
                }
                // The producer may be done, and gone.
                let _ = recycle.send(piece);
            }
        });
        let work = &work;
        pool.in_place_scope_fifo(move |pool| {
            produce(&mut move |fill: &mut dyn FnMut(&mut P)| {
                let (done, promised) = bounded(1);
                let (Ok(mut piece), Ok(())) = (spares.recv(), promise.send(promised)) else {
                    return ControlFlow::Break(());
                };
                fill(&mut piece);
                pool.spawn_fifo(move |_| {
                    work(&mut piece);
                    // The consumer may have stopped.
                    let _ = done.send(piece);
                });
                ControlFlow::Continue(())
            })
        })
    }))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;

    fn send_numbers(inlet: &mut dyn Inlet<usize>, sent: &AtomicUsize) {
        for number in 0..500 {
            if inlet.send(&mut |piece| *piece = number).is_break() {
                break;
            }
            sent.fetch_add(1, Ordering::SeqCst);
        }
    }

    #[test]
    fn a_slow_piece_keeps_its_place_and_holds_the_producer_back() {
        for threads in [1, 2, 8] {
            let (sent, mut seen) = (AtomicUsize::new(0), Vec::new());
            let work = |piece: &mut usize| {
                if *piece == 3 {
                    thread::sleep(Duration::from_millis(30));
                }
                *piece *= 2;
            };
            let consume = |piece: &mut usize| {
                assert!(sent.load(Ordering::SeqCst) <= seen.len() + 3 * threads + 2);
                seen.push(*piece);
                ControlFlow::Continue(())
            };
            run(threads.try_into().unwrap(), |inlet| send_numbers(inlet, &sent), work, consume)
                .unwrap();
            assert_eq!(seen, (0..500).map(|number| number * 2).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_consumer_that_stops_stops_the_producer() {
        for threads in [1, 4] {
            let sent = AtomicUsize::new(0);
            let consume = |piece: &mut usize| {
                if *piece == 10 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            run(threads.try_into().unwrap(), |inlet| send_numbers(inlet, &sent), |_| {}, consume)
                .unwrap();
            assert!((10..=25).contains(&sent.into_inner()));
        }
    }

    #[test]
    #[should_panic(expected = "worker failed")]
    fn a_panic_in_a_worker_reaches_the_caller() {
        let sent = AtomicUsize::new(0);
        let work = |piece: &mut usize| assert!(*piece != 7, "worker failed");
        let _ = run(
            3.try_into().unwrap(),
            |inlet| send_numbers(inlet, &sent),
            work,
            |_| ControlFlow::Continue(()),
        );
    }
}
