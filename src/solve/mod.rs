//! Solving: the engines, and the one interface to them.

mod backend;
mod batch;
mod color;
mod count;
mod cover;
mod estimate;
mod grid_solutions;
mod lanes;
mod learn;
mod minimal;
mod outcome;
mod questions;
mod race;
mod rescue;
mod ruled;
mod scalar;
mod search;
mod solutions;
mod solver;
mod speculate;
mod vector;
mod wave;

pub(crate) use backend::with_wide_registers;
pub use backend::{Backend, BackendError};
pub(crate) use batch::block_len;
#[cfg(feature = "batch")]
pub(crate) use count::{Counter, Counting};
pub use estimate::{Estimate, Estimator};
pub use grid_solutions::GridSolutions;
pub(crate) use lanes::trials::{LANES, Lanes, Trials};
pub use outcome::{Goal, Outcome, Status};
#[cfg(feature = "batch")]
pub(crate) use race::Race;
pub(crate) use ruled::SeparateRules;
#[cfg(feature = "batch")]
pub(crate) use ruled::share;
#[cfg(feature = "batch")]
pub(crate) use search::{CURRENT_POOL, Crew, Visit};
pub(crate) use search::{Effort, Feed, MAX_SLOTS, NO_CREW, Start, Verdict};
pub use solutions::Solutions;
pub(crate) use solver::Solvable;
pub use solver::{Engine, Solver};
#[cfg(feature = "batch")]
pub(crate) use speculate::{NODE_BUDGET, Team, Tree, naive, plain};
pub(crate) use vector::union;
