//! A plain backtracker over strings. It shares no code with gridmill, so it can judge gridmill.

/// Up to `limit` solutions of 81 characters, where anything but `1` to `9` is a blank.
pub fn solutions(puzzle: &str, limit: usize) -> Vec<String> {
    let mut grid = Grid { cells: [0; 81], used: [[false; 10]; 27] };
    assert_eq!(puzzle.len(), 81, "{puzzle}");
    for (cell, byte) in puzzle.bytes().enumerate().filter(|(_, byte)| (b'1'..=b'9').contains(byte))
    {
        if !grid.fits(cell, byte - b'0') {
            return Vec::new();
        }
        grid.mark(cell, byte - b'0', true);
    }
    let mut found = Vec::new();
    grid.search(limit, &mut found);
    found
}

/// Whether `solution` is a full, legal grid with all the clues of `puzzle`.
pub fn is_solution(puzzle: &str, solution: &str) -> bool {
    solutions(solution, 1) == [solution]
        && puzzle.chars().zip(solution.chars()).all(|(clue, digit)| clue == '.' || clue == digit)
}

struct Grid {
    cells: [u8; 81],
    used: [[bool; 10]; 27],
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

impl Grid {
    fn fits(&self, cell: usize, digit: u8) -> bool {
        units(cell).iter().all(|&unit| !self.used[unit][usize::from(digit)])
    }

    fn mark(&mut self, cell: usize, digit: u8, present: bool) {
        self.cells[cell] = if present { digit } else { 0 };
        for unit in units(cell) {
            self.used[unit][usize::from(digit)] = present;
        }
    }

    fn search(&mut self, limit: usize, found: &mut Vec<String>) {
        let options = |cell: &usize| (1..=9).filter(|&digit| self.fits(*cell, digit)).count();
        let Some(cell) = (0..81).filter(|&cell| self.cells[cell] == 0).min_by_key(options) else {
            return found.push(self.cells.iter().map(u8::to_string).collect());
        };
        for digit in 1..=9 {
            if found.len() < limit && self.fits(cell, digit) {
                self.mark(cell, digit, true);
                self.search(limit, found);
                self.mark(cell, digit, false);
            }
        }
    }
}

/// Whether blanking the `group` of any one clue leaves more than one solution.
pub fn is_irreducible(puzzle: &str, group: impl Fn(usize) -> Vec<usize>) -> bool {
    puzzle.match_indices(|clue| clue != '.').all(|(cell, _)| {
        let blanked = group(cell);
        let smaller: String = puzzle
            .char_indices()
            .map(|(at, clue)| if blanked.contains(&at) { '.' } else { clue })
            .collect();
        solutions(&smaller, 2).len() == 2
    })
}
