//! All the rules of one puzzle.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::btree_map::{BTreeMap, Entry};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::names::Variant;
use super::rule::{Key, Rule};
use crate::board::Shape;

pub(crate) const NO_REGION: u8 = u8::MAX;

/// The largest size of a puzzle with rules.
pub(super) const LARGEST: usize = 16;

/// The most rules that a puzzle may have. A 16x16 grid has 480 edges for dots.
pub(super) const MOST_RULES: usize = 2000;

/// Equal rules compare equal, in whatever order and with whatever titles they were written.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Each cell's region, numbered in order of appearance, unless those are the shape's boxes.
    pub(crate) regions: Option<Vec<u8>>,
    /// In order.
    pub(crate) list: Vec<Rule>,
    /// If names say all of it, and the cells alone say the size.
    pub(crate) names: Option<Variant>,
    pub(crate) source: Option<Source>,
}

/// The f-puzzles object that some rules were read from, which may have a title and drawings too.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(super) text: String,
    pub(super) givens: Vec<u8>,
}

impl Rules {
    pub(crate) const NONE: Self =
        Self { regions: None, list: Vec::new(), names: None, source: None };

    pub(crate) fn has_drawings(&self) -> bool {
        self.source.as_ref().is_some_and(Source::has_drawings)
    }

    /// Also gives the shape, which is the one that the regions make, if they are boxes.
    pub(crate) fn new(
        usual: Shape,
        regions: Option<Vec<u8>>,
        mut list: Vec<Rule>,
    ) -> Result<(Shape, Self), String> {
        let (mut regions, size) = (regions.map(renumbered), usual.size());
        if size > LARGEST && !(list.is_empty() && regions.is_none()) {
            return Err(format!(
                "a puzzle with other rules is at most {LARGEST}x{LARGEST}, and this is {size}x{size}"
            ));
        } else if list.len() > MOST_RULES {
            return Err(format!("the puzzle has more than the limit of {MOST_RULES} rules"));
        }
        let (placed, mut counts) = (regions.as_deref().unwrap_or_default(), [0; 256]);
        placed.iter().for_each(|&region| counts[usize::from(region)] += 1);
        for (cell, &region) in placed.iter().enumerate().filter(|it| *it.1 != NO_REGION) {
            let count = counts[usize::from(region)];
            if count != size {
                let place = place(cell, size);
                return Err(format!("the region of {place} has {count} cells, and needs {size}"));
            }
        }
        let are_boxes = |shape: &Shape| {
            shape.size() == size && regions.as_ref().is_none_or(|it| *it == boxes(*shape))
        };
        let shape = [usual].into_iter().chain(Shape::all()).find(are_boxes);
        regions.take_if(|_| shape.is_some());
        list.sort_unstable();
        list.dedup();
        let (shape, most) = (shape.unwrap_or(usual), Variant::among(&list));
        let says_all = |mut named: Vec<Rule>| {
            named.sort_unstable();
            named == list && regions.is_none()
        };
        let may_be_named = most != Variant::CLASSIC && shape.is_supported();
        let names = (may_be_named && most.rules(shape).is_ok_and(says_all)).then_some(most);
        Ok((shape, Self { regions, list, names, source: None }))
    }

    /// Those that names say in full. Each thread shares one copy among its puzzles, since threads that
    /// counted references together would wait for each other.
    pub(crate) fn named(shape: Shape, variant: Variant) -> Result<Arc<Self>, String> {
        thread_local! {
            static MADE: RefCell<BTreeMap<(Shape, Variant), Arc<Rules>>> = const { RefCell::new(BTreeMap::new()) };
        }
        MADE.with_borrow_mut(|made| match made.entry((shape, variant)) {
            Entry::Occupied(known) => Ok(Arc::clone(known.get())),
            Entry::Vacant(new) => {
                Ok(Arc::clone(new.insert(Self::new(shape, None, variant.rules(shape)?)?.1.into())))
            }
        })
    }

    /// Equal rules give equal bytes, in every release: splits and resume files depend on them.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.regions.clone().unwrap_or_default();
        for Rule { key, cells, others, value } in &self.list {
            let numbers = [cells.len() as u16, others.len() as u16, *value].map(u16::to_le_bytes);
            [key.name().as_bytes(), numbers.as_flattened(), cells, others]
                .iter()
                .for_each(|part| bytes.extend_from_slice(part));
        }
        bytes
    }

    pub(crate) fn of(&self, key: Key) -> impl Iterator<Item = &Rule> + Clone {
        let first = self.list.partition_point(|rule| rule.key < key);
        self.list[first..].iter().take_while(move |rule| rule.key == key)
    }

    pub(crate) fn region_of_each_cell(&self, shape: Shape) -> Vec<u8> {
        self.regions.clone().unwrap_or_else(|| boxes(shape))
    }

    fn meaning(&self) -> (&Option<Vec<u8>>, &[Rule]) {
        (&self.regions, &self.list)
    }
}

pub(super) fn boxes(shape: Shape) -> Vec<u8> {
    let size = shape.size();

    shape.units_of_cells().iter().map(|units| units[2] - 2 * size as u8).collect()
}

/// Like `r1c2`.
pub(super) fn place(cell: usize, size: usize) -> String {
    format!("r{}c{}", cell / size + 1, cell % size + 1)
}

fn renumbered(regions: Vec<u8>) -> Vec<u8> {
    let (mut numbers, mut next) = ([NO_REGION; 256], 0..);
    let renumber = |region: u8| {
        let number = &mut numbers[usize::from(region)];
        if *number == NO_REGION && region != NO_REGION {
            *number = next.next().unwrap_or(0);
        }
        *number
    };
    regions.into_iter().map(renumber).collect()
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

impl Ord for Rules {
    fn cmp(&self, other: &Self) -> Ordering {
        self.meaning().cmp(&other.meaning())
    }
}

impl PartialOrd for Rules {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
