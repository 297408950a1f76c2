//! The size of a grid, and the shape of its boxes.

use std::fmt;
use std::str::FromStr;

/// The rows and columns of one box. Their product is the [size](Self::size) of the grid.
///
/// ```
/// use gridmill::Shape;
///
/// let six = Shape::of_size(6).unwrap();
/// assert_eq!((six.box_rows(), six.box_columns(), six.cell_count()), (2, 3, 36));
/// assert_eq!("3x2".parse::<Shape>()?.size(), 6);
/// # Ok::<(), gridmill::ParseShapeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// The shape of a [`Board`](super::Board), and the default: nine boxes of 3x3.
    pub const CLASSIC: Self = Self { rows: 3, columns: 3 };

    /// The sizes that a grid can have, smallest first.
    pub const SIZES: &[usize] = &[4, 6, 8, 9, 10, 12, 16, 25];

    /// The largest size.
    pub(crate) const MAX_SIZE: usize = 25;

    /// The shape with such boxes, if they are at least 2x2 and make one of the
    /// [`SIZES`](Self::SIZES).
    pub const fn new(box_rows: usize, box_columns: usize) -> Option<Self> {
        let mut index = 0;
        while index < Self::SIZES.len() && box_rows >= 2 && box_columns >= 2 {
            if Self::SIZES[index] == box_rows.saturating_mul(box_columns) {
                return Some(Self { rows: box_rows as u8, columns: box_columns as u8 });
            }
            index += 1;
        }
        None
    }

    /// The usual shape of a size: boxes as square as can be, and wider than tall.
    pub fn of_size(size: usize) -> Option<Self> {
        let rows =
            (2..=size.min(Self::MAX_SIZE).isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
        Self::new(rows, size / rows)
    }

    /// The usual shape of a grid with so many cells.
    pub(crate) fn of_cell_count(cells: usize) -> Option<Self> {
        Self::of_size(cells.isqrt()).filter(|shape| shape.cell_count() == cells)
    }

    /// Every shape, by size and then by the rows of a box.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::SIZES.iter().flat_map(|&size| {
            let heights = (2..size).filter(move |&rows| size.is_multiple_of(rows));
            heights.filter_map(move |rows| Self::new(rows, size / rows))
        })
    }

    /// The rows of a box. So many boxes stand side by side.
    #[inline(always)]
    pub const fn box_rows(self) -> usize {
        self.rows as usize
    }

    /// The columns of a box. So many boxes stand on top of each other.
    #[inline(always)]
    pub const fn box_columns(self) -> usize {
        self.columns as usize
    }

    /// The number of digits, which is also that of rows, of columns and of boxes.
    #[inline(always)]
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    #[inline(always)]
    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// The box of the cell in a row and a column. All three count from 0, boxes in reading order.
    #[inline]
    pub(crate) const fn box_at(self, row: usize, column: usize) -> usize {
        row / self.box_rows() * self.box_rows() + column / self.box_columns()
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// The rows and columns of a box, such as `2x3`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.rows, self.columns))
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}

/// Text that names no [`Shape`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error(
    "expected the rows and columns of a box, one of {}",
    Shape::all().map(|shape| shape.to_string()).collect::<Vec<_>>().join(", ")
)]
#[non_exhaustive]
pub struct ParseShapeError;

impl FromStr for Shape {
    type Err = ParseShapeError;

    fn from_str(text: &str) -> Result<Self, ParseShapeError> {
        let number = |text: &str| text.trim().parse().ok();
        text.split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| Self::new(number(rows)?, number(columns)?))
            .ok_or(ParseShapeError)
    }
}
