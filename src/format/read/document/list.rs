//! The bare values of one JSON array or object, while they wait for the lists that may belong to them.

use std::collections::{HashMap, HashSet};
use std::io;

use super::kinds::{Judge, are_ids, is_other_number, is_puzzle_name};
use super::place::Place;
use crate::board::Grid;
use crate::format::Flaw;
use crate::format::json::Json;
use crate::format::read::board::{is_fpuzzles_name, is_full, is_solution_of, mostly_keeps};
use crate::format::read::error::ReadError;
use crate::format::read::plan::{Column, is_rule_name, is_solution_name, variant_in};
use crate::format::read::row::{Row, Value, dotted};
use crate::format::read::stream::Stream;
use crate::logic::Difficulty;
use crate::spool::{Drain, Spool};

/// How much of a list stays in memory.
const HELD_IN_MEMORY: usize = 1 << 16;

/// The first keys of an object, one of which must be a puzzle's if the two are to be paired.
const TRIED_KEYS: usize = 64;

/// The memory for values that come before their puzzle's turn, and what each takes beside its text.
const MOST_EARLY_BYTES: usize = 512 << 20;
const ENTRY_BYTES: usize = 200;

pub(super) struct List {
    pub(super) place: Place,
    /// The line, the key and the value of each. Keys are empty in an array.
    pub(super) items: Spool<2>,
    first_keys: Vec<Vec<u8>>,
    /// Whether its keys say more than the order of its values does.
    pub(super) has_ids: bool,
    pub(super) has_boards: bool,
    first_grid: Option<Grid>,
    /// Whether its name means rules, and then the first of its values that is no classic one.
    has_rules: bool,
    variant: Option<(u64, Flaw)>,
}

impl Default for List {
    fn default() -> Self {
        Self::at(Place::default())
    }
}

impl List {
    pub(super) fn at(place: Place) -> Self {
        let (first_keys, has_ids, has_boards, first_grid, variant) = Default::default();
        let (items, has_rules) = (Spool::new(HELD_IN_MEMORY), is_rule_name(&place.name));
        Self { place, items, first_keys, has_ids, has_boards, first_grid, has_rules, variant }
    }

    pub(super) fn push(
        &mut self,
        line: u64,
        key: &[u8],
        value: &[u8],
        is_board: bool,
        judge: &Judge,
    ) -> io::Result<()> {
        let own = Value::of_json(Json(value));
        if !key.is_empty() && self.first_keys.len() < TRIED_KEYS {
            self.first_keys.push(key.into());
        }
        let place = self.items.count();
        self.has_ids |= place == 0 && are_ids(key) || is_other_number(key, place);
        if is_board && self.first_grid.is_none() {
            self.first_grid = judge.notation.grid(own).ok();
        }
        if self.has_rules && self.variant.is_none() {
            self.variant =
                variant_in(&self.place.name, own, &judge.notation).map(|flaw| (line, flaw));
        }
        self.has_boards |= is_board;
        self.items.push(line, [key, value])
    }

    pub(super) fn first_key(&self) -> &[u8] {
        self.first_keys.first().map_or(b"", Vec::as_slice)
    }

    /// By its own name, or if it has full grids, by that of the object around it.
    pub(super) fn is_named_as_solutions(&self) -> bool {
        let is_named = |name: &[u8]| is_solution_name(&String::from_utf8_lossy(name));
        is_named(&self.place.name) || is_named(&self.place.outer) && !self.starts_with_puzzle()
    }

    /// Whether it has the puzzles of another list again, with their rules.
    pub(super) fn is_named_as_rules(&self) -> bool {
        is_fpuzzles_name(&self.place.name) || self.place.name == b"link"
    }

    pub(super) fn is_chosen(&self, column: &Option<Column>) -> bool {
        column.as_ref().is_some_and(|column| column.is_named(&self.place.name))
    }

    pub(super) fn solves(&self, puzzles: &Self) -> bool {
        let grids = self.first_grid.as_ref().zip(puzzles.first_grid.as_ref());
        grids.is_some_and(|(grid, puzzle)| is_solution_of(grid, puzzle))
    }

    pub(super) fn starts_with_puzzle(&self) -> bool {
        self.first_grid.as_ref().is_some_and(|grid| !is_full(grid))
    }

    /// Whether it is full grids that run beside as many `puzzles`, and so are their solutions, right or
    /// wrong. If the puzzles are a level, or one of several groups, its first grid or its name must show that.
    pub(super) fn may_answer(&self, puzzles: &Self, is_one_of_several: bool) -> bool {
        let (Some(grid), Some(puzzle)) = (&self.first_grid, &puzzles.first_grid) else {
            return false;
        };
        let (name, place) = (&puzzles.place.name, |it: &Self| (it.place.owner, it.items.count()));
        let is_level =
            Difficulty::ALL.iter().any(|it| name.eq_ignore_ascii_case(it.name().as_bytes()));
        let is_a_group = (is_level || is_one_of_several) && !is_puzzle_name(name);
        is_full(grid)
            && !is_full(puzzle)
            && place(self) == place(puzzles)
            && (!is_a_group || mostly_keeps(grid, puzzle) || self.place.kinship(&puzzles.place) > 0)
    }

    /// Whether its values could be those of the `puzzles`: an array by its length, and an object by a key
    /// that both have.
    pub(super) fn fits(&self, puzzles: &mut Self) -> io::Result<bool> {
        match (self.first_key(), puzzles.first_key()) {
            (b"", b"") => Ok(self.items.count() == puzzles.items.count()),
            (b"", _) | (_, b"") => Ok(false),
            // A puzzle whose rules have gone missing must not pass for a classic one.
            _ if self.has_boards
                && self.is_named_as_rules()
                && self.items.count() < puzzles.items.count() =>
            {
                Ok(false)
            }
            _ => {
                let keys = HashSet::<&[u8]>::from_iter(self.first_keys.iter().map(Vec::as_slice));
                puzzles.items.any(|[key, _]| keys.contains(key))
            }
        }
    }

    /// For `count` of its values that belong to no puzzle, one of which is under `key`. Fails if the job
    /// would be wrong without them.
    pub(super) fn pass_over(
        &self,
        count: u64,
        key: &[u8],
        stream: &mut Stream<'_>,
    ) -> Result<(), ReadError> {
        if self.has_boards && (stream.options.solutions || self.is_named_as_rules()) {
            let what = if self.is_named_as_rules() { "sets of rules" } else { "solutions" };
            let name = self.name_of(key);
            return Err(ReadError::whole(format!(
                "{count} of the {what} cannot be paired with puzzles; see {name:?}"
            )));
        }
        if self.has_boards {
            stream.findings.solutions_passed_over += count;
        } else {
            self.leave_out(key, stream);
        }
        self.variant.as_ref().map_or(Ok(()), |(line, flaw)| Err(ReadError::flawed(*line, flaw)))
    }

    /// Notes, for a warning, that the value under this key is in no record.
    pub(super) fn leave_out(&self, key: &[u8], stream: &mut Stream<'_>) {
        stream.findings.left_out.get_or_insert_with(|| self.name_of(key));
    }

    fn name_of(&self, key: &[u8]) -> String {
        String::from_utf8_lossy(&dotted(&self.place.name, key)).into_owned()
    }
}

/// A list that gives its values in the order of the puzzles' keys.
pub(super) struct Partner {
    items: Drain<2>,
    /// The values that have come before their puzzles' turn.
    early: HashMap<Vec<u8>, Vec<u8>>,
}

impl Partner {
    pub(super) fn of(list: &mut List) -> io::Result<Self> {
        Ok(Self { items: list.items.drain()?, early: HashMap::new() })
    }

    /// Adds the value under `key` to the row, or a null. `early_bytes` is shared by a table's partners.
    pub(super) fn give(
        &mut self,
        key: &[u8],
        row: &mut Row,
        early_bytes: &mut usize,
    ) -> Result<(), ReadError> {
        if let Some(value) = self.early.remove(key) {
            *early_bytes -= key.len() + value.len() + ENTRY_BYTES;
            row.push(Value::of_json(Json(&value)));
            return Ok(());
        }
        while let Some((line, [own_key, value])) = self.items.next()? {
            if own_key.iter().eq(key) {
                row.push(Value::of_json(Json(value)));
                return Ok(());
            }
            *early_bytes += own_key.len() + value.len() + ENTRY_BYTES;
            if *early_bytes > MOST_EARLY_BYTES {
                let reason = "the keys here differ from those of the puzzles, or are in another \
                              order, and to pair them would take over 512 MiB";
                return Err(ReadError::at(line, reason));
            } else if self.early.insert(own_key.into(), value.into()).is_some() {
                return Err(ReadError::at(line, "this key is in its object twice"));
            }
        }
        row.push(Value::Null);
        Ok(())
    }

    /// How many values no puzzle has asked for, and the key of one.
    pub(super) fn left(mut self) -> io::Result<Option<(u64, Vec<u8>)>> {
        let count = self.items.left() + self.early.len() as u64;
        let next = self.items.next()?.map(|(_, [key, _])| key.to_vec());
        Ok(self.early.into_keys().min().or(next).map(|key| (count, key)))
    }
}
