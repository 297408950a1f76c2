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

mod checkpoint;
mod classes;
mod columns;
mod compare;
mod generating;
mod job;
mod output;
mod partial;
mod parts;
mod reading;
mod run;
mod settings;
mod shard;
mod summary;
mod tally;
mod task;
mod text_file;

pub use crate::error::Error;
pub use crate::format::Remedy;
pub use crate::format::read::Column;
pub use crate::format::write::Format;
pub use crate::input::{Entry, Input};
pub use classes::Equivalence;
pub use columns::Columns;
pub use compare::{Comparison, Report};
pub use generating::seed_to_resume;
pub use job::Job;
pub use output::Output;
pub use parts::Parts;
pub use run::Event;
pub use shard::Shard;
pub use summary::Summary;
pub use text_file::TextFile;
