//! The facts that are true so far, in the order in which they became so, each with its reason.

use std::array;

use super::rules::{FACTS, Fact, RULE_COUNT, RULES, Rules, VARIABLES};

/// Why a fact is true, or what a dead end has broken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a guess, or it holds whatever is guessed.
    Assumed,
    Rule(u16),
    Nogood(u32),
}

/// What going back to an earlier guess restores. Copying it is quicker than undoing each fact.
#[derive(Clone)]
struct State {
    is_true: [bool; FACTS],
    /// How many more facts of each rule may become true.
    room: [u8; RULE_COUNT],
}

#[derive(Clone)]
pub(super) struct Trail {
    rules: &'static Rules,
    state: State,
    pub(super) facts: Vec<Fact>,
    /// For each pending guess, its place in `facts` and the state before it.
    guesses: Vec<(usize, State)>,
    /// For each variable that has a value: the guesses that were pending when it got it, and why.
    origins: [(u16, Reason); VARIABLES],
}

impl Trail {
    pub(super) fn new() -> Self {
        let rules = &*RULES;
        let room = array::from_fn(|rule| rules.all[rule].most);
        Self {
            rules,
            state: State { is_true: [false; FACTS], room },
            facts: Vec::with_capacity(VARIABLES),
            guesses: Vec::new(),
            origins: [(0, Reason::Assumed); VARIABLES],
        }
    }

    #[inline]
    pub(super) fn is_true(&self, fact: Fact) -> bool {
        self.state.is_true[fact.index()]
    }

    /// Whether each variable has no value yet.
    pub(super) fn open_variables(&self) -> impl Iterator<Item = bool> {
        self.state.is_true.as_chunks().0.iter().map(|&[yes, no]| !(yes | no))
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
        self.guesses.iter().rev().map(|&(place, _)| self.facts[place])
    }

    /// Makes an open fact true.
    #[inline]
    pub(super) fn push(&mut self, fact: Fact, reason: Reason) {
        self.state.is_true[fact.index()] = true;
        self.origins[fact.variable()] = (self.depth() as u16, reason);
        self.facts.push(fact);
    }

    pub(super) fn guess(&mut self, fact: Fact) {
        self.guesses.push((self.facts.len(), self.state.clone()));
        self.push(fact, Reason::Assumed);
    }

    /// Takes back all but the first `depth` guesses, and gives the facts that go with them.
    pub(super) fn go_back(&mut self, depth: usize) -> impl Iterator<Item = Fact> {
        let mut kept = self.facts.len();
        if let Some((place, state)) = self.guesses.get(depth) {
            kept = *place;
            self.state.clone_from(state);
        }
        self.guesses.truncate(depth);
        self.facts.drain(kept..)
    }

    /// Counts a true fact against its rules. A rule that is then full makes its other facts false.
    #[inline]
    pub(super) fn apply_rules(&mut self, fact: Fact) -> Result<(), Reason> {
        let rules = self.rules;
        for index in rules.of_fact[fact.index()] {
            let room = &mut self.state.room[usize::from(index)];
            *room = room.wrapping_sub(1);
            if *room == 0 {
                let (rule, mut trues) = (&rules.all[usize::from(index)], 0);
                for &other in rule.facts() {
                    trues += u8::from(self.is_true(other));
                    if !(self.is_true(other) | self.is_true(!other)) {
                        self.push(!other, Reason::Rule(index));
                    }
                }
                if trues > rule.most {
                    return Err(Reason::Rule(index));
                }
            }
        }
        Ok(())
    }

    pub(super) fn facts_of_rule(&self, index: u16) -> &'static [Fact] {
        self.rules.all[usize::from(index)].facts()
    }
}
