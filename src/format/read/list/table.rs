//! A puzzle in fixed columns of a table.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::line::{has_two_puzzles, without_comment};
use crate::board::{Grid, Shape};
use crate::format::read::field::{self, Likeness};
use crate::format::read::options::{Answers, Options};
use crate::format::read::prose::Prose;
use crate::format::read::split::{Splitter, unquote};
use crate::format::read::variant::RuleField;
use crate::format::read::{cell, roles};
use crate::format::{Extras, FieldValue, Fields, Flaw, Puzzle, Record, Reply, ReplyValue};

/// A board takes one column, one for each row, or one for each cell.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    /// The header's names, if there is a header.
    pub(super) names: Vec<String>,
    /// The number of fields in the header, or else in the first row.
    pub(super) width: usize,
    pub(super) puzzle: Range<usize>,
    pub(super) solution: Option<Range<usize>>,
    /// Whether the user or the header said which column is the puzzle.
    pub(super) is_certain: bool,
    /// Whether the puzzle's column holds a prompt, which is then carried too.
    pub(super) has_prompts: bool,
    /// The columns that would show a row to be another kind of puzzle.
    pub(super) rule_fields: Vec<(usize, RuleField)>,
}

impl Table {
    /// As the summary names it.
    pub(super) fn describe(&self, options: &Options, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.delimiter {
            b',' => "CSV".into(),
            b'\t' => "TSV".into(),
            other => format!("CSV separated by {:?}", char::from(other)),
        };
        let place = |columns: &Range<usize>| match self.names.get(columns.start) {
            _ if columns.len() > 1 => format!("columns {} to {}", columns.start + 1, columns.end),
            Some(name) if !name.is_empty() => format!("column {name:?}"),
            _ => format!("column {}", columns.start + 1),
        };
        let answers = if options.answers.is_some() { "answers" } else { "solutions" };
        let solutions =
            self.solution.as_ref().map(|columns| format!(", {answers} in {}", place(columns)));
        let content = if self.has_prompts { "prompts" } else { "puzzles" };
        write!(f, "{kind}, {content} in {}{}", place(&self.puzzle), solutions.unwrap_or_default())
    }

    /// Whether a line that starts like a comment is a row under the header, whose first field is
    /// a tag, a color or a path. A row whose puzzle is missing shows by its other fields.
    pub(super) fn is_row(&self, line: &[u8], options: &Options) -> bool {
        if self.names.is_empty() || self.puzzle.start == 0 && !self.has_prompts {
            return false;
        }
        let fields = Splitter::fields_of(line, self.delimiter);
        match board_text(&fields, &self.puzzle, options) {
            Ok(text) if cell::bare(&text).is_empty() => {
                fields.len() == self.width && fields[1..].iter().any(|field| !field.is_empty())
            }
            Ok(text) => {
                Likeness::of(&text, options.shape) != Likeness::Other
                    || self.has_prompts && Prose::of(&text, options.shape).has_puzzle()
            }
            Err(_) => false,
        }
    }

    #[inline(always)]
    pub(super) fn parse<'a>(
        &self,
        number: u64,
        line: &'a [u8],
        splitter: &mut Splitter<'a>,
        options: &Options,
    ) -> Record {
        let is_closed = splitter.split(line, self.delimiter);
        let fields = &splitter.fields[..];
        if options.answers == Some(Answers::AsPuzzles) {
            let reply = Some(self.reply(fields, &self.puzzle, options));
            let extras = Some(Box::new(Extras { reply, ..Extras::default() }));
            return Record { line: number, puzzle: Flaw::Missing.into(), extras };
        }
        // A plain puzzle that is neither full nor ends like a rounded number needs no second look.
        let text = fields
            .get(self.puzzle.start)
            .filter(|_| self.puzzle.len() == 1 && options.symbols.is_none());
        let plain =
            text.and_then(|text| field::plain_grid(without_quotes(text), options.shape)).filter(
                |grid| (self.is_certain || !field::is_full(grid)) && !field::may_be_rounded(grid),
            );
        let puzzle = match (plain, variant(&self.rule_fields, fields, options.shape)) {
            _ if fields.len() > self.width && has_two_puzzles(line, options.shape) => {
                Flaw::RunTogether.into()
            }
            (_, Some(kind)) => Flaw::Variant(kind).into(),
            (Some(grid), _) => Puzzle::Grid(grid),
            _ if !is_closed && fields.len() <= self.puzzle.end => Flaw::OpenQuote.into(),
            _ if self.has_prompts => prose(fields, &self.puzzle, options).puzzle().into(),
            _ => self.examine(fields, options),
        };
        let extras =
            (options.solutions || options.fields).then(|| Box::new(self.extras(fields, options)));
        Record { line: number, puzzle, extras }
    }

    fn examine(&self, fields: &[&[u8]], options: &Options) -> Puzzle {
        // One field too many or too few would shift every cell after it.
        if self.puzzle.len() > 1 && fields.len() != self.width {
            return Flaw::FieldCount { expected: self.width, found: fields.len() }.into();
        }
        let text = match board_text(fields, &self.puzzle, options) {
            Ok(text) => text,
            Err(flaw) => return flaw.into(),
        };
        let solution =
            self.solution.as_ref().and_then(|columns| board_text(fields, columns, options).ok());
        if let Some(flaw) = field::numeric_damage(&text, solution.as_deref(), options.shape) {
            return flaw.into();
        }
        match field::puzzle(&text, options.shape, options.pencilmarks) {
            Puzzle::Grid(grid)
                if !self.is_certain
                    && field::is_full(&grid)
                    && fields.iter().any(|field| {
                        Likeness::of(&options.respell(field), options.shape) == Likeness::Puzzle
                    }) =>
            {
                Flaw::ColumnsSwapped.into()
            }
            puzzle => puzzle,
        }
    }

    fn extras(&self, fields: &[&[u8]], options: &Options) -> Extras {
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        let width = fields.len().max(self.names.len());
        // Without a header, a first row that lacks its solution hides the column.
        let solution = self.solution.clone().or_else(|| {
            options.answers.is_none().then_some(())?;
            let found = (0..width).filter(|index| !self.puzzle.contains(index)).find(|&index| {
                matches!(
                    Likeness::of(&options.respell(field(index)), options.shape),
                    Likeness::Full | Likeness::DamagedFull
                ) && !self.names.get(index).is_some_and(|name| roles::is_id(name, options.shape))
            });
            found.map(|index| index..index + 1)
        });
        let mut extras = Extras::default();
        if options.answers.is_some() {
            extras.reply = solution.as_ref().map(|columns| self.reply(fields, columns, options));
            let given = roles::solution_beside(solution.as_ref().map(|it| it.start), &self.names);
            extras.solution = given.map(|at| self.solution(fields, &(at..at + 1), options));
        } else if options.solutions {
            extras.solution =
                solution.as_ref().map(|columns| self.solution(fields, columns, options));
        }
        if options.fields {
            let name = |columns: &Range<usize>| self.names.get(columns.start).map_or("", |it| it);
            let solution = solution.filter(|columns| !options.carries_solution(name(columns)));
            let is_board = |index: &usize| {
                self.puzzle.contains(index)
                    || solution.as_ref().is_some_and(|columns| columns.contains(index))
            };
            let carried = || (0..width).filter(|index| self.has_prompts || !is_board(index));
            let size =
                |index: usize| self.names.get(index).map_or(8, String::len) + field(index).len();
            extras.fields = Fields::with_capacity(carried().count(), carried().map(size).sum());
            for index in carried() {
                let value = unquote(field(index));
                match self.names.get(index).filter(|name| !name.is_empty()) {
                    Some(name) => extras.fields.push(name, FieldValue::Text(&value)),
                    // A delimiter at the end of the row starts no column.
                    None if index + 1 >= fields.len() && field(index).is_empty() => {}
                    None => extras
                        .fields
                        .push(&format!("column{}", index + 1), FieldValue::Text(&value)),
                }
            }
        }
        extras
    }

    #[inline]
    fn solution(
        &self,
        fields: &[&[u8]],
        columns: &Range<usize>,
        options: &Options,
    ) -> Result<Grid, Flaw> {
        if let (Some([text]), None) = (fields.get(columns.clone()), &options.symbols)
            && let Some(grid) = field::plain_grid(without_quotes(text), options.shape)
        {
            return Ok(grid);
        }
        field::grid(&board_text(fields, columns, options)?, options.shape).or_else(|flaw| {
            let among_words = self.has_prompts.then(|| prose(fields, columns, options).answer());
            among_words.flatten().ok_or(flaw)
        })
    }

    fn reply(&self, fields: &[&[u8]], columns: &Range<usize>, options: &Options) -> Box<Reply> {
        options.reply(match fields.get(columns.clone()) {
            Some([field]) => ReplyValue::written_out(&unquote(field)),
            _ => self
                .solution(fields, columns, options)
                .map_or(ReplyValue::missing(), ReplyValue::Board),
        })
    }
}

/// The kind of puzzle that a row is, unless that is the classic kind.
#[inline]
pub(super) fn variant(
    rule_fields: &[(usize, RuleField)],
    fields: &[&[u8]],
    shape: Shape,
) -> Option<&'static str> {
    rule_fields
        .iter()
        .find_map(|&(index, rules)| rules.variant(cell::bare(fields.get(index)?), shape))
}

#[inline]
fn without_quotes(field: &[u8]) -> &[u8] {
    if let [b'"', inner @ .., b'"'] = field { inner } else { field }
}

fn prose(fields: &[&[u8]], columns: &Range<usize>, options: &Options) -> Prose {
    let text = unquote(fields.get(columns.start).copied().unwrap_or_default());
    Prose::of(&options.respell(text.as_bytes()), options.shape)
}

/// The text of a board that takes `columns`, in the usual digits. An empty field is a blank cell.
fn board_text<'a>(
    fields: &[&'a [u8]],
    columns: &Range<usize>,
    options: &Options,
) -> Result<Cow<'a, [u8]>, Flaw> {
    let parts = fields.get(columns.clone()).ok_or(Flaw::Missing)?;
    if let [whole] = parts {
        return Ok(options.respell(without_comment(whole, options.shape)));
    }
    let respelled: Vec<_> = parts.iter().map(|part| options.respell(part)).collect();
    let parts: Vec<&[u8]> =
        respelled.iter().map(|part| cell::part_of_board(part, options.shape)).collect();
    if parts.len() == options.shape.cell_count() && parts.iter().all(|part| part.len() <= 1) {
        return Ok(parts.iter().map(|part| *part.first().unwrap_or(&b'.')).collect());
    }
    // The parts are joined with spaces, so that those of unequal length are noticed.
    Ok(parts.join(&b' ').into())
}
