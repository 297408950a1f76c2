//! One statement of a program, and the boards among its values.

use std::io;

use memchr::memchr_iter;

use super::to_json::to_json;
use super::tokens::{Token, Tokenizer};
use crate::board::{Grid, Shape};
use crate::format::read::bytes::to_utf8;
use crate::format::read::cell;
use crate::format::read::field::{Likeness, is_full};
use crate::format::read::lines::LineReader;
use crate::format::read::options::Options;
use crate::format::read::roles;
use crate::format::read::value::{self, Kind, RecordReader, Value};
use crate::format::{Flaw, Record};

/// A statement is held in memory. A longer one is read line by line, as any other text.
const MAX_STATEMENT_BYTES: usize = 64 << 20;

/// Whether `line` may start a statement with a board. It must have a bracket or `=`, with nothing
/// before it that looks like a table's row.
pub(in crate::format::read) fn may_start_statement(line: &[u8], shape: Shape) -> bool {
    let line = line.trim_ascii();
    line.iter().position(|byte| b"=[{(".contains(byte)).is_some_and(|at| {
        let is_named = line[..at].iter().any(u8::is_ascii_alphabetic);
        (is_named || line[at] != b'=')
            && !line[..at].iter().any(|byte| b"\",;|".contains(byte))
            && !line[0].is_ascii_digit()
            && cell::longest_run(&line[..at], shape)
                < cell::short_run(shape).min(cell::long_run(shape))
    })
}

/// Whether a line could only be in a program.
pub(in crate::format::read) fn is_program_line(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let starts = ["#include", "#!/", "import ", "package ", "def ", "fn ", "func ", "<?php", "/*"];
    let declarations = ["const ", "let ", "var "];
    let has_one_of =
        |starts: &[&str]| starts.iter().any(|start| line.starts_with(start.as_bytes()));
    has_one_of(&starts)
        || has_one_of(&declarations) && line.contains(&b'=')
        || line.len() > 1 && line.ends_with(b"{")
}

/// Whether the text, of which nothing has been taken, starts with a statement that has boards.
pub(in crate::format::read) fn starts_with_boards(
    lines: &mut LineReader<'_>,
    options: &Options,
) -> io::Result<bool> {
    Ok(Statement::read(1, b"", lines, options)?.has_puzzle())
}

#[derive(Default)]
pub(in crate::format::read) struct Statement {
    pub(in crate::format::read) records: Vec<Record>,
    /// The bytes after its first line, or the bytes that were searched without finding a statement.
    pub(in crate::format::read) further_bytes: usize,
    /// Whether its variable is called a solution, or its boards have shown that they are such.
    pub(in crate::format::read) is_solution: bool,
    /// Whether it has solutions apart from their puzzles. They are not among the records.
    pub(in crate::format::read) has_solutions_apart: bool,
}

impl Statement {
    /// The statement that starts with the line `first`, which has this `number`, and goes on with
    /// what `lines` has next. Nothing is taken from `lines`.
    pub(in crate::format::read) fn read(
        number: u64,
        first: &[u8],
        lines: &mut LineReader<'_>,
        options: &Options,
    ) -> io::Result<Self> {
        let mut statement = Self::default();
        if let Some(tokens) = statement.tokenize(first, lines, options.shape)?
            && is_one_value(&tokens)
            && let Some(json) = to_json(&tokens)
        {
            statement.is_solution = name(&tokens).is_some_and(is_solution_variable);
            statement.find_boards(json.as_bytes(), number, options);
        }
        Ok(statement)
    }

    pub(in crate::format::read) fn has_puzzle(&self) -> bool {
        self.records.iter().any(|record| !record.flaw().is_some_and(Flaw::is_in_cells))
    }

    fn tokenize(
        &mut self,
        first: &[u8],
        lines: &mut LineReader<'_>,
        shape: Shape,
    ) -> io::Result<Option<Vec<(u32, Token)>>> {
        let mut tokenizer = Tokenizer::new(shape);
        let add = |tokenizer: &mut Tokenizer, text: &[u8]| {
            to_utf8(text).split('\r').all(|line| tokenizer.add_line(line).is_ok())
        };
        let mut is_code = add(&mut tokenizer, first);
        while is_code && self.further_bytes <= MAX_STATEMENT_BYTES {
            let must_go_on = tokenizer.is_unfinished() || tokenizer.tokens.is_empty();
            if !must_go_on && !tokenizer.ends_in_piece() {
                return Ok(Some(tokenizer.tokens));
            }
            let adds_piece =
                |line: &[u8]| line.trim_ascii().first().is_some_and(|byte| b"\"'+.".contains(byte));
            match lines.peek(self.further_bytes)? {
                Some(line) if must_go_on || adds_piece(line) => {
                    self.further_bytes += line.len() + 1;
                    is_code = add(&mut tokenizer, line);
                }
                _ => return Ok((!must_go_on).then_some(tokenizer.tokens)),
            }
        }
        Ok(None)
    }

    fn find_boards(&mut self, json: &[u8], first_line: u64, options: &Options) {
        let mut nodes = Vec::new();
        if value::parse(json, &mut nodes).is_err() {
            return;
        }
        let without_columns = options.without_columns();
        let mut finder = BoardFinder {
            options,
            objects: RecordReader::new(options),
            bare_boards: RecordReader::new(&without_columns),
            found: Vec::new(),
        };
        Value::new(json, &nodes).children().for_each(|value| finder.search(value));

        let (mut line, mut counted) = (first_line, 0);
        for (offset, record) in &mut finder.found {
            line += memchr_iter(b'\n', &json[counted..*offset]).count() as u64;
            (record.line, counted) = (line, *offset);
        }
        let records: Vec<Record> = finder.found.into_iter().map(|(_, record)| record).collect();
        let count = records.len();
        self.records = without_solutions(records);
        self.has_solutions_apart = self.records.len() < count;
    }
}

/// Drops the full grids, if the first of them solves the first puzzle and the last the last.
fn without_solutions(mut records: Vec<Record>) -> Vec<Record> {
    let (grids, puzzles): (Vec<&Grid>, Vec<&Grid>) =
        records.iter().filter_map(Record::grid).partition(|grid| is_full(grid));
    let solves = |grid: Option<&&Grid>, puzzle: Option<&&Grid>| {
        grid.zip(puzzle).is_some_and(|(grid, puzzle)| grid.solves(puzzle))
    };
    if solves(grids.first(), puzzles.first()) && solves(grids.last(), puzzles.last()) {
        records.retain(|record| !record.grid().is_some_and(is_full));
    }
    records
}

/// False for a row of a table, which may start with brackets too, and has more after them.
fn is_one_value(tokens: &[(u32, Token)]) -> bool {
    let mut depth = 0;
    let mut rest = tokens.iter().map(|(_, token)| token).skip_while(|token| {
        depth += i32::from(matches!(token, Token::Open(_)))
            - i32::from(matches!(token, Token::Close(_)));
        depth > 0
    });
    !matches!(tokens.first(), Some((_, Token::Open(b'[' | b'('))))
        || rest.by_ref().skip(1).all(|token| *token == Token::Separator)
}

/// The first word that is bound to something: `grid`, in `int grid[9][9] = …` or `grid: Board = …`.
fn name(tokens: &[(u32, Token)]) -> Option<&str> {
    let binding = tokens.iter().position(|(_, token)| *token == Token::Binding)?;
    let mut depth = 0;
    tokens[..binding].iter().rev().find_map(|(_, token)| {
        depth += i32::from(matches!(token, Token::Close(_)))
            - i32::from(matches!(token, Token::Open(_)));
        match token {
            Token::Word(word) if depth == 0 => Some(&**word),
            _ => None,
        }
    })
}

/// Like `solution`, `solvedBoard` or `ANSWER_2`. A short name such as `y` says nothing in code.
fn is_solution_variable(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_worded = ["solution", "solved", "answer"].iter().any(|word| name.contains(word));
    is_worded && !name.contains("unsolved") && !roles::is_puzzle_name(&name)
}

struct BoardFinder<'a> {
    options: &'a Options,
    objects: RecordReader<'a>,
    bare_boards: RecordReader<'a>,
    /// Each record, and where in the JSON it starts.
    found: Vec<(usize, Record)>,
}

impl BoardFinder<'_> {
    fn search(&mut self, value: Value<'_>) {
        if value.kind() == Kind::Object {
            let object = self.objects.examine(value);
            if object.has_puzzle() && !object.is_collection() {
                let record = object.record(0);
                if !matches!(record.flaw(), Some(Flaw::TwoPuzzles(_))) {
                    return self.found.push((value.offset(), record));
                }
            }
            value.members().for_each(|(_, member)| self.search(member));
        } else if value.children().count() != 1
            && value::likeness(value, self.options) != Likeness::Other
        {
            // As for any grid, the line is that of the first row.
            let first_cell =
                value.descendants().find(|value| !value.is_container()).unwrap_or(value);
            self.found.push((first_cell.offset(), self.bare_boards.examine(value).record(0)));
        } else {
            value.children().for_each(|child| self.search(child));
        }
    }
}
