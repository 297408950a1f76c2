//! The rules of a variant that say more than that digits differ, and the sums that follow from cages.

use std::sync::Mutex;

use crate::board::{GridCells, IndexSet, Key, Rules, Shape};
use crate::logic::unit::{Unit, UnitKind, Units};
use crate::solve::SeparateRules;

pub(in crate::logic) struct Arithmetic {
    pub(in crate::logic) clues: Vec<Clue>,
    /// It needs room to work in.
    pub(in crate::logic) separate: Mutex<SeparateRules>,
}

/// Something that can give a step when the candidates of its cells change.
pub(in crate::logic) struct Clue {
    pub(in crate::logic) cells: GridCells,
    pub(in crate::logic) kind: ClueKind,
}

pub(in crate::logic) enum ClueKind {
    Cage(u16),
    /// The kind and the value of a part of the separate rules, and its number.
    Rule((Key, u16), usize),
    Area(Box<Area>),
}

/// Whole units, without the cages that lie inside them.
pub(in crate::logic) struct Area {
    pub(in crate::logic) units: Units,
    /// The cells that are left, and their sum.
    pub(in crate::logic) innies: GridCells,
    pub(in crate::logic) total: i32,
    /// The cages that have some of those cells, and their sums.
    pub(in crate::logic) crossing: Vec<(GridCells, i32)>,
}

impl Arithmetic {
    /// `None` if the rules only say that digits differ. `cells` turns a rule's cells into a set.
    pub(super) fn new(
        shape: Shape,
        rules: &Rules,
        units: &[(Unit, GridCells)],
        cells: impl Fn(&[u8]) -> GridCells,
    ) -> Option<Self> {
        let stated = rules.of(Key::Cage).filter(|cage| cage.value > 0);
        let cages = Vec::from_iter(stated.map(|cage| (cells(&cage.cells), cage.value)));
        let mut clues = Vec::from_iter(
            cages.iter().map(|&(cells, sum)| Clue { cells, kind: ClueKind::Cage(sum) }),
        );
        let separate = SeparateRules::new(shape, rules);
        for (part, (key, value, own)) in separate.parts().enumerate() {
            clues.push(Clue { cells: cells(own), kind: ClueKind::Rule((key, value), part) });
        }
        // A cell must not count twice.
        let mut caged = GridCells::default();
        let mut apart = cages;
        apart.retain(|&(cage, _)| {
            (cage & caged).is_empty() && {
                caged |= cage;
                true
            }
        });
        if !apart.is_empty() {
            clues.extend(
                areas(units, &apart).filter_map(|area| area_clue(shape, area, units, &apart)),
            );
        }
        (!clues.is_empty()).then(|| Self { clues, separate: separate.into() })
    }
}

/// Each unit, each run of columns or of rows, and each two boxes that share a cage.
fn areas(units: &[(Unit, GridCells)], cages: &[(GridCells, u16)]) -> impl Iterator<Item = Units> {
    let meets = |unit: usize, cage: GridCells| units[unit].1.meets(cage);
    let pairs = (0..units.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    let several = pairs.filter_map(move |(first, last)| match (units[first].0, units[last].0) {
        (a, b) if a.kind != b.kind => None,
        (a, _) if matches!(a.kind, UnitKind::Column | UnitKind::Row) => {
            Some(Units::range(first..last + 1))
        }
        (a, _) if a.is_box() && cages.iter().any(|it| meets(first, it.0) && meets(last, it.0)) => {
            Some(Units::only(first) | Units::only(last))
        }
        _ => None,
    });
    (0..units.len()).map(Units::only).chain(several)
}

fn area_clue(
    shape: Shape,
    area: Units,
    units: &[(Unit, GridCells)],
    cages: &[(GridCells, u16)],
) -> Option<Clue> {
    let whole = area.fold(GridCells::default(), |cells, unit| cells | units[unit].1);
    let total = (whole.len() * (shape.size() + 1) / 2) as i32;
    let mut area = Area { units: area, innies: whole, total, crossing: Vec::new() };
    for &(cage, sum) in cages.iter().filter(|&&(cage, _)| cage.meets(whole)) {
        if (cage - whole).is_empty() {
            (area.innies, area.total) = (area.innies - cage, area.total - i32::from(sum));
        } else {
            area.crossing.push((cage, sum.into()));
        }
    }
    let cells = area.crossing.iter().fold(area.innies, |cells, &(cage, _)| cells | cage);
    (cells != whole && !cells.is_empty()).then(|| Clue { cells, kind: ClueKind::Area(area.into()) })
}
