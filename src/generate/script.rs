//! Which cells to try to cut, and in what order.
//!
//! The order is part of what a seed stands for. It depends on the random stream and on which cuts
//! keep the puzzle unique, never on how that was found out.

use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Symmetry;
use super::random::{Stream, below, shuffle};
use crate::board::CellSet;

/// How a grid is cut down to a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Plan {
    /// Each orbit once, in random order. One that cannot go now cannot go later either.
    Orbits(Symmetry),
    /// So many tries at quads, at pairs and at singles.
    Cuts([u32; 3]),
}

/// A cut around a random clue.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    Quad,
    Pair,
    Single,
}

impl Cut {
    const IN_ORDER: [Self; 3] = [Self::Quad, Self::Pair, Self::Single];

    /// The shapes that the cut may take, with equal chances.
    fn shapes(self) -> &'static [Symmetry] {
        match self {
            Self::Quad => &[Symmetry::Quad],
            Self::Pair => &[Symmetry::Mirror, Symmetry::Flip],
            Self::Single => &[Symmetry::None],
        }
    }

    /// The number of a shape, and the cells of that shape. `None` if there is no clue.
    pub(super) fn pick(
        self,
        mut clues: CellSet,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<(usize, CellSet)> {
        let cell = clues.nth(below(rng, clues.len()))?;
        let shape = below(rng, self.shapes().len());
        Some((shape, self.shapes()[shape].orbit(cell)))
    }
}

/// A [`Plan`] in progress.
pub(super) enum Script {
    Orbits {
        symmetry: Symmetry,
        /// The first cell of each orbit. The last of those `left` is next.
        firsts: [u8; 81],
        left: usize,
    },
    Cuts {
        tries_left: [u32; 3],
        /// A stream for each kind of cut, so that one can end early without changing the next.
        streams: [Stream; 3],
        /// For each kind and shape, the cells whose cut has been tried. It would fail if tried again.
        tried: [[CellSet; 2]; 3],
    },
}

impl Script {
    pub(super) fn new(plan: Plan, rng: &mut Stream) -> Self {
        match plan {
            Plan::Orbits(symmetry) => {
                let (mut firsts, mut left) = ([0; 81], 0);
                for cell in (0..81).filter(|&cell| symmetry.orbit(cell).next() == Some(cell)) {
                    firsts[left] = cell as u8;
                    left += 1;
                }
                shuffle(rng, &mut firsts[..left]);
                Self::Orbits { symmetry, firsts, left }
            }
            Plan::Cuts(tries_left) => {
                let streams = [(); 3].map(|()| Stream::seed_from_u64(rng.next_u64()));
                Self::Cuts { tries_left, streams, tried: Default::default() }
            }
        }
    }

    /// The next clues to try to cut, all or none, or `None` at the end.
    pub(super) fn next_group(&mut self, clues: CellSet) -> Option<CellSet> {
        match self {
            Self::Orbits { symmetry, firsts, left } => {
                *left = left.checked_sub(1)?;
                Some(symmetry.orbit(firsts[*left].into()))
            }
            Self::Cuts { tries_left, streams, tried } => {
                for (kind, cut) in Cut::IN_ORDER.into_iter().enumerate() {
                    let tried = &mut tried[kind][..cut.shapes().len()];
                    while tries_left[kind] > 0
                        && tried.iter().any(|&tried| !(clues - tried).is_empty())
                    {
                        tries_left[kind] -= 1;
                        let (shape, group) = cut.pick(clues, &mut streams[kind])?;
                        if !(group - tried[shape]).is_empty() {
                            tried[shape] = tried[shape] | group;
                            return Some(group & clues);
                        }
                    }
                }
                None
            }
        }
    }
}
