//! How many threads to start.

use std::num::NonZeroUsize;
use std::thread;

use crate::error::Error;

/// More threads than cores help where some wait for a disk, but a thousand only get in each
/// other's way.
const MOST_FOR_A_CORE: usize = 8;

pub(crate) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// As many of the `wanted` threads as this machine can use.
pub(crate) fn usable(wanted: NonZeroUsize) -> usize {
    match wanted.get() {
        few @ ..=MOST_FOR_A_CORE => few,
        many => many.min(MOST_FOR_A_CORE * all_cores().get()),
    }
}

pub(crate) fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::unworkable(format!("cannot start {threads} threads: {cause}")))
}
