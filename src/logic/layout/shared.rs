//! Where a puzzle's layout is kept, since its marks and each of its steps refer to it.

use std::cell::Cell;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use super::Layout;
use super::classic::CLASSIC;
use crate::board::{Grid, GridLocation, Location, Sudoku};
use crate::logic::storage::Storage;

pub(crate) trait HasLayout: Storage {
    type SharedLayout: Deref<Target = Layout<Self>> + Clone + Debug + Eq + Send + Sync;

    fn layout_of(puzzle: &impl Sudoku) -> Self::SharedLayout;
}

/// Refers to the one layout of all boards, and takes no room.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Classic;

impl Deref for Classic {
    type Target = Layout<Location>;

    #[inline(always)]
    fn deref(&self) -> &Layout<Location> {
        &CLASSIC
    }
}

impl HasLayout for Location {
    type SharedLayout = Classic;

    #[inline]
    fn layout_of(_: &impl Sudoku) -> Classic {
        Classic
    }
}

impl HasLayout for GridLocation {
    type SharedLayout = Arc<Layout<Self>>;

    /// The next puzzle often has the same. Each thread has its own, since threads that counted
    /// references together would wait for each other.
    fn layout_of(puzzle: &impl Sudoku) -> Arc<Layout<Self>> {
        thread_local! {
            static LAST: Cell<Option<Arc<Layout<GridLocation>>>> = const { Cell::new(None) };
        }
        let (shape, rules) = (puzzle.shape(), puzzle.as_grid().and_then(Grid::rules));
        let same = LAST.take().filter(|last| last.shape == shape && last.rules.as_ref() == rules);
        let layout = same.unwrap_or_else(|| Layout::new(shape, rules.cloned()).into());
        LAST.set(Some(Arc::clone(&layout)));
        layout
    }
}
