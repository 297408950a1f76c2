//! Locks that outlive a panic.
//!
//! A panic on one thread ends the whole job and is reported once. The other threads only have to
//! wind down, which a second panic over a poisoned lock would spoil.

use std::sync::{LockResult, Mutex, MutexGuard, PoisonError};

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    unpoisoned(mutex.lock())
}

pub(crate) fn unpoisoned<T>(result: LockResult<T>) -> T {
    result.unwrap_or_else(PoisonError::into_inner)
}
