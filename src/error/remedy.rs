//! What a caller can change so that an input is read, or read whole.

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
    /// Say which encoding the text has.
    ChooseEncoding,
    /// Write a format that has columns.
    WriteColumns,
    /// Say which size the puzzles have.
    ChooseSize,
    /// Say how many rows and columns a box has.
    ChooseBoxes,
    /// Name the variant, or give each puzzle as an f-puzzles object or a link.
    StateRules,
    /// Count puzzles as the same only if they are equal.
    CompareExactly,
    /// If the input does hold puzzles, give their size, their symbols or the format.
    DescribeInput,
    /// Give a book another font.
    ChooseFont,
    /// Give a book larger pages, a narrower gutter, or text of the usual size.
    EnlargePage,
}
