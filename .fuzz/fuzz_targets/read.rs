//! Whatever the bytes, the reader does not panic or hang, and its answers agree with each other.
#![no_main]

use std::num::NonZeroUsize;

use gridmill::batch::{Format, Input, Job, Output, Shard};

/// The text and the number of records, unless the input is refused.
fn convert(bytes: &[u8], options: impl FnOnce(Job) -> Job) -> Option<(String, usize)> {
    let job = options(Job::convert([Input::bytes("fuzz", bytes)]).threads(NonZeroUsize::MIN));
    let mut text = Vec::new();
    let summary = job.run(Output::Stream(&mut text), |_| {}).ok()?;
    Some((String::from_utf8(text).expect("output is UTF-8"), summary.records() as usize))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    convert(bytes, |job| job.column("2".parse().unwrap()).keep_columns(true).spreadsheet(true));
    let Some((lines, records)) = convert(bytes, |job| job) else { return };
    assert_eq!(lines.lines().count(), records);

    // Carrying the other fields changes no puzzle.
    let (jsonl, _) = convert(bytes, |job| job.format(Format::Jsonl).keep_columns(true)).unwrap();
    assert_eq!(jsonl.lines().count(), records);
    for (object, line) in jsonl.lines().zip(lines.lines()) {
        let object: serde_json::Value = serde_json::from_str(object).unwrap();
        assert_eq!(object["puzzle"].as_str().unwrap_or("invalid"), line);
    }

    let shard = |part| convert(bytes, |job| job.shard(Shard::new(part, 2).unwrap())).unwrap().0;
    assert_eq!(shard(1) + &shard(2), lines);
    assert_eq!(convert(lines.as_bytes(), |job| job).unwrap().0, lines);
});
