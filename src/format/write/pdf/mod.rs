//! A book: a title page, the contents, sections of numbered puzzles, and then their answers.
//!
//! The workers make an [`Entry`] of each row. The margins and the page numbers depend on all of them,
//! so they are held back until the end, when a [`PagePlan`] lays them out and [`Pages`] draws them.

mod arrangement;
mod canvas;
mod design;
mod document;
mod entry;
mod front;
mod kind;
mod pages;
mod plan;
mod run;
mod section;
mod subset;
mod typeface;

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::book::Book;
use super::encoder::{Encoder, Setup, View, Writer, held_back};
use super::row::Row;
use crate::board::Shape;
use crate::error::Refusal;
use design::Design;
use entry::Entry;
use front::TitlePage;
use pages::Pages;
use plan::PagePlan;
use section::{Section, Sections};

pub(crate) const WRITER: Writer = Writer {
    why_not_resumable: Some("its pages are laid out only at the end"),
    reads_fields: true,
    ..Writer::binary(View::Objects, new)
};

struct Pdf {
    design: Design,
    /// That of the first puzzles.
    shape: Shape,
    held: SpooledTempFile,
    count: usize,
    sections: Sections,
    /// The text that is printed for each level of the entries.
    levels: HashMap<String, String>,
    /// The number of the first puzzle that is not unique, and how many there are.
    unsound: Option<(usize, usize)>,
}

/// Fails if the choices would not do for any puzzles, so that no work is spent on those.
pub(crate) fn check(book: &Book) -> Result<(), Refusal> {
    let design = Design::new(book, true)?;
    TitlePage::new(&design, design.sheet_body()?).map(drop)
}

fn new(setup: &Setup<'_>) -> Result<Box<dyn Encoder>, String> {
    let has_column = |wanted| setup.header.columns().any(|(name, ..)| name == wanted);
    if !has_column(entry::PUZZLE) {
        return Err(format!("a book needs a column called {}", entry::PUZZLE));
    }
    let has_answers =
        !setup.book.omits_answers && (!setup.header.is_chosen || has_column("solution"));
    Ok(Box::new(Pdf {
        design: Design::new(setup.book, has_answers).map_err(|refusal| refusal.to_string())?,
        shape: setup.shape,
        held: held_back(),
        count: 0,
        sections: Sections::default(),
        levels: HashMap::new(),
        unsound: None,
    }))
}

impl Encoder for Pdf {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        if let Some(entry) = Entry::of(row, self.shape) {
            serde_json::to_writer(&mut *piece, &entry).expect("an entry is plain data");
            piece.push(b'\n');
        }
    }

    fn append(&mut self, piece: &[u8], _: &mut dyn Write) -> io::Result<()> {
        entries(piece).try_for_each(|entry| self.add(entry?).map_err(io::Error::other))?;
        self.held.write_all(piece)
    }

    fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        let plan = self.plan().map_err(io::Error::other)?;
        let Self { design, held, levels, .. } = self;
        let mut pages = Pages::begin(file, design, &plan)?;
        for are_answers in [false, true] {
            held.rewind()?;
            let remarked = |entry: Entry| {
                let fault = entry.fault.as_ref().map(|key| design.word(key));
                let remark = fault.unwrap_or(&levels[&entry.level]);
                (entry, remark)
            };
            let entries = entries(BufReader::new(&mut *held)).map(|entry| entry.map(remarked));
            pages.add_boards(entries, are_answers)?;
        }
        pages.end()
    }

    fn warning(&self) -> Option<String> {
        let mut warnings = Vec::from_iter(self.unsound.map(|(first, count)| {
            format!("puzzle {first} of the book has no solution or several; {count} in all are marked so")
        }));
        let plan = self.plan().ok()?;
        warnings.extend(self.sections.first_unsorted.filter(|_| plan.front.is_some()).map(|number| {
            format!("the level of puzzle {number} has come before, so those levels share one section; sort the puzzles to give each its own")
        }));
        warnings.extend(plan.warnings(&self.design));
        (!warnings.is_empty()).then(|| warnings.join(". Also, "))
    }
}

impl Pdf {
    fn add(&mut self, entry: Entry) -> Result<(), Refusal> {
        self.count += 1;
        if entry.fault.is_some() {
            self.unsound.get_or_insert((self.count, 0)).1 += 1;
        }
        if !self.levels.contains_key(&entry.level) {
            self.levels.insert(entry.level.clone(), self.design.level(&entry.level, self.count)?);
        }
        let level = self.levels[&entry.level].clone();
        let puzzle = Section::of(entry, level, &self.design);
        // A kind of puzzle that cannot fit ends the job now, and not after all its work.
        if self.sections.list.last().is_none_or(|last| last.kind != puzzle.kind) {
            PagePlan::new(std::slice::from_ref(&puzzle), &self.design)?;
        }
        self.sections.add(puzzle, self.count);
        Ok(())
    }

    fn plan(&self) -> Result<PagePlan, Refusal> {
        match &self.sections.list[..] {
            // Readers refuse a document with no page.
            [] => PagePlan::new(&[Section::empty(self.shape)], &self.design),
            sections => PagePlan::new(sections, &self.design),
        }
    }
}

fn entries(lines: impl BufRead) -> impl Iterator<Item = io::Result<Entry>> {
    lines.lines().map(|line| Ok(serde_json::from_str(&line?)?))
}
