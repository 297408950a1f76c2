//! A JSON value as a record: a board by itself, an object, or an array of fields.

use super::tree::{Kind, Value};
use super::{board, chat};
use crate::board::Grid;
use crate::format::read::bytes::to_utf8;
use crate::format::read::cell::long_run;
use crate::format::read::field::Likeness;
use crate::format::read::options::{Answers, Options};
use crate::format::read::prose::{self, Prose};
use crate::format::read::roles::{self, Roles};
use crate::format::read::variant::{self, RuleField};
use crate::format::{Extras, Fields, Flaw, Puzzle, Record, Reply, ReplyValue};

/// An object under a longer name than this is one field, so that names stay short.
const MAX_PATH: usize = 256;

/// Reads records one after another. A file's records nearly always have the same keys, so what
/// follows from the keys is kept from one to the next.
pub(in crate::format::read) struct RecordReader<'a> {
    options: &'a Options,
    /// The last record's keys as they were written, each with its depth.
    keys: Vec<u8>,
    /// The fields of a nested object get names such as `meta.rating`.
    names: Vec<String>,
    rule_fields: Vec<(usize, RuleField)>,
    likenesses: Vec<Likeness>,
    /// Which fields are the puzzle and the solution. It is kept until the names or the likenesses
    /// change.
    roles: Option<Result<Roles, Flaw>>,
    /// The board of each field that has one plainly.
    boards: Vec<Option<Grid>>,
}

impl<'a> RecordReader<'a> {
    pub(in crate::format::read) fn new(options: &'a Options) -> Self {
        Self {
            options,
            keys: Vec::new(),
            names: Vec::new(),
            rule_fields: Vec::new(),
            likenesses: Vec::new(),
            roles: None,
            boards: Vec::new(),
        }
    }

    pub(in crate::format::read) fn examine<'b>(&'b mut self, value: Value<'b>) -> Object<'b> {
        let mut values = Vec::with_capacity(self.names.len());
        let mut keys_left = Some(&self.keys[..]);
        let is_list = value.kind() == Kind::Array && board::cells(value, self.options).is_none();
        let fields = || value.children().filter(|_| is_list).chain((!is_list).then_some(value));
        for field in fields() {
            walk(field, 0, 0, &mut |depth, key, leaf| {
                keys_left = keys_left.and_then(|keys| {
                    keys.strip_prefix(&[depth, leaf.is_some().into()])?.strip_prefix(key)
                });
                values.extend(leaf);
            });
        }
        if keys_left != Some(&[]) {
            self.learn_keys(fields());
        }
        self.examine_with_last_keys(values)
    }

    /// The fields of a record that has the keys of the one before.
    #[inline]
    pub(super) fn examine_with_last_keys<'b>(&'b mut self, values: Vec<Value<'b>>) -> Object<'b> {
        for (index, &value) in values.iter().enumerate() {
            let likeness = board::examine(value, self.options, &mut self.boards[index]);
            if likeness != self.likenesses[index]
                && !roles::is_id(&self.names[index], self.options.shape)
            {
                (self.likenesses[index], self.roles) = (likeness, None);
            }
        }
        let roles = self.roles.get_or_insert_with(|| {
            match Roles::assign(&self.likenesses, &self.names, self.options.chosen()) {
                // A value by itself can only be meant as a puzzle.
                Err(Flaw::NoPuzzle) if self.names == [""] => {
                    Ok(Roles { puzzle: 0, solution: None, tentative: false })
                }
                roles => roles,
            }
        });
        Object {
            options: self.options,
            names: &self.names,
            rule_fields: &self.rule_fields,
            likenesses: &self.likenesses,
            boards: &self.boards,
            roles,
            values,
        }
    }

    #[cold]
    fn learn_keys<'b>(&mut self, fields: impl Iterator<Item = Value<'b>>) {
        self.keys.clear();
        self.names.clear();
        let mut path: Vec<String> = Vec::new();
        for field in fields {
            walk(field, 0, 0, &mut |depth, key, leaf| {
                self.keys.extend([depth, leaf.is_some().into()].iter().chain(key));
                path.truncate(depth.into());
                let key = serde_json::from_str(&to_utf8(key)).unwrap_or_default();
                let name = match path.last().filter(|outer| !outer.is_empty()) {
                    Some(outer) => format!("{outer}.{key}"),
                    None => key,
                };
                if leaf.is_some() { &mut self.names } else { &mut path }.push(name);
            });
        }
        let rule_field = |(index, name): (_, &String)| Some((index, RuleField::named(name)?));
        self.rule_fields = self.names.iter().enumerate().filter_map(rule_field).collect();
        self.likenesses = vec![Likeness::Other; self.names.len()];
        self.boards = vec![None; self.names.len()];
        self.roles = None;
    }
}

/// Shows `visit` the depth and the key of everything in nested objects, with the value if it is a
/// field. `path` is the length of the keys that lead here.
#[inline]
fn walk<'a>(
    value: Value<'a>,
    depth: u8,
    path: usize,
    visit: &mut impl FnMut(u8, &'a [u8], Option<Value<'a>>),
) {
    if value.kind() != Kind::Object {
        return visit(depth, b"", Some(value));
    }
    for (key, member) in value.members() {
        let path = path + key.raw().len() - 1;
        if member.members().next().is_some() && path <= MAX_PATH {
            visit(depth, key.raw(), None);
            walk(member, depth + 1, path, visit);
        } else {
            visit(depth, key.raw(), Some(member));
        }
    }
}

/// A value's fields, and what each looks like.
pub(in crate::format::read) struct Object<'a> {
    options: &'a Options,
    names: &'a [String],
    rule_fields: &'a [(usize, RuleField)],
    likenesses: &'a [Likeness],
    boards: &'a [Option<Grid>],
    roles: &'a Result<Roles, Flaw>,
    values: Vec<Value<'a>>,
}

/// The positions of the puzzle and of its solution among a record's fields.
pub(super) type BoardFields = [Option<usize>; 2];

impl Object<'_> {
    pub(super) fn values(&self) -> &[Value<'_>] {
        &self.values
    }

    /// Where its boards are, if the puzzle is beyond doubt and written plainly.
    #[inline]
    pub(super) fn board_fields(&self) -> Option<BoardFields> {
        let &Roles { puzzle, solution, tentative } = self.roles.as_ref().ok()?;
        (!tentative && self.boards[puzzle].is_some()).then_some([Some(puzzle), solution])
    }

    fn boards(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&index| self.likenesses[index] != Likeness::Other)
    }

    /// Whether any field is a board, sound or damaged.
    pub(in crate::format::read) fn has_board(&self) -> bool {
        self.boards().next().is_some()
    }

    /// Whether any field is a board that is not called a solution.
    pub(in crate::format::read) fn has_puzzle(&self) -> bool {
        self.boards().any(|index| !roles::is_solution_name(&self.names[index]))
    }

    /// Whether it has a board, or a prompt with a puzzle.
    pub(in crate::format::read) fn is_about_a_puzzle(&self) -> bool {
        self.has_board() || self.prose().iter().any(Prose::has_puzzle)
    }

    /// Its only board, if it has just one and that is a full grid.
    pub(in crate::format::read) fn full_grid(&self) -> Option<Grid> {
        let only = self.boards().next().filter(|_| self.boards().count() == 1)?;
        (self.likenesses[only] == Likeness::Full).then(|| self.solution(only).ok())?
    }

    /// Whether an object that has a board is a collection rather than one record: it holds further
    /// puzzles, and no key of its own says which is the puzzle.
    pub(in crate::format::read) fn is_collection(&self) -> bool {
        let is_named = self.boards().any(|index| {
            !self.names[index].contains('.') && roles::is_puzzle_name(&self.names[index])
        });
        let puzzles = self.boards().filter(|&index| {
            self.likenesses[index] == Likeness::Puzzle
                && self.names[index].contains(|c: char| c == '.' || c.is_ascii_digit())
        });
        let mut inner = RecordReader::new(self.options);
        let mut lists = (0..self.values.len()).filter(|&index| {
            self.likenesses[index] == Likeness::Other
                && !roles::is_solution_name(&self.names[index])
                && self.values[index].kind() == Kind::Array
                && !chat::is_chat(self.values[index])
        });
        let has_list = lists.any(|index| {
            self.values[index].children().any(|value| inner.examine(value).has_board())
        });
        !is_named && (puzzles.count() > 1 || has_list)
            || self
                .names
                .iter()
                .any(|name| Likeness::of(name.as_bytes(), self.options.shape).is_sound())
    }

    /// Whether the fields are one puzzle and what goes with it, as opposed to a list of puzzles.
    pub(in crate::format::read) fn is_one_record(&self) -> bool {
        let boards = self.boards().count();
        if let Ok(Roles { puzzle, solution: Some(solution), .. }) = *self.roles
            && let (Puzzle::Grid(puzzle), Ok(solution)) =
                (self.puzzle(puzzle), self.solution(solution))
        {
            return boards == 2 && solution.solves(&puzzle);
        }
        self.values.len() == 1 && boards == 1
    }

    #[inline]
    pub(in crate::format::read) fn record(&self, line: u64) -> Record {
        if let Some(kind) = self.variant() {
            return Record::bare(line, Flaw::Variant(kind).into());
        }
        if let (Some(Answers::AsPuzzles), Ok(roles)) = (self.options.answers, self.roles) {
            let extras = Extras { reply: Some(self.reply(roles.puzzle)), ..Extras::default() };
            return Record { line, puzzle: Flaw::Missing.into(), extras: Some(extras.into()) };
        }
        let is_plain = self
            .roles
            .as_ref()
            .is_ok_and(|roles| !roles.tentative && self.likenesses[roles.puzzle].is_sound());
        if !is_plain && let Some(record) = self.prompt_record(line) {
            return record;
        }
        let is_empty = |value: &Value<'_>| value.kind() == Kind::Null || value.raw() == b"\"\"";
        match self.roles {
            Ok(roles) if roles.tentative && self.values.iter().any(is_empty) => {
                Record::bare(line, Flaw::Missing.into())
            }
            Ok(Roles { puzzle, solution, .. }) => {
                let given = solution.filter(|_| self.options.solutions);
                let given = given.map(|index| self.solution(index));
                let extras = self.extras(given, [Some(*puzzle), *solution]);
                let extras = self.with_reply(extras, *solution);
                Record { line, puzzle: self.puzzle(*puzzle), extras }
            }
            Err(flaw) => Record::bare(line, flaw.clone().into()),
        }
    }

    #[inline]
    fn variant(&self) -> Option<&'static str> {
        let named = |&(index, field): &(usize, RuleField)| {
            field.variant(&self.values[index].text(), self.options.shape)
        };
        (self.rule_fields.iter().find_map(named))
            .or_else(|| self.boards.iter().flatten().find_map(variant::mapped_by))
    }

    #[inline]
    fn puzzle(&self, index: usize) -> Puzzle {
        self.boards[index]
            .clone()
            .map_or_else(|| board::puzzle(self.values[index], self.options), Puzzle::Grid)
    }

    #[inline]
    fn solution(&self, index: usize) -> Result<Grid, Flaw> {
        let (value, options) = (self.values[index], self.options);
        self.boards[index].clone().map_or_else(|| board::solution(value, options), Ok)
    }

    fn reply(&self, index: usize) -> Box<Reply> {
        let value = self.values[index];
        let is_numbers = value.kind() == Kind::Array && !value.raw().contains(&b'"');
        self.options.reply(match (is_numbers.then(|| self.solution(index)), value.string()) {
            (Some(Ok(grid)), _) => ReplyValue::Board(grid),
            (_, Some(text)) => ReplyValue::Text(to_utf8(&text).into()),
            _ => ReplyValue::Json(value.to_json()),
        })
    }

    /// If the field `chosen` for the solution is a model's reply, a name tells the real solution.
    #[inline]
    fn with_reply(
        &self,
        extras: Option<Box<Extras>>,
        chosen: Option<usize>,
    ) -> Option<Box<Extras>> {
        let mut extras = extras?;
        if self.options.answers.is_some() {
            extras.reply = chosen.map(|index| self.reply(index));
            extras.solution =
                roles::solution_beside(chosen, self.names).map(|it| self.solution(it));
        }
        Some(extras)
    }

    fn prose(&self) -> Vec<Prose> {
        let prose = |value: &Value<'_>| match value.raw().len() {
            length if length < long_run(self.options.shape) => Prose::default(),
            _ => chat::prose(*value, self.options),
        };
        self.values.iter().map(prose).collect()
    }

    /// The record, if its puzzle is inside a prompt. The prompt is carried with the other fields.
    #[cold]
    fn prompt_record(&self, line: u64) -> Option<Record> {
        let prose = self.prose();
        let roles = match prose::roles(&prose, self.likenesses, self.names, self.options.chosen())?
        {
            Ok(roles) => roles,
            Err(flaw) => return Some(Record::bare(line, flaw.into())),
        };
        let is_bare = |&index: &usize| self.likenesses[index].is_sound();
        let solution = match roles.solution {
            Some(index) => {
                Some(self.solution(index).or_else(|flaw| prose[index].answer().ok_or(flaw)))
            }
            None => prose[roles.puzzle].own_solution().map(Ok),
        };
        let solution = solution.filter(|_| self.options.solutions);
        let extras = self.extras(solution, [None, roles.solution.filter(is_bare)]);
        let extras = self.with_reply(extras, roles.solution);
        Some(Record { line, puzzle: prose[roles.puzzle].puzzle().into(), extras })
    }

    /// The fields at `boards` are not carried.
    #[inline]
    fn extras(
        &self,
        solution: Option<Result<Grid, Flaw>>,
        boards: BoardFields,
    ) -> Option<Box<Extras>> {
        let mut fields = Fields::default();
        if self.options.fields {
            let is_carried = |&index: &usize| self.options.carries_solution(&self.names[index]);
            let boards = [boards[0], boards[1].filter(|index| !is_carried(index))];
            let others = || (0..self.values.len()).filter(|&index| !boards.contains(&Some(index)));
            let size = |index: usize| self.names[index].len() + self.values[index].raw().len();
            fields = Fields::with_capacity(others().count(), others().map(size).sum());
            for index in others() {
                match &self.names[index][..] {
                    "" => self.values[index].carry(&format!("column{}", index + 1), &mut fields),
                    name => self.values[index].carry(name, &mut fields),
                }
            }
        }
        let is_wanted = self.options.solutions || self.options.fields;
        is_wanted.then(|| Box::new(Extras { solution, fields, ..Extras::default() }))
    }
}
