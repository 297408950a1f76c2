//! A run of pages that have one heading and one arrangement: a section's puzzles, or some of the answers.

use std::ops::Range;

use super::arrangement::{Arrangement, Needs};
use super::design::{Area, Design, INCH, no_room};
use super::section::Section;
use super::typeface::Setting;
use crate::error::Refusal;
use crate::format::write::drawing::{CELL, LARGEST_DIGIT};

/// In a smaller cell, cages and dots would run into the lines and the digits.
const SMALLEST_VARIANT_CELL: f32 = 15.0;

/// The least space between the parts of a caption, at size 1.
pub(super) const CAPTION_GAP: f32 = 0.7;

/// The lines at the top of a run's pages.
pub(super) struct Head {
    /// On every page, above a line.
    pub(super) heading: Vec<String>,
    /// On the first page, below that line. The others leave their room free.
    pub(super) notes: Vec<String>,
}

impl Head {
    pub(super) fn new(heading: &str, notes: &[&str], body: Area, design: &Design) -> Self {
        let wrap = |text: &str, setting| design.typeface.wrap(text, setting, body.width);
        Self {
            heading: wrap(heading, design.heading()),
            notes: notes.iter().flat_map(|note| wrap(note, design.small())).collect(),
        }
    }

    /// With the space that sets it off.
    pub(super) fn height(&self, design: &Design) -> f32 {
        self.heading.len() as f32 * design.heading().line_height()
            + (self.notes.len() as f32 + 1.0) * design.small().line_height()
    }
}

pub(super) struct PageRun {
    pub(super) head: Head,
    pub(super) arrangement: Arrangement,
    /// The numbers of its puzzles, from 1.
    pub(super) numbers: Range<usize>,
    pub(super) first_page: usize,
}

impl PageRun {
    pub(super) fn pages(&self) -> usize {
        self.numbers.len().div_ceil(self.arrangement.boards()).max(1)
    }

    pub(super) fn page_of(&self, number: usize) -> usize {
        self.first_page + (number - self.numbers.start) / self.arrangement.boards()
    }
}

/// The name above a board.
pub(super) fn puzzle_name(number: usize, design: &Design) -> String {
    format!("{} {number}", design.word("puzzle")).trim_start().into()
}

/// The words that lead from a puzzle to its answer, or from an answer back.
pub(super) fn reference(page: usize, to_answer: bool, design: &Design) -> String {
    let start = if to_answer { design.word("answers") } else { "" };
    let parts = [start, design.word("page"), &page.to_string()];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ")
}

/// Chooses the arrangements of a book. Each caption has room for a puzzle and a page with `widest_number`.
pub(super) struct Fitter<'a> {
    pub(super) design: &'a Design,
    pub(super) body: Area,
    pub(super) widest_number: usize,
}

impl Fitter<'_> {
    /// As many puzzles as the user asks for, or else as have roomy cells, but fewer if need be.
    pub(super) fn puzzles(&self, section: &Section, head: &Head) -> Result<Arrangement, Refusal> {
        // A level that the heading gives is repeated only where there is room.
        let full = section.level_width.max(section.fault_width);
        let short = if section.level.is_some() { section.fault_width } else { full };
        let needs = self.needs(section, section.room_for_text, true, [short, full]);
        let area = self.body.below(head.height(self.design));
        let roomy = Needs { cell: roomy_cell(needs), ..needs };
        match self.design.per_page {
            Some(most) => most_that_fit(most, &[6, 4, 2, 1], area, needs),
            None => {
                most_that_fit(4, &[4, 2], area, roomy).or_else(|| Arrangement::of(1, area, needs))
            }
        }
        .ok_or_else(|| self.refusal(section, area, needs))
    }

    /// Someone who has large puzzles wants larger answers too.
    pub(super) fn answers(
        &self,
        section: &Section,
        head: &Head,
        puzzles: Arrangement,
    ) -> Result<Arrangement, Refusal> {
        let most = match puzzles.boards() {
            1 => 4,
            2 => 6,
            _ => 12,
        };
        let needs = self.needs(section, LARGEST_DIGIT, false, [0.0; 2]);
        let area = self.body.below(head.height(self.design));
        most_that_fit(most, &[12, 9, 6, 4, 2, 1], area, needs)
            .ok_or_else(|| self.refusal(section, area, needs))
    }

    /// `remarks` are the widths of what the short and the full caption have after the name.
    fn needs(&self, section: &Section, room: i32, is_puzzle: bool, remarks: [f32; 2]) -> Needs {
        let Design { typeface, smallest_text, has_answers, .. } = self.design;
        let name = puzzle_name(self.widest_number, self.design);
        let reference = reference(self.widest_number, is_puzzle, self.design);
        let reference = if *has_answers { &reference } else { "" };
        let fixed = typeface.width(&name, Setting::bold(1.0))
            + typeface.width(reference, Setting::regular(1.0));
        let [short_caption, full_caption] = remarks.map(|it| fixed + it + 3.0 * CAPTION_GAP);
        let for_figures = if section.kind.is_variant() { SMALLEST_VARIANT_CELL } else { 0.0 };
        Needs {
            size: section.kind.size,
            cell: (smallest_text * CELL as f32 / room as f32).max(for_figures),
            smallest_text: *smallest_text,
            short_caption,
            full_caption,
        }
    }

    fn refusal(&self, section: &Section, area: Area, needs: Needs) -> Refusal {
        let (name, text) = (section.name(self.design), needs.smallest_text);
        let name = self.design.typeface.abridge(&name, Setting::regular(1.0), 30.0);
        let place = if name.is_empty() { name } else { format!(" of the section {name:?}") };
        let (size, side) = (needs.size, needs.size as f32 * needs.cell);
        no_room(if Arrangement::of(1, self.body, Needs { short_caption: 0.0, ..needs }).is_none() {
            format!(
                "a {size}x{size} grid{place} must be {} in wide for text of {text} pt, \
                 and does not fit inside the margins",
                (10.0 * side / INCH).ceil() / 10.0
            )
        } else if Arrangement::of(1, area, Needs { short_caption: 0.0, ..needs }).is_none() {
            format!("the heading and the rules{place} leave no room for a grid at {text} pt")
        } else {
            format!(
                "a puzzle's number, level and page{place} are too long for the line above its \
                 grid at {text} pt"
            )
        })
    }
}

/// The side of a cell that is easy to write in, and that its text does not crowd.
fn roomy_cell(needs: Needs) -> f32 {
    // Those who solve large grids are used to smaller cells.
    let millimetres = if needs.size <= 9 { 7.5 } else { 6.0 };
    (millimetres / 25.4 * INCH).max(1.4 * needs.cell)
}

fn most_that_fit(most: usize, counts: &[usize], area: Area, needs: Needs) -> Option<Arrangement> {
    counts
        .iter()
        .filter(|&&count| count <= most)
        .find_map(|&count| Arrangement::of(count, area, needs))
}
