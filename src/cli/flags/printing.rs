//! The flags of a book.

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, Args, ValueHint};
use gridmill::batch::{Font, Job, Length, Paper, Words};

use super::values::named;

const BOOK: &str = "A book to print, with -o FILE.pdf";

#[derive(Args)]
pub struct Printing {
    /// The title [default: Sudoku]
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    title: Option<String>,
    /// The text below the title
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    subtitle: Option<String>,
    /// The size of the pages: a4, a5, letter, or any other, as in 6x9in or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = BOOK)]
    paper: Option<Paper>,
    /// The inner margin, as in 0.75in or 20mm [default: wider for more pages]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, help_heading = BOOK)]
    gutter: Option<Length>,
    /// How many puzzles on a page [default: 4, or fewer if the cells would be small]
    #[arg(long, value_name = "N", value_parser = named::<u8>(["1", "2", "4", "6"]), help_heading = BOOK)]
    per_page: Option<u8>,
    /// Set all text at 16 pt or more
    #[arg(long, help_heading = BOOK)]
    large_print: bool,
    /// Leave out the answers
    #[arg(long, help_heading = BOOK)]
    no_answers: bool,
    /// A .ttf, .otf or .ttc font [default: Noto Sans, for Latin, Greek and Cyrillic]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = BOOK)]
    #[arg(value_parser = PathBufValueParser::new().try_map(Font::open))]
    font: Option<Font>,
    /// Translate the fixed words, as in puzzle=Rätsel,answers=Lösungen,contents=Inhalt; a wrong key
    /// lists them all
    #[arg(long, value_name = "LIST", help_heading = BOOK)]
    words: Vec<Words>,
}

impl Printing {
    pub fn apply_to(&self, mut job: Job) -> Job {
        if let Some(title) = &self.title {
            job = job.title(title);
        }
        if let Some(subtitle) = &self.subtitle {
            job = job.subtitle(subtitle);
        }
        if let Some(paper) = self.paper {
            job = job.paper(paper);
        }
        if let Some(gutter) = self.gutter {
            job = job.gutter(gutter);
        }
        if let Some(puzzles) = self.per_page {
            job = job.per_page(puzzles);
        }
        if let Some(font) = &self.font {
            job = job.font(font.clone());
        }
        let job = job.large_print(self.large_print).no_answers(self.no_answers);
        self.words.iter().cloned().fold(job, Job::words)
    }
}

/// Leaves these flags out of the help of a command that writes no book.
pub fn hide_book(arg: Arg) -> Arg {
    if arg.get_help_heading() == Some(BOOK) { arg.hide(true) } else { arg }
}
