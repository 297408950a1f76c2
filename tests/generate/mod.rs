//! The generator: what its puzzles are like, and that a seed always stands for the same ones.
#![cfg(feature = "cli")]

mod hunt;
mod minimize;
mod printing;
mod sizes;
mod streams;
mod to_order;

use std::collections::HashSet;

use crate::support::command::Sandbox;
use crate::support::{oracle, puzzles};
use gridmill::{Backend, Board, GenerateError, Generator, Symmetry};

const SYMMETRIES: [&str; 7] =
    ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "quad"];

fn generate(arguments: &str) -> String {
    Sandbox::new().run(&format!("generate {arguments}")).expect(0, &[]).stdout
}

fn clues(puzzle: &str) -> usize {
    81 - puzzle.matches('.').count()
}

/// Each line holds options, the first puzzle for them and the CRC-32 of the whole CSV. People cite
/// seeds in place of files, so these must never change. Add lines for new options.
#[test]
fn seeds_stand_for_the_same_puzzles_as_ever() {
    for line in include_str!("../stored/seeds.tsv").lines() {
        let [options, first, crc] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let csv = generate(&format!("{options} --format csv"));
        assert_eq!(csv.lines().nth(1).unwrap().split(',').nth(1), Some(first), "{options}");
        assert_eq!(format!("{:08x}", crc32fast::hash(csv.as_bytes())), crc, "{options}");
    }
}

#[test]
fn orbits_are_cut_until_none_can_go() {
    for symmetry in SYMMETRIES {
        let csv = generate(&format!("-n 12 --seed 5 --symmetry {symmetry} --format csv"));
        let mut table = csv::Reader::from_reader(csv.as_bytes());
        assert_eq!(table.headers().unwrap(), vec!["index", "puzzle", "solution", "clues"]);
        let rows: Vec<(usize, String, String, usize)> =
            table.deserialize().map(Result::unwrap).collect();
        assert!(rows.iter().map(|row| row.0).eq(0..12));
        for (_, puzzle, solution, count) in rows {
            assert_eq!((oracle::solutions(&puzzle, 2), clues(&puzzle)), (vec![solution], count));
            assert!(puzzles::has_symmetry(&puzzle, symmetry), "{symmetry} {puzzle}");
            assert!(
                oracle::is_irreducible(&puzzle, |cell| puzzles::orbit(cell, symmetry)),
                "{symmetry} {puzzle}"
            );
        }
    }
    assert_eq!(generate("-n 12 --seed 5"), generate("-n 12 --seed 5 --symmetry none"));
}

/// Whether hidden singles alone fill a puzzle.
fn hidden_singles_solve(puzzle: &str) -> bool {
    let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let mut cells = puzzle.as_bytes().to_vec();
    loop {
        let single = (0..27)
            .flat_map(|unit| (b'1'..=b'9').map(move |digit| (unit, digit)))
            .find_map(|(unit, digit)| {
                let sees = |cell| {
                    (0..81).any(|other| {
                        cells[other] == digit
                            && units(other).iter().any(|it| units(cell).contains(it))
                    })
                };
                let mut places = (0..81).filter(|&cell| {
                    cells[cell] == b'.' && units(cell).contains(&unit) && !sees(cell)
                });
                places.next().filter(|_| places.next().is_none()).map(|cell| (cell, digit))
            });
        let Some((cell, digit)) = single else { return !cells.contains(&b'.') };
        cells[cell] = digit;
    }
}

#[test]
fn puzzles_that_are_aimed_at_a_band_are_still_minimal() {
    for (band, symmetry) in
        [("easy", "none"), ("easy", "rotate180"), ("easy", "quad"), ("hard", "none")]
    {
        let made = generate(&format!("-n 30 --seed 3 --difficulty {band} --symmetry {symmetry}"));
        assert_eq!(made.lines().count(), 30);
        for puzzle in made.lines() {
            assert_eq!(oracle::solutions(puzzle, 2).len(), 1, "{puzzle}");
            assert_eq!(hidden_singles_solve(puzzle), band == "easy", "{puzzle}");
            assert!(puzzles::has_symmetry(puzzle, symmetry), "{puzzle}");
            assert!(
                oracle::is_irreducible(puzzle, |cell| puzzles::orbit(cell, symmetry)),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn cuts_make_as_many_attempts_as_asked() {
    let counts = |options: &str| -> HashSet<usize> {
        generate(&format!("-n 2000 --seed 2 {options}")).lines().map(clues).collect()
    };
    assert_eq!(counts("--grids"), [81].into());
    assert_eq!(counts("--singles 3"), [78].into());
    assert_eq!(counts("--pairs 1"), [79, 80].into());
    // Four cells of a grid can sometimes be swapped, and then their cut is undone.
    assert_eq!(counts("--quads 1"), [77, 79, 80, 81].into());

    let pairs = generate("-n 2000 --seed 2 --pairs 1");
    for symmetry in ["mirror", "flip"] {
        let share = pairs.lines().filter(|puzzle| puzzles::has_symmetry(puzzle, symmetry)).count();
        assert!((900..1130).contains(&share), "{symmetry}: {share}");
    }
    assert!(
        generate("-n 50 --seed 2 --quads 30")
            .lines()
            .all(|puzzle| puzzles::has_symmetry(puzzle, "quad"))
    );
    assert!(
        generate("-n 100 --seed 2 --quads 10 --pairs 10 --singles 20")
            .lines()
            .all(|puzzle| oracle::solutions(puzzle, 2).len() == 1)
    );
    assert!(
        generate("-n 10 --seed 2 --singles 4000000000")
            .lines()
            .all(|puzzle| oracle::is_irreducible(puzzle, |cell| vec![cell]))
    );
}

#[test]
fn clues_keeps_only_puzzles_in_range() {
    let kept = generate("-n 200 --seed 3 --clues 22..23");
    assert_eq!(kept.lines().map(clues).collect::<HashSet<_>>(), [22, 23].into());
    assert_eq!(kept.lines().count(), 200);
    assert!(kept.lines().all(|puzzle| oracle::solutions(puzzle, 2).len() == 1));
    assert!(generate("-n 20 --seed 3 --clues 27..").lines().all(|puzzle| clues(puzzle) >= 27));
}

#[test]
fn a_puzzle_depends_on_seed_options_and_index_alone() {
    let dense = "x.xx.x.".repeat(12).split_off(3);
    let cases = [
        ("", Generator::new(9)),
        ("--clues 22..22", Generator::new(9).clues(22..=22)),
        ("--symmetry rotate90", Generator::new(9).symmetry(Symmetry::Rotate90)),
        (
            "--stop-at 25..40 --symmetry mirror",
            Generator::new(9).stop_at(25..=40).symmetry(Symmetry::Mirror),
        ),
        (&format!("--pattern {dense}"), Generator::new(9).pattern(dense.parse().unwrap())),
        (
            "--quads 9 --pairs 5 --singles 9 --clues 36..38",
            Generator::new(9).cuts(9, 5, 9).clues(36..=38),
        ),
    ];
    for (options, generator) in cases {
        let job = format!("--seed 9 {options} --format csv");
        let whole = generate(&format!("{job} -n 150 -j1"));
        for backend in Backend::supported() {
            assert!(
                generate(&format!("{job} -n 150 -j5 --backend {backend}")) == whole,
                "{options} {backend}"
            );
        }
        assert!(
            (1..=4)
                .map(|part| generate(&format!("{job} -n 150 --shard {part}/4")))
                .collect::<String>()
                == whole
        );
        assert!(whole.starts_with(&generate(&format!("{job} -n 7"))));

        let from_command: Vec<Board> = whole
            .lines()
            .skip(1)
            .map(|row| row.split(',').nth(1).unwrap().parse().unwrap())
            .collect();
        assert!(
            generator
                .puzzles(100..150)
                .unwrap()
                .iter()
                .map(|made| &made.puzzle)
                .eq(&from_command[100..])
        );
        assert!(
            (0..20).all(
                |index| generator.puzzle(index).unwrap().puzzle == from_command[index as usize]
            )
        );
    }
    assert_eq!(
        generate("-n 1 --seed 9 --grids").trim(),
        Generator::new(9).cuts(0, 0, 0).grid(0).to_string()
    );
    assert_eq!(generate("-n 0 --seed 9 --format csv"), "index,puzzle,solution,clues\n");
    assert!(Generator::new(u64::MAX).puzzle(u64::MAX).unwrap().puzzle.is_minimal());
}

#[test]
fn a_chosen_seed_is_printed() {
    let sandbox = Sandbox::new();
    let (first, second) =
        (sandbox.run("generate -q -n 3 --stats s.json"), sandbox.run("generate -q -n 3"));
    let seed = first.stderr.trim().strip_prefix("seed ").unwrap();
    assert_eq!(generate(&format!("-n 3 --seed {seed}")), first.stdout);
    assert_eq!(sandbox.json("s.json")["seed"].to_string(), seed);
    assert_ne!(first.stdout, second.stdout);
}

#[test]
fn the_summary_has_a_clue_histogram() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate -n 1000 --seed 1 --singles 2 --stats s.json")
        .expect(0, &["79 clues 1,000 ###", "1,000 puzzles from seed 1"]);
    let stats = sandbox.json("s.json");
    assert_eq!(
        [
            &stats["records"],
            &stats["unique"],
            &stats["attempts"],
            &stats["histograms"]["clues"]["79"]
        ],
        [1000; 4]
    );
}

#[test]
fn impossible_requests_are_refused() {
    for (options, why) in [
        ("--clues 10..16", "from 17 to 81 clues"),
        ("--clues 82..90", "from 17 to 81 clues"),
        ("--clues 30..20", "is empty"),
        ("--clues 45..50", "no minimal puzzle"),
        ("--clues 26..27 --symmetry rotate90", "multiple of 4"),
        ("--clues 20..60 --quads 2 --singles 5", "at least 68 clues"),
        ("--clues 81 --singles 1", "fewer than 81"),
        ("--clues many", "24..28"),
        ("--symmetry quad --pairs 3", "cannot be used with"),
        ("--grids --clues 30..40", "cannot be used with"),
    ] {
        assert_eq!(
            Sandbox::new()
                .run(&format!("generate -n 5 --seed 1 {options}"))
                .expect(2, &[why])
                .stdout,
            ""
        );
    }
    Sandbox::new().run("generate -n 5 --shard 1/2").expect(2, &["needs --seed"]);
    let unsolved = Generator::new(1).cut_from(puzzles::UNIQUE.parse().unwrap());
    assert!(matches!(unsolved.puzzle(0), Err(GenerateError::Impossible(_))));
}

#[test]
fn a_rare_request_stops_at_its_budget_and_keeps_what_it_found() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate -n 1000 --seed 1 --clues 17..17 --max-attempts 500")
        .expect(1, &["puzzle 0 was not found in 500 attempts"]);

    let job = "generate -n 300 --seed 1 --clues 22..22";
    let whole = sandbox.run(job).expect(0, &[]).stdout;
    let found =
        sandbox.run(&format!("{job} --max-attempts 90 -j1")).expect(1, &["--max-attempts"]).stdout;
    assert!(!found.is_empty() && whole.starts_with(&found));
    let failed = Generator::new(1).clues(22..=22).max_attempts(90).puzzles(0..300);
    assert!(
        matches!(failed, Err(GenerateError::OutOfAttempts { index, .. }) if index == found.lines().count() as u64)
    );

    sandbox
        .run(&format!("{job} --max-attempts 90 -j4 -o out.txt"))
        .expect(1, &["kept in out.txt.partial"]);
    assert_eq!(sandbox.text("out.txt.partial"), found);
    sandbox.run(&format!("{job} -o out.txt --resume")).expect(0, &["resuming after"]);
    assert_eq!(sandbox.text("out.txt"), whole);
}

#[cfg(unix)]
#[test]
fn an_interrupted_corpus_resumes_with_its_seed() {
    let sandbox = Sandbox::new();
    let job = "generate -n 50000 --singles 30 -o c.csv.zst";
    let stopped = sandbox
        .shell(&format!("trap '' XFSZ; ulimit -f 2400; gridmill {job}"))
        .expect(2, &["--resume"]);
    let seed = stopped.stderr.lines().next().unwrap();
    sandbox.run(&format!("{job} --resume --seed 1")).expect(2, &["--seed has changed"]);
    sandbox.run(&format!("{job} --resume")).expect(0, &[seed, "resuming after", "50,000 puzzles"]);
    let resumed = sandbox.read("c.csv.zst");
    sandbox.run(&format!("{job} --{seed}")).expect(0, &[]);
    assert!(sandbox.read("c.csv.zst") == resumed);
}

#[cfg(unix)]
#[test]
fn a_hopeless_search_shows_its_yield_and_ends_on_ctrl_c() {
    use std::io::{BufRead, BufReader};
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("generate -n 9 --seed 1 --clues 17 --max-attempts 30000000 -o out.txt")
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    let first = messages.next().unwrap().unwrap();
    let advice = messages.find(|line| line.as_ref().unwrap().starts_with("  gridmill")).unwrap();
    crate::support::command::signal(&child, "INT");
    assert!(advice.unwrap().contains(" -o out.txt --clues ..2"));
    assert!(first.starts_with("yield 0 in "), "{first}");
    assert_eq!((child.wait().unwrap().code(), sandbox.files()), (Some(130), vec![]));
}

#[test]
fn grids_are_distinct_and_digits_fall_evenly() {
    const GRIDS: usize = 90_000;
    let generator = Generator::new(4);
    let mut counts = [[0u32; 9]; 81];
    let mut patterns = HashSet::new();
    for grid in (0..GRIDS as u64).map(|index| generator.grid(index)) {
        assert!(grid.is_solved());
        let digits = grid.to_string().into_bytes();
        digits
            .iter()
            .enumerate()
            .for_each(|(cell, digit)| counts[cell][usize::from(digit - b'1')] += 1);
        // Named by the first row, so that one grid relabelled counts as a duplicate.
        patterns.insert(
            digits
                .iter()
                .map(|digit| digits.iter().position(|first| first == digit).unwrap() as u8)
                .collect::<Vec<_>>(),
        );
    }
    assert_eq!(patterns.len(), GRIDS);

    // With 8 degrees of freedom, chi-squared passes 40 once in 300,000 cells, and averages 8.
    let expected = GRIDS as f64 / 9.0;
    let chi_squared = counts.map(|cell| {
        cell.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum::<f64>()
    });
    assert!(chi_squared.iter().all(|&value| value < 40.0), "{chi_squared:?}");
    assert!((6.0..10.0).contains(&(chi_squared.iter().sum::<f64>() / 81.0)));
}
