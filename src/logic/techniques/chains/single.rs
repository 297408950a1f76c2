//! Single static chains: cycles, and forcing chains that refute their own start.

use super::graph::{Graph, Reach};
use super::links::{Kind, Links};
use super::set::{Set, with_fitting_sets};

use crate::board::IndexSet;
use crate::logic::marks::{Focus, Marks};
use crate::logic::step::Proof;
use crate::logic::{Candidate, Fact, Place, Rating, Step, Technique};

pub(in crate::logic) fn find<L: Place>(marks: &Marks<L>, focus: &mut Focus<L>) -> Option<Step<L>> {
    with_fitting_sets!(cheapest(marks, focus))
}

/// The victims of all forcing chains that are rated `rating` or less. From the rating of the mixed ones on, it
/// leaves out the long chains on one digit.
pub(in crate::logic) fn forcing_victims<L: Place>(
    marks: &Marks<L>,
    rating: Rating,
) -> Vec<Candidate<L>> {
    with_fitting_sets!(all_victims(marks, rating))
}

fn all_victims<L: Place, const W: usize>(marks: &Marks<L>, rating: Rating) -> Vec<Candidate<L>> {
    let (kind, technique) = match rating < Technique::ForcingChain.base() {
        true => (Kind::X, Technique::ForcingXChain),
        false => (Kind::Mixed, Technique::ForcingChain),
    };
    let links = Links::<L, W>::new(marks);
    let graph = Graph::new(&links, kind, links.linked(kind));
    let mut ruled_out = Reach::ruled_out(&graph);
    let next_rating = |reach: &Reach<W>| technique.base().for_length(2 * (reach.hops() + 1) + 4);
    while next_rating(&ruled_out) <= rating && ruled_out.grow() {}
    let finder = ChainFinder { links: &links, graph: &graph, kind };
    finder.victims(&ruled_out).iter().map(|id| links.candidates[id]).collect()
}

fn cheapest<L: Place, const W: usize>(marks: &Marks<L>, focus: &mut Focus<L>) -> Option<Step<L>> {
    let links = Links::<L, W>::new(marks);
    let mut best = Best(None);
    let search = |kind, starts, best: &mut Best<L>, cycle, forcing| {
        let graph = Graph::new(&links, kind, starts);
        ChainFinder { links: &links, graph: &graph, kind }.improve(best, cycle, forcing)
    };
    // A digit whose chains had no victim has none until its own candidates change.
    let starts = links.linked(Kind::X) & links.of_digits(focus.digits);
    if !search(Kind::X, starts, &mut best, Technique::XCycle, Some(Technique::ForcingXChain)) {
        focus.digits = 0;
    }
    // A forcing chain through cells alone is rated as a mixed one.
    if best.is_beaten_by(Technique::YCycle, 4) {
        // If the cells with two candidates had no cycle, they have none until one of them is filled
        // or another cell gets down to two.
        let starts = links.in_y_cycles();
        let is_news = |cell| marks.digits(cell) == 0 || !(links.of_cell(cell) & starts).is_empty();
        if !starts.is_empty() && focus.cells.into_iter().any(is_news) {
            search(Kind::Y, starts, &mut best, Technique::YCycle, None);
        }
        if best.0.is_none() {
            focus.cells = L::Cells::default();
        }
    }
    if best.is_beaten_by(Technique::MixedCycle, 4) {
        let starts = links.linked(Kind::Mixed);
        search(
            Kind::Mixed,
            starts,
            &mut best,
            Technique::MixedCycle,
            Some(Technique::ForcingChain),
        );
    }
    best.0.map(|(_, step)| step)
}

/// The cheapest step so far, with its cost: its rating, and then its number of nodes.
struct Best<L: Place>(Option<((Rating, usize), Step<L>)>);

impl<L: Place> Best<L> {
    fn is_beaten_by(&self, technique: Technique, nodes: usize) -> bool {
        let cost = (technique.base().for_length(nodes), nodes);
        self.0.as_ref().is_none_or(|(least, _)| cost < *least)
    }

    fn set(&mut self, nodes: usize, step: Step<L>) {
        self.0 = Some(((step.rating, nodes), step));
    }
}

/// The search along one kind of link.
struct ChainFinder<'a, L: Place, const W: usize> {
    links: &'a Links<'a, L, W>,
    graph: &'a Graph<W>,
    kind: Kind,
}

impl<L: Place, const W: usize> ChainFinder<'_, L, W> {
    /// Replaces `best` if it finds a cheaper step. Returns false if no chain that is short enough
    /// to beat `best` eliminates anything.
    fn improve(&self, best: &mut Best<L>, cycle: Technique, forcing: Option<Technique>) -> bool {
        // A victim is a candidate that forces another to hold, which then rules it out.
        let mut ruled_out = Reach::ruled_out(self.graph);
        let victims = loop {
            let victims = self.victims(&ruled_out);
            if !victims.is_empty() {
                break victims;
            } else if !best.is_beaten_by(cycle, 2 * ruled_out.hops() + 4) || !ruled_out.grow() {
                return false;
            }
        };
        let nodes = 2 * ruled_out.hops() + 4;
        if let Some(forcing) = forcing.filter(|&forcing| best.is_beaten_by(forcing, nodes))
            && let Some(step) = self.forcing(forcing, &ruled_out, victims)
        {
            best.set(nodes, step);
        }
        // Most cycles eliminate nothing. One that does gives a chain to a victim, so it has at
        // least as many hops as the shortest such chain.
        if !best.is_beaten_by(cycle, nodes) && !self.has_closed_chain(&ruled_out, victims) {
            return true;
        }
        let mut holding = Reach::holding(self.graph);
        while best.is_beaten_by(cycle, 2 * holding.hops() + 4) && holding.grow() {
            if holding.hops() >= ruled_out.hops()
                && let Some(step) = self.cycle(cycle, &holding)
            {
                best.set(2 * holding.hops() + 2, step);
                break;
            }
        }
        true
    }

    fn victims(&self, ruled_out: &Reach<W>) -> Set<W> {
        let reached = ruled_out.within(ruled_out.hops());
        let nodes = self.graph.nodes.iter().zip(reached);
        nodes.fold(Set::EMPTY, |all, (node, &reached)| all | node.previous & reached)
    }

    /// Whether a victim's chain might have ends that see each other, and so make a cycle.
    fn has_closed_chain(&self, ruled_out: &Reach<W>, victims: Set<W>) -> bool {
        let Some(hops) = ruled_out.hops().checked_sub(1) else { return true };
        victims.iter().any(|victim| {
            let ends = self.graph.among_nodes(self.links.weak(victim, Kind::X));
            ends.iter().map(|end| self.graph.node(end)).any(|first| {
                let before_last = self.graph.forced_without(ends & first.weak);
                let leads_there = |id| before_last.iter().any(|to| ruled_out.leads(id, to, hops));
                first.strong.iter().any(leads_there)
            })
        })
    }

    /// The chain from "this victim holds" to "it does not".
    fn forcing(
        &self,
        technique: Technique,
        ruled_out: &Reach<W>,
        victims: Set<W>,
    ) -> Option<Step<L>> {
        let victim = victims.iter().next()?;
        let mut path = self.links.weak(victim, self.kind).iter().find_map(|rival| {
            let mut forced = self.graph.forced_without(Set::only(rival)).iter();
            let forced = forced.find(|&id| ruled_out.leads(id, victim, ruled_out.hops()))?;
            Some(vec![victim, rival, forced])
        })?;
        let proof = || {
            ruled_out.extend_path(&mut path, victim);
            Proof::Contradiction(self.links.chain(&path))
        };
        let step = Step::from_chains(self.links.marks, technique, 2 * ruled_out.hops() + 4, proof);
        Some(step.concluding(Fact::off(self.links.candidates[victim])))
    }

    /// A cycle that closes right after the last hop of `holding`, and eliminates something.
    fn cycle(&self, technique: Technique, holding: &Reach<W>) -> Option<Step<L>> {
        let (now, before) = (holding.within(holding.hops()), holding.within(holding.hops() - 1));
        let mut path = Vec::new();
        self.graph.nodes.iter().zip(now).zip(before).find_map(|((start, &now), &before)| {
            let lasts = (now - before) & start.previous;
            if lasts.is_empty() {
                return None;
            }
            lasts.iter().find_map(|last| {
                path.clear();
                path.push(start.id);
                holding.extend_path(&mut path, last);
                let closers = self.graph.node(last).weak & start.strong;
                let mut closers = closers.iter().filter(|closer| !path.contains(closer));
                closers.find_map(|closer| self.close(technique, &path, closer))
            })
        })
    }

    /// Either the odd nodes of a cycle hold or the even ones do, so a candidate that sees one of
    /// each is eliminated.
    fn close(&self, technique: Technique, path: &[usize], closer: usize) -> Option<Step<L>> {
        let links = self.links;
        let (mut seen, mut inside) = ([Set::EMPTY; 2], Set::EMPTY);
        for (at, &id) in path.iter().chain([&closer]).enumerate() {
            seen[at % 2] |= links.weak(id, Kind::X);
            inside |= links.of_cell(links.cell(id));
        }
        let victims = Some((seen[0] & seen[1]) - inside).filter(|victims| !victims.is_empty())?;
        let proof = || Proof::Cycle(links.chain(&[path, &[closer, path[0]]].concat()));
        Step::from_chains(self.links.marks, technique, path.len() + 1, proof)
            .eliminating(victims.iter().map(|id| links.candidates[id]))
    }
}
