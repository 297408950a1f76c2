//! Whatever the bytes, the reader does not panic or hang, and its answers agree with each other.
#![no_main]

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use gridmill::batch::{Error, Format, Input, Job, Output, Predictions, Remedy, Shard};
use serde_json::value::RawValue;

const FORMATS: [&str; 8] = ["lines", "grid", "csv", "jsonl", "json", "xml", "parquet", "npy"];
const SYMBOLS: [&str; 6] = ["012345678", "ABCDEFGHI", "2..10", "0..8", "0123", "0123456789ABCDEF"];
const BOXES: [&str; 6] = ["2x2", "2x3", "3x2", "3x3", "4x4", "5x5"];

fn convert(bytes: &[u8], options: impl FnOnce(Job) -> Job) -> Result<(Vec<u8>, usize), Error> {
    let job = options(Job::convert([Input::bytes("fuzz", bytes)]).threads(NonZeroUsize::MIN));
    let mut output = Vec::new();
    let summary = job.run(Output::Stream(&mut output), |_| {})?;
    Ok((output, summary.records() as usize))
}

/// Carrying the other fields changes no puzzle.
fn check_json_lines(bytes: &[u8], puzzles: &[&str]) {
    let jsonl = match convert(bytes, |job| job.format(Format::Jsonl)) {
        Ok((jsonl, _)) => String::from_utf8(jsonl).unwrap(),
        Err(Error::Input { remedy: Some(Remedy::ChooseEncoding), .. }) => return,
        Err(error) => return assert!(error.to_string().contains("cannot be paired"), "{error}"),
    };
    assert_eq!(jsonl.lines().count(), puzzles.len());
    for (object, &expected) in jsonl.lines().zip(puzzles) {
        // A carried number may be too large for any number type.
        let object: HashMap<String, &RawValue> = serde_json::from_str(object).unwrap();
        let puzzle: Option<&str> = serde_json::from_str(object["puzzle"].get()).unwrap();
        assert_eq!(puzzle.unwrap_or("invalid"), expected);
    }
}

/// Whatever is carried, the format gives the puzzles back. In Parquet a field may outgrow its type.
fn check_round_trip(bytes: &[u8], format: Format, puzzles: &[&str]) {
    let Ok((file, _)) = convert(bytes, |job| job.format(format)) else { return };
    let mut puzzles = puzzles.iter();
    let same = Input::bytes("fuzz", file).column("puzzle".parse().unwrap()).read(|entry| {
        assert_eq!(entry.puzzle.unwrap().to_string(), *puzzles.next().unwrap());
        ControlFlow::Continue(())
    });
    same.unwrap();
    assert_eq!(puzzles.next(), None);
}

fn read(input: Input) {
    let _ = input.read_with_fields(|_| ControlFlow::Continue(()));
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

fn read_with_a_setting(bytes: &[u8], choice: usize) {
    let (input, value) = (Input::bytes("fuzz", bytes), choice / 6);
    read(match choice % 6 {
        0 => input.format(FORMATS[value % FORMATS.len()].parse().unwrap()),
        1 => input.symbols(SYMBOLS[value % SYMBOLS.len()].parse().unwrap()),
        2 => input.column(["2", "puzzle"][value % 2].parse().unwrap()).member("a"),
        3 => input.solution_column(["1", "solution"][value % 2].parse().unwrap()),
        4 => input.shape(BOXES[value % BOXES.len()].parse().unwrap()),
        _ => Input::reader("fuzz", Trickle(Cursor::new(bytes.to_vec()))),
    });
}

fn check_agreement(bytes: &[u8], choice: usize) {
    let Ok((lines, records)) = convert(bytes, |job| job) else { return };
    let lines = String::from_utf8(lines).unwrap();
    let puzzles: Vec<_> = lines.lines().filter_map(|line| line.rsplit(':').next()).collect();
    assert_eq!(puzzles.len(), records);
    let shard = |part| convert(bytes, |job| job.shard(Shard::new(part, 2).unwrap())).unwrap().0;
    // A full grid may be read back as a solution, and a smaller board as a damaged one.
    let are_plain = lines.lines().all(|line| line.len() == 81 && line.contains('.'));
    let links = Vec::from_iter(lines.lines().filter(|line| line.starts_with("https:")));
    match choice % 5 {
        0 if are_plain => check_round_trip(bytes, Format::Parquet, &puzzles),
        1 if are_plain => check_round_trip(bytes, Format::Csv, &puzzles),
        2 if are_plain => {
            assert_eq!(convert(lines.as_bytes(), |job| job).unwrap().0, lines.as_bytes())
        }
        3 => assert_eq!([shard(1), shard(2)].concat(), lines.as_bytes()),
        _ if links.is_empty() => check_json_lines(bytes, &puzzles),
        _ => assert!(links.iter().all(|link| link.parse::<gridmill::Grid>().is_ok())),
    }
}

libfuzzer_sys::fuzz_target!(init: let_panics_unwind(), |bytes: &[u8]| {
    // The length chooses what is tried, so that any file is a seed as it is.
    let choice = bytes.len() / 7;
    match bytes.len() % 7 {
        0 => score(bytes, [16, 81][choice % 2], choice.is_multiple_of(3)),
        1 | 2 => read_with_a_setting(bytes, choice),
        _ => check_agreement(bytes, choice),
    }
});
