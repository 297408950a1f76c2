//! The cells on each line of a reply, and what the words before them call them.

use std::ops::Range;

use super::tokens::{Token, Tokens};

/// Stands for a character that is no digit of any grid.
const NO_DIGIT: u8 = u8::MAX;

/// Cells on one line with no word between them.
#[derive(Clone, Debug)]
pub(super) struct Run {
    /// Its place among [`Lines::cells`].
    pub(super) cells: Range<usize>,
    pub(super) label: Label,
    /// Whether nothing but signs stands between it and its label.
    pub(super) follows_label: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub(super) enum Label {
    #[default]
    None,
    /// As in `Row 3` and `R3`.
    Row(u8),
    ColumnOrBox,
    /// Any other words.
    Words,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// 0 for a blank.
    pub(super) digit: u8,
    /// Whether it starts a line, a bracket or a word of several cells.
    pub(super) starts_group: bool,
    doubt: Option<Doubt>,
}

/// Why a blank may be mere punctuation.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Doubt {
    Dash,
    FullStop,
}

#[derive(Default)]
pub(super) struct Line {
    pub(super) runs: Vec<Run>,
    /// What the words after the last run, or on a line without one, would call the next.
    pub(super) label: Label,
    pub(super) has_words: bool,
    pub(super) ends_in_words: bool,
}

pub(super) struct Lines<'a> {
    tokens: Tokens<'a>,
    size: usize,
    /// Those of all lines so far.
    pub(super) cells: Vec<Cell>,
    pub(super) line: Line,
    /// Where the run that is being read starts.
    start: usize,
    starts_group: bool,
    follows_label: bool,
    /// Whether the last word was `row`, so that a number would be the row's.
    awaits_number: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, size: usize) -> Self {
        Self {
            tokens: Tokens::new(text),
            size,
            cells: Vec::with_capacity(4 * size * size),
            line: Line::default(),
            start: 0,
            starts_group: true,
            follows_label: false,
            awaits_number: false,
        }
    }

    /// Reads the next line into `self.line`. False if that is the last.
    pub(super) fn advance(&mut self) -> bool {
        let mut runs = std::mem::take(&mut self.line.runs);
        runs.clear();
        (self.line, self.awaits_number) = (Line { runs, ..Line::default() }, false);
        loop {
            let token = self.tokens.next();
            match token {
                Some(Token::Word(word)) => self.word(word),
                Some(Token::Prose) => self.name(b""),
                Some(Token::Cell(digit)) => self.push(digit, None),
                Some(Token::Dash) => self.push(0, Some(Doubt::Dash)),
                Some(Token::RowEnd) => self.starts_group = true,
                Some(Token::Parenthesis) if self.starts_group || !self.fits(self.run().len()) => {}
                Some(Token::Divider | Token::Parenthesis) => self.end_run(),
                Some(Token::LineEnd) | None => {
                    self.end_run();
                    return token.is_some();
                }
            }
        }
    }

    fn run(&self) -> &[Cell] {
        &self.cells[self.start..]
    }

    /// Whether so many cells are a row or a grid.
    fn fits(&self, count: usize) -> bool {
        count == self.size || count == self.size * self.size
    }

    fn push(&mut self, digit: u8, doubt: Option<Doubt>) {
        let starts_group = std::mem::take(&mut self.starts_group);
        self.cells.push(Cell { digit, starts_group, doubt });
        self.awaits_number = false;
    }

    #[inline]
    fn word(&mut self, word: &[u8]) {
        let is_long = word.len() >= 2 * self.size;
        // In a large grid, a heading such as FINAL is made of digits.
        let is_heading = || {
            (2..self.size).contains(&word.len())
                && word.iter().all(u8::is_ascii_uppercase)
                && self.run().is_empty()
                && !matches!(self.tokens.around(word).1, [b' ' | b'|' | b',', ..])
        };
        if let Some(number) = number(word, if self.awaits_number { 25 } else { self.size }) {
            self.number(number, word);
        } else if is_cells(word, self.size) && !is_unit_name(word) && !is_heading() {
            self.several(word);
        } else if is_long && let Some(cells) = among_letters(word, self.size) {
            if cells.start > 0 {
                self.name(&word[..cells.start]);
            }
            self.several(&word[cells]);
        } else {
            self.name(word);
        }
    }

    fn number(&mut self, number: u8, word: &[u8]) {
        let (before, after) = self.tokens.around(word);
        // NumPy prints a row of floats as `[3. 2. 4. 1.]`.
        let is_list_number = self.run().is_empty()
            && (after.starts_with(b") ") || word.ends_with(b".") && !before.ends_with(b"["))
            && !matches!(after, [b' ', b'0'..=b'9', b'.', b' ', ..]);
        if std::mem::take(&mut self.awaits_number) {
            (self.line.label, self.follows_label) = (Label::Row(number), true);
        } else if number == 1 && matches!(before, [.., b' ' | b',' | b'[', b'-']) {
            // -1 is a blank, and its sign is already there.
            self.cells.last_mut().into_iter().for_each(|dash| dash.doubt = None);
        } else if !is_list_number {
            self.push(number, None);
        }
    }

    /// A word with a cell in each character.
    fn several(&mut self, word: &[u8]) {
        let is_grid = word.len() + self.size > self.size * self.size;
        if is_grid {
            self.end_run();
        }
        let stops = word.iter().rev().take_while(|byte| b".?".contains(byte)).count();
        let before = self.tokens.around(word).0.last();
        let stands_apart = stops == word.len() && before.is_none_or(|it| b" \t\n,|".contains(it));
        let is_group = word.len() - stops > 1;
        self.starts_group |= is_group;
        for (index, &byte) in word.iter().enumerate() {
            let is_stop = index + stops >= word.len() && !stands_apart;
            self.push(cell(byte, self.size), is_stop.then_some(Doubt::FullStop));
        }
        self.starts_group = is_group;
        if is_grid {
            self.end_run();
        }
    }

    /// A word that is no cell.
    #[inline]
    fn name(&mut self, word: &[u8]) {
        self.end_run();
        (self.line.has_words, self.line.ends_in_words) = (true, true);
        (self.awaits_number, self.follows_label) = (false, false);
        // The first unit that is named decides, as in `Box 1 (row 1 and row 2)`.
        let follows_row = self.line.runs.last().is_some_and(|run| run.cells.len() >= self.size);
        if follows_row || matches!(self.line.label, Label::None | Label::Words) {
            self.line.label = label(word);
            self.follows_label = matches!(self.line.label, Label::Row(_));
            self.awaits_number = word.eq_ignore_ascii_case(b"row");
        }
    }

    #[inline]
    fn end_run(&mut self) {
        self.starts_group = true;
        if self.run().is_empty() {
            return;
        }
        self.drop_punctuation();
        let run = self.run();
        if run.iter().all(|cell| cell.digit == 0) && !run.len().is_multiple_of(self.size) {
            self.cells.truncate(self.start);
        } else if !run.is_empty() {
            let (cells, label) = (self.start..self.cells.len(), self.line.label);
            self.line.runs.push(Run { cells, label, follows_label: self.follows_label });
            (self.start, self.line.ends_in_words) = (self.cells.len(), false);
        }
    }

    /// Keeps dashes and a closing full stop as blanks only where that makes a row or a grid.
    fn drop_punctuation(&mut self) {
        let run = self.run();
        let count = |doubt| run.iter().filter(|cell| cell.doubt == Some(doubt)).count();
        let (dashes, all) = (count(Doubt::Dash), run.len());
        let stops = run.iter().rev().take_while(|it| it.doubt == Some(Doubt::FullStop)).count();
        let has_blanks =
            run[..all - stops].iter().any(|it| it.digit == 0 && it.doubt != Some(Doubt::Dash));
        let keeps_stops = match self.line.has_words && stops == 1 && !has_blanks {
            true => false,
            false => self.fits(all - dashes) || has_blanks && !self.fits(all - dashes - stops),
        };
        self.cells.truncate(self.cells.len() - if keeps_stops { 0 } else { stops });
        let run = self.run();
        let is_bullet = dashes == 1 && run[0].doubt == Some(Doubt::Dash);
        if is_bullet || dashes == run.len() || dashes > 0 && !self.fits(run.len()) {
            let dashes = self.cells.extract_if(self.start.., |it| it.doubt == Some(Doubt::Dash));
            dashes.for_each(drop);
        }
        self.cells.get_mut(self.start).into_iter().for_each(|first| first.starts_group = true);
    }
}

/// The value of a word that is one cell, such as `7`, `7.0` or `7.000e+00`, or `12` in a large grid.
#[inline]
fn number(word: &[u8], size: usize) -> Option<u8> {
    let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 || digits > if size > 9 { 2 } else { 1 } {
        return None;
    }
    let whole = word[..digits].iter().fold(0, |number, digit| 10 * number + digit - b'0');
    match &word[digits..] {
        b"" | b"." | b".0" => Some(whole),
        [b'.', .., b'e', b'+', _, _] => {
            let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
            (number.fract() == 0.0).then_some(number as u8)
        }
        _ => None,
    }
}

fn cell(byte: u8, size: usize) -> u8 {
    match byte {
        b'.' | b'_' | b'?' | b'x' | b'X' => 0,
        _ => char::from(byte).to_digit(size.max(9) as u32 + 1).map_or(NO_DIGIT, |it| it as u8),
    }
}

#[inline]
fn is_cells(word: &[u8], size: usize) -> bool {
    let is_lowercase = |byte: &u8| byte.is_ascii_lowercase() && *byte != b'x';
    let is_size = || {
        let sides = word.strip_suffix(b".").unwrap_or(word).split(|byte| b"xX".contains(byte));
        sides.clone().count() == 2 && sides.clone().all(|side| number(side, 25).is_some())
    };
    word.iter().all(|&byte| cell(byte, size) != NO_DIGIT)
        && (word.len() == 1
            || !word.iter().any(is_lowercase)
            || word.iter().any(u8::is_ascii_digit))
        && (word.len() == size || !is_size())
}

/// Where the cells are in a word that has a few wrong characters, or that another word touches.
fn among_letters(word: &[u8], size: usize) -> Option<Range<usize>> {
    let is_digit =
        |byte: &u8| !byte.is_ascii_lowercase() && (1..NO_DIGIT).contains(&cell(*byte, size));
    let letters = word.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let start = match word[..letters].iter().all(is_digit) {
        true => 0,
        false => letters + word[letters..].iter().position(is_digit)?,
    };
    let cells = word[start..].iter().filter(|&&byte| cell(byte, size) != NO_DIGIT).count();
    let has_digits = word.iter().any(u8::is_ascii_digit);
    (has_digits && 8 * cells >= 7 * (word.len() - start)).then_some(start..word.len())
}

/// Like `C1` or `B12`, which could be cells of a large grid.
fn is_unit_name(word: &[u8]) -> bool {
    word.len() <= 3 && label(word) != Label::Words
}

#[inline]
fn label(word: &[u8]) -> Label {
    let mut lowercase = [0; 9];
    let letters = word.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let Some(name) = lowercase.get_mut(..letters) else { return Label::Words };
    name.iter_mut().zip(word).for_each(|(own, letter)| *own = letter.to_ascii_lowercase());
    let ending = &word[letters..];
    match (&*name, number(ending.strip_prefix(b"_").unwrap_or(ending), 25)) {
        (b"r" | b"row", Some(number)) => Label::Row(number),
        (b"c" | b"b", Some(_))
        | (b"col" | b"cols" | b"column" | b"columns", _)
        | (b"box" | b"boxes" | b"block" | b"blocks" | b"subgrid" | b"subgrids", _)
        | (b"square" | b"squares" | b"region" | b"regions" | b"quadrant" | b"quadrants", _) => {
            Label::ColumnOrBox
        }
        _ => Label::Words,
    }
}
