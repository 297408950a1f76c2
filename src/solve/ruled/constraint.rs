//! The kinds of constraint that all rules come down to.

use std::borrow::Cow;

use super::bits::up_to;
use super::domains::{Domains, Filtered};
use super::pair::Pairing;
use super::sum::Sum;
use super::{at_least, between, differ, outside, sets, skyscraper};

pub(super) struct Constraint {
    pub(super) cells: Vec<u8>,
    pub(super) demand: Demand,
}

pub(super) enum Demand {
    /// Each digit once.
    House,
    /// What a house says about the cells around it.
    Pointing,
    Pair(Pairing),
    Sets(Cow<'static, [u16]>),
    Sum(Sum),
    Between,
    AtLeast(Vec<u8>),
    Sandwich(i32),
    XSum(i32),
    Skyscraper(usize),
}

impl Constraint {
    /// Those that tell most for their time run first.
    pub(super) fn cost(&self) -> usize {
        match self.demand {
            Demand::Pair(_) => 0,
            Demand::House => 24,
            Demand::Pointing => 30,
            Demand::Sandwich(_) | Demand::XSum(_) | Demand::Skyscraper(_) => 20,
            _ => self.cells.len(),
        }
    }

    /// Takes away candidates that cannot meet it. Once all its cells are single, it is sure to fail
    /// unless it is met.
    #[inline]
    pub(super) fn filter(&self, domains: &mut Domains) -> Filtered {
        let cells = &self.cells[..];
        match &self.demand {
            Demand::House => differ::place_required(cells, up_to(cells.len() as i32), domains),
            Demand::Pointing => differ::point_in_house(cells, domains),
            Demand::Pair(pairing) => pairing.filter(cells[0], cells[1], domains),
            Demand::Sets(all) => sets::filter(cells, all, domains),
            Demand::Sum(sum) => sum.filter(cells, domains),
            Demand::Between => between::filter(cells, domains),
            Demand::AtLeast(listed) => at_least::filter(cells, listed, domains),
            Demand::Sandwich(sum) => outside::filter_sandwich(cells, *sum, domains),
            Demand::XSum(sum) => outside::filter_x_sum(cells, *sum, domains),
            Demand::Skyscraper(visible) => skyscraper::filter(cells, *visible, domains),
        }
    }
}
