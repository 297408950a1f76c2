//! Why a grid does not solve a puzzle, by the rules alone and with no help from an engine.

use super::boxes::describe_clash;
use super::flaw::Place;
use crate::board::{Grid, symbol};

/// The first mistake, in words that call the grid "the `noun`". `None` if it is a solution.
pub(crate) fn describe_mistake(puzzle: &Grid, grid: &Grid, noun: &str) -> Option<String> {
    if grid.solves(puzzle) {
        return None;
    }
    let mut cells = puzzle.cells().iter().zip(grid.cells()).enumerate();
    let at_fault = cells.find_map(|(index, (&clue, &digit))| {
        let place = Place { index, size: puzzle.shape().size() };
        match [clue, digit].map(|cell| char::from(symbol(cell))) {
            [_, '.'] => Some(format!("the {noun} leaves {place} empty")),
            [clue, digit] if clue != '.' && clue != digit => {
                Some(format!("the {noun} has {digit} in {place}, where the clue is {clue}"))
            }
            _ => None,
        }
    });
    let clash = || {
        if puzzle.has_rules() { grid.broken_rule(puzzle) } else { describe_clash(grid) }
            .map(|clash| format!("in the {noun}, {clash}"))
    };
    Some(at_fault.or_else(clash).unwrap_or_default())
}
