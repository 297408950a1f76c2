//! What a model has answered to one puzzle.

use crate::board::Grid;

/// The final answers to one puzzle. Each is `None` if it is missing or damaged.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Answers {
    /// The answer of a single reply.
    One(Option<Grid>),
    /// Those of a list of replies, from which pass@k is estimated.
    Several(Vec<Option<Grid>>),
}

impl Answers {
    /// Each answer, in order.
    pub fn as_slice(&self) -> &[Option<Grid>] {
        match self {
            Self::One(answer) => std::slice::from_ref(answer),
            Self::Several(answers) => answers,
        }
    }
}
