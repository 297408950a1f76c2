//! A puzzle anywhere on a line, among free text.

use std::ops::Range;

use super::line::{has_two_puzzles, without_comment};
use crate::board::Shape;
use crate::format::read::cell;
use crate::format::read::field::{self, Likeness};
use crate::format::read::options::Options;
use crate::format::read::roles::{Chosen, Roles};
use crate::format::read::split;
use crate::format::{Extras, FieldValue, Flaw, Puzzle, Record};

/// The words of a line before any comment, and how much each resembles a puzzle.
pub(super) fn words(line: &[u8], shape: Shape) -> (Vec<Range<usize>>, Vec<Likeness>) {
    // In a web address, `?` starts the query.
    let is_address = line.starts_with(b"http");
    let in_word = |byte: u8| {
        cell::is_cell(byte, shape) && !(is_address && byte == b'?')
            || byte.is_ascii_alphabetic()
            || byte == b'+'
            || !byte.is_ascii()
    };
    let mut words = Vec::new();
    let mut start = 0;
    for word in without_comment(line, shape).split(|&byte| !in_word(byte)) {
        if !word.is_empty() {
            words.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    let likenesses = words.iter().map(|word| Likeness::of(&line[word.clone()], shape)).collect();
    (words, likenesses)
}

pub(super) fn parse(number: u64, line: &[u8], has_solution: bool, options: &Options) -> Record {
    let shape = options.shape;
    let (words, likenesses) = words(line, shape);
    let roles = match Roles::assign(&likenesses, &[], Chosen::default()) {
        Ok(roles) if roles.tentative && has_solution && roles.solution.is_none() => {
            return Record::bare(number, Flaw::Missing.into());
        }
        Err(Flaw::TwoPuzzles(_)) => {
            return Record::bare(number, Flaw::TwoPuzzles("two words of the line".into()).into());
        }
        Ok(roles) if likenesses.iter().any(|likeness| likeness.is_sound()) => Some(roles),
        // No word is a board, so the line as a whole is one, spaced out or damaged.
        _ => None,
    };
    let puzzle_at =
        roles.map_or(0..without_comment(line, shape).len(), |roles| words[roles.puzzle].clone());
    let solution_at = roles.and_then(|roles| roles.solution).map(|index| words[index].clone());
    let (text, solution) =
        (&line[puzzle_at.clone()], solution_at.clone().map(|range| &line[range]));

    let puzzle =
        match solution.and_then(|solution| field::numeric_damage(text, Some(solution), shape)) {
            _ if roles.is_none() => whole_line(text, options),
            _ if has_two_puzzles(line, shape) => Flaw::RunTogether.into(),
            Some(flaw) => flaw.into(),
            None => field::puzzle(text, shape, options.pencilmarks),
        };

    let mut extras = Extras::default();
    if options.solutions {
        extras.solution = solution
            .map(|text| field::grid(text, shape))
            .or(has_solution.then_some(Err(Flaw::Missing)));
    }
    if options.labels {
        let text_of = |part: Range<usize>| {
            let kept: Vec<u8> = part
                .filter(|at| !solution_at.as_ref().is_some_and(|range| range.contains(at)))
                .map(|at| line[at])
                .collect();
            split::unquote(&kept)
                .trim_matches(|c: char| c.is_whitespace() || "\"',;:|#".contains(c))
                .to_owned()
        };
        extras.fields.push("label", FieldValue::Text(&text_of(0..puzzle_at.start)));
        extras.fields.push("note", FieldValue::Text(&text_of(puzzle_at.end..line.len())));
    }
    Record { line: number, puzzle, extras: (extras != Extras::default()).then(|| Box::new(extras)) }
}

/// Reads a line that has no sound word. If it is no puzzle, its longest word tells more of what is
/// wrong than the line around it, unless the damage is what split that word.
fn whole_line(text: &[u8], options: &Options) -> Puzzle {
    let shape = options.shape;
    let puzzle = field::puzzle(text, shape, options.pencilmarks);
    let words = text.split(|byte| *byte == b' ' || split::DELIMITERS.contains(byte));
    let word = words.max_by_key(|word| word.len()).unwrap_or_default();
    let is_piece = Likeness::of(word, shape) != Likeness::Other
        || cell::longest_run(word, shape) >= cell::short_run(shape);
    match puzzle {
        Puzzle::Invalid(_) if is_piece && cell::bare(text).len() != shape.cell_count() => {
            match field::puzzle(word, shape, options.pencilmarks) {
                damaged @ Puzzle::Invalid(_) => damaged,
                _ => puzzle,
            }
        }
        _ => puzzle,
    }
}
