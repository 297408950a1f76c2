//! Notices rules that are in no form that can be read, so that their puzzle is not solved without them.

use crate::board::{Grid, Shape, Variant};
use crate::format::Flaw;
use crate::format::boxes::shapes_of;
use crate::format::read::board::{Notation, names_apart};
use crate::format::read::row::Value;

/// The fields that mean rules, without an `s` at their end. What they hold must be known to be classic.
const RULE_FIELDS: &str = "variant varianttype variantname rule ruleset extrarule constraint extraconstraint \
    cage killercage region area regionmap jigsaw thermo thermometer kropki diagonal windoku antiknight antiking \
    nonconsecutive disjointgroup visualelement fpuzzle";

/// Everyday words, which mean rules only if they hold a list.
const LIST_FIELDS: &str = "arrow odd even oddcell evencell minimum maximum difference ratio xv negative clone palindrome \
    renban whisper regionsumline betweenline littlekillersum sandwichsum extraregion quadruple inequalitie";

/// The fields that say what a record is, and so mean rules only if they name a variant.
const KIND_FIELDS: &str = "type kind mode puzzletype sudokutype gametype";

/// The fields whose words may [name a variant](variant_named).
const TEXT_FIELDS: &str = "title category task instruction system systemprompt prompt question";

const VARIANT_WORDS: &str = "killer cage jigsaw irregular diagonal windoku hyper knight antiknight \
    king antiking thermo thermometer kropki sandwich arrow consecutive even odd dot sum";

const CLASSIC_WORDS: &str = "classic standard normal regular vanilla plain basic none null false no \
    sudoku row column col box boxe block subgrid square name type rule apply unique 0 4x4 6x6 9x9 16x16 3x3";

pub(super) const NO_JSON: &str =
    "the field fpuzzles must be JSON text, such as json.dumps gives, or a link";

fn is_among(word: &[u8], list: &str) -> bool {
    let singular = word.strip_suffix(b"s").or(word.strip_suffix(b"S")).unwrap_or(word);
    list.split(' ').any(|known| singular.eq_ignore_ascii_case(known.as_bytes()))
}

/// Of a JSON path such as `constraints.cages`, any part counts. `killerCages` is `killer_cages`.
fn has_name(name: &[u8], list: &str) -> bool {
    name.split(|&byte| byte == b'.').any(|part| {
        let word: Vec<u8> = part.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
        is_among(word.strip_prefix(b"is").unwrap_or(&word), list)
    })
}

pub(crate) fn is_rule_name(name: &[u8]) -> bool {
    name.iter().any(u8::is_ascii_alphabetic)
        && [RULE_FIELDS, LIST_FIELDS, KIND_FIELDS].iter().any(|list| has_name(name, list))
}

pub(super) fn may_name_variant(name: &[u8]) -> bool {
    has_name(name, TEXT_FIELDS)
}

/// The names in a column `variant`, if they say their rules in full.
pub(super) fn names_in(value: Value<'_>) -> Option<Variant> {
    str::from_utf8(&value.text()).ok()?.parse::<Variant>().ok()?.check_named().ok()
}

/// Whether a field only describes the rules that `grid` has.
pub(super) fn describes(name: &[u8], value: Value<'_>, grid: &Grid) -> bool {
    let (Some(rules), text) = (grid.rules(), value.text()) else { return false };
    let mut words = text.split(|byte| !byte.is_ascii_alphanumeric()).chain([name]);
    let is_data = text.starts_with(b"[") && !has_name(name, "variant")
        || has_name(name, "region area regionmap");
    let is_known = |word: &[u8], names: Variant| match variant_of_word(word) {
        Some(own) => names.has(own),
        None => !is_among(word, VARIANT_WORDS),
    };
    !is_data
        && rules
            .names
            .is_none_or(|names| rules.source.is_some() || words.all(|word| is_known(word, names)))
}

fn variant_of_word(word: &[u8]) -> Option<Variant> {
    let singular = word.strip_suffix(b"s").unwrap_or(word);
    Variant::of_word(singular)
        .or_else(|| Variant::of_word(&[b"anti", singular].concat()))
        .or_else(|| Variant::of_word(&[b"non", singular].concat()))
}

/// Why a record with this field is no classic puzzle, if it is none.
pub(crate) fn variant_in(name: &[u8], value: Value<'_>, notation: &Notation) -> Option<Flaw> {
    let text = value.text();
    let words = || text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let has = |list: &str| words().any(|word| is_among(word, list));
    let is_known = names_in(value).is_some_and(|names| notation.variant.has(names));
    let is_classic = if is_known || words().all(|word| is_among(word, CLASSIC_WORDS)) {
        true
    } else if has_name(name, "region area regionmap") {
        // A few words are a place on Earth.
        let labels: Vec<&[u8]> = words().collect();
        let letters: Vec<&[u8]> = words().flat_map(|word| word.chunks(1)).collect();
        !text.contains(&b'[')
            && letters.len() < 36
            && !(letters.len() == 16 && labels.len() % 3 == 1)
            || [labels, letters].iter().any(|map| are_boxes(map) || lists_boxes(map))
    } else if has_name(name, RULE_FIELDS) {
        let is_sentence = value.string().is_some() && !text.starts_with(b"[");
        is_sentence && has("row") && has("column") && !has(VARIANT_WORDS)
    } else if has_name(name, LIST_FIELDS) {
        !text.starts_with(b"[")
    } else {
        let names_one = has(VARIANT_WORDS) || has("sudoku") && has("x");
        !names_one && !notation.grid(value).is_ok_and(|grid| is_region_map(&grid))
    };
    let shown = || String::from_utf8_lossy(&text).chars().take(24).collect::<String>();
    (!is_classic).then(|| match String::from_utf8_lossy(name) {
        name if has_name(name.as_bytes(), "fpuzzle") => Flaw::Rules(NO_JSON.into()),
        name if !is_rule_name(name.as_bytes()) => Flaw::Variant("jigsaw".into()),
        name if text.len() > 24 => Flaw::Variant(format!("in the field {name:?}")),
        name => Flaw::Variant(format!("{name:?} is {}", shown())),
    })
}

/// The variant that a title or a prompt names, as in "Killer Sudoku", "Sudoku X" or "variant: jigsaw",
/// unless the user has named it too, or has said that the puzzles are classic.
pub(crate) fn variant_named(text: &[u8], notation: &Notation) -> Option<Flaw> {
    const NAMES: &str = "killer jigsaw irregular diagonal windoku hyper knight thermo kropki sandwich \
        arrow consecutive x";
    let known = Some(notation.variant).filter(|_| !notation.is_said_classic)?;
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric();
    // Only a few places can be a part of "sudoku" or "windoku", or the end of "variant:" or "cages:".
    let named = memchr::memchr3_iter(b'k', b'K', b':', text).find_map(|at| {
        let start = text[..at]
            .iter()
            .rev()
            .take(8)
            .position(|it| !is_letter(it))
            .map_or(at.saturating_sub(8), |length| at - length);
        let mut after = text[start..].split(|byte| !is_letter(byte)).take(3);
        let (word, mut later) = (after.next()?, after.filter(|word| !word.is_empty()));
        let is_joint = |at: usize| matches!(text.get(at), Some(b' ' | b'-'));
        let name = if is_among(word, "sudoku") {
            let before = start.checked_sub(1).filter(|&at| is_joint(at));
            let end = start + word.len();
            // An X-Wing is a technique.
            let is_wing =
                || text.get(end + 3..end + 7).is_some_and(|it| it.eq_ignore_ascii_case(b"wing"));
            let x = later.next().filter(|it| *it == b"X" && is_joint(end) && !is_wing());
            x.or_else(|| text[..before?].rsplit(|byte| !is_letter(byte)).next())?
        } else if is_among(word, "variant") {
            later.next()?
        } else if word.eq_ignore_ascii_case(b"cages") {
            return Some(Flaw::Variant("cages".into()));
        } else {
            Some(word).filter(|word| is_among(word, "windoku"))?
        };
        let mut earlier = text[start.saturating_sub(30)..start].rsplit(|byte| !is_letter(byte));
        let is_denied = earlier.find(|word| *word != name && !matches!(*word, b"" | b"a" | b"an"))
            == Some(b"not");
        let is_known = || variant_of_word(name).is_some_and(|own| known.has(own));
        (is_among(name, NAMES) && !is_known() && !is_denied)
            .then(|| Flaw::Variant(String::from_utf8_lossy(name).to_lowercase()))
    });
    named.or_else(|| names_alone(text, known)).or_else(|| names_apart(text, known))
}

/// A title such as `Anti-knight`. `Killer` alone is as often a level, and `X` the input of a data set.
fn names_alone(text: &[u8], known: Variant) -> Option<Flaw> {
    let title = str::from_utf8(Some(text).filter(|text| text.len() < 30)?).ok()?;
    let title = title.trim_matches(|sign: char| !sign.is_alphanumeric());
    let names = Variant::of_word(title.as_bytes())?;
    (title.len() > 1 && !title.eq_ignore_ascii_case("killer") && !known.has(names))
        .then(|| Flaw::Variant(title.to_lowercase()))
}

/// Whether `grid` maps out connected areas as large as the boxes, that are not the boxes. No solution
/// looks like that, so the name of its field does not matter.
pub(crate) fn is_region_map(grid: &Grid) -> bool {
    let (labels, size) = (grid.cells(), grid.shape().size());
    let touches_its_own = |cell: usize| {
        let (left, right) = (
            (!cell.is_multiple_of(size)).then(|| cell - 1),
            (cell % size < size - 1).then_some(cell + 1),
        );
        let beside = [left, right, cell.checked_sub(size), Some(cell + size)];
        beside.into_iter().flatten().any(|other| labels.get(other) == Some(&labels[cell]))
    };
    // Stripes are what a failed attempt at a solution may look like.
    let has_stripes = || {
        labels[..size] == labels[labels.len() - size..]
            || labels.chunks(size).all(|row| row[0] == row[size - 1])
    };
    (0..labels.len()).all(touches_its_own)
        && labels.iter().all(|label| labels.iter().filter(|&other| other == label).count() == size)
        && !has_stripes()
        && !are_boxes(labels)
}

/// Whether there is a label for each cell, which all of a box share.
pub(crate) fn are_boxes<T: PartialEq>(labels: &[T]) -> bool {
    let size = labels.len().isqrt();
    let corner = |shape: Shape, cell: usize| {
        let (row, column) = (cell / size, cell % size);
        (row - row % shape.box_rows()) * size + column - column % shape.box_columns()
    };
    size * size == labels.len()
        && shapes_of(size)
            .any(|shape| (0..labels.len()).all(|cell| labels[cell] == labels[corner(shape, cell)]))
}

/// Whether the numbers list the cells of one box after another, by index or by row and column.
fn lists_boxes(numbers: &[&[u8]]) -> bool {
    let number = |word: &&[u8]| str::from_utf8(word).ok()?.parse::<u16>().ok().map(usize::from);
    let Some(numbers) = numbers.iter().map(number).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let parts = if Shape::of_cell_count(numbers.len()).is_some() { 1 } else { 2 };
    let (size, first) =
        ((numbers.len() / parts).isqrt(), numbers.iter().copied().min().unwrap_or(0));
    let mut labels = vec![None; size * size];
    for (place, cell) in numbers.chunks(parts).enumerate() {
        let cell = cell.iter().fold(0, |cell, part| cell * size + part - first);
        labels.get_mut(cell).into_iter().for_each(|label| *label = Some(place / size));
    }
    !labels.contains(&None) && are_boxes(&labels)
}
