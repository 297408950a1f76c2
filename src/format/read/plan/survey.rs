//! What each value of a row looks like and is called, and so which is the puzzle or the solution.

use std::ops::Range;

use super::names::{is_aside, is_id, is_solution_name, puzzle_rank, solution_rank, two_puzzles};
use super::prompt::{Prose, is_chat};
use super::rules::is_region_map;
use crate::board::Grid;
use crate::format::Flaw;
use crate::format::read::board::Likeness::{DamagedFull, DamagedPuzzle, Full, Other, Puzzle};
use crate::format::read::board::{Likeness, Notation, mostly_keeps};
use crate::format::read::row::{Row, Value};

pub(super) struct Survey<'a> {
    pub(super) row: &'a Row,
    /// More rows with the same names.
    pub(super) others: &'a [&'a Row],
    pub(super) notation: &'a Notation,
    pub(super) names: Vec<String>,
    pub(super) likenesses: Vec<Likeness>,
    /// The columns that have their role.
    taken: Vec<Range<usize>>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(row: &'a Row, others: &'a [&'a Row], notation: &'a Notation) -> Self {
        let columns = 0..row.len().max(row.names.len());
        let names: Vec<String> =
            columns.clone().map(|at| String::from_utf8_lossy(row.name(at)).into()).collect();
        let remarks = row.len() - row.remarks..row.len();
        let value = |at| if remarks.contains(&at) { Value::Null } else { row.get(at) };
        let mut likenesses: Vec<_> =
            columns.clone().map(|at| Likeness::of(value(at), notation)).collect();
        // Sixteen digits are an id if they are called so, or stand beside a larger board.
        let is_large = |value| notation.grid(value).is_ok_and(|grid| grid.shape().size() > 4);
        for at in columns.clone().filter(|&at| row.get(at).text().len() == 16) {
            if is_id(&names[at]) || columns.clone().map(value).any(is_large) {
                likenesses[at] = Other;
            }
        }
        for (at, likeness) in likenesses.iter_mut().enumerate().filter(|it| *it.1 == Puzzle) {
            let is_mask = |grid: &Grid| {
                grid.clue_count() > grid.shape().size() && grid.cells().iter().all(|&it| it <= 1)
            };
            *likeness = match notation.grid(row.get(at)) {
                // A map of regions that counts from 0 has no blanks.
                Ok(grid) if is_region_map(&grid) => Full,
                Ok(grid) if is_mask(&grid) => DamagedPuzzle,
                _ => Puzzle,
            };
        }
        Self { row, others, notation, names, likenesses, taken: vec![remarks] }
    }

    pub(super) fn take(&mut self, columns: Range<usize>) {
        self.taken.push(columns);
    }

    pub(super) fn is_free(&self, column: usize) -> bool {
        !self.taken.iter().any(|columns| columns.contains(&column))
    }

    pub(super) fn free(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.names.len()).filter(|&at| self.is_free(at))
    }

    /// Its values in all the rows.
    pub(super) fn column(&self, at: usize) -> impl Iterator<Item = Value<'a>> + Clone {
        [self.row].into_iter().chain(self.others.iter().copied()).map(move |row| row.get(at))
    }

    pub(super) fn is_prompt(&self, columns: Range<usize>) -> bool {
        columns.len() == 1
            && !self.likenesses[columns.start].is_sound()
            && self.prose(columns.start).puzzle().is_some()
    }

    fn is_chat(&self, column: usize) -> bool {
        matches!(self.row.get(column), Value::Json(value) if is_chat(value))
    }

    fn prose(&self, column: usize) -> Prose {
        Prose::of(self.row.get(column), self.notation)
    }

    fn rank(&self, column: usize) -> usize {
        puzzle_rank(&self.names[column]).unwrap_or(usize::MAX)
    }

    /// The columns that no name keeps from being the puzzle, the likeliest first.
    fn askers(&self) -> Vec<usize> {
        let may_ask = |&at: &usize| {
            [is_solution_name, is_aside, is_id].iter().all(|is_other| !is_other(&self.names[at]))
        };
        let mut columns: Vec<_> = self.free().filter(may_ask).collect();
        columns.sort_by_key(|&at| self.rank(at));
        columns
    }

    /// The puzzle's column, and whether that holds a prompt.
    pub(super) fn puzzle(&self) -> Result<(usize, bool), Flaw> {
        let askers = self.askers();
        let like = |wanted| askers.iter().copied().filter(move |&at| self.likenesses[at] == wanted);
        let named = |wanted| like(wanted).find(|&at| self.rank(at) != usize::MAX);
        // Nothing stands in for a puzzle that has a column of its own, and is damaged there.
        if let Some(own) = like(DamagedPuzzle).find(|&at| self.rank(at) == 0) {
            return Ok((own, self.is_prompt(own..own + 1)));
        }
        // The best name decides. Between equals there must be only one puzzle.
        let only = |rivals: Vec<usize>| match rivals[..] {
            [a, b, ..] if self.rank(a) == self.rank(b) => Err(two_puzzles(a, b, &self.names)),
            _ => Ok(rivals.first().copied()),
        };
        let asked = |&at: &usize| Some((at, self.prose(at).puzzle()?.ok()?));
        let prompts =
            || askers.iter().filter(|&&at| !self.likenesses[at].is_sound()).filter_map(asked);
        // Under any other name than a puzzle's, a board that goes on from a prompt's is a model's attempt.
        let is_attempt = |at: usize| {
            let Ok(grid) = self.notation.grid(self.row.get(at)) else { return false };
            self.rank(at) == usize::MAX
                && prompts().any(|(_, puzzle)| grid != puzzle && mostly_keeps(&grid, &puzzle))
        };
        if let Some(board) = only(like(Puzzle).filter(|&at| !is_attempt(at)).collect())? {
            return Ok((board, false));
        }
        let mut prompts: Vec<_> = prompts().collect();
        prompts.dedup_by(|one, other| one.1 == other.1);
        if let Some(prompt) = only(prompts.into_iter().map(|(at, _)| at).collect())? {
            return Ok((prompt, true));
        }
        let anywhere = |wanted| self.free().find(|&at| self.likenesses[at] == wanted);
        let is_alone = |_: &usize| self.names.len() == 1;
        let found = like(DamagedPuzzle)
            .next()
            .or_else(|| askers.iter().copied().find(|&at| self.is_prompt(at..at + 1)))
            // Only the user asks in a chat, whatever its name says of the reply.
            .or_else(|| self.free().find(|&at| self.is_chat(at) && self.is_prompt(at..at + 1)))
            .or(named(Full).or(named(DamagedFull)))
            .or(named(Other).filter(|&at| self.row.get(at).is_empty() || self.rank(at) == 0))
            // Beside a full grid, a board with blanks is the puzzle whatever it is called.
            .or(anywhere(Puzzle).or(like(Full).next()).or(like(DamagedFull).next()))
            .or(anywhere(Full).or(self.names.iter().position(String::is_empty)).filter(is_alone));
        found.map(|at| (at, self.is_prompt(at..at + 1))).ok_or(Flaw::NoPuzzle)
    }

    /// A board that is called the solution, or else a full grid, or else a reply that has one.
    pub(super) fn solution(&self, may_be_prose: bool) -> Option<usize> {
        let merit = |at: usize| {
            let name = &self.names[at];
            // The first row may lack its solution.
            let is_full = matches!(self.likenesses[at], Full | DamagedFull)
                || self.row.get(at).is_empty()
                    && self.column(at).any(|it| Likeness::of(it, self.notation) == Full);
            let is_reply = (is_solution_name(name) || is_aside(name))
                && !["system", "example"].iter().any(|word| name.contains(word));
            let order = match (is_solution_name(name), is_full) {
                (true, true) => 0,
                (true, false) if self.likenesses[at] != Other => 1,
                (false, true) => 2,
                _ if may_be_prose && is_reply && self.prose(at).answer().is_some() => 3,
                _ => return None,
            };
            Some((order, at))
        };
        let may_solve = |&at: &usize| !self.names[at].contains("rejected");
        self.free()
            .filter(may_solve)
            .filter_map(merit)
            .min()
            .map(|(_, at)| at)
            .or_else(|| self.named_solution())
    }

    pub(super) fn named_solution(&self) -> Option<usize> {
        let ranked = self.free().filter_map(|at| Some((solution_rank(&self.names[at])?, at)));
        ranked.min().map(|(_, at)| at)
    }
}
