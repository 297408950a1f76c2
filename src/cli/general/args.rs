//! The flags of the commands that are not about Sudoku.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use gridmill::cover::{self, Pentominoes};

use crate::cli::args::{positive, threads};

#[derive(Args)]
#[command(after_help = "\
Each solution is a line of option numbers, counted from 1. The input looks like this:

  | A comment. Then the primary items, a bar and the secondary items; then an option a line.
  wash dry | day
  wash day:mon
  dry day:mon")]
pub struct Cover {
    /// A problem in DLX format. None, or -, is standard input
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Write each chosen option's items, with a blank line between solutions
    #[arg(long, conflicts_with = "count")]
    pub items: bool,
    #[command(flatten)]
    pub extent: Extent,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Pentomino {
    /// 3x20, 4x15, 5x12 or 6x10, either way round; or 8x8, which has a 2x2 hole in the middle
    #[arg(value_name = "RxC", value_parser = board)]
    pub board: Pentominoes,
    /// Include each tiling's turned and flipped images
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub extent: Extent,
    #[command(flatten)]
    pub shared: Shared,
}

fn board(text: &str) -> Result<Pentominoes, &'static str> {
    text.split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| Pentominoes::new(rows.parse().ok()?, columns.parse().ok()?))
        .ok_or("expected 3x20, 4x15, 5x12 or 6x10, either way round, or 8x8")
}

#[derive(Args)]
pub struct Queens {
    /// The side of the board, and the number of queens
    #[arg(value_name = "N", value_parser = queens)]
    pub board: cover::Queens,
    #[command(flatten)]
    pub extent: Extent,
    #[command(flatten)]
    pub shared: Shared,
}

fn queens(text: &str) -> Result<cover::Queens, String> {
    (text.parse().ok().and_then(cover::Queens::new))
        .ok_or_else(|| format!("expected a number from 1 to {}", cover::Queens::MAX_SIZE))
}

#[derive(Args)]
#[command(after_help = "\
The output is `s col K`, and then `l VERTEX COLOR` for each vertex. At the time limit, or on Ctrl-C,
it is the best coloring so far, and a last line `c not proved ...` gives the lower bound.")]
pub struct Color {
    /// A graph in DIMACS .col format. None, or -, is standard input
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Stop searching after this long: 2.5, 500ms, 90s, 10m or 1h
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Fix the colors of some vertices; both count from 1
    #[arg(long, value_name = "VERTEX=COLOR,...", value_parser = precolor, value_delimiter = ',')]
    pub precolor: Vec<(usize, usize)>,
    #[command(flatten)]
    pub shared: Shared,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds =
        |(unit, scale): (&str, f64)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * scale);
    (units.into_iter().find_map(seconds))
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 2.5, or a time such as 500ms, 10m or 1h")
}

/// Both counted from 0.
fn precolor(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    (text.split_once('=').and_then(|(vertex, color)| index(vertex).zip(index(color))))
        .ok_or("expected a vertex and a color, both from 1, such as 7=2")
}

/// How many solutions are wanted, and whether only their number is.
#[derive(Args)]
pub struct Extent {
    /// Write only the number of solutions, counted on all threads
    #[arg(long)]
    pub count: bool,
    /// Stop at the first solution
    #[arg(long, conflicts_with = "limit")]
    first: bool,
    /// Stop at N solutions; --count then writes N+
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
}

impl Extent {
    pub fn limit(&self) -> u64 {
        if self.first { 1 } else { self.limit.map_or(u64::MAX, NonZeroU64::get) }
    }
}

/// The flags that all of these commands have.
#[derive(Args)]
pub struct Shared {
    /// Write to FILE, compressed if it ends in .gz or .zst
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,
    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
    /// The number of threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
}
