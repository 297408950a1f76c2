//! The puzzle in a prompt or a chat, and the answer in a reply.

use super::rules::{is_region_map, variant_named};
use crate::board::Grid;
use crate::format::Flaw;
use crate::format::json::{Json, Kind};
use crate::format::read::board::{Notation, is_full};
use crate::format::read::row::Value;
use crate::format::read::scan::{self, is_user};

/// The boards of a text.
#[derive(Default)]
pub(super) struct Prose {
    /// The boards with blanks, apart from those that only fill in an earlier one.
    puzzles: Vec<Grid>,
    full_grids: Vec<Grid>,
    /// How many of them came before the asking ended, and so may solve examples.
    given: usize,
    /// Whether no puzzle follows the last full grid.
    ends_in_answer: bool,
    has_board: bool,
    damage: Option<Flaw>,
}

impl Prose {
    pub(super) fn of(value: Value<'_>, notation: &Notation) -> Self {
        let (mut prose, mut named) = (Self::default(), None);
        match (value.string(), value) {
            (Some(text), _) => prose.add_text(&text, true, notation),
            // A system prompt's boards are examples, and a reply's unfinished boards are its working.
            (_, Value::Json(chat)) if is_chat(chat) => chat.items().for_each(|turn| {
                let speaker = speaker(turn).map(Json::text).unwrap_or_default();
                let strings = turn
                    .pieces()
                    .filter(|piece| piece.kind() == Kind::String && piece.0.len() > 16);
                for text in strings.map(Json::text) {
                    match &*speaker {
                        b"system" | b"developer" => {
                            named = named.take().or(variant_named(&text, notation))
                        }
                        _ => prose.add_text(&text, is_user(&speaker), notation),
                    }
                }
            }),
            _ => {}
        }
        if !prose.puzzles.iter().any(Grid::has_rules) {
            prose.damage = prose.damage.or(named);
        }
        prose
    }

    fn add_text(&mut self, text: &[u8], may_ask: bool, notation: &Notation) {
        let boards = if text.len() < 16 { Vec::new() } else { scan::boards(text, notation) };
        self.has_board |= !boards.is_empty();
        // In a text of cells alone, nothing explains any beyond a puzzle and its solution.
        let has_more = match &boards[..] {
            [Ok(puzzle), Ok(solution)] => !solution.solves(puzzle),
            boards => {
                boards.len() > 1
                    || boards
                        .iter()
                        .flatten()
                        .filter(|it| !it.has_rules())
                        .any(|it| 2 * it.cells().len() <= cells_in(text))
            }
        };
        if may_ask && has_more && !has_words(text) {
            self.damage.get_or_insert(Flaw::Leftover);
        }
        self.damage = self.damage.take().or_else(|| {
            (may_ask && !boards.iter().flatten().any(Grid::has_rules))
                .then(|| variant_named(text, notation))?
        });
        for board in boards {
            match board {
                Ok(grid) if is_region_map(&grid) && may_ask => {
                    self.damage = Some(Flaw::Variant("jigsaw".into()))
                }
                Ok(grid) if is_full(&grid) => {
                    self.full_grids.push(grid);
                    self.ends_in_answer = true;
                }
                // An empty grid shows the form of the answer.
                Ok(grid) if !may_ask || grid.clue_count() == 0 && !grid.has_rules() => {}
                Ok(grid) if self.puzzles.last().is_some_and(|puzzle| fills_in(&grid, puzzle)) => {}
                Ok(grid) => {
                    self.puzzles.push(grid);
                    self.ends_in_answer = false;
                }
                Err(flaw) if may_ask && has_words(text) => drop(self.damage.get_or_insert(flaw)),
                Err(_) => {}
            }
            self.given = if may_ask { self.full_grids.len() } else { self.given };
        }
    }

    /// The puzzle that the text asks about, if it has one: the last, if those before it are the same
    /// or are examples, whose solutions the text gives before the last reply.
    pub(super) fn puzzle(&self) -> Option<Result<Grid, Flaw>> {
        let is_only_named = matches!(self.damage, Some(Flaw::Variant(_))) && !self.has_board;
        if let Some(flaw) = self.damage.as_ref().filter(|_| !is_only_named) {
            return Some(Err(flaw.clone()));
        }
        let is_example =
            |puzzle: &Grid| self.full_grids[..self.given].iter().any(|grid| grid.solves(puzzle));
        let mut asked = self.puzzles.iter().filter(|puzzle| !is_example(puzzle));
        let first = asked.next().or(self.puzzles.last())?;
        Some(if asked.all(|other| other == first) {
            Ok(first.clone())
        } else {
            Err(Flaw::SeveralPuzzles)
        })
    }

    /// A reply's answer, which is its last full grid.
    pub(super) fn answer(mut self) -> Option<Grid> {
        self.full_grids.pop()
    }

    /// The answer, in a text that has both the question and the reply.
    pub(super) fn own_solution(self) -> Option<Grid> {
        let is_reply = self.given < self.full_grids.len();
        let is_last = self.ends_in_answer
            && (is_reply || self.puzzle()?.ok().as_ref() == self.puzzles.last());
        self.answer().filter(|_| is_last)
    }
}

fn fills_in(grid: &Grid, puzzle: &Grid) -> bool {
    let mut cells = grid.cells().iter().zip(puzzle.cells());
    grid.shape() == puzzle.shape() && cells.all(|(digit, clue)| *clue == 0 || clue == digit)
}

fn cells_in(text: &[u8]) -> usize {
    text.iter().filter(|byte| byte.is_ascii_alphanumeric() || **byte == b'.').count()
}

/// Letters in as many words as each is long are a map of regions, and no words.
fn has_words(text: &[u8]) -> bool {
    let words = || {
        text.split(|byte| !byte.is_ascii_alphabetic() && byte.is_ascii()).filter(|it| it.len() > 1)
    };
    let count = words().count();
    words().any(|word| word.len() != count)
}

/// Whether a value is a list of turns, such as `{"role": "user", "content": "…"}`.
pub(crate) fn is_chat(value: Json<'_>) -> bool {
    value.kind() == Kind::Array
        && value.items().next().is_some()
        && value.items().all(|turn| speaker(turn).is_some())
}

fn speaker(turn: Json<'_>) -> Option<Json<'_>> {
    turn.members().find(|(key, _)| is_speaker_name(key)).map(|(_, value)| value)
}

pub(super) fn is_speaker_name(name: &[u8]) -> bool {
    matches!(name, b"role" | b"from")
}
