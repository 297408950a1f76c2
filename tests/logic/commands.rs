//! `rate`, `explain` and `generate --rating`, through the real binary.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use super::replay::{Mark, Replay};
use super::{NEEDS_NESTING, rated};
use crate::support::command::Sandbox;
use crate::support::oracle;
use crate::support::puzzles::{UNIQUE, UNIQUE_SOLUTION};

/// A unique puzzle, one that needs nesting, a full grid, an ambiguous one, a clash and a stub.
fn mixed() -> Sandbox {
    let (open, clash) =
        (format!("{:.>81}", &UNIQUE[30..]), format!("5{}", UNIQUE[1..].replacen('.', "5", 1)));
    let lines = [UNIQUE, NEEDS_NESTING, UNIQUE_SOLUTION, &open, &clash, &UNIQUE[1..]];
    Sandbox::with("in.txt", lines.join("\n"))
}

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn rate_writes_a_rating_or_a_status_for_each_record() {
    let sandbox = mixed();
    let run = sandbox.run("rate in.txt --stats stats.json").expect(1, &["in.txt:6:"]);
    let lines = "1.2 hidden single\n9.5+ nested chains\n0.0 none\nmultiple\nunsolvable\ninvalid\n";
    assert_eq!(run.stdout, lines);
    let histogram = &sandbox.json("stats.json")["histograms"]["ratings"];
    assert_eq!(*histogram, json!({"0.0": 1, "1.2": 1, "9.5+": 1}));

    let csv = sandbox.run("rate in.txt --format csv").stdout;
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(
        rows[0],
        "line,puzzle,solution,status,clues,rating,technique,steps,techniques,detail"
    );
    let grade = "1.2,hidden single,51,last cell|hidden single";
    assert_eq!(rows[1], format!("1,{UNIQUE},{UNIQUE_SOLUTION},unique,30,{grade},"));
    assert!(rows[5].ends_with(",,unsolvable,31,,,,,r1c1 and r1c3 both hold 5"), "{}", rows[5]);

    let records = objects(&sandbox.run("rate in.txt --format jsonl").stdout);
    let ratings: Value = records.iter().map(|record| record["rating"].clone()).collect();
    assert_eq!(ratings, json!([1.2, 9.5, 0.0, null, null, null]));
    assert_eq!(records[0]["techniques"], json!(["last cell", "hidden single"]));
}

#[test]
fn rate_has_optional_columns_and_nests_on_request() {
    let sandbox = mixed();
    let columns = "--columns rating,pearl,diamond,nested,depth,backdoor,automorphisms";
    let csv = sandbox.run(&format!("rate in.txt {columns}")).stdout;
    let rows = ["1.2,1.2,1.2,false,0,0,1", "9.5,1.2,1.2,true,2,2,1", "0.0,0.0,0.0,false,0,0,1"];
    assert!(csv.lines().skip(1).eq(rows.into_iter().chain([",,,,,,"; 3])), "{csv}");

    let jsonl = sandbox.run("rate in.txt --nested --columns rating,nested --format jsonl").stdout;
    let records = objects(&jsonl);
    assert_eq!(records[0], json!({"rating": 1.2, "nested": false}));
    assert!((records[1]["rating"].as_f64().unwrap() - 10.5).abs() < 0.15);
    assert_eq!(records[1]["nested"], true);
}

#[test]
fn puzzles_are_rated_unless_only_other_measures_are_asked_for() {
    let sandbox = mixed();
    for (columns, rated) in [("puzzle", 3), ("depth,steps", 3), ("puzzle,depth,backdoor", 0)] {
        sandbox.run(&format!("rate in.txt --columns {columns} --stats stats.json"));
        assert_eq!(sandbox.json("stats.json")["rated"], rated, "{columns}");
    }
}

#[test]
fn explain_shows_inner_chains() {
    let explain = |flags| Sandbox::new().run(&format!("explain {NEEDS_NESTING} {flags}")).stdout;
    let words = explain("--nested");
    assert!(words.contains("(shown below") && words.contains("\n          then r"));
    assert!(words.contains("\nsolved: hardest step 10."));

    let trace = &objects(&explain("--nested --format jsonl"))[0];
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let links = |parent: &Value| list(&parent["chains"]).iter().flat_map(list).collect::<Vec<_>>();
    for step in list(&trace["steps"]) {
        let has_inner_chains = links(&step).iter().any(|link| !links(link).is_empty());
        assert_eq!(has_inner_chains, step["technique"] == "nested chains");
    }
    assert_eq!(trace["status"], "solved");
}

#[test]
fn rate_does_not_depend_on_threads_or_shards() {
    let easy: Vec<&str> = rated().into_iter().take(45).map(|(puzzle, _)| puzzle).collect();
    let sandbox = Sandbox::with("in.txt", (easy.join("\n") + "\n").repeat(15));
    let run = |flags: &str| {
        sandbox.run(&format!("rate in.txt --format csv {flags}")).expect(0, &[]).stdout
    };
    let whole = run("-j1");
    assert_eq!(whole.lines().count(), 1 + 45 * 15);
    assert_eq!(run("-j5"), whole);
    assert_eq!(run("--shard 1/2") + &run("--shard 2/2"), whole);
}

#[test]
fn explain_ends_with_a_verdict_and_the_time() {
    let run = mixed().run("explain in.txt").expect(1, &["2 solved, 2 too hard, 1 no solution"]);
    let records: Vec<&str> = run.stdout.split_terminator("\n\n").collect();
    let verdicts = [
        "solved: hardest step 1.2 (51 steps, ",
        "too hard for these techniques (",
        "solved: hardest step 0.0 (0 steps, ",
        "too hard for these techniques: the puzzle has more than one solution (",
        "no solution: r1c1 and r1c3 both hold 5 (0 steps, ",
    ];
    for (record, verdict) in records.iter().zip(verdicts) {
        let last = record.lines().last().unwrap();
        assert!(last.starts_with(verdict) && last.ends_with(" microseconds)"), "{last}");
    }
    assert!(records[0].contains(&format!("\n{UNIQUE_SOLUTION}\n")));
    assert!(
        records[1].contains("\n    then r") && records[1].contains("\nr1 | [1] "),
        "{}",
        records[1]
    );
    assert_eq!(records[5..], ["invalid"]);
}

#[test]
fn a_trace_has_the_whole_text_and_each_board() {
    let puzzle = include_str!("rated.txt").lines().find(|line| line.ends_with(" 3.2")).unwrap()
        [..81]
        .replace('0', ".");
    let trace = |flags| {
        let command =
            format!("explain {puzzle} --format jsonl --columns explanation,boards,steps {flags}");
        objects(&Sandbox::new().run(&command).expect(0, &[]).stdout).remove(0)
    };
    let (whole, short) = (trace(""), trace("--key-steps"));
    let (text, mut board) = (whole["explanation"].as_str().unwrap(), puzzle.clone().into_bytes());
    for (step, after) in
        whole["steps"].as_array().unwrap().iter().zip(whole["boards"].as_array().unwrap())
    {
        for placed in step["placements"].as_array().unwrap() {
            let cell = placed["cell"].as_str().unwrap().as_bytes();
            board[usize::from(9 * (cell[1] - b'1') + cell[3] - b'1')] =
                b'0' + placed["digit"].as_u64().unwrap() as u8;
        }
        assert!(text.contains(step["text"].as_str().unwrap()));
        assert_eq!(after.as_str().unwrap().as_bytes(), board);
    }
    assert_eq!(crate::support::oracle::solutions(&puzzle, 2), [String::from_utf8(board).unwrap()]);
    assert_eq!(whole["boards"], short["boards"]);

    let key_steps = short["explanation"].as_str().unwrap();
    let is_single =
        |line: &&str| ["single (", "last cell ("].iter().any(|name| line.contains(name));
    assert!(text.lines().filter(|line| !is_single(line)).all(|line| key_steps.contains(line)));
    assert!(!key_steps.lines().any(|line| is_single(&line)));
    let solution = &crate::support::oracle::solutions(&puzzle, 1)[0];
    assert!(key_steps.ends_with(&format!(" singles\nsolved: hardest step 3.2\n{solution}")));
}

#[test]
fn a_trace_is_a_correct_answer() {
    let sandbox =
        Sandbox::with("in.txt", crate::support::puzzles::sample("typical.txt").join("\n"));
    for flag in ["", "--key-steps"] {
        sandbox.run(&format!("explain in.txt {flag} --columns puzzle,explanation -o t.jsonl"));
        sandbox.run("score t.jsonl --prediction-column explanation").expect(0, &["200 correct"]);
    }
}

#[test]
fn a_puzzle_with_a_wrong_entry_gets_no_steps() {
    let wrong = format!("531{}", &UNIQUE[3..]);
    assert!(crate::support::oracle::solutions(&wrong, 1).is_empty());
    let run = Sandbox::new().feed("explain --format jsonl", &wrong);
    let row = &objects(&run.stdout)[0];
    assert_eq!(
        [&row["status"], &row["steps"], &row["board"]],
        [&json!("no_solution"), &json!([]), &json!(wrong)]
    );
}

#[test]
fn explain_draws_the_board_once_in_either_plain_format() {
    let sandbox = Sandbox::new();
    let drawn = sandbox.run(&format!("convert {UNIQUE} --format grid")).stdout;
    let start = |format| {
        sandbox
            .run(&format!("explain {UNIQUE} --format {format}"))
            .stdout
            .split("1. ")
            .next()
            .unwrap()
            .trim_end()
            .to_owned()
    };
    assert_eq!(start("grid"), drawn.trim_end());
    assert_eq!(start("lines"), format!("{UNIQUE}\n{}", drawn.trim_end()));
}

#[test]
fn max_rating_leaves_the_candidates_on_show() {
    let run = Sandbox::new().run(&format!("explain {UNIQUE} --max-rating 1.0")).expect(0, &[]);
    assert!(run.stdout.contains("\nr1 | [5] [3]  124 "), "{}", run.stdout);
    assert!(run.stdout.contains("\ntoo hard for these techniques (0 steps, "));
    Sandbox::new().run("explain --max-rating hard").expect(2, &["expected a rating"]);
}

#[test]
fn traces_can_be_replayed() {
    let puzzles: Vec<&str> = rated().into_iter().map(|(puzzle, _)| puzzle).step_by(3).collect();
    let run = Sandbox::new().feed("explain --format jsonl --max-rating 8.3", puzzles.join("\n"));
    let traces = objects(&run.expect(0, &["too hard"]).stdout);
    assert_eq!(traces.len(), puzzles.len());
    let cell = |name: &str| {
        usize::from(name.as_bytes()[1] - b'1') * 9 + usize::from(name.as_bytes()[3] - b'1')
    };
    let digit = |value: &Value| value.as_u64().unwrap() as u8;
    let marks = |list: &Value| -> Vec<Mark> {
        let mark = |mark: &Value| (cell(mark["cell"].as_str().unwrap()), digit(&mark["digit"]));
        list.as_array().unwrap().iter().map(mark).collect()
    };
    for (puzzle, trace) in puzzles.iter().zip(traces) {
        let (mut replay, solutions) = (Replay::new(puzzle), oracle::solutions(puzzle, 2));
        for step in trace["steps"].as_array().unwrap() {
            replay.change(&marks(&step["placements"]), &marks(&step["eliminations"]), &solutions);
        }
        assert_eq!(trace["board"], replay.board());
        assert_eq!(trace["status"] == "solved", replay.marks.is_empty());
        let left =
            trace["candidates"].as_object().into_iter().flatten().flat_map(|(name, digits)| {
                digits.as_array().unwrap().iter().map(|value| (cell(name), digit(value)))
            });
        assert!(left.eq(replay.marks));
    }
}

#[test]
fn generated_puzzles_have_the_rating_asked_for() {
    let sandbox = Sandbox::new();
    for (options, lowest, highest) in [
        ("--difficulty easy", 1.0, 1.5),
        ("--difficulty medium --symmetry rotate180", 1.6, 2.5),
        ("--difficulty hard --clues ..24", 2.6, 6.4),
        ("--difficulty expert", 6.5, 12.0),
        ("--rating 4.2", 4.2, 4.2),
        ("--rating 7.1..7.2", 7.1, 7.2),
    ] {
        let generate =
            |more| sandbox.run(&format!("generate -n 12 --seed 3 --format jsonl {options} {more}"));
        let corpus = generate("-j1").expect(0, &[]).stdout;
        assert_eq!(generate("-j4").stdout, corpus);
        let grades = objects(&sandbox.feed("rate --format jsonl", &corpus).stdout);
        assert_eq!(grades.len(), 12);
        for (made, grade) in objects(&corpus).iter().zip(grades) {
            assert_eq!(made["rating"], grade["rating"]);
            assert!((lowest..=highest).contains(&made["rating"].as_f64().unwrap()), "{made}");
        }
    }
}

#[test]
fn an_open_range_only_adds_the_rating() {
    let generate =
        |more| Sandbox::new().run(&format!("generate -n 30 --seed 1 --format csv {more}")).stdout;
    let (plain, with_ratings) = (generate(""), generate("--rating .."));
    assert!(with_ratings.starts_with("index,puzzle,solution,clues,rating\n"));
    assert!(with_ratings.lines().map(|row| row.rsplit_once(',').unwrap().0).eq(plain.lines()));
}

#[test]
fn ratings_that_no_puzzle_has_are_refused_at_once() {
    let refused = |options: &str, message| {
        Sandbox::new().run(&format!("generate -n 1 --seed 1 {options}")).expect(2, &[message]);
    };
    refused("--rating 6.3..6.4", "no step of the scale is rated from 6.3 to 6.4");
    refused("--rating 7..3", "is empty");
    refused("--rating 7.25", "expected a rating");
    refused("--rating 2..3 --difficulty easy", "cannot be used with");
    refused("--rating 2.. --singles 0", "full grids");
    Sandbox::new()
        .run("generate -n 1 --seed 1 --rating 10.. --max-attempts 50")
        .expect(1, &["too rare"]);
}
