//! What one line of a file of grids is.

use crate::board::Shape;
use crate::format::Flaw;
use crate::format::flaw::FROM_ZERO;
use crate::format::read::cell::{self, is_cell_character as is_cell};

/// Stands for an empty field, which is how a spreadsheet writes a blank.
pub(super) const EMPTY: char = ' ';

/// Rows may have a label, and empty columns around them, but not without end.
const MAX_FURTHER_FIELDS: usize = 23;

pub(in crate::format::read) enum Line {
    Row(Row),
    /// Nearly a row. It keeps its place, so that its grid is invalid and the next is unharmed.
    DamagedRow(Row),
    /// Decoration, such as `------+-------+------`.
    Rule,
    /// A row of some other kind of grid.
    Foreign(Flaw),
    Text,
}

pub(in crate::format::read) struct Row {
    pub(super) line: u64,
    /// Its cells, with any label or empty columns: those show only across a whole grid.
    pub(super) cells: Vec<char>,
    pub(super) is_damaged: bool,
    /// The cells between its bars, if it has boxes drawn.
    pub(super) box_width: Option<usize>,
}

impl Row {
    pub(in crate::format::read) fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    /// Such a row may be a rule or an empty spreadsheet row. It is a row of blanks only if its
    /// grid writes blanks that way.
    pub(in crate::format::read) fn is_digitless(&self) -> bool {
        self.cells.iter().all(|cell| [EMPTY, '-', '_', '*'].contains(cell))
    }

    /// Like `1 2 3 4 5 6 7 8 9` or `A B C …`, which may be the labels of the columns.
    pub(in crate::format::read) fn counts_up(&self, size: usize) -> bool {
        counts_up(self.cells.iter().copied().filter(|&cell| cell != EMPTY), size)
    }
}

pub(super) fn counts_up(labels: impl Iterator<Item = char> + Clone, size: usize) -> bool {
    // Some leave out the I, which looks like a 1.
    const LETTERS: [&str; 3] =
        ["ABCDEFGHIJKLMNOPQRSTUVWXY", "ABCDEFGHJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxy"];
    let mut series = [FROM_ZERO, &FROM_ZERO[1..]].into_iter().chain(LETTERS);
    series.any(|all| labels.clone().eq(all[..size].chars()))
}

fn is_border(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '|' | '!' | ':' | '+' | ',' | ';' | '\\' | '\u{2500}'..='\u{257f}')
        || matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`')
}

/// `inside_grid` says that the current grid still lacks rows. A short run of cells is then taken
/// for one of them.
pub(in crate::format::read) fn classify(
    line: u64,
    text: &[u8],
    inside_grid: bool,
    shape: Shape,
) -> Line {
    match plain_row(line, text, shape) {
        Some(row) => Line::Row(row),
        None => classify_any(line, text, inside_grid, shape),
    }
}

/// A shortcut for the usual rows of 9x9, such as `003020600` and `. . 3 | . 2 . | 6 . .`.
fn plain_row(line: u64, text: &[u8], shape: Shape) -> Option<Row> {
    // Between outer bars, or with a bar for each cell, a space may be a blank.
    if shape != Shape::CLASSIC || text.trim_ascii_start().starts_with(b"|") {
        return None;
    }
    let (mut cells, mut bars) = (Vec::with_capacity(9), 0);
    for &byte in text {
        match byte {
            b'0'..=b'9' | b'.' if cells.len() < 9 => cells.push(char::from(byte)),
            b'|' if bars < 2 => bars += 1,
            b' ' => {}
            _ => return None,
        }
    }
    (cells.len() == 9).then_some(Row { line, cells, is_damaged: false, box_width: None })
}

fn classify_any(line: u64, text: &[u8], inside_grid: bool, shape: Shape) -> Line {
    let text = String::from_utf8_lossy(text);
    let text = match text.split_once('#') {
        // Too short for a row or a rule, so the mark is part of a label, as in `"#1",PUZZLE`.
        Some((before, _))
            if before.trim().chars().count() < shape.size()
                && cell::has_long_run(text.as_bytes(), shape) =>
        {
            return Line::Text;
        }
        Some((before, _)) if !before.trim().is_empty() => before,
        _ => &text,
    };
    let text = cell::with_narrow_cells(without_trimmings(text, shape), shape);
    let as_it_is = classify_cells(line, &text, inside_grid, shape);
    let is_clean = |row: &Row| row.cells.iter().all(|&cell| cell == EMPTY || is_cell(cell, shape));
    if matches!(&as_it_is, Line::Row(row) if is_clean(row)) || matches!(as_it_is, Line::Foreign(_))
    {
        return as_it_is;
    }
    match before_note(&text, inside_grid, shape)
        .map(|row| classify_cells(line, row, inside_grid, shape))
    {
        Some(Line::Row(row)) if inside_grid || !row.is_digitless() => Line::Row(row),
        _ => as_it_is,
    }
}

/// The row before a note such as `[ok]`, `<- hard` or `// page 12`. Outside a grid, digits followed
/// by words are a title, unless the digits are spaced out or the words are a comment.
fn before_note(text: &str, inside_grid: bool, shape: Shape) -> Option<&str> {
    let mut cells = text.char_indices().filter(|&(_, c)| !is_border(c));
    let (last, cell) = cells.nth(shape.size() - 1)?;
    let (start, first) = cells.next()?;
    let (row, between, note) =
        (&text[..start], &text[last + cell.len_utf8()..start], &text[start..]);
    let is_comment = ["//", "/*", "%", "<-", "-- ", "←"].iter().any(|mark| note.starts_with(mark));
    let has_words = note.contains(|c: char| c.is_alphabetic() && !is_cell(c, shape));
    let is_spaced =
        text[..last].trim().chars().filter(|&c| is_border(c)).count() >= shape.size() - 1;
    let is_far = between.contains("  ") && !text[..last].trim().contains("  ");
    let is_note = match note.trim_end_matches(is_border).chars().count() {
        length if between.contains(['[', '(']) && between.contains(' ') => has_words || length < 5,
        // One character may be a cell too many, or a damaged one in a row that has a label.
        ..2 => false,
        _ if between.is_empty() => false,
        _ if has_words => !is_cell(first, shape) || is_far || note.starts_with("- "),
        _ => is_far && is_spaced && note.trim().parse::<f64>().is_ok(),
    };
    (is_comment || is_note && (inside_grid || is_spaced))
        .then(|| row.trim_end_matches([' ', '\t', ';', '[', '(']))
}

fn classify_cells(line: u64, text: &str, inside_grid: bool, shape: Shape) -> Line {
    let box_width = drawn_shape(text, shape).map(Shape::box_columns);
    if let Some(cells) = fields(text, shape).or_else(|| spaced_boxes(text, shape)) {
        return Line::Row(Row { line, cells, is_damaged: false, box_width });
    }
    let mut cells = Vec::with_capacity(shape.size());
    cells.extend(text.chars().filter(|&c| !is_border(c)));
    let strays = cells.iter().filter(|&&c| !is_cell(c, shape)).count();
    let is_worded = cells.iter().any(|c| c.is_alphanumeric());
    let is_dotted = !cells.is_empty() && cells.iter().all(|&c| c == '.');
    let size = shape.size();
    let is_nearly_a_row = cells.len() <= 2 * size + 2
        && (strays <= 2 && cells.len() >= (2 * size).div_ceil(3) + strays
            || strays == 0 && inside_grid);
    if let Some(flaw) = foreign(text, shape) {
        Line::Foreign(flaw)
    } else if !is_worded && !is_dotted && (text.contains('+') || cells.len() != size || strays > 0)
    {
        Line::Rule
    } else if strays == 0 && cells.len() == size {
        Line::Row(Row { line, cells, is_damaged: false, box_width })
    } else if is_nearly_a_row && !is_date(text) {
        Line::DamagedRow(Row { line, cells, is_damaged: true, box_width })
    } else if is_worded || cells.len() >= cell::long_run(shape) && is_dotted {
        Line::Text
    } else {
        Line::Rule
    }
}

/// The shape whose boxes a row with bars sets apart, as in `1 . | . 4 | 5 6`, in a size that has a
/// choice of them.
pub(in crate::format::read) fn drawn_shape(line: &str, usual: Shape) -> Option<Shape> {
    const BARS: [char; 3] = ['|', '│', '!'];
    if usual == Shape::CLASSIC || !line.contains(BARS) {
        return None;
    }
    let row = cell::with_narrow_cells(line, usual);
    let is_mark = |&byte: &u8| {
        cell::is_cell(byte, usual) || cell::is_large(usual) && byte.is_ascii_alphabetic()
    };
    let widths = row.split(BARS).map(|part| part.bytes().filter(is_mark).count());
    let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
    let is_row =
        widths.iter().all(|width| width * widths.len() == usual.size()) && !row.contains("--");
    Shape::new(widths.len(), *widths.first()?).filter(|_| is_row)
}

/// Drops a forum's tags, the `name =` before a row of code, and a note well after a whole row.
fn without_trimmings(text: &str, shape: Shape) -> &str {
    let text = text.strip_prefix("[code]").unwrap_or(text);
    let text = text.strip_suffix("[/code]").unwrap_or(text);
    let text = text.strip_suffix("\\n\\").unwrap_or(text);
    let text = text
        .split_once("= ")
        .map(|(_, value)| value)
        .filter(|value| {
            value.starts_with(['[', '{', '('])
                || value.starts_with(['"', '\'', '`']) && value.len() > shape.size()
        })
        .unwrap_or(text);
    let note = text.char_indices().find(|&(_, c)| c.is_alphabetic() && !is_cell(c, shape));
    match note.map(|(start, _)| &text[..start]) {
        Some(row)
            if row.ends_with("  ")
                && row.chars().filter(|&c| !is_border(c)).count() == shape.size() =>
        {
            row
        }
        _ => text,
    }
}

/// The cells of a row such as `|   7 8 |   9   |     5 |`, where a blank is a space.
fn spaced_boxes(text: &str, shape: Shape) -> Option<Vec<char>> {
    let mut cells = Vec::new();
    let boxes = text.trim().strip_prefix('|')?.strip_suffix('|')?.split('|');
    let width = shape.size() / boxes.clone().count();
    for part in boxes {
        let (pairs, b" ") = part.as_bytes().as_chunks::<2>() else { return None };
        if width < 2 || pairs.len() != width || pairs.iter().any(|pair| pair[0] != b' ') {
            return None;
        }
        cells.extend(pairs.iter().map(|pair| pair[1]));
    }
    let fits = |&cell: &u8| cell == b' ' || cell != b'0' && cell::is_digit(cell, shape);
    (cells.len() == shape.size() && cells.iter().all(fits))
        .then(|| cells.into_iter().map(char::from).collect())
}

/// The cells of a row that has a field for each, so that a blank may be an empty field.
fn fields(text: &str, shape: Shape) -> Option<Vec<char>> {
    let size = shape.size();
    let bare = text.trim_matches(' ');
    let has_double_bars = |text: &str| {
        let boxes = text.split("||").count();
        Shape::new(boxes, size / boxes).is_some_and(|shape| shape.size() == size)
    };
    let (delimiter, inner) = match bare.strip_prefix('|').and_then(|inner| inner.strip_suffix('|'))
    {
        // Doubled bars set boxes apart.
        Some(inner) if !has_double_bars(inner) || inner.matches('|').count() == size - 1 => {
            ('|', inner)
        }
        Some(_) => return None,
        None if bare.contains(['[', '(', '{']) => return None,
        None if bare.contains("e+00 ") => (' ', bare),
        None => (
            [',', ';', '\t', '|']
                .into_iter()
                .find(|&delimiter| bare.matches(delimiter).count() >= size - 1)?,
            bare,
        ),
    };
    let cell = |text: &str| {
        let text = String::from_utf8_lossy(cell::part_of_board(text.as_bytes(), shape));
        match text.chars().count() {
            0 | 1 => text.chars().next().unwrap_or(EMPTY),
            // The character that the grid's flaw will show.
            _ => text
                .chars()
                .find(|&c| !is_cell(c, shape) && c != EMPTY)
                .unwrap_or(char::REPLACEMENT_CHARACTER),
        }
    };
    // With a field for each cell of a grid, the line is a whole puzzle.
    let most = (size + MAX_FURTHER_FIELDS).min(shape.cell_count() - 1);
    let cells: Vec<char> = inner.split(delimiter).take(most + 1).map(cell).collect();
    let filled = cells.iter().filter(|&&cell| cell != EMPTY).count();
    let strays = cells.iter().filter(|&&cell| cell != EMPTY && !is_cell(cell, shape)).count();
    // A word among empty fields is a title, which a spreadsheet pads to the grid's width.
    let is_short = |text: &str| cell::part_of_board(text.as_bytes(), shape).len() < 9;
    let is_row = inner.split(delimiter).all(|text| text.trim().chars().count() <= 1) && strays <= 1
        || strays * 3 <= filled && inner.split(delimiter).all(is_short);
    ((size..=most).contains(&cells.len()) && filled <= size + 2 && is_row).then_some(cells)
}

/// Names the grids that are not rows of clues in this size.
fn foreign(text: &str, shape: Shape) -> Option<Flaw> {
    let words: Vec<&str> = text.split(is_border).filter(|word| !word.is_empty()).take(26).collect();
    // SudoCue marks a player's entry with `u`.
    let is_candidates = |word: &&str| {
        let digits = word.strip_prefix('u').unwrap_or(word).as_bytes();
        !digits.is_empty()
            && digits.iter().all(|byte| (b'1'..=b'9').contains(byte))
            && digits.is_sorted_by(|a, b| a < b)
    };
    let is_large_cell =
        |word: &&str| word.chars().count() == 1 || matches!(word.parse(), Ok(10..=25));
    match words.len() {
        9 if shape == Shape::CLASSIC
            && words.iter().all(is_candidates)
            && words.iter().filter(|word| word.len() > 1).count() >= 2 =>
        {
            Some(Flaw::PencilmarkGrid)
        }
        found @ (16 | 25)
            if ![shape.size(), shape.cell_count()].contains(&found)
                && words.iter().all(is_large_cell)
                && text.contains(|c: char| c.is_ascii_digit()) =>
        {
            Some(Flaw::OtherSize { expected: shape.size(), found })
        }
        _ => None,
    }
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<_> = text
        .trim()
        .split(['-', '.', '/'])
        .map(|part| part.parse::<u16>().map_or(0, |_| part.len()))
        .collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_shortcut_reads_a_row_as_the_general_rules_do(
            text in "(( {1,2}| |||||\\|| \\| )[0-9.]){8,10}[ |]{0,2}",
            inside_grid: bool,
        ) {
            let read = |line| match line {
                Line::Row(row) => Some((row.cells, row.is_damaged, row.box_width)),
                _ => None,
            };
            prop_assert_eq!(
                read(classify(1, text.as_bytes(), inside_grid, Shape::CLASSIC)),
                read(classify_any(1, text.as_bytes(), inside_grid, Shape::CLASSIC))
            );
        }
    }
}
