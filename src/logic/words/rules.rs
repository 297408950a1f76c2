//! The steps of a variant's own rules in plain words.

use std::fmt::{self, Formatter};

use super::{and, braced, locations, or, units};
use crate::board::{IndexSet, Key};
use crate::logic::layout::Layout;
use crate::logic::step::{Proof, Sum};
use crate::logic::{Place, Step, Technique};

/// A step lists no more sets than this.
const MOST_SETS: usize = 8;

/// A step names no more cells of a rule than this.
const MOST_CELLS: usize = 9;

/// What people call a rule, and what it asks for. `#` stands for its value.
fn describe(key: Key) -> [&'static str; 2] {
    use Key::*;
    match key {
        AntiKnight => ["anti-knight rule", ""],
        AntiKing => ["anti-king rule", ""],
        FallingDiagonal | RisingDiagonal => ["diagonal", ""],
        Disjoint => ["disjoint group", ""],
        Cage => ["cage", ""],
        ExtraRegion => ["extra region", ""],
        NonConsecutive => ["non-consecutive rule", "no neighbours without a dot to differ by 1"],
        NoOtherRatio => ["lack of a dot", "no neighbours to have the ratio of a black dot"],
        NoOtherXv => ["lack of an X or V", "no neighbours to add up to 5 or 10"],
        Pencilmarks => ["list of given candidates", "one of its digits"],
        Odd => ["odd mark", "an odd digit"],
        Even => ["even mark", "an even digit"],
        Minimum => ["minimum mark", "its digit to be below its neighbours"],
        Maximum => ["maximum mark", "its digit to be above its neighbours"],
        Clone => ["clone", "the same digits in both parts"],
        Quadruple => ["quadruple", "all the digits that it lists"],
        Difference => ["white dot", "digits that differ by #"],
        Ratio => ["black dot", "one digit to be # times the other"],
        Xv => ["X or V", "a sum of #"],
        Arrow => ["arrow", "its line to add up to its bulb"],
        ColumnIndexer => ["column indexer", "its digit to say where the number of its column is"],
        RowIndexer => ["row indexer", "its digit to say where the number of its row is"],
        BoxIndexer => ["box indexer", "its digit to say where the number of its place is"],
        Thermometer => ["thermometer", "digits that rise from its bulb"],
        SlowThermometer => ["slow thermometer", "digits that never fall from its bulb"],
        Palindrome => ["palindrome", "the same digits from both ends"],
        Between => ["between line", "digits between those of its ends"],
        Renban => ["renban line", "a run of digits, in any order"],
        Whispers => ["whispers line", "neighbours that differ by # or more"],
        RegionSum => ["region sum line", "the same sum in each box"],
        Entropic => ["entropic line", "a low, a middle and a high digit in any three cells"],
        Modular => ["modular line", "each remainder by 3 in any three cells"],
        Nabner => ["nabner line", "digits that all differ by 2 or more"],
        DoubleArrow => ["double arrow", "its line to add up to its two ends"],
        Zipper => ["zipper line", "the same sum in each pair around its middle"],
        LittleKiller => ["little killer clue", "a sum of #"],
        Sandwich => ["sandwich clue", "a sum of # between the lowest and the highest digit"],
        XSum => ["X-sum", "a sum of # in as many cells as its first digit says"],
        Skyscraper => ["skyscraper clue", "# digits that are higher than all before them"],
    }
}

/// The rule that makes two cells peers, where they share no unit.
pub(super) fn bond(layout: &impl Layout, cells: [usize; 2]) -> &'static str {
    let groups = layout.variant().map(|tables| tables.groups()).unwrap_or_default();
    let shared = groups.into_iter().find(|(_, group)| cells.iter().all(|&it| group.contains(it)));
    shared.and_then(|(key, _)| key).map_or("peers", |key| describe(key)[0])
}

/// The cage or the other rule that a step uses, without an article.
pub(in crate::logic) fn subject<L: Place>(step: &Step<L>) -> Option<String> {
    match &step.proof {
        Proof::Sum(sum) => sum.cage.map(|(sum, first)| format!("cage of {sum} at {first}")),
        Proof::Rule(key, _) => {
            let others = (step.cells.len() > MOST_CELLS).then(|| "other cells".to_owned());
            let named = step.cells().take(if others.is_some() { 1 } else { MOST_CELLS });
            Some(format!(
                "{} at {}",
                describe(*key)[0],
                and(named.map(|it| it.to_string()).chain(others))
            ))
        }
        _ => None,
    }
}

pub(super) fn write_plain<L: Place>(
    f: &mut Formatter<'_>,
    step: &Step<L>,
    key: Key,
    value: u16,
) -> fmt::Result {
    let demand = describe(key)[1].replace('#', &value.to_string());
    write!(f, "The {} needs {demand}", subject(step).unwrap_or_default())
}

pub(super) fn write_sum<L: Place>(
    f: &mut Formatter<'_>,
    step: &Step<L>,
    sum: &Sum<L>,
) -> fmt::Result {
    let (total, cells) = (sum.total, and(locations::<L>(step.cells)));
    match subject(step) {
        Some(cage) if sum.cage.is_some_and(|(whole, _)| i32::from(whole) == total) => {
            write!(f, "The {cage} is made of {cells}")?
        }
        Some(cage) => write!(f, "The {cage} has {total} left for {cells}")?,
        None => {
            let size = step.layout.size();
            let whole = step.base.len() * size * (size + 1) / 2;
            write!(f, "The digits of {} add up to {whole}. ", units(&step.layout, step.base))?;
            let added =
                Vec::from_iter(locations::<L>(step.cells).map(|it| it.to_string())).join(" + ");
            let taken: String = locations::<L>(step.helpers).map(|it| format!(" - {it}")).collect();
            write!(f, "By the cages there and the digits written, {added}{taken} = {total}")?;
        }
    }
    if step.placement.is_none() && (1..=MOST_SETS).contains(&sum.sets.len()) {
        let joint = if sum.cage.is_some() { ", which" } else { ", so those cells" };
        write!(f, "{joint} can only hold {}", or(sum.sets.iter().map(|&set| braced(set))))?;
    }
    let is_outside = |cell| !(step.cells | step.helpers).contains(cell);
    if step.technique == Technique::CageDigit
        || step.eliminations.iter().any(|it| is_outside(it.location.cell()))
    {
        let digits = step.eliminations.iter().fold(0, |all, it| all | 1 << it.indices().1);
        write!(f, ". They must include {}", and(super::digits(digits)))?;
    } else if step.eliminations.iter().any(|it| step.digits >> it.indices().1 & 1 == 1) {
        f.write_str(". Some candidates fit no way to fill all these cells")?;
    }
    Ok(())
}
