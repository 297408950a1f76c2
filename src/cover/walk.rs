//! Depth-first search on a stack of its own, so that it can pause, be divided, and go to any depth.

use fearless_simd::dispatch;

/// What is left of a matrix once some options are chosen.
///
/// Every implementation branches on the first primary item of those with the fewest options, and
/// tries the options in order. They thus give the same covers in the same order.
pub(super) trait Remainder: Clone + Send + Sync + 'static {
    /// Picks an item, and appends its options to `options` if the node is [`Standing::Open`].
    fn branch(&mut self, options: &mut Vec<u32>) -> Standing;

    /// Undoes the last `branch` that was open.
    fn unbranch(&mut self);

    fn choose(&mut self, option: u32);

    fn unchoose(&mut self, option: u32);
}

pub(super) enum Standing {
    /// Every primary item is covered.
    Solved,
    /// Some primary item has no option left.
    Dead,
    Open,
}

/// Why a search returns.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Pause {
    Cover,
    OutOfSteps,
    Finished,
}

/// A [`Backtracker`] over any kind of remainder.
pub(super) trait AnyBacktracker: Send + Sync {
    /// Goes on to the next cover. It subtracts one from `steps` for each node, and pauses at zero.
    fn advance(&mut self, steps: &mut u32) -> Pause;

    /// The options that are chosen now, in ascending order.
    fn cover(&self) -> Vec<usize>;

    /// Gives away half of the untried options nearest the root, if any are untried.
    fn split(&mut self) -> Option<Box<dyn AnyBacktracker>>;

    /// The number of guesses: options that were tried while their item still had an untried one.
    fn guesses(&self) -> u64;
}

#[derive(Clone)]
pub(super) struct Backtracker<R> {
    remainder: R,
    /// The options of every level, one level after another.
    options: Vec<u32>,
    levels: Vec<Decision>,
    /// Whether the search is done with the present node.
    must_backtrack: bool,
    guesses: u64,
}

/// Places in `Backtracker::options`. Those from `next` to `end` are still to be tried.
#[derive(Clone, Copy)]
struct Decision {
    start: usize,
    chosen: usize,
    next: usize,
    end: usize,
}

impl<R: Remainder> Backtracker<R> {
    pub(super) fn boxed(remainder: R) -> Box<dyn AnyBacktracker> {
        let (options, levels) = (Vec::new(), Vec::new());
        Box::new(Self { remainder, options, levels, must_backtrack: false, guesses: 0 })
    }

    #[inline(always)]
    fn advance_inline(&mut self, steps: &mut u32) -> Pause {
        while *steps > 0 {
            *steps -= 1;
            if self.must_backtrack && !self.backtrack() {
                return Pause::Finished;
            }
            let start = self.options.len();
            let node = self.remainder.branch(&mut self.options);
            self.must_backtrack = !matches!(node, Standing::Open);
            match node {
                Standing::Solved => return Pause::Cover,
                Standing::Dead => {}
                Standing::Open => {
                    let (next, end) = (start + 1, self.options.len());
                    self.levels.push(Decision { start, chosen: start, next, end });
                    self.guesses += u64::from(next < end);
                    self.remainder.choose(self.options[start]);
                }
            }
        }
        Pause::OutOfSteps
    }

    /// Moves to the deepest untried option. False if there is none.
    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        while let Some(level) = self.levels.last_mut() {
            self.remainder.unchoose(self.options[level.chosen]);
            if level.next < level.end {
                (level.chosen, level.next) = (level.next, level.next + 1);
                self.guesses += u64::from(level.next < level.end);
                self.remainder.choose(self.options[level.chosen]);
                return true;
            }
            self.remainder.unbranch();
            self.options.truncate(level.start);
            self.levels.pop();
        }
        false
    }
}

impl<R: Remainder> AnyBacktracker for Backtracker<R> {
    fn advance(&mut self, steps: &mut u32) -> Pause {
        // Dispatching lets the search use the population count instruction, which the oldest x86-64
        // CPUs lack.
        dispatch!(fearless_simd::Level::new(), _ => self.advance_inline(steps))
    }

    fn cover(&self) -> Vec<usize> {
        let mut cover: Vec<_> =
            self.levels.iter().map(|level| self.options[level.chosen] as usize).collect();
        cover.sort_unstable();
        cover
    }

    fn split(&mut self) -> Option<Box<dyn AnyBacktracker>> {
        let depth = self.levels.iter().position(|level| level.next < level.end)?;
        let middle = self.levels[depth].next.midpoint(self.levels[depth].end);
        let mut other = Self { must_backtrack: true, ..self.clone() };
        other.levels[depth].next = middle;
        other.levels[depth + 1..].iter_mut().for_each(|level| level.next = level.end);
        self.levels[depth].end = middle;
        Some(Box::new(other))
    }

    fn guesses(&self) -> u64 {
        self.guesses
    }
}
