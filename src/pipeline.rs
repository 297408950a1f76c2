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
//! The workers are a rayon pool, with a job for each piece. No thread is set aside for input or output.
//! The producer works on the oldest piece itself when the queue is full, and whoever finishes the next
//! piece in order consumes it. N threads thus use N cores, and most data stays in the cache of the core
//! that made it. Pieces are started in order, so each may wait for a step of those before it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Builder};

use crossbeam_channel::{Sender, bounded};
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::locks::lock;

/// The function by which the producer sends work. It waits for a spare piece, calls its argument to
/// fill the piece, and sends that to the workers. It returns `Break` once the consumer has.
pub(crate) type Inlet<'a, P> = dyn FnMut(&mut dyn FnMut(&mut P)) -> ControlFlow<()> + 'a;

/// Runs `produce` on this thread. `work` and `consume` run on this thread and on up to
/// `threads - 1` helper threads. Each piece that is sent starts one more helper, so a small job
/// starts few. `work` gets an `S` as scratch space.
///
/// Every piece sent is consumed before this returns, unless `consume` breaks.
pub(crate) fn run<P: Default + Send, S: Default + Send, T>(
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

    // Each thread has a stack of them, since rayon may give it a job while it waits within another.
    let scratches: Vec<Mutex<Vec<S>>> = (0..threads).map(|_| Mutex::default()).collect();
    let process = |(number, mut piece): (u64, P), thread: usize| {
        let _guard = CloseOnPanic(&outlet);
        if outlet.is_open() {
            let mut scratch = lock(&scratches[thread]).pop().unwrap_or_default();
            work(&mut piece, &mut scratch);
            lock(&scratches[thread]).push(scratch);
            outlet.deliver(number, piece);
        }
    };
    let mut numbers = 0..;
    let mut next = |fill: &mut dyn FnMut(&mut P)| {
        let mut piece = spares.recv().ok().filter(|_| outlet.is_open())?;
        fill(&mut piece);
        Some((numbers.next()?, piece))
    };
    let flow = |sent: Option<()>| match sent {
        Some(()) if outlet.is_open() => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let take_oldest = |thread| queue.try_recv().map(|numbered| process(numbered, thread)).is_ok();
    let Some((pool, mut unstarted)) = unstarted_pool(most_helpers) else {
        return produce(&mut |fill| flow(next(fill).map(|numbered| process(numbered, 0))));
    };
    pool.in_place_scope(|scope| {
        let produced = produce(&mut |fill| {
            flow(next(fill).map(|numbered| {
                // If the system has no more threads to give, fewer do the work.
                if let Some(helper) = unstarted.pop() {
                    drop(Builder::new().spawn(|| helper.run()));
                }
                let oldest = queue.is_full().then(|| queue.try_recv().ok()).flatten();
                enqueue.send(numbered).unwrap_or_else(|_| unreachable!("the receiver is in scope"));
                match oldest {
                    Some(oldest) => process(oldest, 0),
                    None => scope
                        .spawn(|_| _ = take_oldest(1 + rayon::current_thread_index().unwrap_or(0))),
                }
            }))
        });
        while take_oldest(0) {}
        produced
    })
}

/// A pool whose first thread is running, and the others to start. `None` if it cannot have one.
fn unstarted_pool(threads: usize) -> Option<(ThreadPool, Vec<ThreadBuilder>)> {
    let mut unstarted = Vec::new();
    let defer = |thread: ThreadBuilder| {
        match thread.index() {
            0 => drop(Builder::new().spawn(|| thread.run())?),
            _ => unstarted.push(thread),
        }
        Ok(())
    };
    let pool = ThreadPoolBuilder::new()
        .num_threads(NonZeroUsize::new(threads)?.get())
        .spawn_handler(defer)
        .build();
    Some((pool.ok()?, unstarted))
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
