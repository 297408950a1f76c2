//! Loading a puzzle from a file in any format, and saving the game.
//!
//! A saved game is the board as it stands, with a [note](super::note) where other commands pass
//! over it: in a column of its own or, if the format has none, in a comment after the board.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use gridmill::Grid;
use gridmill::batch::{Entry, Error, FieldValue, Format, Input, Job, Output, Refusal, TextFile};

use super::game::Position;
use super::note;
use crate::argument::named_input;

const NOTE_COLUMN: &str = "played";
const NOTE_COMMENT: &str = "# played: ";

/// A longer file is no saved game.
const LONGEST_SAVE: u64 = 1 << 18;

/// Record `number` of a file, counted from 1. `file` may also be a puzzle.
pub fn load(file: &str, number: usize, interrupted: &AtomicBool) -> Result<Position> {
    ensure!(file != "-", "Standard input holds the commands; name a file.");
    let (mut count, mut last) = (0, None);
    named_input(file.into(), 1).read_with_fields(|entry| {
        (count, last) = (count + 1, Some(entry));
        let is_done = count == number || interrupted.load(Ordering::Relaxed);
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let entry = match last {
        Some(entry) if count == number => entry,
        _ if interrupted.load(Ordering::Relaxed) => bail!("Interrupted."),
        _ => bail!("{file} has no puzzle {number}: it ends at {count}."),
    };
    let note = note_in_column(&entry).or_else(|| plain_save(Path::new(file))?.1);
    let grid = entry.puzzle?;
    ensure!(
        !grid.has_rules(),
        "The shell plays classic Sudoku only, and this puzzle has other rules."
    );
    note.map_or(Ok(Position::new(grid.clone())), |note| note::read(grid, &note))
        .with_context(|| format!("The note of what was played in {file} is damaged"))
}

fn note_in_column(entry: &Entry) -> Option<String> {
    entry.fields().find_map(|field| match field {
        (NOTE_COLUMN, FieldValue::Text(note)) if note::is_one(note) => Some(note.into()),
        _ => None,
    })
}

/// The board and the note of a file that holds nothing else, in a format without columns.
fn plain_save(path: &Path) -> Option<(Grid, Option<String>)> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() < LONGEST_SAVE)?;
    let text = Input::file(path).read_text().ok()?;
    let (board, note) =
        text.split_once(NOTE_COMMENT).map_or((&*text, None), |(board, note)| (board, Some(note)));
    let is_last_line = note.is_none_or(|note| !note.trim().contains('\n'));
    Some((board.parse().ok().filter(|_| is_last_line)?, note.map(Into::into)))
}

/// The extension picks the format. Unless forced, this replaces only an earlier board.
pub fn save(position: &Position, file: &str, is_forced: bool) -> Result<()> {
    ensure!(file != "-", "Name a file to save in.");
    let path = Path::new(file);
    let is_empty = !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    ensure!(
        is_forced || is_empty || plain_save(path).is_some(),
        "{file} holds more than a board, which would be lost. To replace it anyway: save {file}!"
    );
    write(position, path).with_context(|| format!("{file} was not saved"))
}

fn write(position: &Position, path: &Path) -> Result<()> {
    let board = Input::bytes("the board", position.board.to_string()).shape(position.board.shape());
    let job = Job::convert([board]);
    let Some(note) = note::write(position) else {
        return Ok(job.run(Output::File(path), |_| {}).map(drop)?);
    };
    let columns = format!("line,puzzle,solution,clues,detail,{NOTE_COLUMN}:={note}").parse()?;
    let format: Format = match job.clone().columns(columns).run(Output::File(path), |_| {}) {
        Err(Error::Refused(Refusal::NoColumns { format, .. })) => format.parse()?,
        result => return Ok(result.map(drop)?),
    };
    ensure!(!format.is_binary(), "{format} has no place to tell your entries from the clues");
    let mut board = Vec::new();
    job.format(format).run(Output::Stream(&mut board), |_| {})?;
    let mut file = TextFile::create(path)?;
    file.write(&format!("{}{NOTE_COMMENT}{note}\n", String::from_utf8(board)?))?;
    Ok(file.finish()?)
}
