//! Generating and minimizing at the sizes other than 9x9.

use std::collections::BTreeSet;

use gridmill::{
    Backend, GenerateError, Generated, Generator, Grid, Minimizer, Pattern, Shape, Status, Symmetry,
};

use crate::support::any_size::Boxes;

fn generator(shape: &str) -> Generator {
    Generator::new(1).shape(shape.parse().unwrap())
}

fn solutions(grid: &Grid) -> Vec<Vec<u8>> {
    Boxes::of(grid.shape()).solutions(grid.cells(), 2)
}

fn assert_unique(made: &Generated<Grid>) {
    assert_eq!(solutions(&made.puzzle), [made.solution.cells()], "{:?}", made.puzzle);
}

fn images(symmetry: Symmetry, size: usize, r: usize, c: usize) -> Vec<(usize, usize)> {
    let (far_r, far_c) = (size - 1 - r, size - 1 - c);
    match symmetry.name() {
        "none" => vec![(r, c)],
        "rotate180" => vec![(r, c), (far_r, far_c)],
        "rotate90" => vec![(r, c), (c, far_r), (far_r, far_c), (far_c, r)],
        "mirror" => vec![(r, c), (r, far_c)],
        "flip" => vec![(r, c), (far_r, c)],
        "diagonal" => vec![(r, c), (c, r)],
        _ => vec![(r, c), (r, far_c), (far_r, c), (far_r, far_c)],
    }
}

/// Each clue has its images, and cannot go together with them.
fn assert_irreducible(puzzle: &Grid, symmetry: Symmetry) {
    let size = puzzle.shape().size();
    for cell in (0..size * size).filter(|&cell| puzzle.cells()[cell] != 0) {
        let mut smaller = puzzle.clone();
        for (row, column) in images(symmetry, size, cell / size, cell % size) {
            assert_ne!(puzzle.get(row, column), Some(0), "{puzzle:?} lacks {symmetry}");
            smaller.set(row, column, 0).unwrap();
        }
        assert_eq!(solutions(&smaller).len(), 2, "{puzzle:?}");
    }
}

#[test]
fn small_puzzles_are_unique_and_minimal_under_each_symmetry() {
    for shape in ["2x2", "2x3", "3x2", "2x4", "4x2"] {
        for &symmetry in Symmetry::ALL {
            let made = generator(shape).symmetry(symmetry).grid_puzzles(0..4).unwrap();
            let grids: Vec<Grid> = made.iter().map(|made| made.solution.clone()).collect();
            let minimized = Minimizer::new(2).symmetry(symmetry).minimize_batch(&grids);
            for made in made.into_iter().chain(minimized.into_iter().map(Result::unwrap)) {
                assert_unique(&made);
                assert_irreducible(&made.puzzle, symmetry);
                assert!(symmetry != Symmetry::None || made.puzzle.is_minimal());
            }
        }
    }
}

#[test]
fn every_shape_stops_at_a_number_of_clues() {
    for shape in Shape::all() {
        let clues = shape.cell_count() * 5 / 8 / 4 * 4;
        for symmetry in [Symmetry::None, Symmetry::Rotate90] {
            let generator =
                Generator::new(3).shape(shape).symmetry(symmetry).stop_at(clues..=clues);
            let made = generator.grid_puzzles(0..3).unwrap();
            made.iter().for_each(assert_unique);
            assert!(made.iter().all(|made| made.puzzle.clue_count() == clues));
            for backend in Backend::supported() {
                let alone = generator.clone().backend(backend).grid_puzzles(2..3);
                assert_eq!(alone.unwrap(), made[2..]);
            }
        }
    }
}

#[test]
fn full_grids_are_legal_and_all_come_up() {
    let full = |shape, count| Generator::new(4).shape(shape).cuts(0, 0, 0).grid_puzzles(0..count);
    for made in Shape::all().flat_map(|shape| full(shape, 20).unwrap()) {
        assert_unique(&made);
        assert_eq!(made.puzzle, made.solution);
    }
    let small = full(Shape::of_size(4).unwrap(), 288).unwrap();
    assert_eq!(BTreeSet::from_iter(small.into_iter().map(|made| made.puzzle)).len(), 288);
}

#[test]
fn filters_and_patterns_are_met() {
    for made in generator("3x2").clues(9..=9).grid_puzzles(0..20).unwrap() {
        assert_eq!(made.puzzle.clue_count(), 9);
    }
    for (shape, clues) in [("2x2", 5), ("3x2", 12), ("2x4", 24), ("4x4", 150)] {
        let model = &generator(shape).stop_at(clues..=clues).grid_puzzles(0..1).unwrap()[0].puzzle;
        let pattern = Pattern::from(model);
        assert_eq!(format!("{model:#}").parse(), Ok(pattern));
        for made in generator(shape).pattern(pattern).grid_puzzles(1..3).unwrap() {
            assert_unique(&made);
            assert_eq!(Pattern::from(&made.puzzle), pattern);
        }
    }
}

#[test]
fn at_9x9_grids_are_the_boards() {
    let boards = Generator::new(1).puzzles(0..3).unwrap();
    let grids = generator("3x3").grid_puzzles(0..3).unwrap();
    assert!(
        boards
            .iter()
            .map(|made| Grid::from(made.puzzle))
            .eq(grids.iter().map(|made| made.puzzle.clone()))
    );
    let mixed = [Grid::empty(Shape::of_size(6).unwrap()), grids[0].solution.clone()];
    let minimized = Minimizer::new(0).minimize_batch(&mixed);
    assert_eq!(minimized[0], Err(Status::Multiple));
    let expected = Minimizer::new(0).minimize(&boards[0].solution).unwrap().puzzle;
    assert_eq!(minimized[1].as_ref().unwrap().puzzle, expected.into());
}

#[test]
fn what_a_size_cannot_give_is_refused() {
    let four_by_four: Pattern = "xx.. ..xx .... x..x".parse().unwrap();
    for (generator, reason) in [
        (generator("2x3").clues(0..=7), "from 8 to 36 clues"),
        (generator("2x3").symmetry(Symmetry::Mirror).stop_at(15..=15), "a multiple of 2"),
        (generator("4x4").technique(gridmill::logic::Technique::DynamicChains), "ends at 8.5+"),
        (generator("4x4").cut_from(Generator::new(1).grid(0)), "cut from is 9x9"),
        (generator("2x3").pattern(four_by_four), "the pattern is 4x4"),
        (generator("2x2").pattern("xxxx xxxx .... ....".parse().unwrap()), "rows 3 and 4"),
    ] {
        let Err(GenerateError::Impossible(text)) = generator.validate() else { panic!("{reason}") };
        assert!(text.contains(reason), "{text}");
    }
    assert!(matches!(generator("2x3").puzzle(0), Err(GenerateError::Impossible(_))));
    assert!(matches!(
        Generator::new(1).pattern(four_by_four).puzzles(0..1),
        Err(GenerateError::Impossible(_))
    ));
}

/// People cite seeds in place of files, so the stored puzzles must never change.
#[test]
fn seeds_stand_for_the_same_grids_as_ever() {
    for line in include_str!("../stored/sizes.tsv").lines().skip(1) {
        let [shape, option, value, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let seventh = |generator: Generator| generator.grid_puzzles(7..8).unwrap().remove(0).puzzle;
        let (generator, clues) = (generator(shape), value.parse().unwrap_or(0));
        let made = match option {
            "symmetry" => seventh(generator.symmetry(value.parse().unwrap())),
            "stop_at" => seventh(generator.stop_at(clues..=clues + 4)),
            "clues" => seventh(generator.clues(clues..=clues)),
            "cuts" => seventh(generator.cuts(clues as u32, clues as u32, clues as u32)),
            "pattern" => seventh(generator.pattern(value.parse().unwrap())),
            _ => {
                let (seed, grid) = value.split_once(' ').unwrap();
                let (seed, grid) =
                    (seed.parse().unwrap(), format!("{shape}:{grid}").parse().unwrap());
                if option == "minimize" {
                    Minimizer::new(seed).minimize_batch(&[grid]).remove(0).unwrap().puzzle
                } else {
                    gridmill::GridTransform::seeded(shape.parse().unwrap(), seed, 2, 3).apply(&grid)
                }
            }
        };
        assert_eq!(made.to_string(), expected, "{shape} {option} {value}");
    }
}
