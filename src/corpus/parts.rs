//! The parts of a split, and which one a class of puzzles belongs to.
//!
//! The assignment is a stored format: users rely on it across releases and machines.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::board::Grid;
use crate::error::{Error, Refusal};

/// What stands for a part's name in the name of its file.
const PLACEHOLDERS: [&str; 3] = ["{part}", "{name}", "{}"];

/// Weights are kept in millionths, so that no rounding can move a puzzle.
const DECIMALS: usize = 6;

/// Named parts with their weights, as `--parts` takes them. Only the weights' ratios matter.
///
/// ```
/// use std::path::Path;
/// use gridmill::batch::Parts;
///
/// let parts: Parts = "train=90,test=10".parse()?;
/// let files = parts.files(Path::new("{part}.csv"))?;
/// assert_eq!(files, [Path::new("train.csv"), Path::new("test.csv")]);
/// # Ok::<(), gridmill::batch::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Parts {
    pub(crate) names: Vec<String>,
    /// For each part, the sum of the weights up to its own.
    ends: Vec<u64>,
}

impl Parts {
    /// The file of each part: `pattern` with the part's name in place of `{part}`, `{name}` or `{}`.
    pub fn files(&self, pattern: &Path) -> Result<Vec<PathBuf>, Error> {
        Ok(self.fill_in(pattern)?)
    }

    pub(crate) fn fill_in(&self, pattern: &Path) -> Result<Vec<PathBuf>, Refusal> {
        let pattern = pattern
            .to_str()
            .filter(|pattern| PLACEHOLDERS.iter().any(|mark| pattern.contains(mark)))
            .ok_or(Refusal::NoPattern)?;
        let file = |name: &String| {
            PLACEHOLDERS.iter().fold(pattern.to_owned(), |file, mark| file.replace(mark, name))
        };
        Ok(self.names.iter().map(|name| file(name).into()).collect())
    }

    /// The share of the records that a part is to get.
    pub(crate) fn share(&self, part: usize) -> f64 {
        let start = part.checked_sub(1).map_or(0, |before| self.ends[before]);
        (self.ends[part] - start) as f64 / self.ends[self.ends.len() - 1] as f64
    }

    /// The index of the part for the class that `representative` stands for.
    pub(crate) fn assign(&self, representative: &Grid, seed: u64) -> usize {
        let size = representative.shape().size();
        let numbers = representative.cells().chunks(size).map(|row| {
            row.iter().fold(0, |number: u64, &cell| {
                number.wrapping_mul(size as u64 + 1).wrapping_add(cell.into())
            })
        });
        self.assign_numbers(numbers, seed)
    }

    /// The index of the part for the records that have this value in the column that groups them.
    pub(crate) fn assign_group(&self, value: &str, seed: u64) -> usize {
        self.assign_numbers(value.bytes().map(u64::from), seed)
    }

    fn assign_numbers(&self, numbers: impl Iterator<Item = u64>, seed: u64) -> usize {
        let mix = |hash: u64, number: u64| SplitMix64::seed_from_u64(hash ^ number).next_u64();
        let hash = numbers.fold(seed, mix);
        let total = self.ends[self.ends.len() - 1];
        let point = ((u128::from(hash) * u128::from(total)) >> 64) as u64;
        self.ends.partition_point(|&end| end <= point)
    }
}

impl FromStr for Parts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::unworkable(why));
        let (mut parts, mut total) = (Self { names: Vec::new(), ends: Vec::new() }, 0u64);
        for item in text.split(',') {
            let Some((name, weight)) = item.split_once('=') else {
                return refuse("expected NAME=WEIGHT for each part, as in train=90,test=10".into());
            };
            let (name, weight) = (name.trim(), weight.trim());
            if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
                return refuse(format!("{name:?} is no name of letters, digits, - and _"));
            }
            // Some file systems would give both one file.
            if parts.names.iter().any(|taken| taken.to_lowercase() == name.to_lowercase()) {
                return refuse(format!("two parts are called {name:?}"));
            }
            total = match millionths(weight).and_then(|weight| total.checked_add(weight)) {
                Some(total) => total,
                None => return refuse(format!("{weight:?} is no weight such as 90 or 0.125")),
            };
            parts.names.push(name.into());
            parts.ends.push(total);
        }
        if total > 0 { Ok(parts) } else { refuse("every weight is 0".into()) }
    }
}

fn millionths(text: &str) -> Option<u64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_sound = text.contains(|c: char| c.is_ascii_digit()) && fraction.len() <= DECIMALS;
    format!("0{whole}{fraction:0<DECIMALS$}").parse().ok().filter(|_| is_sound)
}
