//! Solving as people do, one deduction at a time and never by a guess, and rating a puzzle by the
//! hardest of them on the scale of Sudoku Explainer 1.2.1.
//!
//! ```
//! use gridmill::Board;
//! use gridmill::logic::{Ending, Rating, Technique};
//!
//! let puzzle: Board =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let grade = puzzle.rate().expect("it has one solution");
//! assert_eq!(grade.rating.to_string(), "1.2");
//! assert_eq!(grade.hardest, Some(Technique::HiddenSingle));
//!
//! let explanation = puzzle.explain(Rating::NESTED);
//! assert_eq!((explanation.steps.len(), explanation.ending), (51, Ending::Solved));
//! println!("{}", explanation.steps[0]);
//! # Ok::<(), gridmill::ParseBoardError>(())
//! ```
//!
//! [`Board::rate`] and [`Board::explain`] go all the way. A [`Worksheet`] takes one step at a time.
//! The very hardest puzzles need [`Board::rate_nested`] and [`Board::explain_nested`].
//!
//! A [`Grid`](crate::Grid) has the same methods for any size and any rules, and also gives a
//! [hint](crate::Grid::hint) and [the trace of a search](crate::Grid::explain_search).
//!
//! [`Board::rate_nested`]: crate::Board::rate_nested
//! [`Board::explain_nested`]: crate::Board::explain_nested
//! [`Board::rate`]: crate::Board::rate
//! [`Board::explain`]: crate::Board::explain

mod board;
mod candidate;
mod chain;
mod dead_end;
mod explanation;
mod form;
mod grade;
mod hardest;
mod hint;
mod layout;
mod marks;
mod mask;
pub(crate) mod measures;
mod place;
mod position;
mod preview;
mod rating;
mod search;
mod singles;
mod step;
mod technique;
mod techniques;
mod unit;
mod words;
mod worksheet;

pub use candidate::Candidate;
pub use chain::{Fact, Inference};
pub use dead_end::DeadEnd;
pub use explanation::{Ending, Explanation};
pub use grade::Grade;
pub(crate) use hardest::Hardest;
pub use hint::{Hint, HintError};
pub use place::Place;
pub use position::{ParsePositionError, Position};
pub use rating::{Difficulty, ParseDifficultyError, ParseRatingError, Rating};
pub(crate) use singles::Singles;
pub use step::Step;
pub use technique::{ParseTechniqueError, Technique};
pub use unit::Unit;
pub use worksheet::Worksheet;
