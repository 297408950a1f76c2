//! Output files that take their name only when they are whole, and that a later run can go on with.

mod checkpoint;
mod destination;
mod frames;
mod partial;
mod resume_format_1;
mod target;
mod text_file;

pub(crate) use checkpoint::{Identity, Position, Progress, SEED};
pub(crate) use destination::Destination;
pub use destination::Output;
pub(crate) use partial::Resuming;
pub use partial::seed_to_resume;
pub(crate) use target::SideFiles;
pub use text_file::TextFile;
