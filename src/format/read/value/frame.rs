//! Reads the lines of a file whose objects all have the same keys, without parsing the keys again.
//!
//! A line's *frame* is its text around the values of its fields, here with `_` for each:
//!
//! ```text
//! {"id": 7, "puzzle": "53..7…", "meta": {"rating": 1.2}}
//! {"id": _, "puzzle": _, "meta": {"rating": _}}
//! ```
//!
//! A line that has the frame of the one before gives the same record as a full parse would.

use super::digit_array;
use super::parse::{parse, parse_another};
use super::record::{BoardFields, Object, RecordReader};
use super::tree::{Kind, Node, Value};
use crate::board::Shape;
use crate::format::read::options::Options;
use crate::format::{Flaw, Record};

pub(in crate::format::read) struct LineRecords<'a> {
    reader: RecordReader<'a>,
    frame: Frame,
    nodes: Vec<Node>,
}

impl<'a> LineRecords<'a> {
    pub(in crate::format::read) fn new(options: &'a Options) -> Self {
        let frame = Frame { shape: options.shape, ..Frame::default() };
        Self { reader: RecordReader::new(options), frame, nodes: Vec::new() }
    }

    #[inline]
    pub(in crate::format::read) fn record(&mut self, number: u64, line: &[u8]) -> Record {
        if self.frame.parse_values(line, &mut self.nodes).is_some() {
            let mut values = Vec::with_capacity(self.frame.gaps.len());
            values.extend(Value::in_a_row(line, &self.nodes));
            let object = self.reader.examine_with_last_keys(values);
            if object.board_fields() == self.frame.boards {
                return object.record(number);
            }
        }
        self.parse_fully(number, line)
    }

    fn parse_fully(&mut self, number: u64, line: &[u8]) -> Record {
        if let Err(error) = parse(line, &mut self.nodes) {
            let reason = format!("{} at column {}", error.problem, error.offset + 1);
            return Record::bare(number, Flaw::Json(reason).into());
        }
        let value = Value::new(line, &self.nodes);
        let object = self.reader.examine(value);
        self.frame.boards = object.board_fields().filter(|_| value.kind() == Kind::Object);
        if self.frame.boards.is_some() {
            self.frame.learn(line, &object);
        }
        object.record(number)
    }
}

#[derive(Default)]
struct Frame {
    shape: Shape,
    /// `None` if the last line was no object with a plain puzzle. The rest then means nothing.
    boards: Option<BoardFields>,
    text: Vec<u8>,
    /// Where in the text each value was.
    gaps: Vec<usize>,
    /// The greatest number of objects around any value.
    depth: usize,
}

impl Frame {
    fn learn(&mut self, line: &[u8], object: &Object<'_>) {
        self.text.clear();
        self.gaps.clear();
        let mut end = 0;
        for value in object.values() {
            self.text.extend_from_slice(&line[end..value.offset()]);
            self.gaps.push(self.text.len());
            end = value.offset() + value.raw().len();
        }
        self.text.extend_from_slice(&line[end..]);
        self.depth = memchr::memchr_iter(b'{', &self.text).count();
    }

    /// Fills `nodes` with one value after another, if `line` has this frame.
    #[inline]
    fn parse_values(&self, line: &[u8], nodes: &mut Vec<Node>) -> Option<()> {
        let boards = self.boards?;
        let (mut at, mut passed) = (0, 0);
        nodes.clear();
        for (index, &gap) in self.gaps.iter().enumerate() {
            let rest = line[at..].strip_prefix(&self.text[passed..gap])?;
            (at, passed) = (line.len() - rest.len(), gap);
            at = match digit_array::length(rest, self.shape) {
                // Nothing looks inside an array that gives the puzzle or the solution.
                Some(length) if boards.contains(&Some(index)) => {
                    nodes.push(Node::childless(Kind::Array, at, at + length));
                    at + length
                }
                // The members of an object would be fields of their own.
                _ if rest.starts_with(b"{") => return None,
                _ => parse_another(line, at, self.depth, nodes).ok()?,
            };
        }
        (line[at..] == self.text[passed..]).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PUZZLE: &str =
        "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
    const SOLUTION: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    fn spellings(board: &str) -> Vec<String> {
        let cells: Vec<u8> = board.bytes().map(|digit| digit - b'0').collect();
        let spaced =
            [format!("{board:?}"), format!("{cells:?}"), format!("{:?}", cells.as_chunks::<9>().0)];
        let variants =
            |text: &String| [text.clone(), text.replace(' ', ""), text.replacen('3', "33", 1)];
        spaced.iter().flat_map(variants).collect()
    }

    fn value() -> impl Strategy<Value = String> {
        let others =
            ["1", "-2.5", "4.3e+78", "null", "\"a\\n\"", "[]", "{}", "{\"a\":1}", " 1", "", "\""];
        prop_oneof![
            2 => prop::sample::select(spellings(PUZZLE)),
            2 => prop::sample::select(spellings(SOLUTION)),
            1 => prop::sample::select(Vec::from(others.map(String::from))),
        ]
    }

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_line_gives_the_same_record_whatever_came_before(
            keys in prop::sample::subsequence(vec!["puzzle", "x", "solution", "y", "cages"], 3).prop_shuffle(),
            lines in prop::collection::vec([value(), value(), value()], 12),
        ) {
            let options = Options { solutions: true, fields: true, ..Options::default() };
            let mut reader = LineRecords::new(&options);
            for [a, b, c] in lines {
                let line = format!("{{{:?}: {a},\"m\":{{{:?}:{b}}}, {:?}:{c}}}", keys[0], keys[1], keys[2]);
                let alone = LineRecords::new(&options).record(1, line.as_bytes());
                prop_assert_eq!(reader.record(1, line.as_bytes()), alone);
            }
        }
    }
}
