//! Grades a model's answers: one at a time, and in totals with confidence intervals.
//!
//! ```
//! use gridmill::score::{Answers, Key, Scores};
//!
//! let puzzle = "31.22....21..32.".parse()?;
//! let key = Key::new(&puzzle, None, || false).unwrap()?;
//! let marks = key.mark(&Answers::in_text("<answer>3142 2431 4213 1324</answer>", &puzzle));
//! assert_eq!(marks.each[0].status(), "correct");
//!
//! let mut scores = Scores::default();
//! scores.add(&marks, None);
//! assert_eq!(scores.accuracy(), Some(1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod key;
mod mark;
mod reply;
mod scores;
mod totals;

pub use answers::Answers;
pub use key::{Key, Ungradable};
pub(crate) use mark::{CORRECT, INCORRECT, MALFORMED};
pub use mark::{Mark, Marks};
pub use scores::Scores;
