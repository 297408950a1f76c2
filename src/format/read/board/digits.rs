//! Which digit each mark of a board stands for, and which mark is its blank.

use super::marks::Mark;
use super::notation::{Notation, Zero};
use crate::board::{BLANK_MARKS, Grid, Shape};
use crate::format::{Flaw, Place};

impl Notation {
    /// `stated` are the boxes that the record gives.
    pub(crate) fn of_marks(&self, marks: &[Mark], stated: Option<Shape>) -> Result<Grid, Flaw> {
        let mut grid = Grid::empty(self.shape_of(marks.len(), stated)?);
        let size = grid.shape().size();
        let is_letter = |mark: &Mark| matches!(mark, Mark::Sign(sign) if sign.is_ascii_alphabetic() && !mark.is_blank());
        let starts_at_a = size != 9
            && !marks.iter().any(|mark| matches!(mark, Mark::Number(1.0..)))
            && marks.iter().any(is_letter);
        let value = |mark: Mark| match mark {
            Mark::Number(number) if f32::from(number as u8) == number => Some(number as usize),
            Mark::Sign(sign) => {
                (sign.to_digit(36)? as usize).checked_sub(if starts_at_a { 9 } else { 0 })
            }
            _ => None,
        };
        let has_largest = marks.iter().any(|&mark| value(mark) == Some(size));
        let shows_zero = self.symbols.is_none()
            && !has_largest
            && !starts_at_a
            && are_zeros_digits(marks, grid.shape());
        let starts_at_zero = match self.zero {
            Zero::AlwaysAtSize(own) if own == size => !starts_at_a,
            _ if shows_zero && (size <= 9 || self.zero == Zero::Never) => {
                return Err(Flaw::DigitsFromZero(size));
            }
            _ => shows_zero,
        };
        let digit = |mark: Mark| match &self.symbols {
            Some(symbols) => symbols.digit(mark).map(usize::from),
            None => value(mark)
                .map(|it| it + usize::from(starts_at_zero))
                .filter(|it| (1..=size).contains(it)),
        };
        // A board keeps to one blank: an `x` among dots is far likelier a damaged digit.
        let sign_of = |mark| match mark {
            Mark::Sign(sign) => sign,
            Mark::Number(number) if number != 0.0 => '#',
            _ => '.',
        };
        let is_blank =
            |blank| marks.iter().any(|&mark| sign_of(mark) == blank && digit(mark).is_none());
        let blank = BLANK_MARKS.into_iter().find(|&blank| is_blank(blank));
        for (index, (cell, &mark)) in grid.cells_mut().iter_mut().zip(marks).enumerate() {
            let Some(digit) = digit(mark).or((Some(sign_of(mark)) == blank).then_some(0)) else {
                let ones = marks.iter().filter(|&&mark| mark == Mark::Number(1.0)).count();
                return Err(match mark {
                    Mark::Number(10.0) if size == 9 && ones > 18 && blank.is_none() => {
                        Flaw::DigitsFromTwo
                    }
                    Mark::Sign(sign) => {
                        Flaw::Character { cell: Place { index, size }, found: format!("{sign:?}") }
                    }
                    _ => Flaw::Character { cell: Place { index, size }, found: mark.to_string() },
                });
            };
            *cell = digit as u8;
        }
        Ok(grid)
    }
}

/// Whether the zeros are placed like a digit, with no two in a unit, and the blanks are written
/// otherwise. Large grids often start at 0, so less is needed to show it.
fn are_zeros_digits(marks: &[Mark], shape: Shape) -> bool {
    let is_zero: Vec<u8> = marks.iter().map(|&mark| (mark == Mark::Number(0.0)).into()).collect();
    let zeros = is_zero.iter().filter(|&&is_zero| is_zero == 1).count();
    let others = marks.iter().filter(|mark| mark.is_blank()).count() - zeros;
    let are_few =
        if shape.size() > 9 { others > 0 || zeros == shape.size() } else { zeros < others };
    zeros > 0
        && are_few
        && Grid::from_cells(shape, &is_zero).is_ok_and(|zeros| zeros.conflicts().next().is_none())
}
