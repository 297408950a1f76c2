//! How a file writes its boards, and so which grid a value stands for.

use std::borrow::Cow;
use std::ops::Range;

use super::damage::{is_number, is_scientific};
use super::list;
use super::marks::{Mark, bare, marks_of_words, words_of};
use super::plain::plain_grid;
use super::ruled::{split_names, whole_puzzle};
use super::symbols::Symbols;
use crate::board::{Candidates, Genre, Grid, Shape, Variant};
use crate::format::boxes::fits_some_boxes;
use crate::format::read::options::Options;
use crate::format::read::row::{Row, Value};
use crate::format::{Flaw, Puzzle};

/// The characters of a 9x9 puzzle that is given by its candidates.
const PENCILMARKS: usize = 729;

#[derive(Clone, Debug, Default)]
pub(crate) struct Notation {
    /// What the user has said.
    pub(crate) size: Option<usize>,
    pub(crate) boxes: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) variant: Variant,
    pub(crate) is_said_classic: bool,
    /// That of the first puzzles, once it `is_settled`.
    pub(crate) shape: Shape,
    pub(crate) is_settled: bool,
    /// The unusual boxes that the first puzzles of some sizes have.
    pub(crate) unusual: Vec<Shape>,
    pub(crate) zero: Zero,
}

/// When 0 is the first digit of a grid past 9x9, as in hexadecimal, and no blank.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) enum Zero {
    #[default]
    IfItShows,
    Never,
    AlwaysAtSize(usize),
}

impl Notation {
    pub(crate) fn new(options: &Options) -> Self {
        let size = options.size.or(options.symbols.as_ref().map(Symbols::count));
        let shape = options.boxes.or(size.and_then(Shape::of_any_size)).unwrap_or_default();
        let (boxes, symbols) = (options.boxes, options.symbols.clone());
        Self {
            size,
            boxes,
            symbols,
            shape,
            variant: options.variant,
            is_said_classic: options.is_said_classic,
            is_settled: size.is_some(),
            ..Self::default()
        }
    }

    /// For the boards that belong to a puzzle. A variant's need not have the size or the boxes of the file.
    pub(crate) fn beside(&self, puzzle: Option<&Grid>) -> Cow<'_, Self> {
        match puzzle.filter(|it| it.has_rules() && it.shape() != self.shape) {
            Some(puzzle) => Cow::Owned(Self { shape: puzzle.shape(), ..self.clone() }),
            None => Cow::Borrowed(self),
        }
    }

    /// For a record that has named its own rules.
    pub(crate) fn under(&self, variant: Variant) -> Cow<'_, Self> {
        if variant == self.variant {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self { variant, ..self.clone() })
        }
    }

    /// Whether a plain board of the file's shape means what it says.
    #[inline]
    pub(crate) fn is_usual(&self) -> bool {
        self.symbols.is_none() && !matches!(self.zero, Zero::AlwaysAtSize(_))
    }

    /// The board that takes these `columns`: one, or one for each row or for each cell.
    #[inline]
    pub(crate) fn board(&self, row: &Row, columns: Range<usize>) -> Result<Grid, Flaw> {
        if columns.len() == 1 {
            return self.grid(row.get(columns.start));
        }
        let signs = row.signs(columns.clone()).filter(|_| self.is_usual());
        match signs.and_then(|signs| plain_grid(signs, self.shape)) {
            Some(grid) => Ok(grid),
            None => self.of_marks(&list::of_values(columns.map(|at| row.get(at)))?, None),
        }
    }

    #[inline]
    pub(crate) fn grid(&self, value: Value<'_>) -> Result<Grid, Flaw> {
        let plain = match value {
            _ if !self.is_usual() => None,
            Value::Text(text) => plain_grid(text, self.shape),
            Value::Numbers(numbers, width)
                if width == 0 || usize::from(width) == self.shape.size() =>
            {
                let may_start_at_zero =
                    self.shape.size() > 9 && !numbers.contains(&(self.shape.size() as u8));
                Grid::from_cells(self.shape, numbers).ok().filter(|_| !may_start_at_zero)
            }
            _ => None,
        };
        plain.map_or_else(|| self.any_grid(value), Ok)
    }

    fn any_grid(&self, mut value: Value<'_>) -> Result<Grid, Flaw> {
        // A list of one board is that board.
        for _ in 0..2 {
            value = list::only_item(value).unwrap_or(value);
        }
        if let Some(text) = whole_puzzle(value) {
            let grid: Grid = text.parse().map_err(Flaw::from)?;
            let stated = Some(grid.shape())
                .filter(|_| grid.rules().is_none_or(|rules| rules.regions.is_none()));
            return self.beside(Some(&grid)).shape_of(grid.cells().len(), stated).and(Ok(grid));
        }
        let text = value.text();
        if let Some((names, cells)) = split_names(bare(&text)) {
            let names = names?;
            let grid = match plain_grid(cells, self.shape).filter(|_| self.is_usual()) {
                Some(grid) => grid,
                None => self.under(names).of_text(cells.trim_ascii())?,
            };
            return Ok(grid.with_variant(names)?);
        }
        match (value.string(), &*text) {
            (_, b"" | b"[]") => Err(Flaw::Missing),
            (None, [b'[', ..]) => self.of_marks(&list::of_json(&text)?, None),
            // An integer can hold all 16 digits of a small board.
            (None, number)
                if !(is_scientific(number) || number.len() > 12 && is_number(number)) =>
            {
                Err(Flaw::NoPuzzle)
            }
            _ => self.of_text(bare(&text)),
        }
    }

    /// A grid, or the 729 characters that give each cell's candidates: the digit, or a blank.
    pub(crate) fn puzzle(&self, value: Value<'_>) -> Puzzle {
        let marks = match value {
            Value::Text(text) if bare(text).len() == PENCILMARKS && !bare(text).contains(&b' ') => {
                bare(text)
            }
            _ => return self.grid(value).into(),
        };
        let mut candidates = Candidates([0; 81]);
        for (position, &byte) in marks.iter().enumerate() {
            if byte == b'1' + (position % 9) as u8 {
                candidates.0[position / 9] |= 1 << (position % 9);
            } else if byte != b'.' && byte != b'0' {
                return self.grid(value).map_err(|_| Flaw::Pencilmark(position + 1)).into();
            }
        }
        match self.size {
            None | Some(9) => Puzzle::Pencilmarks(Box::new(candidates)),
            Some(expected) => Flaw::OtherSize { expected, found: 9 }.into(),
        }
    }

    /// Cells on one line, or in equal groups, perhaps after boxes such as `3x2:` or a line with the size.
    fn of_text(&self, text: &[u8]) -> Result<Grid, Flaw> {
        if text.is_empty() {
            return Err(Flaw::Missing);
        } else if is_scientific(text) {
            return Err(Flaw::Scientific(String::from_utf8_lossy(text).chars().take(30).collect()));
        }
        let text = String::from_utf8_lossy(text);
        let stated =
            text.split_once(':').and_then(|(boxes, rest)| Some((boxes.parse().ok()?, rest)));
        let (stated, text) = stated.map_or((None, &*text), |(boxes, rest)| (Some(boxes), rest));
        let (words, mut marks) = (words_of(text), Vec::with_capacity(81));
        let are_cells = marks_of_words(&words, false, &mut marks);
        // A separator in place of a cell is best reported where it stands.
        if words.len() == 2 && text.chars().count() == self.shape.cell_count() {
            marks = text.chars().map(Mark::of_char).collect();
        }
        let (expected, found) = (self.shape.cell_count(), marks.len());
        let (size, length) = (found.isqrt(), found / words.len().max(1));
        let is_group = |word: &&str| word.chars().count() == length;
        let are_grouped =
            are_cells || words.iter().all(is_group) && (size % length == 0 || length % size == 0);
        // A line that is cut short may have as many cells as a smaller grid.
        let may_be_cut =
            self.is_settled && words.len() == 1 && found < expected && stated.is_none();
        let is_credible = |grid: &Grid| {
            grid.clue_count() >= Genre::of_variant(grid.shape(), self.variant).fewest_clues()
                && fits_some_boxes(grid)
        };
        let is_decoration = |mark: &Mark| matches!(mark, Mark::Sign(sign) if !sign.is_alphanumeric() && *sign != '.');
        match self.of_marks(&marks, stated) {
            _ if words.len() <= 1 && marks.iter().all(is_decoration) => Err(Flaw::NoPuzzle),
            Ok(_) if !are_grouped => Err(Flaw::Grouping(found)),
            Ok(grid) if !may_be_cut || is_credible(&grid) => Ok(grid),
            Ok(_) | Err(Flaw::Character { .. }) if may_be_cut => {
                Err(Flaw::Length { expected, found })
            }
            Err(Flaw::Length { expected, found })
                if (expected * 3 / 4..expected).contains(&found)
                    && is_number(text.as_bytes())
                    && text.contains('0') =>
            {
                Err(Flaw::ShortNumber { expected, found })
            }
            // Rows of 9 with as many again below them, as a jigsaw's regions are written.
            Err(Flaw::Length { .. })
                if text.contains('\n') && Shape::of_cell_count(found / 2).is_some() =>
            {
                Err(Flaw::Leftover)
            }
            other => other,
        }
    }

    pub(crate) fn shape_of(&self, cells: usize, stated: Option<Shape>) -> Result<Shape, Flaw> {
        let may_be_odd = self.variant != Variant::CLASSIC && !self.is_settled
            || self.shape.cell_count() == cells;
        let odd =
            Shape::of_any_size(cells.isqrt()).filter(|odd| may_be_odd && odd.cell_count() == cells);
        let Some(usual) = Shape::of_cell_count(cells).or(odd) else {
            let (own, counts) =
                (self.shape.cell_count(), Shape::SIZES.iter().map(|size| size * size));
            let is_open = !self.is_settled || self.size.is_none() && cells > 3 * own;
            let near = counts.filter(|count| is_open && count.abs_diff(cells) <= 1 + count / 50);
            return Err(Flaw::Length { expected: near.max().unwrap_or(own), found: cells });
        };
        let size = usual.size();
        match (self.size, stated, self.boxes) {
            (Some(expected), ..) if expected != size => {
                Err(Flaw::OtherSize { expected, found: size })
            }
            (_, Some(stated), _) if stated.size() != size => {
                Err(Flaw::Length { expected: stated.cell_count(), found: cells })
            }
            (_, Some(found), Some(expected)) if found != expected => {
                Err(Flaw::OtherBoxes { expected, found })
            }
            (_, Some(boxes), _) | (_, _, Some(boxes)) => Ok(boxes),
            _ => {
                Ok(self.unusual.iter().copied().find(|shape| shape.size() == size).unwrap_or(usual))
            }
        }
    }
}
