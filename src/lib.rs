//! Solves and generates Sudoku puzzles by the million, one to each lane of a vector.
//!
//! ```
//! use gridmill::{Board, Generator, Solver, Status};
//!
//! let made = Generator::new(1).puzzles(0..100)?;
//! let puzzles: Vec<Board> = made.iter().map(|made| made.puzzle).collect();
//! for (outcome, made) in Solver::new().solve_batch(&puzzles).iter().zip(&made) {
//!     assert_eq!(outcome.status, Status::Unique);
//!     assert_eq!(outcome.solution, Some(made.solution));
//! }
//! # Ok::<(), gridmill::GenerateError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | parse, print, edit and question one board | [`Board`], [`Location`], [`Digit`] |
//! | hold a puzzle of another size, from 4x4 to 25x25 | [`Grid`], [`Shape`] |
//! | solve one puzzle, a slice or an iterator | [`Solver`] |
//! | make puzzles from a seed | [`Generator`] |
//! | search for very hard puzzles, or those with very few clues | [`Hunter`] |
//! | remove the clues that a puzzle can do without | [`Minimizer`] |
//! | rate a puzzle, or solve it step by step | the [`logic`] module |
//! | solve any exact cover problem, or color any graph | the [`cover`] and [`color`] modules |
//! | disguise a puzzle, or see through a disguise | [`Transform`], [`Board::canonical`] |
//! | stop a long call | [`Stoppable`] |
//! | grade a model's answers | the `score` module |
//! | run a whole job from file to file, or compare search strategies | the `batch` module |
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `cli` (default) | the `gridmill` command, and `batch` |
//! | `batch` | the `batch` module, with the readers and writers of every file format, and `score` |
//! | `serde` | `Serialize` and `Deserialize` for boards, their parts and results |

// Lets unit tests use the checkers in `tests`, which know the crate by its name.
#[cfg(test)]
extern crate self as gridmill;

#[cfg(doctest)]
#[doc = include_str!("../docs/variants.md")]
struct VariantsGuide;

mod board;
pub mod color;
pub mod cover;
mod generate;
mod hunt;
mod locks;
pub mod logic;
mod parallel;
mod shuffle;
mod solve;
mod stop;
mod symmetry;

#[cfg(feature = "batch")]
pub mod batch;
#[cfg(feature = "batch")]
mod chores;
#[cfg(feature = "batch")]
mod compare;
#[cfg(feature = "batch")]
mod corpus;
#[cfg(feature = "batch")]
mod error;
#[cfg(feature = "batch")]
mod event;
#[cfg(feature = "batch")]
mod format;
#[cfg(feature = "batch")]
mod input;
#[cfg(feature = "batch")]
mod output;
#[cfg(feature = "batch")]
mod pipeline;
#[cfg(feature = "batch")]
mod relay;
#[cfg(feature = "batch")]
mod report;
#[cfg(feature = "batch")]
pub mod score;
#[cfg(feature = "batch")]
mod spool;
#[cfg(feature = "batch")]
mod threads;

pub use board::{
    Board, Clash, Digit, DigitSet, Grid, GridClash, GridError, GridLocation, Location,
    ParseBoardError, ParseShapeError, ParseVariantError, Puzzle, Shape, Variant,
};
pub use generate::{
    GenerateError, Generated, Generator, Minimizer, ParsePatternError, ParseSymmetryError, Pattern,
    Symmetry,
};
pub use hunt::{Find, Hunt, Hunter};
/// The traits of the random generators that [`Board::fill_random`] and the cuts take.
pub use rand_xoshiro::rand_core;
pub use solve::{
    Backend, BackendError, Engine, Estimate, Estimator, Goal, GridSolutions, Outcome, Solutions,
    Solver, Status,
};
pub use stop::{Stoppable, Stopped, Until};
pub use symmetry::{GridTransform, Transform};
