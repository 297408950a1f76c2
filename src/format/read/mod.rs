//! Finds a file's format from its content, and hands its records on in runs.
//!
//! A format is settled by the first puzzle, without looking past it, so a program on the other end
//! of a pipe gets each answer before it writes again. From there on, formats with a record on each
//! line go out as raw text, for the workers to parse. The others are parsed here.

mod bounded;
mod decode;
mod emit;
mod field;
mod grid;
mod json;
mod json_record;
mod lines;
mod list;
mod quotes;
mod roles;
mod scan;
mod titles;
mod xml;

pub(crate) use decode::to_text;

use std::io::{self, Read};
use std::sync::Arc;

use super::{Flaw, Record, Remedy};
use emit::Emitter;
use lines::{LineReader, Taken};

pub(crate) use lines::Lines;
pub use roles::Column;

/// The most that one line, or one record of a JSON or XML document, may take.
pub(crate) const MAX_RECORD_BYTES: usize = 1 << 20;

/// The depth at which JSON values or XML elements are refused. `serde_json` sets it for JSON.
const NESTING_LIMIT: usize = 128;

/// What the caller wants of each record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) column: Option<Column>,
    pub(crate) solutions: bool,
    /// Refuse a file whose solutions cannot be paired with their puzzles.
    pub(crate) needs_solutions_paired: bool,
    pub(crate) fields: bool,
    pub(crate) pencilmarks: bool,
    /// Keep the lines of a list that has no header, unless they are as gridmill would write them.
    pub(crate) text: bool,
    /// Send no raw [`Lines`], so that the sink can number the records.
    pub(crate) records_only: bool,
}

/// Takes a file's records, in order. An error stops the reading.
pub(crate) trait Sink {
    /// How many lines or records to send at once. Fewer come when no more have arrived.
    fn appetite(&self) -> usize;

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError>;

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError>;
}

/// Why a file cannot be read to its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{reason}")]
    Refused { line: Option<u64>, reason: String, remedy: Option<Remedy> },
    #[error("stopped by the sink")]
    Stopped,
}

impl ReadError {
    /// Refuses a whole file for the flaw of one record.
    fn flawed(line: u64, flaw: &Flaw) -> Self {
        Self::Refused { line: Some(line), reason: flaw.to_string(), remedy: flaw.remedy() }
    }

    fn at(line: u64, reason: impl ToString) -> Self {
        Self::Refused { line: Some(line), reason: reason.to_string(), remedy: None }
    }

    fn whole(reason: impl ToString) -> Self {
        Self::Refused { line: None, reason: reason.to_string(), remedy: None }
    }
}

/// What a file turned out to be. It is filled in as the reading goes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) format: String,
    /// Compression and encoding, outermost first.
    pub(crate) wrappers: Vec<&'static str>,
    /// Titles, headers and comments, apart from those among raw [`Lines`].
    pub(crate) passed_over: u64,
    /// The number that stood alone on the first line.
    pub(crate) stated_count: Option<u64>,
    /// Known for lists and tables only.
    pub(crate) row: RowContents,
}

/// What each line of a list or table holds beside its puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct RowContents {
    pub(crate) has_solution: bool,
    pub(crate) has_other_columns: bool,
    /// Whether a header names the columns, so that a line makes no sense without it.
    pub(crate) is_named: bool,
}

/// How to read each line of a format that has a record on each.
#[derive(Debug)]
pub(crate) enum LineSyntax {
    List(list::Layout),
    Json(Options),
}

impl LineSyntax {
    /// Appends the records of `lines`, and counts the comments and such that it passes over.
    pub(crate) fn parse(&self, lines: Lines<'_>, records: &mut Vec<Record>) -> u64 {
        let mut passed_over = 0;
        let mut fields = Vec::new();
        for (number, line) in lines.numbered() {
            match self {
                Self::List(layout) => match layout.parse(number, line, &mut fields) {
                    Some(record) => records.push(record),
                    None => passed_over += u64::from(!line.trim_ascii().is_empty()),
                },
                Self::Json(_) if line.trim_ascii().is_empty() => {}
                Self::Json(options) => records.push(json_record::from_line(number, line, options)),
            }
        }
        passed_over
    }
}

/// Reads all of `source` into `sink`.
pub(crate) fn read(
    source: impl Read,
    options: &Options,
    sink: &mut dyn Sink,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let mut reader = LineReader::new(decode::to_text(source, &mut findings.wrappers)?);
    let mut parser = Parser { sink, is_active: options.records_only, passed_over: 0 };
    let mut emitter = Emitter::new(&mut parser);
    let head = reader.head(1)?;
    let result = if head.is_empty() {
        Err(ReadError::whole("the input is empty"))
    } else if xml::begins(head) {
        findings.format = "OpenSudoku XML".into();
        xml::read(reader.into_rest(), options, &mut emitter)
    } else if !json::begins(head) {
        match scan::until_list(&mut reader, options, &mut emitter, findings) {
            Ok(Some(layout)) => pass_lines(reader, LineSyntax::List(layout), &mut emitter),
            other => other.map(drop),
        }
    } else if json::is_lines(&mut reader)? {
        findings.format = "JSON Lines".into();
        read_json_lines(reader, options, &mut emitter)
    } else {
        findings.format = "JSON".into();
        json::read(reader.into_rest(), options, &mut emitter)
    };
    let result = emitter.finish(result);
    findings.passed_over += parser.passed_over;
    result
}

/// Stands before a sink and, if it is active, parses the raw lines for it.
struct Parser<'a> {
    sink: &'a mut dyn Sink,
    is_active: bool,
    passed_over: u64,
}

impl Sink for Parser<'_> {
    fn appetite(&self) -> usize {
        self.sink.appetite()
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        self.sink.records(records)
    }

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError> {
        if !self.is_active {
            return self.sink.lines(lines, syntax);
        }
        let mut records = Vec::new();
        self.passed_over += syntax.parse(lines, &mut records);
        self.sink.records(records)
    }
}

/// Parses lines here until one holds a puzzle, so that a file of no use is refused as a whole.
fn read_json_lines(
    mut reader: LineReader<impl Read>,
    options: &Options,
    emitter: &mut Emitter<'_>,
) -> Result<(), ReadError> {
    let syntax = LineSyntax::Json(options.clone());
    while !emitter.has_puzzle() {
        let mut records = Vec::new();
        match reader.take(1)? {
            Taken::Lines(line) => drop(syntax.parse(line, &mut records)),
            Taken::Overlong { line, .. } => return Err(ReadError::at(line, Flaw::TooLong)),
            Taken::End => break,
        }
        records.into_iter().try_for_each(|record| emitter.push(record))?;
        if reader.is_drained() && !options.fields {
            emitter.flush()?;
        }
    }
    pass_lines(reader, syntax, emitter)
}

fn pass_lines(
    mut reader: LineReader<impl Read>,
    syntax: LineSyntax,
    emitter: &mut Emitter<'_>,
) -> Result<(), ReadError> {
    emitter.flush()?;
    let syntax = Arc::new(syntax);
    loop {
        match reader.take(emitter.sink.appetite())? {
            Taken::Lines(lines) => emitter.sink.lines(lines, &syntax)?,
            Taken::Overlong { line, .. } => {
                emitter.sink.records(vec![Record::bare(line, Flaw::TooLong.into())])?
            }
            Taken::End => return Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Gives its bytes in reads of the given sizes, as a pipe might.
    struct Trickle<'a, I>(&'a [u8], I);

    impl<I: Iterator<Item = usize>> Read for Trickle<'_, I> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let size = self.1.next().unwrap_or(usize::MAX).min(buffer.len());
            self.0.read(&mut buffer[..size])
        }
    }

    struct Collect(usize, Vec<Record>);

    impl Sink for Collect {
        fn appetite(&self) -> usize {
            self.0
        }

        fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
            self.1.extend(records);
            Ok(())
        }

        fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError> {
            syntax.parse(lines, &mut self.1);
            Ok(())
        }
    }

    fn records(source: impl Read, appetite: usize, fields: bool) -> Vec<Record> {
        let mut sink = Collect(appetite, Vec::new());
        read(
            source,
            &Options { fields, ..Options::default() },
            &mut sink,
            &mut Findings::default(),
        )
        .unwrap();
        sink.1
    }

    /// Six records in each format, `P` standing for a puzzle and `R` for a row.
    const FILES: [&str; 9] = [
        "title\nP7\nwords\nP7,x\nmore words\nP,1\nP,2",
        "123456789\nRRRRRRRRR\n123456789\nRRRRRRRRR\n--- 3 ---\nRRRRRRRRR\nP\nP\nRRRRRRRRR",
        "\u{feff}title\r\nP\r\nP # x\rbad\n\nP\r\nP\r\nP",
        "n,quiz\r\n\"a\r\nb\",P\r\n\"c,P\r\n\"é\"\"\n\",P\r\n4,P\r\n5,\r\n6,P\r\n",
        "{\"p\":\"P\"}\r\n{\"p\":\"P\"}\n{\n[]\n{\"p\":\"P\"}\n\"P\"",
        "[\n\"P\",\r\n{\"p\":\n\"P\"},\"P\",\n1,\n\"P\",\"P\"]",
        "<opensudoku>\n<game data='P'/><game data='P'/>\r\n<game/><game data='P'/><game data='P'/>\n<game data='P'/></opensudoku>",
        "RRRRRRRRR\nRRRRRRRR\nRRRRRRRRRtitle\nRRRRRRRRRRRRRRRRRR\nRRRRRRRRR",
        "RRR-+-\nRRR-+-\nRRR\nRRR-+-\nRRR\nRRR-+-\nRRR-+-\nRRR\nP\nP\nRRR-+-\nRRR-+-\nRRR",
    ];

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() })]

        #[test]
        fn records_do_not_depend_on_where_reads_end(
            file in prop::sample::select(&FILES[..]),
            sizes in prop::collection::vec(prop_oneof![1..4usize, 1..200usize], 1..9),
            appetite in 1..5usize,
            as_utf16 in any::<bool>(),
            fields in any::<bool>(),
        ) {
            let text = file.replace('P', &"1.3...7..".repeat(9)).replace('R', "1.3...7..\r\n");
            let whole = records(text.as_bytes(), 1000, fields);
            prop_assert_eq!(whole.len(), 6);
            let bytes = if as_utf16 { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() };
            prop_assert_eq!(records(Trickle(&bytes, sizes.into_iter().cycle()), appetite, fields), whole);
        }
    }
}
