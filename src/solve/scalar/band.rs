//! One digit's places in one band, as 27 bits, and tables of what follows from them. A *band* is a
//! row of three boxes, and a *triad* is the three cells that a box shares with a row.
//!
//! ```text
//!  bits of the cells                       bits of the triads
//!   0  1  2 |  3  4  5 |  6  7  8           0 | 3 | 6
//!   9 10 11 | 12 13 14 | 15 16 17           1 | 4 | 7
//!  18 19 20 | 21 22 23 | 24 25 26           2 | 5 | 8
//! ```

pub(super) const ALL: u32 = 0o777_777_777;
const TOP_ROW: u32 = 0o777;
const LEFT_COLUMN: u32 = 0o001_001_001;

/// The six ways to give each box a row of its own.
const ARRANGEMENTS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// What a digit's places in a band imply.
pub(super) struct Revision {
    /// The places that survive locked candidates. None if the digit does not fit.
    pub(super) places: u32,
    /// The columns that the digit is tied to in this band, and so cannot use in another.
    pub(super) claimed_columns: u32,
    /// The places that are certain.
    pub(super) placed: u32,
}

#[inline(always)]
pub(super) fn revise(places: u32) -> Revision {
    let occupied = (places | places >> 1 | places >> 2) & 0o111_111_111;
    let triads = TRIADS[((occupied | occupied >> 8 | occupied >> 16) & TOP_ROW) as usize];
    let places = places & triads.possible;
    let claimed_columns = LONE_COLUMNS[((places | places >> 9 | places >> 18) & TOP_ROW) as usize];
    Revision { places, claimed_columns, placed: places & triads.certain & claimed_columns }
}

/// The whole rows of some cells, given at most one cell in each row.
#[inline(always)]
pub(super) fn rows_of(cells: u32) -> u32 {
    // The addition carries any one bit into its row's top bit. The subtraction then fills the row.
    let tops = (cells + 0o377_377_377) & 0o400_400_400;
    (tops << 1) - (tops >> 8)
}

#[derive(Clone, Copy)]
struct TriadCells {
    /// The cells of the triads that some arrangement uses.
    possible: u32,
    /// The cells of the triads that every arrangement uses.
    certain: u32,
}

/// Indexed by the triads where a digit has a place.
static TRIADS: [TriadCells; 512] = {
    let mut table = [TriadCells { possible: 0, certain: ALL }; 512];
    let mut arrangement = 0;
    while arrangement < 6 {
        let (mut triads, mut cells, mut stack) = (0, 0, 0);
        while stack < 3 {
            let row = ARRANGEMENTS[arrangement][stack];
            triads |= 1 << (3 * stack + row);
            cells |= 0b111 << (9 * row + 3 * stack);
            stack += 1;
        }
        let mut index = 0;
        while index < 512 {
            if index & triads == triads {
                table[index].possible |= cells;
                table[index].certain &= cells;
            }
            index += 1;
        }
        arrangement += 1;
    }
    table
};

/// Indexed by the columns where a digit has a place: the cells of those that are alone in their box.
static LONE_COLUMNS: [u32; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 {
        let mut stack = 0;
        while stack < 3 {
            let columns = index as u32 & 0b111 << (3 * stack);
            if columns.is_power_of_two() {
                table[index] |= columns * LEFT_COLUMN;
            }
            stack += 1;
        }
        index += 1;
    }
    table
};
