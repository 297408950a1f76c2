//! Which of the groups of cells in a reply are attempts at a grid.

use super::lines::{Cell, Label};
use crate::board::Grid;

#[derive(Clone, Debug)]
pub(super) enum Attempt {
    Whole(Grid),
    Damaged,
}

impl Attempt {
    pub(super) fn whole(self) -> Option<Grid> {
        match self {
            Self::Whole(grid) => Some(grid),
            Self::Damaged => None,
        }
    }
}

/// Where in a reply some cells stand.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// That of their rows, and whether it stands right before the cells.
    pub(super) label: Label,
    pub(super) follows_label: bool,
    /// What the line above them calls them.
    pub(super) heading: Label,
    /// Whether the reply may have been cut off after them.
    pub(super) is_cut: bool,
}

pub(super) struct Judge<'a> {
    puzzle: &'a Grid,
    size: usize,
    last: Option<Attempt>,
    has_copy: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn new(puzzle: &'a Grid) -> Self {
        Self { puzzle, size: puzzle.shape().size(), last: None, has_copy: false }
    }

    /// The last attempt, or else a copy of the puzzle if that is to count.
    pub(super) fn verdict(self, counts_copy: bool) -> Option<Attempt> {
        let copy = || (counts_copy && self.has_copy).then(|| Attempt::Whole(self.puzzle.clone()));
        self.last.or_else(copy)
    }

    pub(super) fn see(&mut self, cells: &[Cell], setting: Setting) {
        let digits: Vec<u8> = cells.iter().map(|cell| cell.digit).collect();
        let is_whole = digits.len() == self.size * self.size;
        let groups = || cells.chunk_by(|_, next| !next.starts_group).map(<[Cell]>::len);
        let has_rows = groups().any(|length| length >= self.size);
        if self.is_copy(&digits) {
            self.has_copy |= is_whole;
        } else if (is_whole || self.is_piece(&digits, setting))
            && !self.is_check(&digits, setting, is_whole || has_rows)
        {
            let is_ragged = groups().count() == self.size && groups().any(|it| it != self.size);
            let grid = Grid::from_cells(self.puzzle.shape(), &digits).ok();
            let grid = grid.filter(|grid| !is_ragged && grid.clue_count() > 0);
            self.last = Some(grid.map_or(Attempt::Damaged, Attempt::Whole));
        }
    }

    /// Whether the cells are the puzzle or its start. Unless they are a whole grid, only the order
    /// of the clues is compared, since blanks may be written as spaces.
    fn is_copy(&self, digits: &[u8]) -> bool {
        let puzzle = self.puzzle.cells();
        if !puzzle.contains(&0) || digits.len() == puzzle.len() {
            return puzzle.contains(&0) && digits == puzzle;
        }
        let mut clues = puzzle.iter().filter(|&&clue| clue > 0);
        digits.iter().filter(|&&digit| digit > 0).all(|digit| clues.next() == Some(digit))
            && (clues.next().is_none() || digits.contains(&0))
    }

    /// Whether cells that are no whole grid are enough like one to have been meant as one.
    fn is_piece(
        &self,
        digits: &[u8],
        Setting { label, follows_label, is_cut, .. }: Setting,
    ) -> bool {
        let size = self.size;
        let strays = digits.iter().filter(|&&digit| usize::from(digit) > size).count();
        let fewest = match label {
            Label::Row(_) if follows_label => size,
            _ if !is_cut || strays > 1 => 2 * size,
            Label::None => 2,
            _ => size + 1,
        };
        let different = |digits: &[u8]| {
            let seen = digits.iter().fold(0u32, |seen, &digit| seen | 1 << digit.min(31));
            (seen >> 1).count_ones() as usize
        };
        // Among words, a date or a long number is far likelier than a grid that starts badly.
        let is_likely = || {
            label != Label::Words
                || digits.len().abs_diff(size * size) < size
                || different(&digits[..size]) + 1 >= size && self.keeps_most_clues(digits)
        };
        // A list of sums has few different digits.
        digits.len() >= fewest && different(digits) >= digits.len().min(3) && is_likely()
    }

    fn keeps_most_clues(&self, digits: &[u8]) -> bool {
        let clues = self.puzzle.cells().iter().zip(digits).filter(|(clue, _)| **clue > 0);
        3 * clues.clone().filter(|(clue, digit)| clue == digit).count() >= 2 * clues.count()
    }

    /// Whether the cells only go over the last attempt again, or list the digits or the moves.
    fn is_check(&self, digits: &[u8], setting: Setting, has_rows: bool) -> bool {
        let (size, shape) = (self.size, self.puzzle.shape());
        let is_labelled = setting.label != Label::None;
        let is_under_columns = !is_labelled && setting.heading == Label::ColumnOrBox;
        let rows = || digits.chunks(size);
        let Some(Attempt::Whole(last)) = &self.last else {
            return is_labelled && rows().all(|row| counts_up(row.iter().copied()));
        };
        if is_under_columns && !self.keeps_most_clues(digits) {
            return true;
        } else if !digits.len().is_multiple_of(size) {
            return false;
        } else if rows().all(|row| counts_up(row.iter().copied())) {
            return is_labelled || rows().len() != size;
        }
        let may_be_others = match setting.label {
            Label::Row(_) => false,
            Label::None => is_under_columns || !has_rows,
            Label::Words | Label::ColumnOrBox => true,
        };
        let units = match (is_labelled && rows().len() < size, may_be_others) {
            // A grid that lacks just one row is no spot check.
            _ if rows().len() + 1 == size => return false,
            (false, false) => return false,
            (true, false) => 0..size,
            (true, true) => 0..3 * size,
            (false, true) => size..3 * size,
        };
        let is_unit = |row: &[u8], unit: usize| {
            let cells = last.cells().iter().zip(shape.units_of_cells());
            let own = cells.filter(|(_, units)| usize::from(units[unit / size]) == unit);
            own.zip(row).all(|((own, _), digit)| *digit == 0 || own == digit)
        };
        rows().all(|row| units.clone().any(|unit| is_unit(row, unit)))
    }
}

pub(super) fn counts_up(numbers: impl Iterator<Item = u8>) -> bool {
    numbers.is_sorted_by(|&before, &after| before.checked_add(1) == Some(after))
}
