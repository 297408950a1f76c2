//! Where a cell of a grid is.

use std::fmt;

use super::Grid;
use crate::board::Shape;

/// The place of a cell in a [`Grid`] of any size. Rows and columns count from 0, and are shown from 1.
///
/// ```
/// use gridmill::{Grid, GridLocation};
///
/// let grid: Grid = "31.2 2... .21. .32.".parse()?;
/// let location = GridLocation::new(0, 3).unwrap();
/// assert_eq!((location.to_string(), grid.at(location)), ("r1c4".into(), Some(2)));
/// # Ok::<(), gridmill::GridError>(())
/// ```
// Its index in the largest grid, so that it means the same at every size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GridLocation(pub(crate) u16);

impl GridLocation {
    /// The location at a row and a column, if the largest grid has it.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        let is_inside = row < Shape::MAX_SIZE && column < Shape::MAX_SIZE;
        if is_inside { Some(Self((row * Shape::MAX_SIZE + column) as u16)) } else { None }
    }

    /// The row.
    pub const fn row(self) -> usize {
        self.0 as usize / Shape::MAX_SIZE
    }

    /// The column.
    pub const fn column(self) -> usize {
        self.0 as usize % Shape::MAX_SIZE
    }
}

impl Grid {
    /// The locations of all cells, in reading order.
    pub fn locations(&self) -> impl Iterator<Item = GridLocation> + Clone + use<> {
        let size = self.shape().size();
        (0..size * size).filter_map(move |cell| GridLocation::new(cell / size, cell % size))
    }

    /// The digit at a location. A blank has none, and nor has a location outside the grid.
    pub fn at(&self, location: GridLocation) -> Option<u8> {
        self.get(location.row(), location.column()).filter(|&digit| digit != 0)
    }
}

impl fmt::Display for GridLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for GridLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
