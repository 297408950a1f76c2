//! The types that the calls on many puzzles take, and the one place where those calls choose the 9x9
//! code.

use super::{Board, Grid, Shape};

/// A [`Board`], or a [`Grid`] of any shape. A slice of grids may mix shapes.
#[expect(private_bounds, reason = "other crates are not to implement it")]
pub trait Puzzle: ByShape {}

impl Puzzle for Board {}

impl Puzzle for Grid {}

pub(crate) trait ByShape: From<Board> + Send + Sized {
    /// For a result of `on_grids`.
    fn from_grid(grid: Grid) -> Self;

    /// A result for each puzzle, in order. Those of 9x9 are worked on as boards, and the others one
    /// shape at a time. Either kind of work may give up with `None`.
    fn by_shape<T>(
        puzzles: &[Self],
        on_boards: impl Fn(&[Board]) -> Option<Vec<T>>,
        on_grids: impl Fn(Shape, &[Grid]) -> Option<Vec<T>>,
    ) -> Option<Vec<T>>;
}

impl ByShape for Board {
    fn from_grid(_: Grid) -> Self {
        unreachable!("boards never go to `on_grids`")
    }

    fn by_shape<T>(
        boards: &[Self],
        on_boards: impl Fn(&[Board]) -> Option<Vec<T>>,
        _: impl Fn(Shape, &[Grid]) -> Option<Vec<T>>,
    ) -> Option<Vec<T>> {
        on_boards(boards)
    }
}

impl ByShape for Grid {
    fn from_grid(grid: Grid) -> Self {
        grid
    }

    fn by_shape<T>(
        grids: &[Self],
        on_boards: impl Fn(&[Board]) -> Option<Vec<T>>,
        on_grids: impl Fn(Shape, &[Grid]) -> Option<Vec<T>>,
    ) -> Option<Vec<T>> {
        let work = |shape: Shape, grids: &[Grid]| match shape {
            Shape::CLASSIC => {
                on_boards(&grids.iter().filter_map(Grid::to_board).collect::<Vec<_>>())
            }
            _ => on_grids(shape, grids),
        };
        if let Some(shape) = grids.first().map(Grid::shape)
            && grids.iter().all(|grid| grid.shape() == shape)
        {
            return work(shape, grids);
        }
        let mut results: Vec<Option<T>> = grids.iter().map(|_| None).collect();
        for shape in Shape::all() {
            let own = grids.iter().enumerate().filter(|(_, grid)| grid.shape() == shape);
            let (places, own): (Vec<usize>, Vec<Grid>) =
                own.map(|(at, grid)| (at, grid.clone())).unzip();
            if !own.is_empty() {
                for (place, result) in places.into_iter().zip(work(shape, &own)?) {
                    results[place] = Some(result);
                }
            }
        }
        results.into_iter().collect()
    }
}
