//! Warnings that a job's output lacks something that its inputs hold.

use super::plan::RunPlan;
use super::shard::Shard;
use super::task::Needs;
use super::work::{MISFITS, SOLUTIONS_DROPPED};
use crate::error::Remedy;
use crate::format::read::Findings;
use crate::format::write::View;
use crate::input::Input;
use crate::report::{Summary, plural};

pub(super) fn warn(
    plan: &RunPlan<'_>,
    needs: Needs,
    inputs: &[(&Input, &Findings)],
    summary: &mut Summary,
) {
    let misfit = if plan.settings.columns.is_some() {
        "lacked a field that was chosen as a column, which was left empty"
    } else {
        "had fields that the first records lack, and the table has no column for those; \
         JSONL keeps all"
    };
    summary.warn_of(MISFITS, misfit);
    summary.warn_of(SOLUTIONS_DROPPED, "had a solution that is no board, which was left out");
    let carries_fields = plan.printer.get().is_some_and(|printer| printer.carries_fields);
    for (input, found) in inputs.iter().filter(|(input, _)| carries_fields && !input.is_reference) {
        if let (file, Some(name)) = (&input.name, &found.left_out) {
            let what = "that belong to no single puzzle were left out, such as";
            summary.warn(format!("values of {file} {what} {name:?}"), None);
        }
    }
    if needs.originals {
        let passed_on: Vec<_> =
            inputs.iter().copied().filter(|(input, _)| !input.is_reference).collect();
        warn_of_changed_rows(plan, &passed_on, summary);
    }
    if let [(input, Findings { stated_count: Some(stated), .. })] = inputs
        && plan.settings.shard == Shard::WHOLE
        && *stated != summary.records()
    {
        let (name, records) = (&input.name, plural(summary.records(), "record"));
        summary.warn(format!("{name} starts with the count {stated}, but holds {records}"), None);
    }
}

/// For a task whose users expect records to come out as they went in.
fn warn_of_changed_rows(plan: &RunPlan<'_>, inputs: &[(&Input, &Findings)], summary: &mut Summary) {
    let writer = plan.format.writer();
    let is_copied = |found: &Findings| writer.copies_lines && found.row.is_plain_line;
    let has_more = |found: &Findings| found.row.has_solution || found.row.has_other_columns;
    let loses =
        |found: &Findings| writer.view == View::Plain && has_more(found) && !is_copied(found);
    for (input, _) in inputs.iter().filter(|(_, found)| loses(found)) {
        summary
            .warn(format!("columns of {} were left out", input.name), Some(Remedy::WriteColumns));
    }

    // Where a copied line has its solution, or its puzzle, depends on the file that it is from.
    let layout = |found: &Findings| {
        (is_copied(found) && has_more(found)).then(|| (found.format.clone(), found.row))
    };
    if inputs.windows(2).any(|pair| layout(pair[0].1) != layout(pair[1].1)) {
        let warning = "the inputs' lines differ in layout and were copied as written, so the \
                       output may not read back; CSV or JSONL output has one layout";
        summary.warn(warning.into(), None);
    }
}
