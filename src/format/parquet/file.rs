//! A Parquet file that is being written. Any thread may make its pages, and they are gathered in order.

use std::collections::VecDeque;
use std::io::Write;
use std::mem;
use std::sync::Arc;

use parquet::errors::Result;
use parquet::file::writer::SerializedFileWriter;

use super::chunk::Chunk;
use super::shred::{Layout, Pages};
use crate::chores::{Chore, Chores};

/// A row group ends with the pages that bring its packed rows to this size. That is some 35,000
/// puzzles with their solutions.
pub(super) const GROUP_BYTES: usize = 8 << 20;

/// The packed rows that make a page for each leaf. So many stay in the processor's cache.
const PAGE_BYTES: usize = 1 << 18;

/// What each leaf adds to that, so that the pages of a very wide table are not mostly headers.
const LEAF_BYTES: usize = 1 << 10;

pub(super) struct OpenFile {
    layout: Arc<Layout>,
    chores: Chores,
    /// Writes into a buffer, which is emptied after each group.
    writer: SerializedFileWriter<Vec<u8>>,
    /// Pages that are being made, each with the size of their packed rows.
    waiting: VecDeque<(usize, Chore<Result<Pages>>)>,
    /// The group so far: a chunk for each leaf, its rows, and their size when packed.
    chunks: Vec<Chunk>,
    rows: u64,
    packed_bytes: usize,
}

impl OpenFile {
    pub(super) fn new(layout: Layout, chores: Chores) -> Result<Self> {
        let schema = layout.schema.root_schema_ptr();
        Ok(Self {
            writer: SerializedFileWriter::new(Vec::new(), schema, Arc::default())?,
            chunks: layout.leaves().map(|_| Chunk::default()).collect(),
            layout: layout.into(),
            chores,
            waiting: VecDeque::new(),
            rows: 0,
            packed_bytes: 0,
        })
    }

    /// The size of the packed rows that [`add`](Self::add) should get at once.
    pub(super) fn page_bytes(&self) -> usize {
        GROUP_BYTES.min(PAGE_BYTES + LEAF_BYTES * self.chunks.len())
    }

    pub(super) fn add(&mut self, packed_rows: Vec<u8>, out: &mut dyn Write) -> Result<()> {
        let (layout, size) = (Arc::clone(&self.layout), packed_rows.len());
        self.waiting.push_back((size, self.chores.add(move || layout.shred(&packed_rows))));
        // A piece of a job fills several pages, and other threads look for chores between pieces.
        self.gather(4 * self.chores.enough(), out)
    }

    pub(super) fn finish(&mut self, out: &mut dyn Write) -> Result<()> {
        self.gather(0, out)?;
        if self.rows > 0 {
            self.write_group(out)?;
        }
        self.writer.finish()?;
        self.drain(out)
    }

    /// Takes the pages that are done, and others until only so many are `left` waiting.
    fn gather(&mut self, left: usize, out: &mut dyn Write) -> Result<()> {
        while self.waiting.len() > left
            || self.waiting.front().is_some_and(|(_, chore)| chore.is_done())
        {
            let Some((size, chore)) = self.waiting.pop_front() else { break };
            // What is kept of a failed job must have no gap.
            let Pages { rows, pages } = chore.finish().inspect_err(|_| self.waiting.clear())?;
            self.chunks.iter_mut().zip(pages).try_for_each(|(chunk, page)| chunk.add(page))?;
            (self.rows, self.packed_bytes) = (self.rows + rows, self.packed_bytes + size);
            if self.packed_bytes >= GROUP_BYTES {
                self.write_group(out)?;
            }
        }
        Ok(())
    }

    fn write_group(&mut self, out: &mut dyn Write) -> Result<()> {
        let (mut group, rows) = (self.writer.next_row_group()?, mem::take(&mut self.rows));
        self.packed_bytes = 0;
        for (chunk, leaf) in self.chunks.iter_mut().zip(self.layout.leaves()) {
            chunk.write(leaf, rows, &mut group)?;
        }
        group.close()?;
        self.drain(out)
    }

    fn drain(&mut self, out: &mut dyn Write) -> Result<()> {
        let written = out.write_all(self.writer.inner());
        self.writer.inner_mut().clear();
        Ok(written?)
    }
}
