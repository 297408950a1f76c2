//! Reads text line by line: the titles before a list, or a whole file of nine-row grids.

use std::io::Read;
use std::mem;

use super::emit::Emitter;
use super::grid::{self, Assembler, Line};
use super::lines::{LineReader, Taken};
use super::list::{self, Detection, Layout};
use super::titles::{self, Section, is_binary};
use super::{Findings, MAX_RECORD_BYTES, Options, ReadError, field};
use crate::format::{Flaw, Record};

/// A file with this many titles and no record is not about puzzles.
const MAX_TITLES: u64 = 10_000;

const MAX_TITLES_KEPT: usize = 8;

/// How many lines are held back in the hope of one that shows the layout.
const MAX_HELD: usize = 100;

/// Emits records until a line shows the layout of a list, which it returns. Grids go to the end.
pub(super) fn until_list(
    reader: &mut LineReader<impl Read>,
    options: &Options,
    emitter: &mut Emitter<'_>,
    findings: &mut Findings,
) -> Result<Option<Layout>, ReadError> {
    reader.joins_quotes = true;
    findings.format = "puzzle lines".into();
    let mut scan = Scan {
        options,
        emitter,
        findings,
        grids: Assembler::default(),
        held: Vec::new(),
        titles_before: Vec::new(),
        tentative: None,
        titles: 0,
        section: Section::Puzzles,
        section_rows: 0,
        stub: None,
        is_first: true,
        has_damage: false,
    };
    loop {
        match reader.take(1)? {
            Taken::Lines(lines) => {
                let line = &lines.text[..lines.text.len() - 1];
                if let Some(layout) = scan
                    .line(lines.first, line.strip_prefix(field::BYTE_ORDER_MARK).unwrap_or(line))?
                {
                    return scan.settle_on(layout).map(Some);
                }
            }
            Taken::Overlong { line, .. } if scan.emitter.has_puzzle() => {
                scan.hold(line, b"", Flaw::TooLong)?
            }
            Taken::Overlong { start, .. } if is_binary(start) => {
                return Err(ReadError::whole(Flaw::Binary));
            }
            Taken::Overlong { line, .. } => return Err(ReadError::at(line, Flaw::TooLong)),
            Taken::End => return scan.finish(),
        }
        if reader.is_drained() {
            scan.answer_now()?;
        }
    }
}

/// A line that is data but did not show the layout. If its flaw is wholesale, it is read
/// again once another line does.
struct Held {
    number: u64,
    text: Vec<u8>,
    flaw: Flaw,
}

struct Scan<'a, 'b> {
    options: &'a Options,
    emitter: &'a mut Emitter<'b>,
    findings: &'a mut Findings,
    grids: Assembler,
    held: Vec<Held>,
    /// The last few titles, with their line numbers. The last of all may be a header.
    titles_before: Vec<(u64, Vec<u8>)>,
    tentative: Option<Layout>,
    titles: u64,
    section: Section,
    /// The rows passed over in a section that holds no puzzle.
    section_rows: usize,
    /// The line of the last title, if it was a stub and nothing has followed it.
    stub: Option<u64>,
    is_first: bool,
    /// Whether a line has been held since the last row of a grid, even if it has gone out.
    has_damage: bool,
}

impl Scan<'_, '_> {
    fn line(&mut self, number: u64, line: &[u8]) -> Result<Option<Layout>, ReadError> {
        if line.trim_ascii().is_empty() && !line.contains(&b'\t') {
            self.grids.blank_line();
            return Ok(None);
        }
        self.stub = None;
        if list::is_comment(line) {
            return self.pass_over(number);
        }
        if titles::opens_json(line) && !self.emitter.has_puzzle() {
            return Err(ReadError::at(
                number,
                "JSON starts here, after other text; remove the lines before it",
            ));
        }
        if mem::take(&mut self.is_first)
            && let Some(count) = titles::stated_count(line)
        {
            self.findings.stated_count = Some(count);
            return self.pass_over(number);
        }

        // Rows go first, for speed. In a list's preamble a row of separators is just an empty row.
        let as_grid_line = grid::classify(number, line, self.grids.is_inside_grid());
        let detection = match as_grid_line {
            Line::Row(_) | Line::Rule if self.tentative.is_none() => Detection::Nothing,
            _ => self.detect(line)?,
        };
        let is_title = matches!((&detection, &as_grid_line), (Detection::Nothing, Line::Text));
        if self.section != Section::Puzzles && !is_title {
            // A section holds one board, so that a missing heading loses no puzzle.
            self.section_rows += match (detection, as_grid_line) {
                (Detection::Nothing, Line::Rule) => 0,
                (Detection::Nothing, _) | (_, Line::Foreign(_)) => 1,
                _ => 9,
            };
            if self.section_rows >= 9 {
                self.section = Section::Puzzles;
            }
            return self.pass_over(number);
        }
        match (detection, as_grid_line) {
            (Detection::Found(_) | Detection::Tentative(_), _) if self.has_grids()? => {
                if let Some(record) =
                    Layout::loose(self.options).parse(number, line, &mut Vec::new())
                {
                    self.emitter.push(record)?;
                }
            }
            (Detection::Found(layout), _) => {
                self.hold(number, line, Flaw::NoPuzzle)?;
                return Ok(Some(layout));
            }
            (Detection::Damaged(flaw @ Flaw::TwoPuzzles(_)), _) if !self.emitter.has_puzzle() => {
                return Err(ReadError::flawed(number, &flaw));
            }
            (Detection::Tentative(layout), _) => {
                self.tentative.get_or_insert(layout);
                self.hold(number, line, Flaw::NoPuzzle)?;
            }
            _ if self.tentative.is_some() => self.hold(number, line, Flaw::NoPuzzle)?,
            (_, Line::Foreign(flaw)) | (Detection::Damaged(flaw), _) => {
                self.hold(number, line, flaw)?
            }
            (Detection::Nothing, Line::Row(row) | Line::DamagedRow(row)) => {
                if !row.is_digitless() {
                    self.release_held()?;
                    self.has_damage = false;
                    self.findings.format.replace_range(.., "nine-row grids");
                }
                self.grids.push(row, self.emitter)?;
            }
            (Detection::Nothing, Line::Rule) => self.grids.rule(),
            (Detection::Nothing, Line::Text) if is_binary(line) => {
                self.hold(number, line, Flaw::Binary)?
            }
            (Detection::Nothing, Line::Text) if self.is_damaged_record(line) => {
                self.hold(number, line, field::board(line).err().unwrap_or(Flaw::NoPuzzle))?;
            }
            (Detection::Nothing, Line::Text) => return self.title(number, line),
        }
        let is_full = self.held.len() >= MAX_HELD
            || self.held.iter().map(|held| held.text.len()).sum::<usize>() > MAX_RECORD_BYTES;
        if is_full && self.tentative.is_none() {
            self.release_held()?;
        }
        Ok(self.tentative.take_if(|_| is_full))
    }

    fn header(&self) -> Option<&[u8]> {
        let mut titles = self.titles_before.iter().rev().map(|(_, title)| &title[..]);
        // A row of units or types under a header does not replace it.
        titles.clone().find(|title| list::names_its_puzzles(title)).or(titles.next())
    }

    /// Looks at `line` as a line of a list. If it is one, the titles just before it that have its
    /// form were rows that had lost their puzzles.
    fn detect(&mut self, line: &[u8]) -> Result<Detection, ReadError> {
        let detection = list::detect(line, self.header(), self.options);
        if !matches!(detection, Detection::Found(_)) || self.has_grids()? {
            return Ok(detection);
        }
        while let Some((number, text)) =
            self.titles_before.pop_if(|(_, title)| list::is_row_like(title, line))
        {
            self.findings.passed_over -= 1;
            self.held.insert(0, Held { number, text, flaw: Flaw::NoPuzzle });
        }
        Ok(list::detect(line, self.header(), self.options))
    }

    /// Whether a line with nothing of a puzzle about it stands where only a record can.
    fn is_damaged_record(&self, line: &[u8]) -> bool {
        let follows_damage = self.has_damage && !list::names_its_puzzles(line);
        let follows_header =
            titles::is_stub(line) && self.header().is_some_and(list::names_its_puzzles);
        titles::is_placeholder(line)
            || !self.emitter.has_puzzle() && (follows_damage || follows_header)
    }

    fn title(&mut self, number: u64, line: &[u8]) -> Result<Option<Layout>, ReadError> {
        self.pass_over(number)?;
        self.section = match Section::under(line) {
            // Solutions that follow no puzzle are all that the file has to offer.
            Section::Solutions if !self.emitter.has_puzzle() => Section::Puzzles,
            Section::Solutions if self.options.needs_solutions_paired => {
                return Err(ReadError::at(number, Flaw::SolutionsApart));
            }
            section => section,
        };
        self.section_rows = 0;
        self.stub = titles::is_stub(line).then_some(number);
        if self.titles_before.len() == MAX_TITLES_KEPT {
            self.titles_before.remove(0);
        }
        self.titles_before.push((number, line.into()));
        Ok(None)
    }

    /// Ends the grids so far, and says whether this has proved to be a file of grids.
    fn has_grids(&mut self) -> Result<bool, ReadError> {
        self.end_grids()?;
        if self.emitter.has_puzzle() {
            self.release_held()?;
        }
        Ok(self.emitter.has_puzzle())
    }

    fn end_grids(&mut self) -> Result<(), ReadError> {
        self.grids.flush(self.emitter)
    }

    fn pass_over(&mut self, number: u64) -> Result<Option<Layout>, ReadError> {
        self.end_grids()?;
        self.findings.passed_over += 1;
        self.titles += 1;
        if self.titles > MAX_TITLES && !self.emitter.has_puzzle() {
            return Err(ReadError::at(
                number,
                format!("no puzzle found in the first {MAX_TITLES} lines of text"),
            ));
        }
        Ok(None)
    }

    fn hold(&mut self, number: u64, line: &[u8], flaw: Flaw) -> Result<(), ReadError> {
        self.end_grids()?;
        self.has_damage = true;
        self.held.push(Held { number, text: line.into(), flaw });
        Ok(())
    }

    fn release_held(&mut self) -> Result<(), ReadError> {
        self.held
            .drain(..)
            .try_for_each(|held| self.emitter.push(Record::bare(held.number, held.flaw.into())))
    }

    /// The input has paused, perhaps to wait for an answer: sends all that is beyond doubt.
    fn answer_now(&mut self) -> Result<(), ReadError> {
        // Carried columns are named after the first records, which must not depend on timing.
        let can_release = self.tentative.is_none()
            && !self.options.fields
            && !self.held.iter().any(|held| held.flaw.is_wholesale());
        if can_release {
            self.release_held()?;
        }
        self.grids.flush_if_complete(self.emitter)?;
        if self.options.fields && !self.emitter.has_puzzle() {
            Ok(())
        } else {
            self.emitter.flush()
        }
    }

    fn settle_on(mut self, layout: Layout) -> Result<Layout, ReadError> {
        for held in mem::take(&mut self.held) {
            let record = layout.parse(held.number, &held.text, &mut Vec::new());
            match record {
                // A pause in the input would have sent it with this flaw, so the flaw stands.
                _ if !held.flaw.is_wholesale() => {
                    let extras = record.and_then(|record| record.extras);
                    self.emitter.push(Record {
                        line: held.number,
                        puzzle: held.flaw.into(),
                        extras,
                    })?;
                }
                Some(record) => self.emitter.push(record)?,
                None => self.findings.passed_over += 1,
            }
        }
        self.findings.format = layout.describe();
        self.findings.row = layout.contents();
        Ok(layout)
    }

    fn finish(mut self) -> Result<Option<Layout>, ReadError> {
        if let Some(layout) = self.tentative.take() {
            return self.settle_on(layout).map(Some);
        }
        // A title with nothing under it is the start of a grid that was cut off.
        if let Some(number) = self.stub.filter(|_| self.emitter.has_puzzle()) {
            self.findings.passed_over -= 1;
            self.hold(number, b"", Flaw::Rows(1))?;
        }
        self.release_held()?;
        self.end_grids().map(|()| None)
    }
}
