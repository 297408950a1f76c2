//! What each of a row's columns is for.

use std::ops::Range;

use super::names::{is_aside, is_solution_name, puzzle_rank};
use super::prompt::is_speaker_name;
use super::rules::{is_region_map, is_rule_name, may_name_variant, names_in};
use super::spread;
use super::survey::Survey;
use crate::board::{Shape, Variant};
use crate::format::Flaw;
use crate::format::read::board::{
    Likeness, Notation, bare, is_fpuzzles_name, is_short_link, whole_puzzle,
};
use crate::format::read::options::{AnswerColumn, Options};
use crate::format::read::row::{Row, Value};

/// A board takes one column, one for each row, or one for each cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub(crate) puzzle: Range<usize>,
    pub(super) solution: Option<Range<usize>>,
    /// A model's answer, if the caller wants that as it was written.
    pub(super) reply: Option<Range<usize>>,
    /// The columns that would show a row to be another kind of puzzle, and the one for its boxes.
    pub(super) rules: Vec<usize>,
    pub(super) boxes: Option<usize>,
    /// The columns whose words may name a variant, and the one that says whose turn of a chat the row is.
    pub(super) texts: Vec<usize>,
    pub(super) speaker: Option<usize>,
    /// The columns that have the whole puzzle with its rules, and the names of its rules.
    pub(super) whole: Option<usize>,
    pub(super) variant: Option<usize>,
    /// Those of them that say nothing else, and so are not carried.
    spent: Vec<usize>,
    /// Whether the puzzle stands among other text, which is then carried too.
    pub(crate) is_prompt: bool,
    carries_solution: bool,
    /// Whether the user or a name has said which column is the puzzle.
    pub(super) is_certain: bool,
    /// Whether one column alone decides the puzzle.
    pub(super) is_simple: bool,
}

impl Roles {
    /// Goes by what the user has chosen, or by a `known` column of the puzzle, and then by content and
    /// names together. `others` are more rows with the same names.
    pub(crate) fn find(
        row: &Row,
        others: &[&Row],
        known: Option<usize>,
        options: &Options,
        notation: &Notation,
    ) -> Result<Self, Flaw> {
        let mut survey = Survey::of(row, others, notation);
        let first = options.column.as_ref().map(|it| it.among(&survey.names)).transpose()?;
        let second = match options.solution_column.as_ref().map(|it| it.among(&survey.names)) {
            // A record may lack a model's answer.
            Some(Err(_)) if options.answers.is_some_and(|it| it != AnswerColumn::Positions) => None,
            column => column.transpose()?,
        };
        let is_whole = |value| whole_puzzle(value).is_some_and(|text| !is_short_link(&text));
        let whole = survey.free().find(|&at| is_fpuzzles_name(row.name(at)));
        let whole = whole.or_else(|| survey.free().find(|&at| survey.column(at).any(is_whole)));
        // Beside it, the givens need not look like a classic puzzle.
        let is_givens = |&at: &usize| match &*survey.names[at] {
            "" => Some(at) < whole && survey.likenesses[at] == Likeness::Puzzle,
            name => puzzle_rank(name) == Some(0),
        };
        let givens = whole.and_then(|_| survey.free().find(is_givens));
        let [first, second] =
            [first.or(known).or(givens), second].map(|at| Some(spread::from(&survey, at?)));
        let mut roles = Self { is_certain: first.is_some() || second.is_some(), ..Self::default() };
        survey.take(second.clone().unwrap_or_default());
        let mut beside = None;
        (roles.puzzle, roles.is_prompt) = match first {
            Some(columns) => (columns.clone(), survey.is_prompt(columns)),
            None => match spread::find(&survey)? {
                Some((puzzle, solution)) => {
                    beside = solution;
                    (puzzle, false)
                }
                None => survey.puzzle().map(|(at, is_prompt)| (at..at + 1, is_prompt))?,
            },
        };
        survey.take(roles.puzzle.clone());
        roles.whole = whole.filter(|at| !roles.puzzle.contains(at));
        roles.variant = survey.free().find(|&at| is_variant_column(&survey, at));
        roles.spent.extend(
            roles.whole.filter(|&at| row.name(at).is_empty() || is_fpuzzles_name(row.name(at))),
        );
        roles.spent.extend(roles.variant.filter(|&at| only_names_rules(&survey, at)));
        survey.take(roles.whole.map_or(0..0, |at| at..at + 1));

        let single = |at: usize| at..at + 1;
        (roles.reply, roles.solution) = match options.answers {
            Some(AnswerColumn::AsPuzzles) => (Some(roles.puzzle.clone()), None),
            Some(AnswerColumn::AsSolutions | AnswerColumn::Positions) => {
                (second, survey.named_solution().map(single))
            }
            None => (None, second.or(beside).or(survey.solution(roles.is_prompt).map(single))),
        };
        let is_map = |at: usize| {
            survey.likenesses[at] != Likeness::Other
                && notation.grid(row.get(at)).is_ok_and(|grid| is_region_map(&grid))
        };
        roles.rules =
            survey.free().filter(|&at| is_rule_name(row.name(at)) || is_map(at)).collect();
        roles.texts = survey.free().filter(|&at| may_name_variant(row.name(at))).collect();
        let is_named = puzzle_rank(&survey.names[roles.puzzle.start]).is_some();
        roles.speaker = survey.free().find(|&at| !is_named && is_speaker_name(row.name(at)));
        roles.boxes = survey.free().find(|&at| states_boxes(&survey, at));
        roles.carries_solution = options.answers.is_some() || roles.loses_more_than_a_name(&survey);
        roles.is_certain |= row.len() == 1 || is_named;
        roles.is_simple = roles.puzzle.len() == 1
            && roles.rules.is_empty()
            && roles.speaker.is_none()
            && roles.boxes.is_none()
            && roles.whole.is_none()
            && roles.variant.is_none()
            && options.variant == Variant::CLASSIC
            && options.answers != Some(AnswerColumn::AsPuzzles);
        Ok(roles)
    }

    #[inline]
    pub(super) fn carries(&self, column: usize) -> bool {
        let is_solution = self.solution.as_ref().is_some_and(|it| it.contains(&column));
        (self.is_prompt || !self.puzzle.contains(&column))
            && (self.carries_solution || !is_solution)
            && self.boxes != Some(column)
            && !self.spent.contains(&column)
    }

    /// Whether the solution's column says more than a column `solution` would: by its name, as
    /// `attempt` does, or by words around the grid.
    fn loses_more_than_a_name(&self, survey: &Survey<'_>) -> bool {
        let Some(at) = self.solution.as_ref().filter(|it| it.len() == 1).map(|it| it.start) else {
            return false;
        };
        let name = &survey.names[at];
        let is_board = |value: Value<'_>| {
            let has_words = self.is_prompt
                || value.text().iter().filter(|it| it.is_ascii_lowercase()).count() > 2;
            survey.notation.grid(value).is_ok()
                || !has_words && Likeness::of(value, survey.notation) != Likeness::Other
        };
        let is_text =
            survey.column(at).any(|it| !it.is_empty()) && !survey.column(at).any(is_board);
        is_text || !name.is_empty() && (!is_solution_name(name) || is_aside(name))
    }
}

/// Without a header, as in a later shard, it is known by names that are spelled as gridmill spells them.
fn is_variant_column(survey: &Survey<'_>, column: usize) -> bool {
    let mut values = survey.column(column).filter(|value| !value.is_empty()).peekable();
    let is_written = |value: Value<'_>| {
        names_in(value).is_some_and(|names| names.to_string().as_bytes() == &*value.text())
    };
    match &*survey.names[column] {
        "" => values.peek().is_some() && values.all(is_written),
        name => name.eq_ignore_ascii_case("variant"),
    }
}

/// Whether a column names some rules, and has nothing that an output's own column of names would lose.
fn only_names_rules(survey: &Survey<'_>, column: usize) -> bool {
    let mut all = survey.column(column).filter(|value| !value.is_empty()).map(names_in);
    all.clone().all(|names| names.is_some())
        && (all.clone().next().is_none()
            && survey.names.iter().any(|it| is_fpuzzles_name(it.as_bytes()))
            || all.any(|names| names != Some(Variant::CLASSIC)))
}

fn states_boxes(survey: &Survey<'_>, column: usize) -> bool {
    let is_shape = |text: &str| text.contains('x') && text.parse::<Shape>().is_ok();
    survey.names[column].eq_ignore_ascii_case("box")
        && survey.column(column).any(|it| str::from_utf8(bare(&it.text())).is_ok_and(is_shape))
}
