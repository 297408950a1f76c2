//! A grid with rules of its own, and the texts that spell one.

use std::sync::Arc;

use super::{Grid, GridError};
use crate::board::Shape;
use crate::board::rules::{self, Rules, Variant};

impl Grid {
    /// The same cells, under the rules of `variant` as well as those that the grid has.
    pub fn with_variant(&self, variant: Variant) -> Result<Self, GridError> {
        let added = variant.rules(self.shape).map_err(GridError::rules)?;
        let own = self.rules.as_deref().cloned().unwrap_or(Rules::NONE);
        let source = own.source.and_then(|text| rules::extended(&text, self.shape.size(), &added));
        let list = own.list.into_iter().chain(added).collect();
        let (shape, all) = Rules::new(self.shape, own.regions, list).map_err(GridError::rules)?;
        Self::from_parts((shape, self.cells().into(), Rules { source, ..all }))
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
        let rules = (rules != Rules::NONE).then(|| rules.into());
        Ok(Self { rules, ..Self::from_cells(shape, &cells)? })
    }
}
