//! One deduction.

use super::chain::{Chain, Ground};
use super::marks::Marks;
use super::mask::ones;
use super::unit::Units;
use super::{Candidate, Fact, Inference, Rating, Technique, Unit};
use crate::board::{ANY_DIGIT, CellSet, Digit, DigitSet, Location};
use crate::symmetry::Transform;

/// One deduction: a digit to place, or candidates to eliminate, and why.
///
/// It is displayed in plain words, with a further line for each link of a chain.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    /// The cells and digits of the pattern.
    pub(super) cells: CellSet,
    pub(super) digits: u16,
    /// `base` has the units in which the pattern is found. `cover` has the units in which it
    /// eliminates, if those are different.
    pub(super) base: Units,
    pub(super) cover: Units,
    /// Other cells that the reasoning uses: the two tips of a wing, the peers that an aligned
    /// exclusion must not empty, or the cells that form a set with the escapes.
    pub(super) helpers: CellSet,
    pub(super) proof: Proof,
    pub(super) placement: Option<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
}

/// What a step rests on, beyond its pattern.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) enum Proof {
    Pattern,
    /// The candidates of the step's cells and helpers, which its explanation quotes.
    Marks(Vec<Candidate>),
    /// One of these candidates must hold, or the pattern would allow two solutions.
    Escapes(Vec<Candidate>, Escape),
    /// The chain ends where it began, so its facts are all true or all false.
    Cycle(Chain),
    /// The chain's last fact contradicts an earlier one.
    Contradiction(Chain),
    /// One of the assumptions must hold, and all chains end in the same fact.
    Cases(Vec<Chain>),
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
    NakedSet(u16),
    /// Type 3: their cells act as one cell of a hidden set.
    HiddenSet(u16),
    /// Type 4: they are in two cells, one of which must hold this digit.
    LockedDigit(u16),
}

impl Step {
    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard this step is. That depends on the technique, and on the size of a loop or chain.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that the reasoning rests on, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Location> + use<> {
        (self.cells | self.helpers).map(|cell| Location(cell as u8))
    }

    /// The digits that the reasoning rests on.
    pub fn digits(&self) -> DigitSet {
        DigitSet(self.digits)
    }

    /// The units in which the pattern is found, then any others on which it acts.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<> {
        self.base.iter().chain(self.cover.iter())
    }

    /// The digits to write. Each also leaves the candidates of its peers.
    pub fn placements(&self) -> &[Candidate] {
        self.placement.as_slice()
    }

    /// The candidates to rub out, in reading order.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// The chains of a chain technique: one for a cycle or a contradiction, else one for each case.
    pub fn chains(&self) -> impl Iterator<Item = &[Inference]> {
        let chains = match &self.proof {
            Proof::Pattern | Proof::Marks(_) | Proof::Escapes(..) => &[],
            Proof::Cycle(chain) | Proof::Contradiction(chain) => std::slice::from_ref(chain),
            Proof::Cases(chains) => chains.as_slice(),
        };
        chains.iter().map(Vec::as_slice)
    }

    /// A pattern with no conclusion yet.
    #[inline]
    pub(super) fn new(technique: Technique, cells: CellSet, digits: u16) -> Self {
        Self {
            technique,
            rating: technique.base(),
            cells,
            digits,
            base: Units::default(),
            cover: Units::default(),
            helpers: CellSet::NONE,
            proof: Proof::Pattern,
            placement: None,
            eliminations: Vec::new(),
        }
    }

    /// A step that rests on chains with this many nodes, with no conclusion yet.
    pub(super) fn from_chains(technique: Technique, nodes: usize, proof: Proof) -> Self {
        let rating = technique.base().for_length(nodes);
        let step = Self { rating, proof, ..Self::new(technique, CellSet::NONE, 0) };
        let candidates = || step.chains().flatten().map(|link| link.fact.candidate.indices());
        let cells = candidates().map(|(cell, _)| cell).collect();
        let digits = candidates().fold(0, |digits, (_, digit)| digits | 1 << digit);
        Self { cells, digits, ..step }
    }

    #[inline]
    pub(super) fn within(self, unit: Unit) -> Self {
        Self { base: unit.into(), ..self }
    }

    #[inline]
    pub(super) fn placing(self, candidate: Candidate) -> Self {
        Self { placement: Some(candidate), ..self }
    }

    /// The step with its eliminations, unless there are none.
    #[inline]
    pub(super) fn eliminating(self, candidates: impl Iterator<Item = Candidate>) -> Option<Self> {
        let mut eliminations: Vec<Candidate> = candidates.collect();
        eliminations.sort_unstable();
        (!eliminations.is_empty()).then_some(Self { eliminations, ..self })
    }

    /// Records the candidates of the step's cells, so that its explanation can quote them.
    pub(super) fn showing(self, marks: &Marks) -> Self {
        Self {
            proof: Proof::Marks(marks.among(self.cells | self.helpers, ANY_DIGIT).collect()),
            ..self
        }
    }

    pub(super) fn concluding(self, fact: Fact) -> Self {
        if fact.holds {
            self.placing(fact.candidate)
        } else {
            Self { eliminations: vec![fact.candidate], ..self }
        }
    }

    /// The same deduction on the board that `transform` gives.
    pub(super) fn transform(&mut self, transform: &Transform) {
        let (cells, units) = (|set| moved(set, transform), |set| moved_units(set, transform));
        let digits = |digits: u16| {
            ones(digits)
                .map(|digit| transform.digit(Digit::from_index(digit)))
                .collect::<DigitSet>()
                .0
        };
        let candidate = |candidate: &mut Candidate| move_candidate(candidate, transform);
        let sorted = |candidates: &mut Vec<Candidate>| {
            candidates.iter_mut().for_each(candidate);
            candidates.sort_unstable();
        };
        (self.cells, self.helpers) = (cells(self.cells), cells(self.helpers));
        (self.base, self.cover) = (units(self.base), units(self.cover));
        self.digits = digits(self.digits);
        self.placement.iter_mut().for_each(candidate);
        sorted(&mut self.eliminations);
        match &mut self.proof {
            Proof::Pattern => {}
            Proof::Marks(candidates) => sorted(candidates),
            Proof::Escapes(escapes, escape) => {
                sorted(escapes);
                if let Escape::NakedSet(set) | Escape::HiddenSet(set) | Escape::LockedDigit(set) =
                    escape
                {
                    *set = digits(*set);
                }
            }
            Proof::Cycle(links) | Proof::Contradiction(links) => {
                move_chains(std::slice::from_mut(links), transform);
            }
            Proof::Cases(chains) => move_chains(chains, transform),
        }
    }
}

fn moved(cells: CellSet, transform: &Transform) -> CellSet {
    cells.map(|cell| transform.location(Location(cell as u8)).index()).collect()
}

fn moved_units(units: Units, transform: &Transform) -> Units {
    units.iter().flat_map(|unit| Units::shared_by(moved(unit.cells(), transform)).iter()).collect()
}

fn move_candidate(candidate: &mut Candidate, transform: &Transform) {
    candidate.location = transform.location(candidate.location);
    candidate.digit = transform.digit(candidate.digit);
}

fn move_chains(chains: &mut [Chain], transform: &Transform) {
    for link in chains.iter_mut().flatten() {
        move_candidate(&mut link.fact.candidate, transform);
        move_chains(&mut link.inner_chains, transform);
        match &mut link.ground {
            Ground::Unit(unit) => {
                *unit = moved_units((*unit).into(), transform).iter().next().unwrap_or(*unit);
            }
            Ground::Pattern(_, base) | Ground::Chains(base) => {
                *base = moved_units(*base, transform)
            }
            Ground::Assumed | Ground::Cell => {}
        }
    }
    chains.sort_by_key(|chain| chain[0].fact.candidate);
}

/// Collects every step that a search passes to its callback.
pub(super) fn all_steps(
    search: impl FnOnce(&mut dyn FnMut(Step) -> Option<()>) -> Option<()>,
) -> Vec<Step> {
    let mut steps = Vec::new();
    search(&mut |step| {
        steps.push(step);
        None
    });
    steps
}
