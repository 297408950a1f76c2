//! The fonts of one book, and the glyphs and widths of its text.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Refusal, Remedy};
use crate::format::write::book::Font;

/// What a book prints of its own accord, beside ASCII and its [words](crate::format::write::Words).
const SIGNS: &str = "·×–…";

/// The place of the user's font, after the regular and the bold one that are built in.
const CHOSEN: usize = 2;

/// The scripts that run from right to left, or whose letters join, stack or change places. Setting
/// one glyph after another would garble them.
const SHAPED_SCRIPTS: [RangeInclusive<char>; 9] = [
    '\u{590}'..='\u{109f}',
    '\u{1700}'..='\u{18af}',
    '\u{1900}'..='\u{1c4f}',
    '\u{a800}'..='\u{aaff}',
    '\u{abc0}'..='\u{abff}',
    '\u{fb1d}'..='\u{fdff}',
    '\u{fe70}'..='\u{fefc}',
    '\u{10800}'..='\u{11fff}',
    '\u{1e800}'..='\u{1efff}',
];

/// How some text is set. The size is in points.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) size: f32,
    pub(super) is_bold: bool,
}

impl Setting {
    /// The size is rounded as the file will state it, so that widths are measured right.
    pub(super) fn new(size: f32, is_bold: bool) -> Self {
        Self { size: (size * 100.0).round() / 100.0, is_bold }
    }

    pub(super) fn regular(size: f32) -> Self {
        Self::new(size, false)
    }

    pub(super) fn bold(size: f32) -> Self {
        Self::new(size, true)
    }

    pub(super) fn line_height(self) -> f32 {
        1.4 * self.size
    }
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// Its font's place in the typeface.
    pub(super) font: usize,
    pub(super) id: u16,
    /// At size 1.
    pub(super) width: f32,
}

/// It measures only text that it has [admitted](Self::admit), so nothing can be missing from a page.
pub(super) struct Typeface {
    /// The built-in fonts serve for the characters that the user's font lacks.
    pub(super) fonts: Vec<Font>,
    /// Each character's regular and bold glyph.
    glyphs: HashMap<char, [Glyph; 2]>,
}

impl Typeface {
    pub(super) fn new(chosen: Option<&Font>) -> Result<Self, Refusal> {
        let fonts = Font::built_in().into_iter().chain(chosen.cloned()).collect();
        let mut typeface = Self { fonts, glyphs: HashMap::new() };
        typeface.admit(&String::from_iter(SIGNS.chars().chain(' '..='~')), "the fixed text")?;
        Ok(typeface)
    }

    /// The text as it will be set: on one line, with its accents composed. `what` names it in an error.
    pub(super) fn admit(&mut self, text: &str, what: &str) -> Result<String, Refusal> {
        let visible = String::from_iter(text.nfc().filter(|&it| !is_invisible(it)));
        let text = Vec::from_iter(visible.split_whitespace()).join(" ");
        for character in text.chars() {
            if self.glyphs.contains_key(&character) {
                continue;
            }
            let named = format!("the {character:?} (U+{:04X}) of {what}", u32::from(character));
            if SHAPED_SCRIPTS.iter().any(|script| script.contains(&character)) {
                let reason = format!(
                    "{named} is from a script that gridmill cannot set, because it runs from \
                     right to left, or its letters join or stack"
                );
                return Err(Refusal::Unprintable { reason, remedy: None });
            }
            let [Some(regular), Some(bold)] = [0, 1].map(|built_in| self.find(character, built_in))
            else {
                let reason = format!("the font lacks {named}");
                return Err(Refusal::Unprintable { reason, remedy: Some(Remedy::ChooseFont) });
            };
            self.glyphs.insert(character, [regular, bold]);
        }
        Ok(text)
    }

    fn find(&self, character: char, built_in: usize) -> Option<Glyph> {
        [CHOSEN, built_in].into_iter().filter(|_| !character.is_control()).find_map(|font| {
            let (id, width) = self.fonts.get(font)?.glyph(character)?;
            Some(Glyph { font, id, width })
        })
    }

    pub(super) fn glyph(&self, character: char, setting: Setting) -> Glyph {
        self.glyphs[&character][usize::from(setting.is_bold)]
    }

    pub(super) fn width(&self, text: &str, setting: Setting) -> f32 {
        text.chars().map(|it| self.glyph(it, setting).width).sum::<f32>() * setting.size
    }

    /// Breaks text into lines at its spaces, and inside any word that is wider than a line.
    pub(super) fn wrap(&self, mut text: &str, setting: Setting, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let (fitting, rest) = text.split_at(self.fitting_length(text, setting, room));
            let is_at_break = rest.is_empty() || rest.starts_with(' ');
            let end = fitting.rfind(' ').filter(|_| !is_at_break).unwrap_or(fitting.len());
            lines.push(text[..end].to_owned());
            text = text[end..].trim_start();
        }
        lines
    }

    /// The text, or as much of it as fits before an ellipsis.
    pub(super) fn abridge(&self, text: &str, setting: Setting, room: f32) -> String {
        if self.width(text, setting) <= room {
            return text.into();
        }
        let lines = self.wrap(text, setting, room - self.width("…", setting));
        lines.first().map_or_else(String::new, |start| format!("{start}…"))
    }

    /// The bytes of the longest start that fits, which has one character at least.
    fn fitting_length(&self, text: &str, setting: Setting, mut room: f32) -> usize {
        let first_beyond = text.char_indices().find(|&(at, character)| {
            room -= self.glyph(character, setting).width * setting.size;
            room < 0.0 && at > 0
        });
        first_beyond.map_or(text.len(), |(at, _)| at)
    }
}

/// Soft hyphens, marks of no width, and selectors of another form of a glyph.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
