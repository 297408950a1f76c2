//! One entry of a puzzle file.

use super::{Fields, Flaw};
use crate::board::{Board, Candidates};
use crate::solve::Start;

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Record {
    /// The line that the record starts on, from 1.
    pub(crate) line: u64,
    pub(crate) puzzle: Puzzle,
    /// Present only if the reader was asked for it, so that plain solving allocates nothing.
    pub(crate) extras: Option<Box<Extras>>,
}

impl Record {
    #[inline]
    pub(crate) fn bare(line: u64, puzzle: Puzzle) -> Self {
        Self { line, puzzle, extras: None }
    }

    /// An empty board, for a task that reads nothing.
    pub(crate) fn blank(line: u64) -> Self {
        Self::bare(line, Puzzle::Board(Board::EMPTY))
    }

    #[inline]
    pub(crate) fn board(&self) -> Option<&Board> {
        match &self.puzzle {
            Puzzle::Board(board) => Some(board),
            _ => None,
        }
    }

    /// What there is to search.
    #[inline]
    pub(crate) fn start(&self) -> Option<Start<'_>> {
        match &self.puzzle {
            Puzzle::Board(board) => Some(Start::Clues(board)),
            Puzzle::Pencilmarks(candidates) => Some(Start::Candidates(&**candidates)),
            Puzzle::Invalid(_) => None,
        }
    }

    /// The board, or the cells that pencilmarks leave one digit for.
    pub(crate) fn clues(&self) -> Option<Board> {
        match &self.puzzle {
            Puzzle::Board(board) => Some(*board),
            Puzzle::Pencilmarks(candidates) => Some(candidates.singles()),
            Puzzle::Invalid(_) => None,
        }
    }

    #[inline(always)]
    pub(crate) fn clue_count(&self) -> Option<usize> {
        self.board().map(Board::clue_count).or_else(|| Some(self.clues()?.clue_count()))
    }

    /// What shows at sight that there is no solution: a flaw, or two clues that clash.
    pub(crate) fn fault(&self) -> Option<String> {
        let clash = || Some(self.clues()?.conflicts().next()?.to_string());
        self.flaw().map(ToString::to_string).or_else(clash)
    }

    pub(crate) fn flaw(&self) -> Option<&Flaw> {
        match &self.puzzle {
            Puzzle::Invalid(flaw) => Some(flaw),
            _ => None,
        }
    }

    /// What the file gives as the solution, if it has a place for one.
    pub(crate) fn solution(&self) -> Option<&Result<Board, Flaw>> {
        self.extras.as_ref()?.solution.as_ref()
    }

    /// The solution beside a puzzle, unchecked, if both are boards.
    pub(crate) fn given_solution(&self) -> Option<&Board> {
        self.board().and(self.solution())?.as_ref().ok()
    }

    pub(crate) fn text(&self) -> Option<&[u8]> {
        self.extras.as_ref()?.text.as_deref()
    }

    pub(crate) fn fields(&self) -> &Fields {
        self.extras.as_ref().map_or(Fields::NONE, |extras| &extras.fields)
    }
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Puzzle {
    Board(Board),
    /// A puzzle given by the candidates of each cell.
    Pencilmarks(Box<Candidates>),
    Invalid(Box<Flaw>),
}

impl From<Flaw> for Puzzle {
    fn from(flaw: Flaw) -> Self {
        Self::Invalid(Box::new(flaw))
    }
}

impl From<Result<Board, Flaw>> for Puzzle {
    fn from(board: Result<Board, Flaw>) -> Self {
        board.map_or_else(Self::from, Self::Board)
    }
}

/// What a record holds beside its puzzle.
#[derive(Clone, PartialEq, Debug, Default)]
pub(crate) struct Extras {
    pub(crate) solution: Option<Result<Board, Flaw>>,
    pub(crate) fields: Fields,
    /// The record's line with its line end, if it makes sense without a header.
    pub(crate) text: Option<Vec<u8>>,
}
