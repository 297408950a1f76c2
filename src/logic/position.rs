//! A game in progress, and the ways to write one.

use serde_json::Value;

use crate::board::{Grid, GridLocation, Shape};

/// What a player has written so far: digits, and pencilmarks in the cells that are still empty.
///
/// A cell that has neither may still take any digit. The clues may be left out.
///
/// ```
/// use gridmill::{GridLocation, Shape, logic::Position};
///
/// let position = Position::parse(Shape::of_size(4).unwrap(), "3 1 4 2  2 . 13 13  . 2 1 .  . 3 2 .")?;
/// assert_eq!(position.digits().at(GridLocation::new(0, 2).unwrap()), Some(4));
/// # Ok::<(), gridmill::logic::ParsePositionError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Position {
    digits: Grid,
    /// For each cell in reading order, a mask of its pencilmarks, or 0 if it has none.
    pub(super) marks: Vec<u32>,
}

/// Why some text is no [`Position`].
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ParsePositionError(String);

/// One cell as it is written.
enum Entry {
    /// 0 for a blank.
    Digit(u8),
    Marks(u32),
}

/// The digits of a grid, with no pencilmarks.
impl From<&Grid> for Position {
    fn from(grid: &Grid) -> Self {
        Self { digits: grid.without_rules(), marks: vec![0; grid.cells().len()] }
    }
}

impl Position {
    /// Reads the cells in reading order, in one of these forms:
    ///
    /// - a character for each, as a puzzle is written;
    /// - a word for each, such as `5` for a digit, `137` for pencilmarks, `{7}` for one pencilmark,
    ///   and `.` for neither;
    /// - a character for each digit of each cell, with `.` if it is ruled out. A cell with one is filled;
    /// - a JSON list of cells, or of rows. A cell is a number, a word as above, or a list of pencilmarks.
    ///
    /// An empty text is a game that has not begun.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, ParsePositionError> {
        let (size, mut position) = (shape.size(), Self::from(&Grid::empty(shape)));
        let entries = match serde_json::from_str(text) {
            Ok(Value::Array(items)) => in_json(size, &items),
            _ => in_text(size, text),
        };
        let entries = entries.ok_or_else(|| {
            ParsePositionError(format!(
                "the position is no {size}x{size} board: it needs a character or a word for each of the {} cells",
                size * size
            ))
        })?;
        for (cell, entry) in entries.into_iter().enumerate() {
            match entry {
                Ok(Entry::Digit(digit)) => position.digits.cells_mut()[cell] = digit,
                Ok(Entry::Marks(marks)) => position.marks[cell] = marks,
                Err(found) => {
                    let (row, column) = (cell / size + 1, cell % size + 1);
                    let found: String = found.chars().take(30).collect();
                    return Err(ParsePositionError(format!(
                        "r{row}c{column} of the position holds {found:?}, and its digits are those of a {size}x{size} grid"
                    )));
                }
            }
        }
        Ok(position)
    }

    /// The digits that are written.
    pub fn digits(&self) -> &Grid {
        &self.digits
    }

    /// Takes a digit from the pencilmarks of a cell. One that had none starts with all.
    pub fn rule_out(&mut self, location: GridLocation, digit: u8) {
        let shape = self.digits.shape();
        if self.digits.get(location.row(), location.column()).is_some() {
            let marks = &mut self.marks[location.row() * shape.size() + location.column()];
            let before = if *marks == 0 { shape.any_digit() } else { *marks };
            *marks = before & !(1u32.unbounded_shl(digit.into()) >> 1);
        }
    }
}

/// Each cell, or the text that stands in its place. `None` if their number is wrong.
type Entries = Option<Vec<Result<Entry, String>>>;

fn in_text(size: usize, text: &str) -> Entries {
    // Names of rules and a shape may come first, as in `x:3x2:`.
    let is_prefix = |part: &&str| part.ends_with(':') && !part.contains(char::is_whitespace);
    let text: String = text.trim().split_inclusive(':').skip_while(is_prefix).collect();
    let words = text.split(|sign: char| sign.is_whitespace() || ",;|/\u{feff}".contains(sign));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty() && !is_line(word)));
    let signs = Vec::from_iter(words.iter().flat_map(|word| word.chars()));
    if words.len() == size * size && signs.len() != size.pow(3) {
        // Past 9x9, `12` is a digit if the whole grid is in numbers.
        let numbers = words.iter().map(|word| number(size, word)).collect::<Option<Vec<_>>>();
        let in_words = || words.iter().map(|text| word(size, text)).collect();
        Some(numbers.map_or_else(in_words, |numbers| numbers.into_iter().map(Ok).collect()))
    } else if signs.len() == size * size || signs.is_empty() {
        Some(signs.iter().map(|sign| word(size, &sign.to_string())).collect())
    } else {
        (signs.len() == size.pow(3))
            .then(|| signs.chunks(size).map(|cell| word(size, &String::from_iter(cell))).collect())
    }
}

/// Whether a word is a part of a line between boxes.
fn is_line(word: &str) -> bool {
    word.contains("---") && word.chars().all(|sign| "-+.:*'".contains(sign))
}

fn number(size: usize, text: &str) -> Option<Entry> {
    let digit = if text == "." { 0 } else { text.parse().ok()? };
    (usize::from(digit) <= size).then_some(Entry::Digit(digit))
}

fn word(size: usize, text: &str) -> Result<Entry, String> {
    let signs =
        text.trim_matches(['[', ']', '{', '}']).chars().filter(|sign| !".0_".contains(*sign));
    let digits: Option<Vec<u32>> = signs.map(|sign| sign.to_digit(size as u32 + 1)).collect();
    Ok(match digits.ok_or(text)?[..] {
        [digit] if !text.starts_with('{') => Entry::Digit(digit as u8),
        ref marks => Entry::Marks(marks.iter().fold(0, |all, digit| all | 1 << (digit - 1))),
    })
}

fn in_json(size: usize, items: &[Value]) -> Entries {
    let rows = items.iter().map(|row| row.as_array().filter(|row| row.len() == size));
    let cells = match rows.collect::<Option<Vec<_>>>() {
        Some(rows) if rows.len() == size => rows.into_iter().flatten().collect(),
        _ if items.len() == size => {
            return in_text(
                size,
                &Vec::from_iter(items.iter().filter_map(Value::as_str)).join(" "),
            )
            .filter(|cells| !cells.is_empty());
        }
        _ => Vec::from_iter(items),
    };
    let digit = |value: &Value| value.as_u64().filter(|&digit| digit <= size as u64);
    let entry = |value: &Value| match value {
        Value::Null => Ok(Entry::Digit(0)),
        Value::String(text) => word(size, text),
        Value::Array(marks) => {
            let marks = marks.iter().try_fold(0, |all, mark| Some(all | 1 << digit(mark)? >> 1));
            marks.map(Entry::Marks).ok_or_else(|| value.to_string())
        }
        _ => digit(value).map(|digit| Entry::Digit(digit as u8)).ok_or_else(|| value.to_string()),
    };
    (cells.len() == size * size).then(|| cells.into_iter().map(entry).collect())
}
