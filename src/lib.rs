//! Solves Sudoku puzzles by the million, one to each lane of a vector.

#[cfg(feature = "batch")]
pub mod batch;
mod board;
#[cfg(feature = "batch")]
mod format;
#[cfg(feature = "batch")]
mod pipeline;
mod solve;

pub use board::{Board, Clash, Digit, Location, ParseBoardError};
pub use solve::{Backend, BackendError, Engine, Goal, Outcome, Solver, Status};
