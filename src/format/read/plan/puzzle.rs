//! The puzzle of a row, with its boxes and its rules.

use super::Plan;
use super::prompt::Prose;
use super::roles::Roles;
use super::rules::{NO_JSON, describes, names_in, variant_in, variant_named};
use crate::board::{Grid, Ruling, Sudoku, Variant};
use crate::format::read::board::{Likeness, Notation, bare, is_full, numeric_damage, whole_puzzle};
use crate::format::read::options::AnswerColumn;
use crate::format::read::row::{Row, Value};
use crate::format::read::scan::is_model;
use crate::format::read::text::without_comment;
use crate::format::{Flaw, Puzzle};

impl Plan {
    /// `prose` becomes the boards of the prompt, if the puzzle is in one.
    pub(super) fn puzzle(
        &self,
        row: &Row,
        roles: &Roles,
        prose: &mut Option<Prose>,
    ) -> Result<Puzzle, Flaw> {
        if self.options.answers == Some(AnswerColumn::AsPuzzles) {
            return Err(Flaw::Missing);
        }
        self.check_width(row, roles)?;
        if roles.speaker.is_some_and(|at| is_model(&row.get(at).text())) {
            return Err(Flaw::Reply);
        }
        let stated = roles.variant.and_then(|at| names_in(row.get(at)));
        let names = stated.unwrap_or_default().and(self.options.variant);
        let notation = self.notation.under(names);
        let puzzle = match roles.whole.map(|at| row.get(at)).filter(|whole| !whole.is_empty()) {
            Some(whole) => self.whole_puzzle(row, roles, whole).map(Puzzle::Grid),
            None => self.cells(row, roles, &notation, prose),
        };
        let puzzle = puzzle.and_then(|puzzle| match puzzle {
            _ if names == Variant::CLASSIC => Ok(puzzle),
            Puzzle::Grid(grid) => Ok(Puzzle::Grid(grid.with_variant(names)?)),
            _ => {
                Err(Flaw::Rules("pencilmarks take other rules only in an f-puzzles object".into()))
            }
        });
        let unread = |&at: &usize| match &puzzle {
            Ok(Puzzle::Grid(grid)) if describes(row.name(at), row.get(at), grid) => None,
            Err(Flaw::Rules(_)) => None,
            _ => variant_in(row.name(at), row.get(at), &notation),
        };
        let is_classic = matches!(&puzzle, Ok(Puzzle::Grid(grid)) if !grid.has_rules());
        // A column that says `classic` outweighs any words.
        let named = || self.variant_in_words(row, roles).filter(|_| is_classic && stated.is_none());
        roles.rules.iter().find_map(unread).or_else(named).map_or(puzzle, Err)
    }

    /// The variant that a title or an instruction beside the puzzle names, or a key that it is under.
    pub(super) fn variant_in_words(&self, row: &Row, roles: &Roles) -> Option<Flaw> {
        let keys = row.list.split(|&byte| byte == b'.').chain([&row.key[..]]).map(Into::into);
        let mut texts = roles.texts.iter().map(|&at| row.get(at).text()).chain(keys);
        texts.find_map(|text| variant_named(&text, &self.notation))
    }

    /// The puzzle in a column of its own, if the row's givens are those that it has.
    fn whole_puzzle(&self, row: &Row, roles: &Roles, whole: Value<'_>) -> Result<Grid, Flaw> {
        let grid = self.notation.grid(whole).map_err(|flaw| match whole_puzzle(whole) {
            Some(_) => flaw,
            None => Flaw::Rules(NO_JSON.into()),
        })?;
        match self.notation.beside(Some(&grid)).board(row, roles.puzzle.clone()) {
            Ok(givens) if givens.cells() != grid.cells() => Err(Flaw::Rules(
                "the puzzle's column has other givens than the f-puzzles data beside it".into(),
            )),
            Err(flaw) if flaw != Flaw::Missing && !roles.is_prompt => Err(flaw),
            _ => Ok(grid),
        }
    }

    fn cells(
        &self,
        row: &Row,
        roles: &Roles,
        notation: &Notation,
        prose: &mut Option<Prose>,
    ) -> Result<Puzzle, Flaw> {
        let value = row.get(roles.puzzle.start);
        let (text, solution) =
            (value.string(), roles.solution.as_ref().map(|it| row.get(it.start)));
        let damage = text
            .as_ref()
            .and_then(|text| numeric_damage(text, &solution.unwrap_or(Value::Null).text()));
        let found = match roles.puzzle.len() {
            1 => damage.map_or_else(|| notation.puzzle(value), Puzzle::from),
            _ => Puzzle::Grid(notation.board(row, roles.puzzle.clone())?),
        };
        let grid = match found {
            Puzzle::Grid(grid) => grid,
            Puzzle::Pencilmarks(_) if !self.options.pencilmarks => Err(Flaw::PencilmarksUnwanted)?,
            Puzzle::Invalid(flaw) if roles.is_prompt => {
                prose.insert(Prose::of(value, notation)).puzzle().unwrap_or(Err(*flaw))?
            }
            Puzzle::Invalid(_) if is_list_of_puzzles(value, notation) => Err(Flaw::SeveralPuzzles)?,
            Puzzle::Invalid(flaw) => match text.filter(|text| text.contains(&b'#')) {
                Some(text) => notation.grid(Value::Text(without_comment(&text)))?,
                None => Err(*flaw)?,
            },
            pencilmarks => return Ok(pencilmarks),
        };
        if !roles.is_certain
            && is_full(&grid)
            && row.values().any(|it| Likeness::of(it, notation) == Likeness::Puzzle)
        {
            return Err(Flaw::ColumnsSwapped);
        }
        let is_open = |boxes: &Value<'_>| !boxes.is_empty() && grid.genre().ruling != Ruling::Own;
        let Some(boxes) = roles.boxes.map(|at| row.get(at)).filter(is_open) else {
            return Ok(Puzzle::Grid(grid));
        };
        let boxes = String::from_utf8_lossy(bare(&boxes.text())).into_owned();
        let stated = boxes.parse().map_err(|_| Flaw::NoBoxes(boxes))?;
        let shape = notation.shape_of(grid.cells().len(), Some(stated))?;
        let names = grid.rules().and_then(|rules| rules.names).unwrap_or_default();
        Ok(Puzzle::Grid(Grid::from_cells(shape, grid.cells())?.with_variant(names)?))
    }

    /// A row with too many values may be two rows run together, and would hide the second.
    fn check_width(&self, row: &Row, roles: &Roles) -> Result<(), Flaw> {
        let Some(width) = self.width else { return Ok(()) };
        let filled = (0..row.len()).rfind(|&at| !row.get(at).is_empty()).map_or(0, |last| last + 1);
        let (has_header, is_spread) = (!row.names.is_empty(), roles.puzzle.len() > 1);
        let has_puzzle = |at: usize| {
            let text = row.get(at).text();
            let mut runs = text.split(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
            runs.any(|run| {
                run.len() >= 16 && run.iter().filter(|it| b".0".contains(it)).count() > 6
            })
        };
        if row.len() > width
            && !is_spread
            && (0..row.len()).any(|at| at != roles.puzzle.start && has_puzzle(at))
        {
            Err(Flaw::RunTogether)
        } else if filled > width && (has_header || is_spread)
            || is_spread && row.len() < roles.puzzle.end
        {
            Err(Flaw::FieldCount { expected: width, found: row.len() })
        } else {
            Ok(())
        }
    }
}

fn is_list_of_puzzles(value: Value<'_>, notation: &Notation) -> bool {
    let Value::Json(list) = value else { return false };
    let is_puzzle = |item| Likeness::of(Value::of_json(item), notation) == Likeness::Puzzle;
    list.items().nth(1).is_some() && list.items().all(is_puzzle)
}
