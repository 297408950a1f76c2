//! The look of a page: a heading, boards with their captions, and its number.
//!
//! Lengths are points, from the bottom left corner, to the right and up.

use std::ops::RangeInclusive;

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Str};

use super::entry::Entry;
use super::font::{BOLD, REGULAR, Text, digit_width};
use crate::board::{Grid, Shape};
use crate::format::write::book::{Book, Paper};
use crate::format::write::drawing::{self, Mark, PENS};

/// At the sides, three quarters of an inch leaves room for the binding.
const MARGIN: f32 = 54.0;
const TOP_AND_BOTTOM: f32 = 42.0;

/// The heights of the heading and of the page's number, each with the space that sets it off.
const HEADING: f32 = 40.0;
const FOOTING: f32 = 26.0;

const TITLE_SIZE: f32 = 16.0;
const SMALLEST_TITLE_SIZE: f32 = 9.0;
/// The size of a section's name and of a page's number, and the room that the name needs.
const SMALL_SIZE: f32 = 10.0;
const SECTION_WIDTH: f32 = 60.0;
const SOFT_GRAY: f32 = 0.3;

/// The least and the most space between boards.
const COLUMN_GAP: RangeInclusive<f32> = 28.0..=48.0;
const ROW_GAP: RangeInclusive<f32> = 20.0..=64.0;

/// Columns and rows of boards, and the size of their captions.
#[derive(Clone, Copy)]
struct Arrangement(usize, usize, f32);

const ONE: Arrangement = Arrangement(1, 1, 16.0);
const TWO: Arrangement = Arrangement(1, 2, 13.0);
const FOUR: Arrangement = Arrangement(2, 2, 11.0);
const SIX: Arrangement = Arrangement(2, 3, 10.0);
const TWELVE: Arrangement = Arrangement(3, 4, 8.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Puzzles,
    Answers,
}

/// What all pages of a book share.
pub(super) struct Design {
    pub(super) paper: Paper,
    pub(super) shape: Shape,
    title: Text,
    title_size: f32,
    /// One for the puzzles, and one for the answers.
    layouts: [Arrangement; 2],
}

impl Design {
    /// Fails with the reason if the book cannot be drawn as it was asked for.
    pub(super) fn new(book: &Book, shape: Shape) -> Result<Self, String> {
        // Large grids get fewer to a page, so that the cells are big enough to write in.
        let usual = match shape.size() {
            ..16 => 4,
            16 => 2,
            _ => 1,
        };
        // Someone who wants large puzzles wants larger answers too.
        let layouts = match book.per_page.unwrap_or(usual) {
            1 => [ONE, FOUR],
            2 => [TWO, SIX],
            4 => [FOUR, TWELVE],
            6 => [SIX, TWELVE],
            other => return Err(format!("a page holds 1, 2, 4 or 6 puzzles, not {other}")),
        };
        let title = Text::new(book.title.as_deref().unwrap_or("Sudoku")).map_err(|missing| {
            format!(
                "its font cannot draw the {missing:?} (U+{:04X}) of the title. \
                 It has the letters of western European languages only",
                u32::from(missing)
            )
        })?;
        let paper = book.paper.unwrap_or_default();
        let room = paper.size().0 - 2.0 * MARGIN - SECTION_WIDTH;
        let title_size = TITLE_SIZE.min(room / title.width());
        if title_size < SMALLEST_TITLE_SIZE {
            return Err("the title is too long for one line; about 90 characters fit".into());
        }
        Ok(Self { paper, shape, title, title_size, layouts })
    }

    pub(super) fn boards_on_a_page(&self, section: Section) -> usize {
        let Arrangement(columns, rows, _) = self.layouts[section as usize];
        columns * rows
    }

    /// The content of a page whose first entry has the number `first`.
    pub(super) fn page(
        &self,
        section: Section,
        number: usize,
        first: usize,
        entries: &[Entry],
    ) -> Vec<u8> {
        let mut page = Page(Content::new());
        self.frame(&mut page, section, number);

        let (width, height) = self.paper.size();
        let Arrangement(columns, rows, caption_size) = self.layouts[section as usize];
        let caption = 1.5 * caption_size;
        let across = Span { length: width - 2.0 * MARGIN, items: columns as f32, gap: COLUMN_GAP };
        let down = Span {
            length: height - 2.0 * TOP_AND_BOTTOM - HEADING - FOOTING,
            items: rows as f32,
            gap: ROW_GAP,
        };
        let side = across.longest_item().min(down.longest_item() - caption);
        let no_answer = Grid::empty(self.shape);
        for (place, entry) in entries.iter().enumerate() {
            let left = MARGIN + across.offset(place % columns, side);
            let top =
                height - TOP_AND_BOTTOM - HEADING - down.offset(place / columns, caption + side);
            let answer = if section == Section::Answers { &entry.solution } else { &no_answer };
            let marks = drawing::marks(&entry.puzzle, answer);
            page.write_caption(first + place, &entry.remark, caption_size, side, (left, top));
            page.draw_board(&marks, self.shape, side, (left, top - caption - side));
        }
        page.0.finish().into_vec()
    }

    /// Draws the heading and the page's number.
    fn frame(&self, page: &mut Page, section: Section, number: usize) {
        let (width, height) = self.paper.size();
        let (right, baseline) = (width - MARGIN, height - TOP_AND_BOTTOM - TITLE_SIZE);
        let name = Text::ascii(["Puzzles", "Answers"][section as usize]);
        page.write(&self.title, REGULAR, self.title_size, 0.0, (MARGIN, baseline));
        page.write_before(&name, SMALL_SIZE, (right, baseline));
        let rule = baseline - TITLE_SIZE / 2.0;
        page.0.set_line_width(0.5).move_to(MARGIN, rule).line_to(right, rule).stroke();

        let number = Text::ascii(&number.to_string());
        let end = (width + number.width() * SMALL_SIZE) / 2.0;
        page.write_before(&number, SMALL_SIZE, (end, TOP_AND_BOTTOM));
    }
}

/// The width or the height that some boards share.
struct Span {
    length: f32,
    items: f32,
    gap: RangeInclusive<f32>,
}

impl Span {
    fn longest_item(&self) -> f32 {
        (self.length + self.gap.start()) / self.items - self.gap.start()
    }

    /// Where an item starts, if all are of one length and stand in the middle.
    fn offset(&self, place: usize, item: f32) -> f32 {
        let (spare, gaps) = (self.length - self.items * item, self.items - 1.0);
        let gap = self.gap.end().min(spare / gaps.max(1.0));
        (spare - gaps * gap) / 2.0 + place as f32 * (item + gap)
    }
}

struct Page(Content);

impl Page {
    fn write(&mut self, text: &Text, font: Name<'_>, size: f32, gray: f32, (x, y): (f32, f32)) {
        self.0.set_fill_gray(gray).begin_text().set_font(font, size);
        self.0.next_line(x, y).show(Str(&text.0)).end_text();
    }

    /// Writes minor text so that it ends at a point.
    fn write_before(&mut self, text: &Text, size: f32, (end, y): (f32, f32)) {
        self.write(text, REGULAR, size, SOFT_GRAY, (end - text.width() * size, y));
    }

    /// Writes a puzzle's number on the left, and any remark on the right, smaller if it is long.
    fn write_caption(
        &mut self,
        number: usize,
        remark: &Text,
        size: f32,
        width: f32,
        (left, top): (f32, f32),
    ) {
        let name = Text::ascii(&format!("Puzzle {number}"));
        self.write(&name, BOLD, size, 0.0, (left, top - size));
        if !remark.0.is_empty() {
            // A bold letter is about a tenth wider, and some space must follow.
            let room = width - 1.25 * name.width() * size;
            self.write_before(remark, size.min(room / remark.width()), (left + width, top - size));
        }
    }

    fn draw_board(&mut self, marks: &[Mark], shape: Shape, side: f32, (left, bottom): (f32, f32)) {
        let (content, units) = (&mut self.0, drawing::side(shape));
        let (scale, up) = (side / units as f32, |y: i32| (units - y) as f32);
        // The large cells of a small grid would otherwise get heavy lines.
        let weight = shape.size().min(9) as f32 / 9.0;
        let shade = |gray: u8| f32::from(gray) / 255.0;
        content.save_state().transform([scale, 0.0, 0.0, scale, left, bottom]);
        content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        for pen in &PENS {
            content.set_line_width(pen.width as f32 * weight).set_stroke_gray(shade(pen.gray));
            for [(x1, y1), (x2, y2)] in pen.lines(shape) {
                content.move_to(x1 as f32, up(y1)).line_to(x2 as f32, up(y2));
            }
            content.stroke();
        }
        content.begin_text();
        for run in marks.chunk_by(|one, next| one.ink == next.ink) {
            let (ink, size) = (run[0].ink, run[0].ink.size as f32);
            content
                .set_font(if ink.is_bold { BOLD } else { REGULAR }, size)
                .set_fill_gray(shade(ink.gray));
            for mark in run {
                let start =
                    (mark.x as f32 - digit_width(mark.symbol, ink.is_bold) * size / 2.0).round();
                content
                    .set_text_matrix([1.0, 0.0, 0.0, 1.0, start, up(mark.y)])
                    .show(Str(&[mark.symbol]));
            }
        }
        content.end_text().restore_state();
    }
}
