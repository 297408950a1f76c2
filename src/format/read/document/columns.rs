//! Lists that run side by side, as in `{"puzzles": [...], "solutions": [...]}`, or as pandas writes
//! its columns. They wait in temporary files, and are then read as a table.

use std::{io, mem};

use super::kinds::{Judge, are_ids, is_group};
use crate::board::Grid;
use crate::format::Flaw;
use crate::format::json::Json;
use crate::format::read::board::{Likeness, is_fpuzzles_name, is_solution_of};
use crate::format::read::error::ReadError;
use crate::format::read::options::Options;
use crate::format::read::plan::{Column, is_rule_name, is_solution_name, variant_in};
use crate::format::read::row::{Row, Value};
use crate::format::read::stream::Stream;
use crate::spool::Spool;

/// The most lists that wait, and how much of each stays in memory.
const MOST_LISTS: usize = 200;
const HELD_IN_MEMORY: usize = 1 << 16;

/// The bare values of an array or an object.
pub(super) struct List {
    pub(super) name: Vec<u8>,
    /// The line, the key and the value of each. Keys are empty in an array.
    pub(super) items: Spool<2>,
    first_key: Vec<u8>,
    pub(super) has_boards: bool,
    first_grid: Option<Grid>,
    /// Whether its name means rules, and then the first of its values that is no classic one.
    has_rules: bool,
    variant: Option<(u64, Flaw)>,
}

impl Default for List {
    fn default() -> Self {
        Self::named(Vec::new())
    }
}

impl List {
    pub(super) fn named(name: Vec<u8>) -> Self {
        let (first_key, has_boards, first_grid, variant) = Default::default();
        let (items, has_rules) = (Spool::new(HELD_IN_MEMORY), is_rule_name(&name));
        Self { name, items, first_key, has_boards, first_grid, has_rules, variant }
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
        if self.items.count() == 0 {
            self.first_key = key.into();
        }
        if is_board && self.first_grid.is_none() {
            self.first_grid = judge.notation.grid(own).ok();
        }
        if self.has_rules && self.variant.is_none() {
            self.variant = variant_in(&self.name, own, &judge.notation).map(|flaw| (line, flaw));
        }
        self.has_boards |= is_board;
        self.items.push(line, [key, value])
    }

    fn is_named_as_solutions(&self) -> bool {
        is_solution_name(&String::from_utf8_lossy(&self.name))
    }

    /// Whether it has the puzzles of another list again, with their rules.
    fn is_named_as_rules(&self) -> bool {
        is_fpuzzles_name(&self.name) || self.name == b"link"
    }

    fn is_chosen(&self, column: &Option<Column>) -> bool {
        column.as_ref().is_some_and(|column| column.is_named(&self.name))
    }

    /// For a list that belongs to no puzzles. Fails if the job would be wrong without it.
    fn pass_over(&self, stream: &mut Stream<'_>) -> Result<(), ReadError> {
        let (count, name) = (self.items.count(), String::from_utf8_lossy(&self.name));
        if self.has_boards && (stream.options.solutions || self.is_named_as_rules()) {
            let what = if self.is_named_as_rules() { "sets of rules" } else { "solutions" };
            return Err(ReadError::whole(format!(
                "the {count} {what} under {name:?} cannot be paired with a list of as many puzzles"
            )));
        }
        stream.findings.solutions_passed_over += if self.has_boards { count } else { 0 };
        self.variant.as_ref().map_or(Ok(()), |(line, flaw)| Err(ReadError::flawed(*line, flaw)))
    }

    fn solves(&self, puzzles: &Self) -> bool {
        let grids = self.first_grid.as_ref().zip(puzzles.first_grid.as_ref());
        grids.is_some_and(|(grid, puzzle)| is_solution_of(grid, puzzle))
    }
}

#[derive(Default)]
pub(super) struct Columns {
    lists: Vec<List>,
    pub(super) has_sent: bool,
}

impl Columns {
    pub(super) fn add(
        &mut self,
        list: List,
        judge: &Judge,
        stream: &mut Stream<'_>,
    ) -> Result<(), ReadError> {
        self.lists.extend((list.items.count() > 0).then_some(list));
        if self.lists.len() < MOST_LISTS { Ok(()) } else { self.send(judge, stream) }
    }

    /// Keeps the order of the file, before a record that waits for nothing.
    pub(super) fn send_puzzles(
        &mut self,
        judge: &Judge,
        stream: &mut Stream<'_>,
    ) -> Result<(), ReadError> {
        if self.lists.iter().any(|list| list.has_boards) {
            self.send(judge, stream)
        } else {
            Ok(())
        }
    }

    /// Sends each list of puzzles, with the lists that belong to it.
    pub(super) fn send(&mut self, judge: &Judge, stream: &mut Stream<'_>) -> Result<(), ReadError> {
        let (mut lists, options) = (mem::take(&mut self.lists), &judge.options);
        let mains = self.mains(&lists, options);
        for &main in &mains {
            let belongs = |at: &usize| {
                let (own, other) = (&lists[main], &lists[*at]);
                !mains.contains(at)
                    && (own.items.count(), &own.first_key)
                        == (other.items.count(), &other.first_key)
                    && (mains.len() == 1 || other.solves(own))
            };
            let table = Vec::from_iter([main].into_iter().chain((0..lists.len()).filter(belongs)));
            // Beside other lists, its name is only that of a column.
            let is_group = (table.len() == 1 || mains.len() > 1)
                && is_group(&lists[main].name)
                && !lists[main].is_chosen(&options.column);
            self.send_table(&mut lists, &table, is_group, judge, stream)?;
        }
        if lists.iter().any(|list| list.is_chosen(&options.column)) {
            return Ok(());
        }
        lists
            .iter()
            .filter(|list| list.items.count() > 0)
            .try_for_each(|list| list.pass_over(stream))
    }

    /// The places of the lists that are puzzles.
    fn mains(&self, lists: &[List], options: &Options) -> Vec<usize> {
        let has_chosen = lists.iter().any(|list| list.is_chosen(&options.column));
        let is_second = |list: &List| {
            list.is_named_as_solutions()
                || list.is_named_as_rules()
                || list.is_chosen(&options.solution_column)
                || lists.iter().any(|other| list.solves(other))
        };
        let has_puzzles =
            self.has_sent || lists.iter().any(|list| list.has_boards && !is_second(list));
        let is_main = |list: &List| match has_chosen {
            true => list.is_chosen(&options.column),
            false => list.has_boards && !(has_puzzles && is_second(list)),
        };
        let mains = Vec::from_iter((0..lists.len()).filter(|&at| is_main(&lists[at])));
        // With no list of boards, there may be one for each cell or for each row.
        let is_spread = matches!(lists, [first, _, _, fourth, ..] if first.items.count() == fourth.items.count());
        if mains.is_empty() && !has_puzzles && is_spread { vec![0] } else { mains }
    }

    /// `table` has the place of a list of puzzles, and then those of its other columns.
    fn send_table(
        &mut self,
        lists: &mut [List],
        table: &[usize],
        is_group: bool,
        judge: &Judge,
        stream: &mut Stream<'_>,
    ) -> Result<(), ReadError> {
        let (main, is_named) = (&lists[table[0]], judge.options.solution_column.is_some());
        let name = |&at: &usize| match &lists[at] {
            list if at == table[0] && list.name.is_empty() => b"puzzle".into(),
            list if list.solves(main) && !is_named && !list.is_named_as_solutions() => {
                b"solution".into()
            }
            list => list.name.clone(),
        };
        let (mut row, is_keyed) =
            (Row::named(table.iter().map(name).collect()), are_ids(&main.first_key));
        let group = if is_group { main.name.clone() } else { Vec::new() };
        let first_stem = stem(&main.first_key).map(<[u8]>::to_vec);
        let mut puzzles = lists[table[0]].items.drain()?;
        let others = table[1..].iter().map(|&at| lists[at].items.drain());
        let mut others = others.collect::<io::Result<Vec<_>>>()?;
        while let Some((line, [key, puzzle])) = puzzles.next()? {
            row.begin(line);
            row.push(Value::of_json(Json(puzzle)));
            row.key.extend(if is_keyed { key } else { &group[..] });
            for other in &mut others {
                let Some((line, [own_key, value])) = other.next()? else { continue };
                if !own_key.iter().eq(key) {
                    let reason = "the keys here are in another order than those of the puzzles";
                    return Err(ReadError::at(line, reason));
                }
                row.push(Value::of_json(Json(value)));
            }
            // An object may have other things beside its boards.
            let is_numbered = key.iter().all(u8::is_ascii_digit)
                || table.len() > 1
                || first_stem.is_some() && stem(key) == first_stem.as_deref();
            if is_numbered
                || Likeness::of(row.get(0), &judge.notation) != Likeness::Other
                || row.get(0).text().len() > 100
            {
                self.has_sent = true;
                stream.push(&row)?;
            }
        }
        Ok(())
    }
}

/// What comes before the number that a key such as `p12` ends in.
fn stem(key: &[u8]) -> Option<&[u8]> {
    let digits = key.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| &key[..key.len() - digits])
}
