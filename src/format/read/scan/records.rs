//! A file of free text as rows. A solution that stands by itself is no record.

use std::collections::VecDeque;

use super::Scanner;
use super::context::{Context, Heading};
use super::grids::Found;
use super::runs::Object;
use crate::board::Grid;
use crate::format::Flaw;
use crate::format::json::Json;
use crate::format::read::board::{Likeness, Notation, is_full, is_solution_of};
use crate::format::read::error::ReadError;
use crate::format::read::plan::{is_region_map, is_rule_name};
use crate::format::read::row::{Row, Value};
use crate::format::read::stream::Stream;
use crate::format::read::text::Source;

/// The most boards that wait: in an object, or as solutions that no puzzle has come before.
const MOST_HELD: usize = 1000;

pub(crate) fn read(mut source: Source<'_>, stream: &mut Stream<'_>) -> Result<(), ReadError> {
    let notation = Notation::new(&stream.options);
    let (mut scanner, mut records) = (Scanner::new(&notation, false), Records::default());
    loop {
        let is_paused = source.is_paused();
        if is_paused {
            scanner.grids.pause();
            records.take(&mut scanner, &notation);
            records.send(0, stream)?;
            stream.pause()?;
        }
        let Some((number, line)) = source.next_piece()? else { break };
        scanner.line(number, line);
        records.take(&mut scanner, &notation);
        // The last one waits for its solution.
        records.send(if scanner.runs.is_in_object() { MOST_HELD } else { 1 }, stream)?;
    }
    scanner.finish();
    records.take(&mut scanner, &notation);
    if records.last_puzzle.is_none() {
        records.held.append(&mut records.early_solutions);
    }
    let unpaired = records.early_solutions.front().map(|held| held.board.line).or(records.unpaired);
    if let Some(line) = unpaired.filter(|_| stream.options.needs_solutions_paired) {
        let reason = "the solutions stand apart from the puzzles, so they cannot be checked; put each beside its puzzle";
        return Err(ReadError::at(line, reason));
    }
    stream.findings.passed_over += scanner.runs.titles;
    stream.findings.solutions_passed_over +=
        records.solutions + records.early_solutions.len() as u64;
    records.send(0, stream)
}

#[derive(Default)]
struct Records {
    held: VecDeque<Held>,
    /// If no puzzle ever comes, these are the file's records.
    early_solutions: VecDeque<Held>,
    last_puzzle: Option<Grid>,
    /// The boards so far, and those of them that are solutions.
    boards: u64,
    solutions: u64,
    /// The puzzles since the last solution, and the line of the first solution that has no puzzle.
    unsolved: u64,
    unpaired: Option<u64>,
    row: Row,
}

struct Held {
    /// Its place among the boards.
    number: u64,
    board: Found,
    solution: Option<Vec<u8>>,
    members: Vec<(String, String)>,
}

impl Records {
    fn take(&mut self, scanner: &mut Scanner<'_>, notation: &Notation) {
        for found in scanner.grids.found.drain(..) {
            self.add(found, scanner.runs.context, notation);
            self.boards += 1;
        }
        if let Some((flaw, last)) = scanner.runs.rule_data.take().zip(self.held.back_mut()) {
            last.board.text = Err(flaw);
        }
        for Object { line, boards_before, boards, mut members } in scanner.runs.closed.drain(..) {
            // A board, a list of boards, or a list that goes on in later lines, is no value to carry.
            let is_board = |value: &str| {
                let items = value.split(['"', '\'']).filter(|_| value.starts_with('['));
                items.chain([value]).any(|text| {
                    Likeness::of(Value::Text(text.as_bytes()), notation) != Likeness::Other
                })
            };
            members.retain(|(key, value)| {
                let is_open = !value.starts_with(['"', '\''])
                    && value.matches(['[', '{', '(']).count() != value.matches([']', ')']).count();
                is_rule_name(key.as_bytes()) || !(value.is_empty() || is_open || is_board(value))
            });
            let inside = self.held.iter_mut().rev().take_while(|held| held.number >= boards_before);
            for held in inside.filter(|held| held.number < boards_before + boards) {
                held.board.line =
                    if boards <= 2 && held.members.is_empty() { line } else { held.board.line };
                held.members.extend(members.iter().cloned());
            }
        }
    }

    fn add(&mut self, board: Found, context: Context, notation: &Notation) {
        let grid = board.grid(notation);
        let is_full = grid.as_ref().is_ok_and(is_full);
        let previous = self.held.back_mut().filter(|held| held.number + 1 == self.boards);
        let solves = |puzzle: &Grid| grid.as_ref().is_ok_and(|it| is_solution_of(it, puzzle));
        let is_named = board.heading == Heading::Solution && (is_full || grid.is_err());
        let is_answer = is_named || is_full && (context.is_code || context.is_dialogue);
        let held = |board| Held { number: self.boards, board, solution: None, members: Vec::new() };
        match (&self.last_puzzle, previous) {
            (Some(_), Some(previous)) if grid.as_ref().is_ok_and(is_region_map) => {
                return previous.board.text = Err(Flaw::Variant("jigsaw".into()));
            }
            // One that is called so may be wrong, and is then still the solution that the file gives.
            (Some(puzzle), Some(previous))
                if solves(puzzle) || is_named && is_full && self.unsolved == 1 =>
            {
                previous.solution = board.text.ok()
            }
            _ if board.heading == Heading::Working => {}
            (Some(puzzle), _) if solves(puzzle) => {}
            (Some(_), _) if is_answer => {
                self.unpaired.get_or_insert(board.line);
            }
            (None, _) if is_answer && self.early_solutions.len() < MOST_HELD => {
                return self.early_solutions.push_back(held(board));
            }
            _ => {
                if is_answer {
                    self.held.append(&mut self.early_solutions);
                }
                self.held.push_back(held(board));
                self.unsolved += 1;
                return self.last_puzzle =
                    grid.ok().filter(|_| !is_full).or(self.last_puzzle.take());
            }
        }
        (self.solutions, self.unsolved) = (self.solutions + 1, 0);
    }

    fn send(&mut self, kept: usize, stream: &mut Stream<'_>) -> Result<(), ReadError> {
        while self.held.len() > kept
            && let Some(Held { board, solution, members, .. }) = self.held.pop_front()
        {
            let (text, flaw) =
                board.text.map_or_else(|flaw| (Vec::new(), Some(flaw.into())), |it| (it, None));
            let solution = solution.as_ref().map(|text| (&b"solution"[..], Value::Text(text)));
            let members = members.iter().map(|(key, value)| (key.as_bytes(), literal(value)));
            let values =
                [(&b"puzzle"[..], Value::Text(&text))].into_iter().chain(solution).chain(members);
            self.row.refill(board.line, values);
            self.row.flaw = flaw;
            stream.push(&self.row)?;
        }
        Ok(())
    }
}

fn literal(text: &str) -> Value<'_> {
    match text.as_bytes() {
        b"None" => Value::Null,
        b"True" => Value::Json(Json(b"true")),
        b"False" => Value::Json(Json(b"false")),
        [b'\'', inner @ .., b'\''] => Value::Text(inner),
        other => Json::whole(other).map_or(Value::Text(other), Value::of_json),
    }
}
