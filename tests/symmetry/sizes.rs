//! Transforms and canonical forms at the sizes other than 9x9.

use std::collections::BTreeSet;

use gridmill::{Generator, Grid, GridTransform, Shape, Transform};

use crate::support::any_size::{Boxes, Random};

/// Each order of `size` lines that keeps every group of `len` together.
fn line_orders(size: usize, len: usize) -> Vec<Vec<usize>> {
    (0..size).fold(vec![vec![]], |orders, place| {
        let longer = orders.iter().flat_map(|order: &Vec<usize>| {
            let fits = |line: &usize| place % len == 0 || line / len == order[place - 1] / len;
            let lines = (0..size).filter(|line| !order.contains(line)).filter(fits);
            lines.map(|line| [&order[..], &[line]].concat()).collect::<Vec<_>>()
        });
        longer.collect()
    })
}

/// The smallest of all layouts, each with its digits numbered as they first appear.
fn smallest_by_brute_force(grid: &Grid) -> Vec<u8> {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let mut steps = vec![(size, 1), (1, size)];
    steps.truncate(if shape.box_rows() == shape.box_columns() { 2 } else { 1 });
    let (mut forms, column_orders) = (Vec::new(), line_orders(size, shape.box_columns()));
    for rows in line_orders(size, shape.box_rows()) {
        for (columns, (down, across)) in
            column_orders.iter().flat_map(|c| steps.iter().map(move |s| (c, s)))
        {
            let mut seen = vec![0];
            let label = |cell: usize| {
                let value = grid.cells()[rows[cell / size] * down + columns[cell % size] * across];
                seen.extend((!seen.contains(&value)).then_some(value));
                seen.iter().position(|&other| other == value).unwrap() as u8
            };
            forms.push((0..size * size).map(label).collect());
        }
    }
    forms.into_iter().min().unwrap()
}

#[test]
fn small_forms_are_those_of_brute_force() {
    let mut random = Random(3);
    for shape in Shape::all().filter(|shape| shape.size() <= 6) {
        for percent in (0..=100).step_by(5) {
            let mut cells = Boxes::of(shape).thinned_grid(percent, &mut random);
            if percent % 10 == 5 {
                cells[random.below(shape.cell_count())] = 1;
            }
            let grid = Grid::from_cells(shape, &cells).unwrap();
            assert_eq!(grid.canonical().unwrap().cells(), smallest_by_brute_force(&grid));
        }
    }
    assert_eq!(Grid::empty(Shape::of_size(8).unwrap()).canonical(), None);
}

/// Up to symmetry there are 2 full grids of 4x4, and 49 of 6x6.
#[test]
fn full_grids_fall_into_the_known_classes() {
    for (size, classes) in [(4, 2), (6, 49)] {
        let start = Grid::parse(
            Shape::of_size(size).unwrap(),
            &format!("{:.<1$}", &"123456"[..size], size * size),
        );
        // Every class has a grid whose lower rows are in the order of their first cells.
        let is_in_order = |grid: &Grid| {
            let first = |row| grid.get(row, 0);
            first(2) < first(3) && (size == 4 || first(2) < first(4) && first(4) < first(5))
        };
        let grids = start.unwrap().solutions().filter(is_in_order);
        let forms: BTreeSet<Grid> = grids.map(|grid| grid.canonical().unwrap()).collect();
        assert_eq!(forms.len(), classes);
    }
}

#[test]
fn transforms_keep_the_rules_and_can_be_undone() {
    for shape in Shape::all() {
        let made =
            Generator::new(1).shape(shape).cuts(0, 0, 9).grid_puzzles(0..1).unwrap().remove(0);
        let mut images = BTreeSet::new();
        for copy in 0..5 {
            let transform = GridTransform::seeded(shape, 1, 0, copy);
            let (puzzle, solution) =
                (transform.apply(&made.puzzle), transform.apply(&made.solution));
            assert!(Boxes::of(shape).is_solution(puzzle.cells(), solution.cells()));
            assert_eq!(transform.inverse().apply(&puzzle), made.puzzle);
            if let Some(board) = made.puzzle.to_board() {
                assert_eq!(puzzle, Transform::seeded(1, 0, copy).apply(&board).into());
            }
            images.insert(puzzle);
        }
        assert_eq!(images.len(), 5);
    }
}
