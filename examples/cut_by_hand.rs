//! Fills a grid and cuts it down step by step, with a random generator of one's own.

use gridmill::Board;
use gridmill::rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

fn main() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2026);
    let mut board = Board::EMPTY.fill_random(&mut rng).expect("the empty board has solutions");
    let quads = (0..8).filter(|_| board.cut_quad(&mut rng)).count();
    let pairs = (0..8).filter(|_| board.cut_pair(&mut rng)).count();
    while !board.is_minimal() {
        board.cut_single(&mut rng);
    }
    println!(
        "{board:#}\n\n{quads} quads and {pairs} pairs went; {} clues are left.",
        board.clue_count()
    );
}
