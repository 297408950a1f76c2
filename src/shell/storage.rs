//! Loading a puzzle from a file in any format, and saving the board.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use gridmill::Board;
use gridmill::batch::{Input, Job, Output};

use crate::argument::named_input;

/// Record `number` of a file, counted from 1. `file` may also be a puzzle.
pub fn load(file: &str, number: usize, interrupted: &AtomicBool) -> Result<Board> {
    ensure!(file != "-", "Standard input holds the commands; name a file.");
    let (mut count, mut last) = (0, None);
    named_input(file.into(), 1).read(|entry| {
        (count, last) = (count + 1, Some(entry.puzzle));
        let is_done = count == number || interrupted.load(Ordering::Relaxed);
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    match last {
        Some(puzzle) if count == number => Ok(puzzle?),
        _ if interrupted.load(Ordering::Relaxed) => bail!("Interrupted."),
        _ => bail!("{file} has no puzzle {number}: it ends at {count}."),
    }
}

/// The extension picks the format. Unless forced, this replaces only an earlier board.
pub fn save(board: &Board, file: &str, is_forced: bool) -> Result<()> {
    ensure!(file != "-", "Name a file to save in.");
    let path = Path::new(file);
    ensure!(
        is_forced || !holds_more_than_a_board(path),
        "{file} holds more than a board, which would be lost. To replace it anyway: save {file}!"
    );
    let job = Job::convert([Input::bytes("the board", board.to_string())]);
    job.run(Output::File(path), |_| {}).with_context(|| format!("{file} was not saved"))?;
    Ok(())
}

fn holds_more_than_a_board(path: &Path) -> bool {
    match path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()) {
        None | Some(0) => false,
        Some(1..4096) => {
            !Input::file(path).read_text().is_ok_and(|text| text.parse::<Board>().is_ok())
        }
        Some(_) => true,
    }
}
