//! Puzzles written as rows.

mod assemble;
mod other_size;
mod row;

pub(super) use assemble::Assembler;
pub(super) use other_size::of_other_size;
pub(super) use row::{Line, Row, classify, drawn_shape};
