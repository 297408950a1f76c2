//! The pages before the puzzles: the title page and the contents.

use std::io;

use super::canvas::{BLACK, Canvas, ENDS, IS_CENTRED, STARTS};
use super::design::{Area, Design, THINNEST_LINE, no_room};
use super::run::Head;
use super::typeface::Setting;
use crate::error::Refusal;
use crate::format::write::figures::Pen;

/// The lines of the title and of the subtitle.
pub(super) struct TitlePage([(Vec<String>, Setting); 2]);

impl TitlePage {
    pub(super) fn new(design: &Design, body: Area) -> Result<Self, Refusal> {
        let fit = |text: &str, what: &str, largest: Setting, share: f32| {
            let sizes = (design.smallest_text as u32..=largest.size as u32).rev();
            let settings = sizes.map(|size| Setting { size: size as f32, ..largest });
            let has_whole_words = |setting: &Setting| {
                text.split(' ').all(|word| design.typeface.width(word, *setting) <= body.width)
            };
            // To keep its words whole, a text shrinks by half at most.
            let whole = settings.clone().take_while(|it| it.size >= largest.size / 2.0);
            (whole.filter(has_whole_words).chain(settings))
                .map(|setting| (design.typeface.wrap(text, setting, body.width), setting))
                .find(|(lines, it)| lines.len() as f32 * it.line_height() <= share * body.height)
                .ok_or_else(|| no_room(format!("the {what} is too long for the title page")))
        };
        Ok(Self([
            fit(&design.title, "title", Setting::bold(design.in_proportion(34.0)), 0.5)?,
            fit(&design.subtitle, "subtitle", Setting::regular(design.in_proportion(17.0)), 0.3)?,
        ]))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, body: Area) -> io::Result<()> {
        let gap = body.height / 30.0;
        let heights = self.0.iter().map(|(lines, it)| lines.len() as f32 * it.line_height());
        let mut top = body.top + (body.height - heights.sum::<f32>() - gap) / 3.0;
        for (lines, setting) in &self.0 {
            let middle = body.left + body.width / 2.0;
            top = canvas.write_lines(lines, *setting, (middle, top), IS_CENTRED) + gap;
        }
        canvas.end_page(None)
    }
}

/// A table with a line, or several, for each name.
pub(super) struct Contents {
    pub(super) head: Head,
    /// The last line of a name has its place among the names.
    lines: Vec<(String, Option<usize>)>,
    lines_on_a_page: usize,
}

impl Contents {
    /// The distance between lines, and the room for a page's number, in font sizes.
    const SPACING: f32 = 2.0;
    const NUMBER_WIDTH: f32 = 4.5;

    pub(super) fn new(names: &[String], design: &Design, body: Area) -> Result<Self, Refusal> {
        let (head, setting) =
            (Head::new(design.word("contents"), &[], body, design), design.normal());
        let (room, mut lines) = (body.width - Self::NUMBER_WIDTH * setting.size, Vec::new());
        for (place, name) in names.iter().enumerate() {
            let mut wrapped = design.typeface.wrap(name, setting, room);
            let last = wrapped.pop().unwrap_or_default();
            lines.extend(wrapped.into_iter().map(|line| (line, None)));
            lines.push((last, Some(place)));
        }
        match ((body.height - head.height(design)) / (Self::SPACING * setting.size)) as usize {
            0 => Err(no_room("the heading of the contents leaves no room for them".into())),
            lines_on_a_page => Ok(Self { head, lines, lines_on_a_page }),
        }
    }

    pub(super) fn pages(&self) -> usize {
        self.lines.len().div_ceil(self.lines_on_a_page)
    }

    /// Draws one of its pages, from 0. `starts` has the page that each name leads to.
    pub(super) fn draw(
        &self,
        page: usize,
        starts: &[usize],
        canvas: &mut Canvas<'_>,
        design: &Design,
        area: Area,
    ) {
        let (setting, lines) =
            (design.normal(), self.lines.iter().skip(page * self.lines_on_a_page));
        for (row, (text, name)) in lines.take(self.lines_on_a_page).enumerate() {
            let baseline = area.top + (row as f32 * Self::SPACING + 1.5) * setting.size;
            canvas.write(text, setting, BLACK, (area.left, baseline), STARTS);
            let Some(name) = name else { continue };
            let number = starts[*name].to_string();
            canvas.write(&number, setting, BLACK, (area.right(), baseline), ENDS);
            let [start, end] =
                [text, &number].map(|it| design.typeface.width(it, setting) + setting.size / 2.0);
            let leader = [(area.left + start, baseline), (area.right() - end, baseline)];
            canvas.stroke([leader], THINNEST_LINE, 140, Pen::Dashed);
        }
    }
}
