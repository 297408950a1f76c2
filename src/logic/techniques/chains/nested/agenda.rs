//! Which step to take next, once a puzzle has needed nested chains, or needs dynamic ones in great numbers.
//!
//! Sudoku Explainer tries every assumption afresh for each step, and takes the shortest step. That
//! is slow, and only the hardest step decides the rating. So here, the other steps that a survey
//! finds are taken too, as long as they are no harder than an earlier step. A step that is harder
//! than all before it is always the shortest of a fresh survey.

use super::branch::Finding;
use super::choices::Choices;
use super::level::Level;
use super::proof;
use super::survey::Survey;
use crate::board::IndexSet;
use crate::logic::marks::Marks;
use crate::logic::{Fact, Place, Rating, Step};

#[derive(Clone, Debug)]
pub(in crate::logic) struct Agenda<L: Place> {
    /// The rating of the hardest step that it has given.
    hardest: Option<Rating>,
    /// What the last survey found, shortest last. The marks have changed since, so each is proved
    /// again when its turn comes.
    pending: Vec<Pending<L>>,
}

#[derive(Clone, Debug)]
struct Pending<L: Place> {
    fact: Fact<L>,
    choice: Option<u16>,
    level: Level,
}

impl<L: Place> Agenda<L> {
    pub(in crate::logic) const MOST_CANDIDATES: usize = 12 * 64;

    pub(in crate::logic) fn new() -> Self {
        Self { hardest: None, pending: Vec::new() }
    }

    /// Whether it has given a step yet. From then on, it also takes over the search for ordinary
    /// dynamic chains.
    pub(in crate::logic) fn has_begun(&self) -> bool {
        self.hardest.is_some()
    }

    /// The next step, on marks where static chains and all simpler techniques find nothing. No
    /// level that starts above `ceiling` is tried.
    pub(in crate::logic) fn next_step(
        &mut self,
        marks: &Marks<L>,
        ceiling: Rating,
    ) -> Option<Step<L>> {
        let step = match marks.candidate_count() {
            count if const { L::IS_BOARD } && count <= 256 => {
                next_step::<L, 4>(marks, self, ceiling)
            }
            count if const { L::IS_BOARD } && count <= 384 => {
                next_step::<L, 6>(marks, self, ceiling)
            }
            count if count <= Self::MOST_CANDIDATES => next_step::<L, 12>(marks, self, ceiling),
            _ => None,
        }?;
        self.hardest = self.hardest.max(Some(step.rating));
        Some(step)
    }
}

fn next_step<L: Place, const W: usize>(
    marks: &Marks<L>,
    agenda: &mut Agenda<L>,
    ceiling: Rating,
) -> Option<Step<L>> {
    let choices = Choices::<L, W>::new(marks);
    let start = choices.start();
    let mut survey = Survey::new(&choices, &start);
    while let Some(pending) = agenda.pending.pop() {
        if let Some((finding, level)) = pending.prove_again(&mut survey)
            && Some(level.rating(finding.size)) <= agenda.hardest
        {
            return Some(proof::step(&survey, &finding, level));
        }
        survey.move_to(&start);
    }

    for level in Level::OUTER.into_iter().take_while(|level| level.rating(0) <= ceiling) {
        let findings = survey.findings(level);
        let Some((shortest, others)) = findings.split_first() else { continue };
        let hardest = agenda.hardest.max(Some(level.rating(shortest.size)));
        let easy = others.iter().rev().filter(|other| Some(level.rating(other.size)) <= hardest);
        agenda.pending.extend(easy.map(|&Finding { id, holds, choice, .. }| Pending {
            fact: choices.fact(id, holds),
            choice,
            level,
        }));
        return Some(proof::step(&survey, shortest, level));
    }
    None
}

impl<L: Place> Pending<L> {
    /// Its proof on the marks of `survey`, at the lowest level that has one.
    fn prove_again<const W: usize>(&self, survey: &mut Survey<L, W>) -> Option<(Finding, Level)> {
        let Self { fact: Fact { candidate, holds }, choice, level } = *self;
        let (choices, (cell, digit)) = (survey.choices, candidate.indices());
        let is_made = choice.is_some_and(|choice| choices.members[usize::from(choice)].is_empty());
        if is_made || choices.marks.digits(cell) >> digit & 1 == 0 {
            return None;
        }
        let old = Finding { id: choices.links.id(candidate), holds, size: 0, choice };
        let mut levels = Level::OUTER.into_iter().take_while(|&lower| lower <= level);
        levels.find_map(|level| Some((survey.confirm(&old, level)?, level)))
    }
}
