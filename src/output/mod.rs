//! Output files that get their final name only when they are complete, and that a later run can
//! resume.

mod checkpoint;
mod destination;
mod frames;
mod partial;
mod resume_format_1;
mod resume_format_2;
mod target;
mod text_file;

pub(crate) use checkpoint::{FORMAT, Identity, Milestone, Progress, SEED};
pub(crate) use destination::Destination;
pub use destination::Output;
pub use partial::seed_to_resume;
pub(crate) use partial::{Resuming, Summed, unfinished_job};
pub(crate) use resume_format_2::EARLIER_STREAM;
pub(crate) use target::SideFiles;
pub use text_file::TextFile;
