//! Decides which lines of a text are statements of source code.

use std::collections::VecDeque;
use std::io;

use memchr::memmem;

use crate::board::{Grid, Shape};
use crate::format::read::code::{self, Statement};
use crate::format::read::error::ReadError;
use crate::format::read::field::is_full;
use crate::format::read::limits::MAX_RECORD_BYTES;
use crate::format::read::lines::LineReader;
use crate::format::read::reader::Text;
use crate::format::{Flaw, Record};

/// How much text may be looked through for the ends of statements that turn out to be none.
const MAX_VAIN_BYTES: usize = 1 << 26;

/// This many statements may stand between a list of puzzles and their solutions.
const MAX_DISTANCE: usize = 16;

/// The evidence so far that a text is source code.
#[derive(Default)]
pub(super) struct Program {
    /// Whether some line could only be source code.
    pub(super) is_certain: bool,
    pub(super) has_boards: bool,
    /// The first puzzle of each of the last few statements.
    first_puzzles: VecDeque<Grid>,
    vain_bytes: usize,
    /// Whether a block comment is open.
    is_commented_out: bool,
}

impl Program {
    /// Whether `line` is all within `/* */`. Such a comment must be closed, and code must follow it:
    /// a board that a file has nowhere else is meant.
    pub(super) fn is_in_comment(
        &mut self,
        line: &[u8],
        ahead: &mut LineReader<'_>,
        shape: Shape,
    ) -> io::Result<bool> {
        let closes =
            |line: &[u8]| memmem::find(line, b"*/").map(|at| line[at + 2..].trim_ascii().len());
        if !self.is_commented_out && line.trim_ascii_start().starts_with(b"/*") {
            let (mut offset, mut is_closed, mut has_code) = (0, closes(line).is_some(), false);
            while !has_code
                && offset < MAX_RECORD_BYTES
                && self.vain_bytes + offset < MAX_VAIN_BYTES
                && let Some(next) = ahead.peek(offset)?
            {
                has_code = is_closed && code::may_start_statement(next, shape);
                is_closed |= closes(next).is_some();
                offset += next.len() + 1;
            }
            self.vain_bytes += if has_code { 0 } else { offset };
            self.is_commented_out = has_code || is_closed && self.has_boards;
        }
        if !self.is_commented_out {
            return Ok(false);
        }
        let after = closes(line);
        self.is_commented_out = after.is_none();
        Ok(after.is_none_or(|length| length == 0))
    }

    /// Takes the statement that `line` starts, if there is one and it has boards. One that takes a
    /// single line and also reads as a line of a list is left to be that.
    pub(super) fn take_statement(
        &mut self,
        (number, line): (u64, &[u8]),
        is_line_of_list: impl FnOnce(&Text<'_>) -> bool,
        text: &mut Text<'_>,
    ) -> Result<Option<Statement>, ReadError> {
        if !code::may_start_statement(line, text.options.shape) || self.vain_bytes >= MAX_VAIN_BYTES
        {
            return Ok(None);
        }
        let mut statement = Statement::read(number, line, &mut text.lines, text.options)?;
        let spans_lines = statement.further_bytes > 0;
        // Where the first boards are all damaged, their rows tell better what is wrong.
        let is_code = match self.has_boards {
            true => !statement.records.is_empty(),
            false => {
                statement.has_puzzle() && (self.is_certain || spans_lines || !is_line_of_list(text))
            }
        };
        if !is_code {
            self.vain_bytes += statement.further_bytes;
            return Ok(None);
        }
        text.lines.skip(statement.further_bytes);
        self.has_boards = true;
        self.is_certain |= spans_lines;
        statement.is_solution |= self.solves_an_earlier_one(&statement);
        Ok(Some(statement))
    }

    /// Whether the first board of `statement` solves the first of a recent one.
    fn solves_an_earlier_one(&mut self, statement: &Statement) -> bool {
        let Some(first) = statement.records.iter().find_map(Record::grid) else { return false };
        if is_full(first) {
            return self.first_puzzles.iter().any(|puzzle| first.solves(puzzle));
        }
        self.first_puzzles.truncate(MAX_DISTANCE);
        self.first_puzzles.push_front(first.clone());
        false
    }
}

/// Emits a statement's boards, unless they are the solutions of those before it.
pub(super) fn emit(
    statement: Statement,
    number: u64,
    text: &mut Text<'_>,
) -> Result<(), ReadError> {
    let is_full = |record: &Record| record.grid().is_some_and(is_full);
    let is_solution =
        statement.is_solution && text.emitter.has_puzzle() && statement.records.iter().all(is_full);
    text.findings.has_lists_apart |= is_solution || statement.has_solutions_apart;
    if text.findings.has_lists_apart && text.options.needs_solutions_paired {
        return Err(ReadError::flawed(number, &Flaw::SolutionsApart));
    }
    if is_solution { Ok(()) } else { text.emitter.extend(statement.records) }
}
