//! Steps in plain words.

use std::fmt::{self, Display, Formatter};

use super::chain::Ground;
use super::step::{Escape, Proof};
use super::{Candidate, Fact, Inference, Step, Technique};
use crate::board::{CellSet, Digit, DigitSet, Location};

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.proof {
            Proof::Pattern => self.write_pattern(f)?,
            Proof::Escapes(escapes, escape) => self.write_escapes(f, escapes, *escape)?,
            Proof::Cycle(_) => f.write_str(
                "This chain ends where it starts, so its facts are all true or all false",
            )?,
            Proof::Contradiction(chain) => {
                write!(f, "Assuming that {} leads to a contradiction", chain[0].fact)?;
            }
            Proof::Cases(chains) => {
                let cases = or(chains.iter().map(|chain| chain[0].fact));
                write!(f, "Either {cases}, and each leads to the same result")?;
            }
        }
        write!(f, ". So {}.", self.conclusion())?;
        self.chains().try_for_each(|chain| write_chain(f, chain))
    }
}

impl Step {
    fn write_pattern(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Technique::*;
        let (cells, helpers) = (and(locations(self.cells)), and(locations(self.helpers)));
        let (base, cover) = (and(self.base.iter()), and(self.cover.iter()));
        let digits = and(self.digits().iter());
        match self.technique {
            LastCell => write!(f, "{cells} is the last empty cell of {base}"),
            HiddenSingle => write!(f, "In {base}, {digits} has one place left"),
            NakedSingle => write!(f, "{cells} has one candidate left"),
            Pointing | Claiming | DirectPointing | DirectClaiming => {
                write!(f, "In {base}, {digits} can only be in {cover} ({cells})")
            }
            NakedPair | NakedTriple | NakedQuad => {
                write!(f, "In {base}, {cells} can only hold {digits}")
            }
            XWing | Swordfish | Jellyfish => {
                write!(f, "In {base}, {digits} can only be in {cover}")
            }
            XyWing | XyzWing => {
                let z = and(self.eliminations.first().map(|victim| victim.digit));
                match self.technique {
                    XyWing => write!(f, "Either digit of {cells} leaves one of {helpers} only {z}"),
                    _ => write!(f, "Either {cells} is {z}, or it leaves one of {helpers} only {z}"),
                }
            }
            AlignedPairExclusion | AlignedTripleExclusion => write!(
                f,
                "{cells} must not be filled so that {} is left with no candidate",
                or(locations(self.helpers))
            ),
            // The hidden sets. Every other technique has a proof to tell.
            _ => write!(f, "In {base}, {digits} can only be in {cells}"),
        }?;
        match (self.technique, self.placement) {
            (DirectPointing | DirectClaiming, Some(single)) => {
                let cell = single.location.index();
                let homes = super::Unit::homes_of(cell).map(|(unit, _)| unit);
                let like_base = self.base.iter().map(|base| homes[base.index() / 9]);
                write!(f, ", which leaves it one place in {}", and(like_base))
            }
            (DirectHiddenPair | DirectHiddenTriple, Some(single)) => {
                write!(f, ", which leaves {} one place there", single.digit)
            }
            _ => Ok(()),
        }
    }

    fn write_escapes(
        &self,
        f: &mut Formatter<'_>,
        escapes: &[Candidate],
        escape: Escape,
    ) -> fmt::Result {
        if self.technique == Technique::Bug {
            f.write_str("Every cell would have two candidates and every digit two places")?;
        } else {
            let (cells, digits) = (and(locations(self.cells)), and(self.digits().iter()));
            write!(f, "{cells} could swap {digits}")?;
        }
        let facts = or(escapes.iter().copied().map(Fact::on));
        write!(f, ", and the solution would not be unique, unless {facts}")?;
        let own = and(locations(escapes.iter().map(|escape| escape.location.index()).collect()));
        let (unit, helpers) = (and(self.base.iter()), and(locations(self.helpers)));
        let digits = |mask| and(DigitSet(mask).iter());
        match escape {
            Escape::OneCell | Escape::OneDigit => Ok(()),
            Escape::NakedSet(set) => {
                write!(f, ". With {helpers}, that uses up {} in {unit}", digits(set))
            }
            Escape::HiddenSet(set) => {
                write!(f, ". In {unit}, {} then need {helpers} and one of {own}", digits(set))
            }
            Escape::LockedDigit(digit) => {
                write!(f, ". In {unit}, {} can only be in {own}", digits(digit))
            }
        }
    }

    fn conclusion(&self) -> String {
        if let Some(placement) = self.placement {
            return Fact::on(placement).to_string();
        }
        // Cells that lose the same digits are named together.
        let mut groups: Vec<(Vec<Digit>, Vec<Location>)> = Vec::new();
        for victims in self.eliminations.chunk_by(|a, b| a.location == b.location) {
            let digits: Vec<Digit> = victims.iter().map(|victim| victim.digit).collect();
            match groups.iter_mut().find(|(lost, _)| *lost == digits) {
                Some((_, cells)) => cells.push(victims[0].location),
                None => groups.push((digits, vec![victims[0].location])),
            }
        }
        let words = |(digits, cells)| format!("{} cannot be {}", and(cells), or(digits));
        groups.into_iter().map(words).collect::<Vec<_>>().join("; ")
    }
}

/// A line for each link. Its causes are named unless the line above is the only one.
fn write_chain(f: &mut Formatter<'_>, chain: &[Inference]) -> fmt::Result {
    for (index, link) in chain.iter().enumerate() {
        let ground = match (link.ground, link.fact.holds) {
            (Ground::Assumed, _) => {
                write!(f, "\n  if {}", link.fact)?;
                continue;
            }
            (Ground::Cell, true) => "its last candidate".to_owned(),
            (Ground::Cell, false) => "same cell".to_owned(),
            (Ground::Unit(unit), true) => format!("the last place in {unit}"),
            (Ground::Unit(unit), false) => unit.to_string(),
            (Ground::Pattern(technique), _) => technique.to_string(),
        };
        write!(f, "\n    then {} ({ground}", link.fact)?;
        if link.causes != [index - 1] {
            write!(f, ", as {}", and(link.causes.iter().map(|&cause| chain[cause].fact)))?;
        }
        f.write_str(")")?;
    }
    Ok(())
}

fn locations(cells: CellSet) -> impl Iterator<Item = Location> {
    cells.map(|cell| Location(cell as u8))
}

fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, " and ")
}

fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, " or ")
}

fn list(items: impl IntoIterator<Item = impl Display>, before_last: &str) -> String {
    let mut items = items.into_iter().peekable();
    let mut text = String::new();
    while let Some(item) = items.next() {
        if !text.is_empty() {
            text += if items.peek().is_some() { ", " } else { before_last };
        }
        text += &item.to_string();
    }
    text
}
