//! The twelve pentominoes on a board of 60 squares.

use std::collections::BTreeSet;
use std::fmt;

use super::{Item, Matrix, MatrixError, Problem};

/// Each piece's letter, and its rows.
const PIECES: [(char, &str); 12] = [
    ('F', ".## ##. .#."),
    ('I', "#####"),
    ('L', "#### #..."),
    ('N', "##.. .###"),
    ('P', "### ##."),
    ('T', "### .#. .#."),
    ('U', "#.# ###"),
    ('V', "#.. #.. ###"),
    ('W', "#.. ##. .##"),
    ('X', ".#. ### .#."),
    ('Y', "#### .#.."),
    ('Z', "##. .#. .##"),
];

/// A row and a column.
type Square = (usize, usize);

/// The ways to tile a board with the twelve pentominoes, distinct under turning and flipping the
/// board. [`Tiling::images`] gives the rest.
///
/// ```
/// use gridmill::cover::{Pentominoes, Problem};
///
/// let tilings: Vec<_> = Pentominoes::new(3, 20).unwrap().solutions()?.collect();
/// assert_eq!(tilings.len(), 2);
/// assert_eq!(tilings[0].images().count(), 4);
/// assert_eq!(tilings[0].piece(0, 0), Some('U'));
/// println!("{}", tilings[0]);
/// # Ok::<(), gridmill::cover::MatrixError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Pentominoes {
    rows: usize,
    columns: usize,
}

/// A pentomino in a place on the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Placement {
    /// The piece's letter: one of `FILNPTUVWXYZ`.
    pub piece: char,
    /// Its squares as `(row, column)`, in reading order.
    pub squares: [(usize, usize); 5],
}

/// A board covered by the twelve pentominoes. It prints as rows of letters, with `.` in a hole.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Tiling {
    board: Pentominoes,
    /// In reading order.
    pieces: Vec<Option<char>>,
}

/// One of the eight ways to turn and flip a rectangle.
#[derive(Clone, Copy)]
struct Motion(u8);

impl Motion {
    /// The identity comes first, and the four that swap rows with columns come last.
    fn first(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count as u8).map(Self)
    }

    /// Where a square of a rectangle of `rows` and `columns` goes.
    fn apply(self, (row, column): Square, (rows, columns): Square) -> Square {
        let row = if self.0 & 1 == 0 { row } else { rows - 1 - row };
        let column = if self.0 & 2 == 0 { column } else { columns - 1 - column };
        if self.0 & 4 == 0 { (row, column) } else { (column, row) }
    }

    fn apply_to_all(self, squares: [Square; 5], rectangle: Square) -> [Square; 5] {
        let mut moved = squares.map(|square| self.apply(square, rectangle));
        moved.sort_unstable();
        moved
    }
}

/// The different ways that a piece can lie against the top and left edges.
fn orientations(picture: &str) -> BTreeSet<[Square; 5]> {
    let rows: Vec<_> = picture.split(' ').collect();
    let squares = rows
        .iter()
        .enumerate()
        .flat_map(|(row, marks)| marks.match_indices('#').map(move |(column, _)| (row, column)));
    let squares = squares.collect::<Vec<_>>().try_into().expect("a piece has five squares");
    Motion::first(8)
        .map(|motion| motion.apply_to_all(squares, (rows.len(), rows[0].len())))
        .collect()
}

impl Pentominoes {
    /// The problem for 3x20, 4x15, 5x12 or 6x10, either way round, or for 8x8 with a 2x2 hole in
    /// the middle. No other board has a tiling.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let sides = (rows.min(columns), rows.max(columns));
        matches!(sides, (3, 20) | (4, 15) | (5, 12) | (6, 10) | (8, 8))
            .then_some(Self { rows, columns })
    }

    /// The number of images that each tiling has, itself included: 4, or 8 on the square board.
    pub fn symmetries(self) -> usize {
        if self.rows == self.columns { 8 } else { 4 }
    }

    fn size(self) -> Square {
        (self.rows, self.columns)
    }

    fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column)))
    }

    fn index(self, (row, column): Square) -> usize {
        row * self.columns + column
    }

    fn has(self, (row, column): Square) -> bool {
        let is_hole = self.rows == self.columns && matches!((row, column), (3 | 4, 3 | 4));
        row < self.rows && column < self.columns && !is_hole
    }

    fn placements(self, picture: &str) -> impl Iterator<Item = [Square; 5]> {
        let everywhere = move |shape: [Square; 5]| {
            self.squares()
                .map(move |(top, left)| shape.map(|(row, column)| (top + row, left + column)))
        };
        let placements = orientations(picture).into_iter().flat_map(everywhere);
        placements.filter(move |squares| squares.iter().all(|&square| self.has(square)))
    }
}

impl Problem for Pentominoes {
    type Choice = Placement;
    type Solution = Tiling;

    /// Allows only one of a tiling's images: the one in which the X piece comes earliest. If a
    /// symmetry leaves X in place, the image in which P comes earlier is allowed. To rule out the
    /// other, that placement of X and the later placement of P share a secondary item.
    fn matrix(&self) -> Result<Matrix<Placement>, MatrixError> {
        let mut matrix = Matrix::new();
        let pieces = PIECES.map(|(letter, _)| matrix.add_primary(letter));
        let mut add_square =
            |(row, column): Square| matrix.add_primary(format_args!("r{}c{}", row + 1, column + 1));
        let square_items: Vec<_> =
            self.squares().map(|square| self.has(square).then(|| add_square(square))).collect();
        let symmetries: Vec<(Motion, Item)> = (Motion::first(self.symmetries()).skip(1))
            .map(|motion| (motion, matrix.add_secondary(format_args!("symmetry{}", motion.0))))
            .collect();

        for ((piece, picture), piece_item) in PIECES.into_iter().zip(pieces) {
            for squares in self.placements(picture) {
                let image = |motion: Motion| motion.apply_to_all(squares, self.size());
                if piece == 'X' && symmetries.iter().any(|&(motion, _)| image(motion) < squares) {
                    continue;
                }
                let ties = symmetries.iter().filter(|&&(motion, _)| match piece {
                    'X' => image(motion) == squares,
                    'P' => image(motion) < squares,
                    _ => false,
                });
                let items = (squares.iter().filter_map(|&square| square_items[self.index(square)]))
                    .chain([piece_item])
                    .chain(ties.map(|&(_, item)| item));
                matrix.add_option(Placement { piece, squares }, items)?;
            }
        }
        Ok(matrix)
    }

    fn solution(&self, chosen: &[&Placement]) -> Tiling {
        let mut pieces = vec![None; self.rows * self.columns];
        for Placement { piece, squares } in chosen {
            squares.iter().for_each(|&square| pieces[self.index(square)] = Some(*piece));
        }
        Tiling { board: *self, pieces }
    }
}

impl Tiling {
    /// The letter of the piece on a square. `None` in the hole, or off the board.
    pub fn piece(&self, row: usize, column: usize) -> Option<char> {
        self.board.has((row, column)).then(|| self.pieces[self.board.index((row, column))])?
    }

    /// This tiling, and then the others that turning and flipping the board make of it.
    pub fn images(&self) -> impl Iterator<Item = Self> + use<'_> {
        let board = self.board;
        Motion::first(board.symmetries()).map(move |motion| {
            let source = |square| self.pieces[board.index(motion.apply(square, board.size()))];
            Self { board, pieces: board.squares().map(source).collect() }
        })
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |row: &[Option<char>]| row.iter().map(|piece| piece.unwrap_or('.')).collect();
        let rows: Vec<String> = self.pieces.chunks(self.board.columns).map(letters).collect();
        f.write_str(&rows.join("\n"))
    }
}
