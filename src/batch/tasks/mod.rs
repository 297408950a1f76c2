//! A file for each kind of job: its constructor, its options, its columns, its work and its summary.

mod augment;
mod canon;
mod convert;
mod count;
mod dedup;
mod explain;
mod gathering;
mod generate;
mod hint;
mod hunt;
mod minimize;
mod passed_on;
mod rate;
mod sample;
mod score;
mod solve;
mod split;
mod stats;
mod verify;

pub use explain::Explaining;
pub use hint::Positions;
pub use score::Predictions;
