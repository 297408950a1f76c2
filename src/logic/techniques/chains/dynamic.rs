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
    let follow = |fact| {
        let mut trial = Trial::new(marks, rules);
        trial.assume(fact);
        trial
    };
    let trials: Vec<[Trial; 2]> = candidates
        .iter()
        .map(|&candidate| [Fact::on(candidate), Fact::off(candidate)].map(follow))
        .collect();

    // Of steps with as many nodes, the scale takes them in this order.
    let mut best = Shortest { technique, nodes: usize::MAX, step: None };
    for (candidate, [on, off]) in candidates.iter().zip(&trials) {
        // With two candidates, this is the proof by the cases of the cell.
        if count(marks.digits(candidate.location.index())) > 2 {
            best.try_cases(&[on, off], Units::default());
        }
    }
    let mut branches = Vec::new();
    for cases in Cases::all(marks, 2) {
        branches.clear();
        let ids = cases.candidates(marks).flat_map(|case| candidates.binary_search(&case));
        branches.extend(ids.map(|id| &trials[id][0]));
        best.try_cases(&branches, cases.base());
    }
    for trial in trials.iter().flatten() {
        if let Some((nodes, step)) = trial.refutation(technique, best.nodes) {
            (best.nodes, best.step) = (nodes, Some(step));
        }
    }
    best.step
}

struct Shortest {
    technique: Technique,
    nodes: usize,
    step: Option<Step>,
}

impl Shortest {
    /// Weighs each fact that all `branches` reach.
    fn try_cases(&mut self, branches: &[&Trial], base: Units) {
        for holds in [true, false] {
            let common = branches.iter().fold([ANY_DIGIT; 81], |common, trial| {
                std::array::from_fn(|cell| common[cell] & trial.known[usize::from(holds)][cell])
            });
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
