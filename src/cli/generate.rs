//! From the flags of `generate` to a generator.

use anyhow::Result;
use gridmill::Generator;
use gridmill::logic::Difficulty;

use super::args::Generate;
use super::seed;

pub fn generator(args: &Generate) -> Result<Generator> {
    let mut generator =
        Generator::new(seed::choose(args.seed, &args.running)?).backend(args.kernel.backend);
    let cuts = [args.quads, args.pairs, args.singles];
    if let Some(symmetry) = args.symmetry {
        generator = generator.symmetry(symmetry);
    } else if args.grids || cuts != [None; 3] {
        let [quads, pairs, singles] = cuts.map(Option::unwrap_or_default);
        generator = generator.cuts(quads, pairs, singles);
    }
    if let Some(clues) = &args.clues {
        generator = generator.clues(clues.clone());
    }
    if let Some(ratings) = args.difficulty.map(Difficulty::ratings).or(args.rating.clone()) {
        generator = generator.ratings(ratings);
    }
    if let Some(attempts) = args.max_attempts {
        generator = generator.max_attempts(attempts.get());
    }
    Ok(generator)
}
