//! A weighted sum of digits.
//!
//! Its cells are in *groups*, which have one weight and different digits. Three such cells add up to
//! at least 6, which bounds a sum far better than their least candidates do.

use std::ops::Range;

use super::bits::{digits, highest, is_single, lowest, only, up_to};
use super::domains::{Domains, Filtered, require};

pub(super) struct Sum {
    pub(super) groups: Vec<(i32, Range<usize>)>,
    pub(super) total: i32,
}

/// The least and the most that some cells with different digits can add up to.
#[derive(Clone, Copy, Default)]
struct Bounds {
    least: i32,
    most: i32,
    /// The digits that make the least sum, from 1 up, and those that make the most, from 16 down.
    below: u64,
    above: u64,
}

impl Bounds {
    #[inline(always)]
    fn add(&mut self, mask: u16) {
        let low = (!self.below & u64::MAX << mask.trailing_zeros()).trailing_zeros();
        let high = (!self.above & u64::MAX << mask.leading_zeros()).trailing_zeros();
        (self.least, self.below) = (self.least + low as i32 + 1, self.below | 1 << (low % 64));
        (self.most, self.above) = (self.most + 16 - high as i32, self.above | 1 << (high % 64));
    }

    /// The digits that one of the cells may take, if the sum may be `up` above the least and `down` below
    /// the most. A higher digit frees no more than the last of the taken digits that follow its least one.
    #[inline(always)]
    fn within(&self, mask: u16, up: i32, down: i32) -> u16 {
        let reach = |taken: u64, first: u32| (first + (taken >> first).trailing_ones()) as i32;
        up_to(reach(self.below, mask.trailing_zeros()) + up)
            & !up_to(16 - reach(self.above, mask.leading_zeros()) - down)
    }
}

impl Sum {
    #[inline(always)]
    pub(super) fn filter(&self, cells: &[u8], domains: &mut Domains) -> Filtered {
        let (mut rest, mut count, mut open) = (self.total, 0, [(0, 0); 4]);
        let (mut low, mut high, mut widest) = (0, 0, 0);
        for (weight, group) in &self.groups {
            let (mut bounds, mut any) = (Bounds::default(), 0);
            for &cell in &cells[group.clone()] {
                let mask = domains.get(cell);
                bounds.add(mask);
                open[count.min(3)] = (cell, *weight);
                count += usize::from(!is_single(mask));
                rest -= if is_single(mask) { weight * lowest(mask) } else { 0 };
                any |= if is_single(mask) { 0 } else { mask };
            }
            let (least, most) =
                if *weight > 0 { (bounds.least, bounds.most) } else { (bounds.most, bounds.least) };
            (low, high) = (low + weight * least, high + weight * most);
            widest = widest.max(weight.abs() * (highest(any) - lowest(any)));
        }
        let (up, down) = (self.total - low, high - self.total);
        require(up.min(down) >= 0)?;
        if count <= 3 {
            return exactly(&open[..count], rest, domains).and_then(|()| domains.settle());
        } else if up.min(down) >= widest {
            return Ok(());
        }
        for (weight, group) in &self.groups {
            let (up, down) = if *weight > 0 { (up, down) } else { (down, up) };
            let (up, down) = if weight.abs() == 1 {
                (up, down)
            } else {
                (up / weight.abs(), down / weight.abs())
            };
            let (cells, mut bounds) = (&cells[group.clone()], Bounds::default());
            cells.iter().for_each(|&cell| bounds.add(domains.get(cell)));
            for &cell in cells {
                domains.keep(cell, bounds.within(domains.get(cell), up, down))?;
            }
        }
        Ok(())
    }
}

/// Keeps just the digits that are part of some way for up to three cells to make `total`.
#[inline(always)]
fn exactly(open: &[(u8, i32)], total: i32, domains: &mut Domains) -> Filtered {
    let quotient = |rest: i32, weight: i32| match weight {
        1 | -1 => only(rest * weight),
        _ if rest % weight == 0 => only(rest / weight),
        _ => 0,
    };
    let ways = |[(_, of_a), (_, of_b)]: [(u8, i32); 2],
                [mask_a, mask_b]: [u16; 2],
                total,
                differ: bool| {
        digits(mask_a).fold((0, 0), |(firsts, seconds), digit| {
            let second = quotient(total - of_a * digit, of_b)
                & mask_b
                & !if differ { only(digit) } else { 0 };
            (firsts | if second != 0 { only(digit) } else { 0 }, seconds | second)
        })
    };
    match *open {
        [] => require(total == 0),
        [(cell, weight)] => domains.keep(cell, quotient(total, weight)),
        [a, b] => {
            let (firsts, seconds) = ways(
                [a, b],
                [domains.get(a.0), domains.get(b.0)],
                total,
                domains.are_peers(a.0, b.0),
            );
            domains.keep(a.0, firsts).and_then(|()| domains.keep(b.0, seconds))
        }
        [a, b, (c, weight), ..] => {
            let mut allowed = [0; 3];
            for digit in digits(domains.get(c)) {
                let left = |cell| {
                    domains.get(cell) & !if domains.are_peers(c, cell) { only(digit) } else { 0 }
                };
                let (firsts, seconds) = ways(
                    [a, b],
                    [left(a.0), left(b.0)],
                    total - weight * digit,
                    domains.are_peers(a.0, b.0),
                );
                allowed = [
                    allowed[0] | firsts,
                    allowed[1] | seconds,
                    allowed[2] | if firsts != 0 { only(digit) } else { 0 },
                ];
            }
            [a.0, b.0, c]
                .into_iter()
                .zip(allowed)
                .try_for_each(|(cell, allowed)| domains.keep(cell, allowed))
        }
    }
}
