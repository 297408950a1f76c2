//! Ctrl-C, and the termination signal that batch schedulers send.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, process, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::terminal::say;

/// The exit status.
pub const INTERRUPTED: u8 = 130;

/// How long a command gets to save its work after a signal, before the process exits anyway.
const GRACE: Duration = Duration::from_millis(800);

/// A flag that is set when a signal arrives. A job notices it quickly, unless it is blocked on a
/// pipe or a terminal. In that case the process exits after `GRACE` without waiting for it. Either
/// way, an output file's last checkpoint stays valid.
pub fn flag() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    // The signal handler sets the flag itself, because a thread might set it too late. The same
    // Ctrl-C can end the program that feeds our input pipe, and the job would then see the end of
    // its input and seem to have finished.
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        signal_hook::flag::register(signal, Arc::clone(&flag))
            .context("cannot listen for Ctrl-C")?;
    }
    let raised = Arc::clone(&flag);
    let watchdog = move || {
        while !raised.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(50));
        }
        thread::sleep(GRACE);
        say(format_args!("gridmill: interrupted"));
        process::exit(INTERRUPTED.into());
    };
    thread::Builder::new().spawn(watchdog).context("cannot listen for Ctrl-C")?;
    Ok(flag)
}

/// Whether the parent told this process to ignore a signal, as a script does for the jobs that it
/// puts in the background. Only Linux says so without `unsafe` code.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
