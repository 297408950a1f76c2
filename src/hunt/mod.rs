//! Hunting: walks from puzzle to neighbouring puzzle, towards those that chance does not make.
//!
//! A `search` runs one `walk` after another. A walk makes `moves`, and follows those that come
//! nearest the `goal`.
//!
//! The solver is only asked what has one right answer, so no find depends on the backend.

mod completions;
mod goal;
mod hardness;
mod hunter;
mod likeness;
mod moves;
mod search;
mod start;
mod tridagon;
mod walk;

#[cfg(feature = "batch")]
pub(crate) use goal::Goal;
pub use hunter::Hunter;
#[cfg(feature = "batch")]
pub(crate) use search::Headway;
pub use search::{Find, Hunt};

/// Raise this with any change after which a walk could not go on from its saved state.
#[cfg(feature = "batch")]
pub(crate) const SEARCH_VERSION: u32 = 1;
