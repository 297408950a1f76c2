//! Tries each shape of box on a grid, since its cells alone do not say which shape is meant.

use crate::board::{Grid, Shape};

/// Whether its boxes are other than its size suggests, and so have to be stated.
#[inline]
pub(crate) fn is_unusual(shape: Shape) -> bool {
    shape.box_rows() != shape.box_columns() && Shape::of_any_size(shape.size()) != Some(shape)
}

/// The shapes of a size, the squarest first.
pub(super) fn shapes_of(size: usize) -> impl Iterator<Item = Shape> {
    let sides = (2..=size.isqrt()).rev().filter(move |&side| size.is_multiple_of(side));
    let both_ways = move |side| {
        [
            Shape::new(side, size / side),
            Shape::new(size / side, side).filter(|_| side * side < size),
        ]
    };
    sides.flat_map(both_ways).flatten()
}

/// The shapes of the grid's size under which none of its digits clash.
fn fitting_shapes(grid: &Grid) -> impl Iterator<Item = Shape> {
    shapes_of(grid.shape().size()).filter(|&shape| {
        Grid::from_cells(shape, grid.cells()).is_ok_and(|grid| grid.conflicts().next().is_none())
    })
}

pub(super) fn fits_some_boxes(grid: &Grid) -> bool {
    fitting_shapes(grid).next().is_some()
}

/// Describes the first two digits of `grid` that clash, and any shape of box in which none do.
pub(crate) fn describe_clash(grid: &Grid) -> Option<String> {
    let (clash, own) = (grid.conflicts().next()?, grid.shape());
    // Where the boxes are square, nobody is likely to have meant another shape.
    Some(
        match fitting_shapes(grid)
            .next()
            .filter(|_| own.box_rows() != own.box_columns() && !grid.has_rules())
        {
            Some(other) => {
                format!("{clash} in a box of {own}; nothing clashes in boxes of {other}")
            }
            None => clash.to_string(),
        },
    )
}
