//! Signals: Ctrl-C, the termination that batch schedulers send, and the limit on a file's size.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, process, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag::{register, register_conditional_shutdown};

use crate::terminal::say;

/// The exit status.
pub const INTERRUPTED: u8 = 130;

/// How long a command gets to stop after a signal. A second signal counts only after that, since
/// `timeout` and other wrappers send the first one twice.
const GRACE: Duration = Duration::from_millis(800);

/// A flag that is set when a signal arrives. A job notices it quickly, unless it is blocked on
/// writing to a pipe, so the process exits after `GRACE` without waiting for it. But one that
/// `writes_files` may take long to finish them, and only a second signal cuts that short. Either way,
/// an output file's last checkpoint stays valid.
pub fn flag(writes_files: bool) -> Result<Arc<AtomicBool>> {
    let (flag, is_overdue) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(false)));
    // The signal handler sets the flag itself, because a thread might set it too late. The same
    // Ctrl-C can end the program that feeds our input pipe, and the job would then see the end of
    // its input and seem to have finished.
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&is_overdue))
            .and_then(|_| register(signal, Arc::clone(&flag)))
            .context("cannot listen for Ctrl-C")?;
    }
    let raised = Arc::clone(&flag);
    let watchdog = move || {
        while !raised.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(50));
        }
        thread::sleep(GRACE);
        is_overdue.store(true, Ordering::SeqCst);
        if writes_files {
            return say(format_args!("finishing the output; press Ctrl-C again to abandon it"));
        }
        say(format_args!("gridmill: interrupted"));
        process::exit(INTERRUPTED.into());
    };
    thread::Builder::new().spawn(watchdog).context("cannot listen for Ctrl-C")?;
    Ok(flag)
}

/// Makes a write past `ulimit -f` fail with an error, in place of killing the process.
pub fn outlive_size_limit() {
    #[cfg(unix)]
    let _ = register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Whether the parent told this process to ignore a signal, as a script does for the jobs that it
/// puts in the background. Only Linux says so without `unsafe` code.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
