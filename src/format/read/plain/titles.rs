//! Lines of text that say something about the puzzles around them.

use crate::format::read::{cell, list};

const MAX_KEPT: usize = 8;

/// The last few titles, and the section that they have opened.
#[derive(Default)]
pub(super) struct Titles {
    /// With their line numbers.
    recent: Vec<(u64, Vec<u8>)>,
    pub(super) section: Section,
    /// The rows passed over in a section that holds no puzzle.
    section_rows: usize,
}

impl Titles {
    pub(super) fn add(&mut self, number: u64, title: &[u8], section: Section) {
        (self.section, self.section_rows) = (section, 0);
        if self.recent.len() == MAX_KEPT {
            self.recent.remove(0);
        }
        self.recent.push((number, title.into()));
    }

    /// The last title, which may be a header. A row of units or types does not replace a header.
    pub(super) fn header(&self) -> Option<&[u8]> {
        let mut titles = self.recent.iter().rev().map(|(_, title)| &title[..]);
        titles.clone().find(|title| list::names_its_puzzles(title)).or(titles.next())
    }

    /// Takes back the last title if it has the form of `row`.
    pub(super) fn take_last_if_like(&mut self, row: &[u8]) -> Option<(u64, Vec<u8>)> {
        self.recent.pop_if(|(_, title)| list::is_row_like(title, row))
    }

    /// Whether a line with this many rows belongs to a section that holds no puzzle. Such a section
    /// ends after one board, so that a missing heading loses no puzzle.
    pub(super) fn section_takes(&mut self, rows: usize, size: usize) -> bool {
        let takes = self.section != Section::Puzzles;
        self.section_rows += rows;
        if self.section_rows >= size {
            self.section = Section::Puzzles;
        }
        takes
    }
}

/// What a heading says of the grids under it.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Section {
    #[default]
    Puzzles,
    Solutions,
    /// A player's entries or notes, as under SadMan's `[State]`.
    Play,
}

impl Section {
    /// Any title that names no other section brings puzzles.
    pub(super) fn under(title: &[u8]) -> Self {
        let title = title.trim_ascii().to_ascii_lowercase();
        let is_bracketed = |name: &str| title == format!("[{name}]").as_bytes();
        let mut words =
            title.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        match (words.next(), words.next()) {
            (Some(b"solution" | b"solved" | b"answer"), None) => Self::Solutions,
            _ if ["state", "pencilmarks", "colours", "colors"].into_iter().any(is_bracketed) => {
                Self::Play
            }
            _ => Self::Puzzles,
        }
    }
}

/// A number alone on a line, too short for a row of a 9x9 grid.
pub(super) fn stated_count(line: &[u8], size: usize) -> Option<u64> {
    let digits = str::from_utf8(line).ok()?.trim().trim_end_matches([',', ';']);
    let is_padded_row = line.iter().filter(|byte| b",;\t".contains(byte)).count() >= size - 1;
    digits
        .parse()
        .ok()
        .filter(|_| digits.len() < 9 && !digits.starts_with(['0', '+']) && !is_padded_row)
}

/// A few cells alone on a line: a number in a title's place, or what is left of a record.
pub(super) fn is_stub(line: &[u8]) -> bool {
    cell::bare(line).iter().all(|byte| byte.is_ascii_digit() || b". ".contains(byte))
}

/// What gridmill writes in place of a board. It keeps its place when read back.
pub(super) fn is_placeholder(line: &[u8]) -> bool {
    matches!(line, b"invalid" | b"unsolvable")
}

pub(super) fn opens_json(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"{" | b"[{" | b"[")
}

pub(super) fn is_binary(text: &[u8]) -> bool {
    text.iter().any(|&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte))
}
