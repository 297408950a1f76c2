//! The form of a puzzle that the techniques work on, and the way back from it.
//!
//! Which of two equal steps comes first can change the steps after it. On the canonical form, that
//! choice is the same for all equivalent puzzles.

use std::marker::PhantomData;

use super::chain::{Chain, Ground};
use super::layout::Layout;
use super::marks::{Focus, Marks};
use super::mask::ones;
use super::step::{Escape, Proof, Sum};
use super::unit::Units;
use super::{Candidate, Fact, Inference, Place, Step};
use crate::board::{Grid, IndexSet, Sudoku};
use crate::symmetry::GridTransform;

/// Carries work on a puzzle with locations `L` over to an equivalent one with locations `M`.
pub(super) struct Carrier<L: Place, M: Place> {
    /// The transform, and its inverse.
    transform: Option<[GridTransform; 2]>,
    layout: M::Layout,
    from: PhantomData<L>,
}

/// `puzzle` after a transform, if there is one, as the type that has locations `M`.
pub(super) fn transformed<M: Place>(
    puzzle: &impl Sudoku,
    transform: Option<&GridTransform>,
) -> M::Puzzle {
    let grid: Grid = puzzle.clone().into();
    Sudoku::of_kind(transform.map(|transform| transform.apply(&grid)).unwrap_or(grid))
}

impl<L: Place, M: Place> Carrier<L, M> {
    pub(super) fn new(transform: Option<GridTransform>, layout: M::Layout) -> Self {
        let transform = transform.map(|there| [there.clone(), there.inverse()]);
        Self { transform, layout, from: PhantomData }
    }

    pub(super) fn marks(&self, from: &Marks<L>) -> Marks<M> {
        let transform = self.transform.as_ref().map(|[there, _]| there);
        let mut marks = Marks::new(&transformed::<M>(&from.board, transform));
        for source in from.empty_cells() {
            let cell = self.cell(source);
            for digit in ones(marks.digits(cell) & !self.digits(from.digits(source))) {
                marks.eliminate(Candidate::at(cell, digit), &mut Focus::nothing());
            }
        }
        marks
    }

    pub(super) fn step(&self, step: Step<L>) -> Step<M> {
        let proof = match step.proof {
            Proof::Pattern => Proof::Pattern,
            Proof::Marks(marks) => Proof::Marks(self.candidates(marks)),
            Proof::Escapes(escapes, escape) => {
                let escape = match escape {
                    Escape::NakedSet(set) => Escape::NakedSet(self.digits(set)),
                    Escape::HiddenSet(set) => Escape::HiddenSet(self.digits(set)),
                    Escape::LockedDigit(set) => Escape::LockedDigit(self.digits(set)),
                    other => other,
                };
                Proof::Escapes(self.candidates(escapes), escape)
            }
            Proof::Cycle(chain) => Proof::Cycle(self.chain(&step.layout, chain)),
            Proof::Contradiction(chain) => Proof::Contradiction(self.chain(&step.layout, chain)),
            Proof::Cases(chains) => Proof::Cases(self.chains(&step.layout, chains)),
            Proof::Sum(sum) => {
                let cage = sum.cage.map(|(sum, at)| (sum, M::of_cell(self.cell(at.cell()))));
                Proof::Sum(Sum { total: sum.total, cage, sets: sum.sets }.into())
            }
            Proof::Rule(key, value) => Proof::Rule(key, value),
            Proof::DeadEnd(_) | Proof::Undo(_) | Proof::Fault(_) => {
                unreachable!("searches and hints take the puzzle as it is")
            }
        };
        Step {
            layout: self.layout.clone(),
            technique: step.technique,
            rating: step.rating,
            cells: self.cells(step.cells),
            digits: self.digits(step.digits),
            base: self.units(&step.layout, step.base),
            cover: self.units(&step.layout, step.cover),
            helpers: self.cells(step.helpers),
            proof,
            placement: step.placement.map(|placed| self.candidate(placed)),
            eliminations: self.candidates(step.eliminations),
        }
    }

    fn cell(&self, cell: usize) -> usize {
        let (row, column) = (cell / L::STRIDE, cell % L::STRIDE);
        let back = self.transform.as_ref().map(|[_, back]| back);
        let (row, column) = back.map_or((row, column), |back| back.source(row, column));
        row * M::STRIDE + column
    }

    fn digit(&self, digit: usize) -> usize {
        self.transform.as_ref().map_or(digit, |[there, _]| there.digit(digit + 1) - 1)
    }

    fn cells(&self, cells: L::Cells) -> M::Cells {
        cells.map(|cell| self.cell(cell)).collect()
    }

    fn digits(&self, digits: u32) -> u32 {
        ones(digits).fold(0, |all, digit| all | 1 << self.digit(digit))
    }

    fn unit(&self, from: &L::Layout, unit: usize) -> usize {
        // Under classic rules, no other unit has both the first and the last cell of one.
        let ends =
            [0, from.size() - 1].map(|slot| M::Cells::only(self.cell(from.cell_at(unit, slot))));
        let moved = self
            .transform
            .as_ref()
            .and_then(|_| self.layout.shared_units(ends[0] | ends[1]).first());
        moved.unwrap_or(unit)
    }

    fn units(&self, from: &L::Layout, units: Units) -> Units {
        units.map(|unit| self.unit(from, unit)).collect()
    }

    fn candidate(&self, candidate: Candidate<L>) -> Candidate<M> {
        let (cell, digit) = candidate.indices();
        Candidate::at(self.cell(cell), self.digit(digit))
    }

    fn candidates(&self, candidates: Vec<Candidate<L>>) -> Vec<Candidate<M>> {
        let mut moved = Vec::from_iter(candidates.into_iter().map(|it| self.candidate(it)));
        moved.sort_unstable();
        moved
    }

    fn chain(&self, from: &L::Layout, chain: Chain<L>) -> Chain<M> {
        let link = |Inference { fact, causes, ground, inner_chains }: Inference<L>| Inference {
            fact: Fact { candidate: self.candidate(fact.candidate), holds: fact.holds },
            causes,
            ground: match ground {
                Ground::Unit(unit) => Ground::Unit(self.unit(from, unit.into()) as u8),
                Ground::Pattern(technique, base) => {
                    Ground::Pattern(technique, self.units(from, base))
                }
                Ground::Chains(base) => Ground::Chains(self.units(from, base)),
                other => other,
            },
            inner_chains: self.chains(from, inner_chains),
        };
        chain.into_iter().map(link).collect()
    }

    fn chains(&self, from: &L::Layout, chains: Vec<Chain<L>>) -> Vec<Chain<M>> {
        let mut moved = Vec::from_iter(chains.into_iter().map(|chain| self.chain(from, chain)));
        moved.sort_by_key(|chain| chain[0].fact.candidate);
        moved
    }
}
