//! An ordered parallel map over a stream, in bounded memory.
//!
//! ```text
//!  producer ──▶ queue ──▶ workers ──▶ consumer, in the order produced
//!     ▲                                  │
//!     └────────── spare pieces ◀─────────┘
//! ```
//!
//! A *piece* is a reusable buffer of work, and there is a fixed number of them. If a worker or the
//! consumer is slow, the producer runs out of spare pieces and waits, so memory does not grow.
//!
//! No thread is set aside for input or output. The producer works on a piece itself when the queue
//! is full, and whoever finishes the next piece in order consumes it. N threads thus use N cores,
//! and most data stays in the cache of the core that made it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic;
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Builder};

use crossbeam_channel::{Sender, bounded};

use crate::locks::lock;

/// The function by which the producer sends work. It waits for a spare piece, calls its argument to
/// fill the piece, and sends that to the workers. It returns `Break` once the consumer has.
pub(crate) type Inlet<'a, P> = dyn FnMut(&mut dyn FnMut(&mut P)) -> ControlFlow<()> + 'a;

/// Runs `produce` on this thread. `work` and `consume` run on this thread and on up to
/// `threads - 1` helper threads. Each piece that is sent starts one more helper, so a small job
/// starts few. Each thread has its own `S` as scratch space.
///
/// Every piece sent is consumed before this returns, unless `consume` breaks.
pub(crate) fn run<P: Default + Send, S: Default, T>(
    threads: usize,
    produce: impl FnOnce(&mut Inlet<'_, P>) -> T,
    work: impl Fn(&mut P, &mut S) + Sync,
    consume: impl FnMut(&mut P) -> ControlFlow<()> + Send,
) -> T {
    let most_helpers = threads - 1;
    // Two pieces for each helper keep them busy while the producer works on one.
    let (enqueue, queue) = bounded::<(u64, P)>(2 * most_helpers);
    // Besides those two, each helper works on one piece, and may have two finished ones that wait
    // to be consumed in order.
    let pieces = 1 + 5 * most_helpers;
    let (recycle, spares) = bounded(pieces);
    for _ in 0..pieces {
        recycle.send(P::default()).expect("the receiver is in scope");
    }
    let outlet = Outlet(Mutex::new(Order {
        next: 0,
        ready: BTreeMap::new(),
        consume: Some(consume),
        recycle: Some(recycle),
    }));

    let process = |(number, mut piece): (u64, P), scratch: &mut S| {
        let _guard = CloseOnPanic(&outlet);
        if outlet.is_open() {
            work(&mut piece, scratch);
            outlet.deliver(number, piece);
        }
    };
    let help = |scratch: &mut S| queue.iter().for_each(|numbered| process(numbered, scratch));
    thread::scope(|scope| {
        let (mut scratch, mut numbers, mut helpers) = (S::default(), 0.., Vec::new());
        let produced = produce(&mut |fill| {
            let (Ok(mut piece), Some(number), true) =
                (spares.recv(), numbers.next(), outlet.is_open())
            else {
                return ControlFlow::Break(());
            };
            fill(&mut piece);
            if helpers.len() < most_helpers {
                // If the system has no more threads to give, fewer do the work.
                helpers.extend(Builder::new().spawn_scoped(scope, || help(&mut S::default())));
            }
            if helpers.is_empty() {
                process((number, piece), &mut scratch);
            } else if let Err(refused) = enqueue.try_send((number, piece)) {
                process(refused.into_inner(), &mut scratch);
            }
            if outlet.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(enqueue);
        help(&mut scratch);
        for helper in helpers {
            helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
        produced
    })
}

/// Puts finished pieces back in order.
struct Outlet<P, C>(Mutex<Order<P, C>>);

struct Order<P, C> {
    next: u64,
    ready: BTreeMap<u64, P>,
    /// Taken by the thread that is consuming, so that the lock is not held meanwhile.
    consume: Option<C>,
    /// Dropped to close the outlet, which also wakes a producer that waits for a spare.
    recycle: Option<Sender<P>>,
}

impl<P, C> Order<P, C> {
    fn take_next(&mut self) -> Option<P> {
        self.ready.remove(&self.next).inspect(|_| self.next += 1)
    }
}

impl<P, C> Outlet<P, C> {
    fn lock(&self) -> MutexGuard<'_, Order<P, C>> {
        lock(&self.0)
    }

    fn is_open(&self) -> bool {
        self.lock().recycle.is_some()
    }
}

impl<P, C: FnMut(&mut P) -> ControlFlow<()>> Outlet<P, C> {
    /// Adds a finished piece. Then consumes all the pieces that are next in order, unless another
    /// thread is already doing so.
    fn deliver(&self, number: u64, piece: P) {
        let mut order = self.lock();
        order.ready.insert(number, piece);
        let Some(mut consume) = order.consume.take() else { return };
        while let Some(mut piece) = order.take_next() {
            drop(order);
            let flow = consume(&mut piece);
            order = self.lock();
            match (&order.recycle, flow) {
                (Some(recycle), ControlFlow::Continue(())) => drop(recycle.try_send(piece)),
                _ => return order.recycle = None,
            }
        }
        order.consume = Some(consume);
    }
}

/// Without this, the producer would wait for ever for the piece of a thread that panicked.
struct CloseOnPanic<'a, P, C>(&'a Outlet<P, C>);

impl<P, C> Drop for CloseOnPanic<'_, P, C> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.lock().recycle = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;

    fn send_numbers(inlet: &mut Inlet<'_, usize>, sent: &AtomicUsize) {
        for number in 0..500 {
            if inlet(&mut |piece| *piece = number).is_break() {
                break;
            }
            sent.fetch_add(1, Ordering::SeqCst);
        }
    }

    #[test]
    fn a_slow_piece_keeps_its_place_and_holds_the_producer_back() {
        for threads in [1, 2, 8] {
            let (sent, mut seen) = (AtomicUsize::new(0), Vec::new());
            let work = |piece: &mut usize, (): &mut ()| {
                if *piece == 3 {
                    std::thread::sleep(Duration::from_millis(30));
                }
                *piece *= 2;
            };
            let consume = |piece: &mut usize| {
                assert!(sent.load(Ordering::SeqCst) <= seen.len() + 5 * threads);
                seen.push(*piece);
                ControlFlow::Continue(())
            };
            run(threads, |inlet| send_numbers(inlet, &sent), work, consume);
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
            run(threads, |inlet| send_numbers(inlet, &sent), |_, (): &mut ()| {}, consume);
            assert!((10..=30).contains(&sent.into_inner()));
        }
    }

    #[test]
    #[should_panic(expected = "worker failed")]
    fn a_panic_in_a_worker_reaches_the_caller() {
        let sent = AtomicUsize::new(0);
        let work = |piece: &mut usize, (): &mut ()| assert!(*piece != 7, "worker failed");
        run(3, |inlet| send_numbers(inlet, &sent), work, |_| ControlFlow::Continue(()));
    }
}
