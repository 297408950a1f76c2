//! Warnings of `dedup` and `split`, whose users expect records to come out as they went in.

use crate::format::read::Findings;
use crate::format::write::Format;

/// How a job passes its records on.
#[derive(Clone, Copy)]
pub(in crate::batch) struct Passing {
    pub(in crate::batch) format: Format,
    pub(in crate::batch) carries_fields: bool,
    /// So many of the first inputs are only compared with.
    pub(in crate::batch) references: usize,
}

impl Passing {
    pub(super) fn warnings(self, inputs: &[(String, Findings)]) -> Vec<String> {
        let inputs = inputs.get(self.references..).unwrap_or_default();
        let is_copied = |found: &Findings| self.format == Format::Lines && !found.row.is_named;
        let loss = |(name, found): &(String, Findings)| {
            let has_more = found.row.has_solution || found.row.has_other_columns;
            let advice = match self.format.has_columns() {
                true if found.row.has_other_columns && !self.carries_fields => "use --keep-columns",
                false if has_more && !is_copied(found) => "write CSV or JSONL with --keep-columns",
                _ => return None,
            };
            Some(format!("columns of {name} were left out; to keep them, {advice}"))
        };
        let mut warnings: Vec<String> = inputs.iter().filter_map(loss).collect();

        // Where a copied line has its solution, or its puzzle, depends on the file that it is from.
        let layout = |found: &Findings| {
            let is_more_than_a_puzzle = found.row.has_solution || found.row.has_other_columns;
            (is_copied(found) && is_more_than_a_puzzle).then(|| (found.format.clone(), found.row))
        };
        if inputs.windows(2).any(|pair| layout(&pair[0].1) != layout(&pair[1].1)) {
            warnings.push(
                "the inputs' lines differ in layout and were copied as written, so the output \
                 may not read back; CSV or JSONL output has one layout"
                    .into(),
            );
        }
        warnings
    }
}
