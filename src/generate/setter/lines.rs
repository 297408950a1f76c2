//! Thermometers and arrows. No two share a cell, and none crosses a line.

use crate::board::{Grid, Key, Rule, Variant};
use crate::generate::random::Stream;
use crate::shuffle::below;

/// The most cells of a line, with its bulb. The fewest are three.
const LONGEST_THERMOMETER: usize = 6;
const LONGEST_ARROW: usize = 5;
const TRIES_FOR_A_CELL: usize = 6;

/// The lines that `variant` calls for, unless one kind has found no place.
pub(super) fn draw(grid: &Grid, variant: Variant, rng: &mut Stream) -> Option<Vec<Rule>> {
    let kinds = [(Variant::THERMO, Key::Thermometer), (Variant::ARROW, Key::Arrow)];
    let keys = Vec::from_iter(
        kinds.into_iter().filter(|(name, _)| variant.has(*name)).map(|(_, key)| key),
    );
    let (cells, mut lines) = (grid.cells().len(), Vec::<Rule>::new());
    for &key in &keys {
        // Together they cover nearly half of the grid.
        let (before, wanted) = (lines.len(), cells.div_ceil(9 * keys.len()));
        for attempt in 0..TRIES_FOR_A_CELL * cells {
            // Long ones are rarer, so they get the first tries.
            let fewest = if attempt < cells && grid.shape().size() > 6 { 4 } else { 3 };
            let line = walk(grid, key, &lines, rng).filter(|line| line.len() >= fewest);
            let bulb = |line: &[u8]| if key == Key::Arrow { vec![line[0]] } else { Vec::new() };
            lines.extend(line.map(|line| Rule { others: bulb(&line), ..Rule::new(key, line, 0) }));
            if lines.len() - before == wanted {
                break;
            }
        }
        (lines.len() > before).then_some(())?;
    }
    Some(lines)
}

/// From a random bulb, for as long as the digits allow.
fn walk(grid: &Grid, key: Key, others: &[Rule], rng: &mut Stream) -> Option<Vec<u8>> {
    let (size, digit) = (grid.shape().size() as i32, |cell: u8| grid.cells()[usize::from(cell)]);
    let is_free = |cell: &u8| others.iter().all(|other| !other.cells.contains(cell));
    let mut line = vec![Some(below(rng, grid.cells().len()) as u8).filter(is_free)?];
    let (longest, mut left) =
        (if key == Key::Arrow { LONGEST_ARROW } else { LONGEST_THERMOMETER }, digit(line[0]));
    while line.len() < longest {
        let last = line[line.len() - 1];
        let (row, column) = (i32::from(last) / size, i32::from(last) % size);
        let at = |(row, column): (i32, i32)| (row * size + column) as u8;
        let has_step = |ends: [u8; 2]| {
            let mut steps = others
                .iter()
                .map(|other| &other.cells)
                .chain([&line])
                .flat_map(|cells| cells.windows(2));
            steps.any(|step| ends.contains(&step[0]) && ends.contains(&step[1]))
        };
        let may_follow = |&(r, c): &(i32, i32)| {
            let next = at((r, c));
            let fits = if key == Key::Arrow {
                digit(next) <= left
            } else {
                (1..=size / 3 + 1).contains(&(i32::from(digit(next)) - i32::from(digit(last))))
            };
            // A sharp turn would leave it unclear which way the line goes.
            let is_sharp = line.len() > 1 && {
                let before = i32::from(line[line.len() - 2]);
                (before / size - r).abs() + (before % size - c).abs() == 1
            };
            fits && !is_sharp
                && !line.contains(&next)
                && is_free(&next)
                && (r == row || c == column || !has_step([at((r, column)), at((row, c))]))
        };
        let around =
            (row - 1..=row + 1).flat_map(|r| (column - 1..=column + 1).map(move |c| (r, c)));
        let inside = around.filter(|(r, c)| (0..size).contains(r) && (0..size).contains(c));
        let options = Vec::from_iter(inside.filter(may_follow).map(at));
        let Some(&next) = options.get(below(rng, options.len())) else { break };
        left = left.saturating_sub(digit(next));
        line.push(next);
    }
    (key != Key::Arrow || left == 0).then_some(line)
}
