//! Knuth's DLX text format.

use std::collections::HashMap;

use super::matrix::{Entry, Item, Matrix};

const MAX_ITEMS: usize = 10_000_000;

/// A longer name is cut short in a message.
const SHOWN_CHARS: usize = 60;

/// Why a text is not an exact cover problem.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct DlxError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong, for people to read.
    pub reason: String,
}

impl Matrix<String> {
    /// Reads Knuth's DLX format. Each option stands for its own text.
    ///
    /// A line that starts with `|` is a comment. The first other line names the primary items
    /// and, after a `|`, any secondary items. Each later line is an option, in which `item:c`
    /// gives an item the color `c`. There may be 10 million items, with names of any length.
    ///
    /// `warn` gets the line of each option that can be in no cover, and the reason.
    ///
    /// ```
    /// use gridmill::cover::Matrix;
    ///
    /// let text = "| two tasks on one day\nwash dry | day\nwash day:mon\ndry day:tue\ndry day:mon";
    /// let matrix = Matrix::from_dlx(text, |line, warning| eprintln!("{line}: {warning}"))?;
    /// let cover = matrix.covers().next().unwrap();
    /// assert_eq!(matrix.chosen(&cover), ["wash day:mon", "dry day:mon"]);
    ///
    /// assert_eq!(Matrix::from_dlx("a b\na\nc\n", |_, _| {}).unwrap_err().line, 3);
    /// # Ok::<(), gridmill::cover::DlxError>(())
    /// ```
    pub fn from_dlx(text: &str, mut warn: impl FnMut(usize, &str)) -> Result<Self, DlxError> {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
        let mut lines =
            lines.filter(|(content, _)| !content.is_empty() && !content.starts_with('|'));
        let Some((header, line)) = lines.next() else {
            let line = text.lines().count().max(1);
            return Err(DlxError { line, reason: "the text ends before any line of items".into() });
        };
        let mut reader = DlxReader { header_line: line, ..DlxReader::default() };
        reader.read_items(header).map_err(|reason| DlxError { line, reason })?;
        for (option, line) in lines {
            if !reader.read_option(option).map_err(|reason| DlxError { line, reason })? {
                warn(line, "this option has no primary item, so it is never chosen");
            }
        }
        Ok(reader.matrix)
    }
}

#[derive(Default)]
struct DlxReader<'a> {
    header_line: usize,
    matrix: Matrix<String>,
    items: HashMap<&'a str, Item>,
    colors: HashMap<&'a str, u32>,
}

impl<'a> DlxReader<'a> {
    fn read_items(&mut self, header: &'a str) -> Result<(), String> {
        if header.contains('\r') {
            return Err(
                "lines end in a carriage return alone; save the text with LF or CRLF".into()
            );
        }
        if header.split_whitespace().filter(|&word| word != "|").nth(MAX_ITEMS).is_some() {
            return Err(format!("there are more than the limit of {MAX_ITEMS} items"));
        }
        let mut is_primary = true;
        for name in header.split_whitespace() {
            if name == "|" {
                if !std::mem::take(&mut is_primary) {
                    return Err("the line of items has a second `|`".into());
                }
                continue;
            }
            if name.contains(char::is_control) {
                return Err(format!("item {} has a control character in its name", quoted(name)));
            }
            if name.contains([':', '|']) {
                return Err(format!(
                    "item {} has `:` or `|` in its name; the `|` before secondary items needs \
                     spaces around it, and multiplicities are not supported",
                    quoted(name)
                ));
            }
            let add = if is_primary { Matrix::add_primary } else { Matrix::add_secondary };
            if self.items.insert(name, add(&mut self.matrix, name)).is_some() {
                return Err(format!("item {} is repeated in the line of items", quoted(name)));
            }
        }
        Ok(())
    }

    /// Adds the option to the matrix, and returns whether it has a primary item.
    fn read_option(&mut self, option: &'a str) -> Result<bool, String> {
        let words: Vec<_> = option.split_whitespace().collect();
        let entries: Vec<_> =
            words.iter().map(|word| self.entry(word)).collect::<Result<_, _>>()?;
        let has_primary =
            entries.iter().any(|entry| self.matrix.table.is_primary[entry.item.index()]);
        self.matrix.add_option(words.join(" "), entries).map_err(|error| error.to_string())?;
        Ok(has_primary)
    }

    fn entry(&mut self, word: &'a str) -> Result<Entry, String> {
        let (name, color) = word.split_once(':').map_or((word, None), |(n, c)| (n, Some(c)));
        let Some(&item) = self.items.get(name) else {
            return Err(match name {
                "|" => "an option cannot hold `|`; a comment needs a line of its own".into(),
                _ => format!(
                    "unknown item {}; the items are named on line {}",
                    quoted(name),
                    self.header_line
                ),
            });
        };
        match color {
            None => Ok(item.into()),
            Some("") => Err(format!("item {} has no color after its `:`", quoted(name))),
            Some(color) if color.contains(':') => {
                Err(format!("item {} has more than one color", quoted(name)))
            }
            Some(color) => {
                let next = self.colors.len() as u32;
                Ok(item.colored(*self.colors.entry(color).or_insert(next)))
            }
        }
    }
}

fn quoted(name: &str) -> String {
    match name.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}...", &name[..end]),
        None => format!("{name:?}"),
    }
}
