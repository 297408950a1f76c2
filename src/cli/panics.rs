//! Tells of a panic only if it ends the command.
//!
//! The `parquet` crate panics on some damaged files. The library turns that into an error, and the
//! user should then see that error alone.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, UnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use crate::terminal::say_lines;

pub fn tell_if_fatal<T>(work: impl FnOnce() -> T + UnwindSafe) -> T {
    let messages = Arc::new(Mutex::new(String::new()));
    let held = Arc::clone(&messages);
    panic::set_hook(Box::new(move |cause| {
        let trace =
            Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
        let trace = trace.map(|trace| trace.to_string()).unwrap_or_default();
        *held.lock().unwrap_or_else(PoisonError::into_inner) += &format!("\n{cause}\n{trace}");
    }));
    panic::catch_unwind(work).unwrap_or_else(|cause| {
        let messages = messages.lock().unwrap_or_else(PoisonError::into_inner);
        say_lines(format_args!("gridmill: this is a bug in gridmill:{}", messages.trim_end()));
        panic::resume_unwind(cause)
    })
}
