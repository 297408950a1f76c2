//! Lists that run side by side, as in `{"puzzles": [...], "solutions": [...]}`, or as pandas writes
//! its columns. They wait in temporary files, and are then read as a table.

use std::{io, mem};

use super::kinds::Judge;
use super::list::{List, Partner};
use super::place::Place;
use crate::format::json::Json;
use crate::format::read::board::Likeness;
use crate::format::read::error::ReadError;
use crate::format::read::options::Options;
use crate::format::read::row::{Names, Row, Value};
use crate::format::read::stream::Stream;

/// The most lists that wait.
const MOST_LISTS: usize = 200;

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
        let Some(last) = self.lists.get(MOST_LISTS - 1) else { return Ok(()) };
        // More lists may come beside the last ones, so those wait on.
        let others = self.lists.iter().rposition(|list| list.place.owner != last.place.owner);
        let waiting = self.lists.split_off(others.map_or(MOST_LISTS, |at| at + 1));
        self.send(judge, stream)?;
        self.lists = waiting;
        Ok(())
    }

    /// Gives away the list of this name in the container `owner`, unless it has over `most` values.
    pub(super) fn take(&mut self, name: &[u8], owner: u64, most: u64) -> Option<List> {
        let is_it = |list: &List| {
            list.place.name == name
                && list.place.owner == owner
                && list.items.count() <= most
                && list.first_key().is_empty()
        };
        self.lists.iter().position(is_it).map(|at| self.lists.remove(at))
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
        let kin = Vec::from_iter(lists.iter().map(|list| nearest_in_name(list, &lists, &mains)));
        for &main in &mains {
            let owner = lists[main].place.owner;
            let is_alone = mains.iter().all(|&it| it == main || lists[it].place.owner != owner);
            let mut table = vec![main];
            for at in (0..lists.len()).filter(|at| !mains.contains(at)) {
                let [own, other] = lists.get_disjoint_mut([main, at]).expect("one is no main list");
                let is_its_own = mains.len() == 1
                    || is_alone && other.place.owner == owner
                    || kin[at].map_or(other.solves(own), |kin| kin == main);
                if is_its_own && other.items.count() > 0 && other.fits(own)? {
                    table.push(at);
                }
            }
            let places = Vec::from_iter(table.iter().map(|&at| &lists[at].place));
            let is_of_a_group = !is_alone || places[1..].iter().any(|it| it.name == places[0].name);
            // Beside other lists, its name is only that of a column.
            let is_column =
                table.len() > 1 && !is_of_a_group || lists[main].is_chosen(&options.column);
            let path = if is_column { places[0].groups.clone() } else { places[0].path() };
            let row = Row::named(column_names(&places, is_of_a_group && !is_column));
            self.send_table(&mut lists, &table, (row, &path), judge, stream)?;
        }
        if lists.iter().any(|list| list.is_chosen(&options.column)) {
            return Ok(());
        }
        lists
            .iter()
            .filter(|list| list.items.count() > 0)
            .try_for_each(|list| list.pass_over(list.items.count(), list.first_key(), stream))
    }

    /// The places of the lists that are puzzles.
    fn mains(&self, lists: &[List], options: &Options) -> Vec<usize> {
        let has_chosen = lists.iter().any(|list| list.is_chosen(&options.column));
        let are_several = |owner: u64| {
            lists.iter().filter(|it| it.place.owner == owner && it.starts_with_puzzle()).count() > 1
        };
        let is_second = |list: &List| {
            let are_several = are_several(list.place.owner);
            list.is_named_as_solutions()
                || list.is_named_as_rules()
                || list.is_chosen(&options.solution_column)
                || lists
                    .iter()
                    .any(|other| list.solves(other) || list.may_answer(other, are_several))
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
        (mut row, path): (Row, &[u8]),
        judge: &Judge,
        stream: &mut Stream<'_>,
    ) -> Result<(), ReadError> {
        let main = &lists[table[0]];
        let is_keyed = main.has_ids;
        let first_stem = stem(main.first_key()).map(<[u8]>::to_vec);
        let mut puzzles = lists[table[0]].items.drain()?;
        let others = table[1..].iter().map(|&at| Partner::of(&mut lists[at]));
        let (mut others, mut early_bytes) = (others.collect::<io::Result<Vec<_>>>()?, 0);
        while let Some((line, [key, puzzle])) = puzzles.next()? {
            row.begin(line);
            row.push(Value::of_json(Json(puzzle)));
            row.key.extend(if is_keyed { key } else { &[] });
            row.list.extend(path);
            others.iter_mut().try_for_each(|other| other.give(key, &mut row, &mut early_bytes))?;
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
            } else {
                lists[table[0]].leave_out(key, stream);
            }
        }
        table[1..].iter().zip(others).try_for_each(|(&at, other)| {
            other.left()?.map_or(Ok(()), |(count, key)| lists[at].pass_over(count, &key, stream))
        })
    }
}

/// The one list of puzzles whose name has most in common with that of `list`, if there is one.
fn nearest_in_name(list: &List, lists: &[List], mains: &[usize]) -> Option<usize> {
    let kinship = |main: &usize| list.place.kinship(&lists[*main].place);
    let most = mains.iter().map(kinship).max().filter(|&words| words > 0)?;
    let mut nearest = mains.iter().filter(|main| kinship(main) == most);
    nearest.next().copied().filter(|_| nearest.next().is_none())
}

/// The puzzles' comes first. In a table that `is_of_a_group`, the words that name the group are left out.
fn column_names(places: &[&Place], is_of_a_group: bool) -> Names {
    let name = |at: usize| match at {
        _ if !is_of_a_group => places[at].name.clone(),
        0 => places[0].name_beside(&places[1..]),
        _ => places[at].name_beside(&places[..1]),
    };
    let mut names = Vec::from_iter((0..places.len()).map(name));
    if names[0].is_empty() {
        names[0] = b"puzzle".into();
    }
    names.into()
}

/// What comes before the number that a key such as `p12` ends in.
fn stem(key: &[u8]) -> Option<&[u8]> {
    let digits = key.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| &key[..key.len() - digits])
}
