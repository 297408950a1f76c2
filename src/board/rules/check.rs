//! Whether a full grid keeps some rules, checked in the plainest way. Nothing here is shared with an
//! engine.

use super::rule::{Key, Rule};
use super::set::{NO_REGION, Rules, place};
use crate::board::Shape;

/// The first rule that some `digits` break, in words. They have no blank.
pub(in crate::board) fn broken_rule(shape: Shape, digits: &[u8], rules: &Rules) -> Option<String> {
    let full =
        FullGrid { size: shape.size(), digits, regions: rules.region_of_each_cell(shape), rules };
    let is_house = |a: usize, b: usize| {
        full.apart(a, b).contains(&0)
            || full.regions[a] == full.regions[b] && full.regions[a] != NO_REGION
    };
    if let Some((a, b)) = full.equal_pair(is_house) {
        return Some(format!(
            "{} and {} both hold the same digit",
            place(a, full.size),
            place(b, full.size)
        ));
    }
    let Rule { key, cells, .. } = rules.list.iter().find(|rule| !full.keeps(rule))?;
    Some(match (key, cells.first()) {
        (_, Some(&cell)) => {
            format!("the {} at {} is broken", key.name(), place(cell.into(), full.size))
        }
        (Key::NoOtherRatio | Key::NoOtherXv, _) => {
            format!("the rule negative {} is broken", key.name())
        }
        _ => format!("the rule {} is broken", key.name()),
    })
}

struct FullGrid<'a> {
    size: usize,
    digits: &'a [u8],
    regions: Vec<u8>,
    rules: &'a Rules,
}

impl FullGrid<'_> {
    fn keeps(&self, Rule { key, cells, others, value }: &Rule) -> bool {
        let (size, value) = (self.size, usize::from(*value));
        let line: Vec<usize> = cells.iter().map(|&cell| self.digit(cell.into())).collect();
        let (first, last) = (line.first().copied().unwrap_or(0), line.last().copied().unwrap_or(0));
        let inner = line.get(1..line.len().saturating_sub(1)).unwrap_or_default();
        let sum = |digits: &[usize]| digits.iter().sum::<usize>();
        let steps =
            |test: &dyn Fn(usize, usize) -> bool| line.windows(2).all(|it| test(it[0], it[1]));
        let any_two = |test: &dyn Fn(usize, usize) -> bool| {
            (0..line.len()).all(|a| (0..a).all(|b| cells[a] == cells[b] || test(line[a], line[b])))
        };
        let in_threes = |class: &dyn Fn(usize) -> usize| {
            steps(&|a, b| class(a) != class(b))
                && line.windows(3).all(|it| class(it[0]) != class(it[2]))
        };
        let differ =
            |are_peers: &dyn Fn(usize, usize) -> bool| self.equal_pair(are_peers).is_none();
        let each_cell = |test: &dyn Fn(usize) -> bool| cells.iter().all(|&cell| test(cell.into()));
        match key {
            Key::FallingDiagonal => differ(&|a, b| a / size == a % size && b / size == b % size),
            Key::RisingDiagonal => {
                differ(&|a, b| [a, b].iter().all(|it| it / size + it % size == size - 1))
            }
            Key::AntiKnight => differ(&|a, b| matches!(self.apart(a, b), [1, 2] | [2, 1])),
            Key::AntiKing => differ(&|a, b| self.apart(a, b) == [1, 1]),
            Key::Disjoint => {
                differ(&|a, b| self.position(a).is_some() && self.position(a) == self.position(b))
            }
            Key::NonConsecutive => {
                self.unmarked(&[Key::Difference, Key::Ratio]).all(|(a, b)| a.abs_diff(b) != 1)
            }
            Key::NoOtherRatio => {
                let stated: Vec<usize> =
                    self.rules.of(Key::Ratio).map(|dot| dot.value.into()).collect();
                let ratios = if stated.is_empty() { vec![2] } else { stated };
                let mut edges = self.unmarked(&[Key::Difference, Key::Ratio]);
                edges.all(|(a, b)| ratios.iter().all(|ratio| a != ratio * b && b != ratio * a))
            }
            Key::NoOtherXv => self.unmarked(&[Key::Xv]).all(|(a, b)| a + b != 5 && a + b != 10),
            Key::Pencilmarks => others.contains(&(first as u8)),
            Key::Cage | Key::ExtraRegion => {
                any_two(&|a, b| a != b) && (value == 0 || sum(&line) == value)
            }
            Key::Odd => first % 2 == 1,
            Key::Even => first % 2 == 0,
            Key::Minimum | Key::Maximum => (0..size * size).all(|other| {
                let is_marked = self.rules.of(*key).any(|mark| usize::from(mark.cells[0]) == other);
                let is_beside = matches!(self.apart(cells[0].into(), other), [0, 1] | [1, 0]);
                !is_beside || is_marked || (first < self.digit(other)) == (*key == Key::Minimum)
            }),
            Key::Clone => {
                others.iter().map(|&cell| self.digit(cell.into())).eq(line.iter().copied())
            }
            Key::Quadruple => others.iter().all(|wanted| {
                let listed = others.iter().filter(|&it| it == wanted).count();
                line.iter().filter(|&&it| it == usize::from(*wanted)).count() >= listed
            }),
            Key::Difference => first.abs_diff(last) == value,
            Key::Ratio => first == value * last || last == value * first,
            Key::Xv | Key::LittleKiller => sum(&line) == value,
            Key::Arrow => {
                sum(&line[1..])
                    == others.iter().fold(0, |bulb, &it| 10 * bulb + self.digit(it.into()))
            }
            Key::ColumnIndexer => {
                each_cell(&|at| self.digit(at / size * size + self.digit(at) - 1) == at % size + 1)
            }
            Key::RowIndexer => each_cell(&|at| {
                self.digit((self.digit(at) - 1) * size + at % size) == at / size + 1
            }),
            Key::BoxIndexer => each_cell(&|at| {
                let mut region =
                    (0..size * size).filter(|&it| self.regions[it] == self.regions[at]);
                let target = region.nth(self.digit(at) - 1).map(|target| self.digit(target) - 1);
                self.position(at).is_none_or(|own| target == Some(own))
            }),
            Key::Thermometer => steps(&|a, b| a < b),
            Key::SlowThermometer => steps(&|a, b| a <= b),
            Key::Palindrome => line.iter().eq(line.iter().rev()),
            Key::Between => inner.iter().all(|&it| first.min(last) < it && it < first.max(last)),
            Key::Renban => {
                let length =
                    (0..cells.len()).filter(|&at| !cells[..at].contains(&cells[at])).count();
                any_two(&|a, b| (1..length).contains(&a.abs_diff(b)))
            }
            Key::Whispers => steps(&|a, b| a.abs_diff(b) >= value),
            Key::RegionSum => {
                let region = |cell: &u8| self.regions[usize::from(*cell)];
                let placed: Vec<u8> =
                    cells.iter().copied().filter(|it| region(it) != NO_REGION).collect();
                let total =
                    |piece: &[u8]| piece.iter().map(|&it| self.digit(it.into())).sum::<usize>();
                let sums: Vec<usize> =
                    placed.chunk_by(|a, b| region(a) == region(b)).map(total).collect();
                sums.iter().all(|sum| *sum == sums[0])
            }
            Key::Entropic => in_threes(&|digit| (digit - 1) / (size / 3)),
            Key::Modular => in_threes(&|digit| digit % 3),
            Key::Nabner => any_two(&|a, b| a.abs_diff(b) >= 2),
            Key::DoubleArrow => first + last == sum(inner),
            Key::Zipper => {
                let total = |at: usize| {
                    line[at] + if 2 * at + 1 == line.len() { 0 } else { line[line.len() - 1 - at] }
                };
                (0..line.len()).all(|at| total(at) == total(0))
            }
            Key::Sandwich => line.split(|&it| it == 1 || it == size).nth(1).map(sum) == Some(value),
            Key::XSum => sum(&line[..first]) == value,
            Key::Skyscraper => {
                (0..size).filter(|&at| line[..at].iter().all(|&it| it < line[at])).count() == value
            }
        }
    }

    fn digit(&self, cell: usize) -> usize {
        self.digits[cell].into()
    }

    /// In rows and in columns.
    fn apart(&self, a: usize, b: usize) -> [usize; 2] {
        [(a / self.size).abs_diff(b / self.size), (a % self.size).abs_diff(b % self.size)]
    }

    /// Within its region, in reading order.
    fn position(&self, cell: usize) -> Option<usize> {
        let region = Some(self.regions[cell]).filter(|&region| region != NO_REGION)?;
        Some(self.regions[..cell].iter().filter(|&&other| other == region).count())
    }

    fn equal_pair(&self, are_peers: impl Fn(usize, usize) -> bool) -> Option<(usize, usize)> {
        let mut pairs = (0..self.digits.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        pairs.find(|&(a, b)| self.digits[a] == self.digits[b] && are_peers(a, b))
    }

    /// The digits on both sides of each edge that has none of these marks.
    fn unmarked(&self, marks: &[Key]) -> impl Iterator<Item = (usize, usize)> {
        let (size, cells) = (self.size, self.digits.len());
        let across = (0..cells).filter(move |cell| cell % size > 0).map(|cell| (cell - 1, cell));
        let edges = across.chain((size..cells).map(move |cell| (cell - size, cell)));
        let is_marked = |a, b| {
            marks.iter().any(|&key| self.rules.of(key).any(|it| it.cells == [a as u8, b as u8]))
        };
        edges.filter(move |&(a, b)| !is_marked(a, b)).map(|(a, b)| (self.digit(a), self.digit(b)))
    }
}
