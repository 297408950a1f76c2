//! The flags of the commands that reason as people do.

use std::num::NonZeroUsize;

use clap::Args;
use gridmill::logic::Rating;

use super::{Reading, Running, positive};

#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Explain {
    /// Use only steps rated R or less: 2.3 allows singles, 6.2 all but chains
    #[arg(long, value_name = "R")]
    pub max_rating: Option<Rating>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Shell {
    /// A file in any format, or a puzzle, to start with
    pub file: Option<String>,
    /// Which of the file's puzzles, from 1
    #[arg(value_name = "N", default_value = "1", value_parser = positive::<NonZeroUsize>)]
    pub number: NonZeroUsize,
}
