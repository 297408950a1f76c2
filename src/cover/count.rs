//! Counts the covers of one matrix on all threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use super::covers::SPELL;
use super::matrix::Matrix;
use super::walk::{AnyBacktracker, Pause};

/// Copying this many entries takes about as long as searching one `SPELL` of nodes.
const ENTRIES_PER_SPELL: usize = 1 << 16;

impl<T> Matrix<T> {
    /// The number of covers, counted on all threads of the current rayon pool.
    ///
    /// ```
    /// use gridmill::cover::{Problem, Queens};
    ///
    /// assert_eq!(Queens::new(8).unwrap().matrix()?.count_covers(), 92);
    /// # Ok::<(), gridmill::cover::MatrixError>(())
    /// ```
    pub fn count_covers(&self) -> u64 {
        let (ControlFlow::Continue(count) | ControlFlow::Break(count)) =
            self.count_covers_while(|_| true);
        count
    }

    /// Like [`count_covers`](Self::count_covers), but each thread calls `go_on` with the count so
    /// far every few thousand nodes. If that returns false, the result is `Break` with the number
    /// of covers found until then.
    ///
    /// ```
    /// use gridmill::cover::{Problem, Queens};
    ///
    /// let matrix = Queens::new(20).unwrap().matrix()?;
    /// let found = matrix.count_covers_while(|so_far| so_far < 1000).break_value();
    /// assert!(found >= Some(1000));
    /// # Ok::<(), gridmill::cover::MatrixError>(())
    /// ```
    pub fn count_covers_while(&self, go_on: impl Fn(u64) -> bool + Sync) -> ControlFlow<u64, u64> {
        let census = Census {
            go_on: &go_on,
            spells_per_split: 1 + self.table.entries.len() / ENTRIES_PER_SPELL,
            total: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
            idle_threads: AtomicUsize::new(rayon::current_num_threads() - 1),
        };
        let search = self.table.search();
        rayon::scope(|scope| census.work(search, scope));
        let total = census.total.into_inner();
        if census.is_stopped.into_inner() {
            ControlFlow::Break(total)
        } else {
            ControlFlow::Continue(total)
        }
    }
}

/// The state that the counting threads share.
struct Census<'a> {
    go_on: &'a (dyn Fn(u64) -> bool + Sync),
    total: AtomicU64,
    is_stopped: AtomicBool,
    /// How many spells pass between two tries at splitting a search. A split copies the whole
    /// search, so it is made only now and then, and only for an idle thread.
    spells_per_split: usize,
    idle_threads: AtomicUsize,
}

impl Census<'_> {
    fn work<'scope>(
        &'scope self,
        mut search: Box<dyn AnyBacktracker>,
        scope: &rayon::Scope<'scope>,
    ) {
        for spell in (1..).take_while(|_| !self.is_stopped.load(Ordering::Relaxed)) {
            let (mut steps, mut covers) = (SPELL, 0);
            let pause = loop {
                match search.advance(&mut steps) {
                    Pause::Cover => covers += 1,
                    pause => break pause,
                }
            };
            let so_far = self.total.fetch_add(covers, Ordering::Relaxed) + covers;
            if pause == Pause::Finished {
                break;
            } else if !(self.go_on)(so_far) {
                self.is_stopped.store(true, Ordering::Relaxed);
            } else if spell % self.spells_per_split == 0 && self.take_idle_thread() {
                match search.split() {
                    Some(half) => scope.spawn(|scope| self.work(half, scope)),
                    None => self.add_idle_thread(),
                }
            }
        }
        self.add_idle_thread();
    }

    fn take_idle_thread(&self) -> bool {
        let one_fewer = |idle: usize| idle.checked_sub(1);
        self.idle_threads.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_fewer).is_ok()
    }

    fn add_idle_thread(&self) {
        self.idle_threads.fetch_add(1, Ordering::Relaxed);
    }
}
