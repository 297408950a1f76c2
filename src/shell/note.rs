//! The note that a saved board carries, which tells the player's work from the clues:
//! `entries r1c3 r2c5; ruled out r4c1=7 r4c2=7`, and then, if there are pencil marks,
//! `; marks r4c1=35 r5c5=9`.

use anyhow::{Context, Result, ensure};
use gridmill::Grid;
use gridmill::logic::Candidate;

use super::cells::{digit, digits, location};
use super::game::{self, Position};

const ENTRIES: &str = "entries";
const RULED_OUT: &str = "; ruled out";
const MARKS: &str = "; marks";

/// `None` if the position has nothing but its clues.
pub fn write(position: &Position) -> Option<String> {
    let Position { clues, board, ruled_out, marks } = position;
    let entries = board.locations().filter(|&at| clues.at(at) != board.at(at));
    let entries: String = entries.map(|at| format!(" {at}")).collect();
    let ruled_out: String =
        ruled_out.iter().map(|at| format!(" {}={}", at.location, at.digit)).collect();
    let marks: String = marks
        .keys()
        .filter_map(|&at| Some(format!(" {at}={}", position.marks_text(at)?)))
        .collect();
    let before_marks = if marks.is_empty() { "" } else { MARKS };
    (entries.len() + ruled_out.len() + marks.len() > 0)
        .then(|| format!("{ENTRIES}{entries}{RULED_OUT}{ruled_out}{before_marks}{marks}"))
}

/// Whether some text is meant as a note, and not as something of the user's own.
pub fn is_one(text: &str) -> bool {
    text.starts_with(ENTRIES) && text.contains(RULED_OUT)
}

/// The position that was saved as `board` and `note`.
pub fn read(board: Grid, note: &str) -> Result<Position> {
    let lists = note.trim().strip_prefix(ENTRIES).and_then(|lists| lists.split_once(RULED_OUT));
    let (entries, ruled_out) = lists.context("it is not in the form that save writes")?;
    let (ruled_out, marks) = ruled_out.split_once(MARKS).unwrap_or((ruled_out, ""));
    let (size, mut position) = (board.shape().size(), Position::new(board));
    for entry in entries.split_whitespace() {
        let location = location(entry, size)?;
        ensure!(position.board.at(location).is_some(), "it lists {location}, which is empty");
        game::write(&mut position.clues, location, None);
    }
    for candidate in ruled_out.split_whitespace() {
        let (cell, number) = candidate.split_once('=').unwrap_or((candidate, ""));
        let digit = digit(number, size).with_context(|| format!("{candidate} has no digit"))?;
        position.ruled_out.insert(Candidate { location: location(cell, size)?, digit });
    }
    for entry in marks.split_whitespace() {
        let (cell, marks) =
            entry.split_once('=').with_context(|| format!("{entry} has no digit"))?;
        position.marks.insert(
            location(cell, size)?,
            digits(&Vec::from_iter(marks.matches(|_| true)).join(","), size)?,
        );
    }
    Ok(position)
}
