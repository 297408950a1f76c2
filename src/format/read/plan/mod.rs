//! The *plan* of an input: which values of a row are the puzzle and the solution, and which are
//! carried. It is made once, from the first rows, and then turns each row into a record.

mod holding;
mod names;
mod position;
mod prompt;
mod roles;
mod rules;
mod sample;
mod spread;
mod survey;

pub(super) use holding::Holding;
pub use names::Column;
pub(in crate::format) use names::is_solution_name;
pub(super) use names::{is_id, puzzle_rank};
pub(super) use prompt::is_chat;
pub(super) use roles::Roles;
pub(super) use rules::{is_region_map, is_rule_name, variant_in, variant_named};
pub(super) use sample::Sample;

use crate::logic::Position;

use std::ops::Range;
use std::sync::Arc;

use super::board::{
    Likeness, Notation, bare, is_full, may_be_rounded, numeric_damage, read_plain, whole_puzzle,
};
use super::findings::RowContents;
use super::options::{Answers, Options};
use super::row::{Names, Row, Value};
use super::text::without_comment;
use crate::board::{Grid, Ruling, Sudoku, Variant};
use crate::format::json::{Json, Kind};
use crate::format::{Extras, Fields, Flaw, Puzzle, Record, Reply, ReplyValue};
use prompt::Prose;
use rules::{NO_JSON, describes, names_in};

pub(super) struct Plan {
    pub(super) options: Options,
    pub(super) notation: Notation,
    /// The roles in a row that has these names, as nearly all do.
    names: Names,
    roles: Result<Roles, Flaw>,
    /// The most values that a row may have, if it is one of a table.
    width: Option<usize>,
}

impl Plan {
    /// Appends the record of a row.
    #[inline(always)]
    pub(super) fn read(&self, row: &Row, records: &mut Vec<Record>) {
        let is_usual = Arc::ptr_eq(&row.names, &self.names)
            || row.has_names(self.names.iter().map(Vec::as_slice));
        let Some(roles) = self.roles.as_ref().ok().filter(|_| is_usual && row.flaw.is_none())
        else {
            return records.push(self.odd_record(row));
        };
        // With `push` it would be made elsewhere and copied, which takes longer than filling it.
        let empty = || Record::bare(row.line, Puzzle::Grid(Grid::empty(self.notation.shape)));
        records.resize_with(records.len() + 1, empty);
        let record = records.last_mut().expect("one was just added");
        let is_plain = match (row.get(roles.puzzle.start), &mut record.puzzle) {
            _ if !roles.is_simple
                || self.width.is_some_and(|it| row.len() > it)
                || !self.notation.is_usual() =>
            {
                false
            }
            (Value::Text(text), Puzzle::Grid(grid)) => {
                read_plain(text, grid)
                    && !may_be_rounded(text)
                    && (roles.is_certain || !is_full(grid))
            }
            (Value::Numbers(numbers, 0 | 9), Puzzle::Grid(grid)) => {
                match (<&[u8; 81]>::try_from(numbers), grid.as_board_mut()) {
                    (Ok(cells), Some(board)) => {
                        board.0 = *cells;
                        cells.iter().fold(0, |most, &cell| cell.max(most)) <= 9
                            && (roles.is_certain || cells.contains(&0))
                    }
                    _ => false,
                }
            }
            _ => false,
        };
        if !is_plain {
            *record = self.record(row, roles);
        } else if self.options.solutions || self.options.fields {
            record.extras = Some(self.extras(row, roles, record.grid(), None));
        }
    }

    /// Whether the rows have two columns, and a record is nothing but the puzzle in the first.
    pub(super) fn needs_only_first(&self) -> bool {
        let is_first =
            self.roles.as_ref().is_ok_and(|roles| roles.is_simple && roles.puzzle.start == 0);
        let Options { solutions, fields, text, .. } = self.options;
        is_first && self.width == Some(2) && !(solutions || fields || text)
    }

    /// Whether a column has a part in the records.
    pub(super) fn needs(&self, column: usize) -> bool {
        let Ok(roles) = &self.roles else { return true };
        let has = |columns: &Option<Range<usize>>| {
            columns.as_ref().is_some_and(|it| it.contains(&column))
        };
        self.options.fields
            || roles.puzzle.contains(&column)
            || self.options.solutions && (has(&roles.solution) || has(&roles.reply))
            || roles.rules.contains(&column)
            || [roles.boxes, roles.whole, roles.variant].contains(&Some(column))
    }

    pub(super) fn contents(&self) -> RowContents {
        let Ok(roles) = &self.roles else { return RowContents::default() };
        let has_other_columns =
            (0..self.names.len().max(self.width.unwrap_or(0))).any(|column| roles.carries(column));
        RowContents {
            has_solution: roles.solution.is_some(),
            has_other_columns,
            is_plain_line: false,
        }
    }

    /// Where the boards are, as the summary says it.
    pub(super) fn places(&self) -> String {
        let Ok(roles) = &self.roles else { return "no puzzles".into() };
        let place = |columns: &Range<usize>| match self.names.get(columns.start) {
            _ if columns.len() > 1 => format!("columns {} to {}", columns.start + 1, columns.end),
            Some(name) if !name.is_empty() => format!("column {:?}", String::from_utf8_lossy(name)),
            _ => format!("column {}", columns.start + 1),
        };
        let replies =
            if self.options.answers == Some(Answers::Positions) { "positions" } else { "answers" };
        let second = roles.reply.as_ref().map(|it| (replies, it));
        let second = second.or(roles.solution.as_ref().map(|it| ("solutions", it)));
        let second = second.map(|(what, columns)| format!(", {what} in {}", place(columns)));
        let what = if roles.is_prompt { "prompts" } else { "puzzles" };
        format!("{what} in {}{}", place(&roles.puzzle), second.unwrap_or_default())
    }

    /// For a row that is damaged, or has other names. The puzzle keeps its name if the row has that.
    fn odd_record(&self, row: &Row) -> Record {
        let usual = self.roles.as_ref().ok().and_then(|roles| self.names.get(roles.puzzle.start));
        let known = usual
            .filter(|name| !name.is_empty())
            .and_then(|it| row.names.iter().position(|name| name == it));
        match (&row.flaw, Roles::find(row, &[], known, &self.options, &self.notation)) {
            (Some(flaw), _) => Record::bare(row.line, Puzzle::Invalid(flaw.clone())),
            (_, Err(flaw)) => Record::bare(row.line, flaw.into()),
            (_, Ok(roles)) => self.record(row, &roles),
        }
    }

    fn record(&self, row: &Row, roles: &Roles) -> Record {
        let mut prose = None;
        let puzzle = self.puzzle(row, roles, &mut prose).unwrap_or_else(Puzzle::from);
        let mut record = Record::bare(row.line, puzzle);
        if self.options.solutions || self.options.fields || self.options.answers.is_some() {
            record.extras = Some(self.extras(row, roles, record.grid(), prose));
        }
        record
    }

    /// `prose` becomes the boards of the prompt, if the puzzle is in one.
    fn puzzle(&self, row: &Row, roles: &Roles, prose: &mut Option<Prose>) -> Result<Puzzle, Flaw> {
        if self.options.answers == Some(Answers::AsPuzzles) {
            return Err(Flaw::Missing);
        }
        self.check_width(row, roles)?;
        let names = roles
            .variant
            .and_then(|at| names_in(row.get(at)))
            .unwrap_or_default()
            .and(self.options.variant);
        let notation = self.notation.under(names);
        let puzzle = match roles.whole.map(|at| row.get(at)).filter(|whole| !whole.is_empty()) {
            Some(whole) => self.whole_puzzle(row, roles, whole).map(Puzzle::Grid),
            None => self.cells(row, roles, &notation, prose),
        };
        let puzzle = puzzle.and_then(|puzzle| match puzzle {
            _ if names == Variant::CLASSIC => Ok(puzzle),
            Puzzle::Grid(grid) => Ok(Puzzle::Grid(grid.with_variant(names)?)),
            _ => {
                Err(Flaw::Rules("pencilmarks take other rules only in an f-puzzles object".into()))
            }
        });
        let unread = |&at: &usize| match &puzzle {
            Ok(Puzzle::Grid(grid)) if describes(row.name(at), row.get(at), grid) => None,
            Err(Flaw::Rules(_)) => None,
            _ => variant_in(row.name(at), row.get(at), &notation),
        };
        roles.rules.iter().find_map(unread).map_or(puzzle, Err)
    }

    /// The puzzle in a column of its own, if the row's givens are those that it has.
    fn whole_puzzle(&self, row: &Row, roles: &Roles, whole: Value<'_>) -> Result<Grid, Flaw> {
        let grid = self.notation.grid(whole).map_err(|flaw| match whole_puzzle(whole) {
            Some(_) => flaw,
            None => Flaw::Rules(NO_JSON.into()),
        })?;
        match self.notation.beside(Some(&grid)).board(row, roles.puzzle.clone()) {
            Ok(givens) if givens.cells() != grid.cells() => Err(Flaw::Rules(
                "the puzzle's column has other givens than the f-puzzles data beside it".into(),
            )),
            Err(flaw) if flaw != Flaw::Missing && !roles.is_prompt => Err(flaw),
            _ => Ok(grid),
        }
    }

    fn cells(
        &self,
        row: &Row,
        roles: &Roles,
        notation: &Notation,
        prose: &mut Option<Prose>,
    ) -> Result<Puzzle, Flaw> {
        let value = row.get(roles.puzzle.start);
        let (text, solution) =
            (value.string(), roles.solution.as_ref().map(|it| row.get(it.start)));
        let damage = text
            .as_ref()
            .and_then(|text| numeric_damage(text, &solution.unwrap_or(Value::Null).text()));
        let found = match roles.puzzle.len() {
            1 => damage.map_or_else(|| notation.puzzle(value), Puzzle::from),
            _ => Puzzle::Grid(notation.board(row, roles.puzzle.clone())?),
        };
        let grid = match found {
            Puzzle::Grid(grid) => grid,
            Puzzle::Pencilmarks(_) if !self.options.pencilmarks => Err(Flaw::PencilmarksUnwanted)?,
            Puzzle::Invalid(flaw) if roles.is_prompt => {
                prose.insert(Prose::of(value, notation)).puzzle().unwrap_or(Err(*flaw))?
            }
            Puzzle::Invalid(flaw) => match text.filter(|text| text.contains(&b'#')) {
                Some(text) => notation.grid(Value::Text(without_comment(&text)))?,
                None => Err(*flaw)?,
            },
            pencilmarks => return Ok(pencilmarks),
        };
        if !roles.is_certain
            && is_full(&grid)
            && row.values().any(|it| Likeness::of(it, notation) == Likeness::Puzzle)
        {
            return Err(Flaw::ColumnsSwapped);
        }
        let is_open = |boxes: &Value<'_>| !boxes.is_empty() && grid.genre().ruling != Ruling::Own;
        let Some(boxes) = roles.boxes.map(|at| row.get(at)).filter(is_open) else {
            return Ok(Puzzle::Grid(grid));
        };
        let boxes = String::from_utf8_lossy(bare(&boxes.text())).into_owned();
        let stated = boxes.parse().map_err(|_| Flaw::NoBoxes(boxes))?;
        let shape = notation.shape_of(grid.cells().len(), Some(stated))?;
        let names = grid.rules().and_then(|rules| rules.names).unwrap_or_default();
        Ok(Puzzle::Grid(Grid::from_cells(shape, grid.cells())?.with_variant(names)?))
    }

    /// A row with too many values may be two rows run together, and would hide the second.
    fn check_width(&self, row: &Row, roles: &Roles) -> Result<(), Flaw> {
        let Some(width) = self.width else { return Ok(()) };
        let filled = (0..row.len()).rfind(|&at| !row.get(at).is_empty()).map_or(0, |last| last + 1);
        let (has_header, is_spread) = (!row.names.is_empty(), roles.puzzle.len() > 1);
        let has_puzzle = |at: usize| {
            let text = row.get(at).text();
            let mut runs = text.split(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
            runs.any(|run| {
                run.len() >= 16 && run.iter().filter(|it| b".0".contains(it)).count() > 6
            })
        };
        if row.len() > width
            && !is_spread
            && (0..row.len()).any(|at| at != roles.puzzle.start && has_puzzle(at))
        {
            Err(Flaw::RunTogether)
        } else if filled > width && (has_header || is_spread)
            || is_spread && row.len() < roles.puzzle.end
        {
            Err(Flaw::FieldCount { expected: width, found: row.len() })
        } else {
            Ok(())
        }
    }

    #[inline]
    fn extras(
        &self,
        row: &Row,
        roles: &Roles,
        puzzle: Option<&Grid>,
        prose: Option<Prose>,
    ) -> Box<Extras> {
        let mut extras = Box::<Extras>::default();
        if self.options.solutions {
            let notation = self.notation.beside(puzzle);
            let given = roles
                .solution
                .clone()
                .map(|columns| solution(&notation, row, columns, roles.is_prompt));
            let stated = || Some(puzzle?.stated_solution()?.map_err(Flaw::from));
            extras.solution = given.or_else(|| prose?.own_solution().map(Ok)).or_else(stated);
            if let (Some(Ok(solution)), Some(puzzle)) = (&mut extras.solution, puzzle)
                && (solution.shape() != puzzle.shape() || solution.has_rules())
                && let Ok(alike) = Grid::from_cells(puzzle.shape(), solution.cells())
            {
                *solution = alike;
            }
        }
        match (self.options.answers, puzzle) {
            (Some(Answers::Positions), Some(puzzle)) => {
                extras.position = Some(self.position(row, roles, puzzle).into())
            }
            _ => extras.reply = roles.reply.clone().map(|columns| self.reply(row, columns, puzzle)),
        }
        let carried = (0..row.len().max(row.names.len())).filter(|&at| roles.carries(at));
        for at in carried.filter(|_| self.options.fields) {
            if extras.fields.is_empty() {
                extras.fields = Fields::with_capacity(row.len(), row.size() / 2 + 8 * row.len());
            }
            match (row.name(at), row.get(at)) {
                // A delimiter at the end of the row starts no column.
                (b"", Value::Null | Value::Text(b"")) if at + 1 >= row.len() => {}
                (b"", value) => {
                    value.carry(format!("column{}", at + 1).as_bytes(), &mut extras.fields)
                }
                (name, value) => value.carry(name, &mut extras.fields),
            }
        }
        if self.options.fields && !self.options.leaves_keys_out && !row.key.is_empty() {
            extras.fields.push_text(b"key", &row.key);
        }
        extras
    }

    fn position(&self, row: &Row, roles: &Roles, puzzle: &Grid) -> Result<Position, String> {
        let notation = self.notation.beside(Some(puzzle));
        let value = match roles.reply.clone() {
            None => Value::Text(self.options.position.as_bytes()),
            Some(columns) if columns.end > row.len() => {
                return Err("the row ends before its position".into());
            }
            Some(columns) if columns.len() == 1 => row.get(columns.start),
            Some(columns) => {
                return notation
                    .board(row, columns)
                    .map(|it| Position::from(&it))
                    .map_err(|it| it.to_string());
            }
        };
        position::read(value, puzzle, &notation)
    }

    fn reply(&self, row: &Row, columns: Range<usize>, puzzle: Option<&Grid>) -> Box<Reply> {
        let (value, is_spread) = (row.get(columns.start), columns.len() > 1);
        let notation = self.notation.beside(puzzle);
        let text = String::from_utf8_lossy(&value.text()).into_owned();
        let is_numbers = value.string().is_none() && text.starts_with('[') && !text.contains('"');
        let value = match ((is_spread || is_numbers).then(|| notation.board(row, columns)), value) {
            (Some(Ok(grid)), _) => ReplyValue::Board(grid),
            _ if is_spread => ReplyValue::missing(),
            (_, Value::Text(_)) if self.width.is_some() => ReplyValue::written_out(&text),
            (_, Value::Json(json)) if json.kind() != Kind::String => ReplyValue::Json(text),
            (_, Value::Numbers(..)) => ReplyValue::Json(text),
            _ => ReplyValue::Text(text),
        };
        Box::new(Reply { value, symbols: self.options.symbols.clone() })
    }
}

#[inline]
fn solution(
    notation: &Notation,
    row: &Row,
    columns: Range<usize>,
    may_be_prose: bool,
) -> Result<Grid, Flaw> {
    let value = row.get(columns.start);
    notation.board(row, columns).or_else(|flaw| {
        let among_words = may_be_prose.then(|| Prose::of(value, notation).answer());
        among_words.flatten().ok_or_else(|| match (flaw, value) {
            (Flaw::NoPuzzle, Value::Json(list @ Json([b'[', ..]))) => {
                Flaw::SeveralSolutions(list.items().count())
            }
            (flaw, _) => flaw,
        })
    })
}
