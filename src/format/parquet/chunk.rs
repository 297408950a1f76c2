//! The pages of one leaf in the row group that is being written.

use std::io::Write;
use std::mem;

use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, PageWriter};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

#[derive(Default)]
pub(super) struct LeafPages {
    /// It is kept from group to group, since touching fresh memory costs more than filling it.
    pages: Vec<u8>,
    unpacked_bytes: usize,
    entries: u32,
}

impl LeafPages {
    pub(super) fn add(&mut self, page: CompressedPage) -> Result<()> {
        let mut pages = TrackedWrite::new(&mut self.pages);
        let written = SerializedPageWriter::new(&mut pages).write_page(page)?;
        pages.into_inner()?;
        self.unpacked_bytes += written.uncompressed_size;
        self.entries += written.num_values;
        Ok(())
    }

    /// Moves the pages to `out`, which has had `offset` bytes, and gives their entry for the index.
    pub(super) fn write(
        &mut self,
        (leaf, compression): (ColumnDescPtr, Compression),
        offset: i64,
        out: &mut dyn Write,
    ) -> Result<ColumnChunkMetaData> {
        let entry = ColumnChunkMetaData::builder(leaf)
            .set_compression(compression)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
            .set_num_values(mem::take(&mut self.entries).into())
            .set_total_compressed_size(self.pages.len() as i64)
            .set_total_uncompressed_size(mem::take(&mut self.unpacked_bytes) as i64)
            .set_data_page_offset(offset)
            .build();
        out.write_all(&self.pages)?;
        self.pages.clear();
        entry
    }
}
