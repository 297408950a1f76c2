//! Exact cover with colors, and puzzles that reduce to it.
//!
//! A [`Matrix`] has items, and options that each hold some of the items. A cover is a set of
//! options that holds every primary item once, and every secondary item at most once, unless all
//! that hold it give it the same color.
//!
//! ```
//! use gridmill::cover::{Problem, Queens};
//!
//! let queens = Queens::new(6).unwrap();
//! assert_eq!(queens.solutions()?.next(), Some(vec![1, 3, 5, 0, 2, 4]));
//! assert_eq!(queens.matrix()?.count_covers(), 4);
//! # Ok::<(), gridmill::cover::MatrixError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | state items and options, and list or count their covers | [`Matrix`] |
//! | read Knuth's text format | [`Matrix::from_dlx`] |
//! | add a kind of puzzle | [`Problem`], as [`Pentominoes`] and [`Queens`] do |

mod count;
mod covers;
mod dlx;
mod links;
mod masks;
mod matrix;
mod pentomino;
mod queens;
mod walk;

pub use covers::Covers;
pub use dlx::DlxError;
pub use matrix::{Entry, Item, Matrix, MatrixError};
pub use pentomino::{Pentominoes, Placement, Tiling};
pub use queens::Queens;

/// A puzzle that can be stated as an exact cover.
///
/// ```
/// use gridmill::cover::{Matrix, MatrixError, Problem};
///
/// /// Ways to seat guests in pairs of friends.
/// struct Dinner {
///     guests: usize,
///     friends: Vec<[usize; 2]>,
/// }
///
/// impl Problem for Dinner {
///     type Choice = [usize; 2];
///     type Solution = Vec<[usize; 2]>;
///
///     fn matrix(&self) -> Result<Matrix<[usize; 2]>, MatrixError> {
///         let mut matrix = Matrix::new();
///         let guests: Vec<_> = (0..self.guests).map(|guest| matrix.add_primary(guest)).collect();
///         for &pair in &self.friends {
///             matrix.add_option(pair, pair.map(|guest| guests[guest]))?;
///         }
///         Ok(matrix)
///     }
///
///     fn solution(&self, chosen: &[&[usize; 2]]) -> Self::Solution {
///         chosen.iter().map(|&&pair| pair).collect()
///     }
/// }
///
/// let dinner = Dinner { guests: 4, friends: vec![[0, 1], [1, 2], [2, 3]] };
/// assert_eq!(dinner.solutions()?.collect::<Vec<_>>(), [[[0, 1], [2, 3]]]);
/// # Ok::<(), MatrixError>(())
/// ```
pub trait Problem {
    /// What an option stands for, such as a piece in a place.
    type Choice;
    /// What a cover stands for.
    type Solution;

    /// The items, and an option for each choice.
    fn matrix(&self) -> Result<Matrix<Self::Choice>, MatrixError>;

    /// The solution that a cover's choices make. They come in the order of their options.
    fn solution(&self, chosen: &[&Self::Choice]) -> Self::Solution;

    /// A solution for each cover, found as it is asked for.
    fn solutions(&self) -> Result<impl Iterator<Item = Self::Solution>, MatrixError> {
        let matrix = self.matrix()?;
        Ok(matrix.covers().map(move |cover| self.solution(&matrix.chosen(&cover))))
    }
}
