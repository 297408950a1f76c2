//! Steps in plain words.

mod chains;
mod exclusion;
mod grid;

use std::fmt::{self, Display, Formatter};

use super::step::{Escape, Proof};
use super::{Candidate, Fact, Step, Technique, Unit};
use crate::board::{CellSet, Digit, DigitSet, Location};

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_wing = matches!(self.technique, Technique::XyWing | Technique::XyzWing);
        match &self.proof {
            Proof::Pattern => self.write_pattern(f),
            Proof::Marks(marks) if is_wing => self.write_wing(f, marks),
            Proof::Marks(marks) => return exclusion::write(f, self, marks),
            Proof::Escapes(escapes, escape) => self.write_escapes(f, escapes, *escape),
            Proof::Cycle(chain) => chains::write_cycle(f, self, chain),
            Proof::Contradiction(chain) => chains::write_contradiction(f, chain),
            Proof::Cases(cases) => chains::write_cases(f, self.base, cases),
        }?;
        write!(f, ". So {}.", self.conclusion())?;
        self.chains().try_for_each(|chain| chains::write_links(f, chain, 0))
    }
}

impl Step {
    fn write_pattern(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Technique::*;
        let (base, cover) = (and(self.base.iter()), and(self.cover.iter()));
        let (cells, digits) = (and(locations(self.cells)), and(self.digits().iter()));
        match self.technique {
            LastCell => write!(f, "{cells} is the last empty cell of {base}"),
            HiddenSingle => write!(f, "The digit {digits} has one place left in {base}"),
            NakedSingle => write!(f, "{cells} has one candidate left"),
            Pointing | Claiming | DirectPointing | DirectClaiming => {
                write!(f, "In {base}, the digit {digits} can only be in {cover} ({cells})")
            }
            NakedPair | NakedTriple | NakedQuad => {
                write!(f, "In {base}, {cells} can only hold {digits}")
            }
            XWing | Swordfish | Jellyfish => {
                write!(f, "In {base}, the digit {digits} can only be in {cover}")
            }
            // Only hidden sets get here. The remaining techniques have another kind of `Proof`.
            _ => write!(f, "In {base}, the digits {digits} can only be in {cells}"),
        }?;
        match (self.technique, self.placement) {
            (DirectPointing | DirectClaiming, Some(single)) => {
                let homes = Unit::homes_of(single.location.index());
                let like_base = self.base.iter().map(|base| homes[base.index() / 9].0);
                write!(f, ", which leaves it one place in {}", and(like_base))
            }
            (DirectHiddenPair | DirectHiddenTriple, Some(single)) => {
                write!(f, ", which leaves {} one place there", single.digit)
            }
            _ => Ok(()),
        }
    }

    fn write_wing(&self, f: &mut Formatter<'_>, marks: &[Candidate]) -> fmt::Result {
        let [pivot, tips] = [self.cells, self.helpers].map(|cells| with_candidates(cells, marks));
        let z = self.eliminations[0].digit;
        let holders = locations(self.cells | self.helpers)
            .filter(|&cell| candidates_of(cell, marks).contains(z));
        write!(f, "{pivot} sees {tips}. Whichever digit it holds, {} is {z}", or(holders))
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
            Escape::HiddenSet(set) => write!(
                f,
                ". In {unit}, the digits {} can only be in {helpers} or in {own}, \
                 and those two now have room for just one of them",
                digits(set)
            ),
            Escape::LockedDigit(digit) => {
                write!(f, ". In {unit}, the digit {} can only be in {own}", digits(digit))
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

fn candidates_of(cell: Location, marks: &[Candidate]) -> DigitSet {
    marks.iter().filter(|mark| mark.location == cell).map(|mark| mark.digit).collect()
}

/// Such as `r1c1 {1, 2} and r1c5 {2, 3}`.
fn with_candidates(cells: CellSet, marks: &[Candidate]) -> String {
    and(locations(cells).map(|cell| format!("{cell} {:?}", candidates_of(cell, marks))))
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
