//! A hash that no transform changes, of a puzzle without each of its clues in turn.
//!
//! Two clues stand in a *relation*: whether they share a line, a band or a stack, and a digit. A
//! clue's *signature* sums up its relations to the others, and a board's hash its signatures. So
//! taking a clue away only takes one term from each signature.

use fearless_simd::{Level, Select, Simd, SimdBase, dispatch, u16x32};

use crate::board::{Grid, Shape};

/// So many clues are compared at once. Lists are padded to a multiple of it.
const LANES: usize = 32;

pub(super) struct Hasher {
    pub(super) shape: Shape,
    /// For each cell: its row, band, column and stack.
    lines: Vec<[u16; 4]>,
    cells: Vec<usize>,
    /// For each `LANES` of the clues: those four and the digits.
    traits: Vec<[[u16; LANES]; 5]>,
    /// For each `LANES` of the clues, a number for their relations to each clue.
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
        Self { shape, lines, cells, traits, relations, signatures, hashes }
    }

    /// For each clue: its cell, and the hash of the board without it. With `skips_forced`, a clue is
    /// left out if its peers have all the other digits.
    pub(super) fn hashes(&mut self, grid: &Grid, skips_forced: bool) -> &[(usize, u64)] {
        dispatch!(Level::new(), simd => self.hash(simd, grid, skips_forced));
        &self.hashes
    }

    #[inline(always)]
    fn hash<S: Simd>(&mut self, simd: S, grid: &Grid, skips_forced: bool) {
        let wanted = self.list_clues(grid, skips_forced);
        self.relate(simd, grid.cells());
        self.hashes.clear();
        let (count, zero) = (self.cells.len(), u16x32::splat(simd, 0));
        let signatures = &self.signatures.as_flattened()[..count];
        let runs = self.cells[..wanted].chunks(LANES).zip(self.relations.chunks(count.max(1)));
        for ((cells, relations), own) in runs.zip(&self.signatures) {
            // A clue's own term goes with it.
            let own = terms(u16x32::from_slice(simd, own) - relation([!zero; 5]));
            let mut sums = [zero - own[0], zero - own[1], zero - own[2], zero - own[3]];
            for (&signature, relations) in signatures.iter().zip(relations) {
                let left = u16x32::splat(simd, signature) - u16x32::from_slice(simd, relations);
                for (sum, term) in sums.iter_mut().zip(terms(left)) {
                    *sum += term;
                }
            }
            let mut hashes = [0; LANES];
            for sum in sums {
                hashes
                    .iter_mut()
                    .zip(sum.as_slice())
                    .for_each(|(hash, &sum)| *hash = *hash << 16 | u64::from(sum));
            }
            self.hashes.extend(cells.iter().copied().zip(hashes));
        }
    }

    /// Puts first the clues that are to be taken away, and gives their number.
    #[inline(always)]
    fn list_clues(&mut self, grid: &Grid, skips_forced: bool) -> usize {
        let (shape, digits) = (grid.shape(), grid.cells());
        self.cells.resize(digits.len(), 0);
        let (cells, mut count) = (&mut self.cells[..], 0);
        for (cell, &digit) in digits.iter().enumerate() {
            cells[count] = cell;
            count += usize::from(digit > 0);
        }
        let (units, mut used) = (shape.units_of_cells(), [0u32; 3 * Shape::MAX_SIZE]);
        for &cell in &cells[..count] {
            units[cell].iter().for_each(|&unit| used[usize::from(unit)] |= 1 << (digits[cell] - 1));
        }
        let mut wanted = 0;
        for clue in 0..count {
            let seen =
                units[cells[clue]].iter().fold(0, |seen, &unit| seen | used[usize::from(unit)]);
            cells.swap(wanted, clue);
            wanted += usize::from(!skips_forced || seen != shape.any_digit());
        }
        self.cells.truncate(count);
        wanted
    }

    #[inline(always)]
    fn relate<S: Simd>(&mut self, simd: S, digits: &[u8]) {
        let (count, runs) = (self.cells.len(), self.cells.len().div_ceil(LANES));
        self.traits.resize(runs, [[0; LANES]; 5]);
        self.signatures.resize(runs, [0; LANES]);
        self.relations.resize(runs * count, [0; LANES]);
        for (clue, &cell) in self.cells.iter().enumerate() {
            let [row, band, column, stack] = self.lines[cell];
            let places = self.traits[clue / LANES].iter_mut().map(|lanes| &mut lanes[clue % LANES]);
            places
                .zip([row, band, column, stack, digits[cell].into()])
                .for_each(|(place, own)| *place = own);
        }
        let rows = self.relations.chunks_mut(count.max(1));
        for ((traits, relations), signatures) in
            self.traits.iter().zip(rows).zip(&mut self.signatures)
        {
            let zero = u16x32::splat(simd, 0);
            let mut sum = zero;
            for (clue, stored) in relations.iter_mut().enumerate() {
                let (other, mut shared) = (&self.traits[clue / LANES], [zero; 5]);
                for at in 0..5 {
                    let is_shared =
                        u16x32::from_slice(simd, &traits[at]).simd_eq(other[at][clue % LANES]);
                    shared[at] = is_shared.select(!zero, zero);
                }
                let relations = relation(shared);
                relations.store_slice(stored);
                sum += relations;
            }
            sum.store_slice(signatures);
        }
    }
}

/// A number for each relation, from a mask for each trait that is shared.
#[inline(always)]
fn relation<S: Simd>([row, band, column, stack, digit]: [u16x32<S>; 5]) -> u16x32<S> {
    // A product, so that rows and columns may trade places.
    let across = (row & 0x2e6a) + (band & 0x6c14) + 1;
    let down = (column & 0x2e6a) + (stack & 0x6c14) + 1;
    across * down * ((digit & 0x3d4e) + 0x9e37)
}

/// A signature as a term of each quarter of a hash.
#[inline(always)]
fn terms<S: Simd>(signature: u16x32<S>) -> [u16x32<S>; 4] {
    let mut terms = [signature; 4];
    let mut mixed = signature;
    for term in &mut terms {
        mixed = (mixed ^ (mixed >> 7)) * 0x88b5;
        *term = mixed;
    }
    terms
}
