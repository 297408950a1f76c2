//! The kernel's loop: which searches get the lanes in each round, and what becomes of them.
//!
//! Sets of slots and of lanes are bitmasks, and each kind of step has a loop of its own over its
//! set. One loop that asked each lane what it needs would mispredict for most of them.

use super::branch::{CHOICES, Chooser};
use super::extras::Extras;
use super::layout::BoxLayout;
use super::searches::{Rescue, Searches, UNUSED};
use super::state::Loadable;
use super::sweep::{Depth, Grids, Standings};
use super::{swap, transpose};
use crate::board::{Genre, Shape, Sudoku};
use crate::solve::search::{Feed, Purpose};
use crate::solve::vector::{Lane, MAX_LANES, Vector};
use crate::stop::{Stop, Stopped};

impl Purpose {
    #[inline(always)]
    fn depth(self, shape: Shape, has_likely_digits: bool) -> Depth {
        let boxes = shape.size();
        match self {
            // A digit that the feed suggests is seldom wrong, so guess sooner.
            Self::Solve { .. } if has_likely_digits => Depth { sweeps: 3, quiet_boxes: boxes / 3 },
            // With two sweeps, easy puzzles need a second round. With four, those that need many
            // guesses pay for sweeps that find nothing.
            Self::Solve { .. } | Self::Deduce => Depth { sweeps: 3, quiet_boxes: boxes - 2 },
            // A count is mostly near a solution, where little is left to deduce and few guesses fail.
            Self::Count => Depth { sweeps: 2, quiet_boxes: boxes / 3 },
        }
    }
}

/// The rounds between two calls of `stop`: a few milliseconds at 25x25. Small grids need no calls.
const ROUNDS_PER_LOOK: u32 = 64;

/// The searches of a feed, and how the kernel is to run them.
pub(crate) struct Work<'a, B: Sudoku> {
    pub(in crate::solve) genre: Genre,
    pub(in crate::solve) purpose: Purpose,
    pub(in crate::solve) feed: &'a mut dyn Feed<B>,
    pub(in crate::solve) rescue: Rescue<'a, B>,
    pub(in crate::solve) stop: Stop<'a>,
}

#[inline(always)]
pub(super) fn run<V: Vector, L: BoxLayout, B: Loadable<V::Element>>(
    simd: V::Isa,
    layout: L,
    extras: Option<&Extras>,
    Work { purpose, feed, rescue, stop, .. }: Work<'_, B>,
) -> Result<(), Stopped> {
    let are_short = feed.wants_short_searches();
    let mut kernel = Kernel::<V, L, B> {
        layout,
        extras,
        purpose,
        has_likely_digits: feed.has_likely_digits(),
        feed,
        rescue,
        searches: Searches::new(simd, layout, extras.map(|it| it.rules.clone()), are_short),
        grids: Grids::new(simd, layout),
        chooser: Chooser::new(simd, layout),
        deducing: 0,
        stalled: 0,
        next_slot: 0,
        busy_lanes: 0,
        slots: [0; MAX_LANES],
        tops: [UNUSED; MAX_LANES],
    };
    let mut rounds = 0;
    // A feed has something new to start only after a search has finished.
    while kernel.start_searches() {
        loop {
            rounds = (rounds + 1) % ROUNDS_PER_LOOK;
            if !L::IS_SMALL && rounds == 0 && stop() {
                return Err(Stopped);
            } else if kernel.round()? {
                break;
            }
        }
    }
    Ok(())
}

struct Kernel<'a, V: Vector, L: BoxLayout, B: Sudoku> {
    layout: L,
    extras: Option<&'a Extras>,
    purpose: Purpose,
    feed: &'a mut dyn Feed<B>,
    has_likely_digits: bool,
    rescue: Rescue<'a, B>,
    searches: Searches<V, L, B>,
    grids: Grids<V, L>,
    chooser: Chooser<V, L>,
    /// The slots whose top state needs more sweeps.
    deducing: u64,
    /// The slots whose top state needs a guess.
    stalled: u64,
    /// The slot that is first in line for a lane, so that all get their turn.
    next_slot: usize,
    /// How many lanes have a search in this round. They are the first ones.
    busy_lanes: usize,
    /// For each lane, the slot of its search, and the index of that search's top state.
    slots: [usize; MAX_LANES],
    tops: [usize; MAX_LANES],
}

impl<'a, V: Vector, L: BoxLayout, B: Loadable<V::Element>> Kernel<'a, V, L, B> {
    /// For a board this is a constant, so that classic puzzles pay nothing.
    #[inline(always)]
    fn extras(&self) -> Option<&'a Extras> {
        self.extras.filter(|_| B::MAY_HAVE_RULES)
    }

    /// Offers each idle slot to the feed. False if all stay idle.
    #[inline(always)]
    fn start_searches(&mut self) -> bool {
        let all = u64::MAX >> (64 - Searches::<V, L, B>::SLOTS);
        for slot in members(all & !(self.deducing | self.stalled)) {
            if let Some(start) = self.feed.start(slot) {
                self.searches.set_root(slot, start);
                let limit = self.purpose.limit().unwrap_or_else(|| self.feed.quota(slot));
                self.searches.begin(slot, limit);
                self.deducing |= 1 << slot;
            }
        }
        self.deducing | self.stalled != 0
    }

    /// Takes a vector of searches one step on. True if any has finished.
    ///
    /// Choosing a guess costs as much as a sweep, for one lane or for all. So stalled searches
    /// wait until they fill a round, or until the others no longer do.
    #[inline(always)]
    fn round(&mut self) -> Result<bool, Stopped> {
        let fills_a_round = |slots: u64| slots.count_ones() as usize >= V::LEN;
        let guessing = self.assign_lanes(if fills_a_round(self.stalled) {
            self.stalled
        } else if fills_a_round(self.deducing) {
            self.deducing
        } else {
            self.stalled | self.deducing
        });
        transpose::load(self.layout, &self.searches.states, &self.tops, &mut self.grids.cells);
        if guessing != 0 {
            self.guess(guessing);
        }
        let depth = self.purpose.depth(self.layout.shape(), self.has_likely_digits);
        let survey = self.grids.deduce(depth, self.extras());
        transpose::store(self.layout, &self.grids.cells, &self.tops, &mut self.searches.states);
        self.follow_up(&survey)
    }

    /// Gives a lane to as many of the `waiting` slots as there are lanes. Says which lanes must guess.
    #[inline(always)]
    fn assign_lanes(&mut self, waiting: u64) -> u64 {
        self.busy_lanes = V::LEN.min(waiting.count_ones() as usize);
        self.tops[..V::LEN].fill(UNUSED);
        let mut in_line = waiting.rotate_right(self.next_slot as u32);
        let mut guessing = 0;
        for lane in 0..self.busy_lanes {
            let slot = (self.next_slot + in_line.trailing_zeros() as usize) % 64;
            in_line &= in_line - 1;
            (self.slots[lane], self.tops[lane]) = (slot, self.searches.enter_round(slot));
            guessing |= (self.stalled >> slot & 1) << lane;
        }
        let assigned = waiting ^ in_line.rotate_left(self.next_slot as u32);
        self.stalled &= !assigned;
        self.deducing |= assigned;
        self.next_slot = self.slots[self.busy_lanes - 1] + 1;
        guessing
    }

    /// Guesses in each of `lanes`, both on its stack and in the vectors.
    #[inline(always)]
    fn guess(&mut self, lanes: u64) {
        let [best, others @ ..] = self.chooser.choose(&self.grids.cells, self.extras());
        let swaps = self.purpose == Purpose::Count
            && swap::is_used_at(self.layout.shape())
            && self.extras().is_none();
        let swapped = if swaps { self.swap_pairs(lanes, best) } else { 0 };
        let mut bold = [0u64; CHOICES - 1];
        for lane in members(lanes & !swapped) {
            let extra = self.searches.extra_guesses(self.slots[lane], self.has_likely_digits);
            for (lanes, is_made) in bold.iter_mut().zip(extra) {
                *lanes |= u64::from(is_made) << lane;
            }
            self.guess_in(lane, best.lane(lane) as usize);
        }
        let mut latest = best;
        for (cells, bold) in others.iter().zip(bold) {
            let mut open = 0u64;
            for lane in members(bold) {
                let mask = self.grids.cells[cells.lane(lane) as usize].lane(lane);
                open |= u64::from(!mask.is_power_of_two()) << lane;
            }
            for lane in members(open) {
                let cell = latest.lane(lane) as usize;
                self.searches.write_top(self.slots[lane], cell, self.grids.cells[cell][lane]);
                latest[lane] = cells[lane];
                self.guess_in(lane, cells.lane(lane) as usize);
            }
        }
    }

    #[inline(always)]
    fn guess_in(&mut self, lane: usize, cell: usize) {
        let slot = self.slots[lane];
        let likely_digit =
            if self.has_likely_digits { self.feed.likely_digit(slot, cell) } else { 0 };
        self.grids.cells[cell][lane] = self.searches.guess(slot, cell, likely_digit);
        self.tops[lane] = self.searches.top(slot);
    }

    /// Where the two digits of a lane's cell can be swapped, keeps one of them and counts double.
    /// Gives those lanes.
    #[inline(always)]
    fn swap_pairs(&mut self, lanes: u64, cells: V) -> u64 {
        let mut pairs = cells;
        for lane in 0..V::LEN {
            pairs[lane] = self.grids.cells[cells.lane(lane) as usize][lane];
        }
        let swappable = swap::swappable(self.layout, &self.grids.cells, pairs) & lanes;
        let (doublings, one) = (self.layout.shape().cell_count(), V::Element::truncating(1));
        for lane in members(swappable) {
            self.grids.cells[cells.lane(lane) as usize][lane] &= pairs[lane] - one;
            self.grids.cells[doublings][lane] += one;
        }
        swappable
    }

    /// Lets each search stall, backtrack or finish. True if any has finished.
    #[inline(always)]
    fn follow_up(&mut self, survey: &Standings) -> Result<bool, Stopped> {
        for lane in 0..V::LEN {
            self.stalled |= ((survey.stalled & self.busy()) >> lane & 1) << self.slots[lane];
        }
        let mut finished = 0;
        if self.purpose == Purpose::Deduce {
            std::mem::swap(&mut finished, &mut self.stalled);
        }

        for lane in members(survey.solved & self.busy()) {
            let slot = self.slots[lane];
            finished |= u64::from(self.searches.leave_solution(slot)) << slot;
        }
        for lane in members(survey.dead & self.busy()) {
            let slot = self.slots[lane];
            finished |= u64::from(self.searches.leave_dead_end(slot)) << slot;
        }
        for slot in members(finished) {
            self.searches.conclude(slot, self.feed, self.rescue)?;
        }
        self.deducing &= !(self.stalled | finished);
        Ok(finished != 0)
    }

    #[inline(always)]
    fn busy(&self) -> u64 {
        (1 << self.busy_lanes) - 1
    }
}

#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}
