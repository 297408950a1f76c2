//! The part of a font that the pages use, and the objects that embed it.

use std::collections::BTreeMap;
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::writers::FontDescriptor;
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use read_fonts::types::{NameId, Tag};
use read_fonts::{FontRef, TableProvider};
use subsetter::GlyphRemapper;

use super::document::Document;
use super::typeface::Glyph;
use crate::error::{Refusal, Remedy};
use crate::format::write::book::Font;

/// Says that the codes in a text are the numbers of its glyphs.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A PDF measures glyphs in thousandths of the font size.
const UNITS: f32 = 1000.0;

pub(super) struct Subset {
    codes: GlyphRemapper,
    /// The character and the width of each code.
    used: BTreeMap<u16, (char, f32)>,
}

impl Subset {
    pub(super) fn new() -> Self {
        Self { codes: GlyphRemapper::new(), used: BTreeMap::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// Adds a glyph, and gives the code that stands for it in a text.
    pub(super) fn code(&mut self, character: char, glyph: Glyph) -> u16 {
        let code = self.codes.remap(glyph.id);
        self.used.entry(code).or_insert((character, glyph.width));
        code
    }

    /// Writes the font's objects, and gives the one that pages refer to.
    pub(super) fn embed(&self, font: &Font, document: &mut Document<'_>) -> io::Result<Ref> {
        let file = font.subset(&self.codes).map_err(|reason| {
            io::Error::other(Refusal::Unprintable { reason, remedy: Some(Remedy::ChooseFont) })
        })?;
        let tables = font.tables().map_err(io::Error::other)?;
        let name = subset_name(&tables, &file);
        let name = Name(name.as_bytes());
        // A font with PostScript outlines is embedded as that table alone.
        let outlines = FontRef::new(&file).map_err(io::Error::other)?.table_data(Tag::new(b"CFF "));
        let program = match outlines {
            Some(outlines) => document.add_stream(outlines.as_bytes(), |stream| {
                stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
            }),
            None => document.add_stream(&file, |stream| {
                stream.pair(Name(b"Length1"), file.len() as i32);
            }),
        }?;
        let descriptor = document.add(|chunk, id| {
            let mut descriptor = chunk.font_descriptor(id);
            describe(&tables, descriptor.name(name));
            match outlines {
                Some(_) => descriptor.font_file3(program),
                None => descriptor.font_file2(program),
            };
        })?;
        let glyphs = document.add(|chunk, id| {
            let mut glyphs = chunk.cid_font(id);
            match outlines {
                Some(_) => glyphs.subtype(CidFontType::Type0),
                None => {
                    glyphs.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"))
                }
            };
            glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            glyphs.widths().consecutive(1, self.used.values().map(|(_, width)| width * UNITS));
        })?;
        // With this map, the text can be searched and copied.
        let mut characters = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        self.used.iter().for_each(|(&code, &(character, _))| characters.pair(code, character));
        let characters = document.add_stream(&characters.finish(), |_| {})?;
        document.add(|chunk, id| {
            let mut font = chunk.type0_font(id);
            font.base_font(name).encoding_predefined(Name(b"Identity-H"));
            font.descendant_font(glyphs).to_unicode(characters).finish();
        })
    }
}

/// The font's own name, after six capitals that tell this subset from others.
fn subset_name(tables: &FontRef<'_>, subset: &[u8]) -> String {
    let own = tables.name().ok().and_then(|names| {
        let record = names.name_record().iter().find(|it| it.name_id() == NameId::POSTSCRIPT_NAME);
        let name = record?.string(names.string_data()).ok()?;
        Some(String::from_iter(name.chars().filter(char::is_ascii_graphic).take(63)))
    });
    let sum = crc32fast::hash(subset);
    let tag = (0..6).map(|place| char::from(b'A' + (sum / 26_u32.pow(place) % 26) as u8));
    format!("{}+{}", String::from_iter(tag), own.as_deref().unwrap_or("Font"))
}

/// Apart from the bounds, these are typical values. A reader has the glyphs, and needs no exact ones.
fn describe(tables: &FontRef<'_>, descriptor: &mut FontDescriptor<'_>) {
    let [left, bottom, right, top] = tables.head().map_or([0.0; 4], |head| {
        let bounds = [head.x_min(), head.y_min(), head.x_max(), head.y_max()];
        bounds.map(|it| f32::from(it) * UNITS / f32::from(head.units_per_em()))
    });
    descriptor.flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
    descriptor.ascent(800.0).descent(-200.0).cap_height(700.0).italic_angle(0.0).stem_v(80.0);
}
