//! A Parquet file that is being written. Any thread may make its pages, and they are gathered in order.

use std::collections::VecDeque;
use std::io::Write;
use std::mem;
use std::sync::Arc;

use parquet::errors::Result;
use parquet::file::metadata::{
    FileMetaData, ParquetMetaData, ParquetMetaDataWriter, RowGroupMetaData,
};

use super::chunk::LeafPages;
use super::shred::{Pages, Storage};
use crate::chores::{Chore, Chores};

/// The first bytes of a file. The crate writes the last ones, with the index.
const MAGIC: &[u8] = b"PAR1";

const CREATOR: &str = concat!("gridmill version ", env!("CARGO_PKG_VERSION"));

/// A row group ends with the pages that bring its packed rows to this size. That is some 35,000
/// puzzles with their solutions.
pub(super) const GROUP_BYTES: usize = 8 << 20;

/// The bytes of packed rows that make one page for each leaf. This much fits in the processor's
/// cache.
const PAGE_BYTES: usize = 1 << 18;

/// The extra bytes allowed for each leaf, so that the pages of a very wide table are not mostly
/// headers.
const LEAF_BYTES: usize = 1 << 10;

pub(super) struct OpenFile {
    layout: Arc<Storage>,
    chores: Chores,
    /// Pages that are being made.
    waiting: VecDeque<Chore<Result<Pages>>>,
    /// Pages that are in their chunks, and whose memory the next ones use.
    spare: Vec<Pages>,
    /// The group so far: a chunk for each leaf, its rows, and their size when packed.
    chunks: Vec<LeafPages>,
    rows: i64,
    packed_bytes: usize,
    /// The groups that are written, and the file's size with them.
    groups: Vec<RowGroupMetaData>,
    size: i64,
}

impl OpenFile {
    pub(super) fn new(layout: Storage, chores: Chores, out: &mut dyn Write) -> Result<Self> {
        out.write_all(MAGIC)?;
        Ok(Self {
            chunks: layout.leaves().map(|_| LeafPages::default()).collect(),
            layout: layout.into(),
            chores,
            waiting: VecDeque::new(),
            spare: Vec::new(),
            rows: 0,
            packed_bytes: 0,
            groups: Vec::new(),
            size: MAGIC.len() as i64,
        })
    }

    /// The size of the packed rows that [`add`](Self::add) should get at once.
    pub(super) fn page_bytes(&self) -> usize {
        GROUP_BYTES.min(PAGE_BYTES + LEAF_BYTES * self.chunks.len())
    }

    pub(super) fn add(&mut self, packed_rows: &[u8], out: &mut dyn Write) -> Result<()> {
        let layout = Arc::clone(&self.layout);
        let mut pages = self.spare.pop().unwrap_or_else(|| layout.empty_pages());
        packed_rows.clone_into(&mut pages.packed_rows);
        self.waiting.push_back(self.chores.add(move || layout.shred(pages)));
        // A piece of a job fills several pages, and other threads look for chores between pieces.
        self.gather(4 * self.chores.enough(), out)
    }

    pub(super) fn finish(&mut self, out: &mut dyn Write) -> Result<()> {
        self.gather(0, out)?;
        if self.rows > 0 {
            self.write_group(out)?;
        }
        let rows = self.groups.iter().map(RowGroupMetaData::num_rows).sum();
        let schema = Arc::clone(&self.layout.schema);
        let file = FileMetaData::new(1, rows, Some(CREATOR.into()), None, schema, None);
        let (index, mut bytes) =
            (ParquetMetaData::new(file, mem::take(&mut self.groups)), Vec::new());
        // The crate's writer would hide a failure of `out`, since it flushes when it is dropped.
        ParquetMetaDataWriter::new(&mut bytes, &index).finish()?;
        Ok(out.write_all(&bytes)?)
    }

    /// Collects the finished pages, and then more until no more than `left` are waiting.
    fn gather(&mut self, left: usize, out: &mut dyn Write) -> Result<()> {
        while self.waiting.len() > left || self.waiting.front().is_some_and(Chore::is_done) {
            let Some(chore) = self.waiting.pop_front() else { break };
            // What is kept of a failed job must have no gap.
            let pages = chore.finish().inspect_err(|_| self.waiting.clear())?;
            self.chunks
                .iter_mut()
                .zip(pages.iter())
                .try_for_each(|(chunk, page)| chunk.add(page))?;
            self.rows += pages.rows;
            self.packed_bytes += pages.packed_rows.len();
            self.spare.push(pages);
            if self.packed_bytes >= GROUP_BYTES {
                self.write_group(out)?;
            }
        }
        Ok(())
    }

    fn write_group(&mut self, out: &mut dyn Write) -> Result<()> {
        let mut group = RowGroupMetaData::builder(Arc::clone(&self.layout.schema))
            .set_num_rows(mem::take(&mut self.rows))
            .set_file_offset(self.size);
        self.packed_bytes = 0;
        let mut unpacked_bytes = 0;
        for (chunk, leaf) in self.chunks.iter_mut().zip(self.layout.leaves()) {
            let entry = chunk.write(leaf, self.size, out)?;
            self.size += entry.compressed_size();
            unpacked_bytes += entry.uncompressed_size();
            group = group.add_column_metadata(entry);
        }
        self.groups.push(group.set_total_byte_size(unpacked_bytes).build()?);
        Ok(())
    }
}
