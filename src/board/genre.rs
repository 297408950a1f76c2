//! Which puzzles can share a search.

use super::Shape;

/// What puzzles must have in common to be searched side by side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub(crate) struct Genre {
    pub(crate) shape: Shape,
    /// They have rules of their own, or a size that only variants have. No classic shortcut holds then.
    pub(crate) is_variant: bool,
}

/// Classic puzzles of that shape.
impl From<Shape> for Genre {
    #[inline(always)]
    fn from(shape: Shape) -> Self {
        Self { shape, is_variant: !shape.is_supported() }
    }
}
