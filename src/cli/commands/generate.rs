//! The `generate` command.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;
use gridmill::logic::{Difficulty, Rating, Technique};
use gridmill::{Generator, Pattern, Shape, Symmetry, Variant};

use crate::cli::command::{Command, Group};
use crate::cli::files;
use crate::cli::flags::{
    Kernel, OPEN_END, Running, Sizing, clue_range, named, positive, rating_range, symmetries,
};
use crate::cli::harness::Files;
use crate::cli::rare::{Adviser, Method, Request};
use crate::cli::{job, pattern, reach};

const CLUES: &str = "How many clues";
const HARDNESS: &str = "How hard";
const SHAPE: &str = "Where the clues stand";
const BY_HAND: &str = "Removing clues a set number of times";

const CUTS: [&str; 3] = ["quads", "pairs", "singles"];

/// Make puzzles that have exactly one solution: choose their clues, level and symmetry
#[derive(Args)]
#[command(after_help = "\
A puzzle starts as a random full grid, and loses clues for as long as it keeps a single solution.
Unless --stop-at ends that sooner, most 9x9 puzzles are left with 23 to 26 clues, or a few more with a
symmetry. A flag that keeps only some puzzles makes new attempts until one fits.

Columns: index, puzzle, solution, clues, and for other rules variant or fpuzzles. Optional, through --columns: link, rating and technique.")]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long = "number", value_name = "N")]
    count: u64,
    /// The same seed and flags always give the same puzzles [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    sizing: Sizing,
    /// Other rules, alone or with commas between them: x, windoku, anti-knight, anti-king, disjoint, non-consecutive, jigsaw, killer, thermo, arrow, kropki
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,

    /// Leave A to B clues, as in 36..45, or exactly A. Newspapers print 28 to 40
    #[arg(long, value_name = "A..B", value_parser = clue_range, help_heading = CLUES)]
    #[arg(conflicts_with_all = CUTS)]
    stop_at: Option<RangeInclusive<usize>>,
    /// Keep only puzzles that happen to end with A to B clues: good for 20 to 28. Either end may be left out
    #[arg(long, value_name = "A..B", value_parser = clue_range, help_heading = CLUES)]
    clues: Option<RangeInclusive<usize>>,
    /// Write full grids
    #[arg(long, help_heading = CLUES, conflicts_with_all = CUTS)]
    #[arg(conflicts_with_all = ["stop_at", "clues", "difficulty", "rating", "technique", "symmetry", "pattern"])]
    grids: bool,

    /// Keep only one level: easy and medium need no pencil marks, hard does, and expert needs chains
    #[arg(long, value_name = "NAME", conflicts_with = "rating", help_heading = HARDNESS)]
    #[arg(value_parser = named::<Difficulty>(Difficulty::ALL.map(Difficulty::name)))]
    difficulty: Option<Difficulty>,
    /// Keep only puzzles rated from A to B: easy is 1.0..1.5, medium 1.6..2.5, hard 2.6..6.4, expert 6.5..
    #[arg(long, value_name = "A..B", value_parser = rating_range, help_heading = HARDNESS)]
    rating: Option<RangeInclusive<Rating>>,
    /// Keep only puzzles whose hardest step is this one, such as x-wing or naked-pair; a wrong name lists them all
    #[arg(long, value_name = "NAME", help_heading = HARDNESS)]
    technique: Option<Technique>,

    /// Place the clues symmetrically. Most printed puzzles have rotate180: they look the same upside down
    #[arg(long, value_name = "NAME", value_parser = symmetries(), help_heading = SHAPE)]
    #[arg(conflicts_with_all = CUTS)]
    symmetry: Option<Symmetry>,
    /// Put the clues on a shape: all the cells, in rows or on one line, where . 0 and - are empty and any other mark is a clue
    #[arg(long, value_name = "FILE|TEXT", allow_hyphen_values = true, help_heading = SHAPE)]
    #[arg(conflicts_with_all = CUTS, conflicts_with_all = ["stop_at", "symmetry"])]
    pattern: Option<PathBuf>,

    /// Try Q times to remove a random clue with its three mirror images
    #[arg(long, value_name = "Q", help_heading = BY_HAND)]
    quads: Option<u32>,
    /// Then try P times to remove a clue with one mirror image
    #[arg(long, value_name = "P", help_heading = BY_HAND)]
    pairs: Option<u32>,
    /// Then try S times to remove one clue
    #[arg(long, value_name = "S", help_heading = BY_HAND)]
    singles: Option<u32>,

    #[command(flatten)]
    running: Running,
    /// Give up if one puzzle takes more attempts than this [default: 1000000]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>, help_heading = "Long jobs")]
    max_attempts: Option<NonZeroU64>,
    #[command(flatten, next_help_heading = "Long jobs")]
    kernel: Kernel,
}

impl Command for Generate {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &[
        "generate -n 6 --stop-at 36..45 --difficulty easy --symmetry rotate180 --format grid",
        "generate -n 24 --difficulty hard --symmetry rotate180 --title Sunday -o book.pdf",
        "generate -n 20 --technique x-wing -o practice.csv",
        "generate -n 4 --pattern heart.txt --format grid",
        "generate -n 12 --size 6 --stop-at 14..18 -o children.pdf",
        "generate -n 6 --variant killer -o killers.svg",
        "generate -n 1000000 --seed 1 -o corpus.csv.zst",
    ];

    fn run(mut self) -> Result<bool> {
        let (argument, output) = (self.pattern.as_deref(), files::named(&self.running.output));
        let pattern = argument.map(|argument| pattern::read(argument, output)).transpose()?;
        let pattern_file = argument.and_then(pattern::file);
        let of_pattern = pattern.and_then(|pattern| Shape::of_size(pattern.size()));
        let shape = self.sizing.shape()?.or(of_pattern).unwrap_or_default();
        for clues in [&mut self.stop_at, &mut self.clues]
            .into_iter()
            .flatten()
            .filter(|clues| *clues.end() == OPEN_END)
        {
            *clues = *clues.start()..=shape.cell_count();
        }
        let variant = self.variant.unwrap_or_default();
        let filters_difficulty = self.ratings().is_some() || self.technique.is_some();
        // To reach a rating, the generator ends the cuts of a large grid by itself.
        let stops_itself = filters_difficulty && matches!(self.method(), Method::AllCuts);
        if variant == Variant::CLASSIC && !stops_itself {
            reach::check_cuts(shape, &self.method(), self.symmetry.unwrap_or_default())?;
        }
        let unfiltered = self.unfiltered()?.shape(shape);
        let job = Job::generate(self.filtered(unfiltered.clone(), pattern), self.count);
        let mut adviser = Adviser::new(Request {
            unfiltered,
            shape,
            variant,
            symmetry: self.symmetry.unwrap_or_default(),
            method: self.method(),
            clues: self.clues.clone(),
            filters_difficulty,
        });
        let files = Files { inputs: pattern_file.as_slice(), ..Files::default() };
        let result =
            job::run_advised(job, &self.running, files, Some(&mut |event| adviser.hear(event)));
        result
            .map(|summary| summary.count("missing") == 0)
            .map_err(|error| adviser.advise_on(error))
    }
}

impl Generate {
    fn method(&self) -> Method {
        match (&self.pattern, &self.stop_at, self.cuts()) {
            (Some(_), ..) => Method::Pattern,
            (_, Some(clues), _) => Method::StopAt(clues.clone()),
            (.., Some(_)) => Method::CountedCuts,
            _ => Method::AllCuts,
        }
    }

    fn cuts(&self) -> Option<[u32; 3]> {
        let cuts = [self.quads, self.pairs, self.singles];
        (self.grids || cuts != [None; 3]).then(|| cuts.map(Option::unwrap_or_default))
    }

    fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        self.difficulty.map(Difficulty::ratings).or(self.rating.clone())
    }

    /// The generator with its cuts alone, whose attempts never fail.
    fn unfiltered(&self) -> Result<Generator> {
        let mut generator = Generator::new(self.running.seed(self.seed)?)
            .variant(self.variant.unwrap_or_default())
            .symmetry(self.symmetry.unwrap_or_default())
            .backend(self.kernel.backend);
        if let Some([quads, pairs, singles]) = self.cuts() {
            generator = generator.cuts(quads, pairs, singles);
        }
        Ok(generator)
    }

    fn filtered(&self, mut generator: Generator, pattern: Option<Pattern>) -> Generator {
        if let Some(pattern) = pattern {
            generator = generator.pattern(pattern);
        }
        if let Some(clues) = &self.stop_at {
            generator = generator.stop_at(clues.clone());
        }
        if let Some(clues) = &self.clues {
            generator = generator.clues(clues.clone());
        }
        if let Some(ratings) = self.ratings() {
            generator = generator.ratings(ratings);
        }
        if let Some(technique) = self.technique {
            generator = generator.technique(technique);
        }
        if let Some(attempts) = self.max_attempts {
            generator = generator.max_attempts(attempts.get());
        }
        generator
    }
}
