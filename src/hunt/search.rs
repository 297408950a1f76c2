//! A hunt that is under way: its walks, one after another, and the classes that it has found.

use std::collections::{HashSet, VecDeque};

use super::hunter::Hunter;
use super::likeness::Shunned;
use super::start::Origins;
use super::walk::{Lead, Walk, class_of};
use crate::board::Board;
use crate::generate::GenerateError;
use crate::logic::{Grade, Rating};
use crate::parallel;
use crate::solve::Status;
use crate::stop::{self, NEVER, Stop, Stoppable, Stopped, Until, unstopped};

/// A puzzle that a [`Hunter`] has found.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Find {
    /// The clues.
    pub puzzle: Board,
    /// Its only solution.
    pub solution: Board,
    /// What [`Board::rate`] gives, or [`Board::rate_nested`] if the hunt calls for that.
    pub rating: Rating,
    /// The number of the walk that found it. The finds with one number may be close relatives. So
    /// with [several finds from a walk](Hunter::per_walk), or in a [divided](Hunter::walks) hunt, it
    /// is that of the first walk that had the same starting puzzle or a like one.
    pub walk: u64,
}

/// The finds of a [`Hunter`], without end. They are searched for on all threads of the current
/// rayon pool.
///
/// If there are no more such puzzles, `next` never returns. [`until`](Stoppable::until) gives an
/// iterator that can be stopped, after which the hunt can go on with the same finds.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use gridmill::{Hunter, Stoppable, Stopped};
///
/// let mut hunt = Hunter::new(1).clues(40..=40).hunt()?;
/// let deadline = Instant::now() + Duration::from_millis(10);
/// assert_eq!(hunt.until(|| Instant::now() >= deadline).next(), Some(Err(Stopped)));
/// # Ok::<(), gridmill::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Hunt {
    hunter: Hunter,
    starting_classes: HashSet<u64>,
    origins: Origins,
    pub(crate) state: HuntState,
    /// The finds that the iterator has yet to give.
    ready: VecDeque<Find>,
}

/// All that changes as a hunt goes on. A resume file holds it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct HuntState {
    /// Those of the finds and, if the finds are to be unrelated, those that would show a relative.
    found_classes: HashSet<u64>,
    /// The finds from given starts, if they are to be unrelated.
    #[cfg_attr(feature = "batch", serde(default))]
    shunned: Shunned,
    walk: Walk,
    pub(crate) headway: Headway,
}

/// How a hunt has fared.
#[derive(Clone, Copy, Default, Debug)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Headway {
    pub(crate) walks: u64,
    /// The puzzles that the walks have gone on from.
    pub(crate) visited: u64,
    /// The fewest clues of any of them, or the most if the goal is many.
    pub(crate) best_clues: Option<usize>,
    /// The highest rating of any that was rated, in tenths.
    best_rating: Option<u8>,
}

impl Headway {
    #[cfg(feature = "batch")]
    pub(crate) fn best_rating(&self) -> Option<Rating> {
        self.best_rating.map(Rating)
    }
}

impl Hunter {
    /// Begins the hunt.
    ///
    /// # Errors
    ///
    /// [`GenerateError::Impossible`] if there is no goal, if no known puzzle could meet it, or if a
    /// starting puzzle is unfit.
    pub fn hunt(&self) -> Result<Hunt, GenerateError> {
        self.validate().map(|()| Hunt::new(self.clone()))
    }
}

impl Hunt {
    /// The hunter must be valid.
    pub(crate) fn new(hunter: Hunter) -> Self {
        let walk = Walk::new(hunter.first_walk, Shunned::default());
        let headway = Headway { walks: 1, ..Headway::default() };
        Self {
            starting_classes: parallel::map(&*hunter.starts, class_of).into_iter().collect(),
            state: HuntState {
                walk,
                headway,
                found_classes: HashSet::new(),
                shunned: Shunned::default(),
            },
            origins: Origins::default(),
            ready: VecDeque::new(),
            hunter: Hunter { seed: hunter.own_seed(), ..hunter },
        }
    }

    fn advance(&mut self, stop: Stop<'_>) -> Result<Option<Find>, Stopped> {
        while self.ready.is_empty() {
            stop::check(stop)?;
            self.ready = self.step(usize::MAX).into();
        }
        Ok(self.ready.pop_front())
    }

    /// Goes a short way on, and gives the finds of that, which are at `most` so many.
    pub(crate) fn step(&mut self, most: usize) -> Vec<Find> {
        let Self { hunter, state: HuntState { walk, headway, shunned, .. }, .. } = self;
        let allowed = hunter.per_walk.get().saturating_sub(walk.finds);
        if allowed == 0 || walk.is_over() {
            let number = walk.number.wrapping_add(hunter.walk_step.get());
            let near = hunter.given_start(number).map(|start| shunned.near(&start));
            *walk = Walk::new(number, near.unwrap_or_default());
            headway.walks += 1;
        } else if !walk.unrated.is_empty() {
            return self.rate_leads(allowed.min(most as u64) as usize);
        }
        let taken = walk.advance(hunter);
        let clues = taken.iter().map(|lead| lead.puzzle.clue_count());
        let best = if hunter.goal.wants_many_clues() { usize::max } else { usize::min };
        headway.visited += taken.len() as u64;
        headway.best_clues = clues.chain(headway.best_clues).reduce(best);
        Vec::new()
    }

    /// Rates a lead on each thread, until there are `most` finds. The threads change only the time.
    fn rate_leads(&mut self, most: usize) -> Vec<Find> {
        let Self { hunter, starting_classes, origins, state, .. } = self;
        let HuntState { found_classes, shunned, walk, headway } = state;
        let avoids_relatives = hunter.per_walk.get() == 1;
        let rate = |lead: &Lead| {
            let is_ruled_out = starting_classes.contains(&lead.class)
                || found_classes.contains(&lead.class)
                || shunned.excess(&lead.puzzle) > 0;
            let outcome = hunter.solver.solve(&lead.puzzle);
            let solution =
                outcome.solution.filter(|_| outcome.status == Status::Unique && !is_ruled_out)?;
            Some((*lead, solution, Grade::of_unique_with(&lead.puzzle, hunter.goal.is_nested())))
        };
        let count = rayon::current_num_threads();
        let rated = parallel::map(walk.unrated.iter().take(count), rate);
        let mut finds = Vec::new();
        for rated in rated {
            let grade = rated.map(|(.., grade)| grade);
            let find = rated.filter(|(.., grade)| hunter.goal.accepts(grade));
            let kin = find.filter(|_| avoids_relatives);
            let kin =
                kin.map_or(Vec::new(), |(lead, solution, _)| kin_classes(lead.puzzle, solution));
            let find = find.filter(|_| !kin.iter().any(|class| found_classes.contains(class)));
            headway.best_rating = headway.best_rating.max(grade.map(|grade| grade.rating.0));
            walk.hear(grade, find.is_some());
            if let Some((Lead { class, puzzle, .. }, solution, Grade { rating, .. })) = find {
                found_classes.extend(kin.into_iter().chain([class]));
                if avoids_relatives && !hunter.starts.is_empty() {
                    shunned.add(puzzle);
                }
                // One part of a divided hunt cannot see the finds of the others.
                let walk = if avoids_relatives && hunter.walk_step.get() == 1 {
                    walk.number
                } else {
                    origins.first_walk_like(walk.number, &hunter.starts)
                };
                finds.push(Find { puzzle, solution, rating, walk });
            }
            if finds.len() == most {
                break;
            }
        }
        finds
    }
}

/// Two puzzles are relatives if they share one of these: the class of the solution, and that of the
/// puzzle without each clue.
fn kin_classes(puzzle: Board, solution: Board) -> Vec<u64> {
    let without = |cell: usize| {
        let mut board = puzzle;
        (std::mem::take(&mut board.0[cell]) > 0).then_some(board)
    };
    (0..81).filter_map(without).chain([solution]).map(|board| class_of(&board)).collect()
}

impl Iterator for Hunt {
    type Item = Find;

    fn next(&mut self) -> Option<Find> {
        unstopped(self.advance(NEVER))
    }
}

impl Stoppable for &mut Hunt {}

impl Iterator for Until<'_, &mut Hunt> {
    type Item = Result<Find, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|hunt, stop| hunt.advance(stop))
    }
}
