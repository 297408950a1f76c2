//! Following every assumption from one position, to find the shortest proof of each fact.

use super::super::patterns::{self, Patterns};
use super::super::set::Set;
use super::branch::{Branch, Finding, Help, HelpKind};
use super::choices::{Choices, Position};
use super::level::Level;
use crate::board::IndexSet;
use crate::logic::Place;
use crate::logic::chain::Ground;
use crate::logic::layout::Layout;

pub(super) struct Survey<'a, L: Place, const W: usize> {
    pub(super) choices: &'a Choices<'a, L, W>,
    position: Position<L, W>,
    /// The same position for static chains: only choices with two members can force a single.
    static_position: Position<L, W>,
    /// For each candidate. The memory is used again from one position to the next.
    branches: Vec<Option<Box<Branch<L, W>>>>,
    /// For each candidate, the level to which its branch has been followed from this position.
    levels: Vec<Option<Level>>,
    inner: Option<Box<Self>>,
}

impl<'a, L: Place, const W: usize> Survey<'a, L, W> {
    pub(super) fn new(choices: &'a Choices<'a, L, W>, position: &Position<L, W>) -> Self {
        let mut survey = Self {
            choices,
            position: position.clone(),
            static_position: position.clone(),
            branches: choices.homes.iter().map(|_| None).collect(),
            levels: vec![None; choices.homes.len()],
            inner: None,
        };
        survey.move_to(position);
        survey
    }

    pub(super) fn move_to(&mut self, position: &Position<L, W>) {
        self.position.clone_from(position);
        self.static_position.clone_from(position);
        self.static_position.ignore_large_choices(self.choices);
        self.levels.fill(None);
    }

    /// The branch of a candidate that has been followed.
    #[inline(always)]
    pub(super) fn branch(&self, id: usize) -> &Branch<L, W> {
        self.branches[id].as_ref().expect("it has been followed")
    }

    /// The candidates that are assumed, one at a time, to prove a finding.
    #[inline(always)]
    pub(super) fn assumptions(&self, finding: &Finding) -> Set<W> {
        finding.choice.map_or(Set::only(finding.id), |choice| self.cases(choice.into()))
    }

    #[inline(always)]
    fn cases(&self, choice: usize) -> Set<W> {
        self.choices.members[choice] & self.position.alive
    }

    /// The shortest proof at a level of each fact that has one, shortest first.
    pub(super) fn findings(&mut self, level: Level) -> Vec<Finding> {
        self.find(level, true)
    }

    /// The same for inner chains, which on the scale only ever rule candidates out.
    fn eliminations(&mut self, level: Level) -> Vec<Finding> {
        self.find(level, false)
    }

    fn find(&mut self, level: Level, with_placements: bool) -> Vec<Finding> {
        let (largest, tallies) =
            (self.choices.marks.layout.size() as u16, self.position.tallies.as_ref());
        let counts = match level {
            Level::Plain => 2..=2,
            Level::Multiple => 3..=largest,
            _ => 2..=largest,
        };
        let (mut open, mut assumptions) = (Vec::with_capacity(tallies.len()), Set::EMPTY);
        for (choice, tally) in tallies.iter().enumerate() {
            if counts.contains(&tally.count()) {
                open.push(choice);
                assumptions |= self.cases(choice);
            }
        }
        self.follow(assumptions, level);

        let mut shortest = Shortest::new();
        for choice in open {
            if with_placements {
                self.try_cases(choice, true, Set::ALL, &mut shortest);
            }
            self.try_cases(choice, false, Set::ALL, &mut shortest);
        }
        assumptions.for_each(|id| self.try_refuting(id, &mut shortest));
        shortest.findings.sort_by_key(|finding| finding.size);
        shortest.findings
    }

    /// Proves a fact in the way that `finding` does, if that works here and at this level.
    pub(super) fn confirm(&mut self, finding: &Finding, level: Level) -> Option<Finding> {
        self.follow(self.assumptions(finding), level);
        let mut shortest = Shortest::new();
        match finding.choice {
            Some(choice) => {
                self.try_cases(choice.into(), finding.holds, Set::only(finding.id), &mut shortest)
            }
            None => self.try_refuting(finding.id, &mut shortest),
        }
        shortest.findings.pop()
    }

    #[inline(always)]
    fn try_refuting(&self, id: usize, shortest: &mut Shortest<W>) {
        if let Some((size, _)) = self.branch(id).refutation() {
            shortest.offer(Finding { id, holds: false, size, choice: None });
        }
    }

    /// Offers `shortest` a proof for each of the `targets` that holds in every case of a choice. If
    /// `holds` is false, it does so for each that every case rules out.
    #[inline(always)]
    fn try_cases(&self, choice: usize, holds: bool, targets: Set<W>, shortest: &mut Shortest<W>) {
        let (cases, mut common) = (self.cases(choice), targets - self.position.held);
        cases.for_each(|case| common = common & self.branch(case).known(holds));
        if common.is_empty() {
            return;
        }
        common.for_each(|id| {
            let mut size = 0;
            cases.for_each(|case| size += self.branch(case).size(id));
            shortest.offer(Finding { id, holds, size, choice: Some(choice as u16) });
        });
    }

    /// Follows each of the `assumptions` as far as a level allows.
    pub(super) fn follow(&mut self, assumptions: Set<W>, level: Level) {
        let start = if level.is_static() { &self.static_position } else { &self.position };
        for id in assumptions.iter() {
            let branch = self.branches[id].get_or_insert_with(|| Box::new(Branch::new(start)));
            if !self.levels[id].replace(level).is_some_and(|earlier| level.continues(earlier)) {
                branch.assume(self.choices, start, id);
            }
            if level >= Level::Plus {
                follow_with_help(self.choices, branch, level, &mut self.inner);
            }
        }
    }

    /// The candidates that must be ruled out for the proof of a finding to work.
    fn premises(&self, finding: &Finding) -> Set<W> {
        let support = match finding.choice {
            Some(choice) => (self.assumptions(finding).iter())
                .map(|case| self.branch(case).support(finding.id))
                .fold(self.choices.members[usize::from(choice)], |all, support| all | support),
            None => self.branch(finding.id).refutation().map_or(Set::EMPTY, |(_, support)| support),
        };
        support - self.position.alive
    }
}

/// Follows a branch further with patterns and inner chains. Whenever singles run out, it takes all
/// the eliminations of the first kind of help that has any.
fn follow_with_help<'a, L: Place, const W: usize>(
    choices: &'a Choices<'a, L, W>,
    branch: &mut Branch<L, W>,
    level: Level,
    inner: &mut Option<Box<Survey<'a, L, W>>>,
) {
    let (mut marks, mut patterns) = (choices.marks.clone(), Patterns::new());
    let mut marked = Set::below(choices.homes.len());
    while !branch.is_refuted {
        (marked - branch.position.alive).for_each(|gone| {
            marks.eliminate(choices.links.candidates[gone], &mut patterns.changed)
        });
        marked = branch.position.alive;
        let known = branch.nodes.len();
        for step in patterns.find(&marks) {
            let premises =
                choices.links.of_candidates(patterns::premises(&step, choices.marks, &marks));
            for victim in choices.links.of_candidates(step.eliminations().iter().copied()).iter() {
                let kind = HelpKind::Pattern(Ground::Pattern(step.technique, step.base));
                branch.take_help(choices, victim, Help { premises, kind });
            }
        }
        if branch.nodes.len() == known && !level.inner().is_empty() {
            let inner =
                inner.get_or_insert_with(|| Box::new(Survey::new(choices, &branch.position)));
            take_inner_chains(branch, level, inner);
        }
        if branch.nodes.len() == known {
            return;
        }
        branch.follow(choices);
    }
}

fn take_inner_chains<L: Place, const W: usize>(
    branch: &mut Branch<L, W>,
    level: Level,
    inner: &mut Survey<L, W>,
) {
    inner.move_to(&branch.position);
    let known = branch.nodes.len();
    for &level in level.inner() {
        for finding in inner.eliminations(level) {
            let premises = inner.premises(&finding);
            // A chain that does not depend on the assumption is skipped. It would be a step by
            // itself.
            if premises.meets(branch.start) {
                let kind = HelpKind::Chains(finding, level, branch.surveyed.len());
                branch.take_help(inner.choices, finding.id, Help { premises, kind });
            }
        }
        if branch.nodes.len() > known {
            return branch.surveyed.push(inner.position.clone());
        }
    }
}

/// The shortest proof of each fact. Of equally short ones, the first is kept.
struct Shortest<const W: usize> {
    findings: Vec<Finding>,
    /// The place of each fact in `findings`, counted from 1, or 0 if it has none. It is indexed by
    /// the candidate, and then by whether it holds.
    places: [[[u16; 2]; 64]; W],
}

impl<const W: usize> Shortest<W> {
    fn new() -> Self {
        Self { findings: Vec::new(), places: [[[0; 2]; 64]; W] }
    }

    #[inline(always)]
    fn offer(&mut self, finding: Finding) {
        let place = &mut self.places.as_flattened_mut()[finding.id][usize::from(finding.holds)];
        match usize::from(*place).checked_sub(1).map(|index| &mut self.findings[index]) {
            Some(earlier) if earlier.size <= finding.size => {}
            Some(earlier) => *earlier = finding,
            None => {
                self.findings.push(finding);
                *place = self.findings.len() as u16;
            }
        }
    }
}
