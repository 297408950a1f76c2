//! Generating the puzzles of a range of indices.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

use gridmill::logic::{Difficulty, Rating};
use gridmill::{GenerateError, Generator, Pattern, Shape, Stoppable};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::cells::{BoardsOut, ByRow};
use crate::items::parse_shape;
use crate::workers::{Stop, Workers};

/// Lanes idle at the end of each block, and threads at the end of the last.
const LARGEST_BLOCK: usize = 1024;

/// The options that decide the puzzles, from `_generate.Recipe`. An open end of a range is `None`.
#[derive(FromPyObject)]
pub struct Recipe {
    seed: u64,
    shape: String,
    variant: Option<String>,
    symmetry: Option<String>,
    cuts: Option<[u32; 3]>,
    stop_at: Option<[Option<usize>; 2]>,
    pattern: Option<String>,
    clues: Option<[Option<usize>; 2]>,
    rating: Option<[Option<String>; 2]>,
    difficulty: Option<String>,
    technique: Option<String>,
    max_attempts: Option<u64>,
}

impl Recipe {
    fn generator(&self, shape: Shape) -> PyResult<Generator> {
        let mut generator = Generator::new(self.seed)
            .shape(shape)
            .variant(parse("variant", &self.variant)?.unwrap_or_default());
        if let Some(symmetry) = parse("symmetry", &self.symmetry)? {
            generator = generator.symmetry(symmetry);
        }
        if let Some([quads, pairs, singles]) = self.cuts {
            generator = generator.cuts(quads, pairs, singles);
        }
        let closed = |[fewest, most]: [Option<usize>; 2]| {
            fewest.unwrap_or(0)..=most.unwrap_or(shape.cell_count())
        };
        if let Some(clues) = self.stop_at {
            generator = generator.stop_at(closed(clues));
        }
        if let Some(pattern) = parse("pattern", &self.pattern)? {
            generator = generator.pattern(pattern);
        }
        if let Some(clues) = self.clues {
            generator = generator.clues(closed(clues));
        }
        if let Some(ends) = &self.rating {
            generator = generator.ratings(rating_range(ends)?);
        }
        if let Some(difficulty) = parse::<Difficulty>("difficulty", &self.difficulty)? {
            generator = generator.ratings(difficulty.ratings());
        }
        if let Some(technique) = parse("technique", &self.technique)? {
            generator = generator.technique(technique);
        }
        if let Some(attempts) = self.max_attempts {
            generator = generator.max_attempts(attempts);
        }
        Ok(generator)
    }
}

pub fn rating_range([lowest, highest]: &[Option<String>; 2]) -> PyResult<RangeInclusive<Rating>> {
    let lowest = parse("rating", lowest)?.unwrap_or(Rating::ZERO);
    Ok(lowest..=parse("rating", highest)?.unwrap_or(Rating::NESTED))
}

pub fn parse<T: FromStr<Err: Display>>(option: &str, text: &Option<String>) -> PyResult<Option<T>> {
    let Some(text) = text else { return Ok(None) };
    let refuse = |error| PyValueError::new_err(format!("{option} {text:?}: {error}"));
    text.parse().map(Some).map_err(refuse)
}

/// Gives the text of each puzzle that has rules.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    recipe: Recipe,
    start: u64,
    workers: Workers,
    mut puzzles: BoardsOut<'_>,
    mut solutions: BoardsOut<'_>,
) -> PyResult<ByRow> {
    let shape = parse_shape(&recipe.shape)?;
    let (generator, width) = (recipe.generator(shape)?, shape.cell_count());
    // Impossible options are refused even if no puzzle is asked for.
    generator.validate().map_err(exception)?;
    let (puzzles, solutions) = (puzzles.as_slice_mut()?, solutions.as_slice_mut()?);
    let is_one_block = generator.watches_for_repeats();
    let count = puzzles.len() / width;
    let size = if is_one_block { count.max(1) } else { workers.block_size(count, LARGEST_BLOCK) };
    let blocks =
        puzzles.chunks_mut(size * width).zip(solutions.chunks_mut(size * width)).enumerate();
    let (keep, texts) = mpsc::channel();
    let fill = |(block, (puzzles, solutions)): (usize, (&mut [u8], &mut [u8])), stop: &Stop| {
        let first = start + (block * size) as u64;
        let indices = first..first + (puzzles.len() / width) as u64;
        let made = match generator.until(|| stop.load(Ordering::Relaxed)).grid_puzzles(indices) {
            Err(GenerateError::Stopped(_)) => return Ok(()),
            made => made.map_err(exception)?,
        };
        for ((puzzle, solution), made) in
            puzzles.chunks_mut(width).zip(solutions.chunks_mut(width)).zip(&made)
        {
            puzzle.copy_from_slice(made.puzzle.cells());
            solution.copy_from_slice(made.solution.cells());
        }
        for (row, made) in (block * size..).zip(&made).filter(|(_, made)| made.puzzle.has_rules()) {
            keep.send((row, made.puzzle.to_string())).ok();
        }
        Ok(())
    };
    if is_one_block { workers.share(py, blocks, fill) } else { workers.run(py, blocks, fill) }?;
    Ok(texts.try_iter().collect())
}

/// The size of the grid that a pattern's text draws.
#[pyfunction]
pub fn pattern_size(text: String) -> PyResult<Option<usize>> {
    Ok(parse("pattern", &Some(text))?.map(Pattern::size))
}

pub fn exception(error: GenerateError) -> PyErr {
    match error {
        GenerateError::OutOfAttempts { .. } => PyRuntimeError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
