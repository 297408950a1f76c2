//! The simplest deductions that a board offers, all at once.

use super::Step;
use super::layout::Layout;
use super::marks::{Focus, Marks};
use super::step::all_steps;
use super::techniques::{hidden_single, locked_candidates, naked_single};
use crate::board::{Board, CellSet, Location};

impl Board {
    /// A step for each cell that has one candidate, in reading order.
    ///
    /// ```
    /// let board: gridmill::Board = format!("{:.<81}", "12345678").parse()?;
    /// let steps = board.naked_singles();
    /// assert_eq!(steps.len(), 1);
    /// assert_eq!(steps[0].to_string(), "r1c9 has one candidate left. So r1c9 is 9.");
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn naked_singles(&self) -> Vec<Step> {
        naked_single::steps(&Marks::<Location>::new(self)).collect()
    }

    /// A step for each digit that has one place in some unit: in boxes, then columns, then rows.
    /// A placement that several units force is listed once.
    pub fn hidden_singles(&self) -> Vec<Step> {
        let marks = Marks::<Location>::new(self);
        let mut listed = [CellSet::NONE; 9];
        let is_new = |step: &Step| {
            let listed = &mut listed[step.digits.trailing_zeros() as usize];
            std::mem::replace(listed, *listed | step.cells) != *listed
        };
        (marks.layout.all_units())
            .flat_map(|unit| hidden_single::steps(&marks, unit))
            .filter(is_new)
            .collect()
    }

    /// A step for each case of pointing, then of claiming, that eliminates a candidate.
    pub fn locked_candidates(&self) -> Vec<Step> {
        let marks = Marks::<Location>::new(self);
        all_steps(|take| locked_candidates::search(&marks, Focus::everything(&marks.layout), take))
    }
}
