//! What a job has counted, and how that is told: in a few lines, as JSON, in charts, as a page.

mod chart;
mod html;
mod summary;
mod tally;
mod text;
mod words;

pub(crate) use chart::Headline;
pub use summary::Summary;
pub(crate) use summary::{Counts, InputSummary, Timing};
pub(crate) use tally::{
    CLUES, CONVERTED, GUESSES, INVALID, PASSED_OVER, RATED, RECORDS, SOLUTIONS_PASSED_OVER, Tally,
    guesses_index,
};
pub(crate) use words::{bar, grouped, percent, plural};
