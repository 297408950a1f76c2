//! What a book prints of a row, as it goes from a worker to the file.

use serde::{Deserialize, Serialize};

use super::kind::PuzzleKind;
use crate::board::{Board, Grid, GridError, Key, Rules, Shape, read_groups};
use crate::format::write::cell::Cell;
use crate::format::write::drawing::{
    self, LARGEST_DIGIT, LARGEST_LABEL, LARGEST_PENCILMARK, Look, Numeral,
};
use crate::format::write::figures::{Figure, Picture};
use crate::format::write::row::Row;
use crate::logic::{Difficulty, Rating};
use crate::solve::{Outcome, Solver, Status};

pub(super) const PUZZLE: &str = "puzzle";

/// The columns that may give a level, the preferred one first.
const LEVELS: [&str; 3] = ["level", "difficulty", "rating"];

/// On its way it is a line of JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) kind: PuzzleKind,
    /// Empty if it has none.
    pub(super) level: String,
    /// The key of the word for a puzzle that is not unique.
    pub(super) fault: Option<String>,
    /// How far the puzzle's smallest text can grow, in the units of a drawing.
    pub(super) room_for_text: i32,
    /// A text that spells the puzzle's shape and rules.
    grid: String,
    /// The digits that each cell may take, if the puzzle is given in that way.
    pencilmarks: Option<Vec<u32>>,
    /// A character for each cell, from `A` for a blank. All are blank if there is none.
    solution: String,
}

impl Entry {
    /// `None` for a record that is no puzzle. The puzzle is solved here whatever the task, since a
    /// solution that was read from a file may be wrong, or one of several.
    pub(super) fn of(row: &Row<'_>, usual: Shape) -> Option<Self> {
        let (grid, pencilmarks) = match row.cell_named(PUZZLE)? {
            Cell::Board(grid) => (grid.clone(), None),
            Cell::Text(text) => {
                let mut grid = Grid::empty(row.record.grid().map_or(usual, Grid::shape));
                read_groups(&text, grid.cells_mut()).ok()?;
                (grid, None)
            }
            Cell::Pencilmarks(candidates) => (Grid::empty(Shape::CLASSIC), Some(candidates)),
            _ => return None,
        };
        let picture = Picture::of(grid.shape(), rules_of(&grid), Look::SCREEN);
        let picture = picture.inspect_err(|&rule| row.refuse_rule(rule)).ok()?;
        let has_labels = picture.figures.iter().any(|it| matches!(it, Figure::Label { .. }));
        let (Outcome { status, solution, .. }, room_for_text) = match pencilmarks {
            None => {
                let room = if has_labels { LARGEST_LABEL } else { LARGEST_DIGIT };
                (Solver::new().solve_here(&grid), room)
            }
            Some(candidates) => {
                let outcome =
                    Solver::new().solve_candidates::<Board, _>(Shape::CLASSIC.into(), candidates);
                (outcome, LARGEST_PENCILMARK)
            }
        };
        let solution = solution.unwrap_or_else(|| Grid::empty(grid.shape()));
        let level = LEVELS.iter().find_map(|&name| level(name, row.cell_named(name)?));
        Some(Self {
            kind: PuzzleKind::of(grid.shape(), rules_of(&grid)),
            level: level.unwrap_or_default(),
            fault: match status {
                Status::Unsolvable => Some("no-solution".into()),
                Status::Multiple => Some("several-solutions".into()),
                _ => None,
            },
            room_for_text,
            grid: if grid.has_rules() { grid.to_fpuzzles() } else { grid.to_string() },
            pencilmarks: pencilmarks.map(|it| it.0.map(u32::from).into()),
            solution: solution.cells().iter().map(|cell| char::from(b'A' + cell)).collect(),
        })
    }

    /// The lines and the digits of the puzzle, or of its answer.
    pub(super) fn drawing(
        &self,
        look: Look,
        is_answer: bool,
    ) -> Result<(Vec<Figure>, Vec<Numeral>), GridError> {
        let grid: Grid = self.grid.parse()?;
        let (shape, rules) = (grid.shape(), rules_of(&grid));
        let picture = Picture::of(shape, rules, look).expect("a worker has drawn it before");
        let has_cages = rules.of(Key::Cage).next().is_some();
        let masks = self.pencilmarks.clone().unwrap_or_else(|| drawing::masks(&grid));
        let marks = if is_answer {
            // An answer has no room for pencilmarks.
            let clue = |&mask: &u32| if mask.is_power_of_two() { mask } else { shape.any_digit() };
            let clues = Vec::from_iter(masks.iter().map(clue));
            let solution = Vec::from_iter(self.solution.bytes().map(|sign| sign - b'A'));
            drawing::marks(&clues, &Grid::from_cells(shape, &solution)?, look, has_cages)
        } else {
            drawing::marks(&masks, &Grid::empty(shape), look, has_cages)
        };
        Ok((picture.figures, marks))
    }
}

fn rules_of(grid: &Grid) -> &Rules {
    static CLASSIC: Rules = Rules::NONE;
    grid.rules().map_or(&CLASSIC, |rules| rules)
}

/// The text for a cell of one of the columns of [`LEVELS`], if it has any.
fn level(column: &str, cell: Cell<'_>) -> Option<String> {
    let text = match cell {
        Cell::Rating(rating) => band(rating)?.into(),
        // Other data sets have ratings too, such as counts of guesses, but do not spell them as 7.2.
        Cell::Text(text) | Cell::Json(text) if column == "rating" => {
            band(text.parse().ok().filter(|rating: &Rating| rating.to_string() == text)?)?.into()
        }
        Cell::Integer(number) if column != "rating" => number.to_string(),
        Cell::Json(text) if text.parse::<f64>().is_ok() => text.into_owned(),
        Cell::Text(text) => text.trim().to_owned(),
        _ => return None,
    };
    Some(text).filter(|text| !text.is_empty())
}

fn band(rating: Rating) -> Option<&'static str> {
    Difficulty::ALL.into_iter().find(|band| band.ratings().contains(&rating)).map(Difficulty::name)
}
