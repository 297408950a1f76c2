//! Entries that wait to be read back in order: in memory while they are few, and then in a temporary file.

use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::mem;

use tempfile::SpooledTempFile;

const MOST_BUFFERED: usize = 1 << 16;

/// Each entry is a number and `N` texts.
pub(crate) struct Spool<const N: usize> {
    file: BufWriter<SpooledTempFile>,
    count: u64,
    held_in_memory: usize,
}

impl<const N: usize> Spool<N> {
    pub(crate) fn new(held_in_memory: usize) -> Self {
        let buffered = (held_in_memory / 64).min(MOST_BUFFERED);
        let file = BufWriter::with_capacity(buffered, SpooledTempFile::new(held_in_memory));
        Self { file, count: 0, held_in_memory }
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    pub(crate) fn push(&mut self, number: u64, texts: [&[u8]; N]) -> io::Result<()> {
        self.count += 1;
        self.file.write_all(&number.to_le_bytes())?;
        texts.into_iter().try_for_each(|text| {
            self.file.write_all(&(text.len() as u32).to_le_bytes())?;
            self.file.write_all(text)
        })
    }

    /// Whether some entry's texts are `wanted`. It keeps them all.
    pub(crate) fn any(&mut self, wanted: impl Fn([&[u8]; N]) -> bool) -> io::Result<bool> {
        let (count, capacity) = (self.count, self.file.capacity());
        let (mut entries, mut is_found) = (self.drain()?, false);
        while !is_found && let Some((_, texts)) = entries.next()? {
            is_found = wanted(texts);
        }
        (self.file, self.count) =
            (BufWriter::with_capacity(capacity, entries.file.into_inner()), count);
        self.file.seek(SeekFrom::End(0)).map(|_| is_found)
    }

    /// Gives its entries, and then has none.
    pub(crate) fn drain(&mut self) -> io::Result<Drain<N>> {
        let Self { file, count, .. } = mem::replace(self, Self::new(self.held_in_memory));
        let mut file = BufReader::with_capacity(file.capacity(), file.into_inner()?);
        file.rewind()?;
        Ok(Drain { file, left: count, texts: [const { Vec::new() }; N] })
    }
}

pub(crate) struct Drain<const N: usize> {
    file: BufReader<SpooledTempFile>,
    left: u64,
    texts: [Vec<u8>; N],
}

/// A number and its texts.
type Item<'a, const N: usize> = (u64, [&'a [u8]; N]);

impl<const N: usize> Drain<N> {
    pub(crate) fn left(&self) -> u64 {
        self.left
    }

    #[inline]
    pub(crate) fn next(&mut self) -> io::Result<Option<Item<'_, N>>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        let (mut number, mut length) = ([0; 8], [0; 4]);
        self.left = left;
        self.file.read_exact(&mut number)?;
        for text in &mut self.texts {
            self.file.read_exact(&mut length)?;
            text.resize(u32::from_le_bytes(length) as usize, 0);
            self.file.read_exact(text)?;
        }
        Ok(Some((u64::from_le_bytes(number), self.texts.each_ref().map(Vec::as_slice))))
    }
}
