//! JSON values, and the puzzles in them. JSON files and source code both come down to these.

mod board;
mod chat;
mod digit_array;
mod frame;
mod parse;
mod record;
mod tree;

pub(super) use board::{likeness, plain};
pub(super) use chat::{is_chat, is_users_turn};
pub(super) use digit_array::digit_array;
pub(super) use frame::LineRecords;
pub(in crate::format) use parse::parse;
pub(super) use parse::{Problem, SyntaxError, parse_prefix};
pub(super) use record::RecordReader;
pub(super) use tree::Tree;
pub(in crate::format) use tree::{Kind, Node, Value};
