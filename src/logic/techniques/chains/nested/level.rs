//! The kinds of chain that a survey can look for, and the help that each may use.

use crate::logic::{Rating, Technique};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Level {
    /// Static chains that start from a choice with two members.
    Plain,
    /// Static chains that start from a choice with more than two members.
    Multiple,
    Dynamic,
    /// From here on, a chain may use locked candidates, pairs and X-wings.
    Plus,
    WithPlain,
    WithMultiple,
    WithDynamic,
    WithNested,
}

impl Level {
    /// The levels that a step's outermost chains can have, in the order of the scale.
    pub(super) const OUTER: [Self; 6] = [
        Self::Dynamic,
        Self::Plus,
        Self::WithPlain,
        Self::WithMultiple,
        Self::WithDynamic,
        Self::WithNested,
    ];

    /// The levels of its inner chains, in the order in which they are tried.
    pub(super) fn inner(self) -> &'static [Self] {
        match self {
            Self::Plain | Self::Multiple | Self::Dynamic | Self::Plus => &[],
            Self::WithPlain => &[Self::Plain],
            Self::WithMultiple => &[Self::Plain, Self::Multiple],
            Self::WithDynamic => &[Self::Dynamic],
            Self::WithNested => &[Self::Dynamic, Self::WithPlain],
        }
    }

    pub(super) fn is_static(self) -> bool {
        self < Self::Dynamic
    }

    /// Whether a branch that was followed at an `earlier` level can be continued at this one, with
    /// no need to start again.
    pub(super) fn continues(self, earlier: Self) -> bool {
        self.is_static() == earlier.is_static() && self.inner().starts_with(earlier.inner())
    }

    /// The technique of a whole step.
    pub(super) fn technique(self) -> Technique {
        match self {
            Self::Plain | Self::Multiple | Self::Dynamic => Technique::DynamicChains,
            Self::Plus => Technique::DynamicChainsPlus,
            _ => Technique::NestedChains,
        }
    }

    /// The rating of a proof with so many nodes.
    pub(super) fn rating(self, nodes: u32) -> Rating {
        Rating([70, 80, 85, 90, 95, 100, 105, 110][self as usize]).for_length(nodes as usize)
    }
}
