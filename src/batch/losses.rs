//! Warnings that a job's output lacks something that its inputs hold, or may have it wrong.

use super::plan::Plan;
use super::shard::Shard;
use super::task::{GivenSolutions, Needs};
use super::work::{MISFITS, SOLUTIONS_DROPPED};
use crate::error::Remedy;
use crate::format::read::Findings;
use crate::format::write::View;
use crate::input::Input;
use crate::report::{Summary, plural};

pub(super) fn warn(
    plan: &Plan<'_>,
    needs: Needs,
    inputs: &[(&Input, &Findings)],
    summary: &mut Summary,
) {
    let misfit = if plan.settings.columns.is_some() {
        "lacked a field that was chosen as a column, which was left empty"
    } else {
        "had fields that the first record lacks, and the table has no column for those; \
         JSONL keeps all"
    };
    summary.warn_of(MISFITS, misfit);
    summary.warn_of(SOLUTIONS_DROPPED, "had a solution that is no board, which was left out");
    let carries_solutions =
        needs.solutions != GivenSolutions::Never && plan.format.encoding().view != View::Plain;
    if carries_solutions || plan.settings.keep_columns {
        for (input, _) in
            inputs.iter().filter(|(input, found)| found.has_lists_apart && !input.is_reference)
        {
            let warning = format!(
                "{} has solutions or other values in lists of their own, which were left out; \
                 put each beside its puzzle, as pandas does with orient=\"records\"",
                input.name
            );
            summary.warn(warning, None);
        }
    }
    for (input, found) in inputs {
        if let Some(fitting) = found.fitting_shape {
            let (name, own) = (&input.name, found.shape);
            let warning =
                format!("digits of {name} clash in boxes of {own}, but not in boxes of {fitting}");
            summary.warn(warning, Some(Remedy::ChooseBoxes));
        }
    }
    if needs.originals {
        let passed_on: Vec<_> =
            inputs.iter().copied().filter(|(input, _)| !input.is_reference).collect();
        warn_of_changed_rows(plan, needs, &passed_on, summary);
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
fn warn_of_changed_rows(
    plan: &Plan<'_>,
    needs: Needs,
    inputs: &[(&Input, &Findings)],
    summary: &mut Summary,
) {
    let encoding = plan.format.encoding();
    let carries_fields =
        needs.fields || plan.settings.keep_columns || plan.settings.columns.is_some();
    let is_copied = |found: &Findings| encoding.copies_lines && !found.row.is_named;
    let has_more = |found: &Findings| found.row.has_solution || found.row.has_other_columns;
    for (input, found) in inputs {
        let remedy = match encoding.view {
            View::Plain if has_more(found) && !is_copied(found) => Remedy::WriteColumns,
            View::Plain => continue,
            _ if found.row.has_other_columns && !carries_fields => Remedy::KeepColumns,
            _ => continue,
        };
        summary.warn(format!("columns of {} were left out", input.name), Some(remedy));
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
