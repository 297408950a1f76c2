//! What a data set holds beside its puzzles: `verify`, `convert` and `--keep-columns`.
#![cfg(feature = "cli")]

use crate::support::command::Sandbox;
use crate::support::oracle;
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};
use serde_json::{Value, json};

fn table(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn verify_prints_each_failure() {
    let relabelled = UNIQUE_SOLUTION.replace('1', "x").replace('5', "1").replace('x', "5");
    let rows = [
        format!("{UNIQUE},{UNIQUE_SOLUTION}"),
        format!("{UNIQUE},{relabelled}"),
        format!("{UNIQUE},{}", UNIQUE_SOLUTION.replacen('4', "3", 1)),
        format!("{UNIQUE},{}", UNIQUE_SOLUTION.replacen('4', "0", 1)),
        format!("{UNIQUE},{}", &UNIQUE_SOLUTION[1..]),
        format!("{UNIQUE},"),
        format!("{:.<81},{UNIQUE_SOLUTION}", "53"),
        format!("{:.<81},{UNIQUE_SOLUTION}", "55"),
        format!("53,{UNIQUE_SOLUTION}"),
    ];
    let sandbox = Sandbox::with("in.csv", rows.join("\n"));
    let run = sandbox
        .run("verify in.csv --stats s.json")
        .expect(1, &["9 records: 1 passed, 4 wrong solution"]);
    let expected = "\
in.csv:2: wrong_solution: the solution has 1 in r1c1, where the clue is 5
in.csv:3: wrong_solution: in the solution, r1c2 and r1c3 both hold 3
in.csv:4: wrong_solution: the solution leaves r1c3 empty
in.csv:5: wrong_solution: expected 81 cells, found 80
in.csv:6: missing_solution: the record has no solution
in.csv:7: multiple: the puzzle has more than one solution
in.csv:8: unsolvable: r1c1 and r1c2 both hold 5
in.csv:9: invalid: expected 81 cells, found 2
";
    assert_eq!(run.stdout, expected);
    assert_eq!(sandbox.json("s.json")["wrong_solution"], 4);
    let failures = table(&sandbox.run("verify in.csv --format csv").stdout);
    assert_eq!(failures[0], ["file", "line", "puzzle", "solution", "status", "detail"]);
    assert_eq!(failures[1][..5], ["in.csv", "2", UNIQUE, &relabelled, "wrong_solution"]);
    assert_eq!(failures.len(), 9);
}

#[test]
fn verify_finds_solutions_in_every_format() {
    let wrong = UNIQUE_SOLUTION.replacen('4', "3", 1);
    for form in ["P S", "7;S;P", "{\"quiz\":\"P\",\"solutions\":[\"S\"]}"] {
        let with = |solution: &str| form.replace('S', solution).replace('P', UNIQUE);
        assert_eq!(
            Sandbox::new().feed("verify", with(UNIQUE_SOLUTION)).expect(0, &["passed"]).stdout,
            ""
        );
        assert!(
            Sandbox::new()
                .feed("verify", with(&wrong))
                .expect(1, &[])
                .stdout
                .contains("wrong_solution"),
            "{form}"
        );
    }
    Sandbox::new().feed("verify", UNIQUE).expect(0, &["holds no solutions"]);
    let with_a_gap = format!("{UNIQUE},\n{UNIQUE},{UNIQUE_SOLUTION}");
    Sandbox::new().feed("verify", with_a_gap).expect(1, &["1 passed, 1 missing solution"]);
}

#[test]
fn verify_never_passes_solutions_that_it_did_not_check() {
    let sandbox = Sandbox::new();
    let grid = |board: &str| format!("{:#}\n", board.parse::<gridmill::Board>().unwrap());
    let wrong = UNIQUE_SOLUTION.replacen('4', "3", 1);
    let (puzzle, answer) = (grid(UNIQUE), grid(&wrong));
    sandbox.feed("verify", format!("{puzzle}Solution:\n{answer}")).expect(1, &["1 wrong solution"]);
    sandbox
        .feed("verify", format!("{puzzle}\n{puzzle}Solutions:\n{answer}\n{answer}"))
        .expect(2, &["stand apart"]);
    let apart = json!({"puzzles": [UNIQUE, UNIQUE], "solutions": [UNIQUE_SOLUTION, wrong]});
    sandbox.feed("verify", apart.to_string()).expect(1, &["1 passed, 1 wrong solution"]);
    let uneven =
        json!({"puzzles": [UNIQUE, UNIQUE, UNIQUE], "solutions": [UNIQUE_SOLUTION, wrong]});
    sandbox.feed("verify", uneven.to_string()).expect(2, &["cannot be paired"]);
    sandbox
        .feed("verify", format!("puzzle,sol\n{UNIQUE},0{}", &UNIQUE_SOLUTION[1..]))
        .expect(1, &["1 wrong solution"]);
    let some = format!(
        "{}\n{}",
        json!({"puzzle": UNIQUE, "solution": UNIQUE_SOLUTION}),
        json!({"puzzle": UNIQUE})
    );
    sandbox.feed("verify -q", some).expect(0, &["only 1 of 2 puzzles had a solution"]);
}

#[test]
fn a_short_first_row_keeps_the_headers_columns() {
    let run = Sandbox::new().feed(
        "convert --keep-columns --format csv",
        format!("id,puzzle,rating\n1,{UNIQUE}\n2,{UNIQUE},7.2"),
    );
    assert_eq!(
        table(&run.stdout).iter().map(|row| row[5..].join(" ")).collect::<Vec<_>>(),
        ["id rating", "1 ", "2 7.2"]
    );
}

#[test]
fn verify_minimal_names_the_first_spare_clue() {
    let puzzles =
        [&puzzles::sample("easy.txt")[..20], &puzzles::sample("typical.txt")[..10]].concat();
    let mut expected = String::new();
    for (line, puzzle) in (1..).zip(&puzzles) {
        let is_spare = |&cell: &usize| {
            &puzzle[cell..=cell] != "."
                && oracle::solutions(&format!("{}.{}", &puzzle[..cell], &puzzle[cell + 1..]), 2)
                    .len()
                    == 1
        };
        if let Some(cell) = (0..81).find(is_spare) {
            expected += &format!(
                "<stdin>:{line}: not_minimal: the clue in r{}c{} follows from the others\n",
                cell / 9 + 1,
                cell % 9 + 1
            );
        }
    }
    Sandbox::new().feed("verify", puzzles.join("\n")).expect(0, &[]);
    assert_eq!(
        Sandbox::new()
            .feed("verify --minimal", puzzles.join("\n"))
            .expect(1, &["10 passed"])
            .stdout,
        expected
    );
}

#[test]
fn convert_keeps_the_solution_that_it_was_given() {
    let run =
        Sandbox::new().feed("convert --format csv", format!("{UNIQUE},{UNIQUE_SOLUTION}\nbad,"));
    let rows = table(&run.expect(1, &[]).stdout);
    assert_eq!(rows[0], ["line", "puzzle", "solution", "clues", "detail"]);
    assert_eq!(
        rows[1..],
        [["1", UNIQUE, UNIQUE_SOLUTION, "30", ""], ["2", "", "", "", "expected 81 cells, found 3"]]
    );
}

#[test]
fn other_fields_are_carried_under_free_names() {
    let input = format!(
        "id,quiz,answer,clues,note\n7,{UNIQUE},{UNIQUE_SOLUTION},30,\"a, \"\"b\"\"\nc\"\n8,bad,,0,é"
    );
    let rows = table(
        &Sandbox::new().feed("solve --keep-columns --format csv", &input).expect(1, &[]).stdout,
    );
    let carried: Vec<_> = rows.iter().map(|row| &row[7..]).collect();
    assert_eq!(
        carried,
        [["id", "input_clues", "note"], ["7", "30", "a, \"b\"\nc"], ["8", "0", "é"]]
    );

    let run = Sandbox::new().feed("solve --keep-columns --format jsonl", &input);
    let first: Value = serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap();
    assert_eq!(
        (&first["clues"], &first["input_clues"], &first["note"]),
        (&json!(30), &json!("30"), &json!("a, \"b\"\nc"))
    );

    let rows = table(
        &Sandbox::new()
            .feed("convert --keep-columns --format csv", format!("ab12 {UNIQUE}  7.2"))
            .stdout,
    );
    assert_eq!([&rows[0][5..], &rows[1][5..]], [["label", "note"], ["ab12", "7.2"]]);
}

#[test]
fn json_fields_keep_their_types_and_go_by_name() {
    let input = [
        json!({"puzzle": UNIQUE, "id": 1, "meta": {"tags": ["a"]}}),
        json!({"extra": true, "id": 2.5, "puzzle": UNIQUE}),
    ];
    let input = input.map(|record| record.to_string()).join("\n");
    let run = Sandbox::new().feed("convert --keep-columns --format jsonl", &input);
    assert!(
        run.stdout.contains(r#""id":1,"meta.tags":["a"]}"#)
            && run.stdout.contains(r#""extra":true,"id":2.5}"#),
        "{run:?}"
    );
    let run = Sandbox::new().feed("convert -q --format csv", &input).expect(0, &[]);
    assert_eq!(
        table(&run.stdout).iter().map(|row| row[5..].join(" ")).collect::<Vec<_>>(),
        ["id meta.tags extra", "1 [\"a\"] ", "2.5  true"]
    );
    let late = format!("{}{input}", format!("{}\n", json!({"puzzle": UNIQUE})).repeat(100));
    Sandbox::new().feed("convert -q --format csv", late).expect(0, &["2 records had fields"]);
}

#[test]
fn carried_text_is_never_a_formula() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =1", "' =1"),
        ("\t=x", "'\t=x"),
        ("-", "-"),
        ("--", "--"),
        ("'quoted'", "'quoted'"),
        ("-1.5", "-1.5"),
    ];
    let input: String = cases.iter().map(|(text, _)| format!("{UNIQUE},\"{text}\"\n")).collect();
    let rows = table(
        &Sandbox::new()
            .feed("convert --keep-columns --format csv", format!("puzzle,=name\n{input}"))
            .stdout,
    );
    assert_eq!(rows[0][5], "'=name");
    assert_eq!(
        rows[1..].iter().map(|row| &row[5]).collect::<Vec<_>>(),
        cases.map(|(_, safe)| safe)
    );
}

#[test]
fn a_spreadsheet_gets_boards_as_text() {
    let run = Sandbox::new().feed("solve --spreadsheet", UNIQUE).expect(0, &[]);
    assert_eq!(
        table(&run.stdout)[1][1..3],
        [format!("=\"{UNIQUE}\""), format!("=\"{UNIQUE_SOLUTION}\"")]
    );
    Sandbox::new()
        .feed("verify", run.stdout)
        .expect(0, &["solutions in column \"solution\"", "1 passed"]);
}

#[test]
fn the_summary_says_what_was_read() {
    let sandbox =
        Sandbox::with("in", format!("Title\nquiz;answer\n{UNIQUE};{UNIQUE_SOLUTION}\n# end\n"));
    sandbox.run("convert in -o out.grid.gz").expect(
        0,
        &["CSV separated by ';', puzzles in column \"quiz\"", "passed over 3 non-puzzle lines"],
    );
    sandbox.run("convert out.grid.gz").expect(0, &["read grids (gzip)"]);
    sandbox
        .feed("convert", format!("3\n{UNIQUE}"))
        .expect(0, &["starts with the count 3, but holds 1 record"]);
    sandbox.run("convert .").expect(2, &["this is a folder"]);
}

#[test]
fn columns_are_chosen_renamed_and_made_up() {
    let sandbox = Sandbox::with("in.csv", format!("id,quiz,clues,id\n\"a,b\",{UNIQUE},many,7\n"));
    let columns =
        "--columns from:=x=y,answer=solution,id,second=input_id,clues,said=input_clues,a\"b:=";
    assert_eq!(
        sandbox.run(&format!("solve in.csv {columns}")).expect(0, &[]).stdout,
        format!(
            "from,answer,id,second,clues,said,\"a\"\"b\"\nx=y,{UNIQUE_SOLUTION},\"a,b\",7,30,many,\n"
        )
    );
    sandbox.run(&format!("solve in.csv {columns} -o out.jsonl")).expect(0, &[]);
    assert_eq!(
        sandbox.json("out.jsonl"),
        json!({
            "from": "x=y", "answer": UNIQUE_SOLUTION, "id": "a,b", "second": "7", "clues": 30,
            "said": "many", "a\"b": "",
        })
    );
    assert_eq!(sandbox.run("generate -n 2 --seed 1 --columns n=index").stdout, "n\n0\n1\n");

    let run = sandbox.feed("convert in.csv - --columns line,id", UNIQUE);
    assert_eq!(run.expect(0, &["1 record lacked a field"]).stdout, "line,id\n2,\"a,b\"\n1,\n");
}

#[test]
fn a_mistaken_choice_of_columns_is_refused() {
    let sandbox = Sandbox::with("in.csv", format!("id,quiz\n1,{UNIQUE}\n"));
    for (job, message) in [
        ("convert in.csv -o o.csv --columns quiz", "no \"quiz\" among \"line\", \"puzzle\", "),
        ("generate -n 1 -o o.csv --columns source=mine", "NAME:=TEXT"),
        ("convert in.csv --columns id,id=line", "two columns are called \"id\""),
        ("convert in.csv --columns id,", "a column is NAME"),
        ("convert in.csv -o o.txt --columns id", "--columns needs an output with columns"),
    ] {
        assert_eq!(sandbox.run(job).expect(2, &[message]).stdout, "");
        assert_eq!(sandbox.files(), ["in.csv"]);
    }
}
