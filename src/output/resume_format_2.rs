//! Turns a resume file of format 2 into the current format.
//!
//! In format 2 a seed stood for other puzzles, and the format `json` had another name. A hunt had no
//! column `start`, and by default no limit on the finds of a walk. The checksum of the input was
//! taken of text that is no longer made, so it is dropped.

use serde_json::Value;

use crate::report::RECORDS;

/// The count of the puzzles that an unfinished job had from the streams of format 2.
pub(crate) const EARLIER_STREAM: &str = "earlier_stream";

/// `None` if the file is damaged.
pub(super) fn upgrade(checkpoint: &mut Value) -> Option<()> {
    *checkpoint.pointer_mut("/position/digest")? = Value::Null;
    checkpoint["is_from_first_release"] = true.into();
    let job = checkpoint.get_mut("job")?.as_object_mut()?;
    job.retain(|name, value| name != "--per-walk" || value != "1");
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
