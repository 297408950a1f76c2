//! The facts that are true so far, in the order in which they became so, each with its reason.

use std::sync::Arc;

use super::rules::{Fact, Rules};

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
        }
        for fact in &self.facts[kept..] {
            self.is_true[fact.index()] = false;
        }
        self.facts.drain(kept..)
    }

    /// Counts a true fact against its rules. A rule that is then full makes its other facts false.
    #[inline]
    pub(super) fn apply_rules(&mut self, fact: Fact) -> Result<(), Reason> {
        let Self { rules, is_true, room, facts, guesses, origins, .. } = self;
        for &index in rules.of_fact(fact) {
            let room = &mut room[usize::from(index)];
            *room = room.wrapping_sub(1);
            if *room == 0 {
                let mut trues = 0;
                for &other in rules.facts(index) {
                    trues += u8::from(is_true[other.index()]);
                    if !(is_true[other.index()] | is_true[(!other).index()]) {
                        is_true[(!other).index()] = true;
                        origins[other.variable()] = (guesses.len() as u16, Reason::Rule(index));
                        facts.push(!other);
                    }
                }
                if trues > rules.all[usize::from(index)].most {
                    return Err(Reason::Rule(index));
                }
            }
        }
        Ok(())
    }
}
