//! The size of a grid, and the shape of its boxes.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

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

    /// The sizes that a classic grid can have, smallest first. A variant has any from 4 to 16.
    pub const SIZES: &[usize] = &[4, 6, 8, 9, 10, 12, 16, 25];

    pub(crate) const LARGEST: Self = Self { rows: 5, columns: 5 };
    pub(crate) const MAX_SIZE: usize = Self::LARGEST.size();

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

    /// Like [`of_size`](Self::of_size), and also for the sizes that only a variant has, from 5 to 15.
    /// The boxes of a prime size are its rows.
    pub fn of_any_size(size: usize) -> Option<Self> {
        let rows =
            (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows) && (4..16).contains(&size));
        Self::of_size(size)
            .or(rows.map(|rows| Self { rows: rows as u8, columns: (size / rows) as u8 }))
    }

    /// The same size with no boxes, as where regions take their place.
    pub(crate) const fn without_boxes(self) -> Self {
        Self { rows: 1, columns: self.size() as u8 }
    }

    /// Whether it is among [`all`](Self::all), which the classic engines know.
    #[inline]
    pub(crate) fn is_supported(self) -> bool {
        self.rows > 1 && !matches!(self.size(), 14 | 15)
    }

    /// The usual shape of a grid with so many cells.
    #[cfg(feature = "batch")]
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

    /// The rows of boxes.
    #[inline(always)]
    pub(crate) const fn bands(self) -> usize {
        self.box_columns()
    }

    /// The columns of boxes.
    #[inline(always)]
    pub(crate) const fn stacks(self) -> usize {
        self.box_rows()
    }

    /// No puzzle with fewer clues has one solution. Up to 6x6 and at 9x9, some have so few. Elsewhere
    /// the bound only says that two digits without a clue could be exchanged.
    pub(crate) const fn fewest_clues(self) -> usize {
        match self.size() {
            4 => 4,
            6 => 8,
            9 => super::FEWEST_CLUES,
            size => size - 1,
        }
    }

    /// The mask of a cell that may take any digit. Bit `d - 1` allows digit `d`.
    #[inline(always)]
    pub(crate) const fn any_digit(self) -> u32 {
        (1 << self.size()) - 1
    }

    /// The mask of a cell that holds a digit, or 0 for a blank.
    #[inline(always)]
    pub(crate) const fn mask_of(self, value: u8) -> u32 {
        if value == 0 { self.any_digit() } else { 1 << (value - 1) }
    }

    /// For each cell its row, column and box, numbered in one series: first the rows, then the
    /// columns, then the boxes.
    pub(crate) fn units_of_cells(self) -> &'static [[u8; 3]] {
        static UNITS: PerShape<Vec<[u8; 3]>> = PerShape::new();
        UNITS.get(self, || {
            let size = self.size();
            let units = |row, column| [row, size + column, 2 * size + self.box_at(row, column)];
            let cells = 0..self.cell_count();
            cells.map(|cell| units(cell / size, cell % size).map(|unit| unit as u8)).collect()
        })
    }

    /// The box of the cell in a row and a column. All three count from 0, boxes in reading order.
    #[inline]
    pub(crate) const fn box_at(self, row: usize, column: usize) -> usize {
        row / self.box_rows() * self.box_rows() + column / self.box_columns()
    }
}

/// A table for each shape, made when it is first needed.
pub(crate) struct PerShape<T>([[OnceLock<T>; 17]; 9]);

impl<T> PerShape<T> {
    pub(crate) const fn new() -> Self {
        Self([const { [const { OnceLock::new() }; _] }; _])
    }

    #[inline]
    pub(crate) fn get(&self, shape: Shape, make: impl FnOnce() -> T) -> &T {
        self.0[shape.box_rows()][shape.box_columns()].get_or_init(make)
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
            .and_then(|(rows, columns)| {
                let (rows, columns): (usize, usize) = (number(rows)?, number(columns)?);
                Self::new(rows, columns).or(Self::of_any_size(rows.checked_mul(columns)?)
                    .filter(|it| it.box_rows() == rows))
            })
            .ok_or(ParseShapeError)
    }
}
