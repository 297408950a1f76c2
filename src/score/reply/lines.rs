//! The cells on each line of a reply, and what the words before them call them.

use std::ops::Range;

use super::tokens::{Token, Tokens};
use crate::board::Shape;
use crate::format::read::Symbols;

/// Stands for a character that is no digit of any grid.
const NO_DIGIT: u8 = u8::MAX;

/// Cells on one line with no word between them.
#[derive(Clone, Debug)]
pub(super) struct CellRun {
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
    pub(super) runs: Vec<CellRun>,
    /// What the words after the last run, or on a line without one, would call the next.
    pub(super) label: Label,
    pub(super) has_words: bool,
    pub(super) ends_in_words: bool,
}

pub(super) struct Lines<'a> {
    tokens: Tokens<'a>,
    size: usize,
    symbols: Option<&'a Symbols>,
    /// Those of all lines so far.
    pub(super) cells: Vec<Cell>,
    pub(super) line: Line,
    /// Where the run that is being read starts.
    start: usize,
    starts_group: bool,
    follows_label: bool,
    /// Whether the last word was `row`, and whether nothing has come since. A number is then the row's.
    follows_row: bool,
    awaits_number: bool,
    /// Whether the label has had its row, so that further words start another.
    is_label_used: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, size: usize, symbols: Option<&'a Symbols>) -> Self {
        Self {
            tokens: Tokens::new(text),
            size,
            symbols,
            cells: Vec::with_capacity(4 * size * size),
            line: Line::default(),
            start: 0,
            starts_group: true,
            follows_label: false,
            follows_row: false,
            awaits_number: false,
            is_label_used: false,
        }
    }

    /// Reads the next line into `self.line`. False if that is the last.
    pub(super) fn advance(&mut self) -> bool {
        let mut runs = std::mem::take(&mut self.line.runs);
        runs.clear();
        self.line = Line { runs, ..Line::default() };
        (self.follows_row, self.awaits_number, self.is_label_used) = (false, false, false);
        loop {
            let token = self.tokens.next();
            match token {
                Some(Token::Word(word)) => self.word(word),
                Some(Token::Prose) => self.name(b""),
                Some(Token::Cell(digit)) => self.push(digit, None),
                Some(Token::Dash) => self.push(0, Some(Doubt::Dash)),
                Some(Token::RowEnd) => self.starts_group = true,
                Some(Token::Parenthesis) if self.is_remark_next() => self.end_run(),
                Some(Token::Parenthesis) => {}
                Some(Token::Divider) => self.divide(),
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

    /// Whether a `(` here follows a row or a grid, and is not one of a series of them.
    fn is_remark_next(&self) -> bool {
        let count = self.run().len();
        count == self.size * self.size || count == self.size && !self.starts_group
    }

    fn divide(&mut self) {
        // The key of the next row, as in `"1": [3, 2, 4, 1], "2":`.
        if self.run().len() == self.size + 1 && self.run()[self.size].starts_group {
            self.cells.pop();
        }
        self.end_run();
        self.awaits_number = false;
    }

    #[inline]
    fn word(&mut self, word: &[u8]) {
        if let Some(number) = number(word, Shape::MAX_SIZE) {
            if std::mem::take(&mut self.awaits_number) {
                return self.name_row(number);
            } else if self.is_list_number(word) {
                return;
            }
        }
        match self.symbols {
            Some(symbols) => self.usual_word(&symbols.respell(word)),
            None => self.usual_word(word),
        }
    }

    fn name_row(&mut self, number: u8) {
        (self.line.label, self.follows_label, self.follows_row) = (Label::Row(number), true, false);
    }

    /// As in `2. ` and `2) `. But NumPy prints a row of floats as `[3. 2. 4. 1.]`.
    fn is_list_number(&self, word: &[u8]) -> bool {
        let (before, after) = self.tokens.around();
        let is_float = before.trim_ascii_end().ends_with(b"[")
            || after.trim_ascii_start().split(|&byte| byte == b' ').next().is_some_and(|next| {
                next.len() > 1 && next.ends_with(b".") && number(next, self.size).is_some()
            });
        self.run().is_empty() && (after.starts_with(b") ") || word.ends_with(b".") && !is_float)
    }

    #[inline]
    fn usual_word(&mut self, word: &[u8]) {
        let (size, count, (before, after)) = (self.size, self.run().len(), self.tokens.around());
        // In a large grid, a heading such as FINAL is made of digits.
        let is_heading = || {
            (2..size).contains(&word.len())
                && word.iter().all(u8::is_ascii_uppercase)
                && count == 0
                && !matches!(after, [b' ' | b'|' | b',', ..])
        };
        if let Some(number) = number(word, size) {
            match self.cells.last_mut() {
                // -1 is a blank, and its sign is already there.
                Some(dash) if number == 1 && matches!(before, [.., b' ' | b',' | b'[', b'-']) => {
                    dash.doubt = None;
                }
                _ => self.push(number, None),
            }
        } else if is_cells(word, size) && !is_unit_name(word) && !is_heading() {
            self.several(word);
        } else if word.len() == 1 && !self.line.has_words && (1..size).contains(&count) {
            self.push(NO_DIGIT, None);
        } else if word == b"and" && count > size && count < size * size && count % size == 0 {
            self.starts_group = true;
        } else if word.len() >= 2 * size
            && let Some(cells) = among_letters(word, size)
        {
            if cells.start > 0 {
                self.name(&word[..cells.start]);
            }
            self.several(&word[cells]);
        } else {
            self.name(word);
        }
    }

    /// A word with a cell in each character.
    fn several(&mut self, word: &[u8]) {
        // Among words, a number beside a whole grid is no part of it.
        let is_grid = self.line.has_words && word.len() + self.size > self.size * self.size;
        if is_grid {
            self.end_run();
        }
        let stops = word.iter().rev().take_while(|byte| b".?".contains(byte)).count();
        let before = self.tokens.around().0.last();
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
        (self.follows_row, self.follows_label) = (false, false);
        // The first unit that is named decides, as in `Box 1 (row 1 and row 2)`.
        if std::mem::take(&mut self.is_label_used)
            || matches!(self.line.label, Label::None | Label::Words)
        {
            self.line.label = label(word);
            self.follows_label = matches!(self.line.label, Label::Row(_));
            self.follows_row = word.eq_ignore_ascii_case(b"row");
        }
        self.awaits_number = self.follows_row;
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
        } else if let (&[Cell { digit, .. }], true) = (run, self.follows_row) {
            // As in `"row": 3`.
            self.cells.pop();
            self.name_row(digit);
        } else if !run.is_empty() {
            self.is_label_used |= run.len() >= self.size;
            let (cells, label) = (self.start..self.cells.len(), self.line.label);
            self.line.runs.push(CellRun { cells, label, follows_label: self.follows_label });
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
        let is_sentence = self.line.has_words || run[all - 1].starts_group;
        let keeps_stops = match is_sentence && stops == 1 && !has_blanks {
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
