//! The fixed words of a book, and the user's translations of them.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::error::Error;

/// Each key, and its text in English. The keys of whole sentences end in `rules`.
const ENGLISH: &[(&str, &str)] = &[
    ("puzzle", "Puzzle"),
    ("answers", "Answers"),
    ("contents", "Contents"),
    ("page", "p."),
    ("sudoku", "Sudoku"),
    ("level", "Level"),
    ("easy", "Easy"),
    ("medium", "Medium"),
    ("hard", "Hard"),
    ("expert", "Expert"),
    ("no-solution", "No solution"),
    ("several-solutions", "Several solutions"),
    ("rules", "Put {digits} once in each row, column and box."),
    ("no-box-rules", "Put {digits} once in each row and column."),
    ("jigsaw", "Jigsaw"),
    ("jigsaw-rules", "Put {digits} once in each row, column and outlined region."),
    ("x", "Diagonal"),
    ("x-rules", "No digit repeats on a marked diagonal."),
    ("windoku", "Windoku"),
    ("windoku-rules", "No digit repeats in a shaded window."),
    ("extra-regions", "Extra regions"),
    ("extra-regions-rules", "No digit repeats in a shaded area."),
    ("anti-knight", "Anti-knight"),
    ("anti-knight-rules", "Cells a knight’s move apart differ."),
    ("anti-king", "Anti-king"),
    ("anti-king-rules", "Cells that touch at a corner differ."),
    ("disjoint", "Disjoint groups"),
    ("disjoint-rules", "Cells in the same place of their boxes differ."),
    ("non-consecutive", "Non-consecutive"),
    ("non-consecutive-rules", "Cells that share a side never differ by 1."),
    ("killer", "Killer"),
    ("killer-rules", "Cage digits differ and add up to the sum."),
    ("thermo", "Thermo"),
    ("thermo-rules", "Digits rise from a thermometer’s bulb."),
    ("arrow", "Arrow"),
    ("arrow-rules", "An arrow’s digits add up to its circle."),
    ("kropki", "Kropki"),
    ("kropki-rules", "Digits differ by 1 at a white dot. At a black dot, one is twice the other."),
    ("numbered-dot-rules", "A number in a dot gives another difference or ratio."),
    ("all-dots-rules", "All dots are shown."),
    ("all-white-dots-rules", "All white dots are shown."),
    ("all-black-dots-rules", "All black dots are shown."),
];

/// Translations of the fixed words of a book. They are parsed from a list of `KEY=TEXT` with commas
/// between its items, such as `puzzle=Rätsel,answers=Lösungen,contents=Inhalt`.
///
/// The text of a key that ends in `rules` is a sentence, and may have commas of its own. The error
/// for an unknown key lists all the keys.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Words(pub(crate) BTreeMap<&'static str, String>);

impl Words {
    /// Each key, with its translation or else its English text.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&'static str, &str)> {
        ENGLISH.iter().map(|&(key, english)| (key, self.0.get(key).map_or(english, String::as_str)))
    }
}

impl FromStr for Words {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let mut words: Vec<(&str, String)> = Vec::new();
        for item in list.split(',') {
            match (item.split_once('='), words.last_mut()) {
                (Some((key, text)), _) => words.push((known(key.trim())?, text.into())),
                (None, Some((key, sentence))) if key.ends_with("rules") => {
                    sentence.extend([",", item])
                }
                (None, _) => Err(Error::unworkable(format!(
                    "a word is KEY=TEXT, as in answers=Lösungen, and {item:?} has no ="
                )))?,
            }
        }
        if let Some((key, _)) =
            words.iter().find(|(_, text)| text.replace("{digits}", "").contains('{'))
        {
            return Err(Error::unworkable(format!(
                "in the word {key:?}, only {{digits}} may stand in braces"
            )));
        }
        Ok(Self(words.into_iter().collect()))
    }
}

fn known(key: &str) -> Result<&'static str, Error> {
    let keys = || ENGLISH.iter().map(|&(key, _)| key);
    keys().find(|own| own.eq_ignore_ascii_case(key)).ok_or_else(|| {
        let keys = Vec::from_iter(keys()).join(", ");
        Error::unworkable(format!("there is no word {key:?}; the keys are {keys}"))
    })
}
