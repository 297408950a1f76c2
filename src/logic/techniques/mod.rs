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
mod unique_loop;
mod wing;

use super::marks::{Focus, Marks};
use super::{Step, Technique};

pub(super) type Finder = fn(&Marks, Focus) -> Option<Step>;

/// The searches in the order of the scale, each with the cheapest technique that it can find.
pub(super) const LADDER: [(Technique, Finder); 27] = [
    (Technique::LastCell, last_cell::find),
    (Technique::HiddenSingle, hidden_single::find),
    (Technique::DirectPointing, locked_candidates::find_direct),
    (Technique::DirectHiddenPair, |marks, focus| hidden_set::find_direct(marks, focus, 2)),
    (Technique::NakedSingle, |marks, _| naked_single::steps(marks).next()),
    (Technique::DirectHiddenTriple, |marks, focus| hidden_set::find_direct(marks, focus, 3)),
    (Technique::Pointing, |marks, focus| locked_candidates::steps(marks, focus).next()),
    (Technique::NakedPair, |marks, focus| naked_set::steps(marks, focus, 2).next()),
    (Technique::XWing, |marks, focus| fish::steps(marks, focus, 2).next()),
    (Technique::HiddenPair, |marks, focus| hidden_set::steps(marks, focus, 2).next()),
    (Technique::NakedTriple, |marks, focus| naked_set::steps(marks, focus, 3).next()),
    (Technique::Swordfish, |marks, focus| fish::steps(marks, focus, 3).next()),
    (Technique::HiddenTriple, |marks, focus| hidden_set::steps(marks, focus, 3).next()),
    (Technique::XyWing, |marks, focus| wing::find(marks, focus, 2)),
    (Technique::XyzWing, |marks, focus| wing::find(marks, focus, 3)),
    (Technique::UniqueRectangle, unique_loop::find),
    (Technique::NakedQuad, |marks, focus| naked_set::steps(marks, focus, 4).next()),
    (Technique::Jellyfish, |marks, focus| fish::steps(marks, focus, 4).next()),
    (Technique::HiddenQuad, |marks, focus| hidden_set::steps(marks, focus, 4).next()),
    (Technique::Bug, |marks, _| bug::find(marks)),
    (Technique::AlignedPairExclusion, aligned_exclusion::find_pair),
    (Technique::XCycle, |marks, _| chains::single::find(marks)),
    (Technique::AlignedTripleExclusion, aligned_exclusion::find_triple),
    (Technique::Nishio, chains::nishio::find),
    (Technique::CellForcingChains, |marks, _| chains::multiple::find(marks)),
    (Technique::DynamicChains, |marks, _| chains::dynamic::find(marks)),
    (Technique::DynamicChainsPlus, |marks, _| chains::dynamic::find_plus(marks)),
];
