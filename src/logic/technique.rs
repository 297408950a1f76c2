//! The names of the techniques, and the lowest rating of each.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Rating;

macro_rules! techniques {
    ($($variant:ident = $tenths:expr, $name:literal, $summary:literal;)*) => {
        /// A way to deduce something. The classic ones come first, in the order in which they are tried.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)*
        }

        impl Technique {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that the command writes, such as `hidden single`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The rating of its cheapest steps.
            pub(crate) const fn base(self) -> Rating {
                match self { $(Self::$variant => Rating($tenths),)* }
            }
        }
    };
}

techniques! {
    LastCell = 10, "last cell", "A unit has one empty cell.";
    HiddenSingle = 12, "hidden single", "A digit has one place in a unit.";
    DirectPointing = 17, "direct pointing", "Pointing that at once leaves a hidden single.";
    DirectClaiming = 19, "direct claiming", "Claiming that at once leaves a hidden single.";
    DirectHiddenPair = 20, "direct hidden pair", "A hidden pair that leaves a hidden single.";
    NakedSingle = 23, "naked single", "A cell has one candidate.";
    DirectHiddenTriple = 25, "direct hidden triple", "A hidden triple that leaves a hidden single.";
    Pointing = 26, "pointing", "In a box, a digit's places lie in one line.";
    Claiming = 28, "claiming", "In a line, a digit's places lie in one box.";
    NakedPair = 30, "naked pair", "Two cells of a unit have two candidates between them.";
    XWing = 32, "X-wing", "In two lines, a digit's places lie in two crossing lines.";
    HiddenPair = 34, "hidden pair", "Two digits have two places between them in a unit.";
    NakedTriple = 36, "naked triple", "A naked pair with three cells.";
    Swordfish = 38, "swordfish", "An X-wing with three lines.";
    HiddenTriple = 40, "hidden triple", "A hidden pair with three digits.";
    XyWing = 42, "XY-wing", "Either digit of a cell puts one digit in one of two peers.";
    XyzWing = 44, "XYZ-wing", "An XY-wing whose middle cell may hold that digit itself.";
    UniqueRectangle = 45, "unique rectangle", "Four cells must not be able to swap two digits.";
    UniqueLoop = 46, "unique loop", "A unique rectangle with six cells or more.";
    NakedQuad = 50, "naked quad", "A naked pair with four cells.";
    Jellyfish = 52, "jellyfish", "An X-wing with four lines.";
    HiddenQuad = 54, "hidden quad", "A hidden pair with four digits.";
    Bug = 56, "BUG", "The bivalue universal grave: not every choice may be one of two.";
    AlignedPairExclusion = 62, "aligned pair exclusion", "Two cells must not empty a peer.";
    XCycle = 65, "X-cycle", "A closed chain on one digit.";
    YCycle = 65, "Y-cycle", "A closed chain through cells with two candidates.";
    ForcingXChain = 66, "forcing X-chain", "A chain on one digit that refutes its own start.";
    MixedCycle = 70, "mixed cycle", "A closed chain through both cells and units.";
    ForcingChain = 70, "forcing chain", "A chain that refutes its own start.";
    AlignedTripleExclusion = 75, "aligned triple exclusion", "Three cells must not empty a peer.";
    Nishio = 75, "nishio", "A dynamic chain on one digit that ends in a contradiction.";
    CellForcingChains = 80, "cell forcing chains", "A cell's candidates all lead to one result.";
    RegionForcingChains = 80, "region forcing chains", "So do a digit's places in a unit.";
    DynamicChains = 85, "dynamic chains", "Chains that build on their own eliminations.";
    DynamicChainsPlus = 90, "dynamic chains plus", "The same, with locking, pairs and X-wings.";
    NestedChains = u8::MAX, "nested chains", "Dynamic chains with other chains inside.";
    HarderChains = u8::MAX, "harder chains", "Chains that cost too much at this size, or among sums.";
    CageRemainder = 13, "cage remainder", "A killer cage has one empty cell.";
    CageSets = 14, "cage sets", "Only some sets of digits make a cage's sum.";
    Rule = 14, "rule", "A line, a dot or another rule of a variant rules out candidates.";
    CageDigit = 15, "cage digit", "Every set that a cage can hold has some digit.";
    InniesAndOuties = 15, "innies and outies", "Whole units, less their cages, leave a sum.";
    Guess = 0, "guess", "A search tries a digit.";
    Contradiction = 0, "contradiction", "A search finds that its guesses leave no solution.";
    Backtrack = 0, "backtrack", "A search takes back its last guess, and rules that digit out.";
    Mistake = 0, "mistake", "A hint finds a wrong digit, or pencilmarks that lack the right one.";
    Reveal = 0, "reveal", "No technique finds a step, so a hint gives a digit of the solution.";
}

impl Technique {
    /// All but the moves of a search or a hint, which have no rating.
    fn on_the_scale() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|technique| technique.base() > Rating::ZERO)
    }

    /// A range that holds the ratings of all its steps.
    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let highest = match self {
            Self::HiddenSingle => Rating(15),
            Self::UniqueRectangle | Self::UniqueLoop | Self::Bug => Rating(61),
            Self::CageSets => Rating(29),
            Self::CageDigit => Rating(31),
            Self::InniesAndOuties => Rating(47),
            Self::HarderChains => return Self::XCycle.base().or_more()..=Rating::NESTED,
            _ if (Self::XCycle..=Self::NestedChains).contains(&self) => Rating::NESTED,
            _ => self.base(),
        };
        self.base()..=highest
    }
}

/// Text that names no [`Technique`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("expected one of {}", Technique::on_the_scale().map(|each| typed(each.name())).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseTechniqueError;

/// Takes a [name](Technique::name) in any case, with or without `-` for each space.
///
/// ```
/// assert_eq!("Naked-Pair".parse(), Ok(gridmill::logic::Technique::NakedPair));
/// ```
impl FromStr for Technique {
    type Err = ParseTechniqueError;

    fn from_str(text: &str) -> Result<Self, ParseTechniqueError> {
        let is_named = |technique: &Self| typed(technique.name()) == typed(text);
        Self::on_the_scale().find(is_named).ok_or(ParseTechniqueError)
    }
}

/// A name as it is easiest to type.
fn typed(name: &str) -> String {
    name.to_ascii_lowercase().replace([' ', '_'], "-")
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Rating {
    /// Whether a puzzle with an empty cell can have a rating in this range.
    pub(crate) fn occurs_in(ratings: &RangeInclusive<Self>, has_sums: bool) -> bool {
        // These are the ratings that steps reach above their technique's base, such as with a set
        // or a long chain. Direct claiming is left out, since direct pointing always comes first.
        let spans = [15..=15, 45..=54, 56..=62, 65..=u8::MAX].into_iter();
        let spans = spans.chain(has_sums.then_some(13..=47)).flatten().map(Self);
        let techniques = Technique::ALL[..=Technique::NestedChains as usize]
            .iter()
            .filter(|&&technique| technique != Technique::DirectClaiming);
        techniques
            .map(|technique| technique.base())
            .chain(spans)
            .any(|rating| ratings.contains(&rating))
    }
}
