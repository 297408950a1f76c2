//! Finds the final answer in a model's reply.
//!
//! `sections` picks the part of the text that counts, `tokens` and `lines` find the cells in it,
//! `passages` puts those together, and `judge` says which are attempts at a grid. `list` divides a
//! JSON value into its replies.

mod judge;
mod lines;
mod list;
mod passages;
mod sections;
mod tokens;

use super::answers::Answers;
use crate::board::Grid;
use crate::format::read::Symbols;
use crate::format::{Reply, ReplyValue};
use judge::Attempt;
use lines::Lines;
use sections::Section;

impl Answers {
    /// The final answer in the text of one reply to `puzzle`.
    ///
    /// Text in `<think>` never counts. The last `<answer>`, or else the last `\boxed{}`, holds the
    /// answer. Without those it is the last attempt at a grid, which a copy of the puzzle and a
    /// list of columns or boxes are not.
    ///
    /// ```
    /// use gridmill::score::Answers;
    ///
    /// let puzzle = "31.22....21..32.".parse()?;
    /// let reply = "<think>3142 2431</think> I get 3142243142131324 for 31.22....21..32.";
    /// assert_eq!(Answers::in_text(reply, &puzzle), Answers::One("3142243142131324".parse().ok()));
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn in_text(reply: &str, puzzle: &Grid) -> Self {
        Finder { puzzle, symbols: None }.one_in_text(reply)
    }

    /// The same for a JSON value: a text, a board, a chat, or a list of several of those.
    pub fn in_json(value: &str, puzzle: &Grid) -> Self {
        Finder { puzzle, symbols: None }.in_json(value)
    }

    pub(crate) fn in_reply(reply: &Reply, puzzle: &Grid) -> Self {
        let finder = Finder { puzzle, symbols: reply.symbols.as_ref() };
        match &reply.value {
            ReplyValue::Board(grid) => Self::One(Some(grid.clone())),
            ReplyValue::Text(text) => finder.one_in_text(text),
            ReplyValue::Json(value) => finder.in_json(value),
        }
    }
}

/// Looks for answers to one puzzle.
#[derive(Clone, Copy)]
struct Finder<'a> {
    puzzle: &'a Grid,
    /// Those that the replies have in place of the usual digits.
    symbols: Option<&'a Symbols>,
}

impl Finder<'_> {
    fn one_in_text(self, reply: &str) -> Answers {
        Answers::One(self.in_text(reply).and_then(Attempt::whole))
    }

    fn in_text(self, reply: &str) -> Option<Attempt> {
        match sections::that_counts(&sections::without_thinking(reply)) {
            Section::Marked(text) => Some(self.in_marked(text)),
            Section::Whole(text) => self.last_attempt(text, false),
        }
    }

    /// For a text that is the answer, whatever it holds.
    fn in_marked(self, text: &str) -> Attempt {
        self.last_attempt(text, true).unwrap_or(Attempt::Damaged)
    }

    fn last_attempt(self, text: &str, is_marked: bool) -> Option<Attempt> {
        passages::last_attempt(
            Lines::new(text, self.puzzle.shape().size(), self.symbols),
            self.puzzle,
            is_marked,
        )
    }
}
