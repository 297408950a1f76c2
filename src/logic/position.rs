//! A game in progress, and the ways to write one.

use serde_json::Value;

use crate::board::{BLANK_MARKS, Grid, GridLocation, Shape};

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
    /// - a word for each, such as `5` for a digit, `137` or `{1,3,7}` for pencilmarks, `{7}` for one
    ///   pencilmark, and `.` for neither;
    /// - a character for each digit of each cell, with `.` if it is ruled out. A cell with one is filled;
    /// - a JSON list of cells, or of rows. A cell is a number, a word as above, or a list of pencilmarks.
    ///
    /// Past 9x9, a word such as `12` is a number, unless some digit is written as a letter. An empty text
    /// is a game that has not begun.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, ParsePositionError> {
        let (size, mut position) = (shape.size(), Self::from(&Grid::empty(shape)));
        // Python prints its lists with single quotes.
        let words = match serde_json::from_str(&text.replace('\'', "\"")) {
            Ok(Value::Array(items)) => words_of_json(size, &items),
            Ok(Value::Null) => Vec::new(),
            _ => words_of_text(size, text),
        };
        if !words.is_empty() && words.len() != size * size {
            let (expected, found) = (size * size, words.len());
            return Err(ParsePositionError(format!(
                "the position has {found} cells, and the puzzle has {expected}"
            )));
        }
        let in_numbers = size > 9
            && !words
                .iter()
                .any(|word| word.contains(|it: char| it.is_digit(26) && it.is_alphabetic()));
        for (cell, word) in words.iter().enumerate() {
            match digits_of(size, word, in_numbers).as_deref() {
                Some(&[digit]) if !word.starts_with('{') => {
                    position.digits.cells_mut()[cell] = digit
                }
                Some(marks) => {
                    position.marks[cell] =
                        marks.iter().map(|&it| shape.mask_of(it)).fold(0, |all, it| all | it)
                }
                None => {
                    let (row, column) = (cell / size + 1, cell % size + 1);
                    let found: String = word.trim_end_matches(',').chars().take(30).collect();
                    return Err(ParsePositionError(format!(
                        "r{row}c{column} of the position holds {found:?}, but a digit is 1 to {size}"
                    )));
                }
            }
        }
        Ok(position)
    }

    /// How many clues of `puzzle` it keeps, and how many it changes.
    pub(crate) fn compare(&self, puzzle: &Grid) -> [usize; 2] {
        let pairs =
            || puzzle.cells().iter().zip(self.digits.cells()).filter(|(a, b)| **a != 0 && **b != 0);
        [true, false].map(|are_equal| pairs().filter(|(a, b)| (a == b) == are_equal).count())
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

/// A word for each cell, as far as the text allows.
fn words_of_text(size: usize, text: &str) -> Vec<String> {
    // Names of rules and a shape may come first, as in `x:3x2:`.
    let is_prefix = |part: &&str| part.ends_with(':') && !part.contains(char::is_whitespace);
    let text: String = text.trim().split_inclusive(':').skip_while(is_prefix).collect();
    if !text.contains('{') && text.split(',').count() == size * size {
        return text.split(',').map(|field| field.trim().to_owned()).collect();
    }
    // Braces keep their contents together, and part them from their neighbours.
    let is_apart = |sign: char| {
        sign.is_whitespace() || ",;|/\u{feff}".contains(sign) || ('─'..='╿').contains(&sign)
    };
    let mut words = Vec::new();
    for part in text.split_inclusive('}') {
        let (plain, braced) = part.split_at(part.find('{').unwrap_or(part.len()));
        let own = plain.split(is_apart).filter(|word| !is_drawing(word));
        words.extend(own.chain([braced]).filter(|word| !word.is_empty()).map(str::to_owned));
    }
    let split = |word: &String| match word.starts_with(['{', '[']) {
        true => vec![word.clone()],
        false => word.chars().map(String::from).collect(),
    };
    let signs = Vec::from_iter(words.iter().flat_map(split));
    if signs.len() == size.pow(3) {
        signs.chunks(size).map(|cell| cell.concat()).collect()
    } else if words.len() == size * size || signs.len() != size * size && words.len() > 4 * size {
        words
    } else {
        signs
    }
}

/// Whether a word is a part of a line between boxes, or the label of a row or a column.
fn is_drawing(word: &str) -> bool {
    let is_label =
        word.strip_prefix(['r', 'c']).is_some_and(|it| it.len() < 3 && it.parse::<u8>().is_ok());
    is_label || word.contains("---") && word.chars().all(|it| "-+.:*'".contains(it))
}

fn words_of_json(size: usize, items: &[Value]) -> Vec<String> {
    let plain = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(word) => word.clone(),
        // pandas makes floats of a column with gaps.
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    };
    // A number past 9 is one digit, and never pencilmarks.
    let word = |value: &Value| match value {
        Value::Array(marks) => {
            format!("{{{},}}", Vec::from_iter(marks.iter().map(plain)).join(","))
        }
        Value::Number(_) => format!("{},", plain(value)),
        _ => plain(value),
    };
    let row = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(word).collect(),
        _ => vec![plain(row)],
    };
    match items.len() == size {
        true if items.iter().all(Value::is_string) => {
            words_of_text(size, &Vec::from_iter(items.iter().map(plain)).join(" "))
        }
        true => items.iter().flat_map(row).collect(),
        false => items.iter().map(word).collect(),
    }
}

/// The digits in a word. Those that commas or spaces set apart are numbers.
fn digits_of(size: usize, word: &str, in_numbers: bool) -> Option<Vec<u8>> {
    let word = word.trim_matches(['[', ']', '{', '}']);
    let parts = match in_numbers || word.contains([',', ' ']) {
        true => Vec::from_iter(word.split([',', ' '])),
        false => Vec::from_iter(word.matches(|_| true)),
    };
    let digit = |part: &str| u8::from_str_radix(part, if part.len() == 1 { 36 } else { 10 }).ok();
    let marks =
        parts.into_iter().filter(|part| !part.chars().all(|sign| BLANK_MARKS.contains(&sign)));
    marks.map(|part| digit(part).filter(|&digit| (1..=size).contains(&digit.into()))).collect()
}
