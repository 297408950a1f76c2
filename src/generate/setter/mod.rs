//! Draws a variant's full grid together with its rules: regions, cages, lines and dots.
//!
//! A seed must give the same draw in every release, so no step here may change, and none uses an engine.

mod cages;
mod filler;
mod lines;
mod regions;

use std::sync::Arc;

use super::random::Stream;
use super::{Symmetry, fill};
use crate::board::{Grid, Key, Rule, Rules, Shape, Variant, edges};
use crate::shuffle::below;
use filler::Filler;

/// How often a search for a full grid starts over. Some regions have none, and others are soon drawn.
const ROUNDS: u32 = 4096;
const ROUNDS_FOR_REGIONS: u32 = 2;

pub(super) struct Setter {
    shape: Shape,
    variant: Variant,
    joints: cages::Joints,
    /// The rules that the names say, and the search that keeps them within boxes.
    named: Arc<Rules>,
    filler: Filler,
}

impl Setter {
    /// Fails with the reason if the names do not fit the shape.
    pub(super) fn new(shape: Shape, variant: Variant, symmetry: Symmetry) -> Result<Self, String> {
        let named = Rules::named(shape, variant.named())?;
        Ok(Self {
            shape,
            variant,
            joints: cages::joints(shape, symmetry),
            filler: Filler::new(shape, &named),
            named,
        })
    }

    /// A full grid with its rules, unless this draw has had no luck.
    pub(super) fn draw(&self, rng: &mut Stream) -> Option<Grid> {
        let Self { shape, variant, .. } = *self;
        let (grid, regions) = match variant.has(Variant::JIGSAW) {
            true => self.jigsaw(rng).map(|(grid, regions)| (grid, Some(regions)))?,
            false => (self.within_boxes(rng)?, None),
        };
        if variant == variant.named() {
            return Some(grid.under(Some(Arc::clone(&self.named))));
        }
        let mut list = self.named.list.clone();
        if variant.has(Variant::KILLER) {
            list.extend(cages::draw(&grid, &self.joints, rng));
        }
        list.extend(lines::draw(&grid, variant, rng)?);
        if variant.has(Variant::KROPKI) {
            list.extend(dots(&grid, rng));
        }
        Some(grid.under(Some(Rules::new(shape, regions, list).ok()?.1.into())))
    }

    fn within_boxes(&self, rng: &mut Stream) -> Option<Grid> {
        match self.shape {
            shape if !shape.is_supported() || !self.named.list.is_empty() => {
                self.filler.fill(ROUNDS, rng)
            }

            shape => Some(fill::random_grid(shape, rng)),
        }
    }

    /// Few regions can be filled in a large grid, or under tight rules. So there the digits come first, and the regions keep them.
    fn jigsaw(&self, rng: &mut Stream) -> Option<(Grid, Vec<u8>)> {
        let shape = self.shape;
        let is_tight = self
            .named
            .list
            .iter()
            .any(|rule| matches!(rule.key, Key::AntiKnight | Key::NonConsecutive));
        if shape.box_rows() > 1 && (shape.size() > 9 || shape.size() == 9 && is_tight) {
            let grid = self.within_boxes(rng)?;
            return regions::draw(shape, Some(grid.cells()), rng).map(|regions| (grid, regions));
        }
        let rules =
            Rules { regions: Some(regions::draw(shape, None, rng)?), ..Rules::clone(&self.named) };
        Some((Filler::new(shape, &rules).fill(ROUNDS_FOR_REGIONS, rng)?, rules.regions?))
    }
}

/// Every dot that the digits allow, and the rules that say so.
fn dots(grid: &Grid, rng: &mut Stream) -> Vec<Rule> {
    let dot = |edge: [u8; 2]| {
        let [a, b] = edge.map(|cell| grid.cells()[usize::from(cell)]);
        match (a.abs_diff(b) == 1, a.max(b) == 2 * a.min(b)) {
            (false, false) => None,
            (true, is_both) if !is_both || below(rng, 2) == 0 => {
                Some(Rule::new(Key::Difference, edge.into(), 1))
            }
            _ => Some(Rule::new(Key::Ratio, edge.into(), 2)),
        }
    };
    let no_others =
        [Key::NonConsecutive, Key::NoOtherRatio].map(|key| Rule::new(key, Vec::new(), 0));
    edges(grid.shape().size()).filter_map(dot).chain(no_others).collect()
}
