//! A board that is spread over several columns: one for each cell, or one for each row.

use std::ops::Range;

use super::names::is_id;
use super::survey::Survey;
use crate::board::Shape;
use crate::format::Flaw;
use crate::format::boxes::fits_some_boxes;
use crate::format::read::board::{Likeness, Mark, bare, is_full};
use crate::format::read::row::Row;

/// The most columns beside a board's that may look like cells, as ids and levels do.
const MOST_EXTRA: usize = 3;

/// The columns of a puzzle, and of its solution if that is spread too.
type Pair = (Range<usize>, Option<Range<usize>>);

fn is_cell(row: &Row, column: usize) -> bool {
    str::from_utf8(bare(&row.get(column).text())).is_ok_and(|word| Mark::of_word(word).is_some())
}

/// The cells of a board, and how many boards so many `columns` hold.
fn boards_in(columns: usize) -> Option<(usize, usize)> {
    let mut choices =
        Shape::SIZES.iter().rev().flat_map(|size| [(size * size, 2), (size * size, 1)]);
    choices.find(|(cells, boards)| (0..=MOST_EXTRA).contains(&columns.wrapping_sub(cells * boards)))
}

/// The columns of the board that the user has named by its `first`.
pub(super) fn from(survey: &Survey<'_>, first: usize) -> Range<usize> {
    if survey.likenesses[first] != Likeness::Other {
        return first..first + 1;
    }
    let columns = (first..survey.row.len()).take_while(|&at| is_cell(survey.row, at)).count();
    let size = survey.notation.shape.size();
    let cells = boards_in(columns).map(|it| it.0).or(Some(size * size).filter(|&it| it <= columns));
    cells.map(|cells| first..first + cells).or(of_rows(survey, first)).unwrap_or(first..first + 1)
}

fn of_rows(Survey { row, notation, .. }: &Survey<'_>, first: usize) -> Option<Range<usize>> {
    let size = bare(&row.get(first).text()).len();
    let columns = first..first + size;
    let owner = |at| row.name(at).rsplitn(2, |&byte| byte == b'.').nth(1);
    let is_board = Shape::SIZES.contains(&size)
        && owner(first) == owner(columns.end - 1)
        && columns.clone().all(|at| bare(&row.get(at).text()).len() == size)
        && notation.board(row, columns.clone()).is_ok_and(|it| size > 4 || fits_some_boxes(&it));
    is_board.then_some(columns)
}

/// `None` if there is no such board, or a puzzle has a column of its own.
pub(super) fn find(survey: &Survey<'_>) -> Result<Option<Pair>, Flaw> {
    let Survey { row, others, notation, names, .. } = survey;
    if survey.free().any(|at| survey.likenesses[at] == Likeness::Puzzle) {
        return Ok(None);
    }
    let (mut run, mut start) = (0..0, 0);
    for end in
        (0..=row.len()).filter(|&at| at == row.len() || !survey.is_free(at) || !is_cell(row, at))
    {
        (run, start) = (if end - start > run.len() { start..end } else { run }, end + 1);
    }
    let Some((cells, boards)) = boards_in(run.len()) else {
        let puzzle = survey.free().find_map(|at| of_rows(survey, at));
        return Ok(puzzle.map(|puzzle| (puzzle.clone(), of_rows(survey, puzzle.end))));
    };
    // Which of the columns are the cells shows in that no digits clash.
    let board = |row: &Row, start: usize| notation.board(row, start..start + cells);
    let merit = |start: usize| {
        let rows = [*row].into_iter().chain(others.iter().copied());
        rows.filter(|row| board(row, start).is_ok_and(|grid| fits_some_boxes(&grid))).count()
    };
    let last_start = run.end - cells * boards;
    let is_index = |at: usize| !row.names.is_empty() && (names[at].is_empty() || is_id(&names[at]));
    let starts = (run.start..=last_start).filter(|&start| start == last_start || !is_index(start));
    let most = starts.clone().map(merit).max().unwrap_or(0);
    let is_padding = |at: usize| matches!(bare(&row.get(at).text()), b"" | b"-1");
    let is_other = cells != 81 || matches!(board(row, last_start), Err(Flaw::Character { .. }));
    let start = match starts.filter(|&start| merit(start) == most).collect::<Vec<_>>()[..] {
        _ if most == 0 && is_other || run.clone().all(|at| row.get(at).is_empty()) => {
            return Ok(None);
        }
        [only] => only,
        [first, ..] if (first + cells * boards..run.end).all(is_padding) => first,
        _ => return Err(Flaw::UnclearCells { expected: cells, found: run.len() }),
    };
    let (first, second) = (start..start + cells, start + cells..start + 2 * cells);
    Ok(Some(match boards {
        1 => (first, None),
        _ if board(row, start).is_ok_and(|grid| is_full(&grid)) => (second, Some(first)),
        _ => (first, Some(second)),
    }))
}
