//! Whatever is written reads back the same, and damaged binary files are refused.
#![cfg(feature = "cli")]

use std::ops::ControlFlow;

use crate::support::command::Sandbox;
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};
use gridmill::batch::{FieldValue, Format, Input, Job, Output};
use proptest::prelude::*;
use serde_json::json;

fn written(job: Job, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    job.format(format).run(Output::Stream(&mut file), |_| {}).unwrap();
    file
}

/// Each record's puzzle and fields, or why the file is refused.
fn read(file: &[u8]) -> Result<Vec<(String, Vec<String>)>, String> {
    let mut records = Vec::new();
    let result = Input::bytes("file", file).read_with_fields(|entry| {
        let text = |(_, value)| match value {
            FieldValue::Text(text) | FieldValue::Json(text) => text.into(),
            _ => String::new(),
        };
        let fields = entry.fields().map(text).collect();
        records.push((
            entry.puzzle.map_or_else(|error| error.to_string(), |board| board.to_string()),
            fields,
        ));
        ControlFlow::Continue(())
    });
    result.map(|()| records).map_err(|error| error.to_string())
}

#[test]
fn a_first_row_that_could_be_read_in_another_way_follows_its_header() {
    let empty = ".".repeat(81);
    for (before, puzzle) in [("x;y", UNIQUE), ("x,y", UNIQUE), ("-#", UNIQUE), ("-", &empty)] {
        let record = json!({"a": before, "puzzle": puzzle, "b": ""}).to_string();
        let job = Job::convert([Input::bytes("file", record)]).verbatim(true);
        for format in [Format::Csv, Format::Tsv] {
            let file = written(job.clone().columns("a,puzzle,b".parse().unwrap()), format);
            let expected = (puzzle.to_owned(), vec![before.to_owned(), String::new()]);
            assert_eq!(read(&file), Ok(vec![expected]), "{before} in {format}");
        }
    }
}

fn carried_text() -> impl Strategy<Value = String> {
    let pieces = [
        "#", "//", "\"", "'", ",", ";", "\t", "|", "\n", " ", "=", "-", "\\", "0", "1.50", "é",
        "日", "{", "null", "x", "\u{feff}", "\r", "\r\n", UNIQUE,
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..7)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(puzzles::seeded(150))]

    #[test]
    fn any_format_gives_back_its_puzzles_and_carried_text(
        records in prop::collection::vec((puzzles::puzzle(), [carried_text(), carried_text()]), 1..6),
    ) {
        let line = |(puzzle, [before, after]): &(String, [String; 2])| {
            format!("{}\n", json!({"a": before, "puzzle": puzzle, "b": after}))
        };
        let job = Job::convert([Input::bytes("file", records.iter().map(line).collect::<String>())]);
        for format in Format::all().filter(|format| ![Format::Pdf, Format::Svg].contains(format)) {
            let has_columns = ![Format::Lines, Format::Grid, Format::Npy].contains(&format);
            let job = if has_columns { job.clone().columns("a,puzzle,b".parse().unwrap()) } else { job.clone() };
            let found = read(&written(job, format)).unwrap();
            prop_assert_eq!(found.len(), records.len(), "{}", format);
            for ((puzzle, fields), (expected, carried)) in found.iter().zip(&records) {
                prop_assert_eq!(puzzle, expected, "{}", format);
                // An array of numbers keeps their values, and not their spelling.
                let is_same = |(found, text): (&String, &String)| {
                    found == text || format == Format::Npz && found.parse::<f64>().is_ok_and(|number| text.parse() == Ok(number))
                };
                prop_assert!(!has_columns || fields.len() == 2 && fields.iter().zip(carried).all(is_same), "{}: {:?}", format, fields);
            }
        }
    }
}

#[test]
fn a_binary_file_that_is_cut_short_is_refused_wherever_it_ends() {
    let job =
        Job::convert([Input::bytes("file", format!("{UNIQUE},{UNIQUE_SOLUTION}\n").repeat(3))]);
    for format in [Format::Parquet, Format::Npy, Format::Npz] {
        let file = written(job.clone(), format);
        for length in 8..file.len() {
            let error = read(&file[..length]).unwrap_err();
            assert!(error.contains("truncated"), "{format} of {length}: {error}");
        }
    }
}

#[test]
fn absurd_sizes_are_refused() {
    let npy = |fields: &str| {
        [&b"\x93NUMPY\x01\x00"[..], &[fields.len() as u8, 0], fields.as_bytes(), &[1; 200]].concat()
    };
    for (file, cause) in [
        (npy("{'descr':'|u1','fortran_order':False,'shape':(99999999999999,81)}"), "cannot hold"),
        (
            npy("{'descr':'<i8','fortran_order':True,'shape':(18446744073709551615,9,9)}"),
            "cannot hold",
        ),
        (npy("{'descr':'<U999999999','fortran_order':False,'shape':(1,)}"), "boards are"),
        (npy("{'descr':'|u1','fortran_order':False,'shape':(2,81)}"), "more data follows"),
        (npy("{'descr':'|u1','fortran_order':True,'shape':(2,81)}"), "more data follows"),
        (npy("{'descr':'|u1','fortran_order':False,'shape':(4,50)}"), "the shape (4, 50)"),
        (npy("{'descr':'|O','fortran_order':False,'shape':(2,)}"), "Python objects"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{".to_vec(), "damaged"),
        (b"PAR1 nothing \xff\xff\xff\x7fPAR1".to_vec(), "damaged"),
    ] {
        let error = read(&file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    // The second number of the first page's header is its unpacked size.
    let mut parquet = written(Job::convert([Input::bytes("file", UNIQUE)]), Format::Parquet);
    parquet[7..12].copy_from_slice(b"\xfe\xff\xff\xff\x0f");
    assert!(read(&parquet).unwrap_err().contains("a page claims a size"));
}

#[test]
fn binary_output_depends_on_neither_threads_nor_destination() {
    let sandbox = Sandbox::with("in.txt", puzzles::long_list(150_000));
    let lines = sandbox.run("convert in.txt").stdout;
    for format in ["parquet", "npy", "npz"] {
        sandbox.run(&format!("convert in.txt -j1 -o a.{format}")).expect(1, &[]);
        let mut command = sandbox.command(&format!("convert in.txt -j3 --format {format}"));
        assert!(
            command.output().unwrap().stdout == sandbox.read(&format!("a.{format}")),
            "{format}"
        );
        assert!(sandbox.run(&format!("convert a.{format}")).stdout == lines, "{format}");
        let shard = |part| sandbox.run(&format!("convert a.{format} --shard {part}/2")).stdout;
        assert!(shard(1) + &shard(2) == lines, "{format}");
    }
}

#[test]
#[cfg(unix)]
fn an_array_is_resumed_and_the_other_binary_formats_say_why_not() {
    let sandbox = Sandbox::with("in.txt", puzzles::long_list(20_000));
    sandbox.run("convert in.txt -o whole.npy").expect(1, &[]);
    sandbox.run("convert in.txt -o whole.parquet").expect(1, &[]);
    for input in ["in.txt", "whole.parquet"] {
        sandbox.run_out_of_room(&format!("convert {input} -o o.npy"), 1500);
        sandbox.run(&format!("convert {input} -o o.npy --resume")).expect(1, &["resuming after"]);
        assert!(sandbox.read("o.npy") == sandbox.read("whole.npy"));
    }
    for (arguments, message) in [
        ("convert in.txt -o x.parquet --resume", "parquet output cannot be resumed: its index"),
        ("convert in.txt -o x.npz --resume", "npz output cannot be resumed"),
        ("convert in.txt -o x.parquet.gz", "does not write .parquet.gz"),
        ("convert in.txt -o x.zst --format npy", "does not write .npy.zst"),
        ("count in.txt -o x.npy", "count cannot be written as npy"),
        ("convert whole.npy --input-format parquet", "Parquet"),
    ] {
        sandbox.run(arguments).expect(2, &[message]);
    }
    sandbox
        .feed("convert", sandbox.read("whole.parquet"))
        .expect(2, &["cannot come through a pipe"]);
    sandbox.feed("convert", sandbox.read("whole.npy")).expect(1, &["19,980 converted"]);
    assert!(!sandbox.files().iter().any(|name| name.starts_with('x')));
}

#[test]
#[cfg(unix)]
fn an_interrupted_parquet_file_is_left_whole() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("count --list {:.<81} -o o.parquet", ""));
    let child = command.spawn().unwrap();
    let partial = sandbox.path("o.parquet.partial");
    crate::support::command::wait_until(|| partial.metadata().is_ok_and(|file| file.len() > 0));
    crate::support::command::signal(&child, "INT");
    let stopped = crate::support::command::Finished::from(child.wait_with_output().unwrap());
    stopped.expect(130, &[]);
    sandbox.run("verify o.parquet.partial --column solution").expect(0, &["passed"]);
}

#[test]
fn a_missing_board_in_an_array_reads_back_as_invalid() {
    for (good, unsolvable) in
        [(UNIQUE, format!("{:.<81}", "11")), ("31.22....21..32.", format!("{:.<16}", "11"))]
    {
        for lines in [[good, "oops", good], ["oops", good, good]] {
            let sandbox = Sandbox::with("in.csv", format!("id,puzzle\n1,{}\n", lines.join("\n1,")));
            let expected =
                lines.map(|line| format!("{}\n", line.replace("oops", "invalid"))).concat();
            for file in ["o.npy", "o.npz"] {
                sandbox.run(&format!("convert in.csv -o {file}")).expect(1, &[]);
                assert_eq!(sandbox.run(&format!("convert {file}")).expect(1, &[]).stdout, expected);
            }
        }
        let sandbox = Sandbox::new();
        sandbox.feed("solve -o o.npz", format!("{good}\n{unsolvable}"));
        let run = sandbox.run("convert o.npz --columns status,solution").expect(0, &[]);
        assert!(run.stdout.ends_with("\nunsolvable,\n"), "{}", run.stdout);
    }
}

#[test]
fn a_field_that_outgrows_its_parquet_type_is_an_error() {
    let row = |id: &str| {
        format!("{{\"puzzle\":\"{UNIQUE}\",\"id\":{id},\"pad\":\"{}\"}}\n", "x".repeat(10_000))
    };
    let sandbox = Sandbox::with("in.jsonl", row("1").repeat(1000) + &row("2.5"));
    let run = sandbox.run("convert in.jsonl --keep-columns -o o.parquet");
    run.expect(2, &["the column \"id\"", "cannot hold \"2.5\""]);
    assert!(!sandbox.path("o.parquet").exists());
}

#[test]
fn a_damaged_parquet_file_gives_no_panic() {
    let input = format!("{{\"puzzle\":\"{UNIQUE}\",\"tags\":[1,null]}}\n").repeat(2);
    let job = Job::convert([Input::bytes("file", input)]).columns("puzzle,tags".parse().unwrap());
    let (file, sandbox) = (written(job, Format::Parquet), Sandbox::new());
    for at in (4..file.len()).step_by(2) {
        let mut damaged = file.clone();
        damaged[at] = if at % 4 == 0 { 0x7f } else { 0 };
        sandbox.write("in", damaged);
        let run = sandbox.run("convert in");
        assert!(
            (0..=2).contains(&run.code) && !run.stderr.contains("panic"),
            "{at}: {}",
            run.stderr
        );
    }
}

#[test]
#[cfg(unix)]
fn a_json_array_is_one_document_however_its_job_was_run() {
    let sandbox = Sandbox::with("in.txt", puzzles::long_list(10_000));
    let parse = |text: &str| serde_json::from_str::<Vec<serde_json::Value>>(text).unwrap();
    let lines = sandbox.run("convert in.txt --format jsonl").stdout;
    let objects = parse(&format!("[{}]", lines.trim().replace('\n', ",")));
    let job = "convert in.txt --format json";
    sandbox.run_out_of_room(&format!("{job} -o o.json"), 1500);
    sandbox.run(&format!("{job} -o o.json --resume")).expect(1, &["resuming after"]);
    assert!(parse(&sandbox.text("o.json")) == objects);
    let shard = |part| parse(&sandbox.run(&format!("{job} --shard {part}/2")).stdout);
    assert!([shard(1), shard(2)].concat() == objects);
    sandbox.run("convert in.txt -o named.json").expect(1, &[]);
    assert!(parse(&sandbox.text("named.json")) == objects);
    assert_eq!(sandbox.feed("verify --format json", UNIQUE).stdout, "[]\n");
}

#[test]
fn tsv_quotes_tabs_and_not_commas() {
    let sandbox = Sandbox::with("in.csv", format!("puzzle,a,b\n{UNIQUE},\"x,y\",\"x\ty\""));
    sandbox.run("convert in.csv --columns a,b,clues -o o.tsv").expect(0, &[]);
    assert_eq!(sandbox.text("o.tsv"), "a\tb\tclues\nx,y\t\"x\ty\"\t30\n");
}
