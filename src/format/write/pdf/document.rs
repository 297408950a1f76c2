//! The objects of a PDF file, written as they come.
//!
//! `pdf_writer::Pdf` would hold the whole file in memory, so the table of offsets is written here.

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::PageMode;
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Chunk, Filter, Finish, Name, Rect, Ref, Stream, TextStr};

/// The second line tells programs that the file is no text.
const HEADER: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80\n";

/// Each page names the list of pages, which is written after them, so its number is fixed.
const PAGE_LIST: Ref = Ref::new(1);

pub(super) struct Document<'a> {
    file: BufWriter<&'a mut dyn Write>,
    packer: ZlibEncoder<Vec<u8>>,
    paper: Rect,
    pages: Vec<Ref>,
    /// The name and the page of each.
    bookmarks: Vec<(String, Ref)>,
    /// Where each object starts, by its number from 1.
    offsets: Vec<usize>,
    length: usize,
}

impl<'a> Document<'a> {
    pub(super) fn begin(file: &'a mut dyn Write, width: f32, height: f32) -> io::Result<Self> {
        file.write_all(HEADER)?;
        Ok(Self {
            file: BufWriter::new(file),
            packer: ZlibEncoder::new(Vec::new(), Compression::new(2)),
            paper: Rect::new(0.0, 0.0, width, height),
            pages: Vec::new(),
            bookmarks: Vec::new(),
            offsets: vec![0],
            length: HEADER.len(),
        })
    }

    pub(super) fn pages(&self) -> usize {
        self.pages.len()
    }

    pub(super) fn add_page(&mut self, content: &[u8], bookmark: Option<&str>) -> io::Result<()> {
        let (content, paper) = (self.add_stream(content, |_| {})?, self.paper);
        let page = self.add(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(PAGE_LIST).media_box(paper).trim_box(paper).contents(content);
        })?;
        self.pages.push(page);
        self.bookmarks.extend(bookmark.map(|name| (name.into(), page)));
        Ok(())
    }

    /// The pages know the `fonts` by these names.
    pub(super) fn end(mut self, title: &str, fonts: Vec<(Name<'_>, Ref)>) -> io::Result<()> {
        let mut chunk = Chunk::new();
        let mut list = chunk.pages(PAGE_LIST);
        list.kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        list.resources().fonts().pairs(fonts);
        list.finish();
        self.offsets[0] = self.length;
        self.write(&chunk)?;

        let outline = self.add_bookmarks()?;
        let catalog = self.add(|chunk, id| {
            let mut catalog = chunk.indirect(id).start::<Catalog<'_>>();
            catalog.pages(PAGE_LIST);
            if let Some(outline) = outline {
                catalog.outlines(outline).page_mode(PageMode::UseOutlines);
            }
        })?;
        let about = self.add(|chunk, id| {
            let mut about = chunk.indirect(id).start::<DocumentInfo<'_>>();
            about.producer(TextStr("gridmill")).title(TextStr(title));
        })?;

        let (size, mut file) = (self.offsets.len() + 1, self.file);
        writeln!(file, "xref\n0 {size}\n0000000000 65535 f ")?;
        self.offsets.iter().try_for_each(|offset| writeln!(file, "{offset:010} 00000 n "))?;
        let (catalog, about) = (catalog.get(), about.get());
        writeln!(file, "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {about} 0 R >>")?;
        writeln!(file, "startxref\n{}\n%%EOF", self.length)?;
        file.flush()
    }

    /// Writes the outline, and then its items, which take the numbers after it.
    fn add_bookmarks(&mut self) -> io::Result<Option<Ref>> {
        let bookmarks = std::mem::take(&mut self.bookmarks);
        let count = bookmarks.len() as i32;
        if count == 0 {
            return Ok(None);
        }
        let after = |id: Ref, places: i32| Ref::new(id.get() + places);
        let outline = self.add(|chunk, id| {
            chunk.outline(id).first(after(id, 1)).last(after(id, count)).count(count);
        })?;
        for (place, (name, page)) in (1..).zip(bookmarks) {
            self.add(|chunk, id| {
                let mut item = chunk.outline_item(id);
                item.title(TextStr(&name)).parent(outline).dest().page(page).fit();
                if place > 1 {
                    item.prev(after(id, -1));
                }
                if place < count {
                    item.next(after(id, 1));
                }
            })?;
        }
        Ok(Some(outline))
    }

    pub(super) fn add_stream(
        &mut self,
        data: &[u8],
        describe: impl FnOnce(&mut Stream<'_>),
    ) -> io::Result<Ref> {
        self.packer.write_all(data)?;
        let packed = self.packer.reset(Vec::new())?;
        self.add(|chunk, id| describe(chunk.stream(id, &packed).filter(Filter::FlateDecode)))
    }

    /// Writes one object, under the next number.
    pub(super) fn add(&mut self, object: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        self.offsets.push(self.length);
        let (mut chunk, id) = (Chunk::new(), Ref::new(self.offsets.len() as i32));
        object(&mut chunk, id);
        self.write(&chunk).map(|()| id)
    }

    fn write(&mut self, chunk: &Chunk) -> io::Result<()> {
        self.length += chunk.len();
        self.file.write_all(chunk.as_bytes())
    }
}
