//! Solves Sudoku puzzles by the million, one to each lane of a vector.

mod board;
mod solve;

pub use board::{Board, Clash, Digit, Location, ParseBoardError};
pub use solve::{Backend, BackendError, Engine, Goal, Outcome, Solver, Status};
