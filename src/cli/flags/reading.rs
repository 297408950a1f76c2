//! The flags that say what is read, and how.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gridmill::Variant;
use gridmill::batch::{Column, Encoding, Equivalence, Input, InputFormat, Symbols};

use super::sizing::Sizing;
use super::values::named;
use crate::argument::named_input;
use crate::cli::files::is_standard;

fn input_formats() -> impl Iterator<Item = &'static str> {
    InputFormat::all().map(InputFormat::name)
}

#[derive(Args)]
pub struct Decoding {
    /// The encoding of text that is not UTF-8 and has no byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl Decoding {
    pub fn apply(&self, input: Input) -> Input {
        self.encoding.into_iter().fold(input, Input::encoding)
    }
}

/// The flags of every command that reads puzzles.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Files in any format, or puzzles. None, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The column that holds the puzzle: a name, or a number from 1
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
    /// The column that holds the solution
    #[arg(long, value_name = "NAME|N")]
    solution_column: Option<Column>,
    /// Read in this format, whatever the content looks like
    #[arg(long, value_name = "NAME", value_parser = named::<InputFormat>(input_formats()))]
    input_format: Option<InputFormat>,
    /// The file to read from a zip archive that holds several
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    #[command(flatten)]
    decoding: Decoding,
    /// The digits in order, if they are not 1 to 9 and A to P: 012345678, ABCDEFGHI, or a range such as 2..10
    #[arg(long, value_name = "TEXT")]
    symbols: Option<Symbols>,
    #[command(flatten)]
    pub sizing: Sizing,
    /// Rules that every puzzle has, with commas between them: x, windoku, anti-knight, anti-king, disjoint or non-consecutive
    #[arg(long, value_name = "NAME", value_parser = |text: &str| text.parse().and_then(Variant::check_named))]
    variant: Option<Variant>,
}

impl InputFlags {
    pub fn inputs(&self) -> Result<Vec<Input>> {
        self.sizing.shape()?;
        let named =
            self.files.iter().cloned().zip(1..).map(|(file, number)| named_input(file, number));
        let inputs = named.chain(self.files.is_empty().then(Input::stdin));
        Ok(inputs.map(|input| self.configure(input)).collect())
    }

    /// Fails if standard input is among both these files and the `others` that a command reads.
    pub fn check_one_reader(&self, others: &[PathBuf]) -> Result<()> {
        let readers = others.iter().chain(&self.files).filter(|path| is_standard(path));
        let readers = readers.count() + usize::from(self.files.is_empty());
        ensure!(readers < 2, "standard input can be read only once");
        Ok(())
    }

    /// Another input, with the digits that `--symbols` gives, the same encoding and the same variant.
    pub fn spelt_alike(&self, input: Input) -> Input {
        let input = self.variant.into_iter().fold(self.decoding.apply(input), Input::variant);
        self.symbols.iter().cloned().fold(input, Input::symbols)
    }

    fn configure(&self, input: Input) -> Input {
        let input = self.column.iter().cloned().fold(input, Input::column);
        let input = self.solution_column.iter().cloned().fold(input, Input::solution_column);
        let input = self.input_format.into_iter().fold(input, Input::format);
        let input = self.member.iter().fold(input, Input::member);
        self.spelt_alike(self.sizing.apply(input))
    }
}

/// The flags of the commands that also write what they read.
#[derive(Args)]
pub struct Reading {
    #[command(flatten)]
    pub sources: InputFlags,
    /// Carry the input's other fields into an output that has columns, as convert, dedup, split, sample and augment always do
    #[arg(long, help_heading = "Input")]
    pub keep_columns: bool,
}

#[derive(Args)]
pub struct Sameness {
    /// When two puzzles count as the same [default: family for split and dedup --against, else puzzle]
    #[arg(long, value_enum)]
    by: Option<EquivalenceName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EquivalenceName {
    /// The same digits in the same cells
    Exact,
    /// The same canonical form: 4x4, 6x6 and 9x9 only
    Puzzle,
    /// Solutions with the same canonical form
    Solution,
    /// Linked through relatives: the same puzzle or solution in any disguise, all clues but one, or one walk of a hunt
    Family,
}

impl Sameness {
    pub fn or(&self, default: Equivalence) -> Equivalence {
        self.by.map_or(default, |name| match name {
            EquivalenceName::Exact => Equivalence::Exact,
            EquivalenceName::Puzzle => Equivalence::Puzzle,
            EquivalenceName::Solution => Equivalence::Solution,
            EquivalenceName::Family => Equivalence::Family,
        })
    }
}
