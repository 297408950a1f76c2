//! Notices a grid of another size than the one being read, whose rows could pass for titles.

use std::io;

use super::assemble::Assembler;
use super::row::{Line, classify};
use crate::board::Shape;
use crate::format::read::field::is_credible;
use crate::format::read::lines::LineReader;

/// The size of the grid that `first` is the first row of, if that is not `own`, and the bytes of its
/// other lines. Nothing is taken from `ahead`.
pub(in crate::format::read) fn of_other_size(
    first: &[u8],
    ahead: &mut LineReader<'_>,
    own: Shape,
) -> io::Result<Option<(usize, usize)>> {
    if first.iter().any(|&byte| byte.is_ascii_lowercase() && byte != b'x') {
        return Ok(None);
    }
    let is_mark = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-*".contains(byte);
    let words = first.split(|byte| !is_mark(byte)).filter(|word| !word.is_empty());
    let counts = [words.clone().count(), words.map(<[u8]>::len).sum()];
    let Some(shape) =
        counts.into_iter().find_map(Shape::of_size).filter(|shape| shape.size() != own.size())
    else {
        return Ok(None);
    };
    let Line::Row(row) = classify(0, first, false, shape) else { return Ok(None) };
    let (mut grid, mut rows, mut bytes) = (Assembler::new(shape), 1, 0);
    grid.push(row);
    while rows < shape.size() {
        // Between two rows there is a rule or an empty line at most.
        let Some(line) = ahead.peek(bytes)?.filter(|_| bytes < 4 * rows * (first.len() + 1)) else {
            return Ok(None);
        };
        bytes += line.len() + 1;
        match classify(0, line, true, shape) {
            Line::Row(row) => {
                grid.push(row);
                rows += 1;
            }
            Line::Rule => {}
            _ => return Ok(None),
        }
    }
    let is_puzzle =
        grid.finish().iter().any(|record| record.grid().is_some_and(|grid| is_credible(grid, b"")));
    Ok(is_puzzle.then_some((shape.size(), bytes)))
}
