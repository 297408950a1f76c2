//! One deduction.

use super::chain::Chain;
use super::layout::Layout;
use super::marks::{Focus, Marks};
use super::mask::ones;
use super::unit::Units;
use super::{Candidate, DeadEnd, Fact, Inference, Place, Rating, Technique, Unit};
use crate::board::{DigitSet, GridLocation, IndexSet, Key, Location};

/// One deduction: a digit to place, or candidates to eliminate, and why.
///
/// It is displayed in plain words, with a further line for each link of a chain.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Step<L: Place = Location> {
    pub(super) layout: L::Layout,
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    /// The cells and digits of the pattern.
    pub(super) cells: L::Cells,
    pub(super) digits: u32,
    /// `base` has the units in which the pattern is found. `cover` has the units in which it
    /// eliminates, if those are different.
    pub(super) base: Units,
    pub(super) cover: Units,
    /// Other cells that the reasoning uses: the two tips of a wing, the peers that an aligned
    /// exclusion must not empty, or the cells that form a set with the escapes.
    pub(super) helpers: L::Cells,
    pub(super) proof: Proof<L>,
    pub(super) placement: Option<Candidate<L>>,
    pub(super) eliminations: Vec<Candidate<L>>,
}

/// What a step rests on, beyond its pattern.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) enum Proof<L: Place> {
    Pattern,
    /// The candidates of the step's cells and helpers, which its explanation quotes.
    Marks(Vec<Candidate<L>>),
    /// One of these candidates must hold, or the pattern would allow two solutions.
    Escapes(Vec<Candidate<L>>, Escape),
    /// The chain ends where it began, so its facts are all true or all false.
    Cycle(Chain<L>),
    /// The chain's last fact contradicts an earlier one.
    Contradiction(Chain<L>),
    /// One of the assumptions must hold, and all chains end in the same fact.
    Cases(Vec<Chain<L>>),
    /// The step's cells, less its helpers, make a total.
    Sum(Box<Sum<L>>),
    /// A rule of this kind and with this value joins the step's cells.
    Rule(Key, u16),
    /// What a search has run into.
    DeadEnd(Box<DeadEnd<L>>),
    /// The guess that a search takes back.
    Undo(Candidate<L>),
    /// What a player has got wrong in the step's cell.
    Fault(Fault<L>),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Fault<L> {
    /// The clue, from 1.
    ChangedClue(u8),
    /// With a peer that has the same digit, if there is one.
    WrongDigit(Option<L>),
    Pencilmarks,
}

/// What a killer's step knows of some empty cells.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) struct Sum<L: Place> {
    pub(super) total: i32,
    /// The sum and the first cell of the cage, unless the total follows from the step's units.
    pub(super) cage: Option<(u16, L)>,
    /// The sets of digits that the cells can hold. Empty if a digit may repeat.
    pub(super) sets: Vec<u32>,
}

/// How a unique loop or BUG uses its *escapes*, the extra candidates that keep its pattern from
/// having two solutions. The masks are sets of digits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Escape {
    /// Type 1: all are in one cell.
    OneCell,
    /// Type 2: all are one digit.
    OneDigit,
    /// Type 3: they act as one cell of a naked set.
    NakedSet(u32),
    /// Type 3: their cells act as one cell of a hidden set.
    HiddenSet(u32),
    /// Type 4: they are in two cells, one of which must hold this digit.
    LockedDigit(u32),
}

impl<L: Place> Step<L> {
    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard this step is. That depends on the technique, and on the size of a loop or chain.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that the reasoning rests on, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = L> + use<L> {
        (self.cells | self.helpers).map(L::of_cell)
    }

    /// The units in which the pattern is found, then any others on which it acts.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<L> {
        let layout = self.layout.clone();
        self.base.chain(self.cover).map(move |unit| layout.name(unit))
    }

    /// The digits to write. Each also leaves the candidates of its peers.
    pub fn placements(&self) -> &[Candidate<L>] {
        self.placement.as_slice()
    }

    /// The candidates to rub out, in reading order.
    pub fn eliminations(&self) -> &[Candidate<L>] {
        &self.eliminations
    }

    /// The chains of a chain technique: one for a cycle or a contradiction, else one for each case.
    pub fn chains(&self) -> impl Iterator<Item = &[Inference<L>]> {
        let chains = match &self.proof {
            Proof::Cycle(chain) | Proof::Contradiction(chain) => std::slice::from_ref(chain),
            Proof::Cases(chains) => chains.as_slice(),
            _ => &[],
        };
        chains.iter().map(Vec::as_slice)
    }

    /// The cells that a [backtrack](Technique::Backtrack) empties again. Every candidate is then as it was
    /// before the guess, apart from the step's elimination.
    pub fn erasures(&self) -> impl Iterator<Item = L> + use<L> {
        let is_undo = matches!(self.proof, Proof::Undo(_));
        (if is_undo { self.cells } else { Default::default() }).map(L::of_cell)
    }

    /// Writes its digit and rubs out its eliminations, as far as they are candidates.
    #[inline]
    pub(super) fn apply_to(&self, marks: &mut Marks<L>, changed: &mut Focus<L>) {
        self.eliminations.iter().for_each(|&candidate| marks.eliminate(candidate, changed));
        if let Some(candidate) = self.placement.filter(|&candidate| marks.has(candidate)) {
            marks.place(candidate, changed);
        }
    }

    /// A pattern with no conclusion yet.
    #[inline]
    pub(super) fn new(
        marks: &Marks<L>,
        technique: Technique,
        cells: L::Cells,
        digits: u32,
    ) -> Self {
        Self {
            layout: marks.layout.clone(),
            technique,
            rating: technique.base(),
            cells,
            digits,
            base: Units::default(),
            cover: Units::default(),
            helpers: Default::default(),
            proof: Proof::Pattern,
            placement: None,
            eliminations: Vec::new(),
        }
    }

    /// A step that rests on chains with this many nodes, with no conclusion yet.
    pub(super) fn from_chains(
        marks: &Marks<L>,
        technique: Technique,
        nodes: usize,
        proof: impl FnOnce() -> Proof<L>,
    ) -> Self {
        let rating = technique.base().for_length(nodes);
        let proof = if marks.wants_proofs { proof() } else { Proof::Pattern };
        let step = Self { rating, proof, ..Self::new(marks, technique, Default::default(), 0) };
        let candidates = || step.chains().flatten().map(|link| link.fact.candidate.indices());
        let cells = candidates().map(|(cell, _)| cell).collect();
        let digits = candidates().fold(0, |digits, (_, digit)| digits | 1 << digit);
        Self { cells, digits, ..step }
    }

    #[inline]
    pub(super) fn within(self, unit: usize) -> Self {
        Self { base: Units::only(unit), ..self }
    }

    #[inline]
    pub(super) fn placing(self, candidate: Candidate<L>) -> Self {
        Self { placement: Some(candidate), ..self }
    }

    /// The step with its eliminations, unless there are none.
    #[inline]
    pub(super) fn eliminating(
        self,
        candidates: impl Iterator<Item = Candidate<L>>,
    ) -> Option<Self> {
        let mut eliminations: Vec<Candidate<L>> = candidates.collect();
        eliminations.sort_unstable();
        (!eliminations.is_empty()).then_some(Self { eliminations, ..self })
    }

    /// Records the candidates of the step's cells, so that its explanation can quote them.
    pub(super) fn showing(self, marks: &Marks<L>) -> Self {
        if !marks.wants_proofs {
            return self;
        }
        Self { proof: Proof::Marks(marks.among(self.cells | self.helpers, !0).collect()), ..self }
    }

    pub(super) fn concluding(self, fact: Fact<L>) -> Self {
        if fact.holds {
            self.placing(fact.candidate)
        } else {
            Self { eliminations: vec![fact.candidate], ..self }
        }
    }
}

impl Step {
    /// The digits that the reasoning rests on.
    pub fn digits(&self) -> DigitSet {
        DigitSet(self.digits as u16)
    }
}

impl Step<GridLocation> {
    /// The digits that the reasoning rests on, smallest first.
    pub fn digits(&self) -> impl Iterator<Item = u8> + use<> {
        ones(self.digits).map(|digit| digit as u8 + 1)
    }
}

/// Collects every step that a search passes to its callback.
pub(super) fn all_steps<L: Place>(
    search: impl FnOnce(&mut dyn FnMut(Step<L>) -> Option<()>) -> Option<()>,
) -> Vec<Step<L>> {
    let mut steps = Vec::new();
    search(&mut |step| {
        steps.push(step);
        None
    });
    steps
}
