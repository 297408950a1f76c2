//! Finds a file's dialect from its content, and passes on its records in batches, called runs.
//!
//! A *dialect* is one way of writing a format, such as CSV with semicolons. A board is *sound* if
//! its text is undamaged. A *title* is a line that is not data, such as a heading or a header.
//!
//! Reading has two steps. The first, *sniffing*, decides the dialect from the first puzzle. It
//! looks no further, so a program on the other end of a pipe gets each answer before it writes
//! again. The dialect's parser then reads the rest, and guesses no more. Dialects with a record on
//! each line are passed on as raw text, for the workers to parse. The others are parsed here.
//!
//! Both steps are told the size of the grids. `size` finds it beforehand, by trying both steps on
//! the start of the text with each size.
//!
//! `open` runs these steps, and `reader` says what a format provides. The formats are `plain`
//! (which draws on `list`, `grid` and `code`), `json` and `xml`.

mod binary;
mod bytes;
mod cell;
mod code;
mod emit;
mod error;
mod field;
mod findings;
mod grid;
pub(super) mod json;
mod limits;
mod lines;
mod list;
mod named_column;
mod open;
mod options;
pub(super) mod plain;
mod prose;
mod quotes;
mod reader;
mod roles;
mod sink;
mod size;
mod split;
mod symbols;
pub(super) mod value;
mod variant;
pub(super) mod xml;

pub(super) use binary::{BinaryReader, RENDERED_BYTES, Rendered, Rows, StoredRow};
pub(super) use bytes::Zip;
pub(crate) use bytes::{Content, SharedFile, to_utf8};
pub(super) use cell::long_run;
pub(crate) use error::ReadError;
pub(super) use field::plain_grid;
pub(crate) use findings::Findings;
pub(crate) use limits::MAX_RECORD_BYTES;
pub(crate) use lines::Lines;
pub(crate) use named_column::named_column;
pub(crate) use open::Opened;
pub(crate) use options::{Answers, Options};
pub(super) use reader::Reader;
pub use roles::Column;
pub(super) use roles::{is_puzzle_name, is_solution_name};
pub(crate) use sink::{LineSyntax, Sink};
pub use symbols::Symbols;
pub(super) use variant::is_rule_name;
