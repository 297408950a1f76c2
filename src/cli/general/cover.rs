//! The `cover`, `pentomino` and `queens` commands.

use std::ops::ControlFlow;
use std::task::Poll;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridmill::batch;
use gridmill::cover::{Matrix, Problem};
use serde_json::json;

use super::args::{self, Extent};
use super::input::Source;
use super::output::Output;
use super::run::{Run, counted};
use crate::cli::report::say;

/// A solution waits no longer than this for others to be written with it.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

pub fn cover(args: &args::Cover) -> Result<()> {
    let source = Source::new(args.file.as_deref());
    let run = Run::begin(&args.shared, &[source.input()], !args.extent.count)?;
    let matrix = Matrix::from_dlx(&run.read(&source)?, source.warner())
        .map_err(|error| source.error(error.line, &error.reason))?;
    let draw = |cover: &[usize]| {
        let mut text = String::new();
        for &option in cover {
            text += itoa::Buffer::new().format(option + 1);
            if args.items {
                text.extend([": ", &matrix.choices()[option], "\n"]);
            } else {
                text += " ";
            }
        }
        text.pop();
        vec![text]
    };
    let gap = if args.items { "\n" } else { "" };
    Solutions { matrix: &matrix, copies: 1, draw: &draw, gap }.report(&args.extent, &run)
}

pub fn pentomino(args: &args::Pentomino) -> Result<()> {
    let run = Run::begin(&args.shared, &[], !args.extent.count)?;
    let matrix = args.board.matrix()?;
    let copies = if args.all { args.board.symmetries() } else { 1 };
    let draw = |cover: &[usize]| {
        let tiling = args.board.solution(&matrix.chosen(cover));
        tiling.images().take(copies).map(|image| image.to_string()).collect()
    };
    Solutions { matrix: &matrix, copies: copies as u64, draw: &draw, gap: "\n" }
        .report(&args.extent, &run)
}

pub fn queens(args: &args::Queens) -> Result<()> {
    let run = Run::begin(&args.shared, &[], !args.extent.count)?;
    let matrix = args.board.matrix()?;
    let draw = |cover: &[usize]| {
        let columns = args.board.solution(&matrix.chosen(cover));
        let row = |&queen: &usize| ".".repeat(queen) + "Q" + &".".repeat(columns.len() - 1 - queen);
        vec![columns.iter().map(row).collect::<Vec<_>>().join("\n")]
    };
    Solutions { matrix: &matrix, copies: 1, draw: &draw, gap: "\n" }.report(&args.extent, &run)
}

struct Solutions<'a, T> {
    matrix: &'a Matrix<T>,
    /// How many solutions each cover stands for.
    copies: u64,
    /// The text of each of those, with no final newline.
    draw: &'a dyn Fn(&[usize]) -> Vec<String>,
    /// What goes between two solutions.
    gap: &'a str,
}

impl<T: Sync> Solutions<'_, T> {
    fn report(&self, extent: &Extent, run: &Run<'_>) -> Result<()> {
        let mut output = run.open_output()?;
        let limit = extent.limit();
        let found = if extent.count {
            Ok(self.count(limit, run))
        } else {
            self.list(limit, run, &mut output)
        };
        run.clear_progress();
        let found = found?.min(limit);
        let solutions = counted(found, "solution");
        if run.is_interrupted() {
            say(format_args!("{solutions} so far"));
            return Err(batch::Error::Interrupted.into());
        }
        let is_complete = found < limit;
        if extent.count {
            output.write(&format!("{found}{}\n", if is_complete { "" } else { "+" }))?;
        }
        output.finish()?;
        run.summarize(
            format_args!("{}{solutions}", if is_complete { "" } else { "stopped at " }),
            json!({ "solutions": found, "complete": is_complete }),
        )
    }

    fn count(&self, limit: u64, run: &Run<'_>) -> u64 {
        let (matrix, copies) = (self.matrix, self.copies);
        let go_on = |covers: u64| {
            run.show_progress(format_args!("{} so far", counted(covers * copies, "solution")));
            covers * copies < limit && !run.is_interrupted()
        };
        let (ControlFlow::Continue(covers) | ControlFlow::Break(covers)) =
            run.pool.install(|| matrix.count_covers_while(go_on));
        covers * copies
    }

    fn list(&self, limit: u64, run: &Run<'_>, output: &mut Output) -> Result<u64> {
        let (mut covers, mut found, mut flushed) = (self.matrix.covers(), 0, Instant::now());
        while found < limit && !run.is_interrupted() {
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
                run.show_progress(format_args!("{} so far", counted(found, "solution")));
                flushed = Instant::now();
            }
        }
        // What was found before a Ctrl-C still reaches standard output.
        output.flush().map(|()| found)
    }
}
