//! A book: numbered puzzles, and then their answers.
//!
//! The workers make an [`Entry`] of each row. Pages of puzzles are written as they fill, and the
//! entries are held back for the answers.

mod document;
mod entry;
mod font;
mod page;

use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::encoder::{Encoder, Encoding, Setup, View, held_back};
use super::row::Row;
use document::Document;
use entry::Entry;
use page::{Design, Section};

pub(in crate::format) const ENCODING: Encoding = Encoding {
    why_not_resumable: Some("the answers and the list of pages come at its end"),
    reads_fields: true,
    has_one_size: true,
    ..Encoding::binary(View::Objects, new)
};

struct Pdf {
    design: Design,
    document: Document,
    /// The entries of the page being filled, and the number of those before them in the section.
    waiting: Vec<Entry>,
    printed: usize,
    /// The number of the first puzzle that is not unique, and how many there are.
    unsound: Option<(usize, usize)>,
    /// Every entry, if the book has answers.
    held: Option<SpooledTempFile>,
}

fn new(setup: &Setup<'_>) -> Result<Box<dyn Encoder>, String> {
    let has_column = |wanted| setup.header.columns().any(|(name, ..)| name == wanted);
    if !has_column(entry::PUZZLE) {
        return Err(format!("a book needs a column called {}", entry::PUZZLE));
    }
    let has_answers = !setup.header.is_chosen || has_column("solution");
    let design = Design::new(setup.book, setup.shape)?;
    Ok(Box::new(Pdf {
        document: Document::new(design.paper, setup.book.title.clone()),
        design,
        waiting: Vec::new(),
        printed: 0,
        unsound: None,
        held: has_answers.then(held_back),
    }))
}

impl Encoder for Pdf {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        if let Some(entry) = Entry::of(row, self.design.shape) {
            entry.append_to(piece);
        }
    }

    fn begin(&mut self, file: &mut dyn Write) -> io::Result<()> {
        self.document.begin(file)
    }

    fn append(&mut self, piece: &[u8], file: &mut dyn Write) -> io::Result<()> {
        self.held.as_mut().map_or(Ok(()), |held| held.write_all(piece))?;
        self.add(piece, Section::Puzzles, file)
    }

    fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        // Readers refuse a document with no page.
        if !self.waiting.is_empty() || self.printed == 0 {
            self.print_page(Section::Puzzles, file)?;
        }
        if let Some(mut held) = self.held.take() {
            held.rewind()?;
            self.printed = 0;
            self.add(BufReader::new(held), Section::Answers, file)?;
            if !self.waiting.is_empty() {
                self.print_page(Section::Answers, file)?;
            }
        }
        self.document.end(file)
    }

    fn warning(&self) -> Option<String> {
        self.unsound.map(|(first, count)| {
            format!("puzzle {first} of the book has no solution or several; {count} in all are marked so")
        })
    }
}

impl Pdf {
    fn add(
        &mut self,
        mut entries: impl BufRead,
        section: Section,
        file: &mut dyn Write,
    ) -> io::Result<()> {
        while !entries.fill_buf()?.is_empty() {
            let entry = Entry::read(&mut entries, self.design.shape)?;
            if !entry.is_unique && section == Section::Puzzles {
                self.unsound.get_or_insert((self.printed + self.waiting.len() + 1, 0)).1 += 1;
            }
            self.waiting.push(entry);
            if self.waiting.len() == self.design.boards_on_a_page(section) {
                self.print_page(section, file)?;
            }
        }
        Ok(())
    }

    fn print_page(&mut self, section: Section, file: &mut dyn Write) -> io::Result<()> {
        let page_number = self.document.pages() + 1;
        let content = self.design.page(section, page_number, self.printed + 1, &self.waiting);
        self.printed += self.waiting.len();
        self.waiting.clear();
        self.document.add_page(&content, file)
    }
}
