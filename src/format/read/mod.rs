//! From an input's bytes to its records.
//!
//! ```text
//! unpack and decode -> choose the syntax, once -> rows of values, with no Sudoku in them
//!     -> one plan, from the first rows -> records
//! ```
//!
//! | Step | Where |
//! | --- | --- |
//! | the steps in order | `open` |
//! | archives and compression | `bytes` |
//! | which syntax a text has, and those with a row on each line | `text` |
//! | JSON documents; XML; grids, source code and prose | `document`; `xml`; `scan` |
//! | which values of a [`Row`] are the puzzle and the solution | `plan` |
//! | the board in one value | `board` |
//!
//! Lines, tables, JSON Lines and the binary formats reach the sink as [`Chunk`]s, which any thread
//! can read and parse. The others are parsed here.

mod board;
mod bytes;
mod chunk;
mod document;
mod error;
mod findings;
mod open;
mod options;
mod plan;
mod read_as;
mod row;
mod scan;
mod skip;
mod stored;
mod stream;
mod text;
mod xml;

pub use board::Symbols;
pub(super) use bytes::Zip;
pub(crate) use bytes::{Content, Meter, SharedFile};
pub(crate) use chunk::{Block, Chunk, Preview, Sink};
pub(crate) use error::ReadError;
pub(crate) use findings::Findings;
pub(crate) use open::Opened;
pub(crate) use options::{AnswerColumn, Labels, Options};
pub use plan::Column;
pub(super) use plan::is_solution_name;
pub(super) use read_as::{OpenTable, ReadAs};
pub(super) use row::{Names, Row, Value};
pub(crate) use skip::{Skip, Skipped};
pub(super) use stored::{BinaryTable, NumberedRows, StoredRows};

/// The most that one line, or one record of any format, may take.
pub(crate) const MAX_RECORD_BYTES: usize = 1 << 20;

/// The depth at which JSON values or XML elements are refused.
const NESTING_LIMIT: usize = 128;
