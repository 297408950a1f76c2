//! The steps that a variant's cages, lines and dots give. Their ratings are gridmill's own.
//!
//! A puzzle has many such *clues*, and the rating of a clue's step depends on how much is left of it.
//! So each clue keeps a *floor*: a rating below which it has no step until its cells change.

mod cage;
mod fillings;
mod innies;
mod plain;

use crate::board::{GridCells, IndexSet};
use crate::logic::layout::{Clue, ClueKind, Layout};
use crate::logic::marks::{Focus, Marks};
use crate::logic::{Place, Rating, Step, Technique};

/// What a clue has to say.
pub(in crate::logic) enum Look<L: Place> {
    Found(Step<L>),
    /// It cannot be kept. The step eliminates all that its cells have left.
    Broken(Step<L>),
    /// It has no step below this rating.
    NotBelow(Rating),
}

const NEVER: Rating = Rating::NESTED;

#[derive(Clone, Debug)]
pub(in crate::logic) struct Floors(Vec<Rating>);

impl Floors {
    /// `None` if the puzzle has no clues of this kind.
    pub(in crate::logic) fn new<L: Place>(marks: &Marks<L>) -> Option<Self> {
        Some(Self(marks.layout.variant()?.arithmetic.as_ref()?.clues.iter().map(lowest).collect()))
    }

    pub(in crate::logic) fn lower<L: Place>(&mut self, marks: &Marks<L>, changed: L::Cells) {
        let changed: GridCells = changed.collect();
        for (floor, clue) in self.0.iter_mut().zip(clues(marks)) {
            if clue.cells.meets(changed) {
                *floor = lowest(clue);
            }
        }
    }

    /// The cheapest step that is rated below `limit`.
    pub(in crate::logic) fn step_below<L: Place>(
        &mut self,
        marks: &Marks<L>,
        limit: Rating,
    ) -> Option<Step<L>> {
        while let Some(level) = self.0.iter().copied().min().filter(|&level| level < limit) {
            let empty = marks.empty_cells().collect();
            for (floor, clue) in self.0.iter_mut().zip(clues(marks)).filter(|it| *it.0 == level) {
                *floor = match look(marks, empty, clue, level) {
                    Look::Found(step) if step.rating <= level => return Some(step),
                    Look::Found(step) => step.rating,
                    Look::NotBelow(rating) => rating,
                    Look::Broken(_) => NEVER,
                };
            }
        }
        None
    }
}

/// What each stated clue with some of the `changed` cells has to say by itself.
pub(in crate::logic) fn look_at_stated<L: Place>(
    marks: &Marks<L>,
    changed: L::Cells,
) -> impl Iterator<Item = Look<L>> {
    let (changed, empty): (GridCells, _) = (changed.collect(), marks.empty_cells().collect());
    let stated = clues(marks).iter().take_while(|clue| !matches!(clue.kind, ClueKind::Area(_)));
    stated
        .filter(move |clue| clue.cells.meets(changed))
        .map(move |clue| look(marks, empty, clue, NEVER))
}

/// The same as steps that only eliminate, for a chain.
pub(super) fn all_steps<L: Place>(marks: &Marks<L>, focus: Focus<L>) -> Vec<Step<L>> {
    // As a constant, so that none of this is compiled for boards.
    if const { L::IS_BOARD } || clues(marks).is_empty() {
        return Vec::new();
    }
    let step = |look| match look {
        Look::Found(step) | Look::Broken(step) => {
            Some(step).filter(|it| !it.eliminations.is_empty())
        }
        Look::NotBelow(_) => None,
    };
    look_at_stated(marks, focus.cells).filter_map(step).collect()
}

fn clues<L: Place>(marks: &Marks<L>) -> &[Clue] {
    let arithmetic = marks.layout.variant().and_then(|tables| tables.arithmetic.as_ref());
    arithmetic.map_or(&[], |arithmetic| &arithmetic.clues)
}

fn lowest(clue: &Clue) -> Rating {
    match &clue.kind {
        ClueKind::Cage(_) => Technique::CageRemainder.base(),
        ClueKind::Rule(..) => Technique::Rule.base(),
        ClueKind::Area(area) => innies::rating(area, 1, 0),
    }
}

/// It may leave out steps above `level`.
fn look<L: Place>(marks: &Marks<L>, empty: GridCells, clue: &Clue, level: Rating) -> Look<L> {
    let look = match &clue.kind {
        ClueKind::Cage(sum) => cage::step(marks, empty, clue.cells, *sum),
        ClueKind::Rule(rule, part) => plain::step(marks, clue.cells, *rule, *part),
        ClueKind::Area(area) => match innies::step(marks, empty, area, level) {
            Err(rating) => return Look::NotBelow(rating.unwrap_or(NEVER)),
            Ok(step) => Ok(Some(step)),
        },
    };
    match look {
        Ok(step) => step.map_or(Look::NotBelow(NEVER), Look::Found),
        Err(mut step) => {
            step.eliminations = marks.among(step.cells, !0).collect();
            Look::Broken(*step)
        }
    }
}
