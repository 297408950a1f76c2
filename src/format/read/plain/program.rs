//! Decides which lines of a text are statements of source code.

use crate::format::read::code::{self, Statement};
use crate::format::read::error::ReadError;
use crate::format::read::reader::Text;
use crate::format::{Flaw, Record};

/// How much text may be looked through for the ends of statements that turn out to be none.
const MAX_VAIN_BYTES: usize = 1 << 26;

/// What a text has shown of being a program.
#[derive(Default)]
pub(super) struct Program {
    /// Whether a line could be in nothing else.
    pub(super) is_certain: bool,
    pub(super) has_boards: bool,
    vain_bytes: usize,
}

impl Program {
    /// Takes the statement that `line` starts, if there is one and it has boards. One that takes a
    /// single line and also reads as a line of a list is left to be that.
    pub(super) fn take_statement(
        &mut self,
        (number, line): (u64, &[u8]),
        is_line_of_list: impl FnOnce(&Text<'_>) -> bool,
        text: &mut Text<'_>,
    ) -> Result<Option<Statement>, ReadError> {
        if !code::may_start_statement(line) || self.vain_bytes >= MAX_VAIN_BYTES {
            return Ok(None);
        }
        let statement = Statement::read(number, line, &mut text.lines, text.options)?;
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
        Ok(Some(statement))
    }
}

/// Emits a statement's boards, unless they are the solutions of those before it.
pub(super) fn emit(
    statement: Statement,
    number: u64,
    text: &mut Text<'_>,
) -> Result<(), ReadError> {
    let is_full = |record: &Record| record.board().is_some_and(|grid| grid.clue_count() == 81);
    let is_solution =
        statement.is_solution && text.emitter.has_puzzle() && statement.records.iter().all(is_full);
    if (is_solution || statement.has_solutions_apart) && text.options.needs_solutions_paired {
        return Err(ReadError::flawed(number, &Flaw::SolutionsApart));
    }
    if is_solution { Ok(()) } else { text.emitter.extend(statement.records) }
}
