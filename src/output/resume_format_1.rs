//! Turns a resume file of format 1 into format 2.
//!
//! The two differ in the tally alone. Format 1 has a list of counts, by position, with the
//! histograms beside it.

use serde_json::{Map, Value, json};

/// The name of each position in the list.
const COUNTS: &str = "records lines_passed_over misfits solutions_given unique multiple solved \
    unsolvable invalid converted passed wrong_solution missing_solution not_minimal attempts \
    counted limited solutions solutions_dropped kept duplicate leaked against_records \
    against_invalid assigned augmented copies minimal distinct rated too_hard no_solution";

/// `None` if the file is damaged.
pub(super) fn upgrade(checkpoint: &mut Value) -> Option<()> {
    let tally = checkpoint.get_mut("tally")?;
    let mut histograms = tally.as_object()?.clone();
    let list = histograms.remove("counts")?;
    let names = COUNTS.split(' ').map(String::from);
    let counts: Map<_, _> = names.zip(list.as_array()?.iter().cloned()).collect();
    *tally = json!({ "counts": counts, "histograms": histograms });
    Some(())
}
