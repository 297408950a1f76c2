//! A player's position, which a file spells as it does its puzzles.

use crate::board::Grid;
use crate::format::read::board::Notation;
use crate::format::read::row::Value;
use crate::logic::Position;

/// Fails with the reason.
pub(super) fn read(
    value: Value<'_>,
    puzzle: &Grid,
    notation: &Notation,
) -> Result<Position, String> {
    let text = match &notation.symbols {
        Some(symbols) => {
            let words = value
                .text()
                .split(u8::is_ascii_whitespace)
                .map(|it| symbols.respell(it))
                .collect::<Vec<_>>();
            words.join(&b' ')
        }
        None => value.text().into_owned(),
    };
    let own = Position::parse(puzzle.shape(), &String::from_utf8_lossy(&text));
    // Digits alone may be in any spelling that a puzzle can have, such as hexadecimal.
    let is_doubtful =
        notation.symbols.is_some() || !own.as_ref().is_ok_and(|it| it.compare(puzzle)[1] == 0);
    let digits = is_doubtful.then(|| notation.grid(value).ok()).flatten();
    let digits = digits.filter(|it| it.cells().len() == puzzle.cells().len());
    digits.map_or(own.map_err(|why| why.to_string()), |digits| Ok(Position::from(&digits)))
}
