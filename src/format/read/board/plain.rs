//! The plainest form of a board, which nearly every puzzle of nearly every file has: a character for
//! each cell and nothing else. Whatever this does not take goes the general way.

use crate::board::{Board, Grid, Shape};

#[inline(always)]
pub(super) fn plain_grid(text: &[u8], shape: Shape) -> Option<Grid> {
    let mut grid = (text.len() == shape.cell_count()).then(|| Grid::empty(shape))?;
    read_plain(text, &mut grid).then_some(grid)
}

/// Like [`plain_grid`], into a grid that is where it will stay: a copy of cells that were just
/// written takes longer than reading them. After a failure the grid must be dropped.
#[inline(always)]
pub(crate) fn read_plain(text: &[u8], grid: &mut Grid) -> bool {
    let size = grid.shape().size();
    let largest = usize::from(match (text.try_into(), grid.cells_mut().try_into()) {
        (Ok(text), Ok(cells)) => Board::read_ascii(text, cells),
        _ if text.len() == size * size => read_symbols(text, grid.cells_mut()),
        _ => return false,
    });
    largest == size || largest < size && !may_be_spelled_otherwise(text, size)
}

/// For a board that lacks the largest digit: its digits may start at 0, or at A.
fn may_be_spelled_otherwise(text: &[u8], size: usize) -> bool {
    let has = |byte| memchr::memchr(byte, text).is_some();
    size > 9 || has(b'0') && has(b'.')
}

/// Gives the largest value. With no early exit, so that the loop is vectorized.
#[inline(never)]
fn read_symbols(text: &[u8], cells: &mut [u8]) -> u8 {
    let (mut largest, mut has_decimal) = (0, false);
    for (cell, &byte) in cells.iter_mut().zip(text) {
        *cell = match byte {
            b'.' => 0,
            b'0'..=b'9' => byte - b'0',
            _ => (byte | 0x20).wrapping_sub(b'a').saturating_add(10),
        };
        largest = largest.max(*cell);
        has_decimal |= (1..=9).contains(cell);
    }
    if has_decimal { largest } else { u8::MAX }
}
