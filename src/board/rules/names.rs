//! The rules that a name says in full.

use std::fmt;
use std::str::FromStr;

use super::rule::{Key, Rule};
use crate::board::Shape;

const NAMES: [(&str, &[Key]); 6] = [
    ("x", &[Key::FallingDiagonal, Key::RisingDiagonal]),
    ("windoku", &[Key::ExtraRegion]),
    ("anti-knight", &[Key::AntiKnight]),
    ("anti-king", &[Key::AntiKing]),
    ("disjoint", &[Key::Disjoint]),
    ("non-consecutive", &[Key::NonConsecutive]),
];

/// Some of the rules that need no data: `x`, `windoku`, `anti-knight`, `anti-king`, `disjoint` and
/// `non-consecutive`. They are parsed from their names, with commas between them.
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
pub struct Variant(u8);

impl Variant {
    /// The most that `rules` could amount to.
    pub(super) fn among(rules: &[Rule]) -> Self {
        let has = |key: &Key| rules.iter().any(|rule| rule.key == *key);
        Self((0..).zip(NAMES).map(|(bit, (_, keys))| u8::from(keys.iter().all(has)) << bit).sum())
    }

    fn members(self) -> impl Iterator<Item = (&'static str, &'static [Key])> {
        (0..).zip(NAMES).filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, member)| member)
    }

    pub(in crate::board) fn rules(self, shape: Shape) -> Result<Vec<Rule>, String> {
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
}

/// Text that names no [`Variant`].
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0:?} is no rule that a name says in full; those are {names}", names = Variant(u8::MAX))]
pub struct ParseVariantError(String);

/// Letter case does not matter, nor does the hyphen in a name.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, ParseVariantError> {
        let letters = |name: &'_ str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        text.split(',').try_fold(Self(0), |all, word| {
            let exact = NAMES.iter().position(|(name, _)| *name == word);
            let bit = exact.or_else(|| NAMES.iter().position(|it| letters(it.0) == letters(word)));
            Ok(Self(all.0 | 1 << bit.ok_or_else(|| ParseVariantError(word.trim().into()))?))
        })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.members().map(|(name, _)| name)).join(","))
    }
}
