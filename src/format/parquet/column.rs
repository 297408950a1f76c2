//! The columns of a file that is being read, and the role that each may have in a record.

use super::node::{Content, Node};
use super::scalar::Scalar;
use crate::format::json_text::append_string;
use crate::format::read::{self, Options};

pub(super) struct Column {
    /// Its name in JSON, and a colon.
    pub(super) key: Vec<u8>,
    pub(super) node: Node,
    /// Whether a list of digits may become a string, which is much faster to parse.
    pub(super) may_be_string: bool,
    pub(super) role: Role,
}

/// How a column may bear on the puzzle in its row, judging by its name and type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Puzzle,
    /// Its name suggests that it may mark the puzzle as a variant, such as killer Sudoku.
    Rule,
    /// It may mark a variant too, but only with a value as long as a board.
    Other,
    Idle,
}

impl Role {
    fn of(name: &str, node: &Node) -> Self {
        let is_wordless = match node.content {
            Content::Leaf(scalar) => !matches!(scalar, Scalar::Text | Scalar::Bytes),
            _ => false,
        };
        match name {
            _ if read::is_rule_name(name) => Self::Rule,
            _ if read::is_solution_name(name) || is_wordless => Self::Idle,
            _ if read::is_puzzle_name(name) => Self::Puzzle,
            _ => Self::Other,
        }
    }
}

/// The members of a structure are columns of their own, as nested keys of JSON are.
pub(super) fn flatten(name: &str, node: Node, options: &Options, columns: &mut Vec<Column>) {
    if let Content::Struct(members) = node.content {
        let dot = if name.is_empty() { "" } else { "." };
        for (member, node) in members {
            flatten(&format!("{name}{dot}{member}"), node, options, columns);
        }
        return;
    }
    let mut key = Vec::new();
    append_string(name.as_bytes(), &mut key);
    key.push(b':');
    let is_carried = options.fields && !read::is_puzzle_name(name) && !read::is_solution_name(name);
    let may_be_string = options.symbols.is_none() && !is_carried && holds_integers(&node, 2);
    columns.push(Column { role: Role::of(name, &node), key, node, may_be_string });
}

/// Whether a node is lists of integers, no deeper than `depth`.
fn holds_integers(node: &Node, depth: usize) -> bool {
    let Content::List(item, _) = &node.content else { return false };
    matches!(item.content, Content::Leaf(Scalar::Integer { .. }))
        || depth > 1 && holds_integers(item, depth - 1)
}
