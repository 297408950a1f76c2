//! Lists that run side by side, as in `{"puzzles": [...], "solutions": [...]}`, or as pandas writes
//! its columns. They wait in temporary files, and are then read as a table.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::mem;

use tempfile::SpooledTempFile;

use super::kinds::{Judge, are_ids};
use crate::board::Grid;
use crate::format::Flaw;
use crate::format::json::Json;
use crate::format::read::board::{Likeness, is_fpuzzles_name, is_solution_of};
use crate::format::read::error::ReadError;
use crate::format::read::plan::{Column, is_rule_name, is_solution_name, variant_in};
use crate::format::read::row::{Row, Value};
use crate::format::read::stream::Stream;

/// The most lists that wait, and how much of each stays in memory.
const MOST_LISTS: usize = 200;
const HELD_IN_MEMORY: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Item {
    pub(super) line: u64,
    /// Empty in an array.
    pub(super) key: Vec<u8>,
    pub(super) value: Vec<u8>,
}

pub(super) struct Items {
    file: BufReader<SpooledTempFile>,
    left: u64,
    item: Item,
}

impl Items {
    pub(super) fn next(&mut self) -> io::Result<Option<&Item>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        let mut head = [[0; 8]; 3];
        self.file.read_exact(head.as_flattened_mut())?;
        let [line, key, value] = head.map(u64::from_le_bytes);
        (self.left, self.item.line) = (left, line);
        for (text, length) in [(&mut self.item.key, key), (&mut self.item.value, value)] {
            text.resize(length as usize, 0);
            self.file.read_exact(text)?;
        }
        Ok(Some(&self.item))
    }
}

/// The bare values of an array or an object.
#[derive(Default)]
pub(super) struct List {
    pub(super) name: Vec<u8>,
    items: Option<BufWriter<SpooledTempFile>>,
    count: u64,
    first_key: Vec<u8>,
    pub(super) has_boards: bool,
    first_grid: Option<Grid>,
    /// Whether its name means rules, and then the first of its values that is no classic one.
    has_rules: bool,
    variant: Option<(u64, Flaw)>,
}

impl List {
    pub(super) fn named(name: Vec<u8>) -> Self {
        Self { name, ..Self::default() }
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
        if self.count == 0 {
            self.first_key = key.into();
            self.has_rules = is_rule_name(&self.name);
        }
        if is_board && self.first_grid.is_none() {
            self.first_grid = judge.notation.grid(own).ok();
        }
        if self.has_rules && self.variant.is_none() {
            self.variant = variant_in(&self.name, own, &judge.notation).map(|flaw| (line, flaw));
        }
        (self.count, self.has_boards) = (self.count + 1, self.has_boards || is_board);
        let items =
            self.items.get_or_insert_with(|| BufWriter::new(SpooledTempFile::new(HELD_IN_MEMORY)));
        items.write_all(
            [line, key.len() as u64, value.len() as u64].map(u64::to_le_bytes).as_flattened(),
        )?;
        items.write_all(key).and_then(|()| items.write_all(value))
    }

    /// Gives its items, and then has none.
    pub(super) fn drain(&mut self) -> io::Result<Items> {
        let items = self.items.take().map(BufWriter::into_inner).transpose()?;
        let mut file = BufReader::new(items.unwrap_or_else(|| SpooledTempFile::new(0)));
        file.rewind()?;
        Ok(Items { file, left: mem::take(&mut self.count), item: Item::default() })
    }

    fn is_named_as_solutions(&self) -> bool {
        is_solution_name(&String::from_utf8_lossy(&self.name))
    }

    /// Whether it has the puzzles of another list again, with their rules.
    fn is_named_as_rules(&self) -> bool {
        is_fpuzzles_name(&self.name) || self.name == b"link"
    }

    fn is_chosen(&self, column: &Option<Column>) -> bool {
        matches!(column, Some(Column::Name(name)) if name.as_bytes().eq_ignore_ascii_case(&self.name))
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
        self.lists.extend((list.count > 0).then_some(list));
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
        let mut mains: Vec<usize> = (0..lists.len()).filter(|&at| is_main(&lists[at])).collect();
        // With no list of boards, there may be one for each cell or for each row.
        let is_spread = mains.is_empty()
            && !has_puzzles
            && lists.len() >= 4
            && lists[0].count == lists[3].count;
        mains.extend(is_spread.then_some(0));
        for &main in &mains {
            let belongs = |at: &usize| {
                let (own, other) = (&lists[main], &lists[*at]);
                !mains.contains(at)
                    && (own.count, &own.first_key) == (other.count, &other.first_key)
                    && (mains.len() == 1 || other.solves(own))
            };
            let table: Vec<usize> =
                [main].into_iter().chain((0..lists.len()).filter(belongs)).collect();
            let name = |&at: &usize| match &lists[at] {
                list if at == main && list.name.is_empty() => b"puzzle".into(),
                list if list.solves(&lists[main])
                    && options.solution_column.is_none()
                    && !list.is_named_as_solutions() =>
                {
                    b"solution".into()
                }
                list => list.name.clone(),
            };
            let is_keyed = are_ids(&lists[main].first_key);
            let mut row = Row::named(table.iter().map(name).collect());
            let mut columns =
                table.iter().map(|&at| lists[at].drain()).collect::<io::Result<Vec<_>>>()?;
            let (firsts, others) = columns.split_at_mut(1);
            while let Some(first) = firsts[0].next()? {
                row.begin(first.line);
                row.push(Value::of_json(Json(&first.value)));
                row.key.extend(first.key.iter().filter(|_| is_keyed));
                for other in &mut *others {
                    let Some(Item { line, key, value }) = other.next()? else { continue };
                    if !key.iter().eq(&first.key) {
                        return Err(ReadError::at(
                            *line,
                            "the keys here are in another order than those of the puzzles",
                        ));
                    }
                    row.push(Value::of_json(Json(value)));
                }
                // An object may have other things beside its boards.
                let is_numbered = first.key.iter().all(u8::is_ascii_digit) || table.len() > 1;
                if is_numbered
                    || Likeness::of(row.get(0), &judge.notation) != Likeness::Other
                    || row.get(0).text().len() > 100
                {
                    self.has_sent = true;
                    stream.push(&row)?;
                }
            }
        }
        for list in lists.iter().filter(|list| list.count > 0 && !has_chosen) {
            if list.has_boards && (stream.options.solutions || list.is_named_as_rules()) {
                let name = String::from_utf8_lossy(&list.name);
                return Err(ReadError::whole(format!(
                    "the {} {} under {name:?} cannot be paired with a list of as many puzzles",
                    list.count,
                    if list.is_named_as_rules() { "sets of rules" } else { "solutions" }
                )));
            }
            list.variant
                .as_ref()
                .map_or(Ok(()), |(line, flaw)| Err(ReadError::flawed(*line, flaw)))?;
            stream.findings.solutions_passed_over += if list.has_boards { list.count } else { 0 };
        }
        Ok(())
    }
}
