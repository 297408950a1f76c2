//! The objects of a PDF file, written as they come.
//!
//! `pdf_writer::Pdf` would hold the whole file in memory, so the table of offsets is written here.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Chunk, Filter, Finish, Name, Rect, Ref, TextStr};

use super::font::{BOLD, REGULAR};
use crate::format::write::book::Paper;

/// The second line tells programs that the file is no text.
const HEADER: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80\n";

/// Each page names the list of pages, which is written after them, so its number is fixed.
const PAGE_LIST: Ref = Ref::new(1);

pub(super) struct Document {
    paper: Paper,
    title: Option<String>,
    pages: Vec<Ref>,
    /// Where each object starts, by its number from 1.
    offsets: Vec<usize>,
    length: usize,
}

impl Document {
    pub(super) fn new(paper: Paper, title: Option<String>) -> Self {
        Self { paper, title, pages: Vec::new(), offsets: vec![0], length: HEADER.len() }
    }

    pub(super) fn pages(&self) -> usize {
        self.pages.len()
    }

    pub(super) fn begin(&self, file: &mut dyn Write) -> io::Result<()> {
        file.write_all(HEADER)
    }

    pub(super) fn add_page(&mut self, content: &[u8], file: &mut dyn Write) -> io::Result<()> {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
        packer.write_all(content)?;
        let packed = packer.finish()?;
        let content = self.add(file, |chunk, id| {
            chunk.stream(id, &packed).filter(Filter::FlateDecode).finish()
        })?;
        let page = self
            .add(file, |chunk, id| chunk.page(id).parent(PAGE_LIST).contents(content).finish())?;
        self.pages.push(page);
        Ok(())
    }

    pub(super) fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        self.add_page_list(file)?;
        let catalog = self.add(file, |chunk, id| {
            chunk.indirect(id).start::<Catalog<'_>>().pages(PAGE_LIST).finish()
        })?;
        let title = self.title.take();
        let about = self.add(file, |chunk, id| {
            let mut about = chunk.indirect(id).start::<DocumentInfo<'_>>();
            about.producer(TextStr("gridmill"));
            if let Some(title) = &title {
                about.title(TextStr(title));
            }
        })?;

        let (size, mut file) = (self.offsets.len() + 1, io::BufWriter::new(file));
        writeln!(file, "xref\n0 {size}\n0000000000 65535 f ")?;
        self.offsets.iter().try_for_each(|offset| writeln!(file, "{offset:010} 00000 n "))?;
        let (catalog, about) = (catalog.get(), about.get());
        writeln!(file, "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {about} 0 R >>")?;
        writeln!(file, "startxref\n{}\n%%EOF", self.length)?;
        file.flush()
    }

    /// The pages take their size and their fonts from the list.
    fn add_page_list(&mut self, file: &mut dyn Write) -> io::Result<()> {
        let mut fonts = Vec::new();
        for name in [REGULAR, BOLD] {
            let font = self.add(file, |chunk, id| {
                chunk.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
            })?;
            fonts.push((name, font));
        }
        let ((width, height), mut chunk) = (self.paper.size(), Chunk::new());
        let mut list = chunk.pages(PAGE_LIST);
        list.kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        list.media_box(Rect::new(0.0, 0.0, width, height)).resources().fonts().pairs(fonts);
        list.finish();
        self.offsets[0] = self.length;
        self.write(&chunk, file)
    }

    /// Writes one object, under the next number.
    fn add(
        &mut self,
        file: &mut dyn Write,
        object: impl FnOnce(&mut Chunk, Ref),
    ) -> io::Result<Ref> {
        self.offsets.push(self.length);
        let (mut chunk, id) = (Chunk::new(), Ref::new(self.offsets.len() as i32));
        object(&mut chunk, id);
        self.write(&chunk, file).map(|()| id)
    }

    fn write(&mut self, chunk: &Chunk, file: &mut dyn Write) -> io::Result<()> {
        self.length += chunk.len();
        file.write_all(chunk.as_bytes())
    }
}
