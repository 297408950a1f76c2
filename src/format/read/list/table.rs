//! A puzzle in fixed columns of a table.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::read::field::{self, Likeness};
use crate::format::read::{Options, quotes};
use crate::format::{Extras, FieldValue, Flaw, Puzzle, Record};

/// A board takes one column, one for each row, or one for each cell.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    /// The header's names, if there is a header.
    pub(super) names: Vec<String>,
    /// The number of fields in the header, or else in the first row.
    pub(super) width: usize,
    pub(super) puzzle: Range<usize>,
    pub(super) solution: Option<Range<usize>>,
    /// Whether the user or the header said which column is the puzzle.
    pub(super) is_certain: bool,
}

impl Table {
    pub(super) fn describe(&self) -> String {
        let kind = match self.delimiter {
            b',' => "CSV".into(),
            b'\t' => "TSV".into(),
            other => format!("CSV separated by {:?}", char::from(other)),
        };
        let place = |columns: &Range<usize>| match self.names.get(columns.start) {
            _ if columns.len() > 1 => format!("columns {} to {}", columns.start + 1, columns.end),
            Some(name) if !name.is_empty() => format!("column {name:?}"),
            _ => format!("column {}", columns.start + 1),
        };
        let solutions =
            self.solution.as_ref().map(|columns| format!(", solutions in {}", place(columns)));
        format!("{kind}, puzzles in {}{}", place(&self.puzzle), solutions.unwrap_or_default())
    }

    #[inline]
    pub(super) fn parse<'a>(
        &self,
        number: u64,
        line: &'a [u8],
        fields: &mut Vec<&'a [u8]>,
        options: &Options,
    ) -> Record {
        let is_closed = quotes::split(line, self.delimiter, fields);
        // A plain puzzle that is neither full nor ends like a rounded number needs no second look.
        let plain = match fields.get(self.puzzle.start).and_then(|text| field::plain_board(text)) {
            Some(board)
                if self.puzzle.len() == 1
                    && (self.is_certain || board.clue_count() < 81)
                    && board.0[49..] != [0; 32] =>
            {
                Some(board)
            }
            _ => None,
        };
        let puzzle = match plain {
            _ if fields.len() > self.width && super::has_two_puzzles(line) => {
                Flaw::RunTogether.into()
            }
            Some(board) => Puzzle::Board(board),
            None if !is_closed && fields.len() <= self.puzzle.end => Flaw::OpenQuote.into(),
            None => self.examine(fields, options),
        };
        let extras =
            (options.solutions || options.fields).then(|| Box::new(self.extras(fields, options)));
        Record { line: number, puzzle, extras }
    }

    fn examine(&self, fields: &[&[u8]], options: &Options) -> Puzzle {
        // One field too many or too few would shift every cell after it.
        if self.puzzle.len() > 1 && fields.len() != self.width {
            return Flaw::FieldCount { expected: self.width, found: fields.len() }.into();
        }
        let text = match board_text(fields, &self.puzzle) {
            Ok(text) => text,
            Err(flaw) => return flaw.into(),
        };
        let solution = self.solution.as_ref().and_then(|columns| board_text(fields, columns).ok());
        if let Some(flaw) = field::numeric_damage(&text, solution.as_deref()) {
            return flaw.into();
        }
        match field::puzzle(&text, options.pencilmarks) {
            Puzzle::Board(board)
                if !self.is_certain
                    && board.clue_count() == 81
                    && fields.iter().any(|field| Likeness::of(field) == Likeness::Puzzle) =>
            {
                Flaw::ColumnsSwapped.into()
            }
            puzzle => puzzle,
        }
    }

    fn extras(&self, fields: &[&[u8]], options: &Options) -> Extras {
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        let others =
            || (0..fields.len().max(self.names.len())).filter(|index| !self.puzzle.contains(index));
        // Without a header, a first row that lacks its solution hides the column.
        let solution = self.solution.clone().or_else(|| {
            let found = others().find(|&index| {
                matches!(Likeness::of(field(index)), Likeness::Full | Likeness::DamagedFull)
            });
            found.map(|index| index..index + 1)
        });
        let mut extras = Extras::default();
        if options.solutions {
            extras.solution =
                solution.as_ref().map(|columns| field::board(&board_text(fields, columns)?));
        }
        if options.fields {
            for index in others()
                .filter(|index| !solution.as_ref().is_some_and(|columns| columns.contains(index)))
            {
                let name = self.names.get(index).filter(|name| !name.is_empty());
                let is_trailing_delimiter =
                    name.is_none() && index + 1 >= fields.len() && field(index).is_empty();
                if !is_trailing_delimiter {
                    let name = name.cloned().unwrap_or_else(|| format!("column{}", index + 1));
                    extras.fields.push(&name, FieldValue::Text(&quotes::unquote(field(index))));
                }
            }
        }
        extras
    }
}

/// The text of a board that takes `columns`. An empty field is a blank cell.
fn board_text<'a>(fields: &[&'a [u8]], columns: &Range<usize>) -> Result<Cow<'a, [u8]>, Flaw> {
    let parts = fields.get(columns.clone()).ok_or(Flaw::Missing)?;
    if let [whole] = parts {
        return Ok(Cow::Borrowed(super::without_comment(whole)));
    }
    let parts: Vec<&[u8]> = parts.iter().map(|part| field::part_of_board(part)).collect();
    if parts.len() == 81 && parts.iter().all(|part| part.len() <= 1) {
        return Ok(parts.iter().map(|part| *part.first().unwrap_or(&b'.')).collect());
    }
    // Set apart, so that parts of unequal length are noticed.
    Ok(parts.join(&b' ').into())
}
