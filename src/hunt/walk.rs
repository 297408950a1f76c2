//! One walk: a best-first search from a puzzle through its neighbours.
//!
//! A walk keeps a queue of *leads*, nearest the goal first. It takes some, rates those that may be
//! finds, and then expands them all: their neighbours that it has not met become leads. It is over
//! when that has long brought no progress.
//!
//! The leads that are taken together are shared between threads. Their number does not depend on
//! the threads, and their results are used in order, so neither does the walk.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use rand_xoshiro::rand_core::Rng;

use super::goal::{Bearing, telling_error, thousandths};
use super::hunter::Hunter;
use super::likeness::Shunned;
use super::moves;
use crate::board::Board;
use crate::generate::random::{self, Stream};
use crate::logic::Grade;
use crate::parallel;
use crate::solve::Trials;

/// The queue drops its worst leads beyond this many.
const MOST_LEADS: usize = 512;

/// A walk that has met so many classes is over, which bounds its memory.
const MOST_SEEN: usize = 1 << 18;

/// A walk is over after expanding so many leads without progress.
const PATIENCE: u64 = 500;

/// How hard a walk's puzzles get depends much on its start, so many short walks do best.
const PATIENCE_WHEN_HARD: u64 = 150;

/// Many minimal puzzles are the same but for what singles fill in. Such twins have one estimate,
/// and a walk could stay among them for ever. So each lead counts as this much further from the goal
/// than the last that had its estimate.
const TWIN_PENALTY: i32 = 10;

/// A lead that is like an earlier find counts as this much further from the goal for each clue too
/// many that they share. Without that pull, a walk would seldom drift far enough.
const LIKENESS_PENALTY: i32 = 100;

/// The random clues that are tried on a lead that has too few.
const ADDITIONS: usize = 16;

/// A young walk makes progress with nearly every lead, so it takes one at a time. It takes one more
/// for each `WIDENING` that it has expanded.
const WIDENING: u64 = 8;
const WIDEST: u64 = 32;

/// The number that stands for a puzzle's class. Should two share one, a puzzle is passed over.
pub(super) fn class_of(puzzle: &Board) -> u64 {
    random::fingerprint(&puzzle.canonical())
}

/// A puzzle to go on from. The least is the most promising.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lead {
    distance: i32,
    /// Breaks ties, differently in each walk.
    luck: u64,
    pub(super) class: u64,

    pub(super) puzzle: Board,
    estimate: Option<i32>,
    /// How far the estimate fell short of the rating, here or at the last forebear that was rated.
    error: i32,
}

#[derive(Clone, Default, Debug)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Walk {
    pub(super) number: u64,
    pub(super) finds: u64,
    has_begun: bool,
    /// The earlier finds that it steers away from.
    #[cfg_attr(feature = "batch", serde(default))]
    shunned: Shunned,
    seen: HashSet<u64>,
    leads: BTreeSet<Lead>,
    /// How many leads have had each estimate.
    twins: HashMap<i32, i32>,
    /// The leads that are taken: those still to be rated, and those that are ready to be expanded.
    pub(super) unrated: VecDeque<Lead>,
    taken: Vec<Lead>,
    /// When those were taken: the distance of the last lead, if the queue was full, and whether so
    /// many seemed to meet the goal that no more are needed.
    farthest: Option<i32>,
    has_plenty: bool,
    /// The leads that it has expanded, and as many at its last progress.
    expanded: u64,
    progressed_at: u64,
    /// The least distance and the highest rating so far.
    nearest: Option<i32>,
    highest: i32,
}

impl Walk {
    pub(super) fn new(number: u64, shunned: Shunned) -> Self {
        Self { number, shunned, ..Self::default() }
    }

    pub(super) fn is_over(&self) -> bool {
        self.has_begun && self.unrated.is_empty() && self.taken.is_empty()
    }

    /// Takes the verdict on the first unrated lead. One that cannot be a find has no grade.
    pub(super) fn hear(&mut self, grade: Option<Grade>, is_find: bool) {
        let Some(mut lead) = self.unrated.pop_front() else { return };
        let rating = grade.map(|grade| thousandths(grade.rating));
        if let (Some(rating), Some(estimate)) = (rating, lead.estimate) {
            lead.error = telling_error(estimate, rating - estimate);
            if rating > self.highest {
                (self.highest, self.progressed_at) = (rating, self.expanded);
            }
        }
        if is_find {
            (self.finds, self.progressed_at) = (self.finds + 1, self.expanded);
        }
        self.taken.push(lead);
    }

    /// Expands a few of the leads that are taken, of which none may be unrated. After the last it
    /// takes the next ones, and gives those. How many are a few changes nothing but the time.
    pub(super) fn advance(&mut self, hunter: &Hunter) -> Vec<Lead> {
        let count = self.taken.len().min(2 * rayon::current_num_threads());
        let leads: Vec<Lead> = self.taken.drain(..count).collect();
        let expand = |lead: &Lead| {
            let (neighbours, error) = (self.neighbours(hunter, lead), lead.error);
            neighbours.into_iter().map(|puzzle| (puzzle, error)).collect()
        };
        let met = if !self.has_begun {
            hunter.first_puzzles(self.number).into_iter().map(|puzzle| (puzzle, 0)).collect()
        } else if self.has_plenty {
            Vec::new()
        } else {
            parallel::flat_map(&leads, expand)
        };
        (self.has_begun, self.expanded) = (true, self.expanded + count as u64);
        self.admit(hunter, met);
        if self.taken.is_empty() { self.take_leads(hunter) } else { Vec::new() }
    }

    fn neighbours(&self, hunter: &Hunter, lead: &Lead) -> Vec<Board> {
        let Hunter { goal, solver, .. } = hunter;
        if goal.pattern.is_some() {
            return moves::on_same_cells(*solver, &lead.puzzle);
        }
        let needs_clues =
            goal.clues.as_ref().is_some_and(|clues| lead.puzzle.clue_count() < *clues.start());
        let additions = if needs_clues { ADDITIONS } else { 0 };
        moves::exchanges(*solver, &lead.puzzle, additions, &mut self.stream(hunter, lead.luck))
    }

    /// Makes leads of the puzzles that are new and good enough. Each comes with its parent's error.
    fn admit(&mut self, hunter: &Hunter, met: Vec<(Board, i32)>) {
        let with_class = |(puzzle, error)| (class_of(&puzzle), puzzle, error);
        let mut met = parallel::map(met, with_class);
        met.retain(|&(class, ..)| self.seen.insert(class));
        let farthest = self.farthest.unwrap_or(i32::MAX / 2);
        let weigh = |trials: &mut Trials, (class, puzzle, error)| {
            let penalty = LIKENESS_PENALTY * self.shunned.excess(&puzzle) as i32;
            let Bearing { distance, estimate } =
                hunter.goal.bearing(&puzzle, error, farthest - penalty, trials);
            let distance = distance + penalty;
            let luck = self.stream(hunter, class).next_u64();
            let lead = Lead { distance, luck, class, puzzle, estimate, error };
            (distance <= farthest).then_some(lead)
        };
        let weigh_all = |block: &[_]| {
            let mut trials = Trials::new();
            block.iter().filter_map(|&met| weigh(&mut trials, met)).collect()
        };
        let block = met.len().div_ceil(4 * rayon::current_num_threads()).max(1);
        for mut lead in parallel::flat_map(met.chunks(block), weigh_all) {
            if let Some(estimate) = lead.estimate {
                let twins = self.twins.entry(estimate).or_default();
                (lead.distance, *twins) = (lead.distance + TWIN_PENALTY * *twins, *twins + 1);
            }
            self.leads.insert(lead);
        }
        while self.leads.len() > MOST_LEADS {
            self.leads.pop_last();
        }
    }

    /// Takes none if the walk is to end.
    fn take_leads(&mut self, hunter: &Hunter) -> Vec<Lead> {
        if let Some(&Lead { distance, .. }) = self.leads.first()
            && self.nearest.is_none_or(|nearest| distance < nearest)
        {
            (self.nearest, self.progressed_at) = (Some(distance), self.expanded);
        }
        let patience =
            if hunter.goal.calls_for_tridagons() { PATIENCE_WHEN_HARD } else { PATIENCE };
        if self.expanded - self.progressed_at >= patience || self.seen.len() >= MOST_SEEN {
            return Vec::new();
        }
        self.farthest = self.leads.iter().nth(MOST_LEADS - 1).map(|lead| lead.distance);
        self.has_plenty =
            self.leads.iter().nth(MOST_LEADS / 2).is_some_and(|lead| lead.distance == 0);
        let width = (self.expanded / WIDENING).clamp(1, WIDEST);
        let leads: Vec<Lead> = (0..width).map_while(|_| self.leads.pop_first()).collect();
        let (unrated, taken): (Vec<_>, _) =
            leads.iter().partition(|lead| self.is_worth_rating(hunter, lead));
        (self.unrated, self.taken) = (unrated.into(), taken);
        leads
    }

    /// Whether the lead may be a find, or the hardest so far on the way to one.
    fn is_worth_rating(&self, hunter: &Hunter, lead: &Lead) -> bool {
        match lead.estimate.zip(hunter.goal.span()) {
            Some((estimate, span)) => {
                let bar = self.highest.min(*span.start());
                hunter.goal.has_clues_of(&lead.puzzle)
                    && estimate + telling_error(estimate, lead.error) >= bar
            }
            None => lead.distance == 0,
        }
    }

    /// The random numbers for one purpose in this walk.
    fn stream(&self, hunter: &Hunter, purpose: u64) -> Stream {
        random::stream(hunter.seed, self.number, purpose)
    }
}
