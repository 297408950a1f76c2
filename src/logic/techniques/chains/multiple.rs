//! Cell and region forcing chains: a static chain from each candidate of a cell, or from each
//! place of a digit in a unit, and all end in the same fact.

use super::cases::Cases;
use super::graph::{Graph, Reach};
use super::links::{Kind, Links};
use super::set::{Set, with_fitting_sets};
use crate::logic::marks::Marks;
use crate::logic::step::Proof;
use crate::logic::{Fact, Step, Technique};

pub(in crate::logic) fn find(marks: &Marks) -> Option<Step> {
    with_fitting_sets!(shortest(marks))
}

fn shortest<const W: usize>(marks: &Marks) -> Option<Step> {
    let links = Links::<W>::new(marks);
    let graph = Graph::new(&links, Kind::Mixed, Set::below(links.candidates.len()));
    let mut reaches = [(true, Reach::holding(&graph)), (false, Reach::ruled_out(&graph))];
    reaches.iter_mut().for_each(|(_, reach)| while reach.grow() {});

    let starts_of = |cases| match cases {
        Cases::DigitsOf { cell } => links.of_cell(cell),
        Cases::PlacesOf { digit, unit } => links.of_unit(unit, digit),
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
                let fewest = best.map_or(usize::MAX, |(fewest, _)| fewest);
                let add = |nodes, start| Some(nodes + length(start)).filter(|&sum| sum < fewest);
                if let Some(nodes) = starts.iter().try_fold(0, add) {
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
    let chains = starts_of(cases).iter().map(|start| {
        let mut path = vec![start];
        reach.extend_path(&mut path, target);
        links.chain(&path)
    });
    let step = Step::from_chains(technique, nodes, Proof::Cases(chains.collect()));
    let fact = Fact { candidate: links.candidates[target], holds };
    Some(Step { base: cases.base(), ..step }.concluding(fact))
}
