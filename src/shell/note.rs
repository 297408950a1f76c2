//! The note that a saved board carries, which tells the player's work from the clues:
//! `entries r1c3 r2c5; ruled out r4c1=7 r4c2=7`.

use anyhow::{Context, Result, ensure};
use gridmill::logic::Candidate;
use gridmill::{Board, Digit};

use super::command::location;
use super::game::Position;

const ENTRIES: &str = "entries";
const RULED_OUT: &str = "; ruled out";

/// `None` if the position has nothing but its clues.
pub fn write(position: &Position) -> Option<String> {
    let Position { clues, board, ruled_out } = position;
    let entries = board.filled_locations().filter(|&at| clues.get(at).is_none());
    let entries: String = entries.map(|at| format!(" {at}")).collect();
    let ruled_out: String =
        ruled_out.iter().map(|at| format!(" {}={}", at.location, at.digit)).collect();
    (entries.len() + ruled_out.len() > 0)
        .then(|| format!("{ENTRIES}{entries}{RULED_OUT}{ruled_out}"))
}

/// Whether some text is meant as a note, and not as something of the user's own.
pub fn is_one(text: &str) -> bool {
    text.starts_with(ENTRIES) && text.contains(RULED_OUT)
}

/// The position that was saved as `board` and `note`.
pub fn read(board: Board, note: &str) -> Result<Position> {
    let lists = note.trim().strip_prefix(ENTRIES).and_then(|lists| lists.split_once(RULED_OUT));
    let (entries, ruled_out) = lists.context("it is not in the form that save writes")?;
    let mut position = Position::new(board);
    for entry in entries.split_whitespace() {
        let location = location(entry)?;
        ensure!(board.get(location).is_some(), "it lists {location}, which is empty");
        position.clues.set(location, None);
    }
    for candidate in ruled_out.split_whitespace() {
        let (cell, digit) = candidate.split_once('=').unwrap_or((candidate, ""));
        let digit = digit
            .parse()
            .ok()
            .and_then(Digit::new)
            .with_context(|| format!("{candidate} has no digit"))?;
        position.ruled_out.insert(Candidate { location: location(cell)?, digit });
    }
    Ok(position)
}
