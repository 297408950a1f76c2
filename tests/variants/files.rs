//! A puzzle keeps its rules in every file that can hold them, and other files are refused.

use super::*;

/// Each kind of puzzle, as lines, and the solutions.
fn mixture(sandbox: &Sandbox, kinds: &[&str]) -> (String, String) {
    let job = |flags: &&str| format!("generate -n 2 --seed 1 --variant {flags}");
    let lines = kinds.iter().map(|flags| sandbox.run(&job(flags)).stdout).collect();
    let rows = kinds.iter().flat_map(|flags| rows(sandbox, &job(flags)));
    (lines, rows.map(|row| format!("{}\n", text(&row, "solution"))).collect())
}

#[test]
fn rules_survive_every_format_with_columns() {
    let sandbox = Sandbox::new();
    let sets: [&[&str]; 5] = [
        &["x"],
        &["x,anti-king", "classic"],
        &["killer"],
        &["jigsaw --size 5"],
        &["classic", "x", "jigsaw", "kropki,thermo,arrow", "non-consecutive,x --stop-at 30"],
    ];
    for kinds in sets {
        let (lines, solutions) = mixture(&sandbox, kinds);
        assert_eq!(sandbox.feed("solve", &lines).expect(0, &[]).stdout, solutions);
        for name in ["a.txt", "a.csv", "a.tsv", "a.jsonl.gz", "a.json", "a.parquet", "a.npz"] {
            sandbox.feed(&format!("convert -o {name}"), &lines).expect(0, &[]);
            assert_eq!(
                sandbox.run(&format!("solve {name}")).expect(0, &[]).stdout,
                solutions,
                "{name} {kinds:?}"
            );
            assert_eq!(sandbox.run(&format!("convert {name}")).stdout, lines, "{name} {kinds:?}");
        }
        for columns in [
            "puzzle",
            "link",
            "fpuzzles",
            "puzzle,link",
            "question=puzzle,rules=variant",
            "puzzle,variant",
        ] {
            let table =
                sandbox.feed(&format!("convert --columns {columns}"), &lines).expect(0, &[]).stdout;
            assert_eq!(
                sandbox.feed("solve", table).expect(0, &[]).stdout,
                solutions,
                "{columns} {kinds:?}"
            );
        }
        let once = sandbox.feed("sample --seed 1 --format csv", &lines).stdout;
        let twice = sandbox.feed("sample --seed 1 --format csv", &once).stdout;
        assert_eq!(once.lines().next(), twice.lines().next());
    }
}

#[test]
fn a_variant_long_after_classic_puzzles_keeps_its_rules() {
    let sandbox = Sandbox::new();
    let (lines, solutions) = mixture(&sandbox, &["x,windoku", "killer"]);
    sandbox.write("late.txt", sandbox.run("generate -n 300 --seed 1").stdout + &lines);
    for name in ["a.csv", "a.jsonl", "a.parquet"] {
        sandbox.run(&format!("convert late.txt -o {name}")).expect(0, &[]);
        assert!(
            sandbox.run(&format!("solve {name}")).expect(0, &[]).stdout.ends_with(&solutions),
            "{name}"
        );
    }
    let last = rows(&sandbox, "convert late.txt").pop().unwrap();
    assert!(last["fpuzzles"]["killercage"].is_array() && text(&last, "puzzle").len() == 81);
    sandbox.run("convert late.txt -o a.npz").expect(2, &["cannot show the rule"]);
}

#[test]
fn a_format_that_cannot_hold_the_rules_is_refused() {
    let sandbox = Sandbox::new();
    for name in ["a.npy", "a.grid"] {
        sandbox
            .run(&format!("generate -n 2 --variant x -o {name}"))
            .expect(2, &["cannot show the rule diagonal"]);
        assert!(!sandbox.path(name).exists());
    }
    let mut object = made("-n 1 --variant killer").remove(0)["fpuzzles"].take();
    assert!(
        sandbox
            .feed("convert --format svg", object.to_string())
            .expect(0, &[])
            .stdout
            .contains("stroke-dasharray")
    );
    sandbox.feed("solve -o a.npy", object.to_string()).expect(0, &[]);
    object["renban"] = serde_json::json!([{"lines": [["R1C1", "R1C2"]]}]);
    for name in ["a.svg", "a.pdf"] {
        sandbox
            .feed(&format!("convert -o {name}"), object.to_string())
            .expect(2, &["cannot show the rule renban"]);
    }
}

#[test]
fn a_puzzle_is_read_however_it_is_saved() {
    let (sandbox, killer, x) = (
        Sandbox::new(),
        made("-n 1 --variant killer").remove(0),
        made("-n 1 --variant x").remove(0),
    );
    let (object, link, cells) = (&killer["fpuzzles"], text(&killer, "link"), text(&x, "puzzle"));
    let data = link.split_once("load=").unwrap().1;
    let (pretty, solution) =
        (serde_json::to_string_pretty(object).unwrap(), text(&killer, "solution"));
    for file in [
        pretty.clone(),
        pretty.replace("\n}", ",\n}"),
        object.to_string().replace("}]", "},]"),
        format!("[{pretty}]"),
        format!(r#"{{"puzzles": [{pretty}]}}"#),
        serde_json::json!({"id": 1, "variant": "killer", "fpuzzles": object.to_string()})
            .to_string(),
        serde_json::json!({"title": "Killer Sudoku", "url": link}).to_string(),
        format!("\u{feff}# Killer Sudoku\r\n\r\n{link} {solution}\r\n"),
        format!("Monday: {link}\n"),
        link.replace('+', " "),
        link.replace('+', "%2B").replace("==", "%3D%3D"),
        format!("https://sudokupad.app/fpuzzles{data}"),
        format!("LINKS = [\n    '{link}',\n]\n"),
    ] {
        assert_eq!(sandbox.feed("solve", &file).expect(0, &[]).stdout.trim(), solution, "{file}");
    }
    for (flags, file) in [
        ("", format!("x: {cells}")),
        ("", format!("Sudoku X\n7 Diagonal:{cells} easy")),
        ("", format!("Sudoku X\nx:{cells}")),
        ("", format!("Sudoku Two\nx:{cells}")),
        ("", format!("id puzzle\n1 x:{cells}")),
        ("", format!("variant;puzzle\nX;{cells}")),
        ("", format!(r#"{{"prompt": "Solve this Sudoku X: x:{cells}"}}"#)),
        ("--variant x", format!("Sudoku X\n{cells}")),
        ("--variant x", format!(r#"{{"puzzle": "{cells}", "type": "diagonal"}}"#)),
        ("--variant x", sandbox.feed("convert --format grid", cells).stdout),
    ] {
        assert_eq!(
            sandbox.feed(&format!("solve {flags}"), &file).expect(0, &[]).stdout.trim(),
            text(&x, "solution"),
            "{file}"
        );
    }
    sandbox.feed("solve", format!("LINKS = ['{link}', '{link}']")).expect(0, &["2 unique"]);
    sandbox
        .feed("solve", format!("{link}\n{link} {link}"))
        .expect(1, &["could each be the puzzle"]);
    assert_eq!(
        sandbox
            .run(&format!("solve {link} x:{cells}"))
            .expect(0, &["2 unique"])
            .stdout
            .lines()
            .count(),
        2
    );
}

#[test]
fn a_record_with_a_bad_rule_is_invalid_and_the_others_are_solved() {
    let good = made("-n 1 --variant killer").remove(0);
    let with = |key: &str, value: Value| {
        let mut row = good.clone();
        row["fpuzzles"][key] = value;
        row
    };
    let mut edited = good.clone();
    edited["puzzle"] = format!("{:.<81}", "1").into();
    for (row, reason) in [
        (with("lockout", serde_json::json!([{}])), "\"lockout\" is not known"),
        (
            with("odd", serde_json::json!([{"cell": "R10C1"}])),
            "odd 1 has the cell \"R10C1\", which is off the grid",
        ),
        (serde_json::json!({"link": text(&good, "link")[..200]}), "cut short"),
        (
            serde_json::json!({"puzzle": format!("killer:{}", text(&good, "puzzle"))}),
            "does not say the rules in full",
        ),
        (edited, "other givens"),
    ] {
        let finished = Sandbox::new()
            .feed("solve", format!("{row}\n{good}\n"))
            .expect(1, &["<stdin>:1:", reason]);
        assert_eq!(finished.stdout, format!("invalid\n{}\n", text(&good, "solution")));
    }
}

#[test]
fn a_table_without_its_header_keeps_its_rules() {
    let sandbox = Sandbox::new();
    for kinds in [&["x"][..], &["jigsaw"], &["killer"], &["x", "x --size 6", "windoku"]] {
        let (lines, solutions) = mixture(&sandbox, kinds);
        for format in ["csv", "tsv"] {
            let table = sandbox.feed(&format!("convert --format {format}"), &lines).stdout;
            for text in [&table, table.split_once('\n').unwrap().1] {
                assert_eq!(sandbox.feed("solve", text).expect(0, &[]).stdout, solutions, "{text}");
            }
        }
    }
}

#[test]
fn names_that_are_misspelt_or_stand_apart_are_not_dropped() {
    let sandbox = Sandbox::new();
    for names in ["x,anti-knigt", "windoko", "x,spicy"] {
        let lines = format!("x:12..............\n{names}:12..............\n");
        let finished = sandbox.feed("count", lines).expect(1, &["there is no variant"]);
        assert_eq!(finished.stdout, "4\ninvalid\n");
    }
    assert_eq!(sandbox.feed("count", "easy:12..............\n").expect(0, &[]).stdout, "24\n");
    for text in
        ["x:12..\n....\n....\n....\n", "x:\n12..\n....\n....\n....\n", "x:\n12..............\n"]
    {
        let finished = sandbox.feed("count", text);
        assert!(
            finished.stderr.contains("on one line") && !finished.stdout.contains("24"),
            "{text}"
        );
    }
}

#[test]
fn columns_as_pandas_saves_them_keep_their_rules() {
    let rows = made("-n 3 --variant jigsaw");
    let solutions: String = rows.iter().map(|row| format!("{}\n", text(row, "solution"))).collect();
    let column = |name: &str, count: usize| -> Value {
        let numbered = rows.iter().take(count).enumerate();
        numbered.map(|(at, row)| (at.to_string(), row[name].clone())).collect()
    };
    for name in ["fpuzzles", "link"] {
        let table = |count| {
            serde_json::json!({"puzzle": column("puzzle", 3), name: column(name, count)})
                .to_string()
        };
        assert_eq!(Sandbox::new().feed("solve", table(3)).expect(0, &[]).stdout, solutions);
        Sandbox::new().feed("solve", table(2)).expect(2, &["cannot be paired"]);
    }
}
