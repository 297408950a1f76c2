//! The rules of Sudoku, each in the form "at most so many of these facts are true".
//!
//! A *variable* says whether a cell holds a digit, or whether a triad does. A *triad* is the three
//! cells that a box shares with a line. Triads add nothing to the puzzle, but what is learned about
//! one holds for every order of its digits, so proofs are far shorter with them.

use std::array;
use std::ops::Not;
use std::sync::LazyLock;

/// Each digit in each of the 81 cells, then in each of the 54 triads.
pub(super) const CELL_VARIABLES: usize = 9 * 81;
pub(super) const VARIABLES: usize = CELL_VARIABLES + 9 * 54;
pub(super) const FACTS: usize = 2 * VARIABLES;

/// A pair for each cell, triad, digit in a triad, and digit in a line or box by either kind of
/// triad. Rule 0 is empty.
pub(super) const RULE_COUNT: usize = 1 + 2 * (81 + 54 + 54 * 9 + 4 * 81);

/// That a variable is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Fact(u16);

impl Fact {
    pub(super) fn of(variable: usize) -> Self {
        Self(2 * variable as u16)
    }

    pub(super) fn in_cell(cell: usize, digit: usize) -> Self {
        Self::of(9 * cell + digit)
    }

    fn in_triad(triad: usize, digit: usize) -> Self {
        Self::of(9 * (81 + triad) + digit)
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rule {
    facts: [Fact; 9],
    len: u8,
    /// How many of the facts may be true.
    pub(super) most: u8,
}

impl Rule {
    pub(super) fn facts(&self) -> &[Fact] {
        &self.facts[..self.len.into()]
    }
}

pub(super) struct Rules {
    pub(super) all: Vec<Rule>,
    /// The rules that each fact is in, padded with the empty rule.
    pub(super) of_fact: [[u16; 4]; FACTS],
}

pub(super) static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules { all: vec![Rule::default()], of_fact: [[0; 4]; FACTS] };
    for cell in 0..81 {
        rules.exactly::<9>(1, array::from_fn(|digit| Fact::in_cell(cell, digit)));
    }
    // Triads are numbered along the nine rows, and then along the nine columns.
    for triad in 0..54 {
        rules.exactly::<9>(3, array::from_fn(|digit| Fact::in_triad(triad, digit)));
        let cells = [0, 1, 2].map(|place| 3 * (triad % 27) + place);
        let [a, b, c] = cells.map(|cell| if triad < 27 { cell } else { cell % 9 * 9 + cell / 9 });
        for digit in 0..9 {
            let [a, b, c] = [a, b, c].map(|cell| Fact::in_cell(cell, digit));
            rules.exactly(1, [a, b, c, !Fact::in_triad(triad, digit)]);
        }
    }
    for line in 0..18 {
        let of_line = [0, 1, 2].map(|place| 3 * line + place);
        let of_box = [0, 3, 6].map(|place| line / 3 * 9 + line % 3 + place);
        for digit in 0..9 {
            rules.exactly(1, of_line.map(|triad| Fact::in_triad(triad, digit)));
            rules.exactly(1, of_box.map(|triad| Fact::in_triad(triad, digit)));
        }
    }
    rules
});

impl Rules {
    fn exactly<const N: usize>(&mut self, count: u8, facts: [Fact; N]) {
        self.at_most(count, &facts);
        self.at_most(N as u8 - count, &facts.map(Fact::not));
    }

    fn at_most(&mut self, most: u8, facts: &[Fact]) {
        let mut rule = Rule { len: facts.len() as u8, most, ..Rule::default() };
        rule.facts[..facts.len()].copy_from_slice(facts);
        for fact in facts {
            let own = &mut self.of_fact[fact.index()];
            own.rotate_right(1);
            own[0] = self.all.len() as u16;
        }
        self.all.push(rule);
    }
}
