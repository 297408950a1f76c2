//! Finds the fewest colors, with four searches that move a lower and an upper bound together.
//!
//! | Search | Moves |
//! | --- | --- |
//! | the largest clique | the lower bound |
//! | DSATUR at the lower bound | the lower bound, or finishes |
//! | DSATUR at one color less than the best coloring | the upper bound, or finishes |
//! | tabu search at that number | the upper bound |
//!
//! In a round each does a fixed amount of work, and only then are their results combined. The
//! outcome thus does not depend on the number of threads.

use std::task::Poll;

use super::attempt::{Attempt, Known};
use super::clique::LargestClique;
use super::part::Method;
use super::tabu::Tabu;
use super::{Budget, Colorer, Dsatur, UNCOLORED, greedy};
use crate::parallel;

/// Each search's work in a round: about half a millisecond.
const ROUND: usize = 1 << 19;

/// The best coloring that a search found, and how good it is.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Coloring {
    /// Each vertex's color. Which of the best colorings this is may change between releases.
    pub colors: Vec<usize>,
    /// One more than the largest color.
    pub color_count: usize,
    /// No coloring has a smaller count than this.
    pub lower_bound: usize,
}

impl Coloring {
    /// Whether it is proved that no coloring has fewer colors.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.color_count
    }
}

impl Colorer<'_> {
    /// A coloring in the fewest colors. It uses up to four threads of the current rayon pool.
    /// On a hard graph this takes for ever; see [`minimize_while`](Self::minimize_while).
    pub fn minimize(&self) -> Coloring {
        self.minimize_while(|_, _| true)
    }

    /// Like [`minimize`](Self::minimize), but calls `go_on` every millisecond or so, with the lower
    /// bound and the number of colors in the best coloring so far. If that returns false, the
    /// result is that coloring.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use gridmill::color::{Colorer, Graph};
    ///
    /// let graph = Graph::new(3, [(0, 1), (1, 2)])?;
    /// let deadline = Instant::now() + Duration::from_secs(1);
    /// let best = Colorer::new(&graph).minimize_while(|_, _| Instant::now() < deadline);
    /// assert!(best.lower_bound <= 2 && 2 <= best.color_count);
    /// # Ok::<(), gridmill::color::GraphError>(())
    /// ```
    pub fn minimize_while(&self, mut go_on: impl FnMut(usize, usize) -> bool) -> Coloring {
        let mut colors = self.precolors.clone();
        let ((), mut cliques) = rayon::join(
            || greedy::complete(self.graph, &mut colors),
            || LargestClique::new(self.graph),
        );
        let mut lower = count_colors(&self.precolors).max(cliques.best.len());
        let mut upper = count_colors(&colors);
        let (mut raising, mut lowering) =
            (None::<Attempt<'_, Dsatur>>, None::<Attempt<'_, Dsatur>>);
        let mut wandering = None::<Attempt<'_, Tabu>>;

        while lower < upper && go_on(lower, upper) {
            let clique = cliques.best.clone();
            let known = Known { colors: &colors, clique: &clique };
            // Where the bounds are one apart, the two exact searches would be the same.
            let has_gap = lower < upper - 1;
            if lowering.as_ref().is_some_and(|attempt| attempt.k == lower) {
                raising = lowering.take();
            }
            let turns: [&mut (dyn FnMut() -> Option<Finding> + Send); 4] = [
                &mut || self.take_turn(&mut raising, lower, known),
                &mut || has_gap.then(|| self.take_turn(&mut lowering, upper - 1, known))?,
                &mut || self.take_turn(&mut wandering, upper - 1, known),
                &mut || {
                    cliques.work(&mut Budget(ROUND));
                    cliques.best.len().checked_sub(1).map(Finding::TooFew)
                },
            ];
            for finding in parallel::map(turns, |turn| turn()).into_iter().flatten() {
                match finding {
                    Finding::TooFew(k) => lower = lower.max(k + 1),
                    Finding::Coloring(found) if count_colors(&found) < upper => {
                        (upper, colors) = (count_colors(&found), found);
                    }
                    Finding::Coloring(_) => {}
                }
            }
        }
        debug_assert!(self.graph.edges().all(|(a, b)| colors[a] != colors[b]));
        let colors = colors.into_iter().map(|color| color as usize).collect();
        Coloring { colors, color_count: upper, lower_bound: lower }
    }

    /// Works for one round on the attempt at `k` colors. An attempt at any other number is dropped.
    fn take_turn<'a, M: Method>(
        &'a self,
        attempt: &mut Option<Attempt<'a, M>>,
        k: usize,
        known: Known<'_>,
    ) -> Option<Finding> {
        attempt.take_if(|attempt| attempt.k != k);
        match attempt.get_or_insert_with(|| Attempt::new(self, k)).work(known, &mut Budget(ROUND)) {
            Poll::Ready(found) => Some(found.map_or(Finding::TooFew(k), Finding::Coloring)),
            Poll::Pending => None,
        }
    }
}

enum Finding {
    Coloring(Vec<u32>),
    TooFew(usize),
}

fn count_colors(colors: &[u32]) -> usize {
    colors.iter().filter(|&&color| color != UNCOLORED).max().map_or(0, |&max| max as usize + 1)
}
