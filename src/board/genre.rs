//! Which puzzles can share a search.

use super::{Rules, Shape, Variant};

/// What puzzles must have in common to be searched side by side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub(crate) struct Genre {
    pub(crate) shape: Shape,
    pub(crate) ruling: Ruling,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub(crate) enum Ruling {
    #[default]
    Classic,
    /// All have these named rules, which only say that digits differ. The lanes can take them.
    Shared(Variant),
    /// Each has rules of its own, or a size that only variants have.
    Own,
}

impl Genre {
    /// That of a [`Board`](super::Board).
    pub(crate) const CLASSIC: Self = Self { shape: Shape::CLASSIC, ruling: Ruling::Classic };

    /// The sizes that have a canonical form.
    pub(crate) const CANONICAL_SIZES: &[usize] = &[4, 6, 9];

    #[inline]
    pub(crate) fn of(shape: Shape, rules: Option<&Rules>) -> Self {
        rules.map_or(shape.into(), |rules| match rules.names {
            Some(names) => Self::of_variant(shape, names),
            None => Self { shape, ruling: Ruling::Own },
        })
    }

    #[inline]
    pub(crate) fn of_variant(shape: Shape, variant: Variant) -> Self {
        let only_differ = variant == variant.named() && !variant.has(Variant::NON_CONSECUTIVE);
        match variant {
            Variant::CLASSIC => shape.into(),
            _ if only_differ && shape.is_supported() => {
                Self { shape, ruling: Ruling::Shared(variant) }
            }
            _ => Self { shape, ruling: Ruling::Own },
        }
    }

    /// No classic shortcut holds for a variant.
    #[inline(always)]
    pub(crate) fn is_variant(self) -> bool {
        self.ruling != Ruling::Classic
    }

    pub(crate) fn has_canonical_form(self) -> bool {
        !self.is_variant() && Self::CANONICAL_SIZES.contains(&self.shape.size())
    }

    /// No such puzzle with fewer clues has one solution.
    pub(crate) fn fewest_clues(self) -> usize {
        if self.is_variant() { 0 } else { self.shape.fewest_clues() }
    }
}

/// Puzzles of that shape with no rules but its own.
impl From<Shape> for Genre {
    #[inline(always)]
    fn from(shape: Shape) -> Self {
        Self { shape, ruling: if shape.is_supported() { Ruling::Classic } else { Ruling::Own } }
    }
}
