//! Sets of small numbers, a bit for each: of cells, of units, of candidates or of lanes.

mod cells;
mod index_set;
mod wide;
mod word;

pub(crate) use cells::{CellSet, GridCells, SmallCells};
pub(crate) use index_set::IndexSet;
pub(crate) use wide::BitSet;
pub(crate) use word::{ONLY, word_set};
