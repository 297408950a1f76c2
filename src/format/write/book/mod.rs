//! The user's choices for a printed book.

mod font;
mod length;
mod paper;
mod words;

pub use font::Font;
pub use length::Length;
pub use paper::Paper;
pub use words::Words;

/// What is not chosen is `None`, false or empty.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct Book {
    pub(crate) title: Option<String>,
    pub(crate) subtitle: Option<String>,
    pub(crate) paper: Option<Paper>,
    pub(crate) gutter: Option<Length>,
    pub(crate) per_page: Option<u8>,
    pub(crate) font: Option<Font>,
    pub(crate) is_large_print: bool,
    pub(crate) omits_answers: bool,
    pub(crate) words: Words,
}
