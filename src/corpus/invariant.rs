//! A hash that no transform changes, of a puzzle without each of its clues in turn.
//!
//! Two clues stand in a *relation*: whether they share a line, a band or a stack, and a digit. A
//! clue's *signature* sums up its relations to the others, and a board's hash its signatures. So
//! taking a clue away only takes one term from each signature.

use crate::board::{Grid, Shape};

/// So many clues are compared at once. Lists are padded to a multiple of it.
const LANES: usize = 16;

pub(super) struct Hasher {
    /// For each cell: its row, band, column and stack.
    lines: Vec<[u16; 4]>,
    cells: Vec<usize>,
    /// For each `LANES` of the clues: those four and the digits.
    traits: Vec<[[u16; LANES]; 5]>,
    /// A number for each relation, in a row for each clue.
    relations: Vec<[u16; LANES]>,
    signatures: Vec<[u16; LANES]>,
    hashes: Vec<(usize, u64)>,
}

impl Hasher {
    pub(super) fn new(shape: Shape) -> Self {
        let lines = |cell: usize| {
            let (row, column) = (cell / shape.size(), cell % shape.size());
            [row, row / shape.box_rows(), column, column / shape.box_columns()].map(|it| it as u16)
        };
        let (cells, traits, relations, signatures, hashes) = Default::default();
        let lines = (0..shape.cell_count()).map(lines).collect();
        Self { lines, cells, traits, relations, signatures, hashes }
    }

    /// For each clue: its cell, and the hash of the board without it. With `skips_forced`, a clue is
    /// left out if its peers have all the other digits.
    pub(super) fn hashes(&mut self, grid: &Grid, skips_forced: bool) -> &[(usize, u64)] {
        let (shape, digits) = (grid.shape(), grid.cells());
        let mut count = 0;
        self.cells.resize(digits.len(), 0);
        for (cell, &digit) in digits.iter().enumerate() {
            self.cells[count] = cell;
            count += usize::from(digit > 0);
        }
        self.cells.truncate(count);
        self.relate(digits);

        let (units, mut used) = (shape.units_of_cells(), [0u32; 3 * Shape::MAX_SIZE]);
        for &cell in &self.cells {
            units[cell].iter().for_each(|&unit| used[usize::from(unit)] |= 1 << (digits[cell] - 1));
        }
        self.hashes.clear();
        let signatures = &self.signatures.as_flattened()[..count];
        let rows = self.relations.chunks(self.traits.len().max(1)).map(<[_]>::as_flattened);
        for (clue, (&cell, relations)) in self.cells.iter().zip(rows).enumerate() {
            let seen = units[cell].iter().fold(0, |seen, &unit| seen | used[usize::from(unit)]);
            if !skips_forced || seen != shape.any_digit() {
                let term =
                    |(signature, &relation): (&u16, &u16)| spread(signature.wrapping_sub(relation));
                let all = signatures.iter().zip(relations).map(term).fold(0, u64::wrapping_add);
                let hash = all.wrapping_sub(term((&signatures[clue], &relations[clue])));
                self.hashes.push((cell, hash));
            }
        }
        &self.hashes
    }

    fn relate(&mut self, digits: &[u8]) {
        let traits_of = |cell: usize| {
            let [row, band, column, stack] = self.lines[cell];
            [row, band, column, stack, digits[cell].into()]
        };
        self.traits.clear();
        self.traits.resize(self.cells.len().div_ceil(LANES), [[0; LANES]; 5]);
        for (clue, &cell) in self.cells.iter().enumerate() {
            let places = self.traits[clue / LANES].iter_mut().map(|lanes| &mut lanes[clue % LANES]);
            places.zip(traits_of(cell)).for_each(|(place, own)| *place = own);
        }
        self.relations.clear();
        self.signatures.clear();
        self.signatures.resize(self.traits.len(), [0; LANES]);
        for own in self.cells.iter().map(|&cell| traits_of(cell)) {
            for (others, signatures) in self.traits.iter().zip(&mut self.signatures) {
                let relations: [u16; LANES] = std::array::from_fn(|lane| {
                    let shared =
                        |at: usize, weight| if others[at][lane] == own[at] { weight } else { 0 };
                    // A product, so that rows and columns may trade places.
                    let side = |at| 1 + shared(at, 0x2e6a) + shared(at + 1, 0x6c14);
                    u16::wrapping_mul(side(0), side(2)).wrapping_mul(0x9e37 + shared(4, 0x3d4e))
                });
                signatures
                    .iter_mut()
                    .zip(relations)
                    .for_each(|(sum, it)| *sum = sum.wrapping_add(it));
                self.relations.push(relations);
            }
        }
    }
}

/// A signature as a term of a hash.
#[inline(always)]
fn spread(signature: u16) -> u64 {
    let mixed = u64::from(signature).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed.wrapping_mul(mixed.rotate_left(32))
}
