//! The kinds of constraint that all rules come down to, apart from digits that differ.

use std::borrow::Cow;

use fearless_simd::Simd;

use super::domains::{Domains, Filtered};
use super::pair::{Arc, Partners};
use super::sets::Room;
use super::sum::Sum;
use super::{at_least, between, differ, leftovers, outside, pair, sets, skyscraper};

pub(super) struct Constraint {
    pub(super) cells: Vec<u8>,
    pub(super) demand: Demand,
}

pub(super) enum Demand {
    /// What a house says about the cells around it.
    Pointing,
    /// What one cell says about those that it is paired with.
    Pairs(Vec<Arc>),
    Sets(Cow<'static, [u16]>),
    Sum(Sum),
    /// The first half of the cells has the digits of the second.
    Leftovers,
    Between,
    AtLeast(Vec<u8>),
    Sandwich(i32),
    XSum(i32),
    Skyscraper(usize),
}

impl Constraint {
    /// One of at least this cost waits until all others are at rest.
    pub(super) const LATE: usize = 20;

    /// Those that tell most for their time run first.
    pub(super) fn cost(&self) -> usize {
        match self.demand {
            Demand::Pointing => Self::LATE + 1,

            Demand::Leftovers | Demand::Sandwich(_) | Demand::XSum(_) | Demand::Skyscraper(_) => {
                Self::LATE
            }

            _ => self.cells.len().min(Self::LATE - 1),
        }
    }

    /// Takes away candidates that cannot meet it. Once all its cells are single, it is sure to fail
    /// unless it is met.
    #[inline(always)]
    pub(super) fn filter<S: Simd>(
        &self,
        simd: S,
        tables: &[Partners],
        room: &mut Room<S>,
        domains: &mut Domains,
    ) -> Filtered {
        let cells = &self.cells[..];
        match &self.demand {
            Demand::Pointing => {
                differ::point_in_house(simd, cells, domains);
                Ok(())
            }
            Demand::Pairs(arcs) => pair::filter(cells[0], arcs, tables, domains),
            Demand::Sets(all) => sets::filter(simd, cells, all, room, domains),
            Demand::Sum(sum) => sum.filter(cells, domains),
            Demand::Leftovers => leftovers::filter(cells, domains),
            Demand::Between => between::filter(cells, domains),
            Demand::AtLeast(listed) => at_least::filter(simd, cells, listed, domains),
            Demand::Sandwich(sum) => outside::filter_sandwich(cells, *sum, domains),
            Demand::XSum(sum) => outside::filter_x_sum(cells, *sum, domains),
            Demand::Skyscraper(visible) => skyscraper::filter(cells, *visible, domains),
        }
    }
}
