//! `--stop-at`, `--pattern` and `--technique`, and the advice for a search that goes nowhere.

use std::collections::{BTreeMap, HashSet};

use gridmill::{Board, GenerateError, Generator, Pattern, Symmetry};

use super::{SYMMETRIES, clues, generate};
use crate::support::command::Sandbox;
use crate::support::{oracle, puzzles};

const HEART: &str =
    ".xx...xx.x..x.x..xx...x...xx.......xx.......x.x.....x...x...x.....x.x.......x....";

fn shape(puzzle: &str) -> String {
    puzzle.chars().map(|cell| if cell == '.' { '.' } else { 'x' }).collect()
}

#[test]
fn cutting_stops_at_each_number_of_the_range_about_equally_often() {
    for symmetry in SYMMETRIES {
        let made = generate(&format!("-n 600 --seed 1 --stop-at 36..41 --symmetry {symmetry}"));
        let mut counts = BTreeMap::new();
        made.lines().for_each(|puzzle| *counts.entry(clues(puzzle)).or_insert(0) += 1);
        let expected: Vec<usize> =
            if symmetry == "rotate90" { vec![36, 37, 40, 41] } else { (36..=41).collect() };
        assert!(counts.keys().eq(&expected), "{symmetry} {counts:?}");
        assert!(counts.values().all(|count| count * expected.len() > 400), "{symmetry} {counts:?}");
        assert!(made.lines().all(|puzzle| puzzles::has_symmetry(puzzle, symmetry)));
        assert!(made.lines().step_by(10).all(|puzzle| oracle::solutions(puzzle, 2).len() == 1));
    }
}

#[test]
fn a_stop_reaches_both_ends_of_what_is_possible_and_takes_filters() {
    let counts = |options: &str| -> HashSet<usize> {
        generate(&format!("-n 40 --seed 2 {options}")).lines().map(clues).collect()
    };
    assert_eq!(counts("--stop-at 23"), [23].into());
    assert_eq!(counts("--stop-at 80..99"), [80, 81].into());
    assert_eq!(counts("--stop-at 30..40 --clues 39.."), [39, 40].into());
    for puzzle in generate("-n 20 --seed 2 --stop-at 30..32 --difficulty hard").lines() {
        let rating = puzzle.parse::<Board>().unwrap().rate().unwrap().rating.to_f64();
        assert!((30..=32).contains(&clues(puzzle)) && (2.6..=6.4).contains(&rating), "{puzzle}");
    }
}

#[test]
fn a_pattern_gets_different_unique_puzzles_on_its_cells() {
    let sparse = generate("-n 2 --seed 4 --clues 22");
    let dense = generate("-n 2 --seed 4 --stop-at 35..60");
    for pattern in sparse.lines().chain(dense.lines()).chain([HEART]) {
        let csv = generate(&format!("-n 2 --seed 1 --pattern {pattern} --columns puzzle,solution"));
        let rows: HashSet<_> =
            csv.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
        assert_eq!(rows.len(), 2);
        for (puzzle, solution) in rows {
            assert_eq!(shape(puzzle), shape(pattern));
            assert_eq!(oracle::solutions(puzzle, 2), [solution]);
        }
    }
    for puzzle in generate(&format!("-n 2 --seed 1 --pattern {HEART} --rating 2.6..")).lines() {
        assert!(puzzle.parse::<Board>().unwrap().rate().unwrap().rating.to_f64() >= 2.6);
    }
}

#[test]
fn a_pattern_is_read_however_it_is_drawn() {
    // Its middle row is empty, and so looks like a drawn line where `-` is the empty cell.
    let line = format!("{}.........{}", &HEART[..36], &HEART[45..]);
    let drawn =
        |empty: &str, mark: &str, row: fn(&[String]) -> String, rule: &str, border: &str| {
            let cells: Vec<String> =
                line.chars().map(|cell| if cell == '.' { empty } else { mark }.into()).collect();
            let bands: Vec<String> = cells
                .chunks(27)
                .map(|band| band.chunks(9).map(|cells| row(cells) + "\r\n").collect())
                .collect();
            format!("{border}{}{border}", bands.join(rule))
        };
    let boxed = |cells: &[String]| cells.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("|");
    let texts = [
        line.replace('.', "0").replace('x', "7"),
        line.replace('.', "-").replace('x', "#"),
        format!("# My heart\n\n{}", drawn(".", "#", <[_]>::concat, "", "")),
        drawn(".", "X", <[_]>::concat, "\n", ""),
        drawn("-", "+", |cells| cells.join(" "), "", ""),
        drawn("0", "1", |cells| format!("[{}],", cells.join(", ")), "", ""),
        drawn(".", "❤\u{fe0f}", |cells| format!("│{}│", cells.concat()), "├─────────┤\n", ""),
        drawn("-", "*", boxed, "---+---+---\n", "*-----------*\n"),
        drawn("-", "o", boxed, "---|---|---\n", ""),
        drawn("-", "o", boxed, "---------\n", "---------\n"),
    ];
    for text in texts {
        assert_eq!(
            text.parse::<Pattern>().map(|pattern| pattern.to_string()),
            Ok(line.clone()),
            "{text}"
        );
    }

    let job = "generate -n 2 --seed 1 --pattern";
    let sandbox = Sandbox::with("heart.txt", HEART);
    let expected = sandbox.run(&format!("{job} {}", HEART.replace('.', "-"))).expect(0, &[]).stdout;
    assert_eq!(sandbox.run(&format!("{job} heart.txt")).stdout, expected);
    assert_eq!(sandbox.feed(&format!("{job} -"), HEART).stdout, expected);
    sandbox.run(&format!("{job} heart.txt -o heart.txt")).expect(2, &["overwrite"]);
    sandbox.write("short.txt", "x.x.x.x.x\n.x.x.x.x\n");
    sandbox.run(&format!("{job} short.txt")).expect(2, &["short.txt: line 2 has 8 cells"]);
}

#[test]
fn a_technique_keeps_the_puzzles_that_rate_gives_it_to() {
    let all = generate("-n 300 --seed 3 --columns puzzle,technique");
    let hardest: HashSet<&str> = all.lines().skip(1).map(|row| &row[82..]).collect();
    assert!(hardest.len() > 10);
    for name in hardest {
        let made = Generator::new(3).technique(name.parse().unwrap()).puzzle(0).unwrap();
        assert_eq!(made.puzzle.rate().unwrap().hardest.unwrap().name(), name);
    }
    for (typed, name) in [("XY-WING", "XY-wing"), ("Unique-rectangle", "unique rectangle")] {
        let csv = generate(&format!("-n 5 --seed 3 --technique {typed} --format csv"));
        assert!(csv.starts_with("index,puzzle,solution,clues,rating,technique\n"));
        let rated = Sandbox::new().feed("rate", &csv).stdout;
        assert_eq!(rated.lines().map(|line| &line[4..]).collect::<Vec<_>>(), [name; 5]);
    }
}

#[test]
fn impossible_orders_are_refused() {
    let no_rows = format!("{:x<81}", ".".repeat(18));
    let no_columns = "xxx.x.xxx".repeat(9);
    for (options, why) in [
        ("--stop-at 10..16", "from 17 to 81 clues"),
        ("--stop-at 40..30", "is empty"),
        ("--stop-at 34..35 --symmetry rotate90", "multiple of 4"),
        ("--stop-at 30..35 --clues 36..40", "never leaves 36 to 40"),
        ("--stop-at 81 --difficulty easy", "full grids"),
        ("--stop-at 30 --singles 5", "cannot be used with"),
        ("--technique x-wings", "x-wing, hidden-pair"),
        ("--technique x-wing --difficulty easy", "no step of X-wing is rated from 1.0 to 1.5"),
        ("--technique direct-claiming", "never the hardest"),
        (&format!("--pattern {:.<81}", "x....".repeat(16)), "has 16 clues"),
        (&format!("--pattern {no_rows}"), "rows 1 and 2"),
        (&format!("--pattern {no_columns}"), "columns 4 and 6"),
        (&format!("--pattern {}", HEART.replace('.', "_")), "no cell is empty"),
        (&format!("--pattern {HEART} --clues 30"), "the pattern has 22 clues"),
        (&format!("--pattern {HEART} --symmetry mirror"), "cannot be used with"),
        ("--pattern missing.txt", "neither a file nor a pattern"),
    ] {
        Sandbox::new().run(&format!("generate -n 5 --seed 1 {options}")).expect(2, &[why]);
    }
    let on_heart = Generator::new(1).pattern(HEART.parse().unwrap());
    for generator in
        [on_heart.symmetry(Symmetry::Flip), Generator::new(1).cuts(1, 1, 1).stop_at(70..=80)]
    {
        assert!(matches!(generator.puzzle(0), Err(GenerateError::Impossible(_))));
    }
}

#[cfg(unix)]
#[test]
fn the_command_that_is_advised_works() {
    for (options, code, range) in [
        ("--clues 30", 1, 30..=30),
        ("--clues=36..45 --symmetry rotate180 --difficulty easy", 1, 36..=45),
        ("--singles 60 --clues 45..50", 1, 45..=50),
        ("--singles 5 --clues 30..32", 2, 30..=32),
        ("--clues 50..", 2, 50..=81),
        ("--clues 17", 1, 17..=22),
        ("--stop-at 18 --symmetry rotate180", 1, 17..=26),
    ] {
        let sandbox = Sandbox::new();
        let failed = sandbox
            .run(&format!("generate -n 1 --seed 1 --max-attempts 100 {options}"))
            .expect(code, &[]);
        let advised = failed.stderr.lines().last().unwrap();
        let made = sandbox.shell(advised).expect(0, &["1 puzzle"]).stdout;
        assert!(made.lines().all(|puzzle| range.contains(&clues(puzzle))), "{advised}");
    }
}

#[test]
fn a_resumed_job_must_have_the_same_order() {
    let sandbox = Sandbox::new();
    let job = "generate -n 60 --seed 1 --stop-at 23..24 --technique hidden-single";
    sandbox.run(&format!("{job} --max-attempts 20 -o out.txt")).expect(1, &["kept in"]);
    for (from, to, flag) in [("23..", "22..", "--stop-at"), ("hidden", "naked", "--technique")] {
        let changed = format!("{} -o out.txt --resume", job.replace(from, to));
        sandbox.run(&changed).expect(2, &[&format!("{flag} has changed")]);
    }
    sandbox.run(&format!("{job} -o out.txt --resume")).expect(0, &["resuming after"]);
    assert_eq!(sandbox.text("out.txt"), sandbox.run(job).stdout);
}

#[test]
fn any_file_with_one_puzzle_is_a_pattern() {
    let table = format!("id,puzzle\n1,{}\n", puzzles::UNIQUE.replace('.', "_"));
    let sandbox = Sandbox::with("one.csv", &table);
    let made = sandbox.run("generate -n 1 --seed 1 --pattern one.csv").expect(0, &[]).stdout;
    assert_eq!(made, generate(&format!("-n 1 --seed 1 --pattern {}", puzzles::UNIQUE)));
    sandbox.write("two.csv", format!("{table}2,{}", puzzles::UNIQUE));
    sandbox.run("generate -n 1 --seed 1 --pattern two.csv").expect(2, &["a pattern has 81 cells"]);
}

#[test]
#[cfg(feature = "cli")]
fn a_hopeless_order_is_warned_of_however_few_its_attempts() {
    use std::io::{BufRead, BufReader};

    let sandbox = crate::support::command::Sandbox::new();
    let orders =
        ["--size 16 --stop-at 60", "--clues 18 --symmetry rotate180 --max-attempts 999999999999"];
    let children = orders
        .map(|order| sandbox.command(&format!("generate -n 1 --seed 1 -q -j1 {order}")).spawn());
    let advice = children.map(Result::unwrap).map(|mut child| {
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let advice: Vec<_> = lines.map_while(Result::ok).take(2).collect();
        child.kill().and_then(|()| child.wait()).unwrap();
        advice
    });
    for advice in advice {
        assert!(advice[0].starts_with("warning: ") && !advice[1].contains("hunt"), "{advice:?}");
    }
}
