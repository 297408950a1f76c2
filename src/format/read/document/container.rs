//! An array or an object that the reader has gone into, and what it makes of its children.

use super::headings::Headings;
use super::kinds::{Judge, Role, is_column, is_other_number, is_puzzle_name, only_member};
use super::list::List;
use crate::format::json::{Json, Kind};
use crate::format::read::board::Likeness;
use crate::format::read::plan::is_solution_name;

#[derive(Default)]
pub(super) struct Container {
    pub(super) number: u64,
    pub(super) is_array: bool,
    pub(super) holds_boards: bool,
    pub(super) is_too_long: bool,
    /// How many it has sent.
    pub(super) records: u64,
    pub(super) has_ids: bool,
    /// See [`Judge::has_parts`].
    has_parts: bool,
    pub(super) headings: Option<Headings>,
    /// The names of its records' list.
    pub(super) path: Vec<u8>,
    /// Whether it is, or is within, the list that the user has named as the column.
    pub(super) is_chosen: bool,
    /// The length of a list of boards among its members. Another of that length is a column beside it.
    rows: Option<usize>,
    /// Its children that are no records.
    pub(super) list: List,
}

impl Container {
    /// What stands around the whole document.
    pub(super) fn outermost() -> Self {
        Self { holds_boards: true, ..Self::default() }
    }

    pub(super) fn has_records(&self) -> bool {
        self.records > 0
    }

    /// The role of a child, and whether it is gone into.
    pub(super) fn judge(&self, name: &str, value: Json<'_>, judge: &Judge) -> (Role, bool) {
        let is_column = is_column(value, name, self.rows);
        let role = if is_column { Role::Other } else { judge.role(value, self.is_array) };
        if role == Role::Collection || role == Role::Record && self.has_only_one(name, value, judge)
        {
            return (Role::Collection, true);
        }
        // Under a number stands a record, unless pandas has numbered its columns.
        let counts_from_0 = || value.members().next().is_some_and(|(key, _)| *key == *b"0");
        let may_be_list =
            || is_column || name.parse::<u64>().is_err() || !self.has_records() && counts_from_0();
        let is_container = matches!(value.kind(), Kind::Array | Kind::Object);
        (
            role,
            role == Role::Other
                && is_container
                && self.holds_boards
                && !self.is_array
                && may_be_list(),
        )
    }

    /// Whether a child that looks like a record is a column or a part, with only one puzzle.
    fn has_only_one(&self, name: &str, value: Json<'_>, judge: &Judge) -> bool {
        let is_under_id = only_member(value).is_some_and(|(key, board)| {
            is_puzzle_name(name.as_bytes()) && key.iter().any(u8::is_ascii_digit)
                || is_solution_name(name) && judge.likeness(board) != Likeness::Puzzle
                || self.has_parts && !self.is_array && !is_puzzle_name(&key)
        });
        is_under_id || self.has_parts && judge.has_a_list_of_one(value)
    }

    /// The child under `key`. If it `is_too_long`, `value` is only its start.
    pub(super) fn enter(
        &mut self,
        key: Vec<u8>,
        (value, is_too_long): (Json<'_>, bool),
        role: Role,
        judge: &Judge,
    ) -> Self {
        let (holds_boards, is_chosen) =
            (role == Role::Collection, self.is_chosen || judge.options.has_chosen(&key));
        let place = self.list.place.inside((!self.is_array).then_some(key), self.number);
        let mut members = value.members().zip(0..);
        Self {
            holds_boards,
            is_too_long,
            has_parts: holds_boards && judge.has_parts(value, is_too_long),
            has_ids: members.any(|((key, _), place)| is_other_number(&key, place)),
            is_chosen,
            rows: (holds_boards && !is_too_long).then(|| judge.rows(value)).flatten(),
            list: List::at(place),
            ..Self::default()
        }
    }
}
