//! What a row holds beside its puzzle: a solution, a model's reply or a player's position, and fields.

use std::ops::Range;

use super::Plan;
use super::prompt::Prose;
use super::roles::Roles;
use crate::board::Grid;
use crate::format::json::{Json, Kind};
use crate::format::read::board::Notation;
use crate::format::read::options::AnswerColumn;
use crate::format::read::row::{Row, Value};
use crate::format::{Extras, Fields, Flaw, Reply, ReplyValue};
use crate::logic::Position;

impl Plan {
    /// `prose` has the boards of the prompt, if the puzzle is in one.
    #[inline]
    pub(super) fn extras(
        &self,
        row: &Row,
        roles: &Roles,
        puzzle: Option<&Grid>,
        prose: Option<Prose>,
    ) -> Box<Extras> {
        let (mut extras, notation) = (Box::<Extras>::default(), self.notation.beside(puzzle));
        if self.options.solutions {
            extras.solution = solution(row, roles, puzzle, prose, &notation);
        }
        match (self.options.answers, puzzle) {
            (Some(AnswerColumn::Positions), Some(puzzle)) => {
                extras.position = Some(self.position(row, roles, puzzle, &notation).into())
            }
            _ => extras.reply = roles.reply.clone().map(|at| self.reply(row, at, &notation)),
        }
        if self.options.fields {
            self.carry(row, roles, &mut extras.fields);
        }
        extras
    }

    #[inline]
    fn carry(&self, row: &Row, roles: &Roles, fields: &mut Fields) {
        for at in (0..row.len().max(row.names.len())).filter(|&at| roles.carries(at)) {
            if fields.is_empty() {
                *fields = Fields::with_capacity(row.len(), row.size() / 2 + 8 * row.len());
            }
            match (row.name(at), row.get(at)) {
                // A delimiter at the end of the row starts no column.
                (b"", Value::Null | Value::Text(b"")) if at + 1 >= row.len() => {}
                (b"", value) => value.carry(format!("column{}", at + 1).as_bytes(), fields),
                (name, value) => value.carry(name, fields),
            }
        }
        for (name, text) in [("key", &row.key), ("list", &row.list)] {
            if !self.options.leaves_keys_out && !text.is_empty() {
                fields.push_text(name.as_bytes(), text);
            }
        }
    }

    /// A file spells it as it does its puzzles. Fails with the reason.
    fn position(
        &self,
        row: &Row,
        roles: &Roles,
        puzzle: &Grid,
        notation: &Notation,
    ) -> Result<Position, String> {
        let value = match roles.reply.clone() {
            None => Value::Text(self.options.position.as_bytes()),
            Some(columns) if columns.end > row.len() => Err("the row ends before its position")?,
            Some(columns) if columns.len() == 1 => row.get(columns.start),
            Some(columns) => {
                let digits = notation.board(row, columns).map_err(|flaw| flaw.to_string())?;
                return Ok(Position::from(&digits));
            }
        };
        let mut text = value.text().into_owned();
        if let Some(symbols) = &notation.symbols {
            let words = text.split(u8::is_ascii_whitespace).map(|word| symbols.respell(word));
            text = Vec::from_iter(words).join(&b' ');
        }
        let own = Position::parse(puzzle.shape(), &String::from_utf8_lossy(&text));
        // Digits alone may be in any spelling that a puzzle can have, such as hexadecimal.
        let is_doubtful =
            notation.symbols.is_some() || !own.as_ref().is_ok_and(|it| it.compare(puzzle)[1] == 0);
        let digits = is_doubtful.then(|| notation.grid(value).ok()).flatten();
        let digits = digits.filter(|it| it.cells().len() == puzzle.cells().len());
        digits.map_or(own.map_err(|why| why.to_string()), |digits| Ok(Position::from(&digits)))
    }

    fn reply(&self, row: &Row, columns: Range<usize>, notation: &Notation) -> Box<Reply> {
        let (value, is_spread) = (row.get(columns.start), columns.len() > 1);
        let text = String::from_utf8_lossy(&value.text()).into_owned();
        let is_numbers = value.string().is_none() && text.starts_with('[') && !text.contains('"');
        let value = match ((is_spread || is_numbers).then(|| notation.board(row, columns)), value) {
            (Some(Ok(grid)), _) => ReplyValue::Board(grid),
            _ if is_spread => ReplyValue::missing(),
            (_, Value::Text(_)) if self.width.is_some() => ReplyValue::written_out(&text),
            (_, Value::Json(json)) if json.kind() != Kind::String => ReplyValue::Json(text),
            (_, Value::Numbers(..)) => ReplyValue::Json(text),
            _ => ReplyValue::Text(text),
        };
        Box::new(Reply { value, symbols: self.options.symbols.clone() })
    }
}

/// That in its own columns, or else in the puzzle's prompt or among its rules. It gets the puzzle's boxes.
#[inline]
fn solution(
    row: &Row,
    roles: &Roles,
    puzzle: Option<&Grid>,
    prose: Option<Prose>,
    notation: &Notation,
) -> Option<Result<Grid, Flaw>> {
    let in_columns = |columns: Range<usize>| {
        let value = row.get(columns.start);
        notation.board(row, columns).or_else(|flaw| {
            let among_words = roles.is_prompt.then(|| Prose::of(value, notation).answer());
            among_words.flatten().ok_or_else(|| match (flaw, value) {
                (Flaw::NoPuzzle, Value::Json(list @ Json([b'[', ..]))) => {
                    Flaw::SeveralSolutions(list.items().count())
                }
                (flaw, _) => flaw,
            })
        })
    };
    let stated = || Some(puzzle?.stated_solution()?.map_err(Flaw::from));
    let given = roles.solution.clone().map(in_columns);
    let mut solution = given.or_else(|| prose?.own_solution().map(Ok)).or_else(stated);
    if let (Some(Ok(solution)), Some(puzzle)) = (&mut solution, puzzle)
        && (solution.shape() != puzzle.shape() || solution.has_rules())
        && let Ok(alike) = Grid::from_cells(puzzle.shape(), solution.cells())
    {
        *solution = alike;
    }
    solution
}
