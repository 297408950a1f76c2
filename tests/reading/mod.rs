//! Each kind of file that people have, read rightly; and each kind of damage, noticed.
#![cfg(feature = "batch")]

mod archives;
mod code;
#[cfg(feature = "cli")]
mod command;
mod documents;
mod grids;
mod lists;
mod prompts;
mod settings;
mod sizes;
mod solutions;
mod variants;
mod wrappers;

use std::io::Write;
use std::ops::ControlFlow;

use crate::support::puzzles::{self, UNIQUE as A, UNIQUE_SOLUTION as A_SOLVED};
use gridmill::batch::{Error, Event, FieldValue, Format, Input, InputFormat, Job, Output, Remedy};
use proptest::prelude::*;

const B: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const B_SOLVED: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/// Each record as its puzzle or as `LINE: why`, or else why the file is refused.
fn read(content: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    records_of(Input::bytes("file", content.as_ref()))
}

fn records_of(input: Input) -> Result<Vec<String>, String> {
    let (mut output, mut flaws) = (Vec::new(), Vec::new());
    let observer = |event: Event<'_>| {
        if let Event::Invalid { line, reason, .. } = event {
            flaws.push(format!("{line}: {reason}"));
        }
    };
    let job = Job::convert([input]);
    job.run(Output::Stream(&mut output), observer).map_err(|error| error.to_string())?;
    let mut flaws = flaws.into_iter();
    let record = |line: &str| if line == "invalid" { flaws.next().unwrap() } else { line.into() };
    Ok(String::from_utf8(output).unwrap().lines().map(record).collect())
}

/// Each record as its puzzle, or as why it has none.
fn entries(input: Input) -> Result<Vec<String>, Error> {
    let mut records = Vec::new();
    input.read(|entry| {
        records.push(entry.puzzle.map_or_else(|why| why.to_string(), |puzzle| puzzle.to_string()));
        ControlFlow::Continue(())
    })?;
    Ok(records)
}

/// The first record's fields, text in quotes and JSON as it is.
fn fields(content: impl Into<Vec<u8>>) -> Vec<String> {
    let mut fields = Vec::new();
    let result = Input::bytes("file", content).read_with_fields(|entry| {
        fields.extend(entry.fields().map(|field| match field {
            (name, FieldValue::Text(text)) => format!("{name}='{text}'"),
            (name, FieldValue::Json(json)) => format!("{name}={json}"),
            (name, FieldValue::Bytes(bytes)) => format!("{name}='{}'", bytes.escape_ascii()),
            (name, _) => name.into(),
        }));
        ControlFlow::Break(())
    });
    result.map(|()| fields).unwrap()
}

fn remedy(error: &Error) -> Option<Remedy> {
    if let Error::Input { remedy, .. } = error { *remedy } else { None }
}

/// Each record starts with what is expected of it.
#[track_caller]
fn reads(content: impl AsRef<[u8]>, expected: &[&str]) {
    let shown = String::from_utf8_lossy(content.as_ref()).chars().take(1500).collect::<String>();
    let records = read(content).unwrap_or_else(|error| panic!("{error}\n{shown}"));
    let agree = records.len() == expected.len()
        && records.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(agree, "found {records:#?}\nexpected {expected:#?}\nin\n{shown}");
}

#[track_caller]
fn refuses(content: impl AsRef<[u8]>, cause: &str) {
    let result = read(content);
    assert!(
        result.as_ref().is_err_and(|error| error.contains(cause)),
        "expected {cause:?}, found {result:?}"
    );
}

fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

fn parts(puzzle: &str, size: usize) -> Vec<&str> {
    (0..puzzle.len()).step_by(size).map(|at| &puzzle[at..at + size]).collect()
}

/// Nine rows, with `between` between the cells.
fn rows(puzzle: &str, between: &str) -> Vec<String> {
    parts(puzzle, 9).iter().map(|row| parts(row, 1).join(between)).collect()
}

fn grid(puzzle: &str, between: &str) -> String {
    rows(puzzle, between).join("\n")
}

fn boxed(puzzle: &str, bar: &str, rule: &str) -> String {
    let row = |row: &str| {
        format!(
            "{bar} {} {bar}",
            parts(row, 3)
                .iter()
                .map(|triad| parts(triad, 1).join(" "))
                .collect::<Vec<_>>()
                .join(&format!(" {bar} "))
        )
    };
    let bands: Vec<String> = parts(puzzle, 27)
        .iter()
        .map(|band| parts(band, 9).into_iter().map(row).collect::<Vec<_>>().join("\n"))
        .collect();
    format!("{rule}\n{}\n{rule}", bands.join(&format!("\n{rule}\n")))
}

fn nested(puzzle: &str) -> String {
    format!("[[{}]]", rows(&zeros(puzzle), ", ").join("], ["))
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    zstd::encode_all(bytes.as_ref(), 0).unwrap()
}

proptest! {
    #![proptest_config(puzzles::seeded(40))]

    #[test]
    fn what_is_written_reads_back(puzzles in prop::collection::vec(puzzles::puzzle(), 1..12), copies in prop_oneof![Just(1), Just(700)]) {
        let puzzles: Vec<String> = puzzles.iter().cycle().take(puzzles.len() * copies).cloned().collect();
        let mut file = puzzles.join("\n").into_bytes();
        for (format, spreadsheet) in [(Format::Csv, false), (Format::Grid, false), (Format::Jsonl, false), (Format::Csv, true), (Format::Lines, false)] {
            let job = Job::convert([Input::bytes("file", std::mem::take(&mut file))]).format(format).spreadsheet(spreadsheet);
            job.run(Output::Stream(&mut file), |_| {}).unwrap();
            prop_assert_eq!(&read(&file).unwrap(), &puzzles, "{:?}", format);
        }
    }

    /// Whatever is cut from one row, the others are read, and that one is never read as another.
    #[test]
    fn cutting_into_a_row_harms_no_other(row in 0..3usize, start in 0..164usize, length in 1..100usize, header in any::<bool>()) {
        let mut rows = [format!("{A},{A_SOLVED}"), format!("{B},{B_SOLVED}"), format!("{A},{A_SOLVED}")];
        rows[row].drain(start.min(80)..(start.min(80) + length).min(81));
        let records = read(format!("{}{}", if header { "p,s\n" } else { "" }, rows.join("\n"))).unwrap();
        let sound: Vec<bool> = records.iter().zip([A, B, A]).map(|(record, puzzle)| record == puzzle).collect();
        prop_assert_eq!(sound, [row != 0, row != 1, row != 2]);
        prop_assert!(records[row].contains(": "));
    }
}
