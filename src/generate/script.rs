//! Which cells to try to cut, and in what order.
//!
//! The order decides which puzzle a seed gives, so it must not change. It depends on the random
//! stream and on which cuts keep the puzzle unique, never on how that was found out.

use std::ops::RangeInclusive;

use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Symmetry;
use super::geometry::Geometry;
use super::random::Stream;
use crate::board::{IndexSet, Shape};
use crate::shuffle::{below, shuffle};

/// How a grid is cut down to a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Plan {
    /// Tries each orbit (a cell and its images under the symmetry) once, in random order. One that
    /// cannot go now cannot go later either.
    Orbits(Symmetry),
    /// The number of tries at quads, at pairs and at singles.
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
    pub(super) fn pick<C: IndexSet>(
        self,
        grid: Shape,
        mut clues: C,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<(usize, C)> {
        let cell = clues.nth(below(rng, clues.len()))?;
        let shape = below(rng, self.shapes().len());
        Some((shape, self.shapes()[shape].orbit(grid, cell)))
    }
}

/// The number of clues at which the cutting of orbits ends.
pub(super) struct Stop {
    clues: usize,
    /// How many orbits of each size, 1, 2 or 4, have yet to be tried. The size is the index.
    untried: [u16; 5],
}

impl Stop {
    fn new(clues: usize, orbits: &[impl IndexSet]) -> Self {
        let mut untried = [0; 5];
        orbits.iter().for_each(|orbit| untried[orbit.len()] += 1);
        Self { clues, untried }
    }

    /// Counts an orbit as tried, and says whether the later ones could end exactly at the stop once
    /// it has gone. Under a half turn, for example, an odd number of clues needs the centre to stay.
    #[inline(always)]
    fn lets_go<C: IndexSet>(&mut self, orbit: C, clues: C) -> bool {
        self.untried[orbit.len()] -= 1;
        let Some(excess) = (clues - orbit).len().checked_sub(self.clues) else { return false };
        let take = |excess: usize, size: usize| {
            excess - size * (excess / size).min(self.untried[size].into())
        };
        take(take(take(excess, 4), 2), 1) == 0
    }
}

/// A [`Plan`] in progress.
pub(super) enum Script<G: Geometry> {
    Orbits {
        orbits: &'static [G::Cells],
        /// Indices of orbits. The last of those `left` is next.
        order: G::List<u16, 81>,
        left: usize,
        stop: Option<Stop>,
    },
    Cuts {
        tries_left: [u32; 3],
        /// A stream for each kind of cut, so that one can end early without changing the next.
        streams: [Stream; 3],
        /// For each kind and shape, the cells whose cut has been tried. It would fail if tried again.
        tried: [[G::Cells; 2]; 3],
    },
}

impl<G: Geometry> Script<G> {
    /// `stop_at` must hold a number of clues that the plan's symmetry can leave.
    #[inline]
    pub(super) fn new(
        geometry: G,
        plan: Plan,
        stop_at: Option<RangeInclusive<usize>>,
        rng: &mut Stream,
    ) -> Self {
        match plan {
            Plan::Orbits(symmetry) => {
                let orbits = geometry.orbits(symmetry);
                let mut order = G::list(0, orbits.len());
                order.as_mut().iter_mut().zip(0..).for_each(|(place, index)| *place = index);
                shuffle(rng, &mut order.as_mut()[..orbits.len()]);
                // Drawn last, so that the grid and the order are the same with a stop and without.
                let stop = stop_at.and_then(|range| {
                    let mut counts = symmetry.clue_counts(geometry.shape(), &range);
                    let clues = counts.nth(below(rng, counts.clone().count()))?;
                    Some(Stop::new(clues, orbits))
                });
                Self::Orbits { orbits, order, left: orbits.len(), stop }
            }
            Plan::Cuts(tries_left) => {
                let streams = [(); 3].map(|()| Stream::seed_from_u64(rng.next_u64()));
                Self::Cuts { tries_left, streams, tried: Default::default() }
            }
        }
    }

    /// Starts the orbits over once all have been tried, and says whether it did.
    pub(super) fn rewind_if_over(&mut self) -> bool {
        let Self::Orbits { orbits, left: left @ 0, .. } = self else { return false };
        *left = orbits.len();
        true
    }

    /// Shuffles the later half of the orbits, which are then to be tried again. Gives their cells.
    pub(super) fn reshuffle_end(&mut self, rng: &mut Stream) -> G::Cells {
        let Self::Orbits { orbits, order, left, .. } = self else { return G::Cells::default() };
        *left = orbits.len() / 2;
        let end = &mut order.as_mut()[..*left];
        shuffle(rng, end);
        end.iter().fold(G::Cells::default(), |all, &orbit| all | orbits[usize::from(orbit)])
    }

    /// The number of clues that it is to stop at, if any.
    pub(super) fn stop(&self) -> Option<usize> {
        match self {
            Self::Orbits { stop: Some(stop), .. } => Some(stop.clues),
            _ => None,
        }
    }

    /// The next clues to try to cut, all or none, or `None` at the end.
    #[inline(always)]
    pub(super) fn next_group(&mut self, grid: Shape, clues: G::Cells) -> Option<G::Cells> {
        match self {
            Self::Orbits { orbits, order, left, stop } => loop {
                *left = left.checked_sub(1)?;
                let orbit = orbits[usize::from(order[*left])];
                if stop.as_mut().is_none_or(|stop| stop.lets_go(orbit, clues)) {
                    return Some(orbit & clues);
                }
            },
            Self::Cuts { tries_left, streams, tried } => {
                for (kind, cut) in Cut::IN_ORDER.into_iter().enumerate() {
                    let tried = &mut tried[kind][..cut.shapes().len()];
                    while tries_left[kind] > 0
                        && tried.iter().any(|&tried| !(clues - tried).is_empty())
                    {
                        tries_left[kind] -= 1;
                        let (shape, group) = cut.pick(grid, clues, &mut streams[kind])?;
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
