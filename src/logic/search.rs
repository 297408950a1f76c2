//! The trace of a plain search: singles, a guess when they run out, and a step back at a contradiction.

use super::layout::Layout;
use super::marks::{Focus, Marks};
use super::mask::Mask;
use super::step::Proof;
use super::techniques::rules::{self, Look};
use super::techniques::{hidden_single, naked_single};
use super::{Candidate, DeadEnd, Ending, Explanation, Place, Step, Technique, Worksheet, words};
use crate::board::{Grid, GridLocation, IndexSet};
use crate::solve::{Solver, Status};

impl Grid {
    /// The most steps that [`explain_search`](Self::explain_search) takes.
    pub const LONGEST_SEARCH: usize = 100_000;

    /// Solves as a simple program would. It takes singles, and the steps that a variant's rules give
    /// each by itself. When there are none, it guesses the smallest digit of the first cell with the
    /// fewest candidates. At a contradiction it takes back the last guess, and rules that digit out.
    ///
    /// It ends at the first solution, or after [`LONGEST_SEARCH`](Self::LONGEST_SEARCH) steps.
    ///
    /// ```
    /// use gridmill::logic::{Ending, Technique};
    ///
    /// let trace = "................".parse::<gridmill::Grid>()?.explain_search();
    /// assert_eq!((trace.steps[0].technique(), trace.ending), (Technique::Guess, Ending::Solved));
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn explain_search(&self) -> Explanation<GridLocation> {
        self.explain_search_with(Solver::new().solve_here(self).status)
    }

    pub(crate) fn explain_search_with(&self, status: Status) -> Explanation<GridLocation> {
        let (mut marks, mut steps) = (Marks::new(self), Vec::new());
        let ending = match status {
            Status::Unsolvable => Ending::NoSolution,
            _ => search(&mut marks, &mut steps),
        };
        Explanation { steps, ending, sheet: Worksheet::with_marks(marks, status) }
    }
}

fn search<L: Place>(marks: &mut Marks<L>, steps: &mut Vec<Step<L>>) -> Ending {
    // Each open guess, with the marks before it.
    let mut guesses: Vec<(Candidate<L>, Marks<L>)> = Vec::new();
    // What the rules of a variant have yet to look at.
    let mut changed = Focus::<L>::everything(&marks.layout);
    while steps.len() < Grid::LONGEST_SEARCH {
        let step = match steps.last().map(Step::technique) {
            Some(Technique::Contradiction) => {
                let Some((guess, before)) = guesses.pop() else { return Ending::NoSolution };
                let after = std::mem::replace(marks, before);
                let filled = marks.empty_cells().filter(|&cell| after.value(cell) != 0).collect();
                let step = Step::new(marks, Technique::Backtrack, filled, 1 << guess.indices().1);
                Step { proof: Proof::Undo(guess), eliminations: vec![guess], ..step }
            }
            _ => match forced_step(marks, &mut changed).or_else(|| guess(marks)) {
                Some(step) => step,
                None => return Ending::Solved,
            },
        };
        for &placed in step.placements() {
            guesses.extend((step.technique == Technique::Guess).then(|| (placed, marks.clone())));
        }
        step.apply_to(marks, &mut changed);
        steps.push(step);
    }
    Ending::TooHard
}

/// A contradiction, or else a single, or else what a rule eliminates.
fn forced_step<L: Place>(marks: &Marks<L>, changed: &mut Focus<L>) -> Option<Step<L>> {
    if let Some(dead_end) = DeadEnd::lack(marks) {
        let step = Step::new(marks, Technique::Contradiction, Default::default(), 0);
        let step = match dead_end {
            DeadEnd::NoCandidate(at) => Step { cells: IndexSet::only(at.cell()), ..step },
            DeadEnd::NoPlace(digit, unit) => {
                let units = marks.layout.all_units().filter(|&it| marks.layout.name(it) == unit);
                let digit = Candidate { location: L::of_cell(0), digit }.indices().1;
                Step { base: units.collect(), digits: 1 << digit, ..step }
            }
            _ => step,
        };
        return Some(Step { proof: Proof::DeadEnd(dead_end.into()), ..step });
    }
    let mut by_rule = None;
    for look in rules::look_at_stated(marks, changed.cells) {
        match look {
            Look::Broken(step) => {
                let proof = Proof::DeadEnd(DeadEnd::BrokenRule(words::subject(&step)?).into());
                return Some(Step {
                    proof,
                    ..Step::new(marks, Technique::Contradiction, step.cells, 0)
                });
            }
            Look::Found(step) => by_rule = by_rule.or(Some(step)),
            Look::NotBelow(_) => {}
        }
    }
    if by_rule.is_none() {
        *changed = Focus::nothing();
    }
    let hidden =
        || marks.layout.all_units().find_map(|unit| hidden_single::steps(marks, unit).next());
    naked_single::steps(marks).next().or_else(hidden).or(by_rule)
}

/// The first cell with the fewest candidates. `None` on a full grid.
pub(super) fn narrowest<L: Place>(marks: &Marks<L>) -> Option<usize> {
    marks.empty_cells().min_by_key(|&cell| marks.digits(cell).count())
}

fn guess<L: Place>(marks: &Marks<L>) -> Option<Step<L>> {
    let cell = narrowest(marks)?;
    let step = Step::new(marks, Technique::Guess, IndexSet::only(cell), marks.digits(cell));
    Some(step.placing(Candidate::at(cell, marks.digits(cell).trailing_zeros() as usize)))
}
