//! Shows early that no later step will raise a rating.
//!
//! Two fifths of the work on a typical puzzle comes after its hardest step. A *preview* does that part on
//! marks of its own, with only singles and forcing chains, and takes all the victims of a search at once.
//!
//! Other steps cannot spoil such a chain: it stays, or singles reach its victim. So while the preview is
//! ahead, the real solve has a step that is no harder than the preview's, and takes no harder one. The
//! same is not true of unique loops or of dynamic chains, so the preview only copies those.

use super::marks::{Focus, Marks};
use super::techniques::forcing_victims;
use super::{Place, Rating, Step, Technique};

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
        // Elsewhere it fails too often to pay.
        if !L::IS_BOARD
            || !(Technique::ForcingXChain.base()..Technique::DynamicChains.base()).contains(&rating)
        {
            return false;
        }
        let (own, tried) = self.stuck.get_or_insert_with(|| (marks.clone(), Rating::ZERO));
        let mut changed =
            if *tried == Rating::ZERO { Focus::everything(&own.layout) } else { Focus::nothing() };
        step.apply_to(own, &mut changed);
        let is_news = std::mem::replace(tried, rating) < rating || changed != Focus::nothing();
        is_news && advance(own, changed, rating)
    }
}

/// True if it fills the grid.
fn advance<L: Place>(marks: &mut Marks<L>, mut changed: Focus<L>, rating: Rating) -> bool {
    loop {
        marks.place_singles(true, &mut changed);
        changed = Focus::nothing();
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
