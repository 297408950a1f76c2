//! Text with no signature: a puzzle on each line, a table, or grids.
//!
//! These formats may all begin with titles and damaged records, and only a sound puzzle tells
//! which it is. So they share a sniffer, and each tells it what to accept.

mod held;
mod program;
mod scanner;
mod titles;

use super::list::Layouts;
use super::reader::Reader;
use scanner::{Accepted, sniff};

/// Whichever of the three the text turns out to be.
pub(super) const ANY: Reader = Reader {
    recognizes: |_, _| Ok(true),
    sniff: |text| sniff(text, Accepted { lists: Some(Layouts::Any), grids: true }),
};

pub(crate) const LINES: Reader = Reader {
    recognizes: |_, _| Ok(false),
    sniff: |text| sniff(text, Accepted { lists: Some(Layouts::Loose), grids: false }),
};

pub(crate) const CSV: Reader = Reader {
    recognizes: |_, _| Ok(false),
    sniff: |text| sniff(text, Accepted { lists: Some(Layouts::Table), grids: false }),
};

pub(crate) const GRID: Reader = Reader {
    recognizes: |_, _| Ok(false),
    sniff: |text| sniff(text, Accepted { lists: None, grids: true }),
};
