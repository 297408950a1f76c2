//! The flags of `generate`.

use std::error::Error;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridmill::Symmetry;
use gridmill::logic::{Difficulty, Rating};

use super::{Kernel, Running, positive};

#[derive(Args)]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long = "number", value_name = "N")]
    pub count: u64,
    /// The seed that the puzzles stand for [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Cut whole orbits of this symmetry until none can go
    #[arg(long, value_name = "NAME", conflicts_with_all = ["quads", "pairs", "singles"])]
    #[arg(value_parser = named::<Symmetry>(Symmetry::ALL.iter().map(|symmetry| symmetry.name())))]
    pub symmetry: Option<Symmetry>,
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
    /// Keep only puzzles rated from A to B, and write the rating; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = rating_range)]
    pub rating: Option<RangeInclusive<Rating>>,
    /// A band of ratings: easy (to 1.5), medium (to 2.5), hard (to 6.4) or expert
    #[arg(long, value_name = "NAME", conflicts_with = "rating")]
    #[arg(value_parser = named::<Difficulty>(Difficulty::ALL.map(Difficulty::name)))]
    pub difficulty: Option<Difficulty>,
    /// Stop if one puzzle takes more attempts than this to meet the ranges [default: 1000000]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    pub max_attempts: Option<NonZeroU64>,
    /// Write full grids
    #[arg(long, conflicts_with_all = ["symmetry", "quads", "pairs", "singles", "clues", "rating", "difficulty"])]
    pub grids: bool,
    #[command(flatten)]
    pub kernel: Kernel,
    #[command(flatten)]
    pub running: Running,
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text, 0..=81).map_err(|_| "expected a range such as 24..28, or one number")
}

fn rating_range(text: &str) -> Result<RangeInclusive<Rating>, String> {
    range(text, Rating::ZERO..=Rating::NESTED)
        .map_err(|error| format!("at each end of A..B, {error}"))
}

/// `A..B` or one value. An end that is left out is that of `widest`.
fn range<T: FromStr + Copy>(
    text: &str,
    widest: RangeInclusive<T>,
) -> Result<RangeInclusive<T>, T::Err> {
    let Some((lowest, highest)) = text.split_once("..") else {
        return text.parse().map(|only| only..=only);
    };
    let end = |text: &str, default: &T| if text.is_empty() { Ok(*default) } else { text.parse() };
    Ok(end(lowest, widest.start())?..=end(highest, widest.end())?)
}

/// Parses a value of the library by one of its `names`, which help and completion then list.
fn named<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
