//! From the rules that a setter states to constraints.

use super::bits::{Bits, only, up_to};
use super::constraint::Demand;
use super::model::Model;
use super::sets::padded;
use super::{derive, leftovers};
use crate::board::{Groups, IndexSet, Key, NO_REGION, Rule, Rules, Shape, edges, moves};

pub(super) fn model(shape: Shape, rules: &Rules, is_thorough: bool) -> Model {
    let mut all = Translation::new(shape, rules, is_thorough);
    rules.list.iter().for_each(|rule| all.constraints(rule));
    rules
        .list
        .chunk_by(|a, b| (a.key, a.value) == (b.key, b.value))
        .for_each(|alike| all.neighbours(alike));
    all.unmarked_edges(|_| true);
    let Translation { mut model, houses, .. } = all;
    let houses = houses.map(|family| family.iter().map(|it| Bits::of(it)).collect());
    derive::add_sums(&mut model, &houses);
    if rules.regions.is_some() {
        leftovers::find(&houses).into_iter().for_each(|cells| model.add(cells, Demand::Leftovers));
    }
    model.finish();
    model
}

pub(super) struct Translation<'a> {
    pub(super) model: Model,
    rules: &'a Rules,
    region_of: Vec<u8>,
    /// The rows, the columns and the regions.
    houses: [Groups; 3],
}

impl<'a> Translation<'a> {
    /// Starts with the digits that differ.
    pub(super) fn new(shape: Shape, rules: &'a Rules, is_thorough: bool) -> Self {
        let (region_of, houses) = (rules.region_of_each_cell(shape), rules.houses(shape));
        let mut model = Model::new(shape.size(), is_thorough);
        houses.iter().flatten().for_each(|house| model.differ(house));
        rules.each_group(shape, &houses[2], |_, group| model.differ(group));
        Self { model, rules, region_of, houses }
    }

    /// For rules with one key and one value that speak of each cell and the next. They share their tables.
    pub(super) fn neighbours(&mut self, alike: &[Rule]) {
        let (steps, value) = (
            alike.iter().flat_map(|rule| rule.cells.windows(2)).map(|it| [it[0], it[1]]),
            i32::from(alike[0].value),
        );
        let is_allowed: &dyn Fn(i32, i32) -> bool = match alike[0].key {
            Key::Difference => &|a, b| (a - b).abs() == value,
            Key::Ratio => &|a, b| a == value * b || b == value * a,
            Key::Thermometer => &|a, b| a < b,
            Key::SlowThermometer => &|a, b| a <= b,
            Key::Whispers => &|a, b| (a - b).abs() >= value,
            _ => return,
        };
        self.model.pairs(steps, is_allowed);
    }

    pub(super) fn constraints(&mut self, Rule { key, cells, others, value }: &Rule) {
        let (size, value, length) = (self.model.size, i32::from(*value), cells.len());
        let weighted =
            |cells: &[u8], weight: i32| Vec::from_iter(cells.iter().map(|&cell| (cell, weight)));
        let mirrored = || (0..length / 2).map(|at| [cells[at], cells[length - 1 - at]]);
        match key {
            Key::Pencilmarks => {
                self.model.allow(cells[0], others.iter().fold(0, |all, &it| all | only(it.into())))
            }
            Key::Odd => self.model.allow(cells[0], 0x5555),
            Key::Even => self.model.allow(cells[0], 0xaaaa),
            Key::Cage | Key::LittleKiller | Key::Xv if value > 0 || *key != Key::Cage => {
                self.model.total(cells, value)
            }
            Key::Minimum | Key::Maximum => {
                let is_marked = |cell: u8| self.rules.of(*key).any(|mark| mark.cells[0] == cell);
                let outwards = moves(size, &[(0, 1), (1, 0), (0, -1), (-1, 0)])
                    .filter(|&[a, b]| a == cells[0] && !is_marked(b));
                self.pairs(Vec::from_iter(outwards), |a, b| (a < b) == (*key == Key::Minimum))
            }
            Key::Clone => {
                self.pairs(cells.iter().zip(others).map(|(&a, &b)| [a, b]), |a, b| a == b)
            }
            Key::Palindrome => self.pairs(mirrored(), |a, b| a == b),

            Key::Entropic | Key::Modular => {
                let class = |digit: i32| {
                    if *key == Key::Modular { digit % 3 } else { 3 * (digit - 1) / size as i32 }
                };
                (1..=3).for_each(|apart| {
                    self.steps(cells, apart, |a, b| (class(a) == class(b)) == (apart == 3))
                })
            }
            Key::Nabner if Bits::of(cells).len() <= size => {
                let cells = Bits::of(cells).members();
                let is_spread =
                    |set: &u16| set & set >> 1 == 0 && set.count_ones() as usize == cells.len();
                let sets = (0..=up_to(size as i32)).filter(is_spread).collect();
                self.model.add(cells, Demand::Sets(padded(sets).into()))
            }
            Key::Renban if Bits::of(cells).len() <= size => {
                let cells = Bits::of(cells).members();
                let runs = (0..=size - cells.len())
                    .map(|below| up_to(cells.len() as i32) << below)
                    .collect();
                self.model.add(cells, Demand::Sets(padded(runs).into()))
            }
            Key::ColumnIndexer | Key::RowIndexer | Key::BoxIndexer => {
                cells.iter().for_each(|&cell| self.index(*key, cell))
            }
            Key::Arrow => {
                let bulb =
                    others.iter().rev().zip([-1, -10, -100]).map(|(&cell, weight)| (cell, weight));
                self.model.sum(bulb.chain(weighted(&cells[1..], 1)), 0)
            }
            Key::DoubleArrow => {
                let ends = weighted(&[cells[0], cells[length - 1]], -1);
                self.model.sum([ends, weighted(&cells[1..length - 1], 1)].concat(), 0)
            }
            Key::Zipper => {
                let middle = (length % 2 == 1).then(|| vec![cells[length / 2]]);
                self.equal_sums(&Vec::from_iter(
                    middle.into_iter().chain(mirrored().map(Vec::from)),
                ))
            }
            Key::RegionSum => {
                let region = |cell: &u8| self.region_of[usize::from(*cell)];
                let placed =
                    Vec::from_iter(cells.iter().copied().filter(|cell| region(cell) != NO_REGION));
                self.equal_sums(&Vec::from_iter(
                    placed.chunk_by(|a, b| region(a) == region(b)).map(Vec::from),
                ))
            }
            Key::Between if length > 2 => self.model.add(cells.clone(), Demand::Between),
            Key::Quadruple => self.model.add(cells.clone(), Demand::AtLeast(others.clone())),
            Key::Sandwich => self.model.add(cells.clone(), Demand::Sandwich(value)),
            Key::XSum => self.model.add(cells.clone(), Demand::XSum(value)),
            Key::Skyscraper => self.model.add(cells.clone(), Demand::Skyscraper(value as usize)),
            _ => {}
        }
    }

    /// The rules for the edges that have no dot, or no X or V.
    pub(super) fn unmarked_edges(&mut self, is_wanted: impl Fn(Key) -> bool) {
        let (rules, has) =
            (self.rules, |key| is_wanted(key) && self.rules.of(key).next().is_some());
        let (no_neighbours, no_ratios, no_xv) =
            (has(Key::NonConsecutive), has(Key::NoOtherRatio), has(Key::NoOtherXv));
        let mut ratios = Vec::from_iter(rules.of(Key::Ratio).map(|dot| i32::from(dot.value)));
        ratios.extend(ratios.is_empty().then_some(2));
        ratios.dedup();
        let without = |marks: &[Key]| {
            let mut marked = vec![Bits::EMPTY; self.region_of.len()];
            marks
                .iter()
                .flat_map(|&key| rules.of(key))
                .for_each(|mark| marked[usize::from(mark.cells[0])].insert(mark.cells[1].into()));
            let is_marked = |&[a, b]: &[u8; 2]| marked[usize::from(a)].contains(b.into());
            Vec::from_iter(edges(self.model.size).filter(|edge| !is_marked(edge)))
        };
        let undotted =
            (no_neighbours || no_ratios).then(|| without(&[Key::Difference, Key::Ratio]));
        if let Some(edges) = no_xv.then(|| without(&[Key::Xv])) {
            self.pairs(edges, |a, b| a + b != 5 && a + b != 10);
        }
        if let Some(edges) = undotted {
            let has_ratio = |a, b| ratios.iter().any(|ratio| a == ratio * b || b == ratio * a);
            self.pairs(edges, |a, b| {
                !(no_neighbours && (a - b).abs() == 1 || no_ratios && has_ratio(a, b))
            });
        }
    }

    /// The cell's digit says where in its house the cell's own position stands.
    fn index(&mut self, key: Key, cell: u8) {
        let family =
            [Key::ColumnIndexer, Key::RowIndexer].iter().position(|&it| it == key).unwrap_or(2);
        let Some(house) = self.houses[family].iter().find(|house| house.contains(&cell)).cloned()
        else {
            return;
        };
        let own = house.iter().take_while(|&&other| other != cell).count() as i32 + 1;
        for (digit, target) in (1..).zip(house) {
            self.pairs([[cell, target]], |a, b| (a == digit) == (b == own));
        }
    }

    /// Each piece is compared with the first, and with the two before it.
    fn equal_sums(&mut self, pieces: &[Vec<u8>]) {
        for later in 1..pieces.len() {
            for earlier in (0..later).filter(|&earlier| earlier == 0 || earlier + 3 > later) {
                let terms =
                    |piece: usize, weight| pieces[piece].iter().map(move |&cell| (cell, weight));
                self.model.sum(terms(earlier, 1).chain(terms(later, -1)), 0);
            }
        }
    }

    fn steps(&mut self, line: &[u8], apart: usize, is_allowed: impl Fn(i32, i32) -> bool) {
        self.pairs(line.windows(apart + 1).map(|cells| [cells[0], cells[apart]]), is_allowed);
    }

    fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [u8; 2]>,
        is_allowed: impl Fn(i32, i32) -> bool,
    ) {
        self.model.pairs(pairs, &is_allowed);
    }
}
