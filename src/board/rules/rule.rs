//! One rule, and the name and the form that f-puzzles gives each kind.

/// How f-puzzles writes the rules of one key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `true`.
    Flag,
    /// A word in the list `negative`.
    Negative,
    /// In a cell's own object.
    InCell,
    /// `{cell}`.
    Cell,
    /// `{cells}`, in no order.
    Area,
    /// `{cells}`, which are two.
    Pair,
    /// `{cells, cloneCells}`.
    Twins,
    /// `{lines}`.
    Lines,
    /// `{cells, lines}`.
    Arrow,
    /// `{cell, value}`, with a cell beside the grid.
    Outside,
}

macro_rules! keys {
    ($($key:ident $name:literal $form:ident,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub(crate) enum Key { $($key),* }

        pub(super) const KEYS: &[(Key, &str, Form)] = &[$((Key::$key, $name, Form::$form)),*];
    };
}

keys! {
    FallingDiagonal "diagonal-" Flag,
    RisingDiagonal "diagonal+" Flag,
    AntiKnight "antiknight" Flag,
    AntiKing "antiking" Flag,
    Disjoint "disjointgroups" Flag,
    NonConsecutive "nonconsecutive" Flag,
    NoOtherRatio "ratio" Negative,
    NoOtherXv "xv" Negative,
    Pencilmarks "givenPencilMarks" InCell,
    Cage "killercage" Area,
    ExtraRegion "extraregion" Area,
    Odd "odd" Cell,
    Even "even" Cell,
    Minimum "minimum" Cell,
    Maximum "maximum" Cell,
    Clone "clone" Twins,
    Quadruple "quadruple" Area,
    Difference "difference" Pair,
    Ratio "ratio" Pair,
    Xv "xv" Pair,
    Arrow "arrow" Arrow,
    ColumnIndexer "columnindexer" Area,
    RowIndexer "rowindexer" Area,
    BoxIndexer "boxindexer" Area,
    Thermometer "thermometer" Lines,
    SlowThermometer "slowthermometer" Lines,
    Palindrome "palindrome" Lines,
    Between "betweenline" Lines,
    Renban "renban" Lines,
    Whispers "whispers" Lines,
    RegionSum "regionsumline" Lines,
    Entropic "entropicline" Lines,
    Modular "modularline" Lines,
    Nabner "nabner" Lines,
    DoubleArrow "doublearrow" Lines,
    Zipper "zipperline" Lines,
    LittleKiller "littlekillersum" Outside,
    Sandwich "sandwichsum" Outside,
    XSum "xsum" Outside,
    Skyscraper "skyscraper" Outside,
}

impl Key {
    /// Whether f-puzzles has a rule of this name.
    #[cfg(feature = "batch")]
    pub(crate) fn is_name(name: &[u8]) -> bool {
        name == b"negative" || KEYS.iter().any(|(_, own, _)| own.as_bytes() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    pub(super) fn form(self) -> Form {
        KEYS[self as usize].2
    }
}

/// A cell is its index in reading order, which fits a byte up to 16x16.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Rule {
    pub(crate) key: Key,
    /// An arrow's start in its bulb is the first. Those of an outside clue start at the clue.
    pub(crate) cells: Vec<u8>,
    /// An arrow's bulb, a clone's other cells, or the digits of a quadruple or of pencilmarks.
    pub(crate) others: Vec<u8>,
    /// A sum, a difference, a ratio or a count. A cage with no sum has 0.
    pub(crate) value: u16,
}

impl Rule {
    pub(crate) fn new(key: Key, cells: Vec<u8>, value: u16) -> Self {
        Self { key, cells, others: Vec::new(), value }
    }
}
