//! The rules of one puzzle, each in the form "at most so many of these facts are true".
//!
//! A *variable* says whether a cell holds a digit, or whether a triad does. A *triad* is the cells
//! that a box shares with a line. Triads add nothing to the puzzle, but what is learned about one
//! holds for every order of its digits, so proofs are far shorter with them.
//!
//! Only what the clues leave open gets a variable. A hard 25x25 puzzle then has an eighth of those
//! of the empty grid.

use std::ops::Not;

use crate::board::{GridCandidates, Shape, bits};

/// That a variable is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Fact(u16);

impl Fact {
    pub(super) fn of(variable: usize) -> Self {
        Self(2 * variable as u16)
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
    start: u32,
    pub(super) len: u8,
    /// How many of the facts may be true.
    pub(super) most: u8,
}

/// A fact is in at most one rule for its cell, and three for each of its triads.
pub(super) const MEMBERSHIPS: usize = 7;

/// The rules that one fact is in. The first rules of all are empty, and fill the unused places.
#[derive(Clone, Copy)]
struct Memberships {
    rules: [u16; MEMBERSHIPS],
    len: u16,
}

pub(super) struct Rules {
    /// The puzzle, after its singles have been taken from their peers.
    pub(super) candidates: GridCandidates,
    /// The cell and the digit's mask for each of the first variables. The others are for triads.
    pub(super) placements: Vec<(u16, u32)>,
    /// Each fact that a triad holds a digit, with each fact that one of its cells does.
    pub(super) parts: Vec<(Fact, Fact)>,
    pub(super) all: Vec<Rule>,
    /// The facts that hold whatever is guessed.
    pub(super) givens: Vec<Fact>,
    /// Whether some rule cannot be met.
    pub(super) is_broken: bool,
    facts: Vec<Fact>,
    memberships: Vec<Memberships>,
}

impl Rules {
    pub(super) fn new(mut candidates: GridCandidates) -> Self {
        let (shape, is_broken) = (candidates.shape, !remove_singles(&mut candidates));
        let mut rules = Self {
            candidates,
            placements: Vec::new(),
            parts: Vec::new(),
            all: vec![Rule::default(); MEMBERSHIPS],
            givens: Vec::new(),
            is_broken,
            facts: Vec::new(),
            memberships: Vec::new(),
        };
        if !is_broken {
            let firsts = rules.add_cells();
            let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
            rules.add_lines(&firsts, width, |row, place| row * size + place);
            rules.add_lines(&firsts, height, |column, place| place * size + column);
        }
        rules.facts.extend([Fact::default(); 3]);
        rules
    }

    pub(super) fn variables(&self) -> usize {
        self.memberships.len() / 2
    }

    #[inline]
    pub(super) fn facts(&self, rule: u16) -> &[Fact] {
        let Rule { start, len, .. } = self.all[usize::from(rule)];
        &self.facts[start as usize..][..len.into()]
    }

    /// The facts of a rule in groups of four. The last group is padded with unrelated facts.
    #[inline]
    pub(super) fn padded_facts(&self, rule: Rule) -> &[[Fact; 4]] {
        self.facts[rule.start as usize..][..usize::from(rule.len).next_multiple_of(4)].as_chunks().0
    }

    #[inline]
    pub(super) fn of_fact(&self, fact: Fact) -> &[u16; MEMBERSHIPS] {
        &self.memberships[fact.index()].rules
    }

    fn add_variable(&mut self) -> Fact {
        let none = Memberships { rules: std::array::from_fn(|rule| rule as u16), len: 0 };
        self.memberships.extend([none; 2]);
        Fact::of(self.variables() - 1)
    }

    /// Gives each open cell one digit. Returns the first variable of each cell.
    fn add_cells(&mut self) -> Vec<usize> {
        let (mut firsts, mut facts) = (Vec::new(), Vec::new());
        for cell in 0..self.candidates.masks.len() {
            firsts.push(self.variables());
            let mask = self.candidates.masks[cell];
            if !mask.is_power_of_two() {
                facts.clear();
                for digit in bits(mask) {
                    self.placements.push((cell as u16, 1 << digit));
                    facts.push(self.add_variable());
                }
                self.exactly(1, &facts);
            }
        }
        firsts
    }

    /// Adds the triads of the rows, or of the columns, which have `len` cells each. Each digit is in
    /// one triad of a line, and in one of a box.
    fn add_lines(&mut self, firsts: &[usize], len: usize, cell_at: impl Fn(usize, usize) -> usize) {
        let size = self.candidates.shape.size();
        // The number of boxes along a line, which is also the number of lines that cross a box.
        let side = size / len;
        let mut triads = Vec::with_capacity(side * side);
        for first_line in (0..size).step_by(side) {
            triads.clear();
            for line in first_line..first_line + side {
                for first in (0..size).step_by(len) {
                    let cells = (first..first + len).map(|place| cell_at(line, place));
                    triads.push(self.add_triad(firsts, cells));
                }
            }
            for k in 0..side {
                self.add_unit(triads[k * side..][..side].iter());
                self.add_unit(triads[k..].iter().step_by(side));
            }
        }
    }

    fn add_triad(&mut self, firsts: &[usize], cells: impl Iterator<Item = usize>) -> Triad {
        let mut triad = Triad { placed: 0, open: 0, facts: [Fact(0); Shape::MAX_SIZE] };
        let mut open_cells = Vec::with_capacity(8);
        for cell in cells {
            let mask = self.candidates.masks[cell];
            if mask.is_power_of_two() {
                triad.placed |= mask;
            } else {
                triad.open |= mask;
                open_cells.push((firsts[cell], mask));
            }
        }
        let mut facts = Vec::with_capacity(Shape::MAX_SIZE);
        for digit in bits(triad.open) {
            let places = open_cells.iter().filter(|(_, mask)| mask >> digit & 1 == 1);
            let below = |mask: u32| (mask & ((1 << digit) - 1)).count_ones() as usize;
            facts.clear();
            facts.extend(places.map(|&(first, mask)| Fact::of(first + below(mask))));
            // With one place for the digit, the variable of that cell serves for the triad too.
            triad.facts[digit] = facts[0];
            if facts.len() > 1 {
                triad.facts[digit] = self.add_variable();
                self.parts.extend(facts.iter().map(|&part| (triad.facts[digit], part)));
                facts.push(!triad.facts[digit]);
                self.exactly(1, &facts);
            }
        }
        if open_cells.len() > 1 {
            facts.clear();
            facts.extend(bits(triad.open).map(|digit| triad.facts[digit]));
            self.exactly(open_cells.len(), &facts);
        }
        triad
    }

    /// Puts each digit that a line or a box lacks in one of its triads.
    fn add_unit<'a>(&mut self, triads: impl Iterator<Item = &'a Triad> + Clone) {
        let placed = triads.clone().fold(0, |placed, triad| placed | triad.placed);
        let mut facts = Vec::with_capacity(8);
        for digit in bits(self.candidates.shape.any_digit() & !placed) {
            let places = triads.clone().filter(|triad| triad.open >> digit & 1 == 1);
            facts.clear();
            facts.extend(places.map(|triad| triad.facts[digit]));
            self.exactly(1, &facts);
        }
    }

    fn exactly(&mut self, count: usize, facts: &[Fact]) {
        match facts.len().checked_sub(count) {
            None => self.is_broken = true,
            Some(0) => self.givens.extend(facts),
            Some(others) => {
                self.at_most(count, facts.iter().copied());
                self.at_most(others, facts.iter().map(|&fact| !fact));
            }
        }
    }

    fn at_most(&mut self, most: usize, facts: impl ExactSizeIterator<Item = Fact>) {
        let rule =
            Rule { start: self.facts.len() as u32, len: facts.len() as u8, most: most as u8 };
        for fact in facts {
            let own = &mut self.memberships[fact.index()];
            own.rules[usize::from(own.len)] = self.all.len() as u16;
            own.len += 1;
            self.facts.push(fact);
        }
        self.all.push(rule);
    }
}

/// The digits of a triad's filled cells and of its open ones, and for each of those its fact.
struct Triad {
    placed: u32,
    open: u32,
    facts: [Fact; Shape::MAX_SIZE],
}

/// Takes each single from its peers, until no new one appears. False if a cell is left empty.
fn remove_singles(candidates: &mut GridCandidates) -> bool {
    let units = candidates.shape.units_of_cells();
    let mut placed = [0; 3 * Shape::MAX_SIZE];
    let mut open: Vec<usize> = (0..units.len()).collect();
    loop {
        let before = open.len();
        open.retain(|&cell| {
            let (mask, units) = (&mut candidates.masks[cell], units[cell].map(usize::from));
            *mask &= !(placed[units[0]] | placed[units[1]] | placed[units[2]]);
            if mask.is_power_of_two() {
                units.iter().for_each(|&unit| placed[unit] |= *mask);
            }
            !mask.is_power_of_two()
        });
        if open.len() == before {
            return !candidates.masks.contains(&0);
        }
    }
}
