//! The seed of a command that makes random choices.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, ensure};
use gridmill::batch;

use super::args::Running;
use super::files;
use super::report::say;

/// The given seed, that of the run being resumed, or a new one. Unless it was given, it is printed
/// even when quiet, since without it the puzzles could never be made again.
pub fn choose(given: Option<u64>, running: &Running) -> Result<u64> {
    if let Some(seed) = given {
        return Ok(seed);
    }
    ensure!(
        running.shard.is_none(),
        "--shard needs --seed, so that the parts belong to one corpus"
    );
    let earlier =
        files::output_file(running).filter(|_| running.resume).and_then(batch::seed_to_resume);
    let seed = earlier.unwrap_or_else(random_seed);
    say(format_args!("seed {seed}"));
    Ok(seed)
}

/// 53 bits, which every JSON reader keeps exact.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}
