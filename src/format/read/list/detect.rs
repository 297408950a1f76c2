//! Works out a list's layout from one line, and from the header before it.

use super::columns::{Reading, Row, names};
use super::layout::{Layout, Placing};
use super::loose;
use crate::board::Shape;
use crate::format::Flaw;
use crate::format::read::cell;
use crate::format::read::field::{self, Likeness};
use crate::format::read::options::{Answers, Options};
use crate::format::read::roles::{self, Chosen, Roles};
use crate::format::read::split::{DELIMITERS, Splitter, unquote};
use crate::format::read::variant;

/// Separators that also turn up in free text. They make a table only with a header or a
/// chosen column.
const WEAK_DELIMITERS: [u8; 7] = *b" :/~^=&";

/// The layouts that a list may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format::read) enum Layouts {
    Any,
    Loose,
    Table,
}

pub(in crate::format::read) enum Detection {
    /// The line holds a puzzle, and shows where the rest will be.
    Found(Layout),
    /// The line holds a full grid in this layout, but may be a row that has lost its puzzle.
    Tentative(Layout),
    /// The line is data, but no puzzle.
    Damaged(Flaw),
    /// The line is a title of some kind.
    Nothing,
}

/// `header` is the last title before `line`.
pub(in crate::format::read) fn detect(
    line: &[u8],
    header: Option<&[u8]>,
    layouts: Layouts,
    options: &Options,
) -> Detection {
    if let [b':', a, b, c, d, b':' | b'-', ..] = line
        && [a, b, c, d].iter().all(|byte| byte.is_ascii_digit())
    {
        return Detection::Damaged(Flaw::Hodoku);
    }
    let respelled = options.respell(line);
    let rows =
        if layouts == Layouts::Loose { Vec::new() } else { as_rows(&respelled, header, options) };
    if let Some(kind) =
        rows.iter().find_map(Row::variant).or_else(|| mapped_variant(&respelled, options.shape))
    {
        return Detection::Damaged(Flaw::Variant(kind));
    }
    let has_ids = header.is_some_and(|header| names_an_id(header, options.shape));
    let try_out = |reading: Reading| {
        let (placing, is_tentative) = match reading {
            Ok((Placing::Loose { .. }, _)) if has_ids => return Detection::Nothing,
            Ok(found) => found,
            Err(flaw) => return Detection::Damaged(flaw),
        };
        let layout = Layout { placing, header: header.map(Vec::from), options: options.clone() };
        match layout.parse_one(0, line) {
            None => Detection::Nothing,
            Some(record) => match record.flaw() {
                Some(flaw) => Detection::Damaged(flaw.clone()),
                None if is_tentative => Detection::Tentative(layout),
                None => Detection::Found(layout),
            },
        }
    };
    let may_be_loose = (layouts != Layouts::Table || rows.is_empty()) && !has_ids;
    match likeliest(&respelled, header, &rows, may_be_loose, options)
        .map_or(Detection::Nothing, try_out)
    {
        found @ Detection::Found(_) => found,
        other => rows.iter().find_map(|row| row.with_prompt(options)).map_or(other, try_out),
    }
}

/// `line` as each delimiter divides it, first those that divide `header` in the same way.
fn as_rows<'a>(line: &'a [u8], header: Option<&[u8]>, options: &Options) -> Vec<Row<'a>> {
    let row = |&delimiter: &u8| Row::new(line, header, delimiter, options.shape);
    let weak = WEAK_DELIMITERS.iter().filter_map(row);
    let weak = weak.filter(|row| options.chosen().is_any() || row.names_a_puzzle());
    let mut rows: Vec<_> = DELIMITERS.iter().filter_map(row).chain(weak).collect();
    rows.sort_by_key(|row| !row.has_header());
    rows
}

/// The first reading that finds a sound board wins, even if that board is only the solution.
fn likeliest(
    line: &[u8],
    header: Option<&[u8]>,
    rows: &[Row<'_>],
    may_be_loose: bool,
    options: &Options,
) -> Option<Reading> {
    let (_, words) = loose::words(line, options.shape);
    let loose = |words: &[Likeness], fits: bool| {
        (may_be_loose && fits).then(|| loose_placing(words, header, options))
    };
    let one_column =
        |test: fn(&Row<'_>) -> bool| Some(rows.iter().find(|row| test(row))?.one_column(options));
    one_column(|row| row.has_sound_board())
        // A model's answers may be any text, so only the header shows where they are.
        .or_else(|| {
            one_column(|row| row.has_header())
                .filter(|_| options.answers == Some(Answers::AsPuzzles))
        })
        .or_else(|| loose(&words, words.iter().any(|likeness| likeness.is_sound())))
        .or_else(|| rows.iter().find_map(|row| row.spread_out(options)))
        .or_else(|| loose(&[], Likeness::of(line, options.shape).is_sound()))
        .or_else(|| one_column(|row| row.is_data()))
        .or_else(|| {
            resembles_a_puzzle(line, &words, options.shape)
                .then(|| loose_placing(&[], header, options))
        })
}

/// The kind of puzzle that `line` is, if a map of regions stands beside its board.
fn mapped_variant(line: &[u8], shape: Shape) -> Option<&'static str> {
    let boards: Vec<_> = loose::words(line, shape)
        .0
        .into_iter()
        .filter_map(|word| field::plain_grid(&line[word], shape))
        .collect();
    boards.iter().filter(|_| boards.len() > 1).find_map(variant::mapped_by)
}

/// Whether `line` has the fields of `header`, with a board after the first.
pub(in crate::format::read) fn is_row_under(line: &[u8], header: &[u8], shape: Shape) -> bool {
    DELIMITERS.iter().chain(&WEAK_DELIMITERS).any(|&delimiter| {
        let (fields, names) = (Splitter::fields_of(line, delimiter), names(header, delimiter));
        let is_table = DELIMITERS.contains(&delimiter)
            || fields[0].len() > 1
                && fields[0] != b"//"
                && names.iter().any(|name| roles::is_puzzle_name(name));
        let has_board = || {
            fields.len() > shape.cell_count()
                || fields[1..].iter().any(|field| Likeness::of(field, shape) != Likeness::Other)
        };
        is_table && fields.len() == names.len() && has_board()
    })
}

/// Whether a header has a column that could pass for a puzzle, if its rows were read as free text.
fn names_an_id(header: &[u8], shape: Shape) -> bool {
    let mut names = header.split(|byte| DELIMITERS.contains(byte)).map(unquote);
    names.any(|name| !name.contains(' ') && roles::is_id(&name, shape))
}

/// Whether a title has the fields of a header that names its puzzles.
pub(in crate::format::read) fn names_its_puzzles(title: &[u8]) -> bool {
    DELIMITERS.iter().any(|&delimiter| {
        let names = names(title, delimiter);
        names.len() > 1 && names.iter().any(|name| roles::is_puzzle_name(name))
    })
}

/// Whether `title` has the fields of `row`, with a number where the row has one. Names are words,
/// unless they just count the columns.
pub(in crate::format::read) fn is_row_like(title: &[u8], row: &[u8]) -> bool {
    let is_number = |field: &String| {
        field.starts_with(|c: char| c.is_ascii_digit())
            && field.len() < 20
            && field.parse::<f64>().is_ok()
    };
    !names_its_puzzles(title)
        && DELIMITERS.iter().any(|&delimiter| {
            let (title, row) = (names(title, delimiter), names(row, delimiter));
            let counts_columns = title
                .iter()
                .skip_while(|name| name.is_empty())
                .zip(0..)
                .all(|(name, number)| name.parse() == Ok(number));
            title.len() == row.len()
                && row.len() > 1
                && !counts_columns
                && title.iter().zip(&row).any(|(a, b)| is_number(a) && is_number(b))
        })
}

fn loose_placing(words: &[Likeness], header: Option<&[u8]>, options: &Options) -> Reading {
    let names = header.map(|header| names(header, b',')).unwrap_or_default();
    let puzzle = options.column.as_ref().filter(|column| column.position(&names) != Some(0));
    if let Some(column) = puzzle.or(options.solution_column.as_ref()) {
        return Err(column.not_among(&names));
    }
    let has_solution =
        Roles::assign(words, &[], Chosen::default()).is_ok_and(|roles| roles.solution.is_some());
    Ok((Placing::Loose { has_solution }, false))
}

/// Whether a line with no sound board is a damaged puzzle, and so must not pass for a title.
fn resembles_a_puzzle(line: &[u8], words: &[Likeness], shape: Shape) -> bool {
    let is_digit = |byte: &u8| cell::is_digit(*byte, shape);
    let is_cell = |byte: &u8| is_digit(byte) || *byte == b'.';
    let cells = |text: &[u8]| text.iter().filter(|byte| is_cell(byte)).count();
    let letters = line.iter().filter(|byte| byte.is_ascii_alphabetic() && !is_digit(byte)).count();
    // A row of a grid has at most a few cells too many; a piece of a puzzle line has no spaces.
    let shortest = (shape.size() * 5 / 3).max(15);
    let is_fragment = line.split(u8::is_ascii_whitespace).any(|word| {
        cells(word) * 10 >= word.len().max(shortest) * 9
            && word.iter().any(u8::is_ascii_digit)
            && word.len() * 2 > line.len()
    });
    let is_spread = cells(line) >= cell::long_run(shape)
        && letters * 4 <= cells(line)
        && line.iter().any(u8::is_ascii_digit);
    let has_long_piece = line
        .split(|byte| !is_cell(byte))
        .any(|run| run.len() >= cell::short_run(shape) && run.iter().any(u8::is_ascii_digit));
    let is_other_size = || {
        let mut words = line.split(|byte| !is_cell(byte));
        words.any(|word| matches!(field::grid(word, shape), Err(Flaw::OtherSize { .. })))
    };
    (is_fragment
        || has_long_piece
        || is_spread
        || words.iter().any(|&word| word != Likeness::Other)
        || shape != Shape::CLASSIC && is_other_size())
        && !cell::counts_up(line, shape)
}
