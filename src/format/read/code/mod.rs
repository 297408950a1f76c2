//! Boards in source code: arrays and strings as C, Java, Python, JavaScript and others write them.
//!
//! A statement is cut into tokens and rewritten as JSON, in which the boards are then looked for.

mod statement;
mod to_json;
mod tokens;

pub(super) use statement::{Statement, is_program_line, may_start_statement, starts_with_boards};
