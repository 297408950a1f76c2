//! The facts that are true so far, in the order in which they became so, each with its reason.
//!
//! Most of a search is spent applying rules. A rule is *full* when no more of its facts may be
//! true. The CPU cannot predict whether a rule is full or a fact is open, so those tests do not
//! branch: the item is always written to a list, and the test decides whether the list grows.

use std::sync::Arc;

use super::rules::{Fact, MEMBERSHIPS, Rules};

/// Why a fact is true, or what a dead end has broken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a guess, or it holds whatever is guessed.
    Assumed,
    Rule(u16),
    Nogood(u32),
}

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) rules: Arc<Rules>,
    is_true: Vec<bool>,
    /// How many more facts of each rule may become true.
    room: Vec<u8>,
    pub(super) facts: Vec<Fact>,
    /// For each pending guess, its place in `facts`.
    guesses: Vec<usize>,
    /// For each pending guess, the `room` before it. Copying is quicker than undoing each fact.
    earlier_room: Vec<u8>,
    /// For each variable that has a value: the guesses that were pending when it got it, and why.
    origins: Vec<(u16, Reason)>,
    /// The first `full_len` are the rules that have become full, and have yet to be applied.
    full: Vec<u16>,
    full_len: usize,
    /// Room for the facts that they imply, each with its rule.
    implied: Vec<(Fact, u16)>,
}

impl Trail {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            is_true: vec![false; 2 * rules.variables()],
            room: rules.all.iter().map(|rule| rule.most).collect(),
            facts: Vec::with_capacity(rules.variables()),
            guesses: Vec::new(),
            earlier_room: Vec::new(),
            origins: vec![(0, Reason::Assumed); rules.variables()],
            full: vec![0; rules.all.len() + 8],
            full_len: 0,
            implied: vec![(Fact::default(), 0); rules.variables() + 1],
            rules: Arc::new(rules),
        }
    }

    #[inline]
    pub(super) fn is_true(&self, fact: Fact) -> bool {
        self.is_true[fact.index()]
    }

    /// Whether each variable has no value yet.
    pub(super) fn open_variables(&self) -> impl Iterator<Item = bool> {
        self.is_true.as_chunks().0.iter().map(|&[yes, no]| !(yes | no))
    }

    /// The number of pending guesses.
    pub(super) fn depth(&self) -> usize {
        self.guesses.len()
    }

    pub(super) fn depth_of(&self, fact: Fact) -> usize {
        self.origins[fact.variable()].0.into()
    }

    pub(super) fn reason_for(&self, fact: Fact) -> Reason {
        self.origins[fact.variable()].1
    }

    /// The pending guesses, latest first.
    pub(super) fn guesses(&self) -> impl Iterator<Item = Fact> {
        self.guesses.iter().rev().map(|&place| self.facts[place])
    }

    /// Makes an open fact true.
    #[inline]
    pub(super) fn push(&mut self, fact: Fact, reason: Reason) {
        self.is_true[fact.index()] = true;
        self.origins[fact.variable()] = (self.depth() as u16, reason);
        self.facts.push(fact);
    }

    pub(super) fn guess(&mut self, fact: Fact) {
        self.guesses.push(self.facts.len());
        self.earlier_room.extend(&self.room);
        self.push(fact, Reason::Assumed);
    }

    /// Takes back all but the first `depth` guesses, and gives the facts that go with them.
    pub(super) fn go_back(&mut self, depth: usize) -> impl Iterator<Item = Fact> {
        let kept = self.guesses.get(depth).copied().unwrap_or(self.facts.len());
        if depth < self.depth() {
            let len = self.room.len();
            self.room.copy_from_slice(&self.earlier_room[depth * len..][..len]);
            self.earlier_room.truncate(depth * len);
            self.guesses.truncate(depth);
            self.full_len = 0;
        }
        for fact in &self.facts[kept..] {
            self.is_true[fact.index()] = false;
        }
        self.facts.drain(kept..)
    }

    /// Counts a true fact against its rules, and notes those that are then full.
    #[inline]
    pub(super) fn count(&mut self, fact: Fact) {
        let (full, mut found) = (&mut self.full[self.full_len..][..8], 0);
        for &index in self.rules.of_fact(fact) {
            let room = &mut self.room[usize::from(index)];
            *room = room.wrapping_sub(1);
            full[found % 8] = index;
            found += usize::from((*room == 0) & (usize::from(index) >= MEMBERSHIPS));
        }
        self.full_len += found;
    }

    /// Makes the other facts of each full rule false, or fails with a rule that is overfull.
    pub(super) fn apply_full_rules(&mut self) -> Result<(), Reason> {
        let (mut len, mut result) = (0, Ok(()));
        let (rules, implied) = (&*self.rules, &mut self.implied[..]);
        let values = self.is_true.as_chunks_mut::<2>().0;
        for &index in &self.full[..std::mem::take(&mut self.full_len)] {
            let (rule, mut trues) = (rules.all[usize::from(index)], 0);
            let mut left = usize::from(rule.len);
            for facts in rules.padded_facts(rule) {
                for (place, &fact) in facts.iter().enumerate() {
                    let (value, side) = (&mut values[fact.variable()], fact.index() % 2);
                    let is_open = (place < left) & !(value[0] | value[1]);
                    trues += u8::from((place < left) & value[side]);
                    value[1 - side] |= is_open;
                    implied[len] = (!fact, index);
                    len += usize::from(is_open);
                }
                left = left.wrapping_sub(facts.len());
            }
            if trues > rule.most {
                result = Err(Reason::Rule(index));
                break;
            }
        }
        for place in 0..len {
            let (fact, index) = self.implied[place];
            self.push(fact, Reason::Rule(index));
        }
        result
    }
}
