//! Cell and region forcing chains: a static chain from each candidate of a cell, or from each
//! place of a digit in a unit, and all end in the same fact.

use super::cases::Cases;
use super::graph::{Kind, Links, Reach, Starts};
use super::set::{Set, with_fitting_sets};
use crate::logic::marks::Marks;
use crate::logic::step::Proof;
use crate::logic::{Fact, Step, Technique};

pub(in crate::logic) fn find(marks: &Marks) -> Option<Step> {
    with_fitting_sets!(shortest(marks))
}

fn shortest<const W: usize>(marks: &Marks) -> Option<Step> {
    let links = Links::<W>::new(marks);
    let graph = links.graph(Kind::Mixed, Starts::All);
    let mut reaches = [(true, Reach::holding(&graph)), (false, Reach::ruled_out(&graph))];
    reaches.iter_mut().for_each(|(_, reach)| while reach.grow() {});

    let starts_of = |cases| match cases {
        Cases::DigitsOf { cell } => links.of_cell[cell],
        Cases::PlacesOf { digit, unit } => links.of_unit[unit.index()][digit],
    };
    let mut best = None;
    // Two cases would be a single chain, and those have been tried.
    for cases in Cases::all(marks, 3) {
        let starts = starts_of(cases);
        for (holds, reach) in &reaches {
            let reached = reach.within(reach.hops());
            let common = starts.iter().map(|start| reached[start]).reduce(|a, b| a & b);
            for target in common.unwrap_or(Set::EMPTY).iter() {
                let length = |start| 2 * reach.distance(start, target) + 2 - usize::from(*holds);
                let nodes: usize = starts.iter().map(length).sum();
                if best.is_none_or(|(fewest, _)| nodes < fewest) {
                    best = Some((nodes, (cases, target, *holds, reach)));
                }
            }
        }
    }

    let (nodes, (cases, target, holds, reach)) = best?;
    let technique = match cases {
        Cases::DigitsOf { .. } => Technique::CellForcingChains,
        Cases::PlacesOf { .. } => Technique::RegionForcingChains,
    };
    let chains = starts_of(cases).iter().map(|start| links.chain(&reach.path(start, target)));
    let step = Step::from_chains(technique, nodes, Proof::Cases(chains.collect()));
    let fact = Fact { candidate: links.candidates[target], holds };
    Some(Step { base: cases.base(), ..step }.concluding(fact))
}
