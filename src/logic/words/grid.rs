//! A worksheet as a grid of candidates.

use std::fmt;

use super::digits;
use crate::board::{Sudoku, symbol};
use crate::logic::layout::Layout;
use crate::logic::{Place, Worksheet};

impl<L: Place> fmt::Display for Worksheet<L> {
    /// A filled cell shows its digit in brackets, and an empty one its candidates.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (marks, shape) = (&self.marks, self.board().shape());
        let size = shape.size();
        let has_regions = marks
            .layout
            .variant()
            .and_then(|it| it.rules.as_ref())
            .is_some_and(|it| it.regions.is_some());
        let (height, width) = match has_regions || shape.box_rows() == 1 {
            true => (size, size),
            false => (shape.box_rows(), shape.box_columns()),
        };
        let text = |cell| match (marks.value(cell), marks.digits(cell)) {
            (0, 0) => "-".to_owned(),
            (0, candidates) => digits(candidates).collect(),
            (value, _) => format!("[{}]", char::from(symbol(value))),
        };
        let cells = Vec::from_iter(marks.layout.all_cells().map(text));
        let titles = Vec::from_iter((1..=size).map(|column| format!("c{column}")));
        let width_of = |column| {
            cells[column..].iter().step_by(size).chain([&titles[column]]).map(String::len).max()
        };
        let widths = Vec::from_iter((0..size).filter_map(width_of));
        let line = |cells: &[String], bar: &str| {
            let padded: Vec<String> =
                cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$} ")).collect();
            padded
                .chunks(width)
                .map(|stack| format!("{bar} {}", stack.concat()))
                .collect::<String>()
                + bar
        };
        let margin = titles[size - 1].len();
        let dashes =
            widths.chunks(width).map(|stack| "-".repeat(stack.iter().sum::<usize>() + width + 1));
        let rule = format!("{:margin$} +{}+", "", dashes.collect::<Vec<_>>().join("+"));

        writeln!(f, "{:margin$} {}", "", line(&titles, " ").trim_end())?;
        for (index, row) in cells.chunks(size).enumerate() {
            if index % height == 0 {
                writeln!(f, "{rule}")?;
            }
            writeln!(f, "{:margin$} {}", format!("r{}", index + 1), line(row, "|"))?;
        }
        f.write_str(&rule)
    }
}
