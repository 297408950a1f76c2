//! What stands beside a puzzle comes through unchanged, with no flag given.
#![cfg(feature = "cli")]

use crate::support::command::Sandbox;
use crate::support::puzzles::{UNIQUE, UNIQUE_SOLUTION};
use serde_json::{Value, json};

#[test]
fn the_commands_that_pass_records_on_keep_every_field_and_its_type() {
    let messages = json!([{"role": "user", "content": "one\r\ntwo\r-"}]);
    let record =
        json!({"id": 7, "code": "007", "is_new": true, "messages": messages, "puzzle": UNIQUE});
    let sandbox = Sandbox::with("in.jsonl", record.to_string());
    for job in ["convert", "dedup", "sample -n 1", "augment --copies 1", "split --parts out=1"] {
        let output = if job.starts_with("split") { "{}.jsonl" } else { "out.jsonl" };
        sandbox.run(&format!("{job} in.jsonl -o {output}")).expect(0, &[]);
        let written = sandbox.json("out.jsonl");
        for name in ["id", "code", "is_new", "messages"] {
            assert_eq!(written[name], record[name], "{job}");
        }
        std::fs::remove_file(sandbox.path("out.jsonl")).unwrap();
    }
}

#[test]
fn a_full_grid_under_a_name_of_its_own_is_carried() {
    let input = format!("puzzle,attempt\n{UNIQUE},{UNIQUE_SOLUTION}\n");
    for job in ["convert", "solve --keep-columns"] {
        let run = Sandbox::new().feed(&format!("{job} --format jsonl"), &input).expect(0, &[]);
        assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["attempt"], UNIQUE_SOLUTION);
    }
}

#[test]
fn a_formula_is_guarded_only_while_it_is_in_a_table() {
    for text in ["=1+1", "'=1+1", "-", "-x", "'"] {
        let sandbox = Sandbox::with("0.jsonl", json!({"puzzle": UNIQUE, "note": text}).to_string());
        for files in ["0.jsonl -o 1.csv", "1.csv -o 2.tsv", "2.tsv -o 3.jsonl"] {
            sandbox.run(&format!("convert {files}")).expect(0, &[]);
        }
        assert_eq!(sandbox.json("3.jsonl")["note"], text);
    }
}

#[test]
fn bytes_that_are_no_utf8_are_carried_or_else_named() {
    let input = [b"puzzle,caf\xe9\n", UNIQUE.as_bytes(), b",a\x8d\xe9\n"].concat();
    let sandbox = Sandbox::with("in.csv", &input);
    assert_eq!(sandbox.run("solve in.csv").expect(0, &[]).stdout.trim_end(), UNIQUE_SOLUTION);
    sandbox.run("dedup in.csv -o out.csv").expect(0, &[]);
    let with_solution = [b"puzzle,solution,caf\xe9\n", UNIQUE.as_bytes(), b",,a\x8d\xe9\n"];
    assert_eq!(sandbox.read("out.csv"), with_solution.concat());

    for output in ["out.jsonl", "out.parquet"] {
        sandbox.run(&format!("convert in.csv -o {output}")).expect(2, &["in.csv:2", "--encoding"]);
    }
    sandbox.run("convert in.csv -o out.jsonl --encoding windows-1252").expect(0, &[]);
    assert_eq!(sandbox.json("out.jsonl")["café"], "a\u{8d}é");
    sandbox.run("convert in.csv --encoding klingon").expect(2, &["klingon"]);
}

#[test]
fn a_remark_decides_no_puzzle_in_any_output() {
    let link = UNIQUE.parse::<gridmill::Grid>().unwrap().to_link();
    let regions =
        "111222333111222333111222333444555666444555666444555666777888999777888899777889999";
    for remark in [&*link, regions] {
        let list = format!("{UNIQUE} # from {remark}\n{UNIQUE} # {remark}\n{UNIQUE} # again\n");
        for job in ["convert", "convert --columns puzzle"] {
            let run = Sandbox::new().feed(job, &list).expect(0, &[]);
            assert_eq!(run.stdout.lines().filter(|line| *line == UNIQUE).count(), 3, "{job}");
        }
    }
}

#[test]
fn bytes_beside_a_long_count_are_named_too() {
    let input = [b"puzzle,note\n", ".".repeat(81).as_bytes(), b",caf\xe9\n"].concat();
    Sandbox::with("in.csv", input)
        .run("count in.csv --limit 3000000 --keep-columns --format jsonl")
        .expect(2, &["in.csv:2", "--encoding"]);
}

#[test]
fn objects_in_a_list_come_through_parquet() {
    let messages = json!([
        {"role": "user", "content": format!("Solve {UNIQUE}"), "weight": null},
        {"content": UNIQUE_SOLUTION, "role": "assistant", "weight": 1},
    ]);
    let record = json!({"messages": messages, "mixed": [{"a": 1}, {"b": 2}]});
    let sandbox = Sandbox::with("in.jsonl", record.to_string());
    sandbox.run("dedup in.jsonl -o out.parquet").expect(0, &[]);
    sandbox.run("dedup out.parquet -o out.jsonl").expect(0, &[]);
    assert_eq!(sandbox.json("out.jsonl")["messages"], messages);
    assert_eq!(sandbox.json("out.jsonl")["mixed"], json!([r#"{"a":1}"#, r#"{"b":2}"#]));
}
