//! What [`Board`] and [`Grid`] have in common, so that searches and cuts are written once.
//!
//! For a board every answer about the shape is a constant, so its code is as fast as if it had been
//! written for 9x9 alone.

use std::hash::Hash;

use super::candidates::{Candidates, GridCandidates, Masks};
use super::{Board, Grid, Shape};

pub(crate) trait Sudoku: Clone + Ord + Hash + Send + Sync + 'static {
    type Candidates: Masks + for<'a> From<&'a Self>;

    fn empty(shape: Shape) -> Self;

    fn shape(&self) -> Shape;

    /// In reading order, with 0 for a blank.
    fn cells(&self) -> &[u8];

    fn cells_mut(&mut self) -> &mut [u8];

    fn is_solved(&self) -> bool;

    fn clue_count(&self) -> usize;
}

impl Sudoku for Board {
    type Candidates = Candidates;

    #[inline(always)]
    fn empty(_: Shape) -> Self {
        Self::EMPTY
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::CLASSIC
    }

    #[inline(always)]
    fn cells(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }

    fn clue_count(&self) -> usize {
        self.clue_count()
    }
}

impl Sudoku for Grid {
    type Candidates = GridCandidates;

    #[inline]
    fn empty(shape: Shape) -> Self {
        Self::empty(shape)
    }

    #[inline]
    fn shape(&self) -> Shape {
        self.shape()
    }

    #[inline]
    fn cells(&self) -> &[u8] {
        self.cells()
    }

    #[inline]
    fn cells_mut(&mut self) -> &mut [u8] {
        self.cells_mut()
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }

    fn clue_count(&self) -> usize {
        self.clue_count()
    }
}
