//! The rules of a drawn grid, and its rows: the plainest kinds, and those in which a blank is nothing at
//! all, so that the place of each cell has to be counted.

use crate::board::Shape;
use crate::format::read::board::{Mark, bare};

pub(super) const BARS: [char; 6] = ['|', '!', '│', '┃', '║', '¦'];

/// A row such as `53..7....` or `5 3 . | . 7 . | . . .`, and the cells between two of its bars.
/// Nearly all rows are like these, and this is several times as fast as finding their words.
pub(super) fn plain_row(line: &[u8]) -> Option<(Vec<Mark>, usize)> {
    let (mut marks, mut bars) = (Vec::with_capacity(9), 0);
    let step = if line.get(1) == Some(&b' ') { 2 } else { 1 };
    for signs in line.chunks(step) {
        match *signs {
            [cell @ (b'0'..=b'9' | b'.')] | [cell @ (b'0'..=b'9' | b'.'), b' '] => {
                marks.push(Mark::of_char(cell.into()))
            }
            // One cell before a bar is a label.
            [b'|', b' '] if marks.len() > 1 => bars += 1,
            _ => return None,
        }
    }
    let box_width = if bars == 0 { 0 } else { marks.len() / (bars + 1) };
    (4..=9).contains(&marks.len()).then_some((marks, box_width))
}

/// The row of a spreadsheet, as in `5,3,,,7,,,,`, and how many of its cells come before the empty
/// ones at its end. A note may follow it.
pub(super) fn sheet_row(line: &str) -> Option<(Vec<Mark>, usize)> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter))?;
    let mark = |field: &str| Mark::of_word(str::from_utf8(bare(field.as_bytes())).ok()?);
    let cell = |field: &str| mark(field).or_else(|| mark(field.split_once([' ', ';', '\t'])?.0));
    let marks: Vec<Mark> = line.split(delimiter).map_while(cell).collect();
    let filled = marks.iter().rposition(|&mark| mark != Mark::Empty).map_or(0, |last| last + 1);
    let has_gap =
        line.split(delimiter).take(marks.len().max(1) - 1).any(|it| bare(it.as_bytes()).is_empty());
    let ends_in_gap = filled + 1 == marks.len() && line.ends_with(delimiter);
    // Among blanks that are written out, an empty field is only padding. One 0 may be a digit.
    let written = marks.iter().filter(|mark| mark.is_blank() && **mark != Mark::Empty).count();
    ((has_gap || ends_in_gap) && written <= 1 && marks.len() >= 4).then_some((marks, filled))
}

/// A row such as `| 5 3   |   7   |`, and the cells between two of its bars.
pub(super) fn barred_row(line: &str) -> Option<(Vec<Mark>, usize)> {
    let inner = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    let parts: Vec<Vec<char>> =
        inner.split(BARS).filter(|part| !part.is_empty()).map(|it| it.chars().collect()).collect();
    let width = parts.first()?.len();
    let is_spaced = |part: &Vec<char>| {
        part.len() == width && width % 2 == 1 && part.iter().step_by(2).all(|&sign| sign == ' ')
    };
    let mark = |&sign: &char| if sign == ' ' { Mark::Empty } else { Mark::of_char(sign) };
    let spaced = parts.iter().flat_map(|part| part.iter().skip(1).step_by(2).map(mark));
    let word = |part: &Vec<char>| Mark::of_word(String::from_iter(part).trim());
    match parts.iter().map(word).collect::<Option<Vec<_>>>() {
        Some(marks) if marks.len() > 5 || width <= 4 => Some((marks, 1)),
        _ => parts.iter().all(is_spaced).then(|| (spaced.collect(), width / 2)),
    }
}

/// Whether a line lists the candidates of nine cells. SudoCue has `u` before a player's digit.
pub(super) fn is_pencilmark_row(line: &str) -> bool {
    let words =
        || line.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|it| !it.is_empty());
    let are_candidates = |word: &str| {
        let digits = word.trim_start_matches('u').as_bytes();
        digits.iter().all(|it| matches!(it, b'1'..=b'9')) && digits.is_sorted_by(|a, b| a < b)
    };
    line.len() > 24
        && words().all(are_candidates)
        && words().count() == 9
        && words().any(|it| it.len() > 2)
}

/// A line of dashes or the like. With no crossing it may instead be a row of blanks, and is left to
/// be seen beside the other rows.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |sign: char| {
        matches!(sign, '+' | '=' | '~') || !BARS.contains(&sign) && ('─'..='╿').contains(&sign)
    };
    let is_drawing = |sign: char| {
        [' ', '-', '*', '_', ':', '.', '\'', '`', '#', '\t'].contains(&sign)
            || is_stroke(sign)
            || BARS.contains(&sign)
    };
    if !line.chars().all(is_drawing) {
        return false;
    }
    let (strokes, dashes) =
        (line.matches(is_stroke).count(), line.matches(['-', '_', '*']).count());
    let may_be_blanks = || {
        strokes == 0
            && Shape::SIZES.contains(&dashes)
            && !line.contains([':', '.'])
            && !line.contains("---|")
    };
    strokes + dashes > 3 && !may_be_blanks()
}
