//! The names of variants, and the rules that some of them say in full.

use std::fmt;
use std::str::FromStr;

use super::rule::{Key, Rule};
use crate::board::Shape;

/// Each name, and the keys of its rules. Those with no keys need data, such as cages.
const NAMES: [(&str, &[Key]); 11] = [
    ("x", &[Key::FallingDiagonal, Key::RisingDiagonal]),
    ("windoku", &[Key::ExtraRegion]),
    ("anti-knight", &[Key::AntiKnight]),
    ("anti-king", &[Key::AntiKing]),
    ("disjoint", &[Key::Disjoint]),
    ("non-consecutive", &[Key::NonConsecutive]),
    ("jigsaw", &[]),
    ("killer", &[]),
    ("thermo", &[]),
    ("arrow", &[]),
    ("kropki", &[]),
];
const ALIASES: [(&str, &str); 7] = [
    ("diagonal", "x"),
    ("sudoku-x", "x"),
    ("x-sudoku", "x"),
    ("hyper", "windoku"),
    ("disjoint-groups", "disjoint"),
    ("irregular", "jigsaw"),
    ("thermometer", "thermo"),
];
const CLASSIC: &str = "classic";

/// Some kinds of rule, parsed from their names with commas between them. The default is `classic`.
///
/// `x`, `windoku`, `anti-knight`, `anti-king`, `disjoint` and `non-consecutive` say their rules in full.
/// `jigsaw`, `killer`, `thermo`, `arrow` and `kropki` need data, which a
/// [`Generator`](crate::Generator::variant) draws for each puzzle.
///
/// ```
/// use gridmill::Grid;
///
/// let empty: Grid = "................".parse()?;
/// let with_diagonals = empty.with_variant("x".parse()?)?;
/// assert_eq!(with_diagonals.to_string(), "x:................");
/// assert_eq!(with_diagonals.solutions().count(), 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Variant(u16);

impl Variant {
    /// No rule but those of rows, columns and boxes.
    pub const CLASSIC: Self = Self(0);
    pub(crate) const WINDOKU: Self = Self(1 << 1);
    pub(crate) const DISJOINT: Self = Self(1 << 4);
    pub(crate) const NON_CONSECUTIVE: Self = Self(1 << 5);
    pub(crate) const JIGSAW: Self = Self(1 << 6);
    pub(crate) const KILLER: Self = Self(1 << 7);
    pub(crate) const THERMO: Self = Self(1 << 8);
    pub(crate) const ARROW: Self = Self(1 << 9);
    pub(crate) const KROPKI: Self = Self(1 << 10);

    /// Fails unless the names say all of the rules, so that they can be put on any grid.
    pub fn check_named(self) -> Result<Self, ParseVariantError> {
        match self.members().find(|(_, keys)| keys.is_empty()) {
            Some((name, _)) => Err(ParseVariantError::NeedsData(name)),
            None => Ok(self),
        }
    }

    /// Those of its names that say their rules in full.
    pub(crate) fn named(self) -> Self {
        Self(self.0 % Self::JIGSAW.0)
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has all the names of `other`.
    pub(crate) fn has(self, other: Self) -> bool {
        self.and(other) == self
    }

    /// The most that `rules` could amount to.
    pub(super) fn among(rules: &[Rule]) -> Self {
        let has = |key: &Key| rules.iter().any(|rule| rule.key == *key);
        Self((0..).zip(NAMES).map(|(bit, (_, keys))| u16::from(keys.iter().all(has)) << bit).sum())
            .named()
    }

    fn members(self) -> impl Iterator<Item = (&'static str, &'static [Key])> {
        (0..).zip(NAMES).filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, member)| member)
    }

    /// The rules that the names say.
    pub(crate) fn rules(self, shape: Shape) -> Result<Vec<Rule>, String> {
        let (size, side, mut rules) = (shape.size(), shape.box_rows(), Vec::new());
        for &key in self.members().flat_map(|(_, keys)| keys) {
            if key != Key::ExtraRegion {
                rules.push(Rule::new(key, Vec::new(), 0));
                continue;
            } else if side != shape.box_columns() {
                return Err(format!("windoku needs square boxes, and these are {shape}"));
            }
            // A gap of one cell surrounds each window.
            let starts = || (1..size - side).step_by(side + 1);
            for corner in starts().flat_map(|top| starts().map(move |left| top * size + left)) {
                let cells = (0..size).map(|at| (corner + at / side * size + at % side) as u8);
                rules.push(Rule::new(key, cells.collect(), 0));
            }
        }
        Ok(rules)
    }

    /// Whether a word is a name, or so like one that it is no mere label.
    #[cfg(feature = "batch")]
    pub(crate) fn may_be_word(word: &[u8]) -> bool {
        let starts = |start: &str| {
            word.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
        };
        Self::of_word(word).is_some_and(|own| own != Self::CLASSIC)
            || NAMES.iter().filter_map(|(name, _)| name.get(..5)).any(starts)
    }

    /// Letter case does not matter, nor does the hyphen in a name.
    pub(crate) fn of_word(word: &[u8]) -> Option<Self> {
        let is_letter = |byte: &&u8| !b"-_ ".contains(byte);
        let spells = |name: &str| {
            word.iter().filter(is_letter).map(u8::to_ascii_lowercase).eq(name
                .as_bytes()
                .iter()
                .filter(is_letter)
                .copied())
        };
        let bit = NAMES.iter().position(|(name, _)| spells(name)).or_else(|| {
            let (_, usual) = ALIASES.iter().find(|(alias, _)| spells(alias))?;
            NAMES.iter().position(|(name, _)| name == usual)
        });
        bit.map(|bit| Self(1 << bit)).or_else(|| spells(CLASSIC).then_some(Self::CLASSIC))
    }
}

/// Why some names will not do as a [`Variant`].
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParseVariantError {
    /// No variant has this name.
    #[error("there is no variant {0:?}; the names are {names}", names = Variant(u16::MAX).to_string().replace(',', ", "))]
    Unknown(String),
    /// The name leaves open where the regions, the cages, the lines or the dots are.
    #[error(
        "the name {0} does not say the rules in full; give such a puzzle as an f-puzzles object or a link"
    )]
    NeedsData(&'static str),
}

/// Also takes `+` between the names, and a list of them in JSON.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, ParseVariantError> {
        text.split([',', '+']).try_fold(Self::CLASSIC, |all, word| {
            let word = word.trim_matches([' ', '[', ']', '"', '\'']);
            let unknown = || ParseVariantError::Unknown(word.chars().take(30).collect());
            Ok(all.and(Self::of_word(word.as_bytes()).ok_or_else(unknown)?))
        })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Vec::from_iter(self.members().map(|(name, _)| name))[..] {
            [] => f.pad(CLASSIC),
            ref names => f.pad(&names.join(",")),
        }
    }
}
