//! Covers one at a time, and the choice between bitmasks and links.

use std::fmt;
use std::iter::FusedIterator;
use std::task::Poll;

use super::links::DancingLinks;
use super::masks::OptionMasks;
use super::matrix::{Matrix, Table};
use super::walk::{AnyBacktracker, Backtracker, Pause};

/// A *spell* is the number of nodes that a search visits before it pauses, so that it can be
/// stopped or can share its work. It usually takes about a millisecond.
pub(super) const SPELL: u32 = 1 << 13;

impl Table {
    /// A search on masks if they suit the matrix, or else on links.
    pub(super) fn search(&self) -> Box<dyn AnyBacktracker> {
        OptionMasks::new(self)
            .map_or_else(|| Backtracker::boxed(DancingLinks::new(self)), Backtracker::boxed)
    }
}

impl<T> Matrix<T> {
    /// Each cover once, as the ascending indices of its options, found as it is asked for.
    /// The order of the covers may change between releases.
    ///
    /// ```
    /// use gridmill::cover::Matrix;
    ///
    /// let matrix = Matrix::from_dlx("a b\na\nb\na b\n", |_, _| {})?;
    /// assert_eq!(matrix.covers().collect::<Vec<_>>(), [vec![0, 1], vec![2]]);
    /// # Ok::<(), gridmill::cover::DlxError>(())
    /// ```
    pub fn covers(&self) -> Covers {
        Covers(self.table.search())
    }

    /// The covers in another order, from dancing links that branch on the items which have caused
    /// the most dead ends.
    pub(crate) fn covers_by_learning(&self) -> Covers {
        Covers(Backtracker::boxed(DancingLinks::new(&self.table).learning()))
    }
}

/// The iterator of [`Matrix::covers`].
#[must_use = "iterators are lazy"]
pub struct Covers(Box<dyn AnyBacktracker>);

impl Covers {
    /// Like `next`, but gives `Pending` after some thousands of nodes with no cover, so that the
    /// caller can show progress or give up. The next call goes on from there.
    ///
    /// ```
    /// use std::task::Poll;
    /// use gridmill::cover::Matrix;
    ///
    /// let mut covers = Matrix::from_dlx("a\na\n", |_, _| {})?.covers();
    /// assert_eq!(covers.poll_next(), Poll::Ready(Some(vec![0])));
    /// assert_eq!(covers.poll_next(), Poll::Ready(None));
    /// # Ok::<(), gridmill::cover::DlxError>(())
    /// ```
    pub fn poll_next(&mut self) -> Poll<Option<Vec<usize>>> {
        let mut steps = SPELL;
        self.next_within(&mut steps)
    }

    /// Subtracts one from `steps` for each node visited, and gives `Pending` when it reaches zero.
    pub(crate) fn next_within(&mut self, steps: &mut u32) -> Poll<Option<Vec<usize>>> {
        match self.0.advance(steps) {
            Pause::Cover => Poll::Ready(Some(self.0.cover())),
            Pause::OutOfSteps => Poll::Pending,
            Pause::Finished => Poll::Ready(None),
        }
    }

    pub(crate) fn guesses(&self) -> u64 {
        self.0.guesses()
    }
}

impl Iterator for Covers {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        loop {
            if let Poll::Ready(cover) = self.poll_next() {
                return cover;
            }
        }
    }
}

impl FusedIterator for Covers {}

impl fmt::Debug for Covers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Covers").finish_non_exhaustive()
    }
}
