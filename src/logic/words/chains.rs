//! Chains in plain words.

use std::fmt::{self, Formatter};

use super::{and, or, rules, units};
use crate::board::IndexSet;
use crate::logic::candidate::digit_name;
use crate::logic::chain::{Chain, Ground};
use crate::logic::layout::Layout;
use crate::logic::unit::Units;
use crate::logic::{Candidate, Inference, Place, Step};

pub(super) fn write_cycle<L: Place>(
    f: &mut Formatter<'_>,
    step: &Step<L>,
    chain: &[Inference<L>],
) -> fmt::Result {
    // The cycle's facts are all true or all false. For each eliminated candidate, find the peer
    // that holds its digit in each of those two cases.
    let mut pairs = Vec::new();
    for victim in step.eliminations() {
        let is_seen = |seen: &Candidate<L>| {
            seen.digit == victim.digit
                && step.layout.peers(seen.location.cell()).contains(victim.location.cell())
        };
        let seen_if = |holds| {
            let links = chain.iter().filter(|link| link.fact.holds == holds);
            links.map(|link| link.fact.candidate).find(is_seen).map(|seen| seen.location)
        };
        let pair = format!(
            "{} is {}",
            or([true, false].into_iter().filter_map(seen_if)),
            digit_name(victim.indices().1)
        );
        if !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    f.write_str("This chain ends where it starts, so its facts are all true or all false. ")?;
    write!(f, "Either way, {}", pairs.join("; "))
}

pub(super) fn write_contradiction<L: Place>(
    f: &mut Formatter<'_>,
    chain: &[Inference<L>],
) -> fmt::Result {
    write!(f, "Assuming that {} leads to a contradiction", chain[0].fact)
}

/// `base` is the unit, if the cases are the places of a digit.
pub(super) fn write_cases<L: Place>(
    f: &mut Formatter<'_>,
    layout: &L::Layout,
    base: Units,
    cases: &[Chain<L>],
) -> fmt::Result {
    let assumptions = || cases.iter().map(|chain| chain[0].fact);
    let first = cases[0][0].fact.candidate;
    let (location, digit) = (first.location, digit_name(first.indices().1));
    match base.first().map(|unit| layout.name(unit)) {
        Some(unit) => {
            let places = or(assumptions().map(|fact| fact.candidate.location));
            write!(f, "In {unit}, the digit {digit} can only be in {places}")
        }
        None if assumptions().all(|fact| fact.holds) => {
            write!(
                f,
                "{location} can only be {}",
                or(assumptions().map(|fact| digit_name(fact.candidate.indices().1)))
            )
        }
        None => write!(f, "Either {location} is {digit} or it is not"),
    }?;
    f.write_str(", and each case leads to the same result")
}

/// A line for each link. Its causes are named unless the line above is the only one.
/// Inner chains stand under the link that they prove, and further in than its `margin`.
pub(super) fn write_links<L: Place>(
    f: &mut Formatter<'_>,
    layout: &L::Layout,
    chain: &[Inference<L>],
    margin: usize,
) -> fmt::Result {
    for (index, link) in chain.iter().enumerate() {
        let ground = match (link.ground, link.fact.holds) {
            (Ground::Assumed, _) => {
                write!(f, "\n{:margin$}  if {}", "", link.fact)?;
                continue;
            }
            (Ground::Cell, true) => "its last candidate".to_owned(),
            (Ground::Cell, false) => "same cell".to_owned(),
            (Ground::Unit(unit), true) => format!("the last place in {}", layout.name(unit.into())),
            (Ground::Unit(unit), false) => layout.name(unit.into()).to_string(),
            (Ground::Peer, _) => {
                let ends =
                    [link, &chain[link.causes[0]]].map(|end| end.fact.candidate.location.cell());
                rules::bond(layout, ends).to_owned()
            }
            (Ground::Pattern(technique, base), _) if base.is_empty() => technique.to_string(),
            (Ground::Pattern(technique, base), _) => {
                format!("{technique} in {}", units(layout, base))
            }
            (Ground::Chains(_), _) => "shown below".to_owned(),
        };
        write!(f, "\n{:margin$}    then {} ({ground}", "", link.fact)?;
        if link.causes != [index - 1] {
            write!(f, ", as {}", and(link.causes.iter().map(|&cause| chain[cause].fact)))?;
        }
        f.write_str(")")?;
        if let Ground::Chains(base) = link.ground {
            write!(f, "\n{:margin$}      ", "")?;
            match &link.inner_chains[..] {
                [chain] => write_contradiction(f, chain),
                cases => write_cases(f, layout, base, cases),
            }?;
            f.write_str(":")?;
            link.inner_chains().try_for_each(|chain| write_links(f, layout, chain, margin + 6))?;
        }
    }
    Ok(())
}
