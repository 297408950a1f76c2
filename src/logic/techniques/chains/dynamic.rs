//! Dynamic chains, which build on their own eliminations. An assumption leads to a contradiction,
//! or all cases of a choice lead to the same fact.

use super::cases::Cases;
use super::trial::{Rules, Trial};
use crate::board::ANY_DIGIT;
use crate::logic::marks::Marks;
use crate::logic::mask::count;
use crate::logic::step::Proof;
use crate::logic::unit::Units;
use crate::logic::{Candidate, Fact, Step, Technique};

pub(in crate::logic) fn find(marks: &Marks) -> Option<Step> {
    shortest(marks, Rules::Singles, Technique::DynamicChains)
}

pub(in crate::logic) fn find_plus(marks: &Marks) -> Option<Step> {
    shortest(marks, Rules::Patterns, Technique::DynamicChainsPlus)
}

fn shortest(marks: &Marks, rules: Rules, technique: Technique) -> Option<Step> {
    let candidates: Vec<Candidate> = marks.candidates().collect();
    // If two steps have equally many nodes, the scale prefers a proof by cases to a contradiction.
    let [mut by_cases, mut by_contradiction] =
        [(); 2].map(|()| Shortest { technique, nodes: usize::MAX, step: None });
    let mut trials: Vec<Trial> = candidates.iter().map(|_| Trial::new(marks, rules)).collect();
    let mut off = Trial::new(marks, rules);
    for (&candidate, on) in candidates.iter().zip(&mut trials) {
        on.assume(Fact::on(candidate));
        off.assume(Fact::off(candidate));
        by_contradiction.try_refuting(on);
        by_contradiction.try_refuting(&off);
        // In a cell with two candidates, "holds or not" is the same as the cases of the cell, which
        // are tried below.
        if count(marks.digits(candidate.location.index())) > 2 {
            by_cases.try_cases(&[on, &off], Units::default());
        }
    }
    by_cases.nodes = by_cases.nodes.min(by_contradiction.nodes.saturating_add(1));
    let mut branches = Vec::new();
    Cases::all(marks, 2).for_each(|cases| {
        branches.clear();
        let ids = cases.candidates(marks).flat_map(|case| candidates.binary_search(&case));
        branches.extend(ids.map(|id| &trials[id]));
        by_cases.try_cases(&branches, cases.base());
    });
    if by_contradiction.nodes < by_cases.nodes { by_contradiction.step } else { by_cases.step }
}

struct Shortest {
    technique: Technique,
    nodes: usize,
    step: Option<Step>,
}

impl Shortest {
    fn try_refuting(&mut self, trial: &Trial) {
        if let Some((nodes, step)) = trial.refutation(self.technique, self.nodes) {
            (self.nodes, self.step) = (nodes, Some(step));
        }
    }

    /// Looks at each fact that all `branches` reach, and keeps its proof if it is the shortest yet.
    fn try_cases(&mut self, branches: &[&Trial], base: Units) {
        for holds in [true, false] {
            let common = branches.iter().fold([ANY_DIGIT; 81], |common, trial| {
                std::array::from_fn(|cell| common[cell] & trial.known[usize::from(holds)][cell])
            });
            if common == [0; 81] {
                continue;
            }
            for candidate in Candidate::all_in(&common) {
                let fact = Fact { candidate, holds };
                if branches.iter().map(|trial| trial.depth(fact)).sum::<usize>() >= self.nodes {
                    continue;
                }
                let nodes = branches.iter().map(|trial| trial.size(fact)).sum();
                if nodes < self.nodes {
                    let chains = branches.iter().map(|trial| trial.chain(&[fact])).collect();
                    let step = Step::from_chains(self.technique, nodes, Proof::Cases(chains));
                    (self.nodes, self.step) = (nodes, Some(Step { base, ..step }.concluding(fact)));
                }
            }
        }
    }
}
