//! The techniques, a file for each. They read the marks, find a step, and change nothing.

mod aligned_exclusion;
mod bug;
mod chains;
mod escapes;
mod fish;
mod hidden_set;
pub(super) mod hidden_single;
mod last_cell;
pub(super) mod locked_candidates;
mod naked_set;
pub(super) mod naked_single;
pub(super) mod rules;
mod unique_loop;
mod wing;

pub(super) use chains::MOST_CANDIDATES;
pub(super) use chains::nested::Agenda;
pub(super) use chains::single::forcing_victims;
pub(super) use rules::Floors;

use super::marks::{Focus, Marks};
use super::{Place, Step, Technique};

/// Searches for a step within a focus. When it finds one, it may remove from the focus the parts
/// that it has searched without success.
pub(super) type Finder<L> = fn(&Marks<L>, &mut Focus<L>) -> Option<Step<L>>;

pub(super) const RUNGS: usize = 27;

/// The searches in the order of the scale, each with the cheapest technique that it can find.
/// The steps of a variant's `rules` come between them, by their ratings.
pub(super) const fn ladder<L: Place>() -> [(Technique, Finder<L>); RUNGS] {
    [
        (Technique::LastCell, last_cell::find),
        (Technique::HiddenSingle, hidden_single::find),
        (Technique::DirectPointing, |marks, focus| locked_candidates::find_direct(marks, *focus)),
        (Technique::DirectHiddenPair, hidden_set::find_direct::<L, 2>),
        (Technique::NakedSingle, |marks, _| naked_single::steps(marks).next()),
        (Technique::DirectHiddenTriple, hidden_set::find_direct::<L, 3>),
        (Technique::Pointing, |marks, focus| locked_candidates::search(marks, *focus, Some)),
        (Technique::NakedPair, |marks, focus| naked_set::search::<L, 2, _>(marks, *focus, Some)),
        (Technique::XWing, |marks, focus| fish::search::<L, 2, _>(marks, *focus, Some)),
        (Technique::HiddenPair, |marks, focus| hidden_set::search::<L, 2, _>(marks, *focus, Some)),
        (Technique::NakedTriple, |marks, focus| naked_set::search::<L, 3, _>(marks, *focus, Some)),
        (Technique::Swordfish, |marks, focus| fish::search::<L, 3, _>(marks, *focus, Some)),
        (Technique::HiddenTriple, |marks, focus| {
            hidden_set::search::<L, 3, _>(marks, *focus, Some)
        }),
        (Technique::XyWing, |marks, focus| wing::find(marks, *focus, 2)),
        (Technique::XyzWing, |marks, focus| wing::find(marks, *focus, 3)),
        (Technique::UniqueRectangle, |marks, focus| unique_loop::find(marks, *focus)),
        (Technique::NakedQuad, |marks, focus| naked_set::search::<L, 4, _>(marks, *focus, Some)),
        (Technique::Jellyfish, |marks, focus| fish::search::<L, 4, _>(marks, *focus, Some)),
        (Technique::HiddenQuad, |marks, focus| hidden_set::search::<L, 4, _>(marks, *focus, Some)),
        (Technique::Bug, |marks, _| bug::find(marks)),
        (Technique::AlignedPairExclusion, |marks, focus| {
            aligned_exclusion::find_pair(marks, *focus)
        }),
        (Technique::XCycle, chains::single::find),
        (Technique::AlignedTripleExclusion, |marks, focus| {
            aligned_exclusion::find_triple(marks, *focus)
        }),
        (Technique::Nishio, |marks, focus| chains::nishio::find(marks, *focus)),
        (Technique::CellForcingChains, |marks, _| chains::multiple::find(marks)),
        (Technique::DynamicChains, |marks, _| chains::dynamic::find(marks)),
        (Technique::DynamicChainsPlus, |marks, _| chains::dynamic::find_plus(marks)),
    ]
}
