//! Whatever the bytes, the reader does not panic or hang, and its answers agree with each other.
#![no_main]

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use gridmill::batch::{Format, Input, Job, Output, Predictions, Shard};
use serde_json::value::RawValue;

const FORMATS: [&str; 8] = ["lines", "grid", "csv", "jsonl", "json", "xml", "parquet", "npy"];
const SYMBOLS: [&str; 6] = ["012345678", "ABCDEFGHI", "2..10", "0..8", "0123", "0123456789ABCDEF"];
const BOXES: [&str; 6] = ["2x2", "2x3", "3x2", "3x3", "4x4", "5x5"];

/// The text and the number of records, unless the input is refused.
fn convert(bytes: &[u8], options: impl FnOnce(Job) -> Job) -> Option<(String, usize)> {
    let job = options(Job::convert([Input::bytes("fuzz", bytes)]).threads(NonZeroUsize::MIN));
    let mut text = Vec::new();
    let summary = job.run(Output::Stream(&mut text), |_| {}).ok()?;
    Some((String::from_utf8(text).expect("output is UTF-8"), summary.records() as usize))
}

fn read(input: Input) {
    let _ = input.read_grids_with_fields(|_| ControlFlow::Continue(()));
}

/// Takes the bytes for a model's replies.
fn score(bytes: &[u8], cells: usize, is_table: bool) {
    let replies = Input::bytes("fuzz", bytes);
    let replies = if is_table { replies.column("reply".parse().unwrap()) } else { replies };
    let puzzle = Input::bytes("puzzle", format!("{:.<cells$}", "1"));
    let job = Job::score(Predictions::Input(replies), None, [puzzle]).threads(NonZeroUsize::MIN);
    let _ = job.run(Output::Stream(&mut io::sink()), |_| {});
}

/// Gives a few bytes at a time, as a pipe might.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(37).read(buffer)
    }
}

/// libFuzzer aborts at any panic, even at one of the `parquet` crate's that the reader catches.
/// Without its hook it still aborts at those that get out.
fn let_panics_unwind() {
    drop(std::panic::take_hook());
}

libfuzzer_sys::fuzz_target!(init: let_panics_unwind(), |bytes: &[u8]| {
    // The length chooses one of the settings, so that any file is a seed as it is.
    let (input, choice) = (Input::bytes("fuzz", bytes), bytes.len() / 6);
    read(match bytes.len() % 6 {
        0 => input.format(FORMATS[choice % FORMATS.len()].parse().unwrap()),
        1 => input.symbols(SYMBOLS[choice % SYMBOLS.len()].parse().unwrap()),
        2 => input.column(["2", "puzzle"][choice % 2].parse().unwrap()).member("a"),
        3 => input.solution_column(["1", "solution"][choice % 2].parse().unwrap()),
        4 => input.shape(BOXES[choice % BOXES.len()].parse().unwrap()),
        _ => Input::reader("fuzz", Trickle(Cursor::new(bytes.to_vec()))),
    });
    score(bytes, [16, 81][choice % 2], choice % 3 == 0);
    let Some((lines, records)) = convert(bytes, |job| job) else { return };
    assert_eq!(lines.lines().count(), records);

    // Carrying the other fields changes no puzzle.
    let (jsonl, _) = convert(bytes, |job| job.format(Format::Jsonl).keep_columns(true)).unwrap();
    assert_eq!(jsonl.lines().count(), records);
    for (object, line) in jsonl.lines().zip(lines.lines()) {
        // A carried number may be too large for any number type.
        let object: HashMap<String, &RawValue> = serde_json::from_str(object).unwrap();
        let puzzle: Option<&str> = serde_json::from_str(object["puzzle"].get()).unwrap();
        assert_eq!(puzzle.unwrap_or("invalid"), line);
    }
    convert(bytes, |job| job.keep_columns(true).spreadsheet(true)).unwrap();

    // Whatever is carried, Parquet gives the puzzles back. A field may outgrow its type.
    let job = Job::convert([Input::bytes("fuzz", bytes)]).threads(NonZeroUsize::MIN);
    let mut parquet = Vec::new();
    if job.format(Format::Parquet).keep_columns(true).run(Output::Stream(&mut parquet), |_| {}).is_ok()
        && !lines.contains("invalid")
    {
        let input = Input::bytes("fuzz", parquet).column("puzzle".parse().unwrap());
        let mut puzzles = lines.lines();
        let same = input.read_grids(|entry| {
            assert_eq!(entry.puzzle.unwrap().to_string(), puzzles.next().unwrap());
            ControlFlow::Continue(())
        });
        same.unwrap();
    }

    let shard = |part| convert(bytes, |job| job.shard(Shard::new(part, 2).unwrap())).unwrap().0;
    assert_eq!(shard(1) + &shard(2), lines);
    assert_eq!(convert(lines.as_bytes(), |job| job).unwrap().0, lines);
});
