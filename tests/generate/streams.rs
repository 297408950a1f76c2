//! What a seed gives: grids of its own for each option, each as likely as any other, and no repeats.

use std::collections::{HashMap, HashSet};

use gridmill::{Generator, Grid, Shape};

use super::generate;
use crate::support::any_size::Boxes;
use crate::support::command::Sandbox;

#[test]
fn runs_that_differ_in_one_option_share_no_solution() {
    let options = "--grids,,--symmetry rotate180,--symmetry mirror,--stop-at 30,--stop-at 40,\
        --stop-at 30..40,--clues 24,--clues 24..25,--difficulty easy,--rating 1.0..2.0,--singles 30,\
        --pairs 30,--technique hidden-single";
    let mut solutions = HashSet::new();
    for options in options.split(',') {
        let table = generate(&format!("-n 50 --seed 1 {options} --columns solution"));
        assert!(table.lines().skip(1).all(|grid| solutions.insert(grid.to_owned())), "{options}");
    }
}

#[test]
fn two_spellings_of_one_option_give_the_same_puzzles() {
    for [one, other] in [
        ["", "--symmetry none --size 9 --clues 17..81 --rating .. --max-attempts 5"],
        ["--difficulty hard", "--rating 2.6..6.4"],
        ["--stop-at 40..", "--stop-at 40..81"],
    ] {
        let [one, other] =
            [one, other].map(|options| generate(&format!("-n 9 --seed 1 {options}")));
        assert_eq!(one, other);
    }
}

/// Pearson's statistic for the classes of the first grid of many seeds, and the number of classes.
/// A class's size comes from the plain solver's list of all grids with the first row in order.
fn misfit_of_classes(shape: Shape, draws: u64) -> (f64, usize) {
    let class = |cells: &[u8]| Grid::from_cells(shape, cells).unwrap().canonical().unwrap();
    let mut start = vec![0; shape.cell_count()];
    start.iter_mut().zip(1..=shape.size() as u8).for_each(|(cell, digit)| *cell = digit);
    // Each order of the rows below the first band is as common in every class, so one will do.
    let is_ordered = |grid: &&Vec<u8>| {
        let firsts: Vec<_> = grid.iter().step_by(shape.size()).skip(shape.box_rows()).collect();
        let bands = firsts.chunks(shape.box_rows());
        bands.clone().all(<[_]>::is_sorted) && bands.map(|band| band[0]).is_sorted()
    };
    let (all, mut counts) = (Boxes::of(shape).solutions(&start, usize::MAX), HashMap::new());
    let all: Vec<_> = all.iter().filter(is_ordered).collect();
    for grid in &all {
        counts.entry(class(grid)).or_insert((0.0, 0.0)).0 += draws as f64 / all.len() as f64;
    }
    for seed in 0..draws {
        let made = Generator::new(seed).shape(shape).cuts(0, 0, 0).grid_puzzles(0..1).unwrap();
        counts.get_mut(&class(made[0].solution.cells())).unwrap().1 += 1.0;
    }
    (counts.values().map(|(due, seen): &(f64, f64)| (seen - due).powi(2) / due).sum(), counts.len())
}

#[test]
fn each_class_of_small_grids_comes_in_proportion_to_its_size() {
    // The limits are those that chance exceeds once in a thousand times.
    for (shape, classes, limit) in [("2x2", 2, 10.8), ("2x3", 49, 84.0), ("3x2", 49, 84.0)] {
        let (misfit, found) = misfit_of_classes(shape.parse().unwrap(), 12_000);
        assert!(found == classes && misfit < limit, "{shape}: {misfit} in {found} classes");
    }
}

#[test]
fn grids_have_as_many_swappable_rectangles_as_uniform_ones() {
    let (grids, mut rectangles) = (generate("-n 60000 --seed 1 --grids"), 0);
    for grid in grids.lines().map(str::as_bytes) {
        for (a, b) in (0..81).flat_map(|a| (a / 9 * 9 + 9..81).map(move |b| (a, b))) {
            let is_in_two_boxes = (a / 27 == b / 27) != (a % 9 / 3 == b % 9 / 3);
            let is_swappable =
                grid[a] == grid[b] && grid[a / 9 * 9 + b % 9] == grid[b / 9 * 9 + a % 9];
            rectangles += u32::from(a % 9 < b % 9 && is_in_two_boxes && is_swappable);
        }
    }
    // Three standard errors.
    assert!((f64::from(rectangles) / 60_000.0 - 11.58).abs() < 0.05, "{rectangles}");
}

#[test]
fn a_run_ends_when_there_are_no_more_puzzles() {
    let sandbox = Sandbox::new();
    let small = Boxes(2, 2);
    let grids = small.solutions(&[0; 16], usize::MAX);
    let on_diagonal = |grid: &Vec<u8>| -> Vec<u8> {
        (0..16).map(|cell| if [0, 6, 9, 15, 3].contains(&cell) { grid[cell] } else { 0 }).collect()
    };
    let mut on_pattern: HashSet<_> = grids.iter().map(on_diagonal).collect();
    on_pattern.retain(|puzzle| small.solutions(puzzle, 2).len() == 1);
    for (options, count) in [
        ("--grids", grids.len()),
        ("--singles 1", 16 * grids.len()),
        ("--pattern x..x..x..x.....x", on_pattern.len()),
    ] {
        let job = format!("generate --size 4 --seed 1 {options} -o o.txt -n");
        sandbox.run(&format!("{job} 1000000000")).expect(1, &["no more puzzles"]);
        let all = sandbox.text("o.txt");
        assert_eq!(
            [all.lines().count(), HashSet::<&str>::from_iter(all.lines()).len()],
            [count; 2]
        );
        sandbox.run(&format!("{job} {count} -j3")).expect(0, &[]);
        assert_eq!((sandbox.text("o.txt"), sandbox.files()), (all, vec!["o.txt".into()]));
    }
}

#[test]
#[cfg(unix)]
fn shards_a_resumed_run_and_the_library_pass_over_the_same_repeats() {
    for (size, options) in [(4, ""), (6, "--grids")] {
        let (sandbox, job) = (Sandbox::new(), format!("-n 30000 --seed 1 --size {size} {options}"));
        let whole = generate(&job);
        assert_eq!(HashSet::<&str>::from_iter(whole.lines()).len(), 30_000);
        let shards = [1, 2, 3].map(|part| generate(&format!("{job} -j{part} --shard {part}/3")));
        assert!(shards.concat() == whole);
        sandbox.run_out_of_room(&format!("generate {job} -o o.txt"), 600);
        sandbox.run(&format!("generate {job} -o o.txt --resume")).expect(0, &["resuming after"]);
        assert!(sandbox.text("o.txt") == whole);

        let generator = Generator::new(1).shape(Shape::of_size(size).unwrap());
        let generator = if size == 6 { generator.cuts(0, 0, 0) } else { generator };
        let last = generator.grid_puzzles(29_990..30_000).unwrap();
        assert!(last.iter().map(|made| made.puzzle.to_string()).eq(whole.lines().skip(29_990)));
    }
}

#[test]
fn no_two_puzzles_on_a_pattern_have_one_first_row() {
    let pattern = format!("{:x<64}", "..");
    let solutions = generate(&format!("-n 3000 --seed 1 --pattern {pattern} --columns solution"));
    assert_eq!(HashSet::<&str>::from_iter(solutions.lines().map(|grid| &grid[..8])).len(), 3001);
}

#[test]
fn one_grid_gives_each_of_its_puzzles_once() {
    let generator = Generator::new(1).cut_from(Generator::new(1).grid(0)).cuts(0, 0, 1);
    let all = generator.puzzles(0..81).unwrap();
    assert_eq!(HashSet::<_>::from_iter(all.iter().map(|made| made.puzzle)).len(), 81);
    assert_eq!(generator.puzzle(80), Ok(all[80]));
    assert!(generator.puzzle(81).is_err());
}
