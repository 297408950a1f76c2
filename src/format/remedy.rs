//! What a caller can change so that an input is read.

/// A setting that would mend a failure. Messages name no flag: each program words its own advice.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Remedy {
    /// Say which column holds the puzzle.
    ChooseColumn,
    /// Say which column holds the first of a puzzle's cells.
    ChooseFirstCell,
    /// Say which file of an archive to read.
    ChooseMember,
    /// Say which symbols stand for the digits.
    ChooseSymbols,
}
