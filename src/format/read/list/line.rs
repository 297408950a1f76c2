//! What a line of a list is, apart from any layout.

use crate::board::Shape;
use crate::format::read::cell::{has_long_run, is_cell};
use crate::format::read::split::DELIMITERS;

pub(in crate::format::read) fn is_comment(line: &[u8], shape: Shape) -> bool {
    const SPREADSHEET_ERRORS: [&str; 7] =
        ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];
    const QQWING_NOTES: [&str; 3] = ["Number of ", "Difficulty: ", "Time: "];
    let starts_with_any = |text: &[u8], starts: &[&str]| {
        starts.iter().any(|start| text.starts_with(start.as_bytes()))
    };
    match line.trim_ascii() {
        // The mark may also stand in a puzzle's first cell, or start an id such as `#12`.
        [b'#', rest @ ..] => match rest.iter().take_while(|&&byte| is_cell(byte, shape)).count() {
            cells if cells + 1 == shape.cell_count() => false,
            1..10 if rest[0].is_ascii_digit() => !has_long_run(rest, shape),
            _ => !starts_with_any(rest, &SPREADSHEET_ERRORS),
        },
        text if starts_with_any(text, &QQWING_NOTES) || text.ends_with(b" seconds.") => {
            !has_long_run(text, shape)
        }
        text => starts_with_any(text, &["//", "```"]),
    }
}

/// Whether `line` has two runs of cells with blanks, or one long enough for two boards.
pub(super) fn has_two_puzzles(line: &[u8], shape: Shape) -> bool {
    let cells = shape.cell_count();
    let runs = line.split(|&byte| !is_cell(byte, shape)).filter(|run| run.len() >= cells);
    // A still longer run may be pencilmarks.
    let puzzles = |run: &[u8]| match run.len() {
        length if (2 * cells..shape.size() * cells).contains(&length) => 2,
        _ => usize::from(run.iter().filter(|byte| b".0".contains(byte)).count() > shape.size()),
    };
    runs.map(puzzles).sum::<usize>() > 1
}

/// Nothing but separators, as spreadsheets write an empty row. Ctrl-Z ends files from DOS.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| b" \"\x0c\x1a".contains(byte) || DELIMITERS.contains(byte))
}

/// A comment starts at a `#` after the puzzle. One before it is part of a label.
pub(super) fn without_comment(line: &[u8], shape: Shape) -> &[u8] {
    let mut cells = 0;
    let end = line.iter().position(|&byte| {
        cells += usize::from(is_cell(byte, shape));
        byte == b'#' && cells >= shape.cell_count()
    });
    &line[..end.unwrap_or(line.len())]
}
