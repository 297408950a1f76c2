//! The groups of flags that commands share, and the parsers of their values.

mod printing;
mod reading;
mod running;
mod searching;
mod sizing;
mod values;

pub use printing::hide_book;
pub use reading::{Decoding, InputFlags, Reading, Sameness};
pub use running::{Kernel, Reporting, Running};
pub use searching::Searching;
pub use sizing::Sizing;
pub use values::{
    OPEN_END, clue_range, duration, hide, named, positive, rating_range, symmetries, threads,
};
