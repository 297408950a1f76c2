//! Notices a puzzle that has other rules than classic Sudoku, so that it is not solved as one.

use crate::board::{Grid, Shape};
use crate::format::boxes::shapes_of;

/// The names under which records keep further rules, and the kind of puzzle that has them.
const RULES: [(&str, &[&str]); 7] = [
    ("killer", &["cage", "killercage", "cagesum", "cageid", "cagemap"]),
    (JIGSAW, &["region", "area", "regionmap", "regionid", "shape", "nonomino", "jigsaw"]),
    ("thermometer", &["thermo", "thermometer"]),
    ("arrow", &["arrow"]),
    ("Kropki", &["kropki", "kropkidot", "whitedot", "blackdot"]),
    ("sandwich", &["sandwich", "sandwichsum"]),
    ("variant", &["visualelement", "extraregion", "inequalitie", "renban", "whisper"]),
];

/// The words for kinds of puzzle, as the value of a field such as `type`, or as a flag's name.
const KINDS: [(&str, &[&str]); 9] = [
    ("killer", &["killer", "cage", "killercage"]),
    (JIGSAW, &["jigsaw", "irregular", "squiggly"]),
    ("diagonal", &["diagonal", "x"]),
    ("windoku", &["windoku", "hyper"]),
    ("anti-knight", &["antiknight"]),
    ("anti-king", &["antiking"]),
    ("thermometer", &["thermo", "thermometer"]),
    ("Kropki", &["kropki"]),
    ("sandwich", &["sandwich"]),
];

const KIND_FIELDS: [&str; 7] =
    ["type", "variant", "kind", "puzzletype", "mode", "rule", "constraint"];

const MAX_WORD: usize = 20;

const JIGSAW: &str = "jigsaw";

/// What a field's name says that it may hold.
#[derive(Clone, Copy, Debug)]
pub(super) enum RuleField {
    /// The cages, regions or the like of this kind of puzzle.
    Shapes(&'static str),
    /// Whether the puzzle is of this kind.
    Flag(&'static str),
    /// The name of the puzzle's kind.
    Kind,
}

impl RuleField {
    /// Of a JSON path such as `constraints.cages`, any part counts.
    pub(super) fn named(name: &str) -> Option<Self> {
        name.rsplit('.').find_map(|part| {
            let mut buffer = [0; MAX_WORD];
            let word = squeezed(part.as_bytes(), &mut buffer);
            let flag = word.strip_prefix("is").unwrap_or(word);
            let singular = word.strip_suffix('s').unwrap_or(word);
            (kind_of(singular, &RULES).map(Self::Shapes))
                .or(kind_of(flag, &KINDS).filter(|_| flag != "x").map(Self::Flag))
                .or(KIND_FIELDS.contains(&singular).then_some(Self::Kind))
        })
    }

    /// The kind of puzzle that has `value` in this field, unless that is the classic kind.
    pub(super) fn variant(self, value: &[u8], shape: Shape) -> Option<&'static str> {
        match self {
            Self::Shapes(kind) | Self::Flag(kind) if value.eq_ignore_ascii_case(b"true") => {
                Some(kind)
            }
            Self::Flag(_) => None,
            Self::Shapes(JIGSAW) => (value.len() >= shape.cell_count()
                && are_irregular_regions(value, shape))
            .then_some(JIGSAW),
            // One number is a count, and a few words are a note.
            Self::Shapes(kind) => {
                (labels(value).nth(if value.starts_with(b"[") { 1 } else { 2 }).is_some()
                    && value.iter().any(|byte| b"[{123456789".contains(byte))
                    || value.len() >= shape.cell_count().max(81))
                .then_some(kind)
            }
            // A list of rules, or a column as pandas writes it. There `x` may be a coordinate.
            Self::Kind if value.starts_with(b"[") || value.starts_with(b"{") => {
                let strings: Vec<_> = value.split(|&byte| byte == b'"').skip(1).collect();
                let is_value = |pair: &&[&[u8]]| {
                    pair[0].len() > 1
                        && pair.get(1).is_some_and(|next| !next.trim_ascii().starts_with(b":"))
                };
                let words = strings.chunks(2).filter(is_value).map(|pair| pair[0]);
                words
                    .filter(|word| word[0].is_ascii_alphabetic())
                    .find_map(|word| self.variant(word, shape))
            }
            Self::Kind => {
                let mut buffer = [0; MAX_WORD];
                let word = squeezed(value, &mut buffer);
                kind_of(
                    word.strip_suffix("sudoku").or(word.strip_prefix("sudoku")).unwrap_or(word),
                    &KINDS,
                )
            }
        }
    }
}

pub(in crate::format) fn is_rule_name(name: &str) -> bool {
    RuleField::named(name).is_some()
}

/// The variant whose regions `grid` maps out: connected areas as large as the boxes, that are not
/// the boxes. No solution looks like that, so the field's name does not matter.
#[inline]
pub(super) fn mapped_by(grid: &Grid) -> Option<&'static str> {
    let (labels, size) = (grid.cells(), grid.shape().size());
    // Nearly always the first two cells that are alike are blanks, of which there are more.
    let area_of_first =
        || if labels[0] == 0 { labels.len() - grid.clue_count() } else { area(labels, labels[0]) };
    let may_be_map =
        (labels[0] == labels[1] || labels[0] == labels[size]) && area_of_first() == size;
    (may_be_map && is_map(labels, size) && !are_boxes(labels, size)).then_some(JIGSAW)
}

fn area(labels: &[u8], label: u8) -> usize {
    labels.iter().filter(|&&other| other == label).count()
}

#[cold]
fn is_map(labels: &[u8], size: usize) -> bool {
    let last_row = labels.len() - size;
    let touches_its_own = |cell: usize| {
        let beside = [
            (!cell.is_multiple_of(size)).then(|| cell - 1),
            (cell % size < size - 1).then_some(cell + 1),
            cell.checked_sub(size),
            (cell < last_row).then_some(cell + size),
        ];
        beside.into_iter().flatten().any(|other| labels[other] == labels[cell])
    };
    // Stripes are what a failed attempt at a solution may look like.
    let has_stripes = || {
        labels[..size] == labels[last_row..]
            || labels.chunks(size).all(|row| row[0] == row[size - 1])
    };
    (0..labels.len()).all(touches_its_own)
        && labels.iter().all(|&label| area(labels, label) == size)
        && !has_stripes()
}

fn are_irregular_regions(value: &[u8], shape: Shape) -> bool {
    let (size, count) = (shape.size(), shape.cell_count());
    let mut labels: Vec<&[u8]> = labels(value).collect();
    // Words are no map, though they may have as many letters as a small grid has cells.
    let is_map = size > 6
        || labels.iter().all(|label| size.is_multiple_of(label.len()) || label.len() == count);
    if is_map && labels.iter().map(|label| label.len()).sum::<usize>() == count {
        labels = labels.iter().flat_map(|label| label.chunks(1)).collect();
    }
    let numbers: Option<Vec<usize>> =
        labels.iter().map(|label| str::from_utf8(label).ok()?.parse().ok()).collect();
    // Regions may also list their cells, by number or by row and column.
    let cells = numbers.map(|numbers| {
        let first = numbers.iter().copied().min().unwrap_or(0);
        let parts = if numbers.len() == 2 * count { 2 } else { 1 };
        let cell = |parts: &[usize]| {
            parts.iter().fold(0, |cell, part| cell * size + (part - first) % count)
        };
        numbers.chunks(parts).map(cell).collect::<Vec<_>>()
    });
    let is_box = |region: &[usize]| {
        let is_in = |shape: Shape| {
            let box_of = |cell: &usize| shape.box_at(cell / size, cell % size);
            region.iter().all(|cell| box_of(cell) == box_of(&region[0]))
        };
        shapes_of(size).any(is_in) && region[0] != region[1]
    };
    let lists_boxes =
        cells.is_some_and(|cells| cells.len() == count && cells.chunks(size).all(is_box));
    labels.len() >= count && !lists_boxes && !(labels.len() == count && are_boxes(&labels, size))
}

fn are_boxes<T: PartialEq>(labels: &[T], size: usize) -> bool {
    shapes_of(size).any(|shape| {
        (0..labels.len()).all(|cell| {
            let (row, column) = (cell / size, cell % size);
            let corner =
                (row - row % shape.box_rows()) * size + column - column % shape.box_columns();
            labels[cell] == labels[corner]
        })
    })
}

fn labels(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// In lower case, and without separators, so that `killerCages` and `killer_cages` are one. Empty
/// if it does not fit in `buffer`.
fn squeezed<'a>(text: &[u8], buffer: &'a mut [u8; MAX_WORD]) -> &'a str {
    let mut length = 0;
    for byte in text.iter().filter(|byte| byte.is_ascii_alphanumeric()) {
        let Some(letter) = buffer.get_mut(length) else { return "" };
        (*letter, length) = (byte.to_ascii_lowercase(), length + 1);
    }
    str::from_utf8(&buffer[..length]).unwrap_or_default()
}

fn kind_of(word: &str, kinds: &[(&'static str, &[&str])]) -> Option<&'static str> {
    kinds.iter().find(|(_, words)| words.contains(&word)).map(|(kind, _)| *kind)
}
