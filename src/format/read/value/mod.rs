//! JSON values, and the puzzles in them. JSON files and source code both come down to these.

mod board;
mod chat;
mod parse;
mod record;
mod tree;

pub(super) use board::likeness;
pub(super) use chat::{is_chat, is_turn};
pub(super) use parse::{Problem, SyntaxError, parse, parse_prefix};
pub(super) use record::RecordReader;
pub(super) use tree::{Kind, Node, Tree, Value};
