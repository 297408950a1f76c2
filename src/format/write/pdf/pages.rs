//! Draws the pages that a [`PagePlan`] lays out.

use std::io::{self, Write};

use super::arrangement::Arrangement;
use super::canvas::{BLACK, Canvas, ENDS, STARTS, Spot};
use super::design::{Area, Design, THINNEST_LINE};
use super::document::Document;
use super::entry::Entry;
use super::plan::PagePlan;
use super::run::{CAPTION_GAP, Head, PageRun, puzzle_name, reference};
use super::typeface::Setting;
use crate::format::write::figures::Pen;

const SOFT_GRAY: u8 = 77;

/// An entry, and the level or the fault that stands beside its number.
pub(super) type Remarked<'a> = (Entry, &'a str);

pub(super) struct Pages<'a> {
    canvas: Canvas<'a>,
    design: &'a Design,
    plan: &'a PagePlan,
}

impl<'a> Pages<'a> {
    /// Writes all that comes before the first puzzle.
    pub(super) fn begin(
        file: &'a mut dyn Write,
        design: &'a Design,
        plan: &'a PagePlan,
    ) -> io::Result<Self> {
        let document = Document::begin(file, design.width, design.height)?;
        let canvas = Canvas::new(document, &design.typeface, design.height);
        let mut pages = Self { canvas, design, plan };
        let Some((title, contents)) = &plan.front else { return Ok(pages) };
        title.draw(&mut pages.canvas, plan.body)?;
        let starts =
            Vec::from_iter(plan.puzzles.iter().chain(&plan.answers).map(|it| it.first_page));
        for page in 0..contents.pages() {
            let area = pages.draw_head(&contents.head, false);
            contents.draw(page, &starts, &mut pages.canvas, design, area);
            pages.end_page((page == 0).then(|| design.word("contents")))?;
        }
        Ok(pages)
    }

    /// Writes the pages of the puzzles, or those of the answers.
    pub(super) fn add_boards<'r>(
        &mut self,
        mut entries: impl Iterator<Item = io::Result<Remarked<'r>>>,
        are_answers: bool,
    ) -> io::Result<()> {
        let PagePlan { puzzles, answers, names, .. } = self.plan;
        let (runs, others, names) = match are_answers {
            true => (answers, puzzles, &names[puzzles.len()..]),
            false => (puzzles, answers, &names[..]),
        };
        for (index, run) in runs.iter().enumerate() {
            let mut numbers = run.numbers.clone();
            for page in 0..run.pages() {
                let area = self.draw_head(&run.head, page == 0);
                for (place, number) in numbers.by_ref().take(run.arrangement.boards()).enumerate() {
                    let (entry, remark) = entries.next().ok_or(io::ErrorKind::UnexpectedEof)??;
                    let (start, corner) = run.arrangement.place(place, area);
                    let remark = if are_answers && entry.fault.is_none() { "" } else { remark };
                    let reference = page_of(number, others).map_or_else(String::new, |page| {
                        reference(page, !are_answers, self.design)
                    });
                    self.write_caption(number, remark, &reference, run.arrangement, start);
                    let (look, scale) = run.arrangement.look(
                        entry.kind.size,
                        self.design.smallest_text,
                        !are_answers,
                    );
                    let (figures, marks) =
                        entry.drawing(look, are_answers).map_err(io::Error::other)?;
                    self.canvas.draw(&figures, &marks, corner, scale);
                }
                self.end_page(names.get(index).filter(|_| page == 0).map(String::as_str))?;
            }
        }
        Ok(())
    }

    pub(super) fn end(mut self) -> io::Result<()> {
        if self.canvas.page_number() == self.plan.pages {
            self.canvas.end_page(None)?;
        }
        self.canvas.end(&self.design.title)
    }

    /// The gutter of a left-hand page is on its right.
    fn body(&self) -> Area {
        let body = self.plan.body;
        if self.is_left_hand() { Area { left: self.design.margin, ..body } } else { body }
    }

    fn is_left_hand(&self) -> bool {
        self.canvas.page_number().is_multiple_of(2)
    }

    /// Gives the area that is left below it.
    fn draw_head(&mut self, head: &Head, has_notes: bool) -> Area {
        let (body, heading, small) = (self.body(), self.design.heading(), self.design.small());
        let line = self.canvas.write_lines(&head.heading, heading, (body.left, body.top), STARTS);
        let ends = [body.left + THINNEST_LINE, body.right() - THINNEST_LINE];
        self.canvas.stroke([ends.map(|x| (x, line))], THINNEST_LINE, BLACK, Pen::Square);
        if has_notes {
            let start = (body.left, line + small.size / 3.0);
            self.canvas.write_lines(&head.notes, small, start, STARTS);
        }
        body.below(head.height(self.design))
    }

    /// Writes the page's number at its outer edge, and in a book the title across from it.
    fn end_page(&mut self, bookmark: Option<&str>) -> io::Result<()> {
        let (Design { typeface, title, .. }, body) = (self.design, self.body());
        let (setting, number) = (self.design.small(), self.canvas.page_number().to_string());
        let baseline = body.bottom() + self.design.foot_height() - setting.size / 3.0;
        let mut edges = [(body.right(), ENDS), (body.left, STARTS)];
        if self.is_left_hand() {
            edges.reverse();
        }
        let [(outer, outer_anchor), (inner, inner_anchor)] = edges;
        self.canvas.write(&number, setting, BLACK, (outer, baseline), outer_anchor);
        if self.plan.front.is_none() {
            return self.canvas.end_page(None);
        }
        let room = body.width - typeface.width(&number, setting) - 2.0 * setting.size;
        let title = typeface.abridge(title, setting, room);
        self.canvas.write(&title, setting, SOFT_GRAY, (inner, baseline), inner_anchor);
        self.canvas.end_page(bookmark)
    }

    /// The plan has made room for any remark that the page does not give elsewhere.
    fn write_caption(
        &mut self,
        number: usize,
        remark: &str,
        reference: &str,
        Arrangement { side, caption_size: size, .. }: Arrangement,
        (left, baseline): Spot,
    ) {
        let (typeface, name) = (&self.design.typeface, puzzle_name(number, self.design));
        let (bold, regular, gap) =
            (Setting::bold(size), Setting::regular(size), CAPTION_GAP * size);
        self.canvas.write(&name, bold, BLACK, (left, baseline), STARTS);
        let indent = typeface.width(&name, bold) + gap;
        if indent + typeface.width(remark, regular) + gap + typeface.width(reference, regular)
            <= side
        {
            self.canvas.write(remark, regular, BLACK, (left + indent, baseline), STARTS);
        }
        self.canvas.write(reference, regular, SOFT_GRAY, (left + side, baseline), ENDS);
    }
}

/// `None` if the runs do not have that puzzle.
fn page_of(number: usize, runs: &[PageRun]) -> Option<usize> {
    let run = runs.get(runs.partition_point(|run| run.numbers.end <= number))?;
    Some(run.page_of(number))
}
