//! A font file: its glyphs, and the part of it that a book embeds.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, panic};

use read_fonts::tables::compute_checksum;
use read_fonts::types::Tag;
use read_fonts::{FontRef, ReadError, TableProvider};
use subsetter::GlyphRemapper;

use crate::error::Error;

/// So that a device with no end is not read for ever.
const MOST_BYTES: u64 = 256 << 20;

/// The bits of `fsType` that say how a font may be embedded, and their value for "not at all".
const EMBEDDING: u16 = 0xf;
const RESTRICTED: u16 = 2;
const NORMAL_WEIGHT: u16 = 400;

/// Damage to one of these tables would show in a book.
const PRINTED_TABLES: [&[u8; 4]; 6] = [b"cmap", b"hhea", b"hmtx", b"loca", b"glyf", b"CFF "];

/// A TrueType or OpenType font for a book: a `.ttf` or `.otf` file, or the first font of a `.ttc`.
#[derive(Clone, PartialEq, Eq)]
pub struct Font(Arc<[u8]>);

impl Font {
    /// Reads a font file. Fails if a PDF cannot embed it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
            .map_err(|cause| Error::unworkable(format!("cannot read the font: {cause}")))?;
        Self::from_bytes(bytes)
    }

    /// The same, for a file that is in memory.
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Result<Self, Error> {
        let font = Self(bytes.into());
        font.check().map_err(Error::unworkable)?;
        Ok(font)
    }

    /// Noto Sans, regular and bold.
    pub(crate) fn built_in() -> [Self; 2] {
        let regular = include_bytes!("../../../../fonts/NotoSans-Regular.ttf");
        let bold = include_bytes!("../../../../fonts/NotoSans-Bold.ttf");
        [Self(regular[..].into()), Self(bold[..].into())]
    }

    fn check(&self) -> Result<(), String> {
        if self.0.starts_with(b"wOF") {
            return Err("a PDF cannot hold a web font (WOFF); use its .ttf or .otf file".into());
        }
        let tables = self.tables().map_err(|_| "this is no .ttf, .otf or .ttc font")?;
        let records = tables.table_directory().table_records();
        let record = |tag: &[u8; 4]| records.iter().find(|it| it.tag() == Tag::new(tag));
        let has = |tag| record(tag).is_some();
        for record in PRINTED_TABLES.into_iter().filter_map(record) {
            let sum = tables.table_data(record.tag()).map(|it| compute_checksum(it.as_bytes()));
            if sum != Some(record.checksum()) {
                let name = record.tag();
                return Err(format!(
                    "the font is damaged: its table '{name}' is cut short or changed"
                ));
            }
        }
        let (permission, weight) = tables
            .os2()
            .map_or((0, NORMAL_WEIGHT), |it| (it.fs_type() & EMBEDDING, it.us_weight_class()));
        if permission == RESTRICTED {
            Err("the font's maker does not allow it to be embedded".into())
        } else if has(b"CFF2") || has(b"fvar") && weight < NORMAL_WEIGHT {
            // Only a variable font's default form can be embedded, and that is often its thinnest.
            Err("this variable font cannot be embedded at normal weight; use a static one".into())
        } else if !has(b"glyf") && !has(b"CFF ") {
            Err("the font has no outlines to print".into())
        } else if tables.cmap().is_err() || self.glyph_width(0).is_none() {
            Err("the font is damaged: its list of characters or of widths cannot be read".into())
        } else {
            self.subset(&GlyphRemapper::new()).map(drop)
        }
    }

    pub(crate) fn tables(&self) -> Result<FontRef<'_>, ReadError> {
        FontRef::from_index(&self.0, 0)
    }

    /// The number of a character's glyph, and its width at size 1.
    pub(crate) fn glyph(&self, character: char) -> Option<(u16, f32)> {
        let (.., characters) = self.tables().ok()?.cmap().ok()?.best_subtable()?;
        // Glyph 0 is the sign for a missing character.
        let id = u16::try_from(characters.map_codepoint(character)?.to_u32()).ok()?;
        Some((id, self.glyph_width(id)?)).filter(|_| id != 0)
    }

    fn glyph_width(&self, id: u16) -> Option<f32> {
        let tables = self.tables().ok()?;
        let units = Some(tables.head().ok()?.units_per_em()).filter(|&units| units > 0)?;
        Some(f32::from(tables.hmtx().ok()?.advance(id.into())?) / f32::from(units))
    }

    /// A font file that has only these glyphs, under their new numbers.
    pub(crate) fn subset(&self, glyphs: &GlyphRemapper) -> Result<Vec<u8>, String> {
        // The crate has assertions that a damaged file might break.
        panic::catch_unwind(|| subsetter::subset(&self.0, 0, glyphs))
            .unwrap_or(Err(subsetter::Error::MalformedFont))
            .map_err(|cause| format!("the font is damaged, or cannot be embedded: {cause}"))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", self.0.len())
    }
}
