//! Sums that follow from the others. They are what makes a hard killer solvable.
//!
//! Whole rows, columns or regions have a known sum. Take away the cages that lie mostly inside, and
//! what is left is a sum of *innies*, less the *outies* that those cages have beyond.

use super::bits::Bits;
use super::model::Model;
use crate::board::IndexSet;

/// A longer sum seldom rules anything out, unless its digits all differ or its total is far from the mean.
const LONGEST_PLAIN: usize = 5;
const LONGEST: usize = 16;
/// Unless the model is thorough.
const LONGEST_AT_FIRST: usize = 3;

/// `families` are the rows, the columns and the regions, each in order.
pub(super) fn add_sums(model: &mut Model, [rows, columns, regions]: &[Vec<Bits>; 3]) {
    if model.totals.is_empty() {
        return;
    }
    let cages = std::mem::take(&mut model.totals);
    let is_thorough = model.is_thorough;
    let known = cages.iter().map(|&(cage, _)| (cage, Bits::EMPTY)).collect();
    let mut sums = Derivation { model, cages: &cages, known, crossing: Vec::new() };
    for lines in [rows, columns] {
        for first in 0..lines.len() {
            let mut area = Bits::EMPTY;
            for (houses, &line) in (1..).zip(&lines[first..]) {
                area |= line;
                if is_thorough || houses == 1 || first == 0 {
                    sums.derive(area, houses);
                }
            }
        }
    }
    for (first, &a) in regions.iter().enumerate() {
        sums.derive(a, 1);
        let shares_a_cage = |b: Bits| cages.iter().any(|&(cage, _)| cage.meets(a) && cage.meets(b));
        regions[..first]
            .iter()
            .filter(|&&b| is_thorough && shares_a_cage(b))
            .for_each(|&b| sums.derive(a | b, 2));
    }
    // A diagonal runs through regions that lie in no row.
    for &(cage, _) in cages.iter().filter(|(cage, _)| is_thorough && cage.len() > LONGEST_PLAIN) {
        let crossed = Vec::from_iter(regions.iter().filter(|&&region| (region & cage).len() > 1));
        sums.derive(
            crossed.iter().fold(Bits::EMPTY, |area, &&region| area | region),
            crossed.len(),
        );
    }
}

struct Derivation<'a> {
    model: &'a mut Model,
    cages: &'a [(Bits, i32)],
    /// The innies and the outies of each sum so far.
    known: Vec<(Bits, Bits)>,
    /// The cages that lie partly in the current area.
    crossing: Vec<(Bits, i32)>,
}

impl Derivation<'_> {
    fn derive(&mut self, area: Bits, houses: usize) {
        let size = self.model.size;
        let (mut inside, mut total) = (area, (houses * size * (size + 1) / 2) as i32);
        self.crossing.clear();
        for &(cage, sum) in self.cages {
            if (cage - inside).is_empty() {
                (inside, total) = (inside - cage, total - sum);
            } else if cage.meets(inside) {
                self.crossing.push((cage, sum));
            }
        }
        let mut outside = Bits::EMPTY;
        if inside != area {
            self.add(inside, outside, total, houses == 1);
        }
        for &(cage, sum) in &self.crossing {
            let beyond = cage - inside;
            if !beyond.meets(area | outside) && 2 * beyond.len() <= cage.len() {
                (inside, outside, total) = (inside - cage, outside | beyond, total - sum);
            }
        }
        if !outside.is_empty() {
            self.add(inside, outside, total, false);
        }
    }

    fn add(&mut self, inside: Bits, outside: Bits, total: i32, all_differ: bool) {
        let (size, innies, outies) = (self.model.size, inside.len(), outside.len());
        let (length, twice_mean) =
            (innies + outies, (innies as i32 - outies as i32) * (size as i32 + 1));
        let is_far_from_mean =
            || 2 * i64::from(2 * total - twice_mean).pow(2) > (length * size * size) as i64;
        let is_useful = match self.model.is_thorough {
            false => length <= LONGEST_AT_FIRST,
            true => {
                length <= LONGEST_PLAIN || all_differ || length <= LONGEST && is_far_from_mean()
            }
        };
        if is_useful && !self.known.contains(&(inside, outside)) {
            self.known.push((inside, outside));
            self.model.sum_of_parts([(1, inside), (-1, outside)], total);
        }
    }
}
