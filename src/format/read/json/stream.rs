//! A window on a JSON document, which may be too large to hold.

use std::io::Read;

use memchr::memchr_iter;

use crate::format::read::error::ReadError;
use crate::format::read::limits::{self, MAX_RECORD_BYTES};
use crate::format::read::value::{self, Node, Problem, SyntaxError, Tree};

/// The least that is read at once.
const BLOCK_BYTES: usize = 1 << 16;

pub(super) struct JsonStream<R> {
    source: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been passed.
    start: usize,
    at_end: bool,
    line: u64,
    nodes: Vec<Node>,
}

/// A value that the stream has parsed, and not yet passed.
pub(super) struct Ahead {
    pub(super) tree: Tree,
    length: usize,
}

impl<R: Read> JsonStream<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, buffer: Vec::new(), start: 0, at_end: false, line: 1, nodes: Vec::new() }
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// Passes white space, and gives the byte after it.
    pub(super) fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match self.buffer.get(self.start) {
                Some(b' ' | b'\t') => self.start += 1,
                Some(b'\n') => (self.start, self.line) = (self.start + 1, self.line + 1),
                None if !self.at_end => self.fill()?,
                byte => return Ok(byte.copied()),
            }
        }
    }

    /// Passes `byte`, if it comes next.
    pub(super) fn accept(&mut self, byte: u8) -> Result<bool, ReadError> {
        let is_next = self.peek()? == Some(byte);
        self.start += usize::from(is_next);
        Ok(is_next)
    }

    /// The error for whatever comes next, in place of `what`.
    pub(super) fn expected(&self, what: &'static str) -> ReadError {
        let is_over = self.start == self.buffer.len();
        let problem = if is_over { Problem::Truncated } else { Problem::Expected(what) };
        self.error(SyntaxError { offset: 0, problem })
    }

    pub(super) fn error(&self, SyntaxError { offset, problem }: SyntaxError) -> ReadError {
        let passed = &self.buffer[self.start..][..offset];
        // The last line's end was not in the file, or says nothing.
        let line = self.line + memchr_iter(b'\n', passed).count() as u64;
        let is_over = self.at_end && self.buffer[self.start + offset..].trim_ascii().is_empty();
        match problem {
            _ if is_over => {
                let last = line - u64::from(self.buffer[..self.start + offset].ends_with(b"\n"));
                ReadError::at(last.max(1), "the JSON is truncated")
            }
            Problem::Truncated => ReadError::at(self.line, limits::record_too_long()),
            problem => ReadError::at(line, format!("not valid JSON: {problem}")),
        }
    }

    /// The value that comes next, inside `depth` others. One that is longer than a record may be
    /// counts as truncated.
    pub(super) fn look(&mut self, depth: usize) -> Result<Result<Ahead, SyntaxError>, ReadError> {
        self.peek()?;
        loop {
            let rest = &self.buffer[self.start..];
            let (text, is_all) = match rest.get(..MAX_RECORD_BYTES) {
                Some(most) => (most, true),
                None => (rest, self.at_end),
            };
            match value::parse_prefix(text, depth, &mut self.nodes) {
                // A number at the end of the text may go on.
                Ok(length) if length < text.len() || self.at_end && length == rest.len() => {
                    return Ok(Ok(Ahead { tree: Tree::new(&text[..length], &self.nodes), length }));
                }
                Err(error) if error.problem != Problem::Truncated => return Ok(Err(error)),
                _ if is_all => {
                    return Ok(Err(SyntaxError {
                        offset: text.len(),
                        problem: Problem::Truncated,
                    }));
                }
                _ => self.fill()?,
            }
        }
    }

    pub(super) fn pass(&mut self, Ahead { tree, length }: Ahead) -> Tree {
        self.line += memchr_iter(b'\n', &self.buffer[self.start..][..length]).count() as u64;
        self.start += length;
        tree
    }

    /// Takes the value that comes next, which must be no longer than a record.
    pub(super) fn take(&mut self, depth: usize) -> Result<Tree, ReadError> {
        let ahead = self.look(depth)?.map_err(|error| self.error(error))?;
        Ok(self.pass(ahead))
    }

    /// At least doubles what is ahead, so that a long value is not parsed again and again.
    fn fill(&mut self) -> Result<(), ReadError> {
        // One byte stays, to tell whether the text ended with a line.
        let dropped = self.start.saturating_sub(1);
        self.buffer.drain(..dropped);
        self.start -= dropped;
        let wanted = self.buffer.len().max(BLOCK_BYTES);
        let count = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.at_end = count < wanted;
        Ok(())
    }
}
