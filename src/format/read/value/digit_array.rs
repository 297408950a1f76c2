//! 9x9 boards as arrays of digits, spelt as nearly every program writes them: flat or in nine rows,
//! and with or without a space after each comma. They are compared with a pattern, and not parsed.

use std::sync::LazyLock;

use crate::board::{Board, Grid, Shape};

struct Spelling {
    /// The text of the empty board.
    pattern: Vec<u8>,
    /// Where in it the cells are.
    cells: [u16; 81],
}

/// Flat and then nested, each without spaces and then with them.
static SPELLINGS: LazyLock<[[Spelling; 2]; 2]> = LazyLock::new(|| {
    [format!("{:?}", [0; 81]), format!("{:?}", [[0; 9]; 9])]
        .map(|spaced| [spaced.replace(' ', ""), spaced].map(Spelling::new))
});

impl Spelling {
    fn new(pattern: String) -> Self {
        let mut zeros = pattern.match_indices('0').map(|(place, _)| place as u16);
        let cells = std::array::from_fn(|_| zeros.next().unwrap_or_default());
        Self { pattern: pattern.into(), cells }
    }

    /// The spelling of the array that `text` starts with, if it is one of these.
    #[inline]
    fn of(text: &[u8], shape: Shape) -> Option<&'static Self> {
        let (start @ [b'[', ..], Shape::CLASSIC) = (text.first_chunk::<5>()?, shape) else {
            return None;
        };
        let is_nested = usize::from(start[1] == b'[');
        let spelling = &SPELLINGS[is_nested][usize::from(start[3 + is_nested] == b' ')];
        let fits = |(byte, expected): (&u8, &u8)| {
            byte.wrapping_sub(*expected) <= if *expected == b'0' { 9 } else { 0 }
        };
        // With no early exit this is vectorized.
        let pairs = text.get(..spelling.pattern.len())?.iter().zip(&spelling.pattern);
        pairs.fold(true, |all, pair| all & fits(pair)).then_some(spelling)
    }
}

/// The length of such an array, if `text` starts with one.
#[inline]
pub(super) fn length(text: &[u8], shape: Shape) -> Option<usize> {
    Spelling::of(text, shape).map(|spelling| spelling.pattern.len())
}

/// The board, if `text` is such an array and no more.
#[inline]
pub(in crate::format::read) fn digit_array(text: &[u8], shape: Shape) -> Option<Grid> {
    let spelling =
        Spelling::of(text, shape).filter(|spelling| spelling.pattern.len() == text.len())?;
    Some(Board(spelling.cells.map(|place| text[usize::from(place)] - b'0')).into())
}
