//! Lists or counts the covers of a problem, for `cover`, `pentomino` and `queens`.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::task::Poll;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use gridmill::batch;
use gridmill::cover::Matrix;
use serde_json::json;

use super::flags::positive;
use super::search::{SearchRun, counted};
use super::text_output::TextOutput;
use crate::terminal::say;

/// A solution waits no longer than this for others to be written with it.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// How many solutions are wanted, and whether only their number is.
#[derive(Args)]
pub struct Extent {
    /// Write only the number of solutions, counted on all threads
    #[arg(long)]
    pub count: bool,
    /// Stop at the first solution
    #[arg(long, conflicts_with = "limit")]
    first: bool,
    /// Stop at N solutions; --count then writes N+
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
}

impl Extent {
    fn limit(&self) -> u64 {
        if self.first { 1 } else { self.limit.map_or(u64::MAX, NonZeroU64::get) }
    }
}

pub struct Covers<'a, T> {
    pub matrix: &'a Matrix<T>,
    /// How many solutions each cover stands for.
    pub copies: u64,
    /// Gives the text of each solution that a cover stands for, with no final newline.
    pub draw: &'a dyn Fn(&[usize]) -> Vec<String>,
    /// What goes between two solutions.
    pub gap: &'a str,
}

impl<T: Sync> Covers<'_, T> {
    pub fn report(&self, extent: &Extent, search: &SearchRun<'_>) -> Result<()> {
        let mut output = search.open_output()?;
        let limit = extent.limit();
        let found = if extent.count {
            Ok(self.count(limit, search))
        } else {
            self.list(limit, search, &mut output)
        };
        search.harness.reporter().close(None);
        let found = found?.min(limit);
        let solutions = counted(found, "solution");
        if search.harness.is_interrupted() {
            say(format_args!("{solutions} so far"));
            return Err(batch::Error::Interrupted.into());
        }
        let is_complete = found < limit;
        if extent.count {
            output.write(&format!("{found}{}\n", if is_complete { "" } else { "+" }))?;
        }
        output.finish()?;
        search.summarize(
            format_args!("{}{solutions}", if is_complete { "" } else { "stopped at " }),
            json!({ "solutions": found, "complete": is_complete }),
        )
    }

    fn count(&self, limit: u64, search: &SearchRun<'_>) -> u64 {
        let (matrix, copies) = (self.matrix, self.copies);
        let go_on = |covers: u64| {
            search
                .harness
                .reporter()
                .show_news(format_args!("{} so far", counted(covers * copies, "solution")));
            covers * copies < limit && !search.harness.is_interrupted()
        };
        let (ControlFlow::Continue(covers) | ControlFlow::Break(covers)) =
            search.pool.install(|| matrix.count_covers_while(go_on));
        covers * copies
    }

    fn list(&self, limit: u64, search: &SearchRun<'_>, output: &mut TextOutput) -> Result<u64> {
        let (mut covers, mut found, mut flushed) = (self.matrix.covers(), 0, Instant::now());
        while found < limit && !search.harness.is_interrupted() {
            let drawings = match covers.poll_next() {
                Poll::Ready(Some(cover)) => (self.draw)(&cover),
                Poll::Ready(None) => break,
                Poll::Pending => Vec::new(),
            };
            for (drawing, number) in drawings.iter().zip(found..limit) {
                let gap = if number == 0 { "" } else { self.gap };
                [gap, drawing, "\n"].iter().try_for_each(|text| output.write(text))?;
                found += 1;
            }
            if flushed.elapsed() >= FLUSH_INTERVAL {
                output.flush()?;
                search
                    .harness
                    .reporter()
                    .show_news(format_args!("{} so far", counted(found, "solution")));
                flushed = Instant::now();
            }
        }
        // What was found before a Ctrl-C still reaches standard output.
        output.flush().map(|()| found)
    }
}
