//! Boards in free text: grids drawn in rows, source code and prose.
//!
//! `runs` finds the runs of cells on each line, `grids` puts runs together, and `records` tells
//! puzzles from their solutions. None of them keeps more than a few lines.

mod context;
mod drawn;
mod grids;
mod records;
mod run;
mod runs;
mod stretch;
mod words;

pub(super) use context::{is_model, is_user};
pub(super) use records::read;

use super::board::Notation;
use super::row::Value;
use crate::board::Grid;
use crate::format::Flaw;
use context::Context;
use grids::{Found, Grids};
use runs::Runs;

struct Scanner<'a> {
    runs: Runs<'a>,
    grids: Grids,
}

impl<'a> Scanner<'a> {
    fn new(notation: &'a Notation, is_prompt: bool) -> Self {
        Self { runs: Runs::new(notation, is_prompt), grids: Grids::new(notation.shape.size()) }
    }

    fn line(&mut self, number: u64, line: &[u8]) {
        self.runs.line(number, &String::from_utf8_lossy(line), &mut self.grids);
    }

    fn finish(&mut self) {
        self.runs.end_run(&mut self.grids);
        self.grids.finish();
    }
}

impl Found {
    fn grid(&self, notation: &Notation) -> Result<Grid, Flaw> {
        notation.grid(Value::Text(self.text.as_ref().map_err(Flaw::clone)?))
    }
}

/// The boards of a prompt or a reply, in order.
pub(super) fn boards(text: &[u8], notation: &Notation) -> Vec<Result<Grid, Flaw>> {
    let mut scanner = Scanner::new(notation, true);
    text.split(|&byte| byte == b'\n').zip(1..).for_each(|(line, at)| scanner.line(at, line));
    scanner.finish();
    scanner.grids.found.iter().map(|found| found.grid(notation)).collect()
}

/// Whether some line of a text is source code.
pub(super) fn is_code(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).lines().any(|line| context::is_code(line.trim()))
}

/// The first board of a text.
#[derive(Clone, Copy)]
pub(super) struct Glimpse {
    pub(super) line: u64,
    pub(super) is_sound: bool,
    pub(super) is_in_rows: bool,
    /// Whether it stands in source code, or in a dialogue.
    pub(super) is_code: bool,
    pub(super) is_dialogue: bool,
}

/// The first sound board of some numbered lines, or else an unfinished or a damaged one.
pub(super) fn glimpse<'a>(
    lines: impl Iterator<Item = (u64, &'a [u8])>,
    is_whole: bool,
    notation: &Notation,
) -> Option<Glimpse> {
    let (mut scanner, mut damaged) = (Scanner::new(notation, false), None);
    for line in lines.map(Some).chain([None]) {
        match line {
            Some((number, line)) => scanner.line(number, line),
            None if is_whole => scanner.finish(),
            None => scanner.grids.pause(),
        }
        let Context { is_code, is_dialogue, .. } = scanner.runs.context;
        for found in scanner.grids.found.drain(..) {
            let (line, is_in_rows) = (found.line, found.is_in_rows);
            let is_sound = found.grid(notation).is_ok();
            let glimpse = Glimpse { line, is_sound, is_in_rows, is_code, is_dialogue };
            if is_sound {
                return Some(glimpse);
            }
            damaged.get_or_insert(glimpse);
        }
    }
    let Context { is_code, is_dialogue, .. } = scanner.runs.context;
    let in_rows =
        |(line, is_sound)| Glimpse { line, is_sound, is_in_rows: true, is_code, is_dialogue };
    scanner.grids.waiting().map(in_rows).or(damaged)
}
