//! Text: which syntax it has, and the syntaxes that have a row on each line.
//!
//! Those are lists, tables and JSON Lines. Their text is cut anywhere into chunks, and each worker
//! finds the whole lines in its own.

mod bare;
mod choose;
mod frame;
mod head;
mod header;
mod layout;
mod lines;
mod loose;
mod outset;
mod source;
mod table;
mod unit;
mod unread;

pub(super) use choose::{Syntax, choose};
pub(super) use frame::JsonRows;
pub(crate) use lines::Lines;
pub(super) use loose::without_comment;

pub(super) use source::Source;
pub(crate) use unread::Unread;
