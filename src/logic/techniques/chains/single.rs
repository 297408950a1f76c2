//! Single static chains: cycles, and forcing chains that refute their own start.

use super::graph::{Graph, Kind, Links, Reach};
use super::set::{Set, with_fitting_sets};
use crate::logic::marks::Marks;
use crate::logic::step::Proof;
use crate::logic::{Fact, Rating, Step, Technique};

pub(in crate::logic) fn find(marks: &Marks) -> Option<Step> {
    with_fitting_sets!(cheapest(marks))
}

/// A step's rating, then its number of nodes.
type Cost = (Rating, usize);

fn cheapest<const W: usize>(marks: &Marks) -> Option<Step> {
    let links = Links::<W>::new(marks);
    let mut best: Option<(Cost, Step)> = None;
    for (kind, cycle, forcing) in [
        (Kind::X, Technique::XCycle, Some(Technique::ForcingXChain)),
        // A forcing chain through cells alone is rated as a mixed one.
        (Kind::Y, Technique::YCycle, None),
        (Kind::Mixed, Technique::MixedCycle, Some(Technique::ForcingChain)),
    ] {
        let cost = |technique: Technique, nodes| (technique.base().for_length(nodes), nodes);
        let beats = |best: &Option<(Cost, Step)>, technique, nodes| {
            best.as_ref().is_none_or(|(least, _)| cost(technique, nodes) < *least)
        };
        if !beats(&best, cycle, 4) {
            break;
        }
        let graph = links.graph(kind);
        let mut search = Search::new(&links, &graph);
        while beats(&best, cycle, search.nodes() + 2) && search.reach.grow() {
            let nodes = search.nodes();
            for start in 0..links.candidates.len() {
                if beats(&best, cycle, nodes)
                    && let Some(step) = search.cycle(cycle, start)
                {
                    best = Some((cost(cycle, nodes), step));
                }
                if let Some(forcing) = forcing
                    && beats(&best, forcing, nodes)
                    && let Some(step) = search.forcing(forcing, start)
                {
                    best = Some((cost(forcing, nodes), step));
                }
            }
        }
    }
    best.map(|(_, step)| step)
}

/// Looks for chains with exactly as many hops as `reach` has grown by.
struct Search<'a, const W: usize> {
    links: &'a Links<'a, W>,
    graph: &'a Graph<W>,
    reach: Reach<'a, W>,
}

impl<'a, const W: usize> Search<'a, W> {
    fn new(links: &'a Links<'a, W>, graph: &'a Graph<W>) -> Self {
        Self { links, graph, reach: Reach::holding(graph) }
    }

    fn nodes(&self) -> usize {
        2 * self.reach.hops() + 2
    }

    fn newly_reached(&self, start: usize) -> Set<W> {
        let hops = self.reach.hops();
        self.reach.within(hops)[start] - self.reach.within(hops - 1)[start]
    }

    /// A chain from `start` back to itself. Either its odd nodes hold or its even ones do, so a
    /// candidate that sees one of each is eliminated.
    fn cycle(&self, technique: Technique, start: usize) -> Option<Step> {
        let links = self.links;
        self.graph.strong[start].iter().find_map(|closer| {
            (self.newly_reached(start) & self.graph.weak[closer]).iter().find_map(|last| {
                let mut path = self.reach.path(start, last);
                if path.contains(&closer) {
                    return None;
                }
                path.push(closer);
                let (mut seen, mut inside) = ([Set::EMPTY; 2], Set::EMPTY);
                for (at, &id) in path.iter().enumerate() {
                    seen[at % 2] |= links.peers[id];
                    inside |= links.of_cell[links.candidates[id].location.index()];
                }
                let victims = Some((seen[0] & seen[1]) - inside).filter(|set| !set.is_empty())?;
                path.push(start);
                Step::from_chains(technique, self.nodes(), Proof::Cycle(links.chain(&path, true)))
                    .eliminating(victims.iter().map(|id| links.candidates[id]))
            })
        })
    }

    /// A chain from "`start` holds" to "it does not", or the other way round.
    fn forcing(&self, technique: Technique, start: usize) -> Option<Step> {
        let rival = (self.newly_reached(start) & self.graph.weak[start]).iter().next();
        let (path, holds) = if let Some(rival) = rival {
            ([self.reach.path(start, rival), vec![start]].concat(), false)
        } else {
            let mut partners = self.graph.strong[start].iter();
            let partner = partners.find(|&partner| self.newly_reached(partner).contains(start))?;
            ([vec![start], self.reach.path(partner, start)].concat(), true)
        };
        let proof = Proof::Contradiction(self.links.chain(&path, !holds));
        let fact = Fact { candidate: self.links.candidates[start], holds };
        Some(Step::from_chains(technique, self.nodes(), proof).concluding(fact))
    }
}
