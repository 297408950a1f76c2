//! Each rule by itself, for those who must say which rule takes a candidate away.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, u16x16};

use super::bits::{Bits, up_to};
use super::constraint::Demand;
use super::model::Model;
use super::translate::Translation;
use crate::board::{IndexSet, Key, Rule, Rules, Shape};

/// The rules of a puzzle, other than its cages and those that only say that digits differ.
pub(crate) struct SeparateRules {
    model: Model,
    parts: Vec<RulePart>,
}

/// One rule, or what a rule for the whole grid says about one cell and its neighbours.
struct RulePart {
    key: Key,
    value: u16,
    cells: Vec<u8>,
    /// For each of the cells.
    allowed: Vec<u16>,
    constraints: Range<usize>,
}

impl SeparateRules {
    pub(crate) fn new(shape: Shape, rules: &Rules) -> Self {
        let (mut all, mut parts) = (Translation::new(shape, rules, false), Vec::new());
        let any = up_to(shape.size() as i32);
        for rule in rules.list.iter().filter(|rule| rule.key != Key::Cage) {
            let first = all.model.constraints.len();
            all.model.allowed.fill(any);
            all.constraints(rule);
            all.neighbours(std::slice::from_ref(rule));
            all.unmarked_edges(|key| key == rule.key);
            all.model.gather_arcs();
            let own = first..all.model.constraints.len();
            match rule.cells.is_empty() {
                true => parts.extend(own.map(|at| RulePart::new(rule, at..at + 1, &all.model))),
                false => parts.push(RulePart::new(rule, own, &all.model)),
            }
        }
        parts.retain(|part| {
            !part.constraints.is_empty() || part.allowed.iter().any(|&it| it != any)
        });
        all.model.domains.expand_peers(shape.cell_count());
        Self { model: all.model, parts }
    }

    /// The kind, the value and the cells of each part.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (Key, u16, &[u8])> {
        self.parts.iter().map(|part| (part.key, part.value, &part.cells[..]))
    }

    /// Takes from the `masks` of a part's cells what it rules out. False if it cannot be kept.
    pub(crate) fn narrow(&mut self, part: usize, masks: &mut [u16]) -> bool {
        let (RulePart { cells, allowed, constraints, .. }, simd) =
            (&self.parts[part], Fallback::new());
        let Model { domains, constraints: all, tables, .. } = &mut self.model;
        let mut room = [[u16x16::splat(simd, 0); 16]; 2];
        masks.iter_mut().zip(allowed).for_each(|(mask, allowed)| *mask &= allowed);
        loop {
            for (&cell, &mask) in cells.iter().zip(&*masks) {
                domains.masks.cells()[usize::from(cell)] = mask;
            }
            let mut own = all[constraints.clone()].iter();
            if masks.contains(&0)
                || own.any(|it| it.filter(simd, tables, &mut room, domains).is_err())
            {
                return false;
            }
            let left = || cells.iter().map(|&cell| domains.get(cell));
            if left().eq(masks.iter().copied()) {
                return true;
            }
            masks.iter_mut().zip(left()).for_each(|(mask, left)| *mask = left);
        }
    }
}

impl RulePart {
    fn new(rule: &Rule, constraints: Range<usize>, model: &Model) -> Self {
        let any = up_to(model.size as i32);
        let mut cells = Bits::of(&rule.cells);
        (0..=u8::MAX)
            .zip(&model.allowed)
            .filter(|it| *it.1 != any)
            .for_each(|it| cells.insert(it.0.into()));
        for constraint in &model.constraints[constraints.clone()] {
            cells |= Bits::of(&constraint.cells);
            if let Demand::Pairs(arcs) = &constraint.demand {
                arcs.iter().for_each(|arc| cells.insert(arc.to.into()));
            }
        }
        let cells = cells.members();
        let allowed = cells.iter().map(|&cell| model.allowed[usize::from(cell)]).collect();
        Self { key: rule.key, value: rule.value, cells, allowed, constraints }
    }
}
