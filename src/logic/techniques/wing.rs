//! XY-wing and XYZ-wing.
//!
//! A *pivot* cell has the candidates X and Y. Two of its peers, the *tips*, have X and Z, and Y and
//! Z. Whichever digit the pivot takes, one of the tips holds Z, or in an XYZ-wing the pivot itself
//! may. So a cell that sees all those places for Z cannot hold it.

use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, only_one};
use crate::logic::{Place, Step, Technique};

/// The pivot of an XY-wing has two candidates. That of an XYZ-wing has Z as a third.
pub(super) fn find<L: Place>(
    marks: &Marks<L>,
    focus: Focus<L>,
    pivot_size: usize,
) -> Option<Step<L>> {
    let technique = [Technique::XyWing, Technique::XyzWing][pivot_size - 2];
    let at_least = marks.with_at_least();
    let bivalue = at_least[1] - at_least[2];
    let near_new_tips =
        (bivalue & focus.cells).fold(focus.cells, |near, tip| near | marks.layout.peers(tip));
    ((at_least[pivot_size - 1] - at_least[pivot_size]) & near_new_tips).find_map(|pivot| {
        let own = marks.digits(pivot);
        let [one, two] = ones(own).fold([L::Cells::default(); 2], |[one, two], digit| {
            [one | marks.cells(digit), two | one & marks.cells(digit)]
        });
        let sharing = if pivot_size == 2 { one - two } else { two };
        let mut tips = bivalue & sharing & marks.layout.peers(pivot);
        while let Some(first) = tips.next() {
            for second in tips {
                let (one, other) = (marks.digits(first), marks.digits(second));
                let Some(z) = only_one(one & other).filter(|z| one ^ other == own & !(1 << z))
                else {
                    continue;
                };
                let helpers = L::Cells::only(first) | L::Cells::only(second);
                let holders = (helpers | L::Cells::only(pivot)) & marks.cells(z);
                let step = Step {
                    helpers,
                    ..Step::new(marks, technique, L::Cells::only(pivot), one | other)
                };
                if let Some(step) =
                    step.eliminating(marks.among(marks.layout.common_peers(holders), 1 << z))
                {
                    return Some(step.showing(marks));
                }
            }
        }
        None
    })
}
