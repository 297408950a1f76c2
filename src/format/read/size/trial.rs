//! One reading of a sample, and how much sense it makes.

use std::cmp::Reverse;
use std::sync::Arc;

use super::sample::{Ending, Sample};
use crate::board::{Grid, Shape};
use crate::error::Remedy;
use crate::format::boxes::fitting_shapes;
use crate::format::read::cell::is_large;
use crate::format::read::emit::Emitter;
use crate::format::read::error::ReadError;
use crate::format::read::field::{is_credible, may_be_id};
use crate::format::read::findings::Findings;
use crate::format::read::lines::Lines;
use crate::format::read::options::Options;
use crate::format::read::reader::Text;
use crate::format::read::sink::{LineSyntax, Sink};
use crate::format::read::symbols::Symbols;
use crate::format::{Flaw, Puzzle, Record};

/// Reads a text in the input's format.
pub(super) type ReadText<'a> = &'a dyn Fn(&mut Text<'_>) -> Result<(), ReadError>;

pub(super) struct Trial {
    pub(super) shape: Shape,
    pub(super) symbols: Option<Symbols>,
    records: Vec<Record>,
    /// The records that are puzzles of this size beyond chance.
    credible: usize,
    /// Those that fit this size, even if their clues clash or their role is in doubt.
    plausible: usize,
}

impl Trial {
    pub(super) fn run(
        sample: &Sample<'_>,
        shape: Shape,
        symbols: Option<Symbols>,
        read: ReadText<'_>,
        of_input: &Options,
    ) -> Self {
        let options = &Options {
            shape,
            symbols: symbols.clone(),
            column: of_input.column.clone(),
            solution_column: of_input.solution_column.clone(),
            solutions: true,
            pencilmarks: true,
            is_cut_off: sample.ending != Ending::Input,
            ..Options::default()
        };
        let trial = Self { shape, symbols, records: Vec::new(), credible: 0, plausible: 0 };
        let (mut judge, findings) = (Judge { trial, text: sample.text }, &mut Findings::default());
        let result = {
            let mut emitter = Emitter::new(&mut judge);
            emitter.is_trial = true;
            let mut text = Text { lines: sample.lines(), options, emitter, findings };
            let result = read(&mut text);
            text.emitter.finish(result)
        };
        // Only a reading that has found boards asks which column or which digits are meant.
        if let Err(ReadError::Refused { remedy, .. }) = result {
            judge.trial.plausible +=
                usize::from(matches!(remedy, Some(Remedy::ChooseColumn | Remedy::ChooseSymbols)));
        }
        judge.trial
    }

    /// Whether no other reading need be tried. One 9x9 puzzle is enough, whatever else there is.
    pub(super) fn is_convincing(&self) -> bool {
        let total = self.records.len();
        if self.shape == Shape::CLASSIC {
            self.credible > 0
                || self.records.iter().filter(|record| record.flaw().is_none()).count() * 2 > total
        } else {
            self.credible > 0 && self.credible * 4 >= total * 3
        }
    }

    /// A score for comparing readings: first the cells in credible puzzles, then more plausible
    /// records, then fewer other records. A few hits among many misses count for nothing.
    pub(super) fn merit(&self) -> (usize, usize, Reverse<usize>) {
        let total = self.records.len();
        let credible = if self.credible * 4 >= total { self.credible } else { 0 };
        let plausible = if self.plausible * 2 >= total { self.plausible } else { 0 };
        if credible + plausible == 0 {
            return (0, 0, Reverse(0));
        }
        (
            credible * self.shape.cell_count(),
            plausible,
            Reverse(total.saturating_sub(self.plausible)),
        )
    }

    pub(super) fn has_merit(&self) -> bool {
        !matches!(self.merit(), (0, 0, _))
    }

    /// A size above 9 that the flaw of some record names as its real size.
    pub(super) fn large_size_named(&self) -> Option<Shape> {
        self.records.iter().find_map(|record| match record.flaw()? {
            &Flaw::OtherSize { found, .. } => {
                Shape::of_size(found).filter(|&shape| is_large(shape))
            }
            _ => None,
        })
    }

    /// Whether a record is invalid, and cannot be the first rows of some grid.
    pub(super) fn has_whole_damaged_record(&self) -> bool {
        self.records.iter().filter_map(Record::flaw).any(|flaw| match flaw {
            Flaw::Rows { .. } | Flaw::RowRun { .. } | Flaw::RowLength { .. } => false,
            Flaw::Length { found, .. } => !Shape::SIZES.contains(found),
            _ => !flaw.is_wholesale(),
        })
    }

    /// Another shape of this size that the grids fit, if some of them clash under `chosen`.
    pub(super) fn shape_in_place_of(&self, chosen: Shape) -> Option<Shape> {
        if chosen == Shape::CLASSIC {
            return None;
        }
        let grids = self.records.iter().flat_map(|record| [record.grid(), record.given_solution()]);
        let fits = grids.flatten().map(|grid| fitting_shapes(grid).collect::<Vec<_>>());
        let common = fits.filter(|shapes| !shapes.is_empty()).reduce(|mut common, shapes| {
            common.retain(|shape| shapes.contains(shape));
            common
        })?;
        common.first().copied().filter(|_| !common.contains(&chosen))
    }
}

struct Judge<'a> {
    trial: Trial,
    text: &'a [u8],
}

impl Judge<'_> {
    fn is_credible(&self, grid: &Grid) -> bool {
        // Sixteen zeros and nothing else are an empty grid rather than an id.
        is_credible(grid, self.text) || self.text.trim_ascii() == [b'0'; 16]
    }

    fn is_plausible(&self, puzzle: &Puzzle) -> bool {
        match puzzle {
            // A 9x9 line with cells too many fits a large size, but has none of its larger digits.
            Puzzle::Grid(grid) if is_large(grid.shape()) => {
                grid.cells().iter().any(|&cell| cell > 9)
            }
            Puzzle::Grid(grid) => !may_be_id(grid, self.text),
            Puzzle::Pencilmarks(_) => true,
            Puzzle::Invalid(flaw) => {
                flaw.shows_other_digits()
                    || matches!(**flaw, Flaw::TwoPuzzles(_) | Flaw::Variant(_))
            }
        }
    }
}

impl Sink for Judge<'_> {
    fn appetite(&self) -> usize {
        1 << 10
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        for record in records {
            let is_credible = record.grid().is_some_and(|grid| self.is_credible(grid));
            self.trial.credible += usize::from(is_credible);
            self.trial.plausible += usize::from(is_credible || self.is_plausible(&record.puzzle));
            self.trial.records.push(record);
            if is_credible && self.trial.shape == Shape::CLASSIC {
                return Err(ReadError::Stopped);
            }
        }
        Ok(())
    }

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError> {
        let mut records = Vec::new();
        syntax.parse(lines, &mut records);
        self.records(records)
    }
}
