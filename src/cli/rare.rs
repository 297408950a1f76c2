//! What to tell someone who asks `generate` for puzzles that it seldom or never finds.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use gridmill::batch::{Error, Event};
use gridmill::{GenerateError, Generator, Shape, Stoppable, Symmetry, Variant};

use super::advice::Advised;
use super::command_line;

/// After some seconds, puzzles are rare if at most one has come, or each takes so many attempts.
const RARE: u64 = 4000;

/// How many puzzles are made to see how many clues the cuts usually leave. That takes a few
/// milliseconds.
const SAMPLE: u64 = 200;

/// Large puzzles take far longer, so their sample ends after this time.
const SAMPLE_TIME: Duration = Duration::from_secs(1);

/// Removing clues one at a time often gets down to this many.
const WITHIN_REACH: usize = 23;

/// The advice for getting fewer clues than removing them at random can reach.
const FOR_FEW_CLUES: &str = " `gridmill hunt` takes the same --clues, and gets down to 17.";

const FOR_A_RARE_LEVEL: &str = "Few puzzles with such clues have that rating or technique. Hard \
    ones are commonest with few clues, and the very easiest need many, which --stop-at leaves.";
const FOR_A_HIGH_RATING: &str =
    " `gridmill hunt` takes the same --rating, and reaches the top of the scale.";

/// The flags that are removed from the user's command line to make a suggested one.
const REPLACED: &[&str] =
    &["--clues", "--stop-at", "--quads", "--pairs", "--singles", "--max-attempts"];

pub struct Request {
    /// Without `--stop-at`, `--pattern` and the filters.
    pub unfiltered: Generator,
    pub shape: Shape,
    pub variant: Variant,
    pub symmetry: Symmetry,
    pub method: Method,
    pub clues: Option<RangeInclusive<usize>>,
    pub filters_difficulty: bool,
}

pub enum Method {
    AllCuts,
    CountedCuts,
    StopAt(RangeInclusive<usize>),
    Pattern,
}

/// Gives its advice once: when the search has found next to nothing for some seconds, or else when
/// it has failed.
pub struct Adviser {
    request: Option<Request>,
    attempts: u64,
    found: u64,
}

impl Adviser {
    pub fn new(request: Request) -> Self {
        Self { request: Some(request), attempts: 0, found: 0 }
    }

    /// No event means that some seconds have passed.
    pub fn hear(&mut self, event: Option<&Event<'_>>) -> Option<String> {
        match event {
            Some(&Event::Yield { attempts, accepted, .. }) => {
                (self.attempts, self.found) = (attempts, accepted);
            }
            Some(&Event::Progress { records, .. }) if self.attempts == 0 => self.found = records,
            _ => {}
        }
        let are_rare = self.found <= 1 || self.attempts > RARE * self.found;
        let request = self.request.take_if(|it| event.is_none() && are_rare && it.filters())?;
        let advice = request.advice().map(|advice| format!("\n{advice}")).unwrap_or_default();
        Some(format!(
            "warning: such puzzles are rare, so this may take very long, or fail.{advice}"
        ))
    }

    /// Adds the advice to the error that a job has ended with, if it bears on that.
    pub fn advise_on(self, error: anyhow::Error) -> anyhow::Error {
        let advice = self.request.and_then(|request| match error.downcast_ref()? {
            Error::Generate(GenerateError::OutOfAttempts { .. }) => request.advice(),
            Error::Generate(GenerateError::Impossible(_)) if request.has_impossible_clues() => {
                request.stop_instead(&request.sample())
            }
            _ => None,
        });
        match advice {
            Some(advice) => Advised { error, advice }.into(),
            None => error,
        }
    }
}

impl Request {
    fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && self.variant == Variant::CLASSIC
    }

    /// Whether an attempt can fail.
    fn filters(&self) -> bool {
        let is_aimed = matches!(self.method, Method::StopAt(_) | Method::Pattern);
        is_aimed
            || self.clues.is_some()
            || self.filters_difficulty
            || self.variant != Variant::CLASSIC
    }

    /// `advice` that names `hunt`, if that can make such puzzles.
    fn by_hunting(&self, advice: &'static str) -> &'static str {
        if self.is_classic() && self.symmetry == Symmetry::None { advice } else { "" }
    }

    fn advice(&self) -> Option<String> {
        if matches!(self.method, Method::Pattern) {
            let level = if self.filters_difficulty { " of that level" } else { "" };
            return Some(format!(
                "Some shapes have few puzzles{level}, or none. Mark more cells, above all in the \
                 rows, columns and boxes that have few."
            ));
        }
        if self.variant != Variant::CLASSIC
            && self.clues.is_none()
            && !self.filters_difficulty
            && matches!(self.method, Method::AllCuts)
        {
            return Some("A large grid is far quicker with more clues, as with --stop-at. Some rules together leave few grids, or none.".into());
        }
        let sample = self.sample();
        self.stop_instead(&sample).or_else(|| self.few_clues(&sample)).or_else(|| {
            self.filters_difficulty
                .then(|| format!("{FOR_A_RARE_LEVEL}{}", self.by_hunting(FOR_A_HIGH_RATING)))
        })
    }

    fn has_impossible_clues(&self) -> bool {
        self.clues
            .clone()
            .is_some_and(|clues| self.unfiltered.clone().clues(clues).validate().is_err())
    }

    /// The numbers of clues that the cuts leave, in ascending order.
    fn sample(&self) -> Vec<usize> {
        let end = Instant::now() + SAMPLE_TIME;
        let is_late = || !self.is_classic() && Instant::now() > end;
        let in_time = self.unfiltered.until(is_late);
        // In doubling batches, so that a slow generator still gives its first few.
        let batches = (0..).map(|power| (1 << power) - 1..SAMPLE.min((2 << power) - 1));
        let batches = batches.take_while(|indices| !indices.is_empty());
        let made = batches.map_while(|indices| in_time.grid_puzzles(indices).ok()).flatten();
        let mut counts: Vec<usize> = made.map(|made| made.puzzle.clue_count()).collect();
        counts.sort_unstable();
        counts
    }

    /// Advises `--stop-at`, if the cuts seldom end in the range of `--clues` and `--stop-at` would
    /// reach it.
    fn stop_instead(&self, sample: &[usize]) -> Option<String> {
        let (clues, usual) = (self.clues.clone()?, usual(sample)?);
        let (too_many, too_few) = (clues.start() > usual.end(), clues.end() < usual.start());
        let would_help = match self.method {
            Method::AllCuts => too_many,
            Method::CountedCuts => {
                (too_many || too_few) && (!self.is_classic() || *clues.end() >= WITHIN_REACH)
            }
            Method::StopAt(_) | Method::Pattern => false,
        };
        let stopping = Generator::new(0)
            .shape(self.shape)
            .variant(self.variant)
            .symmetry(self.symmetry)
            .stop_at(clues.clone());
        (would_help && stopping.validate().is_ok()).then(|| {
            format!(
                "--clues only keeps the puzzles that happen to fit, and most of these have {} \
                 clues. --stop-at aims for the number:\n  {}",
                spelt(&usual).replace("..", " to "),
                command_line::replacing(REPLACED, &["--stop-at", &spelt(&clues)])
            )
        })
    }

    /// The advice for a request with fewer clues than the cuts can reach.
    fn few_clues(&self, sample: &[usize]) -> Option<String> {
        let stop_at = if let Method::StopAt(clues) = &self.method { Some(clues) } else { None };
        let most =
            *[stop_at, self.clues.as_ref()].into_iter().flatten().map(RangeInclusive::end).min()?;
        let fewest = *sample.first()?;
        // The suggested command removes all the clues that it can. A fixed number of cuts may have
        // stopped sooner, so their sample does not show what is within reach.
        let within_reach = match self.method {
            Method::CountedCuts if self.is_classic() => WITHIN_REACH,
            _ => fewest,
        };
        let other_ways = self.by_hunting(FOR_FEW_CLUES);
        (most < within_reach.min(fewest)).then(|| {
            format!(
                "Removing clues at random seldom leaves fewer than {within_reach}.{other_ways}\n\
                 To settle for {within_reach}:\n  {}",
                command_line::replacing(REPLACED, &["--clues", &format!("..{within_reach}")])
            )
        })
    }
}

/// The range of a sorted sample, without its lowest and highest 5%.
fn usual(sample: &[usize]) -> Option<RangeInclusive<usize>> {
    let tail = sample.len() / 20;
    Some(*sample.get(tail)?..=sample[sample.len() - 1 - tail])
}

fn spelt(clues: &RangeInclusive<usize>) -> String {
    let (fewest, most) = (clues.start(), clues.end());
    if fewest == most { fewest.to_string() } else { format!("{fewest}..{most}") }
}
