//! A grid with rules of its own, and the texts that spell one.

use std::sync::Arc;

use super::{Grid, GridError};
use crate::board::Shape;
use crate::board::rules::{self, Rules, Variant};

impl Grid {
    /// The same cells, under the rules of `variant` as well as those that the grid has. Its names must
    /// [say them in full](Variant::check_named).
    pub fn with_variant(&self, variant: Variant) -> Result<Self, GridError> {
        variant.check_named().map_err(|error| GridError::rules(error.to_string()))?;
        let own = match &self.rules {
            _ if variant == Variant::CLASSIC => return Ok(self.clone()),
            Some(own) => own,
            None => {
                return Ok(
                    self.under(Some(Rules::named(self.shape, variant).map_err(GridError::rules)?))
                );
            }
        };
        let mut added = variant.rules(self.shape).map_err(GridError::rules)?;
        added.retain(|rule| !own.list.contains(rule));
        if added.is_empty() {
            return Ok(self.clone());
        }
        let list = [&own.list[..], &added].concat();
        let (_, all) =
            Rules::new(self.shape, own.regions.clone(), list).map_err(GridError::rules)?;
        let source = own.source.as_ref().map(|source| source.extended(self.shape, added));
        Ok(self.under(Some(Rules { source, ..all }.into())))
    }

    /// The same cells, with no rules but those of rows, columns and boxes.
    #[must_use]
    pub fn without_rules(&self) -> Self {
        self.under(None)
    }

    #[inline]
    pub(crate) fn under(&self, rules: Option<Arc<Rules>>) -> Self {
        Self { shape: self.shape, inline: self.inline, boxed: self.boxed.clone(), rules }
    }

    #[cfg(feature = "batch")]
    #[inline]
    pub(crate) fn set_rules(&mut self, rules: Option<Arc<Rules>>) {
        self.rules = rules;
    }

    /// The solution in the f-puzzles object that it was read from, unchecked.
    #[cfg(feature = "batch")]
    pub(crate) fn stated_solution(&self) -> Option<Result<Self, GridError>> {
        Some(Self::from_cells(self.shape, &self.rules.as_ref()?.source.as_ref()?.solution()?))
    }

    /// Whether the grid has rules of its own, such as diagonals, cages or regions in place of boxes.
    #[inline]
    pub fn has_rules(&self) -> bool {
        self.rules.is_some()
    }

    /// The puzzle as an f-puzzles object, on one line. One that was read from an object keeps its
    /// title and its drawings.
    pub fn to_fpuzzles(&self) -> String {
        rules::to_json(self.shape, self.cells(), self.rules.as_deref().unwrap_or(&Rules::NONE))
    }

    /// An address that opens the puzzle in f-puzzles.
    pub fn to_link(&self) -> String {
        rules::to_link(&self.to_fpuzzles())
    }

    #[inline]
    pub(crate) fn rules(&self) -> Option<&Arc<Rules>> {
        self.rules.as_ref()
    }

    /// `None` unless the text is an f-puzzles object, a link or a Solo game ID.
    pub(super) fn from_variant_text(text: &str) -> Option<Result<Self, GridError>> {
        let parts = if text.starts_with('{') {
            rules::from_json(text)
        } else if rules::is_link(text) {
            rules::from_link(text).and_then(|object| rules::from_json(&object))
        } else if rules::is_solo(text) {
            rules::from_solo(text)
        } else {
            return None;
        };
        Some(parts.map_err(GridError::rules).and_then(Self::from_parts))
    }

    fn from_parts((shape, cells, rules): (Shape, Vec<u8>, Rules)) -> Result<Self, GridError> {
        // Drawings may stand for a rule. At a size that only variants have, the cells alone could not
        // be read back.
        let is_classic = rules == Rules::NONE && shape.is_supported() && !rules.has_drawings();
        let rules = (!is_classic).then(|| rules.into());
        Ok(Self { rules, ..Self::from_cells(shape, &cells)? })
    }
}
