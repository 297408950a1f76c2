//! A worksheet as a grid of candidates.

use std::fmt;

use crate::board::{DigitSet, Location};
use crate::logic::Worksheet;

impl fmt::Display for Worksheet {
    /// A filled cell shows its digit in brackets, and an empty one its candidates.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |location| match (self.board().get(location), self.candidates(location)) {
            (Some(digit), _) => format!("[{digit}]"),
            (None, DigitSet::EMPTY) => "-".to_owned(),
            (None, digits) => digits.iter().map(|digit| digit.to_string()).collect(),
        };
        let cells: Vec<String> = Location::all().map(text).collect();
        let widths: [usize; 9] = std::array::from_fn(|column| {
            cells.iter().skip(column).step_by(9).map(String::len).fold(2, usize::max)
        });
        let line = |cells: &[String], bar: &str| {
            let padded: Vec<String> =
                cells.iter().zip(widths).map(|(cell, width)| format!("{cell:width$} ")).collect();
            padded.chunks(3).map(|stack| format!("{bar} {}", stack.concat())).collect::<String>()
                + bar
        };
        let dashes = widths.chunks(3).map(|stack| "-".repeat(stack.iter().sum::<usize>() + 4));
        let rule = format!("   +{}+", dashes.collect::<Vec<_>>().join("+"));

        let titles: Vec<String> = (1..=9).map(|column| format!("c{column}")).collect();
        writeln!(f, "   {}", line(&titles, " ").trim_end())?;
        for (index, row) in cells.chunks(9).enumerate() {
            if index % 3 == 0 {
                writeln!(f, "{rule}")?;
            }
            writeln!(f, "r{} {}", index + 1, line(row, "|"))?;
        }
        f.write_str(&rule)
    }
}
