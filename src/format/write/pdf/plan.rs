//! What goes on which page, worked out once all the puzzles are known.

use super::design::{Area, Design, INCH, inches};
use super::front::{Contents, TitlePage};
use super::run::{Fitter, Head, PageRun};
use super::section::{Section, joined};
use crate::error::Refusal;

/// The least inner margin, in inches, that Amazon KDP accepts for a book of up to so many pages.
const LEAST_GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (usize::MAX, 0.875)];

/// The thickest paperback that it binds.
const MOST_PAGES: usize = 828;

/// The default gutter is wider by this, so that a pencil reaches the cells near the spine.
const ELBOW_ROOM: f32 = 0.25;

/// The most puzzles that the two sides of a sheet can hold.
const MOST_ON_A_SHEET: usize = 12;

pub(super) struct PagePlan {
    /// That of a right-hand page.
    pub(super) body: Area,
    /// `None` for a single sheet.
    pub(super) front: Option<(TitlePage, Contents)>,
    /// What the contents and the bookmarks call each run of puzzles, and then the answers.
    pub(super) names: Vec<String>,
    pub(super) puzzles: Vec<PageRun>,
    pub(super) answers: Vec<PageRun>,
    /// With the blank page that makes a book's number even.
    pub(super) pages: usize,
}

impl PagePlan {
    /// There is one section at least.
    pub(super) fn new(sections: &[Section], design: &Design) -> Result<Self, Refusal> {
        if let Some(sheet) = Self::sheet(sections, design) {
            return Ok(sheet);
        }
        // A wider gutter can make more pages, which need a wider one again.
        let mut pages = 0;
        loop {
            let plan = Self::with_body(sections, design, body_for(pages, design)?, true)?;
            if design.gutter.is_some() || least_gutter(plan.pages) <= least_gutter(pages) {
                return Ok(plan);
            }
            pages = plan.pages;
        }
    }

    /// A plan with no front pages, if all fits on the two sides of one sheet.
    fn sheet(sections: &[Section], design: &Design) -> Option<Self> {
        if sections.iter().map(|section| section.count).sum::<usize>() > MOST_ON_A_SHEET {
            return None;
        }
        let kinds = sections.chunk_by(|one, next| one.kind == next.kind);
        let kinds = kinds.filter_map(|levels| levels.iter().cloned().reduce(Section::join));
        let body = design.sheet_body().ok()?;
        let plan = Self::with_body(&Vec::from_iter(kinds), design, body, false);
        plan.ok().filter(|plan| plan.pages <= 2)
    }

    fn with_body(
        sections: &[Section],
        design: &Design,
        body: Area,
        is_book: bool,
    ) -> Result<Self, Refusal> {
        // A sheet has no title page, so its headings have the title.
        let (title, subtitle, unnamed) = match is_book {
            true => ("", "", design.word("sudoku")),
            false => (&*design.title, &*design.subtitle, ""),
        };
        let named = |name: String| if name.is_empty() { unnamed.into() } else { name };
        let mut names = Vec::from_iter(sections.iter().map(|it| named(it.name(design))));
        let count: usize = sections.iter().map(|section| section.count).sum();
        let has_answers = design.has_answers && count > 0;
        names.extend(has_answers.then(|| design.word("answers").into()));
        let front = match is_book {
            true => Some((TitlePage::new(design, body)?, Contents::new(&names, design, body)?)),
            false => None,
        };
        let mut pages = front.as_ref().map_or(0, |(_, contents)| 1 + contents.pages());

        // No puzzle or page has a longer number, and a font may have a narrow 1.
        let widest_number = 10_usize.pow((pages + 2 * count).max(1).ilog10() + 1) - 1;
        let fitter = Fitter { design, body, widest_number };
        let head =
            |name: &str, notes: &[&str]| Head::new(&joined([title, name]), notes, body, design);
        let (mut puzzles, mut answers, mut next) = (Vec::new(), Vec::<PageRun>::new(), 1);
        for (section, name) in sections.iter().zip(&names) {
            let numbers = next..next + section.count;
            next = numbers.end;
            let own = head(name, &[subtitle, &section.kind.rules(design)]);
            let arrangement = fitter.puzzles(section, &own)?;
            puzzles.push(PageRun {
                head: own,
                arrangement,
                numbers: numbers.clone(),
                first_page: 0,
            });
            if has_answers {
                let head = head(design.word("answers"), &[]);
                let arrangement = fitter.answers(section, &head, arrangement)?;
                match answers.last_mut() {
                    Some(last) if last.arrangement == arrangement => last.numbers.end = next,
                    _ => answers.push(PageRun { head, arrangement, numbers, first_page: 0 }),
                }
            }
        }
        for run in puzzles.iter_mut().chain(&mut answers) {
            run.first_page = pages + 1;
            pages += run.pages();
        }
        let pages = if is_book { pages.next_multiple_of(2) } else { pages };
        Ok(Self { body, front, names, puzzles, answers, pages })
    }

    /// Where the user's choices could not be met, or will not suit a printer.
    pub(super) fn warnings(&self, design: &Design) -> impl Iterator<Item = String> {
        let fewer = design.per_page.and_then(|wanted| {
            let run = self.puzzles.iter().find(|run| run.arrangement.boards() < wanted)?;
            Some(format!(
                "in the section that starts with puzzle {}, a page holds {} and not {wanted}, \
                 so that no text is under {} pt",
                run.numbers.start,
                run.arrangement.boards(),
                design.smallest_text
            ))
        });
        let (pages, least) = (self.pages, least_gutter(self.pages));
        let is_narrow = self.front.is_some() && inches(self.body.left) < least;
        let narrow = is_narrow.then(|| {
            format!("Amazon KDP asks for a gutter of {least} in or more at {pages} pages")
        });
        let thick = (pages > MOST_PAGES).then(|| {
            format!("Amazon KDP binds up to {MOST_PAGES} pages, and this book has {pages}")
        });
        fewer.into_iter().chain(narrow).chain(thick)
    }
}

fn least_gutter(pages: usize) -> f32 {
    LEAST_GUTTERS[LEAST_GUTTERS.partition_point(|&(most, _)| most < pages)].1
}

/// The body of a page in a book of so many.
fn body_for(pages: usize, design: &Design) -> Result<Area, Refusal> {
    design.body(design.gutter.unwrap_or((least_gutter(pages) + ELBOW_ROOM) * INCH))
}
