//! From the flags of `generate` to a generator.

use std::hash::{BuildHasher, RandomState};

use gridmill::{Generator, batch};

use super::args::Generate;
use super::files;
use super::report::say;

pub fn generator(args: &Generate) -> Generator {
    let mut generator =
        Generator::new(args.seed.unwrap_or_else(|| choose_seed(args))).backend(args.kernel.backend);
    let cuts = [args.quads, args.pairs, args.singles];
    if let Some(symmetry) = args.symmetry {
        generator = generator.symmetry(symmetry.into());
    } else if args.grids || cuts != [None; 3] {
        let [quads, pairs, singles] = cuts.map(Option::unwrap_or_default);
        generator = generator.cuts(quads, pairs, singles);
    }
    if let Some(clues) = &args.clues {
        generator = generator.clues(clues.clone());
    }
    if let Some(attempts) = args.max_attempts {
        generator = generator.max_attempts(attempts.get());
    }
    generator
}

/// The seed of the run being resumed, or a new one. It is printed even when quiet, since without
/// it the puzzles could never be made again.
fn choose_seed(args: &Generate) -> u64 {
    let earlier = files::output_file(&args.running)
        .filter(|_| args.running.resume)
        .and_then(batch::seed_to_resume);
    // 53 bits, which every JSON reader keeps exact.
    let seed = earlier.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
    say(format_args!("seed {seed}"));
    seed
}
