//! Reads a game ID of Simon Tatham's Solo, such as `3x3k:zzzc,walls,sums`.

use super::rule::{Key, Rule};
use super::set::Rules;
use crate::board::Shape;

struct Parameters {
    rows: usize,
    columns: usize,
    is_jigsaw: bool,
    has_diagonals: bool,
    is_killer: bool,
}

impl Parameters {
    fn of(text: &str) -> Option<Self> {
        let number = |text: &'_ str| {
            let digits = text.bytes().take_while(u8::is_ascii_digit).count();
            Some((text[..digits].parse::<u8>().ok()?.into(), digits))
        };
        let (first, length) = number(text)?;
        let second = text[length..].strip_prefix('x').and_then(number);
        let flags = &text[length + second.map_or(0, |(_, length)| 1 + length)..];
        let is_jigsaw = flags.contains('j');
        let (rows, columns) = match second {
            Some((second, _)) => (first, second),
            None => is_jigsaw.then_some((1, first))?,
        };
        let (has_diagonals, is_killer) = (flags.contains('x'), flags.contains('k'));
        // The other letters give the symmetry and the level that it was made with.
        let is_known = flags.bytes().all(|sign| b"jxkarmd248tbieu".contains(&sign));
        is_known.then_some(Self { rows, columns, is_jigsaw, has_diagonals, is_killer })
    }
}

/// `3x2:` may also stand before plain cells, but those have no runs of blanks.
pub(crate) fn is_solo(text: &str) -> bool {
    let Some(colon) = text.bytes().take(16).position(|sign| b":#".contains(&sign)) else {
        return false;
    };
    let description = &text[colon + 1..];
    Parameters::of(&text[..colon]).is_some_and(|it| {
        let has_runs = || {
            description.len() != (it.rows * it.columns).pow(2)
                && description
                    .bytes()
                    .all(|sign| matches!(sign, b'a'..=b'z' | b'1'..=b'9' | b'_' | b'0'))
                && description.bytes().any(|sign| sign.is_ascii_lowercase())
        };
        it.is_jigsaw
            || it.has_diagonals
            || it.is_killer
            || text[colon..].starts_with('#')
            || has_runs()
    })
}

pub(in crate::board) fn from_solo(id: &str) -> Result<(Shape, Vec<u8>, Rules), String> {
    let (parameters, description) =
        id.split_once(':').ok_or("this is a random seed of Solo; copy its game ID instead")?;
    let Parameters { rows, columns, is_jigsaw, has_diagonals, is_killer } =
        Parameters::of(parameters).ok_or("this is no game ID of Solo")?;
    let size = rows * columns;
    let shape = Shape::new(rows, columns).or(Shape::of_any_size(size));
    let shape = shape.ok_or(format!("Solo's size {parameters} is not supported"))?;
    let mut parts = description.split(',');
    let mut next = |what: &str| parts.next().ok_or(format!("the game ID lacks its {what}"));
    let givens = numbers(next("givens")?, size, size)?.into_iter().map(|it| it as u8).collect();
    let own_box = |cell: usize| (cell / size / rows * rows + cell % size / columns) as u8;
    let regions = match is_jigsaw {
        true => areas(next("regions")?, size)?,
        false => (0..size * size).map(own_box).collect(),
    };
    let diagonals =
        [Key::FallingDiagonal, Key::RisingDiagonal].map(|key| Rule::new(key, Vec::new(), 0));
    let mut list = Vec::from_iter(diagonals.into_iter().filter(|_| has_diagonals));
    if is_killer {
        let (cages, sums) = (areas(next("cages")?, size)?, numbers(next("sums")?, size, 1000)?);
        for first in (0..=u8::MAX).zip(&cages).filter(|(cell, cage)| cell == *cage).map(|it| it.0) {
            let cells: Vec<u8> =
                (0..=u8::MAX).zip(&cages).filter(|it| *it.1 == first).map(|it| it.0).collect();
            let sum = cells.iter().map(|&cell| sums[usize::from(cell)]).max().unwrap_or(0);
            list.push(Rule::new(Key::Cage, cells, sum));
        }
    }
    if next("").is_ok() {
        return Err(format!("the game ID has more parts than {parameters} calls for"));
    }
    Rules::new(shape, Some(regions), list).map(|(shape, rules)| (shape, givens, rules))
}

/// One for each cell. A letter is a run of zeros, and `_` parts two numbers.
fn numbers(text: &str, size: usize, largest: usize) -> Result<Vec<u16>, String> {
    let mut numbers = Vec::new();
    for word in text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
        .take(4 * size * size)
    {
        let word = String::from_utf8_lossy(word);
        match (word.as_bytes()[0], word.parse::<u16>()) {
            (b'_', _) => {}
            (letter @ b'a'..=b'z', _) => numbers.extend((b'a'..=letter).map(|_| 0)),
            (_, Ok(number)) if usize::from(number) <= largest => numbers.push(number),
            _ => return Err(format!("the game ID has {word:?} for cell {}", numbers.len() + 1)),
        }
    }
    match numbers.len() {
        found if found == size * size => Ok(numbers),
        found => Err(format!("the game ID has {found} cells in a part that needs {}", size * size)),
    }
}

/// For each cell, the first cell of the area that the walls put it in.
fn areas(walls: &str, size: usize) -> Result<Vec<u8>, String> {
    let wrong = || format!("the game ID's walls do not fit a {size}x{size} grid");
    let lines = || (0..size).flat_map(|line| (1..size).map(move |place| (line, place)));
    let across = lines().map(|(row, column)| (row * size + column - 1, row * size + column));
    let down = lines().map(|(column, row)| ((row - 1) * size + column, row * size + column));
    let (mut pairs, mut is_closed) = (across.chain(down), false);
    let mut areas: Vec<u8> = (0..=u8::MAX).take(size * size).collect();
    (areas.len() == size * size).then_some(()).ok_or_else(wrong)?;
    for sign in walls.bytes() {
        // Solo writes `z` for 25 open pairs with no wall after them.
        let open = match sign {
            b'_' if !is_closed => 0,
            b'a'..=b'z' if !is_closed => 25.min(sign - b'a' + 1),
            _ => return Err(wrong()),
        };
        for _ in 0..open {
            let (a, b) = pairs.next().map(|(a, b)| (areas[a], areas[b])).ok_or_else(wrong)?;
            areas.iter_mut().filter(|area| **area == a.max(b)).for_each(|area| *area = a.min(b));
        }
        is_closed = sign != b'z' && pairs.next().is_none();
    }
    is_closed.then_some(areas).ok_or_else(wrong)
}
