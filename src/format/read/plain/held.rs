//! Lines that are data but do not show a list's layout, kept until another line does.

use crate::format::read::error::ReadError;
use crate::format::read::limits::MAX_RECORD_BYTES;
use crate::format::read::list::Layout;
use crate::format::read::reader::Text;
use crate::format::{Flaw, Record};

const MAX_LINES: usize = 100;

struct HeldLine {
    number: u64,
    line: Vec<u8>,
    /// If this kind of flaw usually affects a whole file, the line is read again once the layout is
    /// known.
    flaw: Flaw,
}

#[derive(Default)]
pub(super) struct Held(Vec<HeldLine>);

impl Held {
    pub(super) fn push(&mut self, number: u64, line: &[u8], flaw: Flaw) {
        self.0.push(HeldLine { number, line: line.into(), flaw });
    }

    /// Adds a line that had passed for a title.
    pub(super) fn push_front(&mut self, number: u64, line: Vec<u8>) {
        self.0.insert(0, HeldLine { number, line, flaw: Flaw::NoPuzzle });
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= MAX_LINES
            || self.0.iter().map(|held| held.line.len()).sum::<usize>() > MAX_RECORD_BYTES
    }

    /// Whether no layout could change what is wrong with them.
    pub(super) fn are_flaws_final(&self) -> bool {
        !self.0.iter().any(|held| held.flaw.is_wholesale())
    }

    /// Emits them with their flaws.
    pub(super) fn release(&mut self, text: &mut Text<'_>) -> Result<(), ReadError> {
        text.emitter
            .extend(self.0.drain(..).map(|held| Record::bare(held.number, held.flaw.into())))
    }

    /// Emits them as `layout` reads them.
    pub(super) fn read_again(self, layout: &Layout, text: &mut Text<'_>) -> Result<(), ReadError> {
        for HeldLine { number, line, flaw } in self.0 {
            match layout.parse_one(number, &line) {
                // A pause in the input would have sent it with this flaw, so the flaw stands.
                record if !flaw.is_wholesale() => {
                    let extras = record.and_then(|record| record.extras);
                    text.emitter.push(Record { line: number, puzzle: flaw.into(), extras })?;
                }
                Some(record) => text.emitter.push(record)?,
                None => text.findings.passed_over += 1,
            }
        }
        Ok(())
    }
}
