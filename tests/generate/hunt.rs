//! `hunt`.

use std::collections::{HashMap, HashSet};

use gridmill::{Backend, Board, Hunter, Transform};

use super::clues;
use crate::support::command::{Sandbox, signal, wait_until};
use crate::support::{minlex, oracle, puzzles};

struct Row {
    puzzle: String,
    rating: String,
    walk: u64,
    start: String,
}

/// The rows of a table, once the oracle has agreed that each is unique.
fn rows(table: &str) -> Vec<Row> {
    let mut lines = table.lines();
    assert_eq!(lines.next(), Some("index,puzzle,solution,clues,rating,walk,start"));
    let row = |(number, line): (usize, &str)| {
        let [index, puzzle, solution, count, rating, walk, start] =
            line.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        assert_eq!((index.parse(), count.parse()), (Ok(number), Ok(clues(puzzle))));
        assert_eq!(oracle::solutions(puzzle, 2), [solution]);
        Row {
            puzzle: puzzle.into(),
            rating: rating.into(),
            walk: walk.parse().unwrap(),
            start: start.into(),
        }
    };
    lines.enumerate().map(row).collect()
}

fn hunt(arguments: &str) -> String {
    Sandbox::new().run(&format!("hunt --format csv {arguments}")).expect(0, &[]).stdout
}

fn is_minimal(puzzle: &str) -> bool {
    oracle::is_irreducible(puzzle, |cell| vec![cell])
}

fn board(puzzle: &str) -> Board {
    puzzle.parse().unwrap()
}

/// What `rate` says of each puzzle.
fn ratings(options: &str, puzzles: impl Iterator<Item = impl AsRef<str>>) -> Vec<String> {
    let input: String = puzzles.map(|puzzle| format!("{}\n", puzzle.as_ref())).collect();
    let rated = Sandbox::new().feed(&format!("rate {options}"), input).expect(0, &[]).stdout;
    rated.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

#[test]
fn finds_meet_the_goal_and_are_minimal_different_and_truly_rated() {
    for (goal, nested, counts, span) in [
        ("--clues 20", "", 20..=20, 1.0..=9.4),
        ("--clues 29..", "", 29..=40, 1.0..=9.4),
        ("--clues 22..23 --rating 8.2..8.4", "", 22..=23, 8.2..=8.4),
        ("--rating 9.0..9.1", "", 17..=40, 9.0..=9.1),
        ("--rating 9.6..", "--nested", 17..=40, 9.6..=11.9),
    ] {
        let found = rows(&hunt(&format!("-n 2 --seed 1 {goal}")));
        let forms: HashSet<String> = found.iter().map(|row| minlex::form(&row.puzzle)).collect();
        assert_eq!(forms.len(), 2, "{goal}");
        for (row, rating) in found.iter().zip(ratings(nested, found.iter().map(|row| &row.puzzle)))
        {
            assert!(counts.contains(&clues(&row.puzzle)) && is_minimal(&row.puzzle), "{goal}");
            assert_eq!(row.start, if goal == "--rating 9.6.." { "tridagon" } else { "random" });
            assert!(row.rating == rating && span.contains(&rating.parse().unwrap()), "{goal}");
        }
    }
}

#[test]
fn seventeen_clues_are_reached_and_each_walk_keeps_its_limit() {
    let sparse = hunt("-n 1 --seed 1 --clues 17 --columns puzzle");
    assert!(board(&sparse[7..88]).has_unique_solution() && clues(&sparse[7..88]) == 17);

    let mut sizes: HashMap<u64, usize> = HashMap::new();
    for row in rows(&hunt("-n 9 --seed 2 --clues 21 --per-walk 3")) {
        *sizes.entry(row.walk).or_default() += 1;
    }
    assert!(sizes.len() >= 3 && sizes.values().all(|&size| size <= 3));
}

#[test]
fn finds_are_unrelated_unless_relatives_are_asked_for() {
    let families = |options: &str| {
        let sandbox = Sandbox::with("start.txt", &puzzles::sample("few-clues.txt")[0]);
        let found = sandbox.run(&format!("hunt -n 25 --seed 1 --clues ..21 {options}")).stdout;
        sandbox.feed("stats -o s.json", found).expect(0, &[]);
        sandbox.json("s.json")["families"].as_u64().unwrap()
    };
    // Walks that share a start come close to each other.
    assert_eq!([families(""), families("start.txt")], [25, 25]);
    assert!(families("--per-walk all") < 15);
}

#[test]
fn a_pattern_keeps_its_cells() {
    let shape = |puzzle: &str| puzzle.replace(|cell| cell != '.', "x");
    let model = &puzzles::sample("typical.txt")[0];
    let found = rows(&hunt(&format!("-n 30 --seed 1 --pattern {} --rating 7..", shape(model))));
    assert!(found.iter().all(|row| shape(&row.puzzle) == shape(model)));
    assert!(found.iter().all(|row| row.rating.parse::<f64>().unwrap() >= 7.0));
    assert_eq!(
        HashSet::<Board>::from_iter(found.iter().map(|row| board(&row.puzzle).canonical())).len(),
        30
    );
}

#[test]
fn the_output_is_the_same_on_any_threads_and_backend_and_in_the_library() {
    for goal in ["-n 20 --clues ..20 --per-walk 15", "-n 1 --rating 9.0..9.3"] {
        let alone = hunt(&format!("{goal} --seed 3 -j1"));
        for backend in Backend::supported() {
            assert_eq!(hunt(&format!("{goal} --seed 3 -j3 --backend {backend}")), alone);
        }
    }
    let finds = Hunter::new(3).clues(17..=23).hunt().unwrap().take(5);
    let written = rows(&hunt("-n 5 --seed 3 --clues 17..23"));
    assert!(
        finds.map(|find| find.puzzle.to_string()).eq(written.into_iter().map(|row| row.puzzle))
    );
}

#[test]
fn shards_share_the_puzzles_and_divide_the_walks() {
    let shard = |part| hunt(&format!("-n 7 --seed 4 --clues 21 --per-walk 1 --shard {part}/2"));
    let walks: Vec<u64> = rows(&(shard(1) + &shard(2))).iter().map(|row| row.walk).collect();
    assert_eq!(walks, [0, 2, 4, 1, 3, 5, 7]);
}

#[test]
fn starting_puzzles_lead_to_their_neighbours_and_are_never_found() {
    let goal = "--seed 5 --clues ..20";
    let known = rows(&hunt(&format!("-n 30 {goal}")));
    let disguise = |row: &Row| Transform::seeded(1, 0, 0).apply(&board(&row.puzzle));
    let starts: Vec<Board> = known.iter().map(disguise).collect();
    let text: String = starts.iter().map(|start| format!("{start}\n")).collect();
    let sandbox = Sandbox::with("in.txt", text);
    let run = sandbox.run(&format!("hunt in.txt -n 30 {goal} --format csv")).expect(0, &[]);
    let found: Vec<Board> = rows(&run.stdout).iter().map(|row| board(&row.puzzle)).collect();
    let classes: HashSet<Board> = found.iter().chain(&starts).map(Board::canonical).collect();
    assert_eq!(classes.len(), 60);

    let near = board(&rows(&hunt(&format!("{} -n 1 {goal}", starts[0])))[0].puzzle);
    let shared = starts[0].filled_locations().filter(|&cell| near[cell] == starts[0][cell]);
    assert!(shared.count() >= 14);
}

#[test]
fn unfit_starts_are_named_and_left_out() {
    let (empty, clash) = (".".repeat(81), format!("{:.<81}", "11"));
    let unfit = format!("{empty}\n{clash}\n{}\n", &puzzles::UNIQUE[..80]);
    let sandbox = Sandbox::with("bad.txt", &unfit);
    let faults = ["txt:1: the puzzle has several", "txt:2: the puzzle has no solution", "txt:3: "];
    sandbox
        .run("hunt bad.txt -n 1 --clues 22")
        .expect(2, &faults)
        .expect(2, &["no puzzle to start"]);

    sandbox.write("mixed.txt", unfit + puzzles::UNIQUE);
    let run = sandbox.run("hunt mixed.txt -n 1 --clues 22").expect(1, &faults);
    assert!(clues(run.stdout.trim()) == 22 && is_minimal(run.stdout.trim()));
    let pattern = &puzzles::sample("typical.txt")[0];
    sandbox
        .run(&format!("hunt mixed.txt -n 1 --pattern {pattern}"))
        .expect(2, &["4: the puzzle is not on"]);
    sandbox.run("hunt mixed.txt -n 1 --clues 22 -o mixed.txt").expect(2, &["would overwrite"]);

    let refusal = Hunter::new(1).clues(20..=20).starting_from([Board::EMPTY]).hunt().unwrap_err();
    assert_eq!(refusal.to_string(), "starting puzzle 1 has several solutions");
}

#[test]
fn impossible_goals_are_refused() {
    for (goal, reason) in [
        ("", "--clues"),
        ("--clues 16", "from 17 to 81 clues"),
        ("--clues 41..", "more than 40"),
        ("--rating 12..", "above 11.9"),
        ("--rating 10..9", "is empty"),
        (&format!("--pattern {:.<81}", "xxxxxxxxxx"), "has 10 clues"),
        (&format!("--pattern {} --clues 20", puzzles::UNIQUE), "not 20"),
        ("--clues 20 --shard 1/2", "needs --seed"),
    ] {
        Sandbox::new().run(&format!("hunt -n 1 {goal}")).expect(2, &[reason]);
    }
    assert!(Hunter::new(1).hunt().unwrap_err().to_string().contains("needs a goal"));
}

#[test]
fn a_time_limit_keeps_the_finds_and_resuming_goes_on_to_the_same_bytes() {
    for extension in ["csv", "csv.gz"] {
        let (sandbox, job) = (Sandbox::new(), "hunt -n 30 --seed 6 --clues 19 --per-walk 6");
        sandbox.run(&format!("{job} -o whole.{extension}")).expect(0, &[]);
        let briefly = format!("{job} -o o.{extension} --time-limit 0 --resume --stats s.json");
        sandbox.run(&briefly).expect(1, &["the time ran out"]);
        let other = briefly.replace("--per-walk 6", "--per-walk 7");
        sandbox.run(&other).expect(2, &["--per-walk has changed"]);
        while sandbox.run(&briefly).code == 1 {
            let stats = sandbox.json("s.json");
            let found = stats["records"].as_u64().unwrap();
            assert_eq!(stats["missing"], 30 - found);
            assert!(
                extension != "csv" || sandbox.text("o.csv").lines().count() as u64 == found + 1
            );
        }
        let [resumed, whole] = ["o", "whole"].map(|name| format!("{name}.{extension}"));
        assert!(sandbox.read(&resumed) == sandbox.read(&whole));
        assert_eq!(sandbox.files(), [&resumed, "s.json", &whole]);
    }
}

#[cfg(unix)]
#[test]
fn a_hunt_that_is_stopped_or_killed_goes_on_with_the_same_finds() {
    let (sandbox, goal) = (Sandbox::new(), "--seed 7 --clues 19 --per-walk 5 -j1");
    let job = format!("hunt -n 1000000 {goal} -o o.csv --resume");
    let saved = || {
        let json = std::fs::read(sandbox.path("o.csv.resume")).ok()?;
        serde_json::from_slice::<serde_json::Value>(&json).ok()?["position"]["units"].as_u64()
    };
    for name in ["KILL", "INT"] {
        let (before, mut child) = (saved().unwrap_or(0), sandbox.command(&job).spawn().unwrap());
        wait_until(|| saved() > Some(before));
        signal(&child, name);
        assert!(!child.wait().unwrap().success());
    }
    sandbox.run(&format!("{job} --time-limit 0.1")).expect(1, &["resuming after"]);
    let kept = sandbox.text("o.csv");
    assert_eq!(kept, hunt(&format!("-n {} {goal}", kept.lines().count() - 1)));
}

#[test]
fn the_hard_sample_is_what_it_says() {
    let sample = puzzles::sample("hardest.csv");
    let sample: Vec<_> = sample[1..].iter().map(|line| (&line[..81], &line[82..86])).collect();
    let classes: HashSet<Board> =
        sample.iter().map(|(puzzle, _)| board(puzzle).canonical()).collect();
    assert!(classes.len() == sample.len() && sample.len() == 8);
    for (puzzle, _) in &sample {
        assert!(oracle::solutions(puzzle, 2).len() == 1 && is_minimal(puzzle), "{puzzle}");
    }
    let (some, stated): (Vec<&str>, Vec<&str>) = sample.into_iter().step_by(2).unzip();
    assert_eq!(ratings("--nested", some.into_iter()), stated);
}
