//! From samples of text to their dialects and records.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use std::io;
use std::sync::Arc;

use super::*;
use crate::format::Record;
use crate::format::read::{LineSyntax, Lines};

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

fn read(
    source: impl Read,
    format: Option<&str>,
    options: &Options,
    sink: &mut Collect,
) -> Findings {
    let (content, mut findings) = (Content::Stream(Box::new(source)), Findings::default());
    let format = format.map(|name| name.parse().unwrap());
    Opened { content, member: None, format, shape: None }
        .read(options, sink, &mut findings)
        .unwrap();
    findings
}

fn records(source: impl Read, appetite: usize, fields: bool) -> Vec<Record> {
    let mut sink = Collect(appetite, Vec::new());
    read(source, None, &Options { fields, labels: fields, ..Options::default() }, &mut sink);
    sink.1
}

/// `P` stands for a puzzle, `S` for a full grid and `R` for a row.
fn filled(sample: &str) -> String {
    let puzzle = "1.3...7..".repeat(9);
    sample.replace('P', &puzzle).replace('S', &"123456789".repeat(9)).replace('R', "1.3...7..\r\n")
}

#[test]
fn samples_and_their_dialects() {
    let cells = "1,0,3,0,0,0,7,0,0,".repeat(9);
    let samples = [
        (None, "P", "puzzle lines"),
        (None, "title\nfirst P 11.9", "puzzle lines"),
        (None, "P,S", "CSV, puzzles in column 1, solutions in column 2"),
        (None, "y\tquiz\nS\tP", "TSV, puzzles in column \"quiz\", solutions in column \"y\""),
        (None, "id;p\n#a;P", "CSV separated by ';', puzzles in column \"p\""),
        (None, "ask,y\nsolve P now,S", "CSV, prompts in column \"ask\", solutions in column \"y\""),
        (None, &cells, "CSV, puzzles in columns 1 to 81"),
        (None, "title\nRRRRRRRRR", "nine-row grids"),
        (None, "all = ['P',\n'P']", "boards in source code"),
        (None, "{\"p\":\"P\"}", "JSON Lines"),
        (None, "[\"P\",\"S\"]", "JSON"),
        (None, "[\"P\",\"P\"]", "JSON"),
        (None, "{\n\"p\":\"P\"}", "JSON"),
        (None, "<opensudoku><game data='P'/></opensudoku>", "OpenSudoku XML"),
        (Some("lines"), "7,P", "puzzle lines"),
        (Some("lines"), "{\"p\":\"P\"}", "puzzle lines"),
        (Some("csv"), "[x],n\nP,7", "CSV, puzzles in column \"[x]\""),
        (Some("grid"), "P\nRRRRRRRRR", "nine-row grids"),
        (Some("json"), "[\"P\",\"S\"]", "JSON"),
        (Some("jsonl"), "\"P\"", "JSON Lines"),
    ];
    for (format, sample, dialect) in samples {
        let mut sink = Collect(1, Vec::new());
        let findings = read(filled(sample).as_bytes(), format, &Options::default(), &mut sink);
        assert_eq!(findings.format, dialect, "{sample}");
        assert!(sink.1.last().unwrap().board().is_some(), "{sample}");
    }
}

/// Six records in each dialect.
const FILES: [&str; 13] = [
    "quiz,note\nP,\"S\nis not\nP\n\"\nP,\"x\nP,y\"\n#a,b\nP,\"z\r\"\nP,\"P\nP\"\nP,\nP,",
    "note,quiz\n\"S\nP\n\",P\n\"P\nP\",P\n\"x,P\n//y\",P\n#z,P\n,P\n,P",
    "int a[] = { // two\n\"P\",\n\"P\"};\nf(x);\nb = 'P'\nRRRRRRRRR\nc = ['P',\n'P']",
    "{\"done\":[\"S\",\"S\"],\n\"n\":12345,\"all\":{\"0\":\"P\",\"1\":\"P\",\"2\":null,\"3\":\"P\"}}",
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
        let text = filled(file);
        let whole = records(text.as_bytes(), 1000, fields);
        prop_assert_eq!(whole.len(), 6);
        let bytes = if as_utf16 { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() };
        prop_assert_eq!(records(Trickle(&bytes, sizes.into_iter().cycle()), appetite, fields), whole);
    }
}
