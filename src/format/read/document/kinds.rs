//! Whether a JSON value is one record, or holds several.

use std::borrow::Cow;

use crate::board::Grid;
use crate::format::Flaw;
use crate::format::boxes::fits_some_boxes;
use crate::format::json::{Json, Kind};
use crate::format::read::board::{Likeness, Notation, is_fpuzzles, is_full, mostly_keeps};
use crate::format::read::error::ReadError;
use crate::format::read::options::Options;
use crate::format::read::plan::{Holding, Roles, is_chat, is_id, is_solution_name, puzzle_rank};
use crate::format::read::row::{Row, Value};
use crate::format::read::text::JsonRows;

/// How far below a value boards are looked for. One that is deeper is gone into in any case.
const DEPTH: usize = 5;

/// A longer list is no record.
const MOST_ITEMS: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A board by itself, sound or damaged, or a prompt.
    Board,
    /// An object or a list that is one puzzle with what belongs to it.
    Record,
    Collection,
    Other,
}

pub(super) struct Judge {
    pub(super) options: Options,
    pub(super) notation: Notation,
}

/// Whether a value that has a line to itself makes its file JSON Lines.
pub(crate) fn is_line_of_its_own(value: Json<'_>, options: &Options) -> bool {
    let judge = Judge { options: options.clone(), notation: Notation::new(options) };
    match judge.role(value, true) {
        Role::Other => value.kind() != Kind::Array,
        Role::Board => !is_row_of_a_grid(value) || judge.likeness(value).is_sound(),
        Role::Record => value.kind() == Kind::Object || value.items().nth(1).is_some(),
        Role::Collection => false,
    }
}

pub(crate) fn is_row_of_a_grid(value: Json<'_>) -> bool {
    value.kind() == Kind::Array
        && value.items().nth(25).is_none()
        && value.items().all(|cell| cell.0.len() < 6)
}

/// Whether a member of an object is short values that belong to its boards, although as many could
/// be the cells of one. `rows` is the number of those boards.
pub(super) fn is_column(value: Json<'_>, name: &str, rows: Option<usize>) -> bool {
    let is_flat = || {
        matches!(value.kind(), Kind::Array | Kind::Object)
            && children(value).all(|it| it.0.len() < 18)
    };
    let has_labels = is_id(name) || name == "columns";
    (has_labels || rows.is_some())
        && is_flat()
        && (has_labels || rows == Some(children(value).count()))
}

/// Whether the keys of an object say something of its puzzles, going by the first. They do not if they
/// only count from 0, as pandas does, or are what puzzles are called anyway.
pub(super) fn are_ids(first_key: &[u8]) -> bool {
    !matches!(first_key, b"" | b"0") && !is_puzzle_name(first_key)
}

pub(super) fn is_puzzle_name(key: &[u8]) -> bool {
    puzzle_rank(&String::from_utf8_lossy(key)).is_some()
}

pub(super) fn only_member(object: Json<'_>) -> Option<(Cow<'_, [u8]>, Json<'_>)> {
    let mut members = object.members();
    members.next().filter(|_| members.next().is_none())
}

/// Whether a key is a number, but not that of its `place`, as after rows were dropped or shuffled.
#[inline]
pub(super) fn is_other_number(key: &[u8], place: u64) -> bool {
    key.first().is_some_and(u8::is_ascii_digit)
        && key != itoa::Buffer::new().format(place).as_bytes()
}

/// Whether the name of a list says something of its puzzles, as `easy` and `train` do.
pub(super) fn is_group(name: &[u8]) -> bool {
    const ANY_LIST: &str = "data dataset item record row result example entrie value sample generation task \
        set collection response all";
    let name = String::from_utf8_lossy(name).to_ascii_lowercase();
    let is_any = |word: &str| {
        puzzle_rank(word).is_some()
            || word.is_empty()
            || ANY_LIST.split(' ').any(|it| it == word.trim_end_matches('s'))
    };
    !name.split(['_', '-', ' ']).all(is_any) && !is_solution_name(&name)
}

/// The items of a list, or the values of an object.
fn children(container: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    let is_object = usize::from(container.kind() == Kind::Object);
    container.items().skip(is_object).step_by(1 + is_object)
}

impl Judge {
    pub(super) fn likeness(&self, value: Json<'_>) -> Likeness {
        Likeness::of(Value::of_json(value), &self.notation)
    }

    pub(super) fn role(&self, value: Json<'_>, is_in_list: bool) -> Role {
        self.role_within(value, is_in_list, DEPTH)
    }

    fn role_within(&self, value: Json<'_>, is_in_list: bool, depth: usize) -> Role {
        let mut row = Row::default();
        let asks = |row: &mut Row| {
            row.push(Value::of_json(value));
            Holding::of(row, &self.notation).is_some()
        };
        match value.kind() {
            _ if value.0.len() < 7 => Role::Other,
            Kind::Object if is_fpuzzles(b"", value) => Role::Board,
            Kind::Object if self.spread_rows(value).is_some() => Role::Collection,
            Kind::Object if self.has_boards_by_name(value, is_in_list) => Role::Collection,
            Kind::Object if self.is_one_row(value, depth) => Role::Collection,
            Kind::Object if self.is_record(value, depth) => Role::Record,
            Kind::Array if is_chat(value) && asks(&mut row) => Role::Record,
            Kind::Array if is_chat(value) => Role::Other,
            Kind::Array
                if value.items().nth(1).is_some() && self.likeness(value) != Likeness::Other =>
            {
                Role::Board
            }
            Kind::Array if is_in_list && self.is_row(value) => Role::Record,
            Kind::Array | Kind::Object if self.holds_boards(value, depth) => Role::Collection,
            Kind::String
                if value.0.len() > 36 && self.notation.grid(Value::of_json(value)).is_ok() =>
            {
                Role::Board
            }
            Kind::String | Kind::Number if asks(&mut row) => Role::Board,
            _ => Role::Other,
        }
    }

    fn holds_boards(&self, container: Json<'_>, depth: usize) -> bool {
        let is_list = container.kind() == Kind::Array;
        children(container)
            .any(|it| depth == 0 || self.role_within(it, is_list, depth - 1) != Role::Other)
    }

    /// Whether a container's children are parts, such as `train` and `test`, so that a part of one puzzle
    /// does not pass for a record. One of them has several puzzles, or each has its one under another key.
    pub(super) fn has_parts(&self, container: Json<'_>, is_too_long: bool) -> bool {
        let members = Vec::from_iter(children(container).take(MOST_ITEMS));
        let is_list = container.kind() == Kind::Array;
        let with_role = |role| members.iter().filter(move |&&it| self.role(it, is_list) == role);
        let mut keys = with_role(Role::Record).filter_map(|&it| Some(only_member(it)?.0));
        is_too_long && members.len() < MOST_ITEMS
            || with_role(Role::Collection).next().is_some()
            || keys.next().is_some_and(|first| keys.any(|key| key != first))
    }

    /// Whether one of an object's members is a list of a single puzzle.
    pub(super) fn has_a_list_of_one(&self, object: Json<'_>) -> bool {
        object.members().any(|(_, list)| {
            list.kind() == Kind::Array
                && list.items().nth(1).is_none()
                && list.items().any(|item| self.likeness(item) == Likeness::Puzzle)
        })
    }

    /// Whether an object is a table of one row as pandas writes it, with a number in that row's id. The id is
    /// its only key, or that of each of its members.
    fn is_one_row(&self, object: Json<'_>, depth: usize) -> bool {
        let under_id = |it| only_member(it).filter(|(id, _)| id.iter().any(u8::is_ascii_digit));
        let role = |value| (depth > 0).then(|| self.role_within(value, false, depth - 1));
        under_id(object).is_some_and(|(_, row)| role(row) == Some(Role::Record))
            || object.members().all(|(_, column)| under_id(column).is_some())
                && object.members().any(|(name, _)| is_puzzle_name(&name))
                && self.holds_boards(object, depth)
    }

    /// The length of the first collection among an object's members.
    pub(super) fn rows(&self, object: Json<'_>) -> Option<usize> {
        let mut members = object.members().map(|(_, value)| value).take(MOST_ITEMS);
        let is_collection = |it: &Json<'_>| self.role(*it, false) == Role::Collection;
        self.spread_rows(object).or_else(|| Some(children(members.find(is_collection)?).count()))
    }

    /// The number of boards, if an object has a column for each of their cells or rows, as pandas writes
    /// it. A column may be as long as a board, but its digits clash.
    fn spread_rows(&self, object: Json<'_>) -> Option<usize> {
        let columns = || object.members().map(|(_, column)| column);
        let fourth = columns().nth(3).filter(|it| it.kind() == Kind::Object)?;
        let mut row = Row::default();
        for column in columns() {
            let (key, first) = column.members().next()?;
            key.iter().all(u8::is_ascii_digit).then(|| row.push(Value::of_json(first)))?;
        }
        let is_spread = |row: &Row| {
            let roles = Roles::find(row, &[], None, &Options::default(), &self.notation).ok()?;
            let grid = self.notation.board(row, roles.puzzle.clone()).ok()?;
            (roles.puzzle.len() > 1 && grid.clue_count() > 0 && fits_some_boxes(&grid))
                .then_some(())
        };
        is_spread(&row)?;
        JsonRows::default().read(fourth, &mut row);
        is_spread(&row).is_none().then_some(row.len())
    }

    /// Whether an object is unrelated boards under names of their own, as is a column of pandas with a
    /// text index. Two in an item of a list are rather its fields.
    fn has_boards_by_name(&self, object: Json<'_>, is_in_list: bool) -> bool {
        let is_field = |key: &[u8]| {
            let name = String::from_utf8_lossy(key);
            puzzle_rank(&name).is_some() || is_solution_name(&name) || self.options.has_chosen(key)
        };
        if object.members().any(|(key, _)| is_field(&key)) {
            return false;
        }
        let values = children(object).take(MOST_ITEMS).map(Value::of_json);
        let grids = Vec::from_iter(values.filter_map(|it| self.notation.grid(it).ok()));
        let are_related = |a: &Grid, b: &Grid| a != b && (mostly_keeps(a, b) || mostly_keeps(b, a));
        grids.len() >= 2 + usize::from(is_in_list)
            && grids[1..].iter().filter(|it| are_related(it, &grids[0])).count() * 2
                < grids.len() - 1
    }

    /// Whether a list has one puzzle, and no other boards but full grids.
    fn is_row(&self, list: Json<'_>) -> bool {
        let items: Vec<_> = list.items().take(MOST_ITEMS).collect();
        let boards = items.iter().filter(|&&item| self.likeness(item) != Likeness::Other);
        let grids: Vec<_> = boards.map(|&item| self.notation.grid(Value::of_json(item))).collect();
        let is_row = match &grids[..] {
            [_] => items.iter().all(|item| !matches!(item.kind(), Kind::Null | Kind::Object)),
            // A full grid may be a wrong solution, or an attempt at one.
            grids => {
                grids.iter().all(Result::is_ok)
                    && grids.iter().flatten().filter(|grid| !is_full(grid)).count() == 1
            }
        };
        is_row && items.len() < MOST_ITEMS
    }

    /// An object is a record if a key of its own names the puzzle. Otherwise it must have one puzzle,
    /// and none in lists or under ids.
    fn is_record(&self, object: Json<'_>, depth: usize) -> bool {
        let mut row = Row::default();
        JsonRows::default().read(object, &mut row);
        let name = |at: usize| String::from_utf8_lossy(row.name(at));
        let is_board = |at: usize| Likeness::of(row.get(at), &self.notation) != Likeness::Other;
        let boards = || (0..row.len()).filter(|&at| is_board(at) && !is_solution_name(&name(at)));
        let is_under_id = |at: usize| name(at).contains(|c: char| c == '.' || c.is_ascii_digit());
        let is_in_column = |at| {
            name(at).rsplit('.').next().is_some_and(|it| it.parse::<u64>().is_ok())
                && (name(at).contains('.') || boards().count() != 2)
        };
        let is_list = |at: usize| {
            let Value::Json(list @ Json([b'[', ..])) = row.get(at) else { return false };
            let is_other = is_board(at) || is_solution_name(&name(at)) || is_chat(list);
            !is_other && self.holds_boards(list, depth)
        };
        if (0..row.len()).any(|at| self.options.has_chosen(row.name(at)) && is_board(at)) {
            return true;
        }
        let has_one = match Roles::find(&row, &[], None, &Options::default(), &self.notation) {
            Ok(Roles { puzzle, .. }) if puzzle.len() > 1 && !name(puzzle.start).contains('.') => {
                return true;
            }
            // A board's cells or rows stand in one object, and no other object has as many.
            Ok(Roles { puzzle, .. }) if puzzle.len() > 1 => {
                let owner = |at| name(at).rsplit_once('.').map(|it| it.0.to_owned());
                let is_other = |&at: &usize| {
                    !puzzle.contains(&at) && !name(at).split('.').any(is_solution_name)
                };
                owner(puzzle.start) == owner(puzzle.end - 1)
                    && (0..row.len()).filter(is_other).count() < puzzle.len()
            }
            Ok(Roles { puzzle, is_prompt, .. }) => {
                let (at, named) = (puzzle.start, name(puzzle.start));
                let is_own = is_prompt || is_board(at) || row.get(at).is_empty();
                if is_own && puzzle_rank(&named).is_some() && !named.contains('.') {
                    return true;
                }
                // Only its solution may stand beside it.
                let puzzle = self.notation.grid(row.get(at));
                let solves = |other| {
                    let grid = self.notation.grid(row.get(other));
                    matches!((&puzzle, grid), (Ok(puzzle), Ok(grid)) if grid.solves(puzzle))
                };
                !is_under_id(at) || !boards().any(|it| it != at && is_under_id(it) && !solves(it))
            }
            Err(Flaw::TwoPuzzles(_)) => {
                let is_list_of_one = |at| matches!(row.get(at), Value::Json(list @ Json([b'[', ..])) if list.items().count() == 1);
                !(0..row.len()).all(is_under_id)
                    && !boards().all(is_list_of_one)
                    && boards().filter(|&at| is_under_id(at)).count() < 2
            }
            Err(flaw) => flaw != Flaw::NoPuzzle,
        };
        has_one && !boards().any(is_in_column) && !(0..row.len()).any(is_list)
    }

    /// Fails for a key that is a puzzle, and for that of a puzzle whose record `is_too_long`.
    pub(super) fn check_key(
        &self,
        key: &[u8],
        is_too_long: bool,
        line: u64,
    ) -> Result<(), ReadError> {
        if key.len() > 16 && Likeness::of(Value::Text(key), &self.notation).is_sound() {
            Err(ReadError::at(line, "the puzzles are the keys of an object; put them in a list"))
        } else if is_too_long && is_puzzle_name(key) {
            Err(ReadError::too_long(line))
        } else {
            Ok(())
        }
    }
}
