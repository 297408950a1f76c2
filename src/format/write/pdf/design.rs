//! What all pages of a book share: the user's choices, checked and with their defaults.

use std::collections::HashMap;

use super::typeface::{Setting, Typeface};
use crate::error::{Refusal, Remedy};
use crate::format::write::book::{Book, Length};
use crate::logic::Difficulty;

/// In points, as all lengths of a page are.
pub(super) const INCH: f32 = 72.0;

/// Printers ask for lines and text no finer than these.
pub(super) const THINNEST_LINE: f32 = 0.75;
const SMALLEST_TEXT: f32 = 7.0;
const LARGE_PRINT: f32 = 16.0;

/// The shortest side of the part of a page that lies inside its margins.
const LEAST_ROOM: f32 = INCH;

/// A rectangle, from the top left corner of the page.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Area {
    pub(super) fn right(self) -> f32 {
        self.left + self.width
    }

    pub(super) fn bottom(self) -> f32 {
        self.top + self.height
    }

    /// What is left when so much is taken off its top.
    pub(super) fn below(self, height: f32) -> Self {
        Self { top: self.top + height, height: self.height - height, ..self }
    }
}

pub(super) struct Design {
    pub(super) width: f32,
    pub(super) height: f32,
    /// The margin at the top, at the bottom and at the outer edge.
    pub(super) margin: f32,
    /// The inner margin, if it is chosen.
    pub(super) gutter: Option<f32>,
    pub(super) per_page: Option<usize>,
    pub(super) has_answers: bool,
    pub(super) smallest_text: f32,
    pub(super) typeface: Typeface,
    pub(super) title: String,
    pub(super) subtitle: String,
    words: HashMap<&'static str, String>,
}

impl Design {
    pub(super) fn new(book: &Book, has_answers: bool) -> Result<Self, Refusal> {
        if let Some(other) = book.per_page.filter(|count| ![1, 2, 4, 6].contains(count)) {
            let reason = format!("a page holds 1, 2, 4 or 6 puzzles, not {other}");
            return Err(Refusal::Unprintable { reason, remedy: None });
        }
        let (mut typeface, mut words) = (Typeface::new(book.font.as_ref())?, HashMap::new());
        for (key, text) in book.words.all() {
            words.insert(key, typeface.admit(text, &format!("the word {key:?}"))?);
        }
        let (width, height) = book.paper.unwrap_or_default().size();
        Ok(Self {
            width,
            height,
            margin: if width < 5.5 * INCH { 0.375 * INCH } else { 0.5 * INCH },
            gutter: book.gutter.map(Length::points),
            per_page: book.per_page.map(usize::from),
            has_answers,
            smallest_text: if book.is_large_print { LARGE_PRINT } else { SMALLEST_TEXT },
            title: typeface.admit(book.title.as_ref().unwrap_or(&words["sudoku"]), "the title")?,
            subtitle: typeface.admit(book.subtitle.as_deref().unwrap_or(""), "the subtitle")?,
            typeface,
            words,
        })
    }

    /// Empty if there is no such key.
    pub(super) fn word(&self, key: &str) -> &str {
        self.words.get(key).map_or("", String::as_str)
    }

    /// The text that is printed for a puzzle's level. `number` is the puzzle's.
    pub(super) fn level(&mut self, level: &str, number: usize) -> Result<String, Refusal> {
        let band = Difficulty::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(level));
        let mut text = match band {
            Some(band) => self.word(band.name()).into(),
            None if level.parse().is_ok_and(f64::is_finite) => {
                format!("{} {level}", self.word("level"))
            }
            None => level.to_owned(),
        };
        if let (None, Some(first)) = (band, text.chars().next()) {
            text.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
        }
        self.typeface.admit(&text, &format!("the level of puzzle {number}"))
    }

    /// The part of a right-hand page that lies inside the margins and above the page's number.
    pub(super) fn body(&self, gutter: f32) -> Result<Area, Refusal> {
        let width = self.width - gutter - self.margin;
        let height = self.height - 2.0 * self.margin - self.foot_height();
        if width.min(height) < LEAST_ROOM {
            let [width, height, gutter] = [self.width, self.height, gutter].map(inches);
            return Err(no_room(format!(
                "the margins and a gutter of {gutter} in leave no room on a page of \
                 {width} by {height} in"
            )));
        }
        Ok(Area { left: gutter, top: self.margin, width, height })
    }

    /// That of the line with the page's number, and of the space above it.
    pub(super) fn foot_height(&self) -> f32 {
        2.0 * self.small().line_height()
    }

    /// A single sheet is not bound, so by default its margins are all the same.
    pub(super) fn sheet_body(&self) -> Result<Area, Refusal> {
        self.body(self.gutter.unwrap_or(self.margin))
    }

    /// For the name at the head of a page.
    pub(super) fn heading(&self) -> Setting {
        Setting::bold(self.in_proportion(15.0).max(1.125 * self.smallest_text))
    }

    /// For the lines of the contents.
    pub(super) fn normal(&self) -> Setting {
        Setting::regular(self.in_proportion(11.0))
    }

    /// For rules and page numbers.
    pub(super) fn small(&self) -> Setting {
        Setting::regular(self.in_proportion(8.5))
    }

    /// The size of a text that has `size` on a page of 6 by 9 inches. It grows more slowly than the
    /// page does.
    pub(super) fn in_proportion(&self, size: f32) -> f32 {
        let growth = (self.width.min(self.height) / (6.0 * INCH)).sqrt();
        (size * growth).max(self.smallest_text)
    }
}

pub(super) fn no_room(reason: String) -> Refusal {
    Refusal::Unprintable { reason, remedy: Some(Remedy::EnlargePage) }
}

/// For a message.
pub(super) fn inches(points: f32) -> f32 {
    (points / INCH * 1000.0).round() / 1000.0
}
