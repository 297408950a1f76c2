//! The pages of one leaf in the row group that is being written.

use std::mem;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

#[derive(Default)]
pub(super) struct Chunk {
    /// It is kept from group to group, since touching fresh memory costs more than filling it.
    pages: Vec<u8>,
    unpacked_bytes: usize,
    entries: u64,
}

impl Chunk {
    pub(super) fn add(&mut self, page: CompressedPage) -> Result<()> {
        let mut pages = TrackedWrite::new(&mut self.pages);
        let written = SerializedPageWriter::new(&mut pages).write_page(page)?;
        pages.into_inner()?;
        self.unpacked_bytes += written.uncompressed_size;
        self.entries += u64::from(written.num_values);
        Ok(())
    }

    /// Moves the pages, which hold so many `rows`, into the file.
    pub(super) fn write(
        &mut self,
        (leaf, compression): (ColumnDescPtr, Compression),
        rows: u64,
        group: &mut SerializedRowGroupWriter<'_, Vec<u8>>,
    ) -> Result<()> {
        let Self { pages, unpacked_bytes, entries } = mem::take(self);
        let metadata = ColumnChunkMetaData::builder(leaf)
            .set_compression(compression)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
            .set_num_values(entries as i64)
            .set_total_compressed_size(pages.len() as i64)
            .set_total_uncompressed_size(unpacked_bytes as i64)
            .set_data_page_offset(0)
            .build()?;
        let closed = ColumnCloseResult {
            bytes_written: pages.len() as u64,
            rows_written: rows,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        let pages = Bytes::from(pages);
        group.append_column(&pages, closed)?;
        self.pages = pages.into();
        self.pages.clear();
        Ok(())
    }
}
