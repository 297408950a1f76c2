//! The one search that each size is compared on, alone or on several threads.

use crate::board::{Board, Grid};
use crate::format::Searched;
use crate::solve::{Effort, Race, Start, Team, Tree, naive};

/// Searches one puzzle after another.
pub(super) type Searcher<B> = Box<dyn FnMut(Start<'_, B>, &Tree) -> Effort<B>>;

pub(super) trait Compared: Searched {
    /// With its threads started. On one thread it is the sequential search.
    fn speculating(threads: usize) -> Searcher<Self>;

    /// The obvious way to use the threads of the current rayon pool.
    fn naive() -> Searcher<Self>;
}

impl Compared for Board {
    fn speculating(threads: usize) -> Searcher<Self> {
        let mut team = Team::new(threads);
        team.start_helpers();
        Box::new(move |start, tree| team.search(start, tree))
    }

    fn naive() -> Searcher<Self> {
        Box::new(naive::search)
    }
}

impl Compared for Grid {
    fn speculating(threads: usize) -> Searcher<Self> {
        racing(Race::new(threads))
    }

    fn naive() -> Searcher<Self> {
        racing(Race::new(rayon::current_num_threads()).without_sharing())
    }
}

fn racing(mut race: Race) -> Searcher<Grid> {
    race.start_helpers();
    Box::new(move |start, tree| race.search(start, tree, &|| tree.is_cancelled()))
}
