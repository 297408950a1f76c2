//! What a book prints of a row, and its bytes on the way from a worker to the file.

use std::io::{self, Read};

use super::font::Text;
use crate::board::{Board, Grid, Shape, read_groups};
use crate::format::write::cell::Cell;
use crate::format::write::drawing;
use crate::format::write::row::Row;
use crate::logic::{Difficulty, Rating};
use crate::solve::{Engine, Outcome, Solver, Start, Status};
use crate::stop::{NEVER, unstopped};

pub(super) const PUZZLE: &str = "puzzle";

/// The columns that may give a level, the preferred one first.
const LEVELS: [&str; 3] = ["level", "difficulty", "rating"];

/// A longer text is no name of a level.
const LONGEST_LEVEL: usize = 30;

pub(super) struct Entry {
    /// The digits that each cell may take.
    pub(super) puzzle: Vec<u32>,
    /// Empty if there is none.
    pub(super) solution: Grid,
    pub(super) is_unique: bool,
    /// The level, or what is wrong with the puzzle.
    pub(super) remark: Text,
}

impl Entry {
    /// `None` for a record that is no puzzle. The puzzle is solved here whatever the task, since a
    /// solution that was read from a file may be wrong, or one of several.
    pub(super) fn of(row: &Row<'_>, shape: Shape) -> Option<Self> {
        let cell = |wanted: &str| row.cell_named(wanted);

        let of_grid = |grid: &Grid| (drawing::masks(grid), Solver::new().solve_grid(grid));
        let (puzzle, Outcome { status, solution, .. }) = match cell(PUZZLE)? {
            Cell::Board(grid) if grid.has_rules() => {
                row.refuse_rules_of(grid);
                return None;
            }
            Cell::Board(grid) => of_grid(grid),
            Cell::Text(text) => {
                let mut grid = Grid::empty(shape);
                read_groups(&text, grid.cells_mut()).ok()?;
                of_grid(&grid)
            }
            Cell::Pencilmarks(candidates) => {
                let (solver, mut outcome) =
                    (Solver::new().engine(Engine::Scalar), Outcome::UNSOLVABLE);
                let starts = [Some(Start::<Board>::Candidates(candidates))].into_iter();
                unstopped(solver.solve_each(
                    Shape::CLASSIC,
                    starts,
                    std::slice::from_mut(&mut outcome),
                    NEVER,
                ));
                (candidates.0.map(u32::from).into(), outcome)
            }
            _ => return None,
        };
        let remark = match status {
            Status::Unsolvable => Text::ascii("No solution"),
            Status::Multiple => Text::ascii("Several solutions"),
            _ => LEVELS.iter().find_map(|&name| level(name, cell(name)?)).unwrap_or_default(),
        };
        let solution = solution.unwrap_or_else(|| Grid::empty(shape));
        Some(Self { puzzle, solution, is_unique: status == Status::Unique, remark })
    }

    pub(super) fn append_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.puzzle.iter().flat_map(|mask| mask.to_le_bytes()));
        bytes.extend(self.solution.cells());
        bytes.extend([self.is_unique.into(), self.remark.0.len() as u8]);
        bytes.extend(&self.remark.0);
    }

    pub(super) fn read(bytes: &mut impl Read, shape: Shape) -> io::Result<Self> {
        let (mut masks, mut solution) = (vec![[0; 4]; shape.cell_count()], Grid::empty(shape));
        let mut facts = [0; 2];
        bytes.read_exact(masks.as_flattened_mut())?;
        bytes.read_exact(solution.cells_mut())?;
        bytes.read_exact(&mut facts)?;
        let [is_unique, length] = facts;
        let mut remark = Text(vec![0; length.into()]);
        bytes.read_exact(&mut remark.0)?;
        let puzzle = masks.into_iter().map(u32::from_le_bytes).collect();
        Ok(Self { puzzle, solution, is_unique: is_unique != 0, remark })
    }
}

/// The words for a cell of one of the columns of [`LEVELS`], if it has any that can be drawn.
fn level(column: &str, cell: Cell<'_>) -> Option<Text> {
    let words = match cell {
        Cell::Rating(rating) => band(rating)?.into(),
        // Other data sets have ratings too, such as counts of guesses, but do not spell them as 7.2.
        Cell::Text(text) | Cell::Json(text) if column == "rating" => {
            band(text.parse().ok().filter(|rating: &Rating| rating.to_string() == text)?)?.into()
        }
        Cell::Text(text) | Cell::Json(text) if text.parse::<f64>().is_ok() => {
            format!("Level {text}")
        }
        Cell::Text(text) => text.trim().to_owned(),
        _ => return None,
    };
    let mut text = Text::new(&words).ok().filter(|text| text.0.len() <= LONGEST_LEVEL)?;
    text.0.first_mut()?.make_ascii_uppercase();
    Some(text)
}

fn band(rating: Rating) -> Option<&'static str> {
    Difficulty::ALL.into_iter().find(|band| band.ratings().contains(&rating)).map(Difficulty::name)
}
