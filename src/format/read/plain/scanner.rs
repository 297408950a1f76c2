//! Goes through text line by line: the titles before a list, or a whole file of grids.

use std::{fmt, mem};

use super::held::Held;
use super::program::{self, Program};
use super::titles::{self, Section, Titles, is_binary};
use crate::board::Shape;
use crate::format::read::code;
use crate::format::read::error::ReadError;
use crate::format::read::field;
use crate::format::read::grid::{self, Assembler, Line, Row};
use crate::format::read::lines::Taken;
use crate::format::read::list::{self, Detection, Layout, Layouts};
use crate::format::read::reader::{Dialect, Sniffed, Text};
use crate::format::{Flaw, Record};

/// A file with this many titles and no record is not about puzzles.
const MAX_TITLES: u64 = 10_000;

/// The dialects that the text may have.
#[derive(Clone, Copy, Default)]
pub(super) struct Accepted {
    pub(super) lists: Option<Layouts>,
    /// Rows, bare or in source code.
    pub(super) grids: bool,
}

/// Scans until a line shows the layout of a list, or a grid has proved sound.
pub(super) fn sniff(text: &mut Text<'_>, accepted: Accepted) -> Sniffed {
    let shape = text.options.shape;
    text.lines.joins_quotes = Some(shape);
    let mut scanner =
        Scanner { accepted, shape, grids: Assembler::new(shape), ..Scanner::default() };
    while !scanner.has_ended && !text.emitter.has_puzzle() {
        if let Some(layout) = scanner.step(text)? {
            return Ok(Box::new(scanner.settle_on(layout, text)?));
        }
    }
    Ok(Box::new(scanner))
}

#[derive(Default)]
struct Scanner {
    accepted: Accepted,
    shape: Shape,
    grids: Assembler,
    held: Held,
    titles: Titles,
    /// The layout of a line with a full grid. It is used unless a line with a puzzle shows another.
    tentative: Option<Layout>,
    passed_over: u64,
    /// The line of the last title, if that was only a few cells and nothing has followed it.
    stub: Option<u64>,
    has_begun: bool,
    has_ended: bool,
    /// Whether a line has been held since the last row of a grid, even if it has gone out.
    has_damage: bool,
    program: Program,
    /// The line being scanned. It is a copy, since scanning it may look at the lines ahead.
    line: Vec<u8>,
}

/// In a file of grids, the scanner also reads the rest, because whatever may come before the first
/// grid may also come between grids.
impl Dialect for Scanner {
    fn read(mut self: Box<Self>, text: &mut Text<'_>) -> Result<(), ReadError> {
        while !self.has_ended {
            self.step(text)?;
        }
        Ok(())
    }
}

impl fmt::Display for Scanner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.grids.has_had_rows() {
            _ if self.program.has_boards => "boards in source code",
            true if self.shape == Shape::CLASSIC => "nine-row grids",
            true => "grids",
            false => "puzzle lines",
        })
    }
}

/// The layout of a list, once a line has shown it.
type Step = Result<Option<Layout>, ReadError>;

impl Scanner {
    fn step(&mut self, text: &mut Text<'_>) -> Step {
        match text.lines.take(1)? {
            Taken::Lines(lines) => {
                let (number, taken) = (lines.first, &lines.text[..lines.text.len() - 1]);
                let mut line = mem::take(&mut self.line);
                taken.strip_prefix(field::BYTE_ORDER_MARK).unwrap_or(taken).clone_into(&mut line);
                let layout = self.scan(number, &line, text)?;
                self.line = line;
                if layout.is_some() {
                    return Ok(layout);
                }
            }
            Taken::Overlong { line, .. } if text.emitter.has_puzzle() => {
                self.hold(line, b"", Flaw::TooLong, text)?
            }
            Taken::Overlong { start, .. } if is_binary(start) => {
                return Err(ReadError::whole(Flaw::Binary));
            }
            Taken::Overlong { line, .. } => return Err(ReadError::at(line, Flaw::TooLong)),
            Taken::End => return self.finish(text),
        }
        if text.lines.is_drained() {
            self.answer_now(text)?;
        }
        Ok(None)
    }

    fn scan(&mut self, number: u64, line: &[u8], text: &mut Text<'_>) -> Step {
        if line.trim_ascii().is_empty() && !line.contains(&b'\t') {
            self.grids.blank_line();
            return Ok(None);
        }
        self.stub = None;
        self.program.is_certain |= code::is_program_line(line);
        let is_comment = self.program.is_in_comment(line, &mut text.lines, self.shape)?
            || list::is_comment(line, self.shape) && !self.is_row_under_header(line, text);
        if is_comment {
            return self.pass_over(number, text);
        }
        if self.read_statement(number, line, text)? {
            return Ok(None);
        }
        if titles::opens_json(line)
            && !self.program.is_certain
            && !text.emitter.has_puzzle()
            && self.has_begun
        {
            return Err(ReadError::at(
                number,
                "JSON starts here, after other text; remove the lines before it",
            ));
        }
        if !mem::replace(&mut self.has_begun, true)
            && let Some(count) = titles::stated_count(line, self.shape.size())
            && !self.starts_a_grid(line, text)?
        {
            text.findings.stated_count = Some(count);
            return self.pass_over(number, text);
        }

        // Rows go first, for speed. In a list's preamble a row of separators is just an empty row.
        let as_row = self.as_row(number, line, text);
        let detection = match as_row {
            Line::Row(_) | Line::Rule if self.tentative.is_none() => Detection::Nothing,
            _ => self.detect(line, text)?,
        };
        let rows = match (&detection, &as_row) {
            (Detection::Nothing, Line::Text) => None,
            (Detection::Nothing, Line::Rule) => Some(0),
            (Detection::Nothing, _) | (_, Line::Foreign(_)) => Some(1),
            _ => Some(self.shape.size()),
        };
        if rows.is_some_and(|rows| self.titles.section_takes(rows, self.shape.size())) {
            return self.pass_over(number, text);
        }
        let is_own = matches!(detection, Detection::Found(_) | Detection::Tentative(_))
            || matches!(as_row, Line::Rule);
        if !is_own && self.read_other_size(number, line, text)? {
            return Ok(None);
        }
        self.place(number, line, (detection, as_row), text)
    }

    /// Whether a number on the first line is a row of a small grid, as no puzzle line follows it.
    fn starts_a_grid(&self, line: &[u8], text: &mut Text<'_>) -> Result<bool, ReadError> {
        let is_row =
            |line: &[u8]| matches!(grid::classify(0, line, false, self.shape), Line::Row(_));
        Ok(is_row(line)
            && text.lines.peek(0)?.is_some_and(|next| next.len() < self.shape.cell_count()))
    }

    /// Takes a grid of another size as one invalid record, if `line` is its first row.
    fn read_other_size(
        &mut self,
        number: u64,
        line: &[u8],
        text: &mut Text<'_>,
    ) -> Result<bool, ReadError> {
        // The writer of a list may be waiting for the answer to this line.
        let may_look_ahead = self.grids.has_had_rows() || !text.lines.is_drained();
        if !may_look_ahead
            || !self.accepted.grids
            || self.grids.is_inside_grid()
            || self.tentative.is_some()
        {
            return Ok(false);
        }
        let Some((found, bytes)) = grid::of_other_size(line, &mut text.lines, self.shape)? else {
            return Ok(false);
        };
        text.lines.skip(bytes);
        self.end_grids(text)?;
        self.held.release(text)?;
        let flaw = Flaw::OtherSize { expected: self.shape.size(), found };
        text.emitter.push(Record::bare(number, flaw.into())).map(|()| true)
    }

    /// Handles a line, given how it reads as a line of a list and how it reads as a row of a grid.
    fn place(
        &mut self,
        number: u64,
        line: &[u8],
        readings: (Detection, Line),
        text: &mut Text<'_>,
    ) -> Step {
        match readings {
            (Detection::Found(_) | Detection::Tentative(_), _) if self.has_grids(text)? => {
                text.emitter.extend(Layout::loose(text.options).parse_one(number, line))?;
            }
            (Detection::Found(layout), _) => {
                self.hold(number, line, Flaw::NoPuzzle, text)?;
                return Ok(Some(layout));
            }
            (Detection::Damaged(flaw @ (Flaw::TwoPuzzles(_) | Flaw::DigitsFromZero(_))), _)
                if !text.emitter.has_puzzle() =>
            {
                return Err(ReadError::flawed(number, &flaw));
            }
            (Detection::Tentative(layout), _) => {
                self.tentative.get_or_insert(layout);
                self.hold(number, line, Flaw::NoPuzzle, text)?;
            }
            _ if self.tentative.is_some() => self.hold(number, line, Flaw::NoPuzzle, text)?,
            (_, Line::Foreign(flaw)) | (Detection::Damaged(flaw), _) => {
                self.hold(number, line, flaw, text)?
            }
            (Detection::Nothing, Line::Row(row) | Line::DamagedRow(row)) => {
                if !row.is_digitless() {
                    self.held.release(text)?;
                    self.has_damage = false;
                    // Before a grid, a number such as 9 or 3 gives its size or that of its boxes.
                    text.findings.stated_count.take_if(|count| {
                        field::is_measure(*count, self.shape) && !row.is_damaged()
                    });
                }
                text.emitter.extend(self.grids.push(row))?;
            }
            (Detection::Nothing, Line::Rule) => self.grids.rule(),
            (Detection::Nothing, Line::Text) if is_binary(line) => {
                self.hold(number, line, Flaw::Binary, text)?
            }
            (Detection::Nothing, Line::Text) if self.is_damaged_record(line, text) => {
                self.hold(
                    number,
                    line,
                    field::grid(line, self.shape).err().unwrap_or(Flaw::NoPuzzle),
                    text,
                )?;
            }
            (Detection::Nothing, Line::Text) => return self.title(number, line, text),
        }
        let is_full = self.held.is_full();
        if is_full && self.tentative.is_none() {
            self.held.release(text)?;
        }
        Ok(self.tentative.take_if(|_| is_full))
    }

    /// Reads the statement of source code that `line` starts, if there is one and it has boards.
    fn read_statement(
        &mut self,
        number: u64,
        line: &[u8],
        text: &mut Text<'_>,
    ) -> Result<bool, ReadError> {
        let may_be_code = self.accepted.grids
            && self.tentative.is_none()
            && self.titles.section == Section::Puzzles
            && !self.grids.is_inside_grid();
        if !may_be_code {
            return Ok(false);
        }
        let is_line_of_list = |text: &Text<'_>| {
            let detection = list::detect(line, self.titles.header(), Layouts::Any, text.options);
            matches!(detection, Detection::Found(_) | Detection::Tentative(_))
        };
        let Some(statement) = self.program.take_statement((number, line), is_line_of_list, text)?
        else {
            return Ok(false);
        };
        self.end_grids(text)?;
        self.held.release(text)?;
        (self.has_begun, self.has_damage) = (true, false);
        program::emit(statement, number, text).map(|()| true)
    }

    fn as_row(&self, number: u64, line: &[u8], text: &Text<'_>) -> Line {
        let inside_grid = self.grids.is_inside_grid();
        // The digits in order, or a line of a block comment.
        let is_code = |row: &Row| {
            row.counts_up(self.shape.size()) && line.contains(&b'=')
                || row.is_damaged() && line.starts_with(b" * ")
        };
        match grid::classify(number, &text.options.respell(line), inside_grid, self.shape) {
            Line::Row(row) if !self.accepted.grids && row.is_digitless() => Line::Rule,
            Line::Row(_) | Line::DamagedRow(_) if !self.accepted.grids => Line::Text,
            Line::Row(row) | Line::DamagedRow(row)
                if self.program.is_certain && !inside_grid && is_code(&row) =>
            {
                Line::Text
            }
            // A first field may be anything, and what follows a `#` in it is no comment.
            _ if line.contains(&b'#') && self.is_row_under_header(line, text) => Line::Text,
            // An empty board is a row of dots, as some lines between the bands of a grid are.
            Line::Rule if self.is_row_under_header(line, text) => Line::Text,
            as_row => as_row,
        }
    }

    fn as_list(&self, line: &[u8], text: &Text<'_>) -> Detection {
        let layouts = self.accepted.lists.unwrap_or(Layouts::Loose);
        match list::detect(line, self.titles.header(), layouts, text.options) {
            Detection::Found(_) | Detection::Tentative(_) if self.accepted.lists.is_none() => {
                Detection::Damaged(Flaw::NotGrid)
            }
            detection => detection,
        }
    }

    /// Whether a line that looks like a comment is a table's row, whose first field starts so.
    fn is_row_under_header(&self, line: &[u8], text: &Text<'_>) -> bool {
        let header = self.titles.header().filter(|_| !text.emitter.has_puzzle());
        header.is_some_and(|header| list::is_row_under(line, header, self.shape))
    }

    /// Looks at `line` as a line of a list. If it is one, the titles just before it that have its
    /// form were rows that had lost their puzzles.
    fn detect(&mut self, line: &[u8], text: &mut Text<'_>) -> Result<Detection, ReadError> {
        let detection = self.as_list(line, text);
        if !matches!(detection, Detection::Found(_)) || self.has_grids(text)? {
            return Ok(detection);
        }
        while let Some((number, title)) = self.titles.take_last_if_like(line) {
            text.findings.passed_over -= 1;
            self.held.push_front(number, title);
        }
        Ok(self.as_list(line, text))
    }

    /// Whether a line with nothing of a puzzle about it stands where only a record can.
    fn is_damaged_record(&self, line: &[u8], text: &Text<'_>) -> bool {
        let follows_damage = self.has_damage && !list::names_its_puzzles(line);
        let follows_header =
            titles::is_stub(line) && self.titles.header().is_some_and(list::names_its_puzzles);
        titles::is_placeholder(line)
            || !text.emitter.has_puzzle() && (follows_damage || follows_header)
    }

    fn title(&mut self, number: u64, line: &[u8], text: &mut Text<'_>) -> Step {
        self.pass_over(number, text)?;
        let section = match Section::under(line) {
            // Solutions that follow no puzzle are all that the file has to offer.
            Section::Solutions if !text.emitter.has_puzzle() => Section::Puzzles,
            Section::Solutions if text.options.needs_solutions_paired => {
                return Err(ReadError::flawed(number, &Flaw::SolutionsApart));
            }
            section => section,
        };
        self.titles.add(number, line, section);
        self.stub = (titles::is_stub(line) && !self.program.has_boards).then_some(number);
        Ok(None)
    }

    /// Ends the grids so far, and says whether this has proved to be a file of grids.
    fn has_grids(&mut self, text: &mut Text<'_>) -> Result<bool, ReadError> {
        self.end_grids(text)?;
        if text.emitter.has_puzzle() {
            self.held.release(text)?;
        }
        Ok(text.emitter.has_puzzle())
    }

    fn end_grids(&mut self, text: &mut Text<'_>) -> Result<(), ReadError> {
        self.emit_grids(Assembler::finish, text)
    }

    /// The sink may stop the reading at these records, so the findings are brought up to date.
    fn emit_grids(
        &mut self,
        take: fn(&mut Assembler) -> Vec<Record>,
        text: &mut Text<'_>,
    ) -> Result<(), ReadError> {
        if !text.emitter.has_puzzle() {
            text.findings.format = self.to_string();
        }
        text.emitter.extend(take(&mut self.grids))
    }

    fn pass_over(&mut self, number: u64, text: &mut Text<'_>) -> Step {
        self.end_grids(text)?;
        text.findings.passed_over += 1;
        self.passed_over += 1;
        if self.passed_over > MAX_TITLES && !text.emitter.has_puzzle() {
            return Err(ReadError::at(
                number,
                format!("no puzzle found in the first {MAX_TITLES} lines of text"),
            ));
        }
        Ok(None)
    }

    fn hold(
        &mut self,
        number: u64,
        line: &[u8],
        flaw: Flaw,
        text: &mut Text<'_>,
    ) -> Result<(), ReadError> {
        self.end_grids(text)?;
        self.has_damage = true;
        self.held.push(number, line, flaw);
        Ok(())
    }

    /// The input has paused, perhaps to wait for an answer: sends all that is beyond doubt.
    fn answer_now(&mut self, text: &mut Text<'_>) -> Result<(), ReadError> {
        // Carried columns are named after the first records, which must not depend on timing.
        let can_release =
            self.tentative.is_none() && !text.options.fields && self.held.are_flaws_final();
        if can_release {
            self.held.release(text)?;
        }
        self.emit_grids(Assembler::finish_if_complete, text)?;
        if text.options.fields && !text.emitter.has_puzzle() {
            Ok(())
        } else {
            text.emitter.flush()
        }
    }

    /// Emits the held lines, now that it is known how to read them.
    fn settle_on(self, layout: Layout, text: &mut Text<'_>) -> Result<Layout, ReadError> {
        text.findings.format = layout.to_string();
        text.findings.row = layout.contents();
        self.held.read_again(&layout, text).map(|()| layout)
    }

    fn finish(&mut self, text: &mut Text<'_>) -> Step {
        self.has_ended = true;
        if self.tentative.is_some() {
            return Ok(self.tentative.take());
        }
        if text.options.is_cut_off {
            self.grids.drop_unfinished();
        }
        // A title with nothing under it is the start of a grid that was cut off.
        if let Some(number) = self.stub.filter(|_| text.emitter.has_puzzle()) {
            text.findings.passed_over -= 1;
            self.hold(number, b"", Flaw::Rows { expected: self.shape.size(), found: 1 }, text)?;
        }
        self.held.release(text)?;
        self.end_grids(text).map(|()| None)
    }
}
