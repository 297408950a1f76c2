//! The `solve` command's contract, on the real binary.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Read, Write};

use crate::support::command::{Finished, Sandbox};
use crate::support::oracle;
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};
use serde_json::{Value, json};

/// Four cells of a solution that can be swapped in pairs.
fn two_solutions() -> String {
    let puzzle: String = UNIQUE_SOLUTION
        .char_indices()
        .map(|(cell, digit)| if [32, 35, 41, 44].contains(&cell) { '.' } else { digit })
        .collect();
    assert_eq!(oracle::solutions(&puzzle, 3).len(), 2);
    puzzle
}

/// Unique, multiple, clashing, unsolvable with no clash and invalid, on lines 2 to 6.
fn one_of_each() -> Sandbox {
    let no_clash = UNIQUE.replacen("53.", "531", 1);
    assert!(oracle::solutions(&no_clash, 1).is_empty());
    Sandbox::with(
        "in.txt",
        format!(
            "# note\n{UNIQUE}\r\n{}\n{:0<81}\n{no_clash}\nnonsense",
            two_solutions(),
            "100000001"
        ),
    )
}

#[test]
fn lines_give_each_status() {
    for engine in ["auto", "scalar", "speculate -j4", "scalar --random-order 1", "dlx", "color"] {
        let run = one_of_each().run(&format!("solve in.txt --engine {engine}"));
        let run = run.expect(
            1,
            &[
                "in.txt:6: expected 81 cells, found 8",
                "5 records: 1 unique, 1 multiple, 2 unsolvable, 1 invalid",
            ],
        );
        let lines: Vec<&str> = run.stdout.lines().collect();
        assert!(oracle::is_solution(&two_solutions(), lines[1].strip_suffix(" multiple").unwrap()));
        assert_eq!(lines, [UNIQUE_SOLUTION, lines[1], "unsolvable", "unsolvable", "invalid"]);
    }
}

#[test]
fn csv_and_jsonl_have_the_same_columns() {
    let sandbox = one_of_each();
    sandbox.run("solve in.txt -o out.csv").expect(1, &[]);
    sandbox.run("solve in.txt -o out.jsonl").expect(1, &[]);
    let objects: Vec<Value> =
        sandbox.text("out.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let guesses = objects[0]["guesses"].as_u64().unwrap();
    let first = json!({"line": 2, "puzzle": UNIQUE, "solution": UNIQUE_SOLUTION, "status": "unique", "clues": 30, "guesses": guesses, "detail": null});
    assert_eq!(objects[0], first);
    assert_eq!(
        (&objects[2]["detail"], &objects[2]["solution"]),
        (&json!("r1c1 and r1c9 both hold 1"), &Value::Null)
    );
    assert_eq!(
        (&objects[3]["status"], &objects[3]["detail"]),
        (&json!("unsolvable"), &Value::Null)
    );
    assert_eq!(objects[4]["detail"], "expected 81 cells, found 8");

    let mut table = csv::Reader::from_path(sandbox.path("out.csv")).unwrap();
    let header = table.headers().unwrap().clone();
    assert_eq!(header, vec!["line", "puzzle", "solution", "status", "clues", "guesses", "detail"]);
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), objects.len());
    for (row, object) in rows.iter().zip(&objects) {
        for (name, text) in header.iter().zip(row) {
            assert_eq!(text, object[name].to_string().trim_matches('"').replace("null", ""));
        }
    }
}

#[test]
fn grids_are_boxed() {
    let run =
        Sandbox::new().run(&format!("solve {UNIQUE} {:.<81} --format grid", "11")).expect(0, &[]);
    assert!(run.stdout.starts_with("5 3 4 | 6 7 8 | 9 1 2\n6 7 2 | 1 9 5 | 3 4 8\n1 9 8 | 3 4 2 | 5 6 7\n------+-------+------\n"));
    assert!(run.stdout.ends_with("3 4 5 | 2 8 6 | 1 7 9\n\nunsolvable\n\n"));
}

#[test]
fn first_does_not_prove_uniqueness() {
    let run =
        Sandbox::new().feed("solve --first --format csv", two_solutions()).expect(0, &["1 solved"]);
    assert!(run.stdout.contains(",solved,"));
}

#[test]
fn require_unique_fails_on_any_other_status() {
    let sandbox = Sandbox::new();
    sandbox.feed("solve --require-unique", UNIQUE).expect(0, &[]);
    for other in [two_solutions(), "1".repeat(81)] {
        sandbox.feed("solve", &other).expect(0, &[]);
        sandbox.feed("solve -q --require-unique", &other).expect(1, &["1 of 1 not unique"]);
    }
}

#[test]
fn stats_count_every_status() {
    let sandbox = one_of_each();
    sandbox.run("solve in.txt -j3 --backend portable --stats s.json").expect(1, &[]);
    let stats = sandbox.json("s.json");
    let counts = [
        ("records", 5),
        ("unique", 1),
        ("multiple", 1),
        ("solved", 0),
        ("unsolvable", 2),
        ("invalid", 1),
        ("threads", 3),
        ("lines_passed_over", 1),
    ];
    for (key, count) in counts {
        assert_eq!(stats[key], count, "{key}");
    }
    assert_eq!(stats["backend"], "portable");
    assert_eq!(stats["histograms"]["clues"], json!({"2": 1, "30": 1, "31": 1, "77": 1}));
    let guesses = stats["histograms"]["guesses"].as_object().unwrap();
    assert_eq!(guesses.values().filter_map(Value::as_u64).sum::<u64>(), 4);
    assert!(
        stats["seconds"].as_f64() > Some(0.0) && stats["puzzles_per_second"].as_f64() > Some(0.0)
    );
}

#[test]
fn twenty_bad_lines_are_shown_even_when_quiet() {
    let run = Sandbox::new().feed("solve -q", format!("{UNIQUE}\n{}", "bad\n".repeat(25)));
    let run = run.expect(1, &["<stdin>:2: ", "<stdin>:21: ", "5 more invalid records (25 in all)"]);
    assert_eq!((run.stderr.lines().count(), run.stdout.matches("invalid\n").count()), (21, 25));
    assert_eq!(Sandbox::new().feed("solve -q", UNIQUE).stderr, "");
}

#[test]
fn inputs_are_files_standard_input_or_puzzles() {
    let sandbox = Sandbox::with("a.txt", UNIQUE);
    let run = sandbox.feed(&format!("solve a.txt - {UNIQUE}"), "1".repeat(81)).expect(0, &[]);
    assert_eq!(run.stdout, format!("{UNIQUE_SOLUTION}\nunsolvable\n{UNIQUE_SOLUTION}\n"));
    sandbox
        .run(&format!("solve {}", &UNIQUE[1..]))
        .expect(1, &["<argument 1>:1: expected 81 cells, found 80"]);
    assert_eq!(sandbox.run("solve a.txt missing.txt").expect(2, &["missing.txt"]).stdout, "");
}

#[test]
fn usage_errors_exit_with_two() {
    let sandbox = Sandbox::with("a.txt", UNIQUE);
    for (flags, message) in [
        ("-j 0", "from 1 to"),
        ("--backend mmx", "portable"),
        ("--shard 3/2", "I/N"),
        ("--first --require-unique", "cannot be used with"),
        ("--keep-columns", "--format csv"),
        ("--spreadsheet --format grid", "writes CSV"),
        ("--resume", "-o"),
        ("--stats nowhere/s.json", "nowhere"),
        ("-o nowhere/out.txt", "nowhere"),
        ("-o .", "folder"),
        ("-o out.csv.xz", "does not write .xz"),
    ] {
        assert_eq!(sandbox.run(&format!("solve a.txt {flags}")).expect(2, &[message]).stdout, "");
    }
}

#[test]
fn output_depends_on_neither_threads_nor_backend_nor_source() {
    let list = puzzles::long_list(20_000);
    let sandbox = Sandbox::with("in.txt", &list);
    let expected = sandbox.run("solve in.txt --format csv -j1").expect(1, &[]).stdout;
    let numbers = expected
        .lines()
        .skip(1)
        .map(|row| row.split(',').next().unwrap().parse::<usize>().unwrap());
    assert!(numbers.eq(1..=20_000));
    for flags in ["in.txt -j2", "in.txt -j7 --backend portable", "- -j3"] {
        assert!(
            sandbox.feed(&format!("solve --format csv {flags}"), &list).stdout == expected,
            "{flags}"
        );
    }
}

#[test]
fn samples_are_solved_rightly() {
    for name in ["easy.txt", "typical.txt", "few-clues.txt"] {
        let puzzles = puzzles::sample(name);
        let expected: String =
            puzzles.iter().map(|puzzle| oracle::solutions(puzzle, 2).concat() + "\n").collect();
        assert_eq!(
            Sandbox::new().feed("solve", puzzles.join("\n")).expect(0, &[]).stdout,
            expected
        );
    }
}

#[test]
fn pencilmarks_restrict_each_cell() {
    let marks = |forbidden: Option<u8>| -> String {
        let allowed = |cell: usize, digit: u8| match two_solutions().as_bytes()[cell] {
            b'.' => cell != 32 || Some(digit) != forbidden,
            clue => clue == digit,
        };
        (0..729)
            .map(|at| (at / 9, b'1' + (at % 9) as u8))
            .map(|(cell, digit)| if allowed(cell, digit) { char::from(digit) } else { '.' })
            .collect()
    };
    let input = [marks(None), marks(Some(b'3')), ".".repeat(729)].join("\n");
    for engine in ["auto", "scalar", "dlx", "color"] {
        let run = Sandbox::new().feed(&format!("solve --engine {engine}"), &input).expect(0, &[]);
        assert!(run.stdout.ends_with(&format!(" multiple\n{UNIQUE_SOLUTION}\nunsolvable\n")));
    }
    assert!(
        Sandbox::new()
            .feed("solve --format csv", &input)
            .stdout
            .contains(&format!("\n2,{},", marks(Some(b'3'))))
    );
    Sandbox::new().feed("solve -o a.npz", &input).expect(2, &["cannot hold pencilmarks"]);
    Sandbox::new().feed("solve -o a.npz --columns solution", &input).expect(0, &[]);
}

#[test]
fn a_program_that_waits_gets_each_answer() {
    let grid: String =
        UNIQUE.as_bytes().chunks(9).map(|row| String::from_utf8_lossy(row) + "\n").collect();
    let forms = [
        format!("{UNIQUE}\n"),
        format!("7,{UNIQUE}\r\n"),
        format!("{{\"puzzle\":\"{UNIQUE}\"}}\n"),
        grid,
    ];
    for (threads, form) in
        [1, 4].into_iter().flat_map(|threads| forms.iter().map(move |form| (threads, form)))
    {
        let mut child =
            Sandbox::new().command(&format!("solve -j{threads}")).current_dir(".").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let (sender, answers) = std::sync::mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        let mut ask = |question: &str| {
            stdin.write_all(question.as_bytes()).unwrap();
            answers.recv_timeout(std::time::Duration::from_secs(60)).expect(form)
        };
        // The first line settles the syntax, damaged or not.
        if !form.starts_with('{') && form.lines().count() == 1 {
            assert_eq!(ask(&format!("{}\n", &UNIQUE[1..])), "invalid");
        }
        (0..3).for_each(|_| assert_eq!(ask(form), UNIQUE_SOLUTION));
        drop(stdin);
        child.wait().unwrap();
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with("in.txt", format!("{UNIQUE}\n").repeat(50_000));
    for threads in [1, 4] {
        let mut child = sandbox.command(&format!("solve in.txt -j{threads}")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        assert_eq!(Finished::from(child.wait_with_output().unwrap()).expect(0, &[]).stderr, "");
    }
}
