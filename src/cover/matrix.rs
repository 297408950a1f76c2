//! Items and options.

use std::fmt::{self, Write};
use std::ops::Range;

/// The limit on the items of all options together. It keeps the index of every link within 32 bits.
const MAX_ENTRIES: usize = 100_000_000;

/// An item of the [`Matrix`] that made it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Item(u32);

impl Item {
    /// This secondary item with a color. Options that agree on the color may share the item.
    pub fn colored(self, color: u32) -> Entry {
        Entry { item: self, color: Some(color) }
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An item as an option holds it: [colored](Item::colored), or plain by `From`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Entry {
    pub(super) item: Item,
    pub(super) color: Option<u32>,
}

impl From<Item> for Entry {
    fn from(item: Item) -> Self {
        Self { item, color: None }
    }
}

/// Why an option is refused.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatrixError {
    /// The option holds the item of this name twice.
    #[error("item {0:?} is repeated in this option")]
    RepeatedItem(String),
    /// The option gives a color to the primary item of this name.
    #[error("item {0:?} is primary, and only a secondary item can have a color")]
    ColoredPrimary(String),
    /// The option holds an item that this matrix does not have.
    #[error("an item of this option belongs to another matrix")]
    ForeignItem,
    /// The options would hold more than 100 million items between them.
    #[error("the options hold more than the limit of {MAX_ENTRIES} items between them")]
    TooLarge,
}

/// An exact cover problem, in which each option stands for a choice of type `T`.
///
/// ```
/// use gridmill::cover::Matrix;
///
/// let mut matrix = Matrix::new();
/// let [hat, coat] = ["hat", "coat"].map(|name| matrix.add_primary(name));
/// let shade = matrix.add_secondary("shade");
/// matrix.add_option("red hat", [hat.into(), shade.colored(0)])?;
/// matrix.add_option("blue hat", [hat.into(), shade.colored(1)])?;
/// matrix.add_option("blue coat", [coat.into(), shade.colored(1)])?;
///
/// let covers: Vec<_> = matrix.covers().collect();
/// assert_eq!(covers, [[1, 2]]);
/// assert_eq!(matrix.chosen(&covers[0]), [&"blue hat", &"blue coat"]);
/// # Ok::<(), gridmill::cover::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matrix<T> {
    pub(super) table: Table,
    choices: Vec<T>,
    /// All names in one string, since a Sudoku would otherwise spend its time allocating them.
    names: String,
    name_spans: Vec<Range<usize>>,
    /// Which items the option that is being added holds.
    is_held: Vec<bool>,
}

/// All that a search needs of a matrix.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) is_primary: Vec<bool>,
    pub(super) entries: Vec<Entry>,
    /// Where each option's entries start, and where the last one's end.
    pub(super) bounds: Vec<u32>,
}

impl Table {
    pub(super) fn primary_items(&self) -> impl Iterator<Item = usize> {
        (0..self.is_primary.len()).filter(|&item| self.is_primary[item])
    }

    pub(super) fn options(&self) -> impl ExactSizeIterator<Item = &[Entry]> {
        self.bounds.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }
}

impl<T> Default for Matrix<T> {
    fn default() -> Self {
        Self {
            table: Table { is_primary: Vec::new(), entries: Vec::new(), bounds: vec![0] },
            choices: Vec::new(),
            names: String::new(),
            name_spans: Vec::new(),
            is_held: Vec::new(),
        }
    }
}

impl<T> Matrix<T> {
    /// A matrix with no item. Its one cover is empty.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item that a cover holds exactly once. Its name is for people to read.
    pub fn add_primary(&mut self, name: impl fmt::Display) -> Item {
        self.add_item(name, true)
    }

    /// Adds an item that a cover holds at most once, or in one color.
    pub fn add_secondary(&mut self, name: impl fmt::Display) -> Item {
        self.add_item(name, false)
    }

    /// Adds an option, and gives its index. A refused option leaves the matrix as it was.
    ///
    /// Equal options stay distinct. An option with no primary item is in no cover.
    pub fn add_option(
        &mut self,
        choice: T,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
    ) -> Result<usize, MatrixError> {
        let start = self.table.entries.len();
        let added = entries.into_iter().try_for_each(|entry| self.add_entry(entry.into()));
        for entry in &self.table.entries[start..] {
            self.is_held[entry.item.index()] = false;
        }
        added.inspect_err(|_| self.table.entries.truncate(start))?;
        self.table.bounds.push(self.table.entries.len() as u32);
        self.choices.push(choice);
        Ok(self.choices.len() - 1)
    }

    /// An item's name.
    ///
    /// # Panics
    ///
    /// If this matrix has no such item.
    pub fn name(&self, item: Item) -> &str {
        &self.names[self.name_spans[item.index()].clone()]
    }

    /// What each option stands for, by index.
    pub fn choices(&self) -> &[T] {
        &self.choices
    }

    /// What the options of a cover stand for.
    ///
    /// # Panics
    ///
    /// If this matrix has no such option.
    pub fn chosen(&self, cover: &[usize]) -> Vec<&T> {
        cover.iter().map(|&option| &self.choices[option]).collect()
    }

    fn add_item(&mut self, name: impl fmt::Display, is_primary: bool) -> Item {
        let index = i32::try_from(self.is_held.len()).expect("2^31 items do not fit in memory");
        let start = self.names.len();
        write!(self.names, "{name}").expect("a string takes any text");
        self.name_spans.push(start..self.names.len());
        self.table.is_primary.push(is_primary);
        self.is_held.push(false);
        Item(index.unsigned_abs())
    }

    fn add_entry(&mut self, entry: Entry) -> Result<(), MatrixError> {
        let index = entry.item.index();
        match self.is_held.get(index) {
            None => Err(MatrixError::ForeignItem),
            Some(true) => Err(MatrixError::RepeatedItem(self.name(entry.item).into())),
            _ if entry.color.is_some() && self.table.is_primary[index] => {
                Err(MatrixError::ColoredPrimary(self.name(entry.item).into()))
            }
            _ if self.table.entries.len() == MAX_ENTRIES => Err(MatrixError::TooLarge),
            _ => {
                self.is_held[index] = true;
                self.table.entries.push(entry);
                Ok(())
            }
        }
    }
}
