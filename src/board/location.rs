//! Where a cell is, and which cells it shares a unit with.

use std::fmt;

/// The place of one of the 81 cells.
///
/// Indices, rows, columns and boxes count from 0 in reading order. People see
/// rows and columns counted from 1.
///
/// ```
/// use gridmill::Location;
///
/// let location = Location::new(4, 7).unwrap();
/// assert_eq!((location.index(), location.box_index()), (43, 5));
/// assert_eq!(location.to_string(), "r5c8");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location(pub(crate) u8);

impl Location {
    /// The location at a row and a column, if both are below 9.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Self::from_index(row * 9 + column) } else { None }
    }

    /// The location at an index, if it is below 81.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 81 { Some(Self(index as u8)) } else { None }
    }

    /// All 81 locations, in reading order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..81).map(Self)
    }

    /// The index, 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, 0 to 8.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, 0 to 8.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, 0 to 8.
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// Whether `other` is a peer: another cell of this row, column or box.
    pub const fn sees(self, other: Self) -> bool {
        self.0 != other.0
            && (self.row() == other.row()
                || self.column() == other.column()
                || self.box_index() == other.box_index())
    }

    /// The 20 peers, in reading order.
    #[inline]
    pub fn peers(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        PEERS[self.index()].iter().copied()
    }
}

static PEERS: [[Location; 20]; 81] = {
    let mut peers = [[Location(0); 20]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (mut other, mut found) = (0, 0);
        while other < 81 {
            if Location(cell).sees(Location(other)) {
                peers[cell as usize][found] = Location(other);
                found += 1;
            }
            other += 1;
        }
        cell += 1;
    }
    peers
};

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
