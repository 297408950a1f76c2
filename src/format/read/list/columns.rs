//! Finds the columns of a table's boards from one row, and from the header above it.

use std::ops::Range;

use super::layout::Placing;
use super::line::has_two_puzzles;
use super::table::{self, Table};
use crate::board::Shape;
use crate::format::Flaw;
use crate::format::read::cell;
use crate::format::read::field::Likeness;
use crate::format::read::options::Options;
use crate::format::read::prose::{self, Prose};
use crate::format::read::roles::{self, Roles};
use crate::format::read::split::{DELIMITERS, Splitter, unquote};
use crate::format::read::variant::RuleField;

/// Where the puzzle stands, and whether that is only tentative because the board there is full.
pub(super) type Reading = Result<(Placing, bool), Flaw>;

pub(super) fn names(header: &[u8], delimiter: u8) -> Vec<String> {
    let fields = Splitter::fields_of(header, delimiter);
    fields.iter().map(|field| unquote(field).trim().to_owned()).collect()
}

/// A line as one delimiter divides it.
pub(super) struct Row<'a> {
    delimiter: u8,
    fields: Vec<&'a [u8]>,
    likenesses: Vec<Likeness>,
    names: Vec<String>,
    shape: Shape,
}

impl<'a> Row<'a> {
    pub(super) fn new(
        line: &'a [u8],
        header: Option<&[u8]>,
        delimiter: u8,
        shape: Shape,
    ) -> Option<Self> {
        let fields = Splitter::fields_of(line, delimiter);
        let mut names = header.map(|header| names(header, delimiter)).unwrap_or_default();
        // A title is a header if it has the row's fields, give or take a trailing delimiter.
        let used = |count: usize, last_is_empty: bool| count - usize::from(last_is_empty)..=count;
        let (ours, theirs) = (
            used(fields.len(), line.last() == Some(&delimiter)),
            used(names.len(), names.last().is_some_and(String::is_empty)),
        );
        let is_ragged_table = delimiter != b' '
            && names.len() > fields.len()
            && names.iter().any(|name| roles::is_puzzle_name(name));
        if !(ours.start() <= theirs.end() && theirs.start() <= ours.end() || is_ragged_table)
            || names.len() < 2
        {
            names.clear();
        }
        let likeness = |(index, field): (usize, &&[u8])| match names.get(index) {
            Some(name) if roles::is_id(name, shape) => Likeness::Other,
            _ => Likeness::of(field, shape),
        };
        let likenesses = fields.iter().enumerate().map(likeness).collect();
        (fields.len() > 1 || !names.is_empty()).then_some(Self {
            delimiter,
            fields,
            likenesses,
            names,
            shape,
        })
    }

    pub(super) fn has_header(&self) -> bool {
        !self.names.is_empty()
    }

    pub(super) fn names_a_puzzle(&self) -> bool {
        self.names
            .iter()
            .zip(&self.likenesses)
            .any(|(name, likeness)| roles::is_puzzle_name(name) && *likeness != Likeness::Other)
    }

    pub(super) fn has_sound_board(&self) -> bool {
        self.likenesses.iter().any(|likeness| likeness.is_sound())
    }

    /// The kind of puzzle that the row is, unless that is the classic kind.
    pub(super) fn variant(&self) -> Option<&'static str> {
        table::variant(&self.rule_fields(), &self.fields, self.shape)
            .filter(|_| self.has_sound_board())
    }

    fn rule_fields(&self) -> Vec<(usize, RuleField)> {
        let rule_field = |(index, name): (_, &String)| Some((index, RuleField::named(name)?));
        self.names.iter().enumerate().filter_map(rule_field).collect()
    }

    /// Whether this is a row of a table, though no board in it is sound.
    pub(super) fn is_data(&self) -> bool {
        let is_name = |field: &&[u8]| roles::is_puzzle_name(&unquote(field));
        let under_header = self.names.len() == self.fields.len()
            && self.names.iter().any(|name| roles::is_puzzle_name(name));
        let has_number = self.fields.iter().any(|field| field.iter().any(u8::is_ascii_digit));
        self.likenesses.iter().any(|&likeness| likeness != Likeness::Other)
            || (under_header && has_number && !self.fields.iter().any(is_name))
    }

    pub(super) fn one_column(&self, options: &Options) -> Reading {
        let mut likenesses = self.likenesses.clone();
        likenesses.resize(likenesses.len().max(self.names.len()), Likeness::Other);
        let roles = Roles::assign(&likenesses, &self.names, options.chosen())?;
        // With no header to vouch for so many fields, two puzzles are two rows run together.
        if self.names.is_empty()
            && !options.chosen().is_any()
            && has_two_puzzles(&self.fields.join(&b','), self.shape)
        {
            return Err(Flaw::RunTogether);
        }
        Ok((Placing::Table(self.table_with(roles, options)), roles.tentative))
    }

    /// A puzzle among words in one of the fields.
    pub(super) fn with_prompt(&self, options: &Options) -> Option<Reading> {
        let prose =
            |field: &&[u8]| match field.iter().filter(|byte| byte.is_ascii_alphabetic()).count() {
                0..4 => Prose::default(),
                _ => Prose::of(unquote(field).as_bytes(), self.shape),
            };
        if self.likenesses.contains(&Likeness::Puzzle) || !DELIMITERS.contains(&self.delimiter) {
            return None;
        }
        let prose: Vec<Prose> = self.fields.iter().map(prose).collect();
        let roles = prose::roles(&prose, &self.likenesses, &self.names, options.chosen())?;
        Some(roles.map(|roles| {
            (Placing::Table(Table { has_prompts: true, ..self.table_with(roles, options) }), false)
        }))
    }

    fn table_with(&self, roles: Roles, options: &Options) -> Table {
        let column = |index: usize| index..index + 1;
        self.table(column(roles.puzzle), roles.solution.map(column), options)
    }

    /// A board with a field for each cell or for each row, and perhaps its solution beside it.
    pub(super) fn spread_out(&self, options: &Options) -> Option<Reading> {
        let cells = self.shape.cell_count();
        [cells, self.shape.size()].into_iter().find_map(|count| {
            let mut run = self.longest_run(cells / count).filter(|run| {
                run.len() >= count
                    && self.fields[run.clone()].iter().any(|field| !cell::bare(field).is_empty())
            })?;
            if let Some(column) = &options.column {
                match column
                    .position(&self.names)
                    .filter(|first| run.contains(first) && first + count <= run.end)
                {
                    Some(first) => run = first..first + count * ((run.end - first) / count).min(2),
                    None => return Some(Err(column.not_among(&self.names))),
                }
            }
            self.trim(&mut run, count);
            let mut puzzle = run.start..run.start + count;
            let mut solution = (run.len() == 2 * count).then_some(puzzle.end..run.end);
            let is_full = |columns: &Range<usize>| {
                Likeness::of(&self.fields[columns.clone()].join(&b' '), self.shape)
                    == Likeness::Full
            };
            if let Some(second) = solution
                .as_mut()
                .filter(|second| options.column.is_none() && is_full(&puzzle) && !is_full(second))
            {
                std::mem::swap(&mut puzzle, second);
            }
            if let Some(column) = &options.solution_column {
                let Some(first) =
                    column.position(&self.names).filter(|&first| first < self.fields.len())
                else {
                    return Some(Err(column.not_among(&self.names)));
                };
                let size = if self.likenesses[first] == Likeness::Other { count } else { 1 };
                if let Some(other) =
                    solution.replace(first..first + size).filter(|_| first == puzzle.start)
                {
                    puzzle = other;
                }
            }
            Some(match run.len() == count || run.len() == 2 * count {
                true => Ok((Placing::Table(self.table(puzzle, solution, options)), false)),
                false => Err(Flaw::UnclearCells { expected: count, found: run.len() }),
            })
        })
    }

    /// The longest run of fields that hold `size` cells each. A lone cell may be empty.
    fn longest_run(&self, size: usize) -> Option<Range<usize>> {
        // A -1 or two beside the cells are labels, not blanks.
        let is_minus_one = |field: &&[u8]| cell::is_minus_one(cell::bare(field));
        let has_few_minus_ones = self.fields.iter().copied().filter(is_minus_one).count() <= 2;
        let fits = |field: &&[u8]| {
            let cells = cell::part_of_board(field, self.shape);
            !(has_few_minus_ones && is_minus_one(field))
                && (cells.len() == size || (size == 1 && cells.is_empty()))
                && cells.iter().all(|&byte| cell::is_cell(byte, self.shape))
        };
        let mut start = 0;
        let runs = self.fields.split(|field| !fits(field)).map(|run| {
            let range = start..start + run.len();
            start = range.end + 1;
            range
        });
        runs.max_by_key(Range::len)
    }

    /// Drops fields that only look like cells from the ends of a run that is too long: those whose
    /// name has no number in it, and empty ones where the cells have a mark for a blank.
    fn trim(&self, run: &mut Range<usize>, count: usize) {
        let has_mark =
            self.fields[run.clone()].iter().any(|field| matches!(cell::bare(field), [b'0' | b'.']));
        let is_other = |index: usize| match self.names.get(index) {
            Some(name) => !name.contains(|c: char| c.is_ascii_digit()),
            None => has_mark && self.fields[index].trim_ascii().is_empty(),
        };
        while run.len() > count && is_other(run.start) {
            run.start += 1;
        }
        while run.len() > count && is_other(run.end - 1) {
            run.end -= 1;
        }
    }

    fn table(
        &self,
        puzzle: Range<usize>,
        solution: Option<Range<usize>>,
        options: &Options,
    ) -> Table {
        let is_named = self.names.get(puzzle.start).is_some_and(|name| roles::is_puzzle_name(name));
        let is_certain = is_named || options.column.is_some();
        Table {
            delimiter: self.delimiter,
            names: self.names.clone(),
            width: if self.names.is_empty() || puzzle.len() > 1 {
                self.fields.len()
            } else {
                self.names.len()
            },
            puzzle,
            solution,
            is_certain,
            has_prompts: false,
            rule_fields: self.rule_fields(),
        }
    }
}
