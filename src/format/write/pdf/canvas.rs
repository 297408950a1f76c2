//! Puts text, lines and boards on one page after another.
//!
//! Lengths are points, from the top left corner, to the right and down.

use std::{io, mem};

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

use super::document::Document;
use super::subset::Subset;
use super::typeface::{Glyph, Setting, Typeface};
use crate::format::write::drawing::Numeral;
use crate::format::write::figures::{DASHES, Figure, Pen, Point};

/// What the pages call the fonts of a [`Typeface`].
const FONT_NAMES: [Name<'_>; 3] = [Name(b"R"), Name(b"B"), Name(b"C")];

pub(super) const BLACK: u8 = 0;

/// Where a text stands to its point, as the share of its width that lies to the left.
pub(super) const STARTS: f32 = 0.0;
pub(super) const IS_CENTRED: f32 = 0.5;
pub(super) const ENDS: f32 = 1.0;

pub(super) type Spot = (f32, f32);

pub(super) struct Canvas<'a> {
    document: Document<'a>,
    typeface: &'a Typeface,
    subsets: [Subset; 3],
    height: f32,
    page: Content,
    /// The font, the size and the gray that the page last wrote in.
    ink: Option<(usize, f32, u8)>,
    /// The glyph and the code of each digit that a board has had, regular and bold.
    numerals: [[Option<(Glyph, u16)>; 2]; 128],
}

impl<'a> Canvas<'a> {
    pub(super) fn new(document: Document<'a>, typeface: &'a Typeface, height: f32) -> Self {
        let subsets = FONT_NAMES.map(|_| Subset::new());
        Self {
            document,
            typeface,
            subsets,
            height,
            page: Content::new(),
            ink: None,
            numerals: [[None; 2]; _],
        }
    }

    /// That of the page being drawn, from 1.
    pub(super) fn page_number(&self) -> usize {
        self.document.pages() + 1
    }

    pub(super) fn end_page(&mut self, bookmark: Option<&str>) -> io::Result<()> {
        self.ink = None;
        let page = mem::replace(&mut self.page, Content::new());
        self.document.add_page(&page.finish(), bookmark)
    }

    pub(super) fn end(mut self, title: &str) -> io::Result<()> {
        let mut fonts = Vec::new();
        for (place, subset) in self.subsets.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let font = subset.embed(&self.typeface.fonts[place], &mut self.document)?;
            fonts.push((FONT_NAMES[place], font));
        }
        self.document.end(title, fonts)
    }

    /// The spot is on the baseline.
    pub(super) fn write(
        &mut self,
        text: &str,
        setting: Setting,
        gray: u8,
        spot: Spot,
        anchor: f32,
    ) {
        if text.is_empty() {
            return;
        }
        let (x, y) = self.on_page((spot.0 - anchor * self.typeface.width(text, setting), spot.1));
        self.page.begin_text().next_line(x, y);
        let glyphs = Vec::from_iter(text.chars().map(|it| (it, self.typeface.glyph(it, setting))));
        for run in glyphs.chunk_by(|(_, one), (_, next)| one.font == next.font) {
            let font = run[0].1.font;
            self.set_ink(font, setting.size, gray);
            let codes = run.iter().map(|&(it, glyph)| self.subsets[font].code(it, glyph));
            self.page.show(Str(&Vec::from_iter(codes.flat_map(u16::to_be_bytes))));
        }
        self.page.end_text();
    }

    fn set_ink(&mut self, font: usize, size: f32, gray: u8) {
        if self.ink.replace((font, size, gray)) != Some((font, size, gray)) {
            self.page.set_font(FONT_NAMES[font], size).set_fill_gray(shade(gray));
        }
    }

    /// Writes black lines below a spot, and gives the height at which they end.
    pub(super) fn write_lines(
        &mut self,
        lines: &[String],
        setting: Setting,
        (x, mut top): Spot,
        anchor: f32,
    ) -> f32 {
        for line in lines {
            self.write(line, setting, BLACK, (x, top + setting.size), anchor);
            top += setting.line_height();
        }
        top
    }

    /// Each line is the spots that it goes through.
    pub(super) fn stroke(
        &mut self,
        lines: impl IntoIterator<Item = impl IntoIterator<Item = Spot>>,
        width: f32,
        gray: u8,
        style: Pen,
    ) {
        self.page.save_state().set_line_width(rounded(width)).set_stroke_gray(shade(gray));
        match style {
            Pen::Square => self.page.set_line_cap(LineCapStyle::ProjectingSquareCap),
            Pen::Round => self
                .page
                .set_line_cap(LineCapStyle::RoundCap)
                .set_line_join(LineJoinStyle::RoundJoin),
            Pen::Dashed => {
                self.page.set_dash_pattern(DASHES.map(|it| rounded(it as f32 * width)), 0.0)
            }
        };
        for line in lines {
            let line = Vec::from_iter(line.into_iter().map(|spot| self.on_page(spot)));
            let (x, y) = line[0];
            self.page.move_to(x, y);
            // A line of no length is not drawn by every reader.
            let short = [(x + 0.05, y)];
            for &(x, y) in if line.len() > 1 { &line[1..] } else { &short } {
                self.page.line_to(x, y);
            }
        }
        self.page.stroke().restore_state();
    }

    /// Draws a board from its top left corner. `scale` is the points in one unit of its drawing.
    ///
    /// The file states it in those units. They are whole numbers and the same for every board, which
    /// makes a book half as large and twice as quick to write.
    pub(super) fn draw(&mut self, figures: &[Figure], marks: &[Numeral], corner: Spot, scale: f32) {
        let (left, top) = self.on_page(corner);
        self.page.save_state().transform([scale, 0.0, 0.0, scale, left, top]);
        let (height, ink) = (mem::take(&mut self.height), self.ink);
        let spot = |&(x, y): &Point| (x as f32, y as f32);
        for figure in figures {
            match figure {
                Figure::Stroke { lines, width, gray, style } => {
                    let lines = lines.iter().map(|line| line.iter().map(spot));
                    self.stroke(lines, *width as f32, *gray, *style)
                }
                Figure::Label { text, at, size, gray } => {
                    self.write(text, Setting::regular(*size as f32), *gray, spot(at), STARTS)
                }
            }
        }
        self.write_numerals(marks);
        self.page.restore_state();
        (self.height, self.ink) = (height, ink);
    }

    /// As one text, in which each is placed by its distance from the last.
    fn write_numerals(&mut self, marks: &[Numeral]) {
        let mut last = (0, 0);
        self.page.begin_text();
        for &Numeral { symbol, ink, x, y } in marks {
            let setting = Setting { size: ink.size as f32, is_bold: ink.is_bold };
            let known = &mut self.numerals[usize::from(symbol)][usize::from(ink.is_bold)];
            let &mut (glyph, code) = known.get_or_insert_with(|| {
                let glyph = self.typeface.glyph(symbol.into(), setting);
                (glyph, self.subsets[glyph.font].code(symbol.into(), glyph))
            });
            let x = x - (glyph.width * setting.size / 2.0 + 0.5) as i32;
            self.set_ink(glyph.font, setting.size, ink.gray);
            self.page
                .next_line((x - last.0) as f32, (last.1 - y) as f32)
                .show(Str(&code.to_be_bytes()));
            last = (x, y);
        }
        self.page.end_text();
    }

    /// A PDF counts from the bottom of the page.
    fn on_page(&self, (x, y): Spot) -> Spot {
        (rounded(x), rounded(self.height - y))
    }
}

/// More digits would only make the file longer.
fn rounded(points: f32) -> f32 {
    // A board's units are whole, and `round` is a call.
    if points as i32 as f32 == points { points } else { (points * 100.0).round() / 100.0 }
}

fn shade(gray: u8) -> f32 {
    rounded(f32::from(gray) / 255.0)
}
