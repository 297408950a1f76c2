//! A new puzzle for the exact cover solver: Langford pairings.
//!
//! Lay out 1, 1, 2, 2, ..., N, N so that the two copies of each k have k numbers between them.

use std::error::Error;

use gridmill::cover::{Matrix, MatrixError, Problem};

struct Langford(usize);

/// A number, and the two slots that it goes in.
struct Pair {
    number: usize,
    slots: [usize; 2],
}

impl Problem for Langford {
    type Choice = Pair;
    type Solution = Vec<usize>;

    /// Each number is laid once, and each slot is filled once.
    fn matrix(&self) -> Result<Matrix<Pair>, MatrixError> {
        let mut matrix = Matrix::new();
        let slots: Vec<_> =
            (1..=2 * self.0).map(|n| matrix.add_primary(format!("slot{n}"))).collect();
        for number in 1..=self.0 {
            let laid = matrix.add_primary(number);
            for (left, right) in (0..).zip(number + 1..slots.len()) {
                let pair = Pair { number, slots: [left, right] };
                matrix.add_option(pair, [laid, slots[left], slots[right]])?;
            }
        }
        Ok(matrix)
    }

    fn solution(&self, chosen: &[&Pair]) -> Vec<usize> {
        let mut row = vec![0; 2 * self.0];
        for pair in chosen {
            pair.slots.iter().for_each(|&slot| row[slot] = pair.number);
        }
        row
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = Langford(std::env::args().nth(1).map_or(Ok(7), |size| size.parse())?);
    puzzle.solutions()?.take(3).for_each(|row| println!("{row:?}"));
    println!("{} in all, reversals included", puzzle.matrix()?.count_covers());
    Ok(())
}
