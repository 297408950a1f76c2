//! A plain backtracker for grids of any shape, and boards for it. It shares no code with gridmill.

/// The rows and the columns of a box.
#[derive(Clone, Copy)]
pub struct Boxes(pub usize, pub usize);

impl Boxes {
    pub fn of(shape: gridmill::Shape) -> Self {
        Self(shape.box_rows(), shape.box_columns())
    }

    fn size(self) -> usize {
        self.0 * self.1
    }

    fn units(self, cell: usize) -> [usize; 3] {
        let (size, row, column) = (self.size(), cell / self.size(), cell % self.size());
        [row, size + column, 2 * size + row / self.0 * self.0 + column / self.1]
    }

    /// Up to `limit` solutions. A large grid needs more than half of its clues.
    pub fn solutions(self, puzzle: &[u8], limit: usize) -> Vec<Vec<u8>> {
        let units: Vec<_> = (0..puzzle.len()).map(|cell| self.units(cell)).collect();
        let mut search = Search { size: self.size(), units, used: [0; 75], limit, found: vec![] };
        for (cell, &digit) in puzzle.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            if search.taken(cell) >> digit & 1 == 1 {
                return Vec::new();
            }
            search.toggle(cell, digit);
        }
        search.extend(&mut puzzle.to_vec());
        search.found
    }

    pub fn is_solution(self, puzzle: &[u8], solution: &[u8]) -> bool {
        self.solutions(solution, 1) == [solution]
            && puzzle.iter().zip(solution).all(|(clue, digit)| *clue == 0 || clue == digit)
    }

    /// A full grid of shifted rows, in which each cell keeps its digit with a chance of `percent`.
    pub fn thinned_grid(self, percent: usize, random: &mut Random) -> Vec<u8> {
        let size = self.size();
        let mut digits: Vec<u8> = (1..=size as u8).collect();
        digits.sort_by_cached_key(|_| random.below(1000));
        let cell = |cell: usize| {
            let (row, column) = (cell / size, cell % size);
            let digit = digits[(row % self.0 * self.1 + row / self.0 + column) % size];
            if random.below(100) < percent { digit } else { 0 }
        };
        (0..size * size).map(cell).collect()
    }
}

struct Search {
    size: usize,
    units: Vec<[usize; 3]>,
    used: [u32; 75],
    limit: usize,
    found: Vec<Vec<u8>>,
}

impl Search {
    fn taken(&self, cell: usize) -> u32 {
        self.units[cell].iter().fold(0, |taken, &unit| taken | self.used[unit])
    }

    fn toggle(&mut self, cell: usize, digit: u8) {
        self.units[cell].iter().for_each(|&unit| self.used[unit] ^= 1 << digit);
    }

    fn extend(&mut self, cells: &mut [u8]) {
        let empty = (0..cells.len()).filter(|&cell| cells[cell] == 0);
        let Some(cell) = empty.max_by_key(|&cell| self.taken(cell).count_ones()) else {
            return self.found.push(cells.to_vec());
        };
        for digit in 1..=self.size as u8 {
            if self.found.len() < self.limit && self.taken(cell) >> digit & 1 == 0 {
                cells[cell] = digit;
                self.toggle(cell, digit);
                self.extend(cells);
                self.toggle(cell, digit);
                cells[cell] = 0;
            }
        }
    }
}

/// A linear congruential generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}
