//! Reads text line by line: the titles before a list, or a whole file of nine-row grids.

use std::io::Read;
use std::mem;

use super::emit::Emitter;
use super::grid::{self, Assembler, Line};
use super::lines::{LineReader, Taken};
use super::list::{self, Detection, Layout};
use super::{Findings, MAX_RECORD_BYTES, Options, ReadError, field};
use crate::format::{Flaw, Record};

/// A file with this many titles and no record is not about puzzles.
const MAX_TITLES: u64 = 10_000;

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
        header: None,
        tentative: None,
        titles: 0,
        in_other_section: false,
        is_first: true,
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

fn is_binary(text: &[u8]) -> bool {
    text.iter().any(|&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte))
}

/// A line that is data but did not show the layout. It is read again once another line does.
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
    header: Option<Vec<u8>>,
    tentative: Option<Layout>,
    titles: u64,
    /// Inside a section such as SadMan's `[State]`, which holds a player's entries.
    in_other_section: bool,
    is_first: bool,
}

impl Scan<'_, '_> {
    fn line(&mut self, number: u64, line: &[u8]) -> Result<Option<Layout>, ReadError> {
        if line.trim_ascii().is_empty() && !line.contains(&b'\t') {
            self.grids.blank_line();
            return Ok(None);
        }
        if let Some(holds_puzzles) = section(line) {
            self.in_other_section = !holds_puzzles;
            return self.pass_over(number);
        }
        if matches!(line.trim_ascii(), b"{" | b"[{" | b"[") && !self.emitter.has_puzzle() {
            return Err(ReadError::at(
                number,
                "JSON starts here, after other text; remove the lines before it",
            ));
        }
        let is_numbered_row =
            list::is_numbered(line) && self.header.as_deref().is_some_and(list::names_its_puzzles);
        if self.in_other_section || (list::is_comment(line) && !is_numbered_row) {
            return self.pass_over(number);
        }
        if mem::take(&mut self.is_first)
            && let Some(count) = stated_count(line)
        {
            self.findings.stated_count = Some(count);
            return self.pass_over(number);
        }

        // Rows go first, for speed. In a list's preamble a row of separators is just an empty row.
        let as_grid_line = grid::classify(number, line, self.grids.is_inside_grid());
        let detection = match as_grid_line {
            Line::Row(_) | Line::Rule if self.tentative.is_none() => Detection::Nothing,
            _ => list::detect(line, self.header.as_deref(), self.options),
        };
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
                return Err(ReadError::at(number, flaw));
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
                }
                self.grids.push(row, self.emitter)?;
            }
            (Detection::Nothing, Line::Rule) => self.grids.rule(),
            (Detection::Nothing, Line::Text) if is_binary(line) => {
                self.hold(number, line, Flaw::Binary)?
            }
            // After a damaged puzzle comes more of the list, not a title.
            (Detection::Nothing, Line::Text)
                if !self.held.is_empty()
                    && !self.emitter.has_puzzle()
                    && !list::names_its_puzzles(line) =>
            {
                self.hold(number, line, field::board(line).err().unwrap_or(Flaw::NoPuzzle))?;
            }
            (Detection::Nothing, Line::Text) => {
                // A row of units or types under a header does not replace it.
                if list::names_its_puzzles(line)
                    || !self.header.as_deref().is_some_and(list::names_its_puzzles)
                {
                    self.header = Some(line.into());
                }
                return self.pass_over(number);
            }
        }
        let is_full = self.held.len() >= MAX_HELD
            || self.held.iter().map(|held| held.text.len()).sum::<usize>() > MAX_RECORD_BYTES;
        if is_full && self.tentative.is_none() {
            self.release_held()?;
        }
        Ok(self.tentative.take_if(|_| is_full))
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
        self.grids.flush(self.emitter)?;
        self.note_format();
        Ok(())
    }

    fn note_format(&mut self) {
        if self.emitter.has_puzzle() {
            self.findings.format = "nine-row grids".into();
        }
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
        self.note_format();
        if self.options.fields && !self.emitter.has_puzzle() {
            Ok(())
        } else {
            self.emitter.flush()
        }
    }

    fn settle_on(mut self, layout: Layout) -> Result<Layout, ReadError> {
        for held in mem::take(&mut self.held) {
            match layout.parse(held.number, &held.text, &mut Vec::new()) {
                Some(record) => self.emitter.push(record)?,
                None => self.findings.passed_over += 1,
            }
        }
        self.findings.format = layout.describe();
        Ok(layout)
    }

    fn finish(mut self) -> Result<Option<Layout>, ReadError> {
        if let Some(layout) = self.tentative.take() {
            return self.settle_on(layout).map(Some);
        }
        self.release_held()?;
        self.end_grids().map(|()| None)
    }
}

/// For a line such as `[Puzzle]` or `[State]`: whether what follows is a puzzle.
fn section(line: &[u8]) -> Option<bool> {
    let name = line.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    let is_other = ["state", "pencilmarks", "solution", "colours", "colors"]
        .iter()
        .any(|other| name.eq_ignore_ascii_case(other.as_bytes()));
    let is_word = name.first().is_some_and(u8::is_ascii_alphabetic)
        && name.iter().filter(|byte| field::is_cell(**byte)).count() < 9;
    is_word.then_some(!is_other)
}

/// A number alone on a line, too short for a row of a grid.
fn stated_count(line: &[u8]) -> Option<u64> {
    let digits = str::from_utf8(line).ok()?.trim().trim_end_matches([',', ';']);
    digits.parse().ok().filter(|_| {
        digits.len() < 9
            && !digits.starts_with(['0', '+'])
            && line.iter().filter(|byte| b",;\t".contains(byte)).count() < 8
    })
}
