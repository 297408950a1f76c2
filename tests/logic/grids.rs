//! Steps and ratings at other sizes and under other rules. `scripts/check_steps.py` checks the slow
//! kinds in greater numbers.

use std::collections::BTreeSet;

use gridmill::logic::{Difficulty, Ending, Rating, Technique, Worksheet};
use gridmill::{Board, GenerateError, Generator, Grid, GridTransform, Shape, Symmetry};
use rayon::prelude::*;

use crate::support::command::Sandbox;

pub fn generator(size: usize, variant: &str) -> Generator {
    Generator::new(7).shape(Shape::of_any_size(size).unwrap()).variant(variant.parse().unwrap())
}

/// Checks each step against the grid that the puzzle was made from, and gives the techniques.
fn check_steps(generator: Generator, count: u64, ceiling: Rating) -> BTreeSet<Technique> {
    let made = generator.grid_puzzles(0..count).unwrap();
    let techniques = made.par_iter().flat_map_iter(|made| {
        let explanation = made.puzzle.explain(ceiling);
        for step in &explanation.steps {
            let holds = |it: &gridmill::logic::Candidate<_>| {
                made.solution.at(it.location) == Some(it.digit)
            };
            assert!(step.placements().iter().all(holds), "{}: {step}", made.puzzle);
            assert!(!step.eliminations().iter().any(holds), "{}: {step}", made.puzzle);
            assert!(step.placements().len() + step.eliminations().len() > 0);
        }
        let is_full = explanation.sheet.board().cells() == made.solution.cells();
        assert_eq!(explanation.ending == Ending::Solved, is_full);
        if ceiling == Rating::NESTED && is_full {
            let grade = made.puzzle.rate().unwrap();
            let hardest = explanation.steps.iter().map(|step| step.rating()).max();
            assert_eq!((Some(grade.rating), grade.steps), (hardest, explanation.steps.len()));
        }
        explanation.steps.into_iter().map(|step| step.technique())
    });
    techniques.collect()
}

#[test]
fn no_step_contradicts_the_solution_at_any_size() {
    let mut seen = BTreeSet::new();
    for (size, count) in [(4, 2000), (6, 2000), (8, 2000), (10, 300), (12, 30), (16, 10)] {
        seen.extend(check_steps(generator(size, "classic"), count, Rating::NESTED));
    }
    check_steps(Generator::new(1).shape("3x2".parse().unwrap()), 500, Rating::NESTED);
    check_steps(generator(25, "classic").stop_at(310..=330), 4, Rating::NESTED);
    for technique in
        [Technique::Swordfish, Technique::UniqueLoop, Technique::Bug, Technique::DynamicChains]
    {
        assert!(seen.contains(&technique), "{technique}");
    }
}

#[test]
fn no_step_contradicts_the_solution_of_a_variant() {
    let (names, mut seen) = (
        "x anti-knight anti-king disjoint non-consecutive jigsaw killer thermo arrow kropki jigsaw,killer,x",
        BTreeSet::new(),
    );
    for variant in names.split(' ') {
        seen.extend(check_steps(generator(6, variant), 300, Rating::NESTED));
        seen.extend(check_steps(generator(9, variant), 4, "8.4".parse().unwrap()));
    }
    for (size, variant) in [(9, "windoku"), (5, "x"), (7, "jigsaw"), (7, "killer")] {
        seen.extend(check_steps(generator(size, variant), 30, Rating::NESTED));
    }
    use Technique::*;
    for technique in [CageRemainder, CageSets, CageDigit, InniesAndOuties, Rule, DynamicChainsPlus]
    {
        assert!(seen.contains(&technique), "{technique}");
    }
    assert!(seen.is_disjoint(&[UniqueRectangle, UniqueLoop, Bug].into()));
}

#[test]
fn no_step_loses_any_solution_of_a_variant_that_has_several() {
    for variant in ["x", "anti-king", "jigsaw", "thermo", "classic"] {
        for made in generator(6, variant).grid_puzzles(0..60).unwrap() {
            let mut puzzle = made.puzzle;
            let Some(clue) = puzzle.locations().find(|&at| puzzle.at(at).is_some()) else {
                continue;
            };
            puzzle.set(clue.row(), clue.column(), 0).unwrap();
            let sheet = puzzle.explain(Rating::NESTED).sheet;
            for solution in puzzle.solutions().take(20) {
                let is_left = |at| {
                    sheet.board().at(at) == solution.at(at)
                        || sheet.candidates(at).any(|it| Some(it) == solution.at(at))
                };
                assert!(puzzle.locations().all(is_left), "{puzzle}");
            }
        }
    }
}

#[test]
fn tables_give_the_steps_that_the_constants_of_a_board_give() {
    for (puzzle, _) in super::rated() {
        let board: Board = puzzle.parse().unwrap();
        let (mut own, mut other) = (Worksheet::new(&board), Worksheet::of_grid(&board.into()));
        while let Some(step) = own.next_step(Rating::NESTED) {
            let same = other.next_step(Rating::NESTED).unwrap();
            assert_eq!((step.to_string(), step.rating()), (same.to_string(), same.rating()));
            own.apply(&step);
            other.apply(&same);
        }
        assert_eq!(own.to_string(), other.to_string());
    }
}

#[test]
fn equivalent_small_puzzles_get_one_rating() {
    for (copy, made) in (0..).zip(generator(6, "classic").grid_puzzles(0..2000).unwrap()) {
        let disguised = GridTransform::seeded(made.puzzle.shape(), 1, 0, copy).apply(&made.puzzle);
        assert_eq!(disguised.rate().unwrap().rating, made.puzzle.rate().unwrap().rating);
    }
}

#[test]
fn each_band_can_be_made() {
    let kinds = [
        (6, "classic"),
        (8, "classic"),
        (12, "classic"),
        (16, "classic"),
        (25, "classic"),
        (9, "x"),
        (9, "jigsaw"),
        (9, "killer"),
        (6, "thermo"),
    ];
    for (size, variant) in kinds {
        for band in Difficulty::ALL {
            let generator =
                generator(size, variant).symmetry(Symmetry::Rotate180).ratings(band.ratings());
            let made = generator.grid_puzzles(0..1).unwrap().remove(0);
            assert!(
                band.ratings().contains(&made.puzzle.rate().unwrap().rating),
                "{size} {variant} {band}"
            );
            let given = Vec::from_iter(made.puzzle.cells().iter().map(|&digit| digit != 0));
            assert!(given.iter().eq(given.iter().rev()) && made.solution.solves(&made.puzzle));
            assert!(variant != "killer" || made.puzzle.clue_count() == 0);
        }
    }
    let made = generator(6, "classic").technique(Technique::XyWing).grid_puzzles(0..3).unwrap();
    assert!(made.iter().all(|it| it.puzzle.rate().unwrap().hardest == Some(Technique::XyWing)));
}

#[test]
fn what_no_puzzle_has_is_refused_at_once() {
    let from = |lowest: &str| lowest.parse().unwrap()..=Rating::NESTED;
    for (generator, reason) in [
        (
            generator(4, "classic").ratings(Difficulty::Expert.ratings()),
            "only difficulty at that size is easy",
        ),
        (generator(4, "classic").technique(Technique::NakedSingle), "1.2 or less"),
        (generator(16, "classic").ratings(from("9")), "ends at 8.5+"),
        (generator(25, "classic").technique(Technique::Nishio), "ends at 7.5+"),
        (generator(6, "classic").technique(Technique::Jellyfish), "a smaller pattern"),
        (generator(9, "x").technique(Technique::Bug), "only for classic rules"),
        (generator(9, "classic").technique(Technique::CageSets), "only for killers"),
        (generator(9, "killer").technique(Technique::Rule), "lines, dots"),
    ] {
        let Err(GenerateError::Impossible(own)) = generator.validate() else { panic!("{reason}") };
        assert!(own.contains(reason), "{own}");
    }
}

#[test]
fn a_large_puzzle_past_the_affordable_chains_gets_a_lower_bound() {
    let made = generator(16, "classic").grid_puzzles(0..5).unwrap();
    let grades = made.iter().map(|made| made.puzzle.rate_nested().unwrap());
    let bounded = Vec::from_iter(grades.filter(|grade| grade.rating.is_lower_bound()));
    assert!(!bounded.is_empty());
    for grade in bounded {
        assert_eq!(
            (grade.rating.to_string(), grade.hardest),
            ("8.5+".into(), Some(Technique::HarderChains))
        );
        assert!(
            Difficulty::Expert.ratings().contains(&grade.rating) && grade.rating.to_f64() == 8.5
        );
    }
    assert_eq!(Grid::empty(Shape::of_size(25).unwrap()).explain(Rating::NESTED).steps, []);
}

#[test]
fn a_killer_is_explained_in_its_own_terms() {
    let cell = serde_json::json!({});
    let cage =
        |cells: &[&str], sum: u8| serde_json::json!({"cells": cells, "value": sum.to_string()});
    let cages = [cage(&["R1C1", "R1C2"], 3), cage(&["R2C1", "R2C2", "R2C3"], 8)];
    let object =
        serde_json::json!({"size": 4, "grid": vec![vec![cell; 4]; 4], "killercage": cages});
    let puzzle: Grid = object.to_string().parse().unwrap();
    let steps = puzzle.explain(Rating::NESTED).steps;
    let told = Vec::from_iter(steps.iter().map(|step| format!("{} {}", step.rating(), step)));
    assert_eq!(
        told[0],
        "1.4 The cage of 3 at r1c1 is made of r1c1 and r1c2, which can only hold {1, 2}. So r1c1 and r1c2 cannot be 3 or 4."
    );
    let last_of_row = puzzle.explain(Rating::NESTED).sheet.board().get(1, 3);
    assert_eq!(last_of_row, Some(2), "{told:#?}");
}

#[test]
fn each_trace_is_scored_as_correct() {
    let sandbox = Sandbox::new();
    for making in [
        "--size 4",
        "--box 3x2",
        "--size 12 --difficulty hard",
        "--variant killer --size 6",
        "--variant x --difficulty hard",
    ] {
        sandbox.run(&format!("generate -n 10 --seed 1 {making} -o made.jsonl")).expect(0, &[]);
        for how in ["", "--key-steps", "--search"] {
            let explaining =
                format!("explain made.jsonl {how} --columns puzzle,explanation -o traces.jsonl");
            sandbox.run(&explaining).expect(0, &["10 solved"]);
            let marks =
                sandbox.run("score traces.jsonl --prediction-column explanation --columns status");
            assert_eq!(
                marks.expect(0, &[]).stdout.matches("\ncorrect").count(),
                10,
                "{making} {how}"
            );
        }
    }
}
