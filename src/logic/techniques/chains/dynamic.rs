//! Dynamic chains, which build on their own eliminations. An assumption leads to a contradiction,
//! or all cases of a choice lead to the same fact.

use super::cases::Cases;
use super::trial::{Means, Trial};

use crate::logic::marks::{Marks, candidates_in};
use crate::logic::mask::Mask;
use crate::logic::step::Proof;
use crate::logic::unit::Units;
use crate::logic::{Candidate, Fact, Place, Step, Technique};

pub(in crate::logic) fn find<L: Place>(marks: &Marks<L>) -> Option<Step<L>> {
    shortest(marks, Means::Singles, Technique::DynamicChains)
}

pub(in crate::logic) fn find_plus<L: Place>(marks: &Marks<L>) -> Option<Step<L>> {
    shortest(marks, Means::Patterns, Technique::DynamicChainsPlus)
}

fn shortest<L: Place>(marks: &Marks<L>, rules: Means, technique: Technique) -> Option<Step<L>> {
    let candidates: Vec<Candidate<L>> = marks.candidates().collect();
    // If two steps have equally many nodes, the scale prefers a proof by cases to a contradiction.
    let [mut by_cases, mut by_contradiction] =
        [(); 2].map(|()| Shortest { technique, nodes: usize::MAX, step: None });
    let mut trials: Vec<Trial<L>> = candidates.iter().map(|_| Trial::new(marks, rules)).collect();
    let mut off = Trial::new(marks, rules);
    for (&candidate, on) in candidates.iter().zip(&mut trials) {
        [on.most_nodes, off.most_nodes] = [by_cases.nodes.min(by_contradiction.nodes); 2];
        on.assume(Fact::on(candidate));
        off.assume(Fact::off(candidate));
        by_contradiction.try_refuting(on);
        by_contradiction.try_refuting(&off);
        // In a cell with two candidates, "holds or not" is the same as the cases of the cell, which
        // are tried below.
        if L::count(marks.digits(candidate.location.cell())) > 2 {
            by_cases.try_cases(&[on, &off], Units::default());
        }
    }
    by_cases.nodes = by_cases.nodes.min(by_contradiction.nodes.saturating_add(1));
    let mut branches = Vec::new();
    for cases in Cases::all(marks, 2) {
        branches.clear();
        let ids = cases.candidates(marks).flat_map(|case| candidates.binary_search(&case));
        branches.extend(ids.map(|id| &trials[id]));
        by_cases.try_cases(&branches, cases.base());
    }
    if by_contradiction.nodes < by_cases.nodes { by_contradiction.step } else { by_cases.step }
}

struct Shortest<L: Place> {
    technique: Technique,
    nodes: usize,
    step: Option<Step<L>>,
}

impl<L: Place> Shortest<L> {
    fn try_refuting(&mut self, trial: &Trial<L>) {
        if let Some((nodes, step)) = trial.refutation(self.technique, self.nodes) {
            (self.nodes, self.step) = (nodes, Some(step));
        }
    }

    /// Looks at each fact that all `branches` reach, and keeps its proof if it is the shortest yet.
    fn try_cases(&mut self, branches: &[&Trial<L>], base: Units) {
        for holds in [true, false] {
            let mut common = branches[0].known[usize::from(holds)].clone();
            for trial in &branches[1..] {
                let known = trial.known[usize::from(holds)].as_ref();
                common.as_mut().iter_mut().zip(known).for_each(|(common, &own)| *common &= own);
            }
            let mut any = L::Mask::default();
            common.as_ref().iter().for_each(|&common| any |= common);
            if any.bits() == 0 {
                continue;
            }
            for candidate in candidates_in::<L>(common.as_ref()) {
                let fact = Fact { candidate, holds };
                if branches.iter().map(|trial| trial.depth(fact)).sum::<usize>() >= self.nodes {
                    continue;
                }
                let nodes = branches.iter().map(|trial| trial.size(fact)).sum();
                if nodes < self.nodes {
                    let chains = branches.iter().map(|trial| trial.chain(&[fact]));
                    let step = Step::from_chains(branches[0].start, self.technique, nodes, || {
                        Proof::Cases(chains.collect())
                    });
                    (self.nodes, self.step) = (nodes, Some(Step { base, ..step }.concluding(fact)));
                }
            }
        }
    }
}
