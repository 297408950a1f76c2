//! The flags of the commands that solve, count, check and convert.

use std::num::NonZeroU64;

use clap::Args;

use super::{Kernel, Reading, Running, positive};
use crate::cli::engine::EngineName;

#[derive(Args)]
pub struct Solve {
    /// Stop at the first solution, without proving uniqueness
    #[arg(long, conflicts_with = "require_unique")]
    pub first: bool,
    /// Exit with 1 unless every puzzle has exactly one solution
    #[arg(long)]
    pub require_unique: bool,
    /// The algorithm
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineName,
    /// Try candidates in a random order that depends on SEED; auto then means scalar
    #[arg(long, value_name = "SEED")]
    pub random_order: Option<u64>,
    #[command(flatten)]
    pub kernel: Kernel,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Count {
    /// Stop at N solutions, and write N+
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    pub limit: Option<NonZeroU64>,
    /// Write the solutions themselves, as they are found
    #[arg(long)]
    pub list: bool,
    #[command(flatten)]
    pub kernel: Kernel,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Verify {
    /// Also check that no clue could be removed
    #[arg(long)]
    pub minimal: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}
