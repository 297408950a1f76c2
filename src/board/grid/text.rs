//! A grid as text: a character for each cell, on one line or in boxed rows.

use std::fmt;
use std::str::FromStr;

use super::{Grid, GridError};
use crate::board::Shape;

/// The character of a cell: `.`, `1` to `9`, and then `A` to `P`.
#[inline]
pub(crate) fn symbol(value: u8) -> u8 {
    match value {
        0 => b'.',
        1..=9 => b'0' + value,
        _ => value.wrapping_add(b'A' - 10),
    }
}

/// The characters of the cells, without what sets them apart.
fn marks(text: &str) -> Vec<char> {
    let is_rule = |line: &str| line.contains('+') && line.chars().all(|c| "-+| ".contains(c));
    let marks = text.lines().filter(|line| !is_rule(line)).flat_map(str::chars);
    marks.filter(|&mark| !mark.is_whitespace() && !",|/".contains(mark)).collect()
}

impl Grid {
    /// Reads a character for each cell: `.` or `0` for a blank, `1` to `9`, and `A` to `P` in either
    /// case. White space, commas, bars, slashes and rules such as `--+--` are passed over.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, GridError> {
        let marks = marks(text);
        GridError::check_length(shape, marks.len())?;
        let mut grid = Self::empty(shape);
        for (cell, mark) in marks.into_iter().enumerate().filter(|&(_, mark)| mark != '.') {
            let value = mark.to_digit(shape.size() as u32 + 1);
            let value = value.ok_or_else(|| GridError::digit(shape, cell, format!("{mark:?}")))?;
            grid.cells_mut()[cell] = value as u8;
        }
        Ok(grid)
    }

    /// Appends a character for each cell.
    #[inline(always)]
    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        match &*self.boxed {
            // A fixed length is vectorized, which outweighs the unused cells.
            [] => {
                let end = out.len() + self.shape.cell_count();
                out.extend_from_slice(&self.inline.to_ascii());
                out.truncate(end);
            }
            cells => out.extend(cells.iter().map(|&value| symbol(value))),
        }
    }

    /// Appends the rows, with lines between the boxes and no final newline.
    pub(crate) fn write_grid(&self, out: &mut Vec<u8>) {
        let (size, height, width) =
            (self.shape.size(), self.shape.box_rows(), self.shape.box_columns());
        for (number, row) in self.cells().chunks(size).enumerate() {
            if number > 0 && number % height == 0 {
                let is_crossing = |at: usize| at % (2 * width + 2) == 2 * width;
                let length = height * (2 * width + 2) - 3;
                out.extend((0..length).map(|at| if is_crossing(at) { b'+' } else { b'-' }));
                out.push(b'\n');
            }
            for part in row.chunks(width) {
                out.extend(part.iter().flat_map(|&value| [symbol(value), b' ']));
                out.extend(b"| ");
            }
            out.truncate(out.len() - " | ".len());
            out.extend((number + 1 < size).then_some(b'\n'));
        }
    }

    /// The text that [`FromStr`] turns into this very grid: the cells, after the names of the rules and
    /// an unusual shape. Where those do not say all, it is a link.
    pub(in crate::board) fn to_full_text(&self) -> String {
        let mut text = match self.rules.as_ref().map(|rules| rules.names) {
            None => String::new(),
            Some(Some(names)) => format!("{names}:"),
            _ => return self.to_link(),
        };
        if Shape::of_any_size(self.shape.size()) != Some(self.shape) {
            text += &format!("{}:", self.shape);
        }
        text.extend(self.cells().iter().map(|&value| char::from(symbol(value))));
        text
    }
}

/// Like [`Grid::parse`]. The number of cells gives the size, and the boxes are the
/// [usual ones](Shape::of_size) unless the text begins with a shape and a colon, as in `3x2:...`.
///
/// Before that may stand a [`Variant`](crate::Variant) and a colon, as in `x:...`. The text may also be
/// an f-puzzles object, a link that holds one, or a game ID of Simon Tatham's Solo.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let plain = |text: &str| {
            if let Some((shape, cells)) = text.split_once(':')
                && let Ok(shape) = shape.parse()
            {
                return Self::parse(shape, cells);
            }
            let found = marks(text).len();
            Self::parse(
                Shape::of_any_size(found.isqrt())
                    .filter(|it| it.cell_count() == found)
                    .ok_or(GridError::Size { found })?,
                text,
            )
        };
        // `3x3:` opens both a Solo ID and plain cells, and the cells have always been read.
        let trimmed = text.trim_start_matches('\u{feff}').trim();
        let first_try = if trimmed.starts_with(['{', 'h']) && trimmed.contains(':') {
            Err(GridError::Size { found: trimmed.len() })
        } else {
            plain(text)
        };
        first_try.or_else(|error| {
            Self::from_variant_text(trimmed).unwrap_or_else(|| match text.split_once(':') {
                Some((names, cells)) if names.trim_start().starts_with(char::is_alphabetic) => {
                    let variant = names.parse().map_err(|it| GridError::rules(format!("{it}")))?;
                    plain(cells)?.with_variant(variant)
                }
                _ => Err(error),
            })
        })
    }
}

/// Writes a character for each cell, with `.` for a blank, or with `{:#}` boxed rows.
///
/// Rules are written as names before the cells, or else the whole puzzle is a link. Boxed rows show the
/// cells alone.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        if f.alternate() {
            self.write_grid(&mut text);
            f.write_str(&String::from_utf8_lossy(&text))
        } else if self.has_rules() {
            f.pad(&self.to_full_text())
        } else if let Some(board) = self.as_board() {
            board.fmt(f)
        } else {
            self.write_line(&mut text);
            f.pad(&String::from_utf8_lossy(&text))
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({})", self.to_full_text())
    }
}
