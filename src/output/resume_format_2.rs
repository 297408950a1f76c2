//! Turns a resume file of format 2 into the current format.
//!
//! In format 2 a seed stood for other puzzles, and the format `json` had another name. A hunt had no
//! column `start`, and by default no limit on the finds of a walk. Options were named by their flags,
//! and a job could name one column for all its inputs.

use std::mem;

use serde_json::Value;

use crate::report::RECORDS;

/// The count of the puzzles that an unfinished job had from the streams of format 2.
pub(crate) const EARLIER_STREAM: &str = "earlier_stream";

/// `None` if the file is damaged.
pub(super) fn upgrade(checkpoint: &mut Value) -> Option<()> {
    checkpoint["is_from_first_release"] = true.into();
    let job = checkpoint.get_mut("job")?.as_object_mut()?;
    let renamed = |(name, value): (String, Value)| (name.trim_start_matches('-').into(), value);
    *job = mem::take(job).into_iter().map(renamed).collect();
    job.retain(|name, value| name != "per-walk" || value != "1");
    if let Some(column) = job.remove("column") {
        let inputs =
            (1..).take_while(|number| job.contains_key(&format!("input {number}"))).count();
        for number in 1..=inputs {
            job.entry(format!("the column of input {number}")).or_insert(column.clone());
        }
    }
    let formats = job.iter_mut().filter(|(name, _)| name.contains("format"));
    formats.filter(|(_, name)| *name == "json-array").for_each(|(_, name)| *name = "json".into());
    let command = job.get("the command")?.clone();
    if command == "hunt" {
        checkpoint["newer_columns"] = ["start"].into();
    } else if command == "generate" {
        let counts = checkpoint.pointer_mut("/tally/counts")?.as_object_mut()?;
        counts.insert(EARLIER_STREAM.into(), counts.get(RECORDS).cloned().unwrap_or(0.into()));
    }
    Some(())
}
