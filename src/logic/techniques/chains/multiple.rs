//! Cell and region forcing chains: a static chain from each candidate of a cell, or from each
//! place of a digit in a unit, and all end in the same fact.

use std::cell::LazyCell;

use super::cases::Cases;
use super::graph::{Graph, Reach};
use super::links::{Kind, Links};
use super::set::{Set, with_fitting_sets};
use crate::board::IndexSet;
use crate::logic::marks::Marks;
use crate::logic::step::Proof;
use crate::logic::{Fact, Place, Step, Technique};

pub(in crate::logic) fn find<L: Place>(marks: &Marks<L>) -> Option<Step<L>> {
    with_fitting_sets!(shortest(marks))
}

fn shortest<L: Place, const W: usize>(marks: &Marks<L>) -> Option<Step<L>> {
    let links = Links::<L, W>::new(marks);
    let graph = Graph::new(&links, Kind::Mixed, Set::below(links.candidates.len()));
    let ruled_out = Reach::ruled_out(&graph).in_full();
    let holding = LazyCell::new(|| Reach::holding(&graph).in_full());

    let mut best = None;
    // Two cases would be a single chain, and those have been tried.
    for cases in Cases::all(marks, 3) {
        let starts = links.of_cases(cases);
        let victims = ruled_out.common_to(starts);
        // A candidate holds in every case only if every case rules out all its rivals, which is
        // rare.
        let may_hold = victims.iter().any(|victim| {
            let mut left = (links.of_cell(links.cell(victim)) - victims).iter();
            left.next().is_some_and(|id| (graph.node(id).weak - victims).is_empty())
        });
        let mut weigh = |holds, reach, targets: Set<W>| {
            targets.for_each(|target| {
                let length =
                    |start| 2 * Reach::distance(reach, start, target) + 2 - usize::from(holds);
                let fewest = best.map_or(usize::MAX, |(fewest, _)| fewest);
                let add = |nodes, start| Some(nodes + length(start)).filter(|&sum| sum < fewest);
                if let Some(nodes) = starts.iter().try_fold(0, add) {
                    best = Some((nodes, (cases, target, holds, reach)));
                }
            });
        };
        if may_hold {
            weigh(true, &*holding, holding.common_to(starts));
        }
        weigh(false, &ruled_out, victims);
    }

    let (nodes, (cases, target, holds, reach)) = best?;
    let technique = match cases {
        Cases::DigitsOf { .. } => Technique::CellForcingChains,
        Cases::PlacesOf { .. } => Technique::RegionForcingChains,
    };
    let chains = links.of_cases(cases).iter().map(|start| {
        let mut path = vec![start];
        reach.extend_path(&mut path, target);
        links.chain(&path)
    });
    let step = Step::from_chains(marks, technique, nodes, || Proof::Cases(chains.collect()));
    let fact = Fact { candidate: links.candidates[target], holds };
    Some(Step { base: cases.base(), ..step }.concluding(fact))
}
