//! One entry of a puzzle file.

use std::sync::Arc;

use super::{Fields, Flaw, Reply, describe_clash};
use crate::board::{Board, Candidates, Genre, Grid, Rules, Shape, Sudoku};
use crate::logic::Position;
use crate::solve::{Solvable, Start};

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
        Self::bare(line, Puzzle::Grid(Board::EMPTY.into()))
    }

    /// The puzzle, of any size.
    #[inline]
    pub(crate) fn grid(&self) -> Option<&Grid> {
        match &self.puzzle {
            Puzzle::Grid(grid) => Some(grid),
            _ => None,
        }
    }

    /// `None` for an invalid record.
    #[inline]
    pub(crate) fn shape(&self) -> Option<Shape> {
        match &self.puzzle {
            Puzzle::Grid(grid) => Some(grid.shape()),
            Puzzle::Pencilmarks(_) => Some(Shape::CLASSIC),
            Puzzle::Invalid(_) => None,
        }
    }

    /// The same.
    #[inline]
    pub(crate) fn genre(&self) -> Option<Genre> {
        self.grid().map(Grid::genre).or_else(|| self.shape().map(Genre::from))
    }

    #[inline]
    pub(super) fn put_under(&mut self, rules: &Arc<Rules>) {
        if let Puzzle::Grid(grid) = &mut self.puzzle {
            grid.set_rules(Some(Arc::clone(rules)));
        }
    }

    /// The puzzle, for a task that takes 9x9 alone.
    #[inline]
    pub(crate) fn board(&self) -> Option<&Board> {
        self.grid()?.as_board()
    }

    /// Whether it is a classic puzzle and nothing else, and so holds no memory of its own.
    #[inline]
    pub(crate) fn is_bare_board(&self) -> bool {
        self.extras.is_none() && self.board().is_some()
    }

    /// The grid, or the cells that pencilmarks leave one digit for.
    pub(crate) fn clues(&self) -> Option<Grid> {
        match &self.puzzle {
            Puzzle::Grid(grid) => Some(grid.clone()),
            Puzzle::Pencilmarks(candidates) => Some(candidates.singles().into()),
            Puzzle::Invalid(_) => None,
        }
    }

    #[inline(always)]
    pub(crate) fn clue_count(&self) -> Option<usize> {
        self.grid().map(Grid::clue_count).or_else(|| Some(self.clues()?.clue_count()))
    }

    /// A reason for having no solution that needs no search: a flaw, or two clues that clash.
    pub(crate) fn fault(&self) -> Option<String> {
        self.flaw().map(ToString::to_string).or_else(|| describe_clash(&self.clues()?))
    }

    /// For a puzzle with several solutions, the reason that may not be plain.
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        self.grid()?
            .rules()?
            .has_drawings()
            .then_some("it has drawings, which may stand for a rule that no key states")
    }

    pub(crate) fn flaw(&self) -> Option<&Flaw> {
        match &self.puzzle {
            Puzzle::Invalid(flaw) => Some(flaw),
            _ => None,
        }
    }

    /// What the file gives as the solution, if it has a place for one.
    pub(crate) fn solution(&self) -> Option<&Result<Grid, Flaw>> {
        self.extras.as_ref()?.solution.as_ref()
    }

    /// The solution beside a puzzle, unchecked, if both are boards.
    pub(crate) fn given_solution(&self) -> Option<&Grid> {
        self.grid().and(self.solution())?.as_ref().ok()
    }

    pub(crate) fn reply(&self) -> Option<&Reply> {
        self.extras.as_ref()?.reply.as_deref()
    }

    pub(crate) fn position(&self) -> Option<&Result<Position, String>> {
        self.extras.as_ref()?.position.as_deref()
    }

    pub(crate) fn text(&self) -> Option<&[u8]> {
        self.extras.as_ref()?.text.as_deref()
    }

    /// Resume files store the result, so what goes into it must not change.
    pub(super) fn digest(&self, digest: &mut crc32fast::Hasher) {
        digest.update(&self.line.to_le_bytes());
        match &self.puzzle {
            Puzzle::Grid(grid) => digest.update(grid.cells()),
            Puzzle::Pencilmarks(candidates) => {
                candidates.0.iter().for_each(|mask| digest.update(&mask.to_le_bytes()))
            }
            Puzzle::Invalid(_) => {}
        }
        self.grid().and_then(Grid::rules).inspect(|rules| digest.update(&rules.to_bytes()));
        self.given_solution().inspect(|solution| digest.update(solution.cells()));
        self.fields().digest(digest);
    }

    pub(crate) fn fields(&self) -> &Fields {
        self.extras.as_ref().map_or(Fields::NONE, |extras| &extras.fields)
    }
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Puzzle {
    Grid(Grid),
    /// A 9x9 puzzle given by the candidates of each cell.
    Pencilmarks(Box<Candidates>),
    Invalid(Box<Flaw>),
}

impl From<Flaw> for Puzzle {
    fn from(flaw: Flaw) -> Self {
        Self::Invalid(Box::new(flaw))
    }
}

impl From<Result<Grid, Flaw>> for Puzzle {
    fn from(grid: Result<Grid, Flaw>) -> Self {
        grid.map_or_else(Self::from, Self::Grid)
    }
}

/// What searches work on: [`Board`] at 9x9, and [`Grid`] at any other size.
pub(crate) trait Searched: Solvable {
    /// What there is to search in a record.
    fn start(record: &Record) -> Option<Start<'_, Self>>;
}

impl Searched for Board {
    #[inline]
    fn start(record: &Record) -> Option<Start<'_>> {
        match &record.puzzle {
            Puzzle::Grid(grid) => grid.as_board().map(Start::Clues),
            Puzzle::Pencilmarks(candidates) => Some(Start::Candidates(&**candidates)),
            Puzzle::Invalid(_) => None,
        }
    }
}

impl Searched for Grid {
    #[inline]
    fn start(record: &Record) -> Option<Start<'_, Self>> {
        record.grid().map(Start::Clues)
    }
}

/// What a record holds beside its puzzle.
#[derive(Clone, PartialEq, Debug, Default)]
pub(crate) struct Extras {
    pub(crate) solution: Option<Result<Grid, Flaw>>,
    pub(crate) fields: Fields,
    /// What the column of a model's replies holds, if the record has that column.
    pub(crate) reply: Option<Box<Reply>>,
    /// What a player has written, or why that cannot be read.
    pub(crate) position: Option<Box<Result<Position, String>>>,
    /// The record's line with its line end, if it makes sense without a header.
    pub(crate) text: Option<Vec<u8>>,
}
