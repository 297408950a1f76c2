//! The sections of a book: runs of puzzles that have one kind and one level.

use std::collections::HashSet;

use super::design::Design;
use super::entry::Entry;
use super::kind::PuzzleKind;
use super::typeface::Setting;
use crate::board::{Rules, Shape};
use crate::format::write::drawing::LARGEST_DIGIT;

#[derive(Clone)]
pub(super) struct Section {
    pub(super) kind: PuzzleKind,
    /// `None` if its puzzles differ in level.
    pub(super) level: Option<String>,
    pub(super) count: usize,
    /// The least that any of its [entries](Entry::room_for_text) has.
    pub(super) room_for_text: i32,
    /// At size 1: the widths of the longest level, and of the longest word for a fault.
    pub(super) level_width: f32,
    pub(super) fault_width: f32,
}

impl Section {
    pub(super) fn empty(shape: Shape) -> Self {
        Self {
            kind: PuzzleKind::of(shape, &Rules::NONE),
            level: None,
            count: 0,
            room_for_text: LARGEST_DIGIT,
            level_width: 0.0,
            fault_width: 0.0,
        }
    }

    /// A section of one puzzle, whose level is printed as `level`.
    pub(super) fn of(entry: Entry, level: String, design: &Design) -> Self {
        let width = |text| design.typeface.width(text, Setting::regular(1.0));
        Self {
            level_width: width(&level),
            fault_width: entry.fault.map_or(0.0, |key| width(design.word(&key))),
            kind: entry.kind,
            level: Some(level),
            count: 1,
            room_for_text: entry.room_for_text,
        }
    }

    /// One section with the puzzles of both, which are of one kind.
    pub(super) fn join(self, next: Self) -> Self {
        Self {
            kind: self.kind,
            level: self.level.filter(|level| next.level.as_ref() == Some(level)),
            count: self.count + next.count,
            room_for_text: self.room_for_text.min(next.room_for_text),
            level_width: self.level_width.max(next.level_width),
            fault_width: self.fault_width.max(next.fault_width),
        }
    }

    /// Such as `Killer · 6×6 · Easy`. It is empty for classic puzzles that share no level.
    pub(super) fn name(&self, design: &Design) -> String {
        let (mut names, level) = (self.kind.names(design), self.level.as_deref().unwrap_or(""));
        let plain = |text: &str| text.to_lowercase().replace('×', "x");
        let said = format!(" {} ", plain(level));
        names.retain(|name| !said.contains(&format!(" {} ", plain(name))));
        joined(names.iter().map(String::as_str).chain([level]))
    }
}

/// The parts of a name, without the empty ones.
pub(super) fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}

/// Divides the puzzles into sections, and keeps their order.
///
/// If a level comes back while the kind stays the same, those puzzles are not sorted by level. They
/// then make one section, since most would otherwise get a page to themselves.
#[derive(Default)]
pub(super) struct Sections {
    pub(super) list: Vec<Section>,
    /// The levels of the sections since the kind last changed, each of which has its own.
    levels: HashSet<Option<String>>,
    /// The number of the first puzzle whose level came back.
    pub(super) first_unsorted: Option<usize>,
}

impl Sections {
    pub(super) fn add(&mut self, puzzle: Section, number: usize) {
        let joining = match self.list.last() {
            Some(last) if last.kind != puzzle.kind => {
                self.levels.clear();
                0
            }
            Some(last) if last.level.is_none() || last.level == puzzle.level => 1,
            _ if self.levels.contains(&puzzle.level) => {
                self.first_unsorted.get_or_insert(number);
                self.levels.len()
            }
            _ => 0,
        };
        if joining == 0 {
            self.levels.insert(puzzle.level.clone());
        }
        let earlier = self.list.drain(self.list.len() - joining..);
        let section = earlier.fold(puzzle, Section::join);
        self.list.push(section);
    }
}
