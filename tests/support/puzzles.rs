//! Seeded puzzles for tests, made without gridmill.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::oracle;

pub const UNIQUE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const UNIQUE_SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

fn shuffled(count: usize) -> impl Strategy<Value = Vec<usize>> {
    Just((0..count).collect::<Vec<_>>()).prop_shuffle()
}

/// A full grid: three independent boxes at random, completed by the oracle.
pub fn grid() -> impl Strategy<Value = String> {
    [shuffled(9), shuffled(9), shuffled(9)].prop_map(|boxes| {
        let mut cells = ['.'; 81];
        for (index, digits) in boxes.iter().enumerate() {
            for (place, digit) in digits.iter().enumerate() {
                cells[index * 30 + place / 3 * 9 + place % 3] = char::from(b'1' + *digit as u8);
            }
        }
        oracle::solutions(&String::from_iter(cells), 1).remove(0)
    })
}

/// Some of a grid's digits, one of which may be overwritten: unique, multiple or unsolvable.
pub fn puzzle() -> impl Strategy<Value = String> {
    let clues = prop_oneof![4 => 26..42usize, 1 => 42..=81usize];
    (grid(), shuffled(81), clues, prop::option::weighted(0.3, 1..=9u8)).prop_map(
        |(grid, order, clues, typo)| {
            let mut cells = grid.into_bytes();
            order[clues..].iter().for_each(|&cell| cells[cell] = b'.');
            if let Some(digit) = typo {
                cells[order[0]] = b'0' + digit;
            }
            String::from_utf8(cells).unwrap()
        },
    )
}

/// The same puzzle in disguise: relabelled, with lines and bands shuffled, perhaps transposed.
pub fn disguise(puzzle: &'static str) -> impl Strategy<Value = String> {
    let lines = || {
        [shuffled(3), shuffled(3), shuffled(3), shuffled(3)].prop_map(|order| {
            (0..9)
                .map(|line| order[3][line / 3] * 3 + order[line / 3][line % 3])
                .collect::<Vec<_>>()
        })
    };
    (lines(), lines(), shuffled(9), any::<bool>()).prop_map(
        move |(rows, columns, labels, transpose)| {
            let source = |cell: usize| {
                let (row, column) = (rows[cell / 9], columns[cell % 9]);
                puzzle.as_bytes()[if transpose { column * 9 + row } else { row * 9 + column }]
            };
            let relabel = |byte| {
                if byte == b'.' {
                    '.'
                } else {
                    char::from(b'1' + labels[usize::from(byte - b'1')] as u8)
                }
            };
            (0..81).map(source).map(relabel).collect()
        },
    )
}

/// The puzzles of a file in `datasets`.
pub fn sample(name: &str) -> Vec<String> {
    let text =
        std::fs::read_to_string(format!("{}/datasets/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
}

/// `count` lines of puzzles, with an ambiguous and an invalid one now and then.
pub fn long_list(count: usize) -> String {
    let sample = sample("typical.txt");
    let line = |index: usize| match &sample[index % sample.len()] {
        puzzle if index % 997 == 500 => format!("{}\n", &puzzle[1..]),
        puzzle if index % 101 == 50 => format!("{:.>81}\n", &puzzle[20..]),
        puzzle => format!("{puzzle}\n"),
    };
    (0..count).map(line).collect()
}

/// A cell and its images under a symmetry that `--symmetry` names.
pub fn orbit(cell: usize, symmetry: &str) -> Vec<usize> {
    let mirror = |cell: usize| cell / 9 * 9 + 8 - cell % 9;
    let transpose = |cell: usize| cell % 9 * 9 + cell / 9;
    let turned = mirror(transpose(cell));
    match symmetry {
        "none" => vec![cell],
        "rotate180" => vec![cell, 80 - cell],
        "rotate90" => vec![cell, turned, 80 - cell, 80 - turned],
        "mirror" => vec![cell, mirror(cell)],
        "flip" => vec![cell, 80 - mirror(cell)],
        "diagonal" => vec![cell, transpose(cell)],
        "quad" => vec![cell, mirror(cell), 80 - cell, 80 - mirror(cell)],
        other => panic!("no symmetry {other}"),
    }
}

pub fn has_symmetry(puzzle: &str, symmetry: &str) -> bool {
    let is_blank = |cell: usize| puzzle.as_bytes()[cell] == b'.';
    (0..81).all(|cell| orbit(cell, symmetry).iter().all(|&image| is_blank(image) == is_blank(cell)))
}

/// Peter Norvig's board with no solution and no clash, which took his solver 24 minutes.
pub const HIDDEN_CONTRADICTION: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

/// Sparse boards on which a fixed branching rule meets millions of dead ends. Solutions are
/// checked, so only their being several rests on a theorem: no puzzle of 16 clues is unique.
pub const TRAPS: [&str; 3] = [
    ".........................92...........6..3.5.8........3.2.............1..7.......",
    "............9..7....7.............5.....1.9...6...........3....9..............2..",
    "..9.......4.2.......75..4.....1.....................4...5.....................5..",
];
