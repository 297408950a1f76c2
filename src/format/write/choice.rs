//! The choice of an output's columns.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// The columns of an output, in order. They are parsed from a list with commas between its items.
///
/// | Item | Writes |
/// | --- | --- |
/// | `NAME` | a column of the job, or a field of the input |
/// | `NAME=COLUMN` | the same, under another name |
/// | `NAME:=TEXT` | the same text in every row |
///
/// ```
/// use gridmill::Generator;
/// use gridmill::batch::{Job, Output};
///
/// let mut csv = Vec::new();
/// Job::generate(Generator::new(1), 1)
///     .columns("source:=mine,index,question=puzzle".parse()?)
///     .run(Output::Stream(&mut csv), |_| {})?;
/// assert!(csv.starts_with(b"source,index,question\nmine,0,"));
/// # Ok::<(), gridmill::batch::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Columns(pub(super) Vec<(String, Wanted)>);

#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) enum Wanted {
    Column(String),
    Text(String),
}

impl Columns {
    /// Whether one of them is the column or the field of this name.
    pub(crate) fn takes(&self, name: &str) -> bool {
        self.0.iter().any(|(_, wanted)| matches!(wanted, Wanted::Column(own) if own == name))
    }
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut columns: Vec<(String, Wanted)> = Vec::new();
        for item in text.split(',') {
            let (name, value) = item.split_once('=').unwrap_or((item, item));
            let (name, content) = match name.strip_suffix(':').filter(|_| item.contains('=')) {
                Some(name) => (name.trim(), Wanted::Text(value.into())),
                None => (name.trim(), Wanted::Column(value.trim().into())),
            };
            if name.is_empty() {
                return Err(Error::unworkable("a column is NAME, NAME=COLUMN or NAME:=TEXT"));
            }
            if columns.iter().any(|(taken, _)| taken == name) {
                return Err(Error::unworkable(format!("two columns are called {name:?}")));
            }
            columns.push((name.into(), content));
        }
        Ok(Self(columns))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.0.iter().map(|(name, content)| match content {
            Wanted::Column(column) if column == name => name.clone(),
            Wanted::Column(column) => format!("{name}={column}"),
            Wanted::Text(text) => format!("{name}:={text}"),
        });
        f.write_str(&items.collect::<Vec<_>>().join(","))
    }
}
