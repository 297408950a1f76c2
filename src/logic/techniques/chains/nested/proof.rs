//! Writing out the chains that prove a finding.

use super::super::cases::Cases;
use super::super::set::Set;
use super::branch::{Branch, Finding, HelpKind, Reason};
use super::choices::cases;
use super::level::Level;
use super::survey::Survey;
use crate::board::IndexSet;
use crate::logic::chain::{Chain, Ground};
use crate::logic::marks::Marks;
use crate::logic::step::Proof;
use crate::logic::unit::Units;
use crate::logic::{Fact, Inference, Place, Step};

/// The step for a finding whose assumptions `survey` has followed at `level`.
pub(super) fn step<L: Place, const W: usize>(
    survey: &Survey<L, W>,
    finding: &Finding,
    level: Level,
) -> Step<L> {
    let proof = || {
        let mut chains = chains(survey, finding, &mut None);
        match finding.choice {
            Some(_) => Proof::Cases(chains),
            None => Proof::Contradiction(chains.remove(0)),
        }
    };
    let step = Step::from_chains(survey.choices.marks, level.technique(), 0, proof);
    Step { rating: level.rating(finding.size), base: base(survey.choices.marks, finding), ..step }
        .concluding(survey.choices.fact(finding.id, finding.holds))
}

fn base<L: Place>(marks: &Marks<L>, finding: &Finding) -> Units {
    finding.choice.map_or_else(Units::default, |choice| cases(marks, choice.into()).base())
}

/// The chains that prove a finding. Its inner chains were not stored, so they are found again, with
/// `inner` as scratch space.
fn chains<'a, L: Place, const W: usize>(
    survey: &Survey<'a, L, W>,
    finding: &Finding,
    inner: &mut Option<Survey<'a, L, W>>,
) -> Vec<Chain<L>> {
    let chain = |id| {
        let branch = survey.branch(id);
        match branch.refutation().filter(|_| finding.choice.is_none()) {
            Some((_, support)) => chain(survey, branch, branch.nodes.len(), support, inner),
            None => {
                let nodes = branch.nodes.len() - usize::from(branch.is_refuted);
                chain(survey, branch, nodes, branch.support(finding.id), inner)
            }
        }
    };
    survey.assumptions(finding).iter().map(chain).collect()
}

/// Builds a chain from the first `nodes` nodes of a branch. It keeps only the facts about the
/// candidates in `support`.
fn chain<'a, L: Place, const W: usize>(
    survey: &Survey<'a, L, W>,
    branch: &Branch<L, W>,
    nodes: usize,
    support: Set<W>,
    inner: &mut Option<Survey<'a, L, W>>,
) -> Chain<L> {
    let choices = survey.choices;
    let mut chain = Chain::new();
    for node in branch.nodes[..nodes].iter().filter(|node| support.contains(node.id)) {
        let (premises, ground, inner_chains) = match node.reason {
            Reason::Assumed => (Set::EMPTY, Ground::Assumed, Vec::new()),
            Reason::LastOf(choice) => {
                let others = choices.members[usize::from(choice)] - Set::only(node.id);
                (others, ground(choices.marks, choice), Vec::new())
            }
            Reason::Help(index) => {
                let help = &branch.helps[usize::from(index)];
                match help.kind {
                    HelpKind::Pattern(ground) => (help.premises, ground, Vec::new()),
                    HelpKind::Chains(finding, level, position) => {
                        let position = &branch.surveyed[position];
                        let inner = inner.get_or_insert_with(|| Survey::new(choices, position));
                        inner.move_to(position);
                        inner.follow(inner.assumptions(&finding), level);
                        let chains = chains(inner, &finding, &mut None);
                        (help.premises, Ground::Chains(base(choices.marks, &finding)), chains)
                    }
                }
            }
        };
        let is_cause =
            |fact: Fact<L>| !fact.holds && premises.contains(choices.links.id(fact.candidate));
        let own = chain.len();
        let causes = (0..own).filter(|&index| is_cause(chain[index].fact)).collect();
        let fact = choices.fact(node.id, node.holds);
        chain.push(Inference { fact, causes, ground, inner_chains });
        for rival in ((node.rules_out & support) - Set::only(node.id)).iter() {
            let is_shared = |&choice: &&u16| choices.homes[rival].as_ref().contains(choice);
            let shared = choices.homes[node.id].as_ref().iter().find(is_shared);
            let ground = shared.map_or(Ground::Peer, |&choice| self::ground(choices.marks, choice));
            chain.push(Inference::new(choices.fact(rival, false), vec![own], ground));
        }
    }
    chain
}

fn ground<L: Place>(marks: &Marks<L>, choice: u16) -> Ground {
    match cases(marks, choice.into()) {
        Cases::DigitsOf { .. } => Ground::Cell,
        Cases::PlacesOf { unit, .. } => Ground::Unit(unit as u8),
    }
}

#[cfg(test)]
#[path = "../../../../../tests/logic/replay.rs"]
#[allow(dead_code, reason = "the tests of the public API use the rest")]
mod replay;

#[cfg(test)]
mod tests {
    use super::super::choices::Choices;
    use super::replay::Replay;
    use super::*;
    use crate::Location;

    fn depth<'a>(chains: impl Iterator<Item = &'a [Inference]>) -> usize {
        chains.flatten().map(|link| 1 + depth(link.inner_chains())).max().unwrap_or(0)
    }

    /// No puzzle is known to need the last level. But the puzzle called Golden Nugget has no simple
    /// first step, and some of its candidates can be refuted only at that level.
    #[test]
    fn the_last_level_gives_sound_chains_within_chains_within_chains() {
        let puzzle =
            ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....";
        let marks = Marks::new(&puzzle.parse().unwrap());
        let choices = Choices::<Location, 4>::new(&marks);
        let mut survey = Survey::new(&choices, &choices.start());
        let finding = (0..choices.homes.len()).find_map(|id| {
            let guess = Finding { id, holds: false, size: 0, choice: None };
            let is_hard = survey.confirm(&guess, Level::WithDynamic).is_none();
            is_hard.then(|| survey.confirm(&guess, Level::WithNested))?
        });
        let step = step(&survey, &finding.unwrap(), Level::WithNested);
        assert_eq!(depth(step.chains()), 3);
        Replay::new(puzzle).take(&step, &[marks.board.solutions().next().unwrap().to_string()]);
    }
}
