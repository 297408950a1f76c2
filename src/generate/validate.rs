//! Refusing the options that no puzzle can meet.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{GenerateError, Generator, Plan, Symmetry};
use crate::board::{Genre, Grid, NO_REGION, Rules, Variant};
use crate::logic::{Rating, Technique};
use crate::solve::{Goal, NO_CREW, Outcome, Solver};

/// No minimal 9x9 puzzle with more clues has ever been found.
const MOST_MINIMAL_CLUES: usize = 40;

/// How long a search tries to show that no grid keeps some rules: a few seconds at most.
const TURNS_FOR_A_PROOF: u32 = 2000;

/// The error is the reason, for people to read.
type Check = Result<(), String>;

impl Generator {
    /// Refuses options that no puzzle can meet, without making an attempt. The methods that make
    /// puzzles do this first; call it to learn of a mistake before other work begins.
    ///
    /// ```
    /// use gridmill::{GenerateError, Generator};
    ///
    /// assert_eq!(Generator::new(1).clues(24..=28).validate(), Ok(()));
    /// let too_few = Generator::new(1).clues(10..=16).validate();
    /// assert!(matches!(too_few, Err(GenerateError::Impossible(_))));
    /// ```
    pub fn validate(&self) -> Result<(), GenerateError> {
        let checks = [
            Self::check_shape,
            Self::check_variant,
            Self::check_method,
            Self::check_clues,
            Self::check_difficulty,
            Self::check_technique,
            Self::check_reach,
        ];
        checks.iter().try_for_each(|check| check(self)).map_err(GenerateError::Impossible)
    }

    /// The same, for the methods that give boards.
    pub(super) fn validate_for_boards(&self) -> Result<(), GenerateError> {
        match self.grid_shape().size() {
            9 if self.genre().is_variant() => Err(GenerateError::Impossible(
                "a variant is no Board, so ask for grid_puzzles".into(),
            )),
            9 => self.validate(),
            size => Err(GenerateError::Impossible(format!(
                "a {size}x{size} puzzle is no Board, so ask for grid_puzzles"
            ))),
        }
    }

    fn check_shape(&self) -> Check {
        let size = self.grid_shape().size();
        if !self.grid_shape().is_supported() && self.variant == Variant::CLASSIC {
            Err(format!("a classic puzzle cannot be {size}x{size}; a variant such as jigsaw can"))
        } else if let Some(other) =
            self.pattern.map(|pattern| pattern.size()).filter(|&other| other != size)
        {
            Err(format!("the pattern is {other}x{other}, and the puzzles are to be {size}x{size}"))
        } else if size != 9 && self.grid.is_some() {
            Err(format!("the grid to cut from is 9x9, and the puzzles are to be {size}x{size}"))
        } else {
            Ok(())
        }
    }

    fn check_variant(&self) -> Check {
        let (variant, shape) = (self.variant, self.grid_shape());
        let size = shape.size();
        if variant == Variant::CLASSIC {
            Ok(())
        } else if size > 16 {
            Err(format!("a variant is at most 16x16, not {size}x{size}"))
        } else if self.pattern.is_some() || self.grid.is_some() {
            Err("a pattern and a grid to cut from are for classic puzzles only".into())
        } else if variant.has(Variant::JIGSAW.and(Variant::DISJOINT)) {
            Err("hardly any regions have a grid with disjoint groups, so jigsaw does not go with disjoint".into())
        } else if self.leaves_no_clues() && !self.clue_range().contains(&0) {
            Err("a killer has no clues, unless it is told to stop at some".into())
        } else {
            let regions = variant.has(Variant::JIGSAW).then(|| vec![NO_REGION; size * size]);
            let rules = Rules::new(shape, regions, variant.rules(shape)?)?.1;
            let (empty, turns) = (Grid::empty(shape).under(Some(rules.into())), AtomicU32::new(0));
            let is_late = || turns.fetch_add(1, Ordering::Relaxed) > TURNS_FOR_A_PROOF;
            match Solver::new().goal(Goal::First).solve_one(NO_CREW, &empty, &is_late) {
                Ok(Outcome { solution: None, .. }) => {
                    Err(format!("no {size}x{size} grid keeps the rules {}", variant.named()))
                }
                _ => Ok(()),
            }
        }
    }

    fn check_method(&self) -> Check {
        let steers_cuts = self.plan != Plan::Orbits(Symmetry::None)
            || self.stop_at.is_some()
            || self.grid.is_some();
        if self.grid.is_some_and(|grid| !grid.is_solved()) {
            Err("the grid to cut from is not a full, legal grid".into())
        } else if self.pattern.is_some() && steers_cuts {
            Err("a pattern fixes the cells of the clues, so no option for cutting goes with it"
                .into())
        } else if self.stop_at.is_some() && matches!(self.plan, Plan::Cuts(_)) {
            Err("cutting ends after a number of cuts or at a number of clues, not both".into())
        } else {
            self.pattern
                .and_then(|pattern| pattern.why_never_unique(self.grid_shape()))
                .map_or(Ok(()), Err)
        }
    }

    fn check_clues(&self) -> Check {
        let symmetry = self.own_symmetry();
        let (shape, wanted) = (self.grid_shape(), self.clue_range());
        self.check_range(&wanted)?;
        let (fewest, most, cells) = (*wanted.start(), *wanted.end(), shape.cell_count());
        if let Some(clues) = self.pattern.map(|pattern| pattern.clue_count()) {
            let reason = || format!("the pattern has {clues} clues, not {}", worded(&wanted));
            return wanted.contains(&clues).then_some(()).ok_or_else(reason);
        }
        if let Some(stop_at) = &self.stop_at {
            self.check_range(stop_at)?;
            let is_met = symmetry
                .clue_counts(shape, &self.within_reach(stop_at))
                .any(|clues| wanted.contains(&clues));
            let reason = || {
                format!("stopping at {} clues never leaves {}", worded(stop_at), worded(&wanted))
            };
            return is_met.then_some(()).ok_or_else(reason);
        }
        match self.plan {
            Plan::Orbits(Symmetry::None)
                if self.genre() == Genre::CLASSIC && fewest > MOST_MINIMAL_CLUES =>
            {
                Err(format!("no minimal puzzle with more than {MOST_MINIMAL_CLUES} clues is known"))
            }
            Plan::Orbits(_) | Plan::Cuts([_, (1..), _] | [_, _, (1..)]) if fewest == cells => {
                Err(format!("cutting leaves fewer than {cells} clues"))
            }
            Plan::Cuts(tries) => {
                let [quads, pairs, singles] = tries.map(u64::from);
                let left = (cells as u64).saturating_sub(4 * quads + 2 * pairs + singles);
                let reason =
                    || format!("these cuts leave at least {left} clues, which is more than {most}");
                (left <= most as u64).then_some(()).ok_or_else(reason)
            }
            Plan::Orbits(_) => Ok(()),
        }
    }

    /// Whether a puzzle with the symmetry can have a number of clues in the range.
    fn check_range(&self, clues: &RangeInclusive<usize>) -> Check {
        let (shape, symmetry, possible) =
            (self.grid_shape(), self.own_symmetry(), self.within_reach(clues));
        let (fewest, most, size) = (clues.start(), clues.end(), shape.size());
        if fewest > most {
            Err(format!("the range of clues {fewest}..{most} is empty"))
        } else if Symmetry::None.clue_counts(shape, &possible).next().is_none() {
            Err(format!(
                "a {size}x{size} puzzle with one solution has from {} to {} clues, not {}",
                self.genre().fewest_clues(),
                shape.cell_count(),
                worded(clues)
            ))
        } else if symmetry.clue_counts(shape, &possible).next().is_none() {
            let centre = if shape.size() % 2 == 1 { ", or one more" } else { "" };
            let step = symmetry.step(shape);
            Err(format!("with {symmetry} the number of clues is a multiple of {step}{centre}"))
        } else {
            Ok(())
        }
    }

    fn check_difficulty(&self) -> Check {
        let Some(wanted) = self.wanted_ratings() else { return Ok(()) };
        let given = self.ratings.as_ref().unwrap_or(&wanted);
        let (lowest, highest) = (given.start(), given.end());
        let makes_full_grids = self.plan == Plan::Cuts([0; 3])
            || self
                .stop_at
                .as_ref()
                .is_some_and(|clues| *clues.start() == self.grid_shape().cell_count());
        Err(match self.technique {
            _ if given.is_empty() => format!("the range of ratings {lowest}..{highest} is empty"),
            Some(technique) if wanted.is_empty() => {
                format!("no step of {technique} is rated from {lowest} to {highest}")
            }
            Some(Technique::DirectClaiming) if !self.genre().is_variant() => {
                "direct claiming is never the hardest step: direct pointing can take its place"
                    .into()
            }
            _ if makes_full_grids && *wanted.start() > Rating::ZERO => {
                "with no cuts the puzzles are full grids, which are rated 0.0".into()
            }
            _ if !makes_full_grids && !Rating::occurs_in(&wanted, self.has_sums()) => {
                format!("no step of the scale is rated from {lowest} to {highest}")
            }
            _ => return Ok(()),
        })
    }

    /// Whether the rules say more than that digits differ.
    fn has_sums(&self) -> bool {
        self.has_plain_rules() || self.variant.has(Variant::KILLER)
    }

    fn has_plain_rules(&self) -> bool {
        let kinds = [Variant::NON_CONSECUTIVE, Variant::THERMO, Variant::ARROW, Variant::KROPKI];
        kinds.into_iter().any(|kind| self.variant.has(kind))
    }

    fn check_technique(&self) -> Check {
        use Technique::*;
        let Some(technique) = self.technique else { return Ok(()) };
        let is_large = Rating::out_of_reach(self.grid_shape().size()).or_more() < Rating::NESTED;
        let fewest_digits = match technique {
            NakedTriple | Swordfish => 6,
            HiddenTriple => 7,
            NakedQuad | Jellyfish => 8,
            HiddenQuad => 9,
            _ => 0,
        };
        let puzzles = match technique {
            _ if self.grid_shape().size() < fewest_digits => {
                "larger grids; here a smaller pattern always does its work"
            }
            CageRemainder | CageSets | CageDigit | InniesAndOuties
                if !self.variant.has(Variant::KILLER) =>
            {
                "killers"
            }
            Rule if !self.has_plain_rules() => {
                "variants with lines, dots or the non-consecutive rule"
            }
            UniqueRectangle | UniqueLoop | Bug if self.genre().is_variant() => "classic rules",
            NestedChains if self.has_sums() || is_large => {
                "puzzles up to 12x12 that have no sums, lines or dots"
            }
            HarderChains if !self.has_sums() && !is_large => {
                "puzzles past 12x12, or with sums, lines or dots"
            }
            _ => return Ok(()),
        };
        Err(format!("the technique {technique} is only for {puzzles}"))
    }

    /// Whether a puzzle of this size can be so hard.
    fn check_reach(&self) -> Check {
        let Some(wanted) = self.wanted_ratings() else { return Ok(()) };
        let (lowest, size) = (*wanted.start(), self.grid_shape().size());
        let bound = Rating::out_of_reach(size);
        let is_past_the_end = match self.technique {
            Some(Technique::HarderChains) => false,
            Some(technique) => size > 12 && technique.base() >= bound,
            None if lowest.is_lower_bound() => !wanted.contains(&bound.or_more()),
            None => size > 12 && lowest > bound,
        };
        if size == 4 && !self.genre().is_variant() && lowest > Technique::HiddenSingle.base() {
            // More clues never make such a puzzle harder, and each minimal one has this rating.
            Err("every 4x4 puzzle is rated 1.2 or less, so the only difficulty at that size is easy".into())
        } else if is_past_the_end {
            Err(format!("at {size}x{size} the scale ends at {}", bound.or_more()))
        } else {
            Ok(())
        }
    }
}

fn worded(clues: &RangeInclusive<usize>) -> String {
    let (fewest, most) = (clues.start(), clues.end());
    if fewest == most { fewest.to_string() } else { format!("{fewest} to {most}") }
}
