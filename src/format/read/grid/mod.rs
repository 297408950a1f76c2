//! Puzzles written as nine rows.

mod assemble;
mod row;

pub(super) use assemble::Assembler;
pub(super) use row::{Line, Row, classify};
