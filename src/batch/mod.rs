//! Jobs from file to file: what the `gridmill` command runs.
//!
//! A [`Job`] streams any number of records in bounded memory, on all cores, and writes them in
//! input order.
//!
//! ```
//! use gridmill::Solver;
//! use gridmill::batch::{Format, Input, Job, Output};
//!
//! let csv = "id,quiz\n7,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";
//! let mut solved = Vec::new();
//! let summary = Job::solve(Solver::new(), [Input::bytes("example", csv)])
//!     .format(Format::Lines)
//!     .run(Output::Stream(&mut solved), |_| {})?;
//! assert!(solved.starts_with(b"534678912"));
//! assert_eq!(summary.count("unique"), 1);
//! # Ok::<(), gridmill::batch::Error>(())
//! ```

mod engines;
mod extent;
mod feeder;
mod job;
mod losses;
mod monitor;
mod outputs;
mod piece;
mod plan;
mod run;
mod search;
mod settings;
mod shard;
mod size_limit;
mod task;
mod tasks;
mod turn;
mod window;
mod work;

pub use crate::compare::{Comparison, Report};
pub use crate::corpus::{Equivalence, Parts};
pub use crate::error::{Error, Refusal, Remedy};
pub use crate::event::Event;
pub use crate::format::FieldValue;
pub use crate::format::read::{Column, Symbols};
pub use crate::format::table::{Format, InputFormat};
pub use crate::format::write::{Columns, Font, Length, Paper, Words};
pub use crate::input::{Encoding, Entry, Input};
pub use crate::output::{Output, TextFile, seed_to_resume};
pub use crate::report::Summary;
pub use job::Job;
pub use shard::Shard;
pub use tasks::{Explaining, Positions, Predictions};
