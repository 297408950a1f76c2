//! Shows early that no later step will raise a rating.
//!
//! Two fifths of the work on a typical puzzle comes after its hardest step. A *preview* does that part on
//! marks of its own, with only singles and forcing chains, and takes all the victims of a search at once.
//!
//! Other steps cannot spoil such a chain: it stays, or singles reach its victim. So while the preview is
//! ahead, the real solve has a step that is no harder than the preview's, and takes no harder one. The
//! same is not true of unique loops or of dynamic chains, so the preview only copies those.

use super::layout::Layout;
use super::marks::{Focus, Marks};
use super::mask::ones;
use super::techniques::forcing_victims;
use super::{Candidate, Place, Rating, Step, Technique};

pub(super) struct Preview<L: Place> {
    /// Its marks, and the rating at which it got stuck on them.
    stuck: Option<(Marks<L>, Rating)>,
}

impl<L: Place> Preview<L> {
    pub(super) fn new() -> Self {
        Self { stuck: None }
    }

    /// Whether the puzzle can be finished within the `rating` so far. `marks` are those after the `step`.
    #[inline]
    pub(super) fn finishes(&mut self, marks: &Marks<L>, step: &Step<L>, rating: Rating) -> bool {
        if rating < Technique::ForcingXChain.base() {
            return false;
        }
        let (own, tried) = self.stuck.get_or_insert_with(|| (marks.clone(), Rating::ZERO));
        let mut changed =
            if *tried == Rating::ZERO { Focus::everything(&own.layout) } else { Focus::nothing() };
        own.apply(step, &mut changed);
        let is_news = std::mem::replace(tried, rating) < rating || changed != Focus::nothing();
        is_news && advance(own, changed, rating)
    }
}

/// True if it fills the grid.
fn advance<L: Place>(marks: &mut Marks<L>, mut changed: Focus<L>, rating: Rating) -> bool {
    loop {
        place_singles(marks, &mut changed);
        if marks.is_full() {
            return true;
        }
        let victims = forcing_victims(marks, rating);
        if victims.is_empty() {
            return false;
        }
        victims.into_iter().for_each(|victim| marks.eliminate(victim, &mut changed));
    }
}

fn place_singles<L: Place>(marks: &mut Marks<L>, changed: &mut Focus<L>) {
    loop {
        let [some, several, ..] = marks.with_at_least();
        if some != several {
            for cell in some - several {
                let digit = marks.digits(cell).trailing_zeros() as usize;
                marks.place(Candidate::at(cell, digit), changed);
            }
            continue;
        }
        let hidden = changed.find_in_units(|unit| {
            let digit = ones(marks.with_places(unit, 1)).next()?;
            let slot = marks.places(unit, digit).trailing_zeros() as usize;
            Some(Candidate::at(marks.layout.cell_at(unit, slot), digit))
        });
        let Some(hidden) = hidden else { return };
        marks.place(hidden, changed);
    }
}
