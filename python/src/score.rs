//! Grading a model's answers to puzzles of any mix of sizes.

use std::sync::atomic::Ordering;

use gridmill::score::{Answers, Key, Mark, Marks, Scores, Ungradable};
use gridmill::{Grid, Shape};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::items::{self, parse_shape};
use crate::puzzles::{bad_row, named_variant};
use crate::workers::Workers;

/// So many small puzzles are graded in some tens of milliseconds at most.
const BLOCK: usize = 64;

struct Row {
    puzzle: Grid,
    solution: Option<Grid>,
    reply: Reply,
}

enum Reply {
    Board(Option<Grid>),
    Text(String),
    Json(String),
}

/// The marks of each row. A puzzle with no solution has none.
#[pyclass(frozen, module = "gridmill._native")]
pub struct Grades {
    rows: Vec<(Shape, Option<Marks>)>,
    scores: Scores,
}

/// `variants` is a column of a data set, so what names no rules is passed over.
#[pyfunction]
#[pyo3(signature = (puzzles, replies, solutions, groups, r#box, variants, workers))]
pub fn score(
    puzzles: &Bound<'_, PyList>,
    replies: &Bound<'_, PyList>,
    solutions: Option<&Bound<'_, PyList>>,
    groups: Option<Vec<String>>,
    r#box: Option<&str>,
    variants: Option<Vec<String>>,
    workers: Workers,
) -> PyResult<Grades> {
    let (py, preferred) = (puzzles.py(), r#box.map(parse_shape).transpose()?);
    let mut rows = Vec::with_capacity(puzzles.len());
    for (row, (puzzle, reply)) in puzzles.iter().zip(replies).enumerate() {
        let puzzle = items::parse_any(&puzzle, preferred).map_err(|why| bad_row(row, &why))?;
        let names = variants.as_ref().and_then(|all| named_variant(&all.get(row).cloned()).ok());
        let puzzle = puzzle
            .with_variant(names.unwrap_or_default())
            .map_err(|why| bad_row(row, &why.to_string()))?;
        let shape = puzzle.shape();
        let solution = solutions.map(|all| all.get_item(row)).transpose()?;
        // An empty grid stands for one that is damaged.
        let solution = (solution.filter(|item| !items::is_missing(item)))
            .map(|item| items::parse_as(&item, shape).unwrap_or_else(|_| Grid::empty(shape)));
        rows.push(Row { puzzle, solution, reply: Reply::of(&reply, shape)? });
        py.check_signals()?;
    }

    let mut graded: Vec<_> = rows.iter().map(|row| (row.puzzle.shape(), None)).collect();
    let grade = |first: usize, graded: &mut [(Shape, _)], stop: &(dyn Fn() -> bool + Sync)| {
        for (number, (_, marks)) in (first..).zip(graded).take_while(|_| !stop()) {
            *marks = rows[number].grade(stop).map_err(|why| bad_row(number, &why.to_string()))?;
        }
        Ok(())
    };
    // A reward function grades a few replies at a time, which take less than starting a thread.
    if rows.len() <= BLOCK
        && rows.iter().all(|row| row.puzzle.shape().size() <= 9 && !row.puzzle.has_rules())
    {
        py.detach(|| grade(0, &mut graded, &|| false))?;
    } else {
        let size = workers.block_size(rows.len(), BLOCK);
        workers.run(py, graded.chunks_mut(size).enumerate(), |(block, graded), stop| {
            grade(block * size, graded, &|| stop.load(Ordering::Relaxed))
        })?;
    }

    let (mut scores, mut groups) = (Scores::default(), groups.into_iter().flatten());
    for (_, marks) in &graded {
        let group = groups.next();
        if let Some(marks) = marks {
            scores.add(marks, group);
        }
    }
    Ok(Grades { rows: graded, scores })
}

impl Reply {
    fn of(item: &Bound<'_, PyAny>, shape: Shape) -> PyResult<Self> {
        Ok(if let Ok(text) = item.cast::<PyString>() {
            Self::Text(text.to_string_lossy().into())
        } else if let Ok(bytes) = item.cast::<PyBytes>() {
            Self::Text(String::from_utf8_lossy(bytes.as_bytes()).into())
        } else if items::is_missing(item) {
            Self::Board(None)
        } else if let Ok(grid) = items::parse_as(item, shape) {
            Self::Board(Some(grid))
        } else {
            Self::Json(items::to_json(item)?.to_string_lossy().into())
        })
    }
}

impl Row {
    fn grade(&self, stop: &(dyn Fn() -> bool + Sync)) -> Result<Option<Marks>, Ungradable> {
        let key = match Key::new(&self.puzzle, self.solution.as_ref(), stop) {
            None | Some(Err(Ungradable::Unsolvable)) => return Ok(None),
            Some(key) => key?,
        };
        Ok(Some(key.mark(&match &self.reply {
            Reply::Board(grid) => Answers::One(grid.clone()),
            Reply::Text(text) => Answers::in_text(text, &self.puzzle),
            Reply::Json(value) => Answers::in_json(value, &self.puzzle),
        })))
    }
}

impl Grades {
    /// Each answer with its row. A puzzle with no solution counts as one without a mark.
    fn answers(&self) -> impl Iterator<Item = (usize, Shape, Option<&Mark>)> {
        self.rows.iter().enumerate().flat_map(|(row, (shape, marks))| {
            let each = marks.iter().flat_map(|marks| &marks.each).map(Some);
            each.chain(marks.is_none().then_some(None)).map(move |mark| (row, *shape, mark))
        })
    }
}

#[pymethods]
impl Grades {
    fn statuses(&self) -> Vec<&'static str> {
        self.answers().map(|(_, _, mark)| mark.map_or("unsolvable", Mark::status)).collect()
    }

    /// The row of each answer, or one of its counts. As in an .npz file, a missing one is -1.
    fn counts<'py>(&self, py: Python<'py>, name: &str) -> Bound<'py, PyArray1<i64>> {
        let count = |(row, _, mark): (usize, _, Option<&Mark>)| {
            let of_grid = mark.filter(|mark| mark.prediction.is_some());
            let count = match name {
                "row" => Some(row as u64),
                "blanks" => mark.map(|mark| mark.blanks),
                "correct_blanks" => mark.map(|mark| mark.correct_blanks),
                "changed_clues" => of_grid.map(|mark| mark.changed_clues),
                "clashes" => of_grid.map(|mark| mark.clashes),
                _ => of_grid.map(|mark| mark.empty_cells),
            };
            count.map_or(-1, |count| count as i64)
        };
        PyArray1::from_iter(py, self.answers().map(count))
    }

    /// The cells of each answer, all 0 if it holds no grid.
    fn predictions(&self) -> Vec<Vec<u8>> {
        let cells = |(_, shape, mark): (_, Shape, Option<&Mark>)| {
            let grid = mark.and_then(|mark| mark.prediction.as_ref());
            grid.map_or_else(|| vec![0; shape.cell_count()], |grid| grid.cells().to_vec())
        };
        self.answers().map(cells).collect()
    }

    /// For each answer, 1 or 0, or else the share of the blanks that it has right.
    fn rewards(&self, partial: bool) -> Vec<f64> {
        let reward = |mark: &Mark| match mark.status() {
            "correct" => 1.0,
            _ if partial => mark.correct_blanks as f64 / mark.blanks.max(1) as f64,
            _ => 0.0,
        };
        self.answers().map(|(_, _, mark)| mark.map_or(0.0, reward)).collect()
    }

    fn accuracies(&self) -> (f64, f64) {
        (
            self.scores.accuracy().unwrap_or(f64::NAN),
            self.scores.cell_accuracy().unwrap_or(f64::NAN),
        )
    }

    fn json(&self) -> String {
        self.scores.to_json()
    }

    fn table(&self) -> String {
        self.scores.to_string()
    }
}
