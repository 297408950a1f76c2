//! `count`, on the real binary.
#![cfg(feature = "cli")]

use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use gridmill::{Estimator, Grid};

use crate::support::command::{Finished, Sandbox};
use crate::support::oracle;
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};

/// Sample puzzles with their first clues removed: from one solution to some thousands.
pub fn loosened() -> Vec<String> {
    let loosen =
        |(puzzle, removed): (&String, usize)| puzzle.replacen(|c: char| c != '.', ".", removed % 3);
    puzzles::sample("typical.txt").iter().zip(0..24).map(loosen).collect()
}

fn endless() -> String {
    ".".repeat(81)
}

/// A grid without five of its digits. They can be relabelled in 120 ways, so the tree is big.
fn big() -> (String, usize) {
    let puzzle = UNIQUE_SOLUTION.replace(['1', '2', '3', '4', '5'], ".");
    let first_row_fixed = format!("{}{}", &UNIQUE_SOLUTION[..9], &puzzle[9..]);
    (puzzle, 120 * oracle::solutions(&first_row_fixed, usize::MAX).len())
}

#[test]
fn counts_are_the_oracles_at_any_thread_count() {
    let mut list = loosened();
    let mut counts: Vec<usize> =
        list.iter().map(|puzzle| oracle::solutions(puzzle, usize::MAX).len()).collect();
    for (puzzle, count) in [
        big(),
        (puzzles::HIDDEN_CONTRADICTION.into(), 0),
        ("1".repeat(81), 0),
        (UNIQUE_SOLUTION.into(), 1),
    ] {
        list.insert(7, puzzle);
        counts.insert(7, count);
    }
    assert!(
        counts.iter().any(|count| (129..16_384).contains(count))
            && counts.iter().any(|&count| count > 200_000),
        "{counts:?}"
    );
    let sandbox = Sandbox::with("in.txt", list.join("\n"));
    for (flags, limit) in [
        ("-j1", usize::MAX),
        ("-j2", usize::MAX),
        ("-j16", usize::MAX),
        ("-j3 --backend portable", 100_000),
        ("", 1),
        ("", 128),
        ("", 500),
    ] {
        let limit_flag =
            if limit == usize::MAX { String::new() } else { format!("--limit {limit}") };
        let expected: String = counts
            .iter()
            .map(|&count| if count >= limit { format!("{limit}+\n") } else { format!("{count}\n") })
            .collect();
        assert_eq!(
            sandbox.run(&format!("count in.txt {flags} {limit_flag}")).expect(0, &[]).stdout,
            expected,
            "{flags} {limit}"
        );
    }
}

#[test]
fn counting_escapes_sparse_traps() {
    assert_eq!(
        Sandbox::new()
            .feed("count --limit 300000", puzzles::TRAPS.join("\n"))
            .expect(0, &[])
            .stdout,
        "300000+\n".repeat(3)
    );
}

#[test]
fn count_has_columns_and_statistics() {
    let sandbox = Sandbox::with("in.txt", format!("{UNIQUE}\n{}\n{:.<81}\nbad", endless(), "11"));
    sandbox
        .run("count in.txt --limit 70000 -o out.csv --stats s.json")
        .expect(1, &["in.txt:4: ", "2 counted, 1 limited, 1 invalid"]);
    let expected = format!(
        "line,puzzle,count,status,clues,detail\n\
         1,{UNIQUE},1,counted,30,\n\
         2,{},70000,limited,0,\n\
         3,{:.<81},0,counted,2,r1c1 and r1c2 both hold 1\n\
         4,,,invalid,,\"expected 81 cells, found 3\"\n",
        endless(),
        "11"
    );
    assert_eq!(sandbox.text("out.csv"), expected);
    assert_eq!(sandbox.json("s.json")["solutions"], 70_001);
}

#[test]
fn a_list_holds_every_solution_in_one_order() {
    let list = loosened();
    let sandbox = Sandbox::with("in.txt", list.join("\n"));
    let text = sandbox.run("count --list in.txt -j1").expect(0, &[]).stdout;
    let mut lines = text.lines();
    for puzzle in &list {
        let expected: HashSet<String> = oracle::solutions(puzzle, usize::MAX).into_iter().collect();
        assert_eq!(
            lines.by_ref().take(expected.len()).map(String::from).collect::<HashSet<_>>(),
            expected
        );
    }
    assert_eq!(lines.next(), None);

    // Longer than what a worker may hold.
    let job = format!("count --list --limit 40000 in.txt {} {UNIQUE}", endless());
    let long = sandbox.run(&format!("{job} -j1")).stdout;
    sandbox.run(&format!("{job} -j5 -o out.txt")).expect(0, &[]);
    assert!(
        sandbox.text("out.txt") == long
            && long.starts_with(&text)
            && long.ends_with(&format!("{UNIQUE_SOLUTION}\n"))
    );
    assert_eq!(long[text.len()..].lines().collect::<HashSet<_>>().len(), 40_001);
    sandbox.run(&format!("{job} -o out.txt --resume")).expect(2, &["cannot be resumed"]);
    assert_eq!(
        sandbox.feed("count --list --format csv", UNIQUE).stdout,
        format!("line,number,solution,detail\n1,1,{UNIQUE_SOLUTION},\n")
    );
}

#[test]
fn an_endless_list_streams_and_ends_with_its_reader() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&format!("count --list {}", endless())).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(oracle::is_solution(&endless(), &first));
    assert_eq!(Finished::from(child.wait_with_output().unwrap()).expect(0, &[]).stderr, "");
}

#[cfg(unix)]
#[test]
fn an_endless_count_shows_its_progress_and_ends_on_ctrl_c() {
    let sandbox = Sandbox::with("in.txt", format!("{UNIQUE}\n{}\n{UNIQUE}", endless()));
    let mut child = sandbox.command("count in.txt").spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    let news = messages.find(|line| line.as_ref().unwrap().contains("of about")).unwrap().unwrap();
    crate::support::command::signal(&child, "INT");
    assert!(
        news.starts_with("in.txt:2: ") && news.contains(" solutions so far, of about "),
        "{news}"
    );
    assert!(news.contains("e21 (") && news.ends_with("years left; use --estimate"), "{news}");
    let run = Finished::from(child.wait_with_output().unwrap()).expect(130, &[]);
    let bound = run.stdout.strip_prefix("1\n").and_then(|rest| rest.strip_suffix("+\n"));
    assert!(bound.unwrap().parse::<u64>().unwrap() > 0);
}

#[test]
#[cfg(unix)]
fn an_interrupted_list_keeps_its_solutions_though_no_record_is_finished() {
    let sandbox = Sandbox::new();
    let child = sandbox.command(&format!("count --list {} -o out.txt", endless())).spawn().unwrap();
    let partial = sandbox.path("out.txt.partial");
    crate::support::command::wait_until(|| partial.metadata().is_ok_and(|file| file.len() > 0));
    crate::support::command::signal(&child, "INT");
    Finished::from(child.wait_with_output().unwrap()).expect(130, &["kept in out.txt.partial"]);
    let kept = sandbox.text("out.txt.partial");
    assert!(kept.ends_with('\n') && oracle::is_solution(&endless(), kept.lines().last().unwrap()));
}

/// The counts are published: by Pettersen, by Felgenhauer and Jarvis, and in tables of Latin squares.
#[test]
fn estimates_hold_known_counts_nineteen_times_in_twenty() {
    let latin_square =
        serde_json::json!({"size": 5, "grid": vec![vec![serde_json::json!({}); 5]; 5]});
    let (puzzle, solutions) = big();
    let cases = [
        (".".repeat(36), 28_200_960.0),
        (endless(), 6.670_903_752e21),
        (latin_square.to_string(), 161_280.0),
        (puzzle, solutions as f64),
    ];
    for (puzzle, count) in cases {
        let grid: Grid = puzzle.parse().unwrap();
        let estimate = |seed| Estimator::new().seed(seed).precision(0.15).estimate(&grid).figures();
        let all = Vec::from_iter((0..40).map(estimate));
        let held = all.iter().filter(|[_, low, high]| (low..=high).contains(&&count)).count();
        let mean = all.iter().map(|[estimate, ..]| estimate / count).sum::<f64>() / 40.0;
        assert!(held >= 34 && (mean - 1.0).abs() < 0.04, "{held} {mean} {puzzle}");
        assert!(all.iter().all(|[estimate, _, high]| *high <= 1.15 * estimate));
    }
}

#[test]
fn an_estimate_is_exact_for_a_small_count_and_the_same_on_any_threads() {
    let loose = &loosened()[2];
    let count = oracle::solutions(loose, usize::MAX).len();
    let sandbox = Sandbox::with("in.txt", format!("{loose}\n{0}\nbad\nx:{0}\n{UNIQUE}", endless()));
    let rows = |flags: &str| {
        let columns = "--columns estimate,low,high,status --precision 0.1";
        sandbox
            .run(&format!("count in.txt --estimate {columns} {flags}"))
            .expect(1, &["in.txt:3: "])
            .stdout
    };
    let table = rows("-j1");
    assert!(table == rows("-j3 --backend portable") && table != rows("--seed 2"));
    let lines = Vec::from_iter(table.lines());
    assert_eq!(
        [lines[1], lines[3], lines[5]],
        [&format!("{count},{count},{count},counted"), ",,,invalid", "1,1,1,counted"]
    );
    for (line, published) in [(lines[2], 6.671e21), (lines[4], 5.561e16)] {
        let estimate: f64 = line.split(',').next().unwrap().parse().unwrap();
        assert!((estimate / published - 1.0).abs() < 0.2 && line.ends_with(",estimated"), "{line}");
    }
    for flags in ["--estimate --limit 5", "--estimate --precision 5", "--seed 1"] {
        sandbox.run(&format!("count in.txt {flags}")).expect(2, &["--"]);
    }
}
