//! What cuts and walks need to know of a shape: constants for 9x9, and tables for the others.

use std::ops::IndexMut;
use std::sync::LazyLock;

use super::random::Stream;
use super::{Symmetry, fill};
use crate::board::{Board, CellSet, Grid, PerShape, Shape};
use crate::board::{Cells, GridCells};
use crate::solve::Solvable;

pub(super) trait Geometry: Copy {
    type Puzzle: Solvable + From<Board>;
    type Cells: Cells;
    /// A list that has `N` items at 9x9, where it needs no allocation.
    type List<T: Copy, const N: usize>: IndexMut<usize, Output = T> + AsMut<[T]>;

    fn list<T: Copy, const N: usize>(item: T, len: usize) -> Self::List<T, N>;

    fn shape(self) -> Shape;

    fn all_cells(self) -> Self::Cells;

    /// The indices of a cell's row, column and box among all units.
    fn units_of(self, cell: usize) -> [usize; 3];

    /// The cells of those units.
    fn cells_in_units_of(self, cell: usize) -> &'static [Self::Cells; 3];

    fn peers_of(self, cell: usize) -> Self::Cells;

    /// In the order of their first cells.
    fn orbits(self, symmetry: Symmetry) -> &'static [Self::Cells];

    fn random_grid(self, rng: &mut Stream) -> Self::Puzzle;
}

pub(super) trait HasGeometry: Solvable {
    fn geometry(shape: Shape) -> impl Geometry<Puzzle = Self>;
}

impl HasGeometry for Board {
    fn geometry(_: Shape) -> impl Geometry<Puzzle = Self> {
        Classic
    }
}

impl HasGeometry for Grid {
    fn geometry(shape: Shape) -> impl Geometry<Puzzle = Self> {
        Tables::of(shape)
    }
}

/// The orbits of each symmetry. An orbit is a cell together with its images under the symmetry.
fn all_orbits<C: Cells>(shape: Shape) -> Vec<Vec<C>> {
    let orbits_of = |symmetry: &Symmetry| {
        let orbits = (0..shape.cell_count()).map(|cell| (cell, symmetry.orbit::<C>(shape, cell)));
        orbits.filter_map(|(cell, orbit)| ({ orbit }.next()? == cell).then_some(orbit)).collect()
    };
    Symmetry::ALL.iter().map(orbits_of).collect()
}

/// The geometry of a [`Board`].
#[derive(Clone, Copy)]
pub(super) struct Classic;

impl Geometry for Classic {
    type Puzzle = Board;
    type Cells = CellSet;
    type List<T: Copy, const N: usize> = [T; N];

    #[inline]
    fn list<T: Copy, const N: usize>(item: T, _: usize) -> [T; N] {
        [item; N]
    }

    #[inline]
    fn shape(self) -> Shape {
        Shape::CLASSIC
    }

    #[inline]
    fn all_cells(self) -> CellSet {
        CellSet::ALL
    }

    #[inline]
    fn units_of(self, cell: usize) -> [usize; 3] {
        static UNITS: [[u8; 3]; 81] = {
            let mut units = [[0; 3]; 81];
            let mut cell = 0;
            while cell < 81 {
                units[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
                cell += 1;
            }
            units
        };
        UNITS[cell].map(usize::from)
    }

    #[inline]
    fn cells_in_units_of(self, cell: usize) -> &'static [CellSet; 3] {
        CellSet::units_of(cell)
    }

    #[inline]
    fn peers_of(self, cell: usize) -> CellSet {
        CellSet::peers_of(cell)
    }

    fn orbits(self, symmetry: Symmetry) -> &'static [CellSet] {
        static ORBITS: LazyLock<Vec<Vec<CellSet>>> = LazyLock::new(|| all_orbits(Shape::CLASSIC));
        &ORBITS[symmetry as usize]
    }

    fn random_grid(self, rng: &mut Stream) -> Board {
        fill::random_board(rng)
    }
}

/// The geometry of a [`Grid`].
pub(super) struct Tables {
    shape: Shape,
    all_cells: GridCells,
    units_of: &'static [[u8; 3]],
    cells_in_units_of: Vec<[GridCells; 3]>,
    peers_of: Vec<GridCells>,
    orbits: Vec<Vec<GridCells>>,
}

impl Tables {
    pub(super) fn of(shape: Shape) -> &'static Self {
        static TABLES: PerShape<Tables> = PerShape::new();
        TABLES.get(shape, || Self::new(shape))
    }

    fn new(shape: Shape) -> Self {
        let (units_of, cells) = (shape.units_of_cells(), 0..shape.cell_count());
        let cells_in =
            |unit| cells.clone().filter(|&cell| units_of[cell].contains(&unit)).collect();
        let units: Vec<GridCells> = (0..3 * shape.size() as u8).map(cells_in).collect();
        let cells_in_units_of: Vec<_> =
            units_of.iter().map(|own| own.map(|unit| units[usize::from(unit)])).collect();
        let peers = |cell: usize| {
            let [row, column, own_box] = cells_in_units_of[cell];
            (row | column | own_box) - GridCells::only(cell)
        };
        let peers_of = cells.clone().map(peers).collect();
        let (all_cells, orbits) = (cells.collect(), all_orbits(shape));
        Self { shape, all_cells, units_of, cells_in_units_of, peers_of, orbits }
    }
}

impl Geometry for &'static Tables {
    type Puzzle = Grid;
    type Cells = GridCells;
    type List<T: Copy, const N: usize> = Vec<T>;

    fn list<T: Copy, const N: usize>(item: T, len: usize) -> Vec<T> {
        vec![item; len]
    }

    #[inline]
    fn shape(self) -> Shape {
        self.shape
    }

    #[inline]
    fn all_cells(self) -> GridCells {
        self.all_cells
    }

    #[inline]
    fn units_of(self, cell: usize) -> [usize; 3] {
        self.units_of[cell].map(usize::from)
    }

    #[inline]
    fn cells_in_units_of(self, cell: usize) -> &'static [GridCells; 3] {
        &self.cells_in_units_of[cell]
    }

    #[inline]
    fn peers_of(self, cell: usize) -> GridCells {
        self.peers_of[cell]
    }

    fn orbits(self, symmetry: Symmetry) -> &'static [GridCells] {
        &self.orbits[symmetry as usize]
    }

    fn random_grid(self, rng: &mut Stream) -> Grid {
        fill::random_grid(self.shape, rng)
    }
}
