//! The steps of a variant's own rules in plain words.

use std::fmt::{self, Formatter};

use super::{and, braced, locations, or, units};
use crate::board::{Cells, Key};
use crate::logic::layout::Layout;
use crate::logic::step::{Proof, Sum};
use crate::logic::{Place, Step, Technique};

/// A step lists no more sets than this.
const MOST_SETS: usize = 8;

/// What people call a rule. The names of f-puzzles are used where they are plain.
fn noun(key: Key) -> &'static str {
    match key {
        Key::AntiKnight => "anti-knight rule",
        Key::AntiKing => "anti-king rule",
        Key::NonConsecutive => "non-consecutive rule",
        Key::NoOtherRatio => "lack of a black dot",
        Key::NoOtherXv => "lack of an X or V",
        Key::Pencilmarks => "list of given candidates",
        Key::Cage => "cage",
        Key::ExtraRegion => "extra region",
        Key::Odd => "odd mark",
        Key::Even => "even mark",
        Key::Difference => "white dot",
        Key::Ratio => "black dot",
        Key::Xv => "X or V",
        Key::ColumnIndexer => "column indexer",
        Key::RowIndexer => "row indexer",
        Key::BoxIndexer => "box indexer",
        Key::SlowThermometer => "slow thermometer",
        Key::Between => "between line",
        Key::Renban => "renban line",
        Key::Whispers => "whispers line",
        Key::RegionSum => "region sum line",
        Key::Entropic => "entropic line",
        Key::Modular => "modular line",
        Key::Nabner => "nabner line",
        Key::DoubleArrow => "double arrow",
        Key::Zipper => "zipper line",
        Key::LittleKiller => "little killer sum",
        Key::Sandwich => "sandwich sum",
        Key::XSum => "X-sum",
        Key::Skyscraper => "skyscraper clue",
        other => other.name(),
    }
}

/// The rule that makes two cells peers, where they share no unit.
pub(super) fn bond(layout: &impl Layout, cells: [usize; 2]) -> &'static str {
    let groups = layout.variant().map(|tables| tables.groups()).unwrap_or_default();
    let shared = groups.into_iter().find(|(_, group)| cells.iter().all(|&it| group.contains(it)));
    shared.and_then(|(key, _)| key).map_or("peers", noun)
}

/// The cage or the other rule that a step uses, without an article.
pub(in crate::logic) fn subject<L: Place>(step: &Step<L>) -> Option<String> {
    match &step.proof {
        Proof::Sum(sum) => sum.cage.map(|(sum, first)| format!("cage of {sum} at {first}")),
        Proof::Rule(key) => Some(format!("{} at {}", noun(*key), and(step.cells()))),
        _ => None,
    }
}

pub(super) fn write_plain<L: Place>(f: &mut Formatter<'_>, step: &Step<L>) -> fmt::Result {
    write!(f, "The {} rules out some candidates", subject(step).unwrap_or_default())
}

pub(super) fn write_sum<L: Place>(
    f: &mut Formatter<'_>,
    step: &Step<L>,
    sum: &Sum<L>,
) -> fmt::Result {
    let (total, cells) = (sum.total, and(locations::<L>(step.cells)));
    match subject(step) {
        Some(cage) => write!(f, "The {cage} has {total} left for {cells}")?,
        None => {
            let size = step.layout.size();
            let whole = step.base.iter().count() * size * (size + 1) / 2;
            write!(f, "The digits of {} add up to {whole}. ", units(&step.layout, step.base))?;
            write!(
                f,
                "With the cages there and the digits written, that leaves {total} for {cells}"
            )?;
            if !step.helpers.is_empty() {
                write!(f, " minus {}", and(locations::<L>(step.helpers)))?;
            }
        }
    }
    if step.placement.is_none() && (1..=MOST_SETS).contains(&sum.sets.len()) {
        write!(f, ", which can only hold {}", or(sum.sets.iter().map(|&set| braced(set))))?;
    }
    let is_outside = |cell| !(step.cells | step.helpers).contains(cell);
    if step.technique == Technique::CageDigit
        || step.eliminations.iter().any(|it| is_outside(it.location.cell()))
    {
        let digits = step.eliminations.iter().fold(0, |all, it| all | 1 << it.indices().1);
        write!(f, ". They must include {}", and(super::digits(digits)))?;
    }
    Ok(())
}
