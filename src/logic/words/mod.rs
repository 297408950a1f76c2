//! Steps in plain words.

mod chains;
mod exclusion;
mod grid;
mod rules;

use std::fmt::{self, Display, Formatter, Write};

use super::candidate::digit_name;
use super::layout::Layout;
use super::mask::ones;
use super::step::{Escape, Fault, Proof};
use super::unit::Units;
use super::{Candidate, Fact, Place, Step, Technique};
use crate::board::IndexSet;

pub(super) use rules::subject;

impl<L: Place> Display for Step<L> {
    // So that other crates share one copy.
    #[inline(never)]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_wing = matches!(self.technique, Technique::XyWing | Technique::XyzWing);
        match &self.proof {
            Proof::Pattern => self.write_pattern(f),
            Proof::Marks(marks) if is_wing => self.write_wing(f, marks),
            Proof::Marks(marks) => return exclusion::write(f, self, marks),
            Proof::Escapes(escapes, escape) => self.write_escapes(f, escapes, *escape),
            Proof::Cycle(chain) => chains::write_cycle(f, self, chain),
            Proof::Contradiction(chain) => chains::write_contradiction(f, chain),
            Proof::Cases(cases) => chains::write_cases(f, &self.layout, self.base, cases),
            Proof::Sum(sum) => rules::write_sum(f, self, sum),
            Proof::Fault(fault) => return self.write_fault(f, *fault),
            Proof::Rule(key, value) => rules::write_plain(f, self, *key, *value),
            Proof::DeadEnd(dead_end) => return write!(f, "Now {dead_end}."),
            Proof::Undo(guess) => {
                write!(f, "Take back the guess that {}, and all that followed", Fact::on(*guess))
            }
        }?;
        let word = if self.technique == Technique::Guess { "Guess that" } else { "So" };
        write!(f, ". {word} {}.", self.conclusion())?;
        self.chains().try_for_each(|chain| chains::write_links(f, &self.layout, chain, 0))
    }
}

impl<L: Place> Step<L> {
    fn write_pattern(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Technique::*;
        let (base, cover) = (units(&self.layout, self.base), units(&self.layout, self.cover));
        let (cells, digits) = (and(locations::<L>(self.cells)), and(digits(self.digits)));
        match self.technique {
            LastCell => write!(f, "{cells} is the last empty cell of {base}"),
            HiddenSingle => write!(f, "The digit {digits} has one place left in {base}"),
            NakedSingle => write!(f, "{cells} has one candidate left"),
            Guess => {
                write!(f, "No single is left, and {cells} can be {}", or(self::digits(self.digits)))
            }
            Reveal => write!(f, "No technique finds a step here, but a search finds a solution"),
            Pointing | Claiming | DirectPointing | DirectClaiming if self.cover.is_empty() => {
                let places = or(locations::<L>(self.cells));
                write!(
                    f,
                    "In {base}, the digit {digits} can only be in {places}, which rules it out of each cell that sees them all"
                )
            }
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
                let like_base = |base| self.layout.home_like(single.location.cell(), base);
                let home = self.base.filter_map(like_base).collect();
                write!(
                    f,
                    "{} it one place in {}",
                    if self.cover.is_empty() { " and leaves" } else { ", which leaves" },
                    units(&self.layout, home)
                )
            }
            (DirectHiddenPair | DirectHiddenTriple, Some(single)) => {
                write!(f, ", which leaves {} one place there", digit_name(single.indices().1))
            }
            _ => Ok(()),
        }
    }

    fn write_wing(&self, f: &mut Formatter<'_>, marks: &[Candidate<L>]) -> fmt::Result {
        let [pivot, tips] = [self.cells, self.helpers].map(|cells| with_candidates(cells, marks));
        let z = self.eliminations[0].indices().1;
        let holders = locations::<L>(self.cells | self.helpers)
            .filter(|&cell| candidates_of(cell, marks) >> z & 1 == 1);
        write!(
            f,
            "{pivot} sees {tips}. Whichever digit it holds, {} is {}",
            or(holders),
            digit_name(z)
        )
    }

    fn write_escapes(
        &self,
        f: &mut Formatter<'_>,
        escapes: &[Candidate<L>],
        escape: Escape,
    ) -> fmt::Result {
        if self.technique == Technique::Bug {
            f.write_str("Every cell would have two candidates and every digit two places")?;
        } else {
            let (cells, digits) = (and(locations::<L>(self.cells)), and(digits(self.digits)));
            write!(f, "{cells} could swap {digits}")?;
        }
        let facts = or(escapes.iter().copied().map(Fact::on));
        write!(f, ", and the solution would not be unique, unless {facts}")?;
        let own =
            and(locations::<L>(escapes.iter().map(|escape| escape.location.cell()).collect()));
        let (unit, helpers) = (units(&self.layout, self.base), and(locations::<L>(self.helpers)));
        let digits = |mask| and(digits(mask));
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

    fn write_fault(&self, f: &mut Formatter<'_>, fault: Fault<L>) -> fmt::Result {
        let (cell, digit) = (and(self.cells()), and(digits(self.digits)));
        match fault {
            Fault::ChangedClue(clue) => {
                write!(f, "{cell} is a clue, so it stays {}.", digit_name(usize::from(clue) - 1))
            }
            Fault::WrongDigit(Some(peer)) => {
                write!(f, "{cell} is not {digit}, and it clashes with {peer}.")
            }
            Fault::WrongDigit(None) => write!(f, "{cell} is not {digit}."),
            Fault::Pencilmarks => write!(f, "The pencilmarks of {cell} lack the right digit."),
        }
    }

    fn conclusion(&self) -> String {
        if let Some(placement) = self.placement {
            return Fact::on(placement).to_string();
        }
        // Cells that lose the same digits are named together.
        let mut groups: Vec<(Vec<char>, Vec<L>)> = Vec::new();
        for victims in self.eliminations.chunk_by(|a, b| a.location == b.location) {
            let digits = Vec::from_iter(victims.iter().map(|it| digit_name(it.indices().1)));
            match groups.iter_mut().find(|(lost, _)| *lost == digits) {
                Some((_, cells)) => cells.push(victims[0].location),
                None => groups.push((digits, vec![victims[0].location])),
            }
        }
        let words = |(digits, cells)| format!("{} cannot be {}", and(cells), or(digits));
        groups.into_iter().map(words).collect::<Vec<_>>().join("; ")
    }
}

fn candidates_of<L: Place>(cell: L, marks: &[Candidate<L>]) -> u32 {
    marks.iter().filter(|mark| mark.location == cell).fold(0, |all, it| all | 1 << it.indices().1)
}

/// Such as `r1c1 {1, 2} and r1c5 {2, 3}`.
fn with_candidates<L: Place>(cells: L::Cells, marks: &[Candidate<L>]) -> String {
    and(locations(cells).map(|cell| format!("{cell} {}", braced(candidates_of(cell, marks)))))
}

fn locations<L: Place>(cells: L::Cells) -> impl Iterator<Item = L> {
    cells.map(L::of_cell)
}

fn digits(mask: u32) -> impl Iterator<Item = char> {
    ones(mask).map(digit_name)
}

fn braced(mask: u32) -> String {
    format!("{{{}}}", list(digits(mask), ", "))
}

fn units(layout: &impl Layout, units: Units) -> String {
    and(units.map(|unit| layout.name(unit)))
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
        let _ = write!(text, "{item}");
    }
    text
}
