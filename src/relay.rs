//! Hands a value from one piece of work to the next, although they run on different threads.
//!
//! Each piece does most of its work alone, and waits only for the moment in which it needs what the
//! earlier pieces have found, such as a line number. Pieces must be started in order.

use std::mem;

use crossbeam_channel::{Receiver, Sender, bounded};

pub(crate) struct Relay<T>(Receiver<T>);

/// One piece's turn with the value.
pub(crate) struct Leg<T>(Receiver<T>, Sender<T>);

impl<T> Relay<T> {
    pub(crate) fn new(value: T) -> Self {
        let (sender, receiver) = bounded(1);
        drop(sender.send(value));
        Self(receiver)
    }

    /// The turn after all those given out so far.
    pub(crate) fn leg(&mut self) -> Leg<T> {
        let (sender, receiver) = bounded(1);
        Leg(mem::replace(&mut self.0, receiver), sender)
    }
}

impl<T> Leg<T> {
    /// `None` if an earlier leg was dropped, as happens when a job stops.
    // Not inlined, so that a profile shows this time apart.
    #[inline(never)]
    pub(crate) fn run<R>(self, step: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut value = self.0.recv().ok()?;
        let result = step(&mut value);
        drop(self.1.send(value));
        Some(result)
    }
}
