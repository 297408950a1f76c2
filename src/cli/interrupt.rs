//! Ctrl-C, and the termination signal that batch schedulers send.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::INTERRUPTED;
use super::report::say;

/// A flag that a signal raises. A job sees it within moments, unless it is blocked on a pipe or a
/// terminal; then the process ends without it. A file's last checkpoint holds either way.
pub fn flag(writes_file: bool) -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    // The handler itself raises the flag. A thread that did so might lose the race with the end
    // of a pipe whose writer got the same Ctrl-C, and the job would seem to have finished.
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag))
            .context("cannot listen for Ctrl-C")?;
    }
    let raised = Arc::clone(&flag);
    let watchdog = move || {
        while !raised.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(100));
        }
        thread::sleep(Duration::from_millis(if writes_file { 1500 } else { 200 }));
        say(format_args!("gridmill: interrupted"));
        process::exit(INTERRUPTED.into());
    };
    thread::Builder::new().spawn(watchdog).context("cannot listen for Ctrl-C")?;
    Ok(flag)
}
