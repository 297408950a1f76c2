//! What cuts and walks need to know of a shape, in the smallest types that hold it.

use std::marker::PhantomData;
use std::ops::IndexMut;

use super::Symmetry;
use crate::board::{CellSet, GridCells, IndexSet, PerShape, Shape, SmallCells, Sudoku};
use crate::solve::Solvable;

/// Evaluates `$work` with the `$geometry` that is fastest for puzzles of a genre. `$shape` has the units
/// that all of them are sure to have.
macro_rules! with_geometry {
    ($genre:expr, $shape:expr, $geometry:ident => $work:expr) => {{
        use $crate::board::{Board, CellSet, Genre, Grid, GridCells, SmallCells};
        use $crate::generate::geometry::Tabled;
        if $genre == Genre::CLASSIC {
            let $geometry = Tabled::<Board, CellSet>::of($shape);
            $work
        } else if $shape.size() <= 8 {
            let $geometry = Tabled::<Grid, SmallCells>::of($shape);
            $work
        } else if $shape.size() == 9 {
            let $geometry = Tabled::<Grid, CellSet>::of($shape);
            $work
        } else {
            let $geometry = Tabled::<Grid, GridCells>::of($shape);
            $work
        }
    }};
}
pub(super) use with_geometry;

pub(super) trait Geometry: Copy {
    type Puzzle: Solvable;
    type Cells: IndexSet;
    /// A list with room for `N` items up to 9x9, where it needs no allocation.
    type List<T: Copy, const N: usize>: IndexMut<usize, Output = T> + AsRef<[T]> + AsMut<[T]>;

    fn list<T: Copy, const N: usize>(item: T, len: usize) -> Self::List<T, N>;

    fn tables(self) -> &'static Tables<Self::Cells>;

    #[inline]
    fn shape(self) -> Shape {
        Self::Puzzle::FIXED_SHAPE.unwrap_or(self.tables().shape)
    }

    #[inline]
    fn all_cells(self) -> Self::Cells {
        self.tables().all_cells
    }

    #[inline]
    fn around(self, cell: usize) -> &'static Surroundings<Self::Cells> {
        &self.tables().surroundings[cell]
    }

    /// In the order of their first cells.
    fn orbits(self, symmetry: Symmetry) -> &'static [Self::Cells] {
        &self.tables().orbits[symmetry as usize]
    }
}

pub(super) struct Surroundings<C> {
    pub(super) own: C,
    /// The cells of its row, its column and its box.
    pub(super) units: [C; 3],
    /// The indices of those among all units.
    pub(super) numbers: [u8; 3],
    pub(super) peers: C,
}

pub(super) struct Tables<C> {
    shape: Shape,
    all_cells: C,
    surroundings: Vec<Surroundings<C>>,
    /// For each symmetry. An orbit is a cell together with its images under the symmetry.
    orbits: Vec<Vec<C>>,
}

impl<C: IndexSet> Tables<C> {
    fn new(shape: Shape) -> Self {
        let (numbers, cells) = (shape.units_of_cells(), 0..shape.cell_count());
        let cells_in = |unit| cells.clone().filter(|&cell| numbers[cell].contains(&unit)).collect();
        let all_units: Vec<C> = (0..3 * shape.size() as u8).map(cells_in).collect();
        let surround = |(cell, &numbers): (usize, &[u8; 3])| {
            let (own, units) = (C::only(cell), numbers.map(|unit| all_units[usize::from(unit)]));
            Surroundings { own, units, numbers, peers: (units[0] | units[1] | units[2]) - own }
        };
        let orbits_of = |symmetry: &Symmetry| {
            let orbits = cells.clone().map(|cell| (cell, symmetry.orbit::<C>(shape, cell)));
            orbits
                .filter_map(|(cell, orbit)| ({ orbit }.next()? == cell).then_some(orbit))
                .collect()
        };
        Self {
            shape,
            all_cells: cells.clone().collect(),
            surroundings: numbers.iter().enumerate().map(surround).collect(),
            orbits: Symmetry::ALL.iter().map(orbits_of).collect(),
        }
    }
}

/// The geometry of puzzles of type `P`, with sets of cells of type `C`.
pub(super) struct Tabled<P, C: 'static>(&'static Tables<C>, PhantomData<P>);

impl<P, C> Clone for Tabled<P, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, C> Copy for Tabled<P, C> {}

macro_rules! tabled {
    ($cells:ty, $list:ty, |$item:ident, $len:pat_param| $new_list:expr) => {
        impl<P> Tabled<P, $cells> {
            pub(super) fn of(shape: Shape) -> Self {
                static TABLES: PerShape<Tables<$cells>> = PerShape::new();
                Self(TABLES.get(shape, || Tables::new(shape)), PhantomData)
            }
        }

        impl<P: Solvable> Geometry for Tabled<P, $cells> {
            type Puzzle = P;
            type Cells = $cells;
            type List<T: Copy, const N: usize> = $list;

            #[inline]
            fn list<T: Copy, const N: usize>($item: T, $len: usize) -> $list {
                $new_list
            }

            #[inline]
            fn tables(self) -> &'static Tables<$cells> {
                self.0
            }
        }
    };
}

tabled!(SmallCells, [T; N], |item, _| [item; N]);
tabled!(CellSet, [T; N], |item, _| [item; N]);
tabled!(GridCells, Vec<T>, |item, len| vec![item; len]);
