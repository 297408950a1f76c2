//! The `generate` command.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;
use gridmill::logic::{Difficulty, Rating};
use gridmill::{Generator, Symmetry};

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Kernel, Running, named, positive, range};
use crate::cli::harness::Files;
use crate::cli::job;

/// Make puzzles that have exactly one solution; minimal ones by default
#[derive(Args)]
#[command(
    after_help = "Columns: index, puzzle, solution, clues. Optional, through --columns: rating."
)]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long = "number", value_name = "N")]
    count: u64,
    /// The seed that the puzzles stand for [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Cut whole orbits of this symmetry until none can go
    #[arg(long, value_name = "NAME", conflicts_with_all = ["quads", "pairs", "singles"])]
    #[arg(value_parser = named::<Symmetry>(Symmetry::ALL.iter().map(|symmetry| symmetry.name())))]
    symmetry: Option<Symmetry>,
    /// Try Q times to cut a clue with its three mirror images
    #[arg(long, value_name = "Q")]
    quads: Option<u32>,
    /// Then try P times to cut a clue with one mirror image
    #[arg(long, value_name = "P")]
    pairs: Option<u32>,
    /// Then try S times to cut one clue
    #[arg(long, value_name = "S")]
    singles: Option<u32>,
    /// Keep only puzzles with A to B clues; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,
    /// Keep only puzzles rated from A to B, and write the rating; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = rating_range)]
    rating: Option<RangeInclusive<Rating>>,
    /// A band of ratings: easy (to 1.5), medium (to 2.5), hard (to 6.4) or expert
    #[arg(long, value_name = "NAME", conflicts_with = "rating")]
    #[arg(value_parser = named::<Difficulty>(Difficulty::ALL.map(Difficulty::name)))]
    difficulty: Option<Difficulty>,
    /// Stop if one puzzle takes more attempts than this to meet the ranges [default: 1000000]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    max_attempts: Option<NonZeroU64>,
    /// Write full grids
    #[arg(long, conflicts_with_all = ["symmetry", "quads", "pairs", "singles", "clues", "rating", "difficulty"])]
    grids: bool,
    #[command(flatten)]
    kernel: Kernel,
    #[command(flatten)]
    running: Running,
}

impl Command for Generate {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &[
        "generate -n 1000000 --seed 1 -o corpus.csv.zst",
        "generate -n 6 --difficulty hard --symmetry rotate180 --format grid",
        "generate -n 1000 --seed 1 --rating 7.0..8.0 -o chains.csv",
    ];

    fn run(self) -> Result<bool> {
        let job = Job::generate(self.generator()?, self.count);
        job::run(job, &self.running, Files::default()).map(|_| true)
    }
}

impl Generate {
    fn generator(&self) -> Result<Generator> {
        let mut generator =
            Generator::new(self.running.seed(self.seed)?).backend(self.kernel.backend);
        let cuts = [self.quads, self.pairs, self.singles];
        if let Some(symmetry) = self.symmetry {
            generator = generator.symmetry(symmetry);
        } else if self.grids || cuts != [None; 3] {
            let [quads, pairs, singles] = cuts.map(Option::unwrap_or_default);
            generator = generator.cuts(quads, pairs, singles);
        }
        if let Some(clues) = &self.clues {
            generator = generator.clues(clues.clone());
        }
        if let Some(ratings) = self.difficulty.map(Difficulty::ratings).or(self.rating.clone()) {
            generator = generator.ratings(ratings);
        }
        if let Some(attempts) = self.max_attempts {
            generator = generator.max_attempts(attempts.get());
        }
        Ok(generator)
    }
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text, 0..=81).map_err(|_| "expected a range such as 24..28, or one number")
}

fn rating_range(text: &str) -> Result<RangeInclusive<Rating>, String> {
    range(text, Rating::ZERO..=Rating::NESTED)
        .map_err(|error| format!("at each end of A..B, {error}"))
}
