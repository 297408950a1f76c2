//! A quick estimate of a hard puzzle's rating, to steer by.
//!
//! A puzzle is hard if little follows from any assumption. So each candidate is assumed in a lane
//! of its own and followed by singles, and the estimate rests on the share of the other candidates
//! that survive. The lanes then confer: if `a` rules out `b`, then `b` rules out `a`, which is what
//! an inner chain would find. After a few such rounds an easy puzzle has nothing left.
//!
//! A walk breeds whatever its estimate is blind to. Trials see no triples or quads, so those are
//! applied between the rounds; without that, a walk ends among puzzles rated 4.0. The solver's number
//! of guesses would be no guide at all: it leads to easy puzzles that merely suit the solver badly.

use std::array;

use crate::board::{BitSet, Board, Candidates, DigitSet, IndexSet};
use crate::logic::measures::depth::{PLAIN, open_candidates};
use crate::logic::{Candidate, Rating, Worksheet};
use crate::solve::{LANES, Lanes, Status, Trials};

const ROUNDS: usize = 4;

/// The hardest step that is applied between rounds.
const HIDDEN_QUAD: Rating = Rating(54);

/// A share is counted in so many parts.
const WHOLE: usize = 10_000;

/// Sums of the rounds' shares, and the usual ratings of puzzles that have them, in thousandths.
const SCALE: [(usize, usize); 6] = [
    (0, 7_000),
    (6_000, 8_700),
    (24_000, 9_400),
    (32_000, 9_900),
    (36_000, 10_600),
    (40_000, 12_000),
];

/// In thousandths of a point. Once the estimate is not likely to reach `floor`, a low one is given.
pub(super) fn estimate(trials: &mut Trials, puzzle: &Board, floor: i32) -> i32 {
    let start = Candidates::left_by(puzzle);
    let mut assumed = open_candidates(&start);
    assumed.truncate(PLAIN);
    trials.reset(&start);
    assumed.iter().enumerate().for_each(|(lane, &candidate)| trials.assume(lane, candidate));
    let (mut sum, mut sheet) = (0, None);
    for later in (0..ROUNDS).rev() {
        while trials.sweep() {}
        let share = confer(trials, &assumed);
        sum += share;
        if share == 0 || later == 0 || on_scale(sum + later * share) < floor {
            break;
        }
        let new_sheet = || Worksheet::with_status(puzzle, Status::Unique);
        apply_patterns(sheet.get_or_insert_with(new_sheet), trials);
    }
    on_scale(sum)
}

fn on_scale(sum: usize) -> i32 {
    let above = SCALE.partition_point(|&(mark, _)| mark < sum).max(1);
    let [(low_sum, low), (high_sum, high)] = [SCALE[above - 1], SCALE[above]];
    (low + (high - low) * (sum - low_sum) / (high_sum - low_sum)) as i32
}

/// Takes from each lane the candidates whose own lanes have ruled out its assumption, or are dead.
/// Gives the share of the pairs of open candidates that are left.
fn confer(trials: &mut Trials, assumed: &[usize]) -> usize {
    let (left, living) = (trials.candidates(PLAIN), Lanes::ALL - trials.dead);
    let (mut table, mut open) = ([Lanes::EMPTY; LANES], Lanes::EMPTY);
    for (lane, &candidate) in assumed.iter().enumerate() {
        let is_open = left.has(candidate) && !left.0[candidate / 9].is_power_of_two();
        open.0[lane / 64] |= u64::from(is_open) << (lane % 64);
        table[lane] = trials.alive(candidate) & living;
    }
    table[PLAIN] = living;
    transpose(&mut table);
    let mut pairs = 0;
    for (lane, &candidate) in assumed.iter().enumerate() {
        trials.restrict(candidate, table[lane]);
        if open.contains(lane) {
            pairs += (trials.alive(candidate) & living & open).len();
        }
    }
    (WHOLE * pairs).checked_div(open.len().pow(2)).unwrap_or(0)
}

/// Mirrors each square of 64 by 64 bits, by exchanging ever smaller corners, and then the squares.
fn transpose(table: &mut [Lanes; LANES]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_bits = u64::MAX / ((1 << size) + 1);
        for rows in table.chunks_exact_mut(2 * size) {
            let (upper, lower) = rows.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (upper, lower) in upper.0.iter_mut().zip(&mut lower.0) {
                    let differing = (*upper >> size ^ *lower) & low_bits;
                    (*upper, *lower) = (*upper ^ differing << size, *lower ^ differing);
                }
            }
        }
    }
    let squares = *table;
    *table = array::from_fn(|row| {
        BitSet(array::from_fn(|word| squares[64 * word + row % 64].0[row / 64]))
    });
}

/// Brings `sheet` up to date with the trials, and them with the steps up to quads that it finds.
fn apply_patterns(sheet: &mut Worksheet, trials: &mut Trials) {
    let left = trials.candidates(PLAIN);
    for location in sheet.board().empty_locations() {
        for digit in (sheet.candidates(location) - DigitSet(left.0[location.index()])).iter() {
            sheet.eliminate(Candidate { location, digit });
        }
    }
    while let Some(step) = sheet.next_step(HIDDEN_QUAD) {
        sheet.apply(&step);
        for Candidate { location, digit } in step.eliminations() {
            trials.eliminate(9 * location.index() + usize::from(digit.get() - 1));
        }
    }
}
