//! The flags of `generate`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use clap::{Args, ValueEnum};
use gridmill::Symmetry;

use super::{Kernel, Running};

#[derive(Args)]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N")]
    pub count: u64,
    /// The seed that the puzzles stand for [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Cut whole orbits of this symmetry until none can go
    #[arg(long, value_enum, value_name = "NAME", conflicts_with_all = ["quads", "pairs", "singles"])]
    pub symmetry: Option<SymmetryName>,
    /// Try Q times to cut a clue with its three mirror images
    #[arg(long, value_name = "Q")]
    pub quads: Option<u32>,
    /// Then try P times to cut a clue with one mirror image
    #[arg(long, value_name = "P")]
    pub pairs: Option<u32>,
    /// Then try S times to cut one clue
    #[arg(long, value_name = "S")]
    pub singles: Option<u32>,
    /// Keep only puzzles with A to B clues; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = clue_range)]
    pub clues: Option<RangeInclusive<usize>>,
    /// Stop if one puzzle takes more attempts than this to meet --clues [default: 1000000]
    #[arg(long, value_name = "N")]
    pub max_attempts: Option<NonZeroU64>,
    /// Write full grids
    #[arg(long, conflicts_with_all = ["symmetry", "quads", "pairs", "singles", "clues"])]
    pub grids: bool,
    #[command(flatten)]
    pub kernel: Kernel,
    #[command(flatten)]
    pub running: Running,
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (fewest, most) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, default: usize| if text.is_empty() { Ok(default) } else { text.parse() };
    match (end(fewest, 0), end(most, 81)) {
        (Ok(fewest), Ok(most)) => Ok(fewest..=most),
        _ => Err("expected a range such as 24..28, or one number"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SymmetryName {
    None,
    Rotate180,
    Rotate90,
    Mirror,
    Flip,
    Diagonal,
    Quad,
}

impl From<SymmetryName> for Symmetry {
    fn from(name: SymmetryName) -> Self {
        match name {
            SymmetryName::None => Self::None,
            SymmetryName::Rotate180 => Self::Rotate180,
            SymmetryName::Rotate90 => Self::Rotate90,
            SymmetryName::Mirror => Self::Mirror,
            SymmetryName::Flip => Self::Flip,
            SymmetryName::Diagonal => Self::Diagonal,
            SymmetryName::Quad => Self::Quad,
        }
    }
}
