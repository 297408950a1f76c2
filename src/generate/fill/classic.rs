//! Exactly uniform grids of 9x9.
//!
//! A *split* divides the nine digits into three sets of three, as the columns of a box do, and as
//! its rows do. There are 280. Two splits *cross* if each set of one meets each set of the other,
//! and then they are the columns and the rows of one box. Given the split of one box, there are 56
//! *ways* to split the other two boxes along the same lines, so that no line has a digit twice.
//!
//! Once the columns of all nine boxes are split, the three bands are independent: each has some
//! number of *layouts*, which are its choices of rows. So a grid is uniform if the columns are drawn
//! in proportion to the product of those three numbers, and then each layout is drawn evenly.
//!
//! A uniform first band draws the columns in proportion to the first number. A random way down each
//! stack gives the other bands' columns, and rejection weighs those. It takes about 75 tries.

use std::array;
use std::sync::LazyLock;

use rand_xoshiro::rand_core::Rng;

use crate::board::{ANY_DIGIT, Board, bits};
use crate::generate::random::Stream;
use crate::shuffle::below;

/// Three masks of digits.
type Split = [u16; 3];

const SPLITS: usize = 280;
const WAYS: usize = 56;
/// The splits that cross any one.
const CROSSING: usize = 36;
/// The layouts of a band whose boxes all have the same columns, apart from the order of its rows.
const MOST_LAYOUTS: usize = 288;

/// The columns of the first box, and the split with the number 0. Any band is given these by renaming
/// its digits, which keeps the tables small.
const FIRST: Split = [0o007, 0o070, 0o700];

/// All are indexed by the numbers of splits, and hold such numbers.
struct SplitTables {
    splits: Vec<Split>,
    crossing: Vec<[u16; CROSSING]>,
    /// The second and the third box of each way.
    ways: Vec<[[u16; 2]; WAYS]>,
    /// The second box of each way, with its sets in the order of the first box's.
    seconds: Vec<[Split; WAYS]>,
    /// For each way down the first stack and each lower band: what renaming makes of each split.
    renamed: Vec<[[u16; SPLITS]; 2]>,
    /// For the second box of a band and for the third: the layouts whose rows cross these columns.
    /// There is a word for each choice of rows in the first box, with a bit for each way.
    fitting: Vec<[[u64; CROSSING]; 2]>,
    /// The number of layouts, for the columns of a band's second box and third box.
    layouts: Vec<[u16; SPLITS]>,
}

pub(super) fn draw(rng: &mut Stream) -> Board {
    static TABLES: LazyLock<SplitTables> = LazyLock::new(SplitTables::new);
    let tables = &*TABLES;
    loop {
        if let Some(board) = tables.attempt(rng) {
            return board;
        }
    }
}

impl SplitTables {
    #[inline]
    fn attempt(&self, rng: &mut Stream) -> Option<Board> {
        // One random number makes all the choices, as the digits of a fraction.
        let (mut fraction, mut outcomes) = (rng.next_u64(), 1u64);
        let mut choose = |options: usize| {
            let product = u128::from(fraction) * options as u128;
            (fraction, outcomes) = (product as u64, outcomes * options as u64);
            (product >> 64) as usize
        };
        let top = (choose(CROSSING), choose(WAYS));
        let rows = self.ways[usize::from(self.crossing[0][top.0])][top.1];
        let mut columns =
            |rows: u16| usize::from(self.crossing[usize::from(rows)][choose(CROSSING)]);
        let (second, third) = (columns(rows[0]), columns(rows[1]));
        let stacks = [(0, choose(WAYS)), (second, choose(WAYS)), (third, choose(WAYS))];
        let bars = [choose(MOST_LAYOUTS) as u16, choose(MOST_LAYOUTS) as u16];
        let renamed = |stack: usize| {
            let ((columns, way), names) = (stacks[stack], &self.renamed[stacks[0].1]);
            let [middle, bottom] = self.ways[columns][way];
            [usize::from(names[0][usize::from(middle)]), usize::from(names[1][usize::from(bottom)])]
        };
        let (seconds, thirds) = (renamed(1), renamed(2));
        // Nine tries in ten fail on the first, so the branch is well predicted.
        let passes = |band: usize| bars[band] < self.layouts[seconds[band]][thirds[band]];
        (passes(0) && passes(1)).then_some(())?;
        // Without the few fractions that are left over, all outcomes are exactly as likely.
        (fraction >= outcomes.wrapping_neg() % outcomes).then_some(())?;

        let mut layout = |band: usize| self.layout(seconds[band], thirds[band], rng);
        let layouts = [top, layout(0), layout(1)];
        Some(self.board(stacks, layouts))
    }

    /// From the columns of each stack's first box and the rows of each band's, each with its way.
    fn board(&self, stacks: [(usize, usize); 3], layouts: [(usize, usize); 3]) -> Board {
        let stacks: [_; 3] = array::from_fn(|stack| self.along(stacks[stack].0, stacks[stack].1));
        let mut board = Board::EMPTY;
        for (band, (rows, way)) in layouts.into_iter().enumerate() {
            let rows = self.along(self.crossing[0][rows].into(), way);
            let digits = in_order(stacks[0][band]);
            for (stack, columns) in stacks.iter().enumerate() {
                let (rows, columns) = (places(rows[stack]), places(columns[band]));
                for (renamed, &digit) in digits.iter().enumerate() {
                    let (row, column) = (rows >> (2 * renamed) & 3, columns >> (2 * digit) & 3);
                    board.0[27 * band + 9 * row + 3 * stack + column] = digit + 1;
                }
            }
        }
        board
    }

    /// A random layout of a band with these columns: the rows of its first box, and their way.
    fn layout(&self, second: usize, third: usize, rng: &mut Stream) -> (usize, usize) {
        let mut skipped = below(rng, self.layouts[second][third].into());
        for rows in 0..CROSSING {
            let mut ways = self.fitting[second][0][rows] & self.fitting[third][1][rows];
            if let Some(left) = skipped.checked_sub(ways.count_ones() as usize) {
                skipped = left;
                continue;
            }
            (0..skipped).for_each(|_| ways &= ways - 1);
            return (rows, ways.trailing_zeros() as usize);
        }
        unreachable!("the layouts were counted from these very bits")
    }

    /// The splits of three boxes, line for line.
    fn along(&self, first: usize, way: usize) -> [Split; 3] {
        let (first, second) = (self.splits[first], self.seconds[first][way]);
        [first, second, rest(first, second)]
    }

    /// Every job that makes a grid waits for this, so it takes no more steps than it must.
    fn new() -> Self {
        let triples = Vec::from_iter((0..=ANY_DIGIT).filter(|set| set.count_ones() == 3));
        // For each set of three, those among the other six digits.
        let mut apart = vec![[0; 20]; 512];
        for &set in &triples {
            apart[usize::from(set)] = select(triples.iter().map(|&it| (it, it & set == 0)));
        }
        let splits_with = |&first: &u16| {
            apart[usize::from(first)].map(|second| [first, second, ANY_DIGIT ^ first ^ second])
        };
        let lowest = |set: u16| set.trailing_zeros();
        let is_sorted = |split: &Split| split.is_sorted_by_key(|&set| lowest(set));
        let splits = Vec::from_iter(triples.iter().flat_map(splits_with).filter(is_sorted));
        assert_eq!((splits[0], splits.len()), (FIRST, SPLITS));

        // A split is known by any two of its sets.
        let (mut ranks, mut numbers) = ([0; 512], vec![[0; 84]; 84]);
        triples.iter().enumerate().for_each(|(rank, &set)| ranks[usize::from(set)] = rank);
        for (number, split) in (0..).zip(&splits) {
            let [a, b, c] = split.map(|set| ranks[usize::from(set)]);
            for (one, other) in [(a, b), (b, a), (a, c), (c, a), (b, c), (c, b)] {
                numbers[one][other] = number;
            }
        }
        let number = |a: u16, b: u16| numbers[ranks[usize::from(a)]][ranks[usize::from(b)]];

        let crossing_of = |&[a, b, _]: &Split| {
            let crosses = |set: u16| (set & a != 0) & (set & b != 0);
            select(
                (0..)
                    .zip(&splits)
                    .map(|(number, &[x, y, z])| (number, crosses(x) & crosses(y) & crosses(z))),
            )
        };
        let crossing: Vec<[u16; CROSSING]> = splits.iter().map(crossing_of).collect();
        // Each split whose sets share no digit with those of the first box in the same place.
        let seconds_of = |&[a, b, c]: &Split| {
            let all = apart[usize::from(a)].iter().flat_map(splits_with);
            select(all.map(|split| (split, (split[1] & b) | (split[2] & c) == 0)))
        };
        let seconds: Vec<[Split; WAYS]> = splits.iter().map(seconds_of).collect();
        let ways_of = |(&first, seconds): (&Split, &[Split; WAYS])| {
            seconds.map(|second| {
                let third = rest(first, second);
                [number(second[0], second[1]), number(third[0], third[1])]
            })
        };
        let ways: Vec<_> = splits.iter().zip(&seconds).map(ways_of).collect();

        let renaming = |columns: Split| {
            let (mut names, mut sets) = ([0; 9], [0; 512]);
            (0..)
                .zip(in_order(columns))
                .for_each(|(name, digit)| names[usize::from(digit)] = 1 << name);
            for &set in &triples {
                sets[usize::from(set)] = bits(set.into()).map(|digit| names[digit]).sum();
            }
            array::from_fn(|at| {
                number(sets[usize::from(splits[at][0])], sets[usize::from(splits[at][1])])
            })
        };
        let renamed = seconds[0].iter().map(|&it| [it, rest(FIRST, it)].map(renaming)).collect();

        // The layouts by the rows of the second box, and the columns of the third.
        let (mut fitting, mut by_rows) =
            (vec![[[0; CROSSING]; 2]; SPLITS], vec![[0; SPLITS]; SPLITS]);
        for (first, &rows) in crossing[0].iter().enumerate() {
            for (way, &[second, third]) in ways[usize::from(rows)].iter().enumerate() {
                for &columns in &crossing[usize::from(second)] {
                    fitting[usize::from(columns)][0][first] |= 1 << way;
                }
                for &columns in &crossing[usize::from(third)] {
                    fitting[usize::from(columns)][1][first] |= 1 << way;
                    by_rows[usize::from(second)][usize::from(columns)] += 1;
                }
            }
        }
        let layouts_with = |all_rows: &[u16; CROSSING]| {
            let mut sums = [0; SPLITS];
            for &rows in all_rows {
                sums.iter_mut()
                    .zip(&by_rows[usize::from(rows)])
                    .for_each(|(sum, count)| *sum += count);
            }
            sums
        };
        let layouts = crossing.iter().map(layouts_with).collect();
        Self { splits, crossing, ways, seconds, renamed, fitting, layouts }
    }
}

/// What the lines of two boxes leave for the third.
fn rest(first: Split, second: Split) -> Split {
    array::from_fn(|line| ANY_DIGIT ^ first[line] ^ second[line])
}

/// The digits from 0, set after set. Renaming gives each its position here.
fn in_order(split: Split) -> [u8; 9] {
    let mut left = split;
    array::from_fn(|place| {
        let set = &mut left[place / 3];
        let digit = set.trailing_zeros() as u8;
        *set &= *set - 1;
        digit
    })
}

/// Which set has each digit, in two bits for each.
fn places(split: Split) -> usize {
    let spread = |set: u16| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps
            .into_iter()
            .fold(usize::from(set), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(split[1]) | spread(split[2]) << 1
}

/// The `N` items that are marked as wanted, with no branch to mispredict.
fn select<T: Copy + Default, const N: usize>(items: impl Iterator<Item = (T, bool)>) -> [T; N] {
    let mut kept = [T::default(); WAYS + 1];
    let count = items.fold(0, |count, (item, is_wanted)| {
        kept[count] = item;
        count + usize::from(is_wanted)
    });
    kept[..count].try_into().expect("there are as many for every split")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Felgenhauer and Jarvis (2006) count 6,670,903,752,021,072,936,960 grids, and 2,612,736 first
    /// bands once the first box is fixed.
    #[test]
    fn the_share_of_tries_that_succeed_gives_the_number_of_grids() {
        let tables = SplitTables::new();
        let layouts = || tables.layouts.iter().flatten().map(|&count| usize::from(count));
        assert_eq!((layouts().sum(), layouts().max()), (2_612_736, Some(MOST_LAYOUTS)));

        let (mut rng, tries) = (crate::generate::random::stream(1, 0, 0), 20_000_000);
        let accepted = (0..tries).filter(|_| tables.attempt(&mut rng).is_some()).count();
        let all = 362_880.0 * 2_612_736.0 * 56f64.powi(3) * (6.0 * MOST_LAYOUTS as f64).powi(2);
        let grids = all * accepted as f64 / f64::from(tries);
        assert!((grids / 6.670_903_752e21 - 1.0).abs() < 0.006, "{grids}");
    }
}
