//! Finds the *runs* of a line: cells that follow one another with only spaces, commas or bars
//! between them. A run may be a row, or a whole board.

use std::mem;

use super::context::Context;
use super::drawn::{BARS, barred_row, is_pencilmark_row, is_rule, plain_row, sheet_row};
use super::grids::{Gap, Grids};
use super::run::Run;
use super::words::{is_cells, is_soft, is_word, sentence_end_cut, words_and_signs};
use crate::format::Flaw;
use crate::format::read::NESTING_LIMIT;
use crate::format::read::board::{
    Mark, Notation, each_ruled, is_short_link, marks_of_words, names_apart,
};
use crate::format::read::plan::variant_named;

/// A run is cut off here, far past the largest board.
const LONGEST_RUN: usize = 1500;

/// What `solve --format grid` writes for a record that has no grid.
const PLACEHOLDERS: [&str; 2] = ["invalid", "unsolvable"];

/// An object of source code, such as `{level: 'easy', grid: [...]}`.
pub(super) struct Object {
    pub(super) line: u64,
    /// The number of boards that were found before it.
    pub(super) boards_before: u64,
    pub(super) boards: u64,
    pub(super) members: Vec<(String, String)>,
}

pub(super) struct Runs<'a> {
    notation: &'a Notation,
    is_prompt: bool,
    pub(super) context: Context,
    /// In brackets, a run goes on in the next line if its own ends in a comma.
    open: Run,
    /// For each bracket that is open, its object if it is a brace.
    brackets: Vec<Option<Object>>,
    /// The rows so far end when no more brackets than this are open.
    rows_end_at: Option<usize>,
    pub(super) closed: Vec<Object>,
    pub(super) titles: u64,
    /// What a title such as `Cages:` has just shown the board above it to be.
    pub(super) rule_data: Option<Flaw>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(notation: &'a Notation, is_prompt: bool) -> Self {
        let (context, open, brackets, rows_end_at, closed, titles, rule_data) = Default::default();
        Self {
            notation,
            is_prompt,
            context,
            open,
            brackets,
            rows_end_at,
            closed,
            titles,
            rule_data,
        }
    }

    pub(super) fn is_in_object(&self) -> bool {
        self.brackets.iter().flatten().any(|object| !object.members.is_empty())
    }

    pub(super) fn line(&mut self, number: u64, whole: &str, grids: &mut Grids) {
        let whole = whole.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\x1a']);
        let run = Run { line: number, heading: self.context.heading(), ..Run::default() };
        if self.brackets.is_empty()
            && self.context.is_plain()
            && let Some((marks, box_width)) = plain_row(whole.as_bytes())
        {
            return grids.push(Run { marks, box_width, ..run });
        }
        let line = if self.is_prompt { whole.into() } else { self.context.without_comments(whole) };
        if !self.is_prompt {
            self.context.survey(&line);
        }
        grids.is_strict = !(self.is_prompt || self.context.is_code || self.context.is_dialogue);
        let drawn = || match (barred_row(&line), sheet_row(&line)) {
            (Some((marks, box_width)), _) => Some((0, box_width, marks)),
            (_, sheet) => sheet.map(|(marks, filled)| (marks.len() - filled, 0, marks)),
        };
        let mut ruled = each_ruled(line.as_bytes())
            .map(|at| &line[at])
            .filter(|it| is_in_one_word(it))
            .peekable();
        if ruled.peek().is_some() {
            ruled.for_each(|puzzle| grids.add_ruled(number, puzzle.into()));
        } else if line.trim().is_empty() && !whole.contains('\t') {
            self.titles += u64::from(line.len() < whole.len());
            // It may be a heading of Markdown.
            if line.len() < whole.len() && grids.is_strict {
                self.note_variant(whole, grids);
            }
            if self.open.marks.is_empty() && (line.len() == whole.len() || self.brackets.is_empty())
            {
                grids.gap(if line.len() == whole.len() { Gap::Blank } else { Gap::Title });
            }
        } else if is_rule(&line) {
            grids.gap(Gap::Rule);
        } else if let Some((slack, box_width, marks)) =
            self.brackets.is_empty().then(drawn).flatten()
        {
            grids.push(Run { marks, slack, box_width, ..run });
        } else if grids.is_strict && is_pencilmark_row(&line) {
            grids.add_flaw(number, Flaw::PencilmarkGrid);
        } else if grids.is_strict && PLACEHOLDERS.contains(&line.trim()) {
            grids.add_flaw(number, Flaw::Missing);
        } else {
            let apart =
                names_apart(line.as_bytes(), self.notation.variant).filter(|_| grids.is_strict);
            grids.variant = apart.or(grids.variant.take());
            self.tokens(number, &line, grids);
        }
    }

    fn tokens(&mut self, number: u64, line: &str, grids: &mut Grids) {
        let is_worded =
            words_and_signs(line).any(|(it, _)| is_word(it) && !is_cells(it, self.notation));
        let is_bare = !is_worded && !line.contains(['"', '\'', '[', '(', '{', ':', '=']);
        let (runs_before, mut words, mut name) = (grids.runs, Vec::new(), "");
        let (mut bars, mut boxes, mut commas) = (Vec::new(), None, 0);
        for (token, rest) in words_and_signs(line).chain([("\n", "")]) {
            let is_cells = is_word(token) && is_cells(token, self.notation) || token.is_empty();
            let is_long = is_cells && token.len() >= 16 && Mark::of_word(token).is_none();
            let sign = token.chars().next().unwrap_or(' ');
            if is_cells && !is_long {
                words.push(token);
                continue;
            } else if BARS.contains(&sign) {
                bars.push(words.len());
                continue;
            } else if !is_long && is_soft(sign) {
                commas += usize::from(sign == ',' && !words.is_empty());
                continue;
            }
            let is_quoted = matches!(sign, '"' | '\'') || is_long;
            if !words.is_empty() || is_long {
                if self.open.marks.is_empty() {
                    let (heading, boxes) = (self.context.heading(), boxes.take());
                    self.open = Run { line: number, heading, boxes, is_worded, ..Run::default() };
                }
                let next = Run { marks: Vec::new(), line: number, ..self.open.clone() };
                let is_list = self.context.is_code
                    && !(self.brackets.is_empty() || is_quoted)
                    && commas >= words.len().max(2) - 1;
                match is_list.then(|| numbers_of(&words)).flatten() {
                    Some(numbers) => self.take_numbers(numbers),
                    None => self.take_words(&words, &bars, is_word(token) && !is_long),
                }
                boxes = words.last().and_then(|it| it.parse().ok()).filter(|_| sign == ':');
                name = words
                    .last()
                    .copied()
                    .filter(|it| it.starts_with(char::is_alphabetic))
                    .unwrap_or(name);
                (words, bars, commas) = (Vec::new(), Vec::new(), 0);
                if is_long {
                    self.end_run(grids);
                    self.open = next;
                    self.take_words(&[sentence_end_cut(token)], &[], false);
                }
            }
            if sign == '\n' && !self.brackets.is_empty() && line.trim_end().ends_with(',') {
                break;
            } else if self.open.marks.len() >= 4 || is_bare && !self.open.marks.is_empty() {
                self.rows_end_at = self.brackets.len().checked_sub(if is_quoted { 1 } else { 2 });
                self.end_run(grids);
            }
            self.open.marks.clear();
            match sign {
                '[' | '(' | '{' if self.brackets.len() < NESTING_LIMIT => {
                    let (boards_before, members) = (grids.count, Vec::new());
                    let object = Object { line: number, boards_before, boards: 0, members };
                    self.brackets.push((sign == '{').then_some(object));
                }
                ']' | ')' | '}' => self.close_bracket(grids),
                ':' | '=' if !name.is_empty() => {
                    if self.rows_end_at.is_some() && self.context.is_code {
                        grids.gap(Gap::Title);
                    }
                    self.name(mem::take(&mut name), rest);
                }
                _ if is_word(token) && !is_long => name = token,
                _ => {}
            }
        }
        if is_worded && grids.runs == runs_before && self.open.marks.is_empty() {
            self.titles += 1;
            grids.gap(Gap::Title);
            if !self.context.is_code {
                self.context.name(line);
            }
            if !self.is_prompt {
                self.note_variant(line, grids);
            }
        }
    }

    fn note_variant(&mut self, title: &str, grids: &mut Grids) {
        let words = title.trim_matches(|sign: char| !sign.is_alphanumeric()).to_ascii_lowercase();
        let is_another = words.contains("sudoku") || words.contains("classic");
        let named = variant_named(title.as_bytes(), self.notation);
        let has_data = words == "regions" || words == "cages" || words.starts_with("cages:");
        self.rule_data = (has_data && !self.notation.is_said_classic).then_some(Flaw::Variant(
            words.chars().take_while(char::is_ascii_alphabetic).collect(),
        ));
        grids.variant =
            named.or(self.rule_data.clone()).or(grids.variant.take().filter(|_| !is_another));
    }

    /// `bars` are the numbers of words that come before each bar.
    fn take_words(&mut self, mut words: &[&str], bars: &[usize], precedes_word: bool) {
        // A row's label stands by itself before the first bar.
        if let [1, second, ..] = *bars
            && words.first().is_some_and(|label| label.len() == 1)
            && (second > 2 || words.len() < 6 && words.get(1).is_some_and(|group| group.len() > 1))
        {
            words = &words[1..];
        }
        let (start, run) = (self.open.marks.len(), &mut self.open);
        let are_cells = marks_of_words(words, !self.brackets.is_empty(), &mut run.marks);
        let cells =
            |words: &[&str]| if are_cells { words.len() } else { words.concat().chars().count() };
        run.slack =
            if precedes_word && words.len() > 1 { cells(&words[words.len() - 1..]) } else { 0 };
        let boxes = bars.iter().filter(|&&bar| bar > 1 || bar == 1 && !are_cells);
        let mut boxes: Vec<_> = boxes.filter(|&&bar| bar < words.len()).collect();
        boxes.dedup();
        run.box_width =
            if boxes.is_empty() { 0 } else { (run.marks.len() - start) / (boxes.len() + 1) };
        run.marks.truncate(LONGEST_RUN);
    }

    fn take_numbers(&mut self, numbers: Vec<Mark>) {
        self.open.marks.extend(numbers);
        self.open.marks.truncate(LONGEST_RUN);
    }

    pub(super) fn end_run(&mut self, grids: &mut Grids) {
        if !self.open.marks.is_empty() {
            grids.push(mem::take(&mut self.open));
        }
    }

    fn close_bracket(&mut self, grids: &mut Grids) {
        let object = self.brackets.pop().flatten().filter(|object| !object.members.is_empty());
        if self
            .rows_end_at
            .take_if(|depth| self.brackets.len() <= *depth || object.is_some())
            .is_some()
        {
            grids.gap(Gap::Title);
        }
        let object = object.map(|it| Object { boards: grids.count - it.boards_before, ..it });
        self.closed.extend(object.filter(|object| object.boards > 0));
    }

    /// Takes note of a variable or a key, and of the value that `rest` starts with.
    fn name(&mut self, name: &str, rest: &str) {
        self.context.name(name);
        let Some(Some(Object { members, .. })) = self.brackets.last_mut() else { return };
        let rest = rest.trim_start();
        let length = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => rest[1..].find(quote).map(|end| end + 2),
            Some('[') => rest[1..].find(['[', ']']).map(|end| end + 2),
            _ => rest.find([',', '}']),
        };
        if members.len() < NESTING_LIMIT {
            members.push((name.into(), rest[..length.unwrap_or(rest.len())].trim().into()));
        }
    }
}

/// In a list, `1.5` and `120` are numbers and no groups of cells. A longer integer may be a row.
fn numbers_of(words: &[&str]) -> Option<Vec<Mark>> {
    let number = |word: &str| {
        let is_row = word.len() >= 6 && word.matches('.').count() != 1;
        word.parse().ok().filter(|_| !is_row && !word.starts_with('.')).map(Mark::Number)
    };
    let has_other = words.iter().any(|word| Mark::of_word(word).is_none());
    has_other.then(|| words.iter().map(|word| Mark::of_word(word).or(number(word))).collect())?
}

/// Among free text, `x: ` may be any name, and a short link any source.
fn is_in_one_word(puzzle: &str) -> bool {
    !puzzle.contains(": ") && !is_short_link(puzzle) || puzzle.starts_with('{')
}
