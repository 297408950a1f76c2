//! Works out a list's layout from one line, and from the header before it.

use std::ops::Range;

use super::table::Table;
use super::{Layout, Shape, loose};
use crate::format::Flaw;
use crate::format::read::Options;
use crate::format::read::field::{self, Likeness};
use crate::format::read::quotes::{self, DELIMITERS};
use crate::format::read::roles::{self, Roles};

/// Separators that also turn up in free text. They make a table only with a header or `--column`.
const WEAK_DELIMITERS: [u8; 7] = *b" :/~^=&";

pub(in crate::format::read) enum Detection {
    /// The line holds a puzzle, and shows where the rest will be.
    Found(Layout),
    /// The line holds a full grid in this layout, but may be a row that has lost its puzzle.
    Tentative(Layout),
    /// The line is data, but no puzzle.
    Damaged(Flaw),
    /// The line is a title of some kind.
    Nothing,
}

/// `header` is the last title before `line`.
pub(in crate::format::read) fn detect(
    line: &[u8],
    header: Option<&[u8]>,
    options: &Options,
) -> Detection {
    if let [b':', a, b, c, d, b':' | b'-', ..] = line
        && [a, b, c, d].iter().all(|byte| byte.is_ascii_digit())
    {
        return Detection::Damaged(Flaw::Hodoku);
    }
    let mut splits: Vec<Split<'_>> =
        DELIMITERS.iter().filter_map(|&delimiter| Split::new(line, header, delimiter)).collect();
    let weak = WEAK_DELIMITERS.iter().filter_map(|&delimiter| Split::new(line, header, delimiter));
    splits.extend(weak.filter(|split| options.column.is_some() || split.names_a_puzzle()));
    let (_, words) = loose::words(line);

    // The first reading that finds a sound board wins, even if that board is only the solution.
    let shape = if let Some(split) =
        splits.iter().find(|split| split.likenesses.iter().any(|likeness| likeness.is_sound()))
    {
        split.one_column(options)
    } else if words.iter().any(|likeness| likeness.is_sound()) {
        loose_shape(&words, header, options)
    } else if let Some(shape) = splits.iter().find_map(|split| split.spread_out(options)) {
        shape
    } else if Likeness::of(line).is_sound() {
        loose_shape(&[], header, options)
    } else if let Some(split) = splits.iter().find(|split| split.is_data()) {
        split.one_column(options)
    } else if resembles_a_puzzle(line, &words) {
        loose_shape(&[], header, options)
    } else {
        return Detection::Nothing;
    };

    let (shape, tentative) = match shape {
        Ok(found) => found,
        Err(flaw) => return Detection::Damaged(flaw),
    };
    let layout = Layout { shape, header: header.map(Vec::from), options: options.clone() };
    match layout.parse(0, line, &mut Vec::new()) {
        None => Detection::Nothing,
        Some(record) => match record.flaw() {
            Some(flaw) => Detection::Damaged(flaw.clone()),
            None if tentative => Detection::Tentative(layout),
            None => Detection::Found(layout),
        },
    }
}

/// Whether a title has the fields of a header that names its puzzles.
pub(in crate::format::read) fn names_its_puzzles(title: &[u8]) -> bool {
    DELIMITERS.iter().any(|&delimiter| {
        let names = names(title, delimiter);
        names.len() > 1 && names.iter().any(|name| roles::is_puzzle_name(name))
    })
}

/// Whether `title` has the fields of `row`, with a number where the row has one. Names are words,
/// unless they just count the columns.
pub(in crate::format::read) fn is_row_like(title: &[u8], row: &[u8]) -> bool {
    let is_number = |field: &String| {
        field.starts_with(|c: char| c.is_ascii_digit())
            && field.len() < 20
            && field.parse::<f64>().is_ok()
    };
    !names_its_puzzles(title)
        && DELIMITERS.iter().any(|&delimiter| {
            let (title, row) = (names(title, delimiter), names(row, delimiter));
            let counts_columns = title
                .iter()
                .skip_while(|name| name.is_empty())
                .zip(0..)
                .all(|(name, number)| name.parse() == Ok(number));
            title.len() == row.len()
                && row.len() > 1
                && !counts_columns
                && title.iter().zip(&row).any(|(a, b)| is_number(a) && is_number(b))
        })
}

/// A shape, and whether it is tentative.
type Reading = Result<(Shape, bool), Flaw>;

fn loose_shape(words: &[Likeness], header: Option<&[u8]>, options: &Options) -> Reading {
    let names = header.map(|header| names(header, b',')).unwrap_or_default();
    if let Some(column) =
        options.column.as_ref().filter(|column| column.position(&names) != Some(0))
    {
        return Err(column.not_among(&names));
    }
    let has_solution = Roles::assign(words, &[], None).is_ok_and(|roles| roles.solution.is_some());
    Ok((Shape::Loose { has_solution }, false))
}

/// Whether a line with no sound board is a damaged puzzle, and so must not pass for a title.
fn resembles_a_puzzle(line: &[u8], words: &[Likeness]) -> bool {
    let cells = line.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count();
    let letters = line.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    // A row of a grid has at most a few cells too many; a piece of a puzzle line has no spaces.
    let is_fragment = line.split(u8::is_ascii_whitespace).any(|word| {
        word.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count() * 10
            >= word.len().max(15) * 9
            && word.iter().any(u8::is_ascii_digit)
            && word.len() * 2 > line.len()
    });
    let is_spread =
        cells >= field::LONG_RUN && letters * 4 <= cells && line.iter().any(u8::is_ascii_digit);
    let has_long_piece = line
        .split(|byte| !byte.is_ascii_digit() && *byte != b'.')
        .any(|run| run.len() >= field::SHORT_RUN && run.iter().any(u8::is_ascii_digit));
    (is_fragment
        || has_long_piece
        || is_spread
        || words.iter().any(|&word| word != Likeness::Other))
        && !counts_up(line)
}

/// Like `0,1,2,…`, the header that pandas gives to unnamed columns.
fn counts_up(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let numbers: Vec<u64> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    numbers.len() > 10 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}

fn names(header: &[u8], delimiter: u8) -> Vec<String> {
    let mut fields = Vec::new();
    quotes::split(header, delimiter, &mut fields);
    fields.iter().map(|field| quotes::unquote(field).trim().to_owned()).collect()
}

/// A line as one delimiter divides it.
struct Split<'a> {
    delimiter: u8,
    fields: Vec<&'a [u8]>,
    likenesses: Vec<Likeness>,
    names: Vec<String>,
}

impl<'a> Split<'a> {
    fn new(line: &'a [u8], header: Option<&[u8]>, delimiter: u8) -> Option<Self> {
        let mut fields = Vec::new();
        quotes::split(line, delimiter, &mut fields);
        let mut names = header.map(|header| names(header, delimiter)).unwrap_or_default();
        // A title is a header if it has the row's fields, give or take a trailing delimiter.
        let used = |count: usize, last_is_empty: bool| count - usize::from(last_is_empty)..=count;
        let (ours, theirs) = (
            used(fields.len(), line.last() == Some(&delimiter)),
            used(names.len(), names.last().is_some_and(String::is_empty)),
        );
        let is_ragged_table = delimiter != b' '
            && names.len() > fields.len()
            && names.iter().any(|name| roles::is_puzzle_name(name));
        if !(ours.start() <= theirs.end() && theirs.start() <= ours.end() || is_ragged_table)
            || names.len() < 2
        {
            names.clear();
        }
        let likenesses = fields.iter().map(|field| Likeness::of(field)).collect();
        (fields.len() > 1 || !names.is_empty()).then_some(Self {
            delimiter,
            fields,
            likenesses,
            names,
        })
    }

    fn names_a_puzzle(&self) -> bool {
        self.names
            .iter()
            .zip(&self.likenesses)
            .any(|(name, likeness)| roles::is_puzzle_name(name) && *likeness != Likeness::Other)
    }

    /// Whether this is a row of a table, though no board in it is sound.
    fn is_data(&self) -> bool {
        let is_name = |field: &&[u8]| roles::is_puzzle_name(&quotes::unquote(field));
        let under_header = self.names.len() == self.fields.len()
            && self.names.iter().any(|name| roles::is_puzzle_name(name));
        let has_number = self.fields.iter().any(|field| field.iter().any(u8::is_ascii_digit));
        self.likenesses.iter().any(|&likeness| likeness != Likeness::Other)
            || (under_header && has_number && !self.fields.iter().any(is_name))
    }

    fn one_column(&self, options: &Options) -> Reading {
        let mut likenesses = self.likenesses.clone();
        likenesses.resize(likenesses.len().max(self.names.len()), Likeness::Other);
        let roles = Roles::assign(&likenesses, &self.names, options.column.as_ref())?;
        // With no header to vouch for so many fields, two puzzles are two rows run together.
        if self.names.is_empty()
            && options.column.is_none()
            && super::has_two_puzzles(&self.fields.join(&b','))
        {
            return Err(Flaw::RunTogether);
        }
        let table = self.table(
            roles.puzzle..roles.puzzle + 1,
            roles.solution.map(|index| index..index + 1),
            options,
        );
        Ok((table, roles.tentative))
    }

    /// A board with a field for each cell or for each row, and perhaps its solution beside it.
    fn spread_out(&self, options: &Options) -> Option<Reading> {
        [81, 9].into_iter().find_map(|count| {
            let mut run = self.longest_run(81 / count).filter(|run| {
                run.len() >= count
                    && self.fields[run.clone()].iter().any(|field| !field::bare(field).is_empty())
            })?;
            if let Some(column) = &options.column {
                match column
                    .position(&self.names)
                    .filter(|first| run.contains(first) && first + count <= run.end)
                {
                    Some(first) => run = first..first + count * ((run.end - first) / count).min(2),
                    None => return Some(Err(column.not_among(&self.names))),
                }
            }
            self.trim(&mut run, count);
            let mut puzzle = run.start..run.start + count;
            let mut solution = (run.len() == 2 * count).then_some(puzzle.end..run.end);
            let is_full = |columns: &Range<usize>| {
                Likeness::of(&self.fields[columns.clone()].join(&b' ')) == Likeness::Full
            };
            if let Some(second) = solution
                .as_mut()
                .filter(|second| options.column.is_none() && is_full(&puzzle) && !is_full(second))
            {
                std::mem::swap(&mut puzzle, second);
            }
            Some(match run.len() == count || solution.is_some() {
                true => Ok((self.table(puzzle, solution, options), false)),
                false => Err(Flaw::UnclearCells(run.len())),
            })
        })
    }

    /// The longest run of fields that hold `size` cells each. A lone cell may be empty.
    fn longest_run(&self, size: usize) -> Option<Range<usize>> {
        let fits = |field: &&[u8]| {
            let cells = field::part_of_board(field);
            (cells.len() == size || (size == 1 && cells.is_empty()))
                && cells.iter().all(|&byte| field::is_cell(byte))
        };
        let mut start = 0;
        let runs = self.fields.split(|field| !fits(field)).map(|run| {
            let range = start..start + run.len();
            start = range.end + 1;
            range
        });
        runs.max_by_key(Range::len)
    }

    /// Drops fields that only look like cells from the ends of a run that is too long: those whose
    /// name has no number in it, and empty ones where the cells have a mark for a blank.
    fn trim(&self, run: &mut Range<usize>, count: usize) {
        let has_mark = self.fields[run.clone()]
            .iter()
            .any(|field| matches!(field::bare(field), [b'0' | b'.']));
        let is_other = |index: usize| match self.names.get(index) {
            Some(name) => !name.contains(|c: char| c.is_ascii_digit()),
            None => has_mark && self.fields[index].trim_ascii().is_empty(),
        };
        while run.len() > count && is_other(run.start) {
            run.start += 1;
        }
        while run.len() > count && is_other(run.end - 1) {
            run.end -= 1;
        }
    }

    fn table(
        &self,
        puzzle: Range<usize>,
        solution: Option<Range<usize>>,
        options: &Options,
    ) -> Shape {
        let is_named = self.names.get(puzzle.start).is_some_and(|name| roles::is_puzzle_name(name));
        let is_certain = is_named || options.column.is_some();
        Shape::Table(Table {
            delimiter: self.delimiter,
            names: self.names.clone(),
            width: if self.names.is_empty() || puzzle.len() > 1 {
                self.fields.len()
            } else {
                self.names.len()
            },
            puzzle,
            solution,
            is_certain,
        })
    }
}
