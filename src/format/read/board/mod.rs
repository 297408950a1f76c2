//! The board in one value. Its size follows from the number of its cells.

mod damage;
mod digits;
mod likeness;
mod list;
mod marks;
mod notation;
mod plain;
mod ruled;
mod symbols;

pub(super) use damage::{may_be_rounded, numeric_damage};
pub(super) use likeness::{Likeness, is_full, is_like_cells, is_solution_of, mostly_keeps};
pub(super) use marks::{Mark, bare, is_cell, marks_of_words, write_marks};
pub(super) use notation::{Notation, Zero};
pub(super) use plain::read_plain;
pub(super) use ruled::{
    each_ruled, find_ruled, has_object, is_fpuzzles, is_fpuzzles_name, is_short_link, names_apart,
    whole_puzzle,
};
pub use symbols::Symbols;
