//! What a book calls a kind of puzzle, and how it states the rules.

use serde::{Deserialize, Serialize};

use super::design::Design;
use crate::board::{Key, Rules, Shape, Variant, symbol};
use crate::format::write::figures::has_usual_value;

/// Puzzles of one kind have the same size, and the same words state their rules.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PuzzleKind {
    pub(super) size: usize,
    /// For each rule, the key of its name among the book's words. With `-rules` after it, that is
    /// the key of its sentence. The first is the rule for rows, columns and boxes.
    keys: Vec<String>,
}

/// The first key of a puzzle with the usual boxes, whose sentence has the key `rules`.
const BOXES: &str = "";

impl PuzzleKind {
    pub(super) fn of(shape: Shape, rules: &Rules) -> Self {
        let has = |key| rules.of(key).next().is_some();
        let dots = || rules.of(Key::Difference).chain(rules.of(Key::Ratio));
        let (all_white, all_black) = (has(Key::NonConsecutive), has(Key::NoOtherRatio));
        let is_kropki = dots().next().is_some() || all_black;
        let is_windoku = has(Key::ExtraRegion)
            && (Variant::WINDOKU.rules(shape))
                .is_ok_and(|windows| windows.iter().eq(rules.of(Key::ExtraRegion)));
        let first = match rules.regions {
            Some(_) => "jigsaw",
            None if shape.box_rows() == 1 => "no-box",
            None => BOXES,
        };
        let keys = [
            (first, true),
            ("x", has(Key::FallingDiagonal) || has(Key::RisingDiagonal)),
            (if is_windoku { "windoku" } else { "extra-regions" }, has(Key::ExtraRegion)),
            ("anti-knight", has(Key::AntiKnight)),
            ("anti-king", has(Key::AntiKing)),
            ("disjoint", has(Key::Disjoint)),
            ("non-consecutive", all_white && !is_kropki),
            ("killer", has(Key::Cage)),
            ("thermo", has(Key::Thermometer)),
            ("arrow", has(Key::Arrow)),
            ("kropki", is_kropki),
            ("numbered-dot", dots().any(|dot| !has_usual_value(dot.key, dot.value))),
            ("all-dots", all_white && all_black),
            ("all-white-dots", is_kropki && all_white && !all_black),
            ("all-black-dots", all_black && !all_white),
        ];
        let keys = keys.into_iter().filter(|&(_, applies)| applies).map(|(key, _)| key.into());
        Self { size: shape.size(), keys: keys.collect() }
    }

    pub(super) fn is_variant(&self) -> bool {
        self.keys != [BOXES]
    }

    /// The names of its variants, and its size unless that is 9x9.
    pub(super) fn names(&self, design: &Design) -> Vec<String> {
        let size = (self.size != 9).then(|| format!("{0}×{0}", self.size));
        self.keys.iter().map(|key| design.word(key).to_owned()).chain(size).collect()
    }

    pub(super) fn rules(&self, design: &Design) -> String {
        let sentences = self.keys.iter().map(|key| match key.as_str() {
            BOXES => design.word("rules"),
            _ => design.word(&format!("{key}-rules")),
        });
        let digits = match (self.size, char::from(symbol(self.size as u8))) {
            (..10, last) => format!("1–{last}"),
            (10, _) => "1–9, A".into(),
            (_, last) => format!("1–9, A–{last}"),
        };
        let sentences = Vec::from_iter(sentences.filter(|it| !it.is_empty()));
        sentences.join(" ").replace("{digits}", &digits)
    }
}
