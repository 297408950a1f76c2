//! Boards in running text, such as a prompt for a language model and its reply.

use super::bytes::to_utf8;
use super::cell;
use super::field::{self, Likeness};
use super::grid::{self, Assembler, Line, Row};
use super::roles::{self, Chosen, Roles};
use crate::board::{FEWEST_CLUES, Grid, Shape};
use crate::format::{Flaw, Puzzle, Record};

/// What sets a board or a row apart from the words before it.
const SEPARATORS: [char; 5] = [':', '=', '<', '>', '`'];

/// Fields with these words in their names hold examples or working, never the puzzle.
const NOT_PROMPTS: [&str; 9] = [
    "system",
    "example",
    "response",
    "completion",
    "reasoning",
    "reply",
    "chosen",
    "rejected",
    "ideal",
];

/// The boards of a text.
#[derive(Default)]
pub(super) struct Prose {
    /// The boards with blanks.
    puzzles: Vec<Grid>,
    full_grids: Vec<Grid>,
    /// The last full grid, unless a puzzle follows it.
    answer: Option<Grid>,
    damage: Option<Flaw>,
}

impl Prose {
    pub(super) fn of(text: &[u8], shape: Shape) -> Self {
        let mut prose = Self::default();
        if text.iter().filter(|&&byte| cell::is_cell(byte, shape)).count()
            < FEWEST_CLUES.min(cell::long_run(shape))
        {
            return prose;
        }
        let mut grids = Assembler::new(shape);
        for (line, number) in to_utf8(text).lines().zip(1..) {
            let pieces = between_words(line, shape);
            let rows = pieces.iter().copied().filter(|piece| !is_remark(piece, line, shape));
            let row = row_among(rows, number, grids.is_inside_grid(), shape);
            let is_worded = line.contains(char::is_alphanumeric);
            if row.is_none() && is_worded {
                prose.add_grids(grids.finish());
                pieces
                    .into_iter()
                    .filter_map(|piece| whole_board(piece, shape))
                    .for_each(|board| prose.add(board));
            } else if line.trim().is_empty() {
                grids.blank_line();
            } else if row.is_none() {
                grids.rule();
            }
            row.into_iter().for_each(|row| prose.add_grids(grids.push(row)));
        }
        prose.add_grids(grids.finish());
        prose
    }

    fn add_grids(&mut self, records: Vec<Record>) {
        for record in records {
            match record.puzzle {
                Puzzle::Grid(grid) => self.add(Ok(grid)),
                Puzzle::Invalid(flaw) => match *flaw {
                    // A few rows are a remark about a grid, not a grid that has lost rows.
                    Flaw::Rows { expected, found } if 3 * found < 2 * expected => {}
                    flaw => self.add(Err(flaw)),
                },
                Puzzle::Pencilmarks(_) => {}
            }
        }
    }

    fn add(&mut self, board: Result<Grid, Flaw>) {
        match board {
            Ok(grid) if field::is_full(&grid) => {
                self.full_grids.push(grid.clone());
                self.answer = Some(grid);
            }
            // An empty grid shows the form of the answer.
            Ok(grid) if grid.clue_count() == 0 => {}
            Ok(grid) => {
                self.puzzles.push(grid);
                self.answer = None;
            }
            Err(flaw) => drop(self.damage.get_or_insert(flaw)),
        }
    }

    pub(super) fn add_question(&mut self, question: Self) {
        self.answer = self.answer.take().filter(|_| !question.has_puzzle());
        self.puzzles.extend(question.puzzles);
        self.full_grids.extend(question.full_grids);
        self.damage = self.damage.take().or(question.damage);
    }

    pub(super) fn add_reply(&mut self, reply: Self) {
        reply.full_grids.into_iter().for_each(|grid| self.add(Ok(grid)));
    }

    pub(super) fn has_puzzle(&self) -> bool {
        !self.puzzles.is_empty()
    }

    /// The puzzle that the text asks about: the last, if those before it are the same or are
    /// examples, whose solutions the text gives.
    pub(super) fn puzzle(&self) -> Result<Grid, Flaw> {
        self.damage.clone().map_or(Ok(()), Err)?;
        let last = self.puzzles.last().ok_or(Flaw::NoPuzzle)?;
        let is_example = |puzzle: &Grid| self.full_grids.iter().any(|grid| grid.solves(puzzle));
        let mut asked = self.puzzles.iter().filter(|puzzle| !is_example(puzzle));
        let first = asked.next().unwrap_or(last);
        if asked.all(|other| other == first) {
            Ok(first.clone())
        } else {
            Err(Flaw::SeveralPuzzles)
        }
    }

    /// A reply's answer, which is its last full grid.
    pub(super) fn answer(&self) -> Option<Grid> {
        self.full_grids.last().cloned()
    }

    /// The answer, in a text that has both the question and the reply.
    pub(super) fn own_solution(&self) -> Option<Grid> {
        self.answer.clone().filter(|_| self.puzzle().ok().as_ref() == self.puzzles.last())
    }
}

/// Which field is the prompt, and which has its answer, in a record where no field is a sound
/// puzzle by itself. `None` if no field is a prompt.
pub(super) fn roles(
    prose: &[Prose],
    likenesses: &[Likeness],
    names: &[String],
    chosen: Chosen<'_>,
) -> Option<Result<Roles, Flaw>> {
    let name = |index: usize| names.get(index).map_or("", String::as_str);
    // A prompt never stands in for a puzzle that has a field of its own, and is damaged there.
    let own_field = match chosen.puzzle {
        Some(column) => Some(column.position(names)?),
        None => (0..prose.len()).find(|&index| name(index).eq_ignore_ascii_case("puzzle")),
    };
    let may_ask = |index: usize| {
        let name = name(index).to_ascii_lowercase();
        chosen.solution.is_none_or(|column| column.position(names) != Some(index))
            && !roles::is_solution_name(&name)
            && !NOT_PROMPTS.iter().any(|word| name.contains(word))
    };
    let mut prompts = (0..prose.len()).filter(|&index| {
        prose[index].has_puzzle() && own_field.map_or_else(|| may_ask(index), |own| own == index)
    });
    let prompt = prompts.next().filter(|&index| likenesses[index] != Likeness::Puzzle)?;
    if let Some(other) = prompts.find(|&index| prose[index].puzzle() != prose[prompt].puzzle()) {
        return Some(Err(roles::two_puzzles(prompt, other, names)));
    }
    let likeness = |index: usize| match likenesses[index] {
        _ if prose[index].answer().is_some()
            && !may_ask(index)
            && !name(index).contains("system") =>
        {
            Likeness::Full
        }
        likeness => likeness,
    };
    let likenesses: Vec<Likeness> = (0..prose.len()).map(likeness).collect();
    Some(Roles::around(prompt, &likenesses, names, chosen))
}

/// The pieces of `line` that have no words in them, without the punctuation of the sentences.
fn between_words(line: &str, shape: Shape) -> Vec<&str> {
    let is_letter = |c: char| c.is_alphabetic() && !cell::is_cell_character(c, shape);
    let mut pieces = Vec::new();
    for (index, piece) in line.split(is_letter).enumerate() {
        let rest_of_word = |c: char| c.is_alphanumeric() || ".?*_".contains(c);
        let piece = if index > 0 { piece.trim_start_matches(rest_of_word) } else { piece };
        let is_filled = |piece: &&str| !piece.trim().is_empty();
        pieces.extend(piece.split(SEPARATORS).filter(is_filled));
    }
    pieces
}

/// Whether a piece of `line` belongs to a sentence, though it may be as long as a row of a small
/// grid: `4x4.` or `1, 2, 3, 4`, straight after a word, or a range such as `1-4.` among words.
fn is_remark(piece: &str, line: &str, shape: Shape) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !cell::is_cell_character(c, shape);
    if shape.size() >= 9 || !line.contains(is_letter) {
        return false;
    }
    let before = &line[..piece.as_ptr().addr() - line.as_ptr().addr()];
    let is_range = matches!(piece.trim().trim_end_matches('.').as_bytes(), [_, b'-' | b'x', _]);
    is_range || !before.is_empty() && !before.ends_with(SEPARATORS)
}

/// The piece that is a row, sound or damaged. A short one may be a label, as in `Row 2:`.
fn row_among<'a>(
    mut pieces: impl Iterator<Item = &'a str>,
    line: u64,
    inside_grid: bool,
    shape: Shape,
) -> Option<Row> {
    pieces.find_map(|piece| match grid::classify(line, piece.as_bytes(), inside_grid, shape) {
        Line::Row(row) => Some(row),
        Line::DamagedRow(row) if inside_grid && 3 * piece.len() >= 2 * shape.size() => Some(row),
        _ => None,
    })
}

/// The board that `piece` is or has as one word, or its flaw if it is nearly a board.
fn whole_board(piece: &str, shape: Shape) -> Option<Result<Grid, Flaw>> {
    let piece = piece.trim_matches(|c: char| " \t,;!()\"'".contains(c));
    let word = piece.split([' ', '\t', ',', '"', '\'']).max_by_key(|word| word.len())?;
    let text = if word.len() >= shape.cell_count() { word } else { piece };
    // A full stop is no cell where the blanks are written some other way.
    let text = text.strip_suffix('.').filter(|text| !text.contains('.')).unwrap_or(text);
    let board = field::grid(text.replace(['"', '\''], "").as_bytes(), shape);
    let cells = text.bytes().filter(|&byte| cell::is_cell(byte, shape)).count();
    let is_nearly = Likeness::of(text.as_bytes(), shape) == Likeness::DamagedPuzzle
        && cells.abs_diff(shape.cell_count()) < shape.size();
    (board.is_ok() || is_nearly).then_some(board)
}
