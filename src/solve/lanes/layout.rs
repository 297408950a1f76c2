//! The shape that one copy of the kernel is compiled for, and the arrays that it needs.
//!
//! With a fixed shape the kernel's loops are unrolled and a box stays in registers, which is several
//! times as fast. Each copy adds seconds to the build, so only the common shapes have one.

use std::ops::IndexMut;

use crate::board::Shape;

/// An array with a length that generic code cannot name.
pub(super) trait Array<T>:
    Copy + AsRef<[T]> + AsMut<[T]> + IndexMut<usize, Output = T>
{
    fn of(item: T) -> Self;
}

impl<T: Copy, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn of(item: T) -> Self {
        [item; N]
    }
}

/// The arrays may be longer than the shape needs.
pub(super) trait BoxLayout: Copy {
    /// For the rows or the columns of a box, and for the bands or the stacks.
    type Side<T: Copy>: Array<T>;
    /// For the cells of a box, and for the boxes, the rows or the columns.
    type Unit<T: Copy>: Array<T>;
    /// For the cells and their [padding](padded_len).
    type Cells<T: Copy>: Array<T>;

    /// Whether the shape is fixed, with no side above 3.
    const IS_SMALL: bool;

    fn shape(self) -> Shape;
}

/// The cells and at least one more, in whole squares of the transposition.
#[inline(always)]
pub(super) const fn padded_len(shape: Shape) -> usize {
    (shape.cell_count() + 1).next_multiple_of(8)
}

macro_rules! fixed_layout {
    ($name:ident, $rows:literal, $columns:literal) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name;

        impl $name {
            pub(super) const SHAPE: Shape = Shape::new($rows, $columns).unwrap();
            const SIDE: usize = if $rows > $columns { $rows } else { $columns };
        }

        impl BoxLayout for $name {
            type Side<T: Copy> = [T; Self::SIDE];
            type Unit<T: Copy> = [T; Self::SHAPE.size()];
            type Cells<T: Copy> = [T; padded_len(Self::SHAPE)];

            const IS_SMALL: bool = Self::SIDE <= 3;

            #[inline(always)]
            fn shape(self) -> Shape {
                Self::SHAPE
            }
        }
    };
}

fixed_layout!(Four, 2, 2);
fixed_layout!(WideSix, 2, 3);
fixed_layout!(TallSix, 3, 2);
fixed_layout!(Nine, 3, 3);
fixed_layout!(Sixteen, 4, 4);

/// The longest side of a box, which is that of 2x8.
pub(super) const MAX_SIDE: usize = 8;

/// Any shape, known at run time.
impl BoxLayout for Shape {
    type Side<T: Copy> = [T; MAX_SIDE];
    type Unit<T: Copy> = [T; Shape::MAX_SIZE];
    type Cells<T: Copy> = [T; padded_len(Shape::LARGEST)];

    const IS_SMALL: bool = false;

    #[inline(always)]
    fn shape(self) -> Shape {
        self
    }
}

/// Where a box is. A band is a row of boxes, and a stack a column of them.
#[derive(Clone, Copy)]
pub(super) struct BoxPlace {
    pub(super) band: usize,
    pub(super) stack: usize,
}

impl BoxPlace {
    /// In reading order.
    #[inline(always)]
    pub(super) fn index(self, shape: Shape) -> usize {
        self.band * shape.stacks() + self.stack
    }

    /// The cells from the box's first to its last. Its rows are a row of the grid apart in them.
    #[inline(always)]
    pub(super) fn span(self, shape: Shape) -> std::ops::Range<usize> {
        let (height, width) = (shape.box_rows(), shape.box_columns());
        let corner = self.band * height * shape.size() + self.stack * width;
        corner..corner + (height - 1) * shape.size() + width
    }

    /// The box's cells, in reading order.
    #[inline(always)]
    pub(super) fn cells<T: Copy, L: BoxLayout>(self, layout: L, all: &L::Cells<T>) -> L::Unit<T> {
        let shape = layout.shape();
        let span = &all.as_ref()[self.span(shape)];
        let mut cells = L::Unit::of(span[0]);
        for row in 0..shape.box_rows() {
            for column in 0..shape.box_columns() {
                cells[row * shape.box_columns() + column] = span[row * shape.size() + column];
            }
        }
        cells
    }
}
