//! The search for variants against brute force and published counts, and the texts that spell rules.

use std::num::NonZeroU64;

use gridmill::rand_core::{Rng, SeedableRng};
use gridmill::{Engine, Generator, Grid, Minimizer, Shape, Solver, Status, Stoppable, Stopped};
use rand_xoshiro::SplitMix64;
use serde_json::{Value, json};

const FLAGS: &str = "diagonal- diagonal+ antiknight antiking disjointgroups nonconsecutive";
const LINES: &str = "thermometer slowthermometer palindrome betweenline renban whispers regionsumline \
    entropicline modularline nabner doublearrow zipperline";
const OTHERS: &str = "negative killercage extraregion odd even minimum maximum clone quadruple difference ratio \
    xv arrow columnindexer rowindexer boxindexer littlekillersum sandwichsum xsum skyscraper";

fn blank(size: usize) -> Value {
    json!({"size": size, "grid": vec![vec![json!({}); size]; size]})
}

fn with(size: usize, rules: Value) -> Value {
    let mut object = blank(size);
    object.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
    object
}

fn grid(object: &Value) -> Grid {
    object.to_string().parse().unwrap_or_else(|error| panic!("{error}: {object}"))
}

fn count(puzzle: &Grid) -> u64 {
    Solver::new().count_batch(std::slice::from_ref(puzzle), NonZeroU64::MAX)[0]
}

/// Draws rules at random. Their numbers come from one full grid, so that many can be met.
struct Setter {
    random: SplitMix64,
    size: usize,
    digits: Vec<u8>,
}

impl Setter {
    fn below(&mut self, end: usize) -> usize {
        self.random.next_u64() as usize % end
    }

    /// Of cells that touch, without a repeat.
    fn path(&mut self, lengths: std::ops::RangeInclusive<usize>) -> Vec<usize> {
        let (size, length) = (self.size, lengths.start() + self.below(lengths.clone().count()));
        let mut path = vec![self.below(size * size)];
        while path.len() < length {
            let (last, next) = (path[path.len() - 1], self.below(size * size));
            let touches =
                (last / size).abs_diff(next / size) < 2 && (last % size).abs_diff(next % size) < 2;
            // A rare jump leads out of a corner.
            path.extend(
                ((touches || self.below(200) == 0) && !path.contains(&next)).then_some(next),
            );
        }
        path
    }

    fn names(&self, cells: &[usize]) -> Value {
        cells
            .iter()
            .map(|cell| format!("R{}C{}", cell / self.size + 1, cell % self.size + 1))
            .collect()
    }

    fn sum(&self, cells: &[usize]) -> String {
        cells.iter().map(|&cell| u32::from(self.digits[cell])).sum::<u32>().to_string()
    }

    fn rule(&mut self, key: &str) -> Value {
        let (size, path) = (self.size, self.path(2..=6));
        let (cells, line) = (self.names(&path), 1 + self.below(size));
        let (across, down) = (self.below(size - 1), self.below(size - 1));
        let corner = down * size + across;
        let edge = self.names(&[corner, corner + [1, size][down % 2]]);
        let sides = [
            format!("R0C{line}"),
            format!("R{line}C0"),
            format!("R{}C{line}", size + 1),
            format!("R{line}C{}", size + 1),
        ];
        let side = sides[self.below(4)].clone();
        let entry = match key {
            _ if FLAGS.contains(key) => return true.into(),
            "negative" => ["ratio", "xv"][self.below(2)].into(),
            "killercage" => json!({"cells": cells, "value": self.sum(&path)}),
            "extraregion" => json!({"cells": cells}),
            "odd" | "even" | "minimum" | "maximum" => json!({"cell": cells[0]}),
            "clone" => {
                let twin = self.path(2..=2);
                json!({"cells": edge, "cloneCells": self.names(&twin)})
            }
            "quadruple" => {
                let values = Vec::from_iter((0..self.below(4)).map(|_| 1 + self.below(size)));
                json!({"cells": self.names(&[corner, corner + 1, corner + size, corner + size + 1]), "values": values})
            }
            "difference" | "ratio" => json!({"cells": edge, "value": 1 + self.below(3)}),
            "xv" => json!({"cells": edge, "value": if across % 2 == 0 { "X" } else { "V" }}),
            "arrow" => {
                json!({"cells": [cells[0]], "lines": [self.names(&path[..path.len().min(4)])]})
            }
            "columnindexer" | "rowindexer" | "boxindexer" => json!({"cells": edge}),
            "littlekillersum" => {
                let diagonal =
                    Vec::from_iter((0..size - across).map(|step| step * (size + 1) + across));
                json!({"cell": format!("R0C{across}"), "direction": "DR", "value": self.sum(&diagonal)})
            }
            "sandwichsum" => json!({"cell": side, "value": self.below(size + 2)}),
            "xsum" => json!({"cell": side, "value": 1 + self.below(size * (size + 1) / 2)}),
            "skyscraper" => json!({"cell": side, "value": 1 + self.below(size)}),
            _ => json!({"lines": [cells]}),
        };
        json!([entry])
    }
}

/// A classic puzzle with many solutions, and all of them.
fn loose(size: usize, seed: u64) -> (Value, Vec<Grid>) {
    let (shape, mut object) = (Shape::of_size(size).unwrap(), blank(size));
    let full = Generator::new(seed).shape(shape).grid_puzzles(0..1).unwrap().remove(0).solution;
    let is_given = |cell: &usize| match size {
        4 => false,
        6 => cell.is_multiple_of(5) && *cell > 0,
        _ => cell / 9 > 3 || cell.is_multiple_of(8),
    };
    for cell in (0..size * size).filter(is_given) {
        object["grid"][cell / size][cell % size] =
            json!({"value": full.cells()[cell], "given": true});
    }
    let classic = grid(&object);
    assert!(!classic.has_rules());
    (object, classic.solutions().collect())
}

/// The check of a full grid shares no code with the search, and here it tries every classic solution.
fn agrees_with_brute_force(object: &Value, candidates: &[Grid]) -> usize {
    let puzzle = grid(object);
    let mut expected =
        Vec::from_iter(candidates.iter().filter(|full| full.solves(&puzzle)).cloned());
    let mut found = Vec::from_iter(puzzle.solutions());
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{object}");
    assert_eq!(count(&puzzle), expected.len() as u64, "{object}");
    for engine in [Engine::Auto, Engine::Speculate] {
        let outcome = Solver::new().engine(engine).solve_grid(&puzzle);
        assert_eq!(
            outcome.status,
            [Status::Unsolvable, Status::Unique, Status::Multiple][expected.len().min(2)],
            "{object}"
        );
        assert!(outcome.solution.is_none_or(|solution| expected.contains(&solution)), "{object}");
    }
    expected.len()
}

#[test]
fn each_rule_alone_and_with_others_agrees_with_brute_force() {
    let keys =
        Vec::from_iter([FLAGS, LINES, OTHERS].iter().flat_map(|keys| keys.split_whitespace()));
    let starts = [loose(4, 1), loose(6, 2), loose(9, 3)];
    for (seed, &key) in (0..).zip(&keys) {
        let mut has_divided = false;
        for round in 0..90 {
            let (start, candidates) = &starts[round % 3];
            let (size, mut object) = (candidates[0].shape().size(), start.clone());
            let digits = candidates[round % candidates.len()].cells().to_vec();
            let mut setter = Setter {
                random: SplitMix64::seed_from_u64(1000 * seed + round as u64),
                size,
                digits,
            };
            let others =
                Vec::from_iter((0..round / 30).map(|_| keys[6 + setter.below(keys.len() - 6)]));
            for key in
                others.into_iter().chain([key]).filter(|&key| key != "entropicline" || size > 4)
            {
                object[key] = setter.rule(key);
            }
            has_divided |=
                (1..candidates.len()).contains(&agrees_with_brute_force(&object, candidates));
        }
        assert!(
            has_divided || FLAGS.contains(key) || key == "negative",
            "no {key} kept only some grids"
        );
    }
}

#[test]
fn sums_that_are_derived_from_cages_lose_no_solution() {
    let (start, candidates) = loose(6, 4);
    for seed in 0..60 {
        let digits = candidates[seed % candidates.len()].cells().to_vec();
        let mut setter = Setter { random: SplitMix64::seed_from_u64(seed as u64), size: 6, digits };
        let (mut cages, mut object) = (Vec::new(), start.clone());
        for _ in 0..seed / 4 + 2 {
            let path = setter.path(1..=5);
            if path
                .iter()
                .all(|&a| path.iter().all(|&b| a == b || setter.digits[a] != setter.digits[b]))
            {
                cages.push(json!({"cells": setter.names(&path), "value": setter.sum(&path)}));
            }
        }
        object["killercage"] = cages.into();
        assert!(agrees_with_brute_force(&object, &candidates) > 0);
    }
}

#[test]
fn counts_are_the_published_ones() {
    let empty = |names: &str, size: usize| {
        format!("{names}:{}", ".".repeat(size * size)).parse::<Grid>().unwrap()
    };
    assert_eq!(count(&empty("x", 4)), 48);
    assert_eq!(count(&empty("x", 6)), 8640);
    assert_eq!(count(&empty("anti-knight,anti-king,non-consecutive", 9)), 72);
    // Latin squares.
    assert_eq!(count(&grid(&blank(5))), 161_280);
    let without_boxes = json!({"size": 4, "grid": vec![vec![json!({"region": null}); 4]; 4]});
    assert_eq!(count(&grid(&without_boxes)), 576);
}

#[test]
fn a_batch_may_mix_rules_and_sizes() {
    let puzzles = ["x:12..............", "12..............", "x:1....1.........."]
        .map(|text| text.parse::<Grid>().unwrap());
    // Any two digits of the first row leave a twelfth of the grids.
    assert_eq!(Solver::new().count_batch(&puzzles, NonZeroU64::MAX), [4, 24, 0]);
    let statuses = Solver::new().solve_batch(&puzzles).into_iter().map(|outcome| outcome.status);
    assert_eq!(Vec::from_iter(statuses), [Status::Multiple, Status::Multiple, Status::Unsolvable]);
}

#[test]
fn rules_survive_every_text_and_minimizing() {
    let cage = with(
        6,
        json!({"title": "Łatwe", "extraregion": false, "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}),
    );
    let tall = format!("anti-king:3x2:{}", ".".repeat(36)).parse().unwrap();
    let windows = grid(&with(9, json!({"extraregion": null, "odd": [{"cell": "R1C1"}]})))
        .with_variant("windoku".parse().unwrap())
        .unwrap();
    for puzzle in [
        grid(&cage),
        grid(&cage).with_variant("x".parse().unwrap()).unwrap(),
        grid(&blank(7)),
        tall,
        windows,
    ] {
        let (solution, mut full) = (puzzle.solutions().next().unwrap(), puzzle.clone());
        let size = puzzle.shape().size();
        (0..size * size)
            .for_each(|cell| full.set(cell / size, cell % size, solution.cells()[cell]).unwrap());
        assert!(full.is_solved() && full.canonical().is_none() && full.to_board().is_none());
        let minimal = Minimizer::new(1).minimize_batch(&[full]).remove(0).unwrap();
        assert!(minimal.puzzle.is_minimal() && minimal.solution.cells() == solution.cells());
        for text in
            [minimal.puzzle.to_fpuzzles(), minimal.puzzle.to_link(), minimal.puzzle.to_string()]
        {
            assert_eq!(text.parse().as_ref(), Ok(&minimal.puzzle));
        }
    }
    assert!(grid(&cage).to_fpuzzles().contains("Łatwe"));
}

#[test]
fn a_rule_that_is_unknown_or_malformed_is_refused_with_its_place() {
    let (mut short_region, mut vague_given) = (blank(4), blank(4));
    vague_given["grid"][0][1] = json!({"value": 1, "given": "true"});
    short_region["grid"][0][0] = json!({"region": 1});
    for (object, reason) in [
        (with(4, json!({"lockout": [{}]})), r#"the rule "lockout" is not known"#),
        (
            with(4, json!({"odd": [{"cell": "R5C1"}]})),
            r#"odd 1 has the cell "R5C1", which is off the grid"#,
        ),
        (
            with(4, json!({"killercage": [{"cells": ["R1C1", "R1C1"]}]})),
            "killercage 1 has r1c1 twice",
        ),
        (with(4, json!({"odd": vec![json!({"cell": "R1C1"}); 2001]})), "the limit of 2000 rules"),
        (short_region, "the region of r1c1 has 5 cells, and needs 4"),
        (vague_given, r#"r1c2 has "true" for given"#),
        (
            with(4, json!({"killercage": [{"cells": ["R1C1"], "sum": 3}]})),
            r#"a number under "sum""#,
        ),
        (
            with(4, json!({"quadruple": [{"cells": ["R1C1"], "value": "1"}]})),
            r#"only "values" is read"#,
        ),
        (with(4, json!({"negative": "ratio"})), "negative must be a list"),
        (blank(17), "this is 17x17"),
    ] {
        let error = object.to_string().parse::<Grid>().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    assert!("3x3#1234".parse::<Grid>().unwrap_err().to_string().contains("random seed"));
    let error = "killer:................".parse::<Grid>().unwrap_err().to_string();
    assert!(error.starts_with("the name killer does not say the rules in full"), "{error}");
    assert!(Generator::new(1).shape(grid(&blank(5)).shape()).grid_puzzles(0..1).is_err());
}

/// The cages and the regions are the rows.
#[test]
fn a_solo_id_is_read_with_its_rules() {
    let parse = |text: &str| text.parse::<Grid>().unwrap();
    assert_eq!(parse("2x2:1a2m"), parse("1.2............."));
    assert_eq!(parse("2x2xdb:1a2m"), parse("x:1.2............."));
    assert_eq!(count(&parse("2x2k:p,l____________,10c10c10c10c")), 288);
    assert_eq!(count(&parse("2x2k:p,l____________,10c10c10c9c")), 0);
    assert_eq!(count(&parse("4j:p,l____________")), 576);
}

#[test]
fn a_broken_rule_is_named() {
    let thermometer = grid(&with(4, json!({"thermometer": [{"lines": [["R1C2", "R1C1"]]}]})));
    let full: Grid = "1234341221434321".parse().unwrap();
    assert_eq!(full.broken_rule(&thermometer).unwrap(), "the thermometer at r1c2 is broken");
}

#[test]
fn an_endless_count_can_be_stopped() {
    let (puzzle, calls) = (grid(&blank(11)), std::sync::atomic::AtomicU32::new(0));
    let stop = || calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 4;
    assert_eq!(Solver::new().until(stop).count_batch(&[puzzle], NonZeroU64::MAX), Err(Stopped));
}

/// The same puzzle with a rule that changes nothing, so that no name says all and the lanes do not take it.
fn off_the_lanes(puzzle: &Grid) -> Grid {
    let mut object: Value = serde_json::from_str(&puzzle.to_fpuzzles()).unwrap();
    object["grid"][0][0]["givenPencilMarks"] = Value::from_iter(1..=puzzle.shape().size());
    grid(&object)
}

#[test]
fn the_lanes_agree_with_the_other_search_on_every_backend() {
    let limit = NonZeroU64::new(300).unwrap();
    let cases = [
        ("x", 4),
        ("x", 6),
        ("anti-king", 6),
        ("disjoint", 8),
        ("x", 9),
        ("windoku", 9),
        ("anti-knight", 9),
        ("x,anti-king,disjoint", 9),
        ("x", 12),
        ("windoku", 16),
    ];
    for (names, size) in cases {
        let clues = size * size * size / 32;
        let generator =
            Generator::new(1).shape(Shape::of_size(size).unwrap()).variant(names.parse().unwrap());
        let made = generator.stop_at(clues.max(8)..=clues + 8).grid_puzzles(0..12).unwrap();
        // Some lose clues, and some get a wrong one.
        let vary = |(index, made): (usize, &gridmill::Generated<Grid>)| {
            let mut puzzle = made.puzzle.clone();
            (0..index % 4 * size / 2)
                .for_each(|cell| puzzle.set(cell / size, cell % size, 0).unwrap());
            if index % 3 == 2 {
                puzzle.set(size - 1, size - 1, made.solution.cells()[0]).unwrap();
            }
            puzzle
        };
        let puzzles = Vec::from_iter(made.iter().enumerate().map(vary));
        let others = Vec::from_iter(puzzles.iter().map(off_the_lanes));
        let expected = Solver::new().count_batch(&others, limit);
        assert!(
            expected.contains(&1) && expected.iter().any(|&count| count != 1),
            "{names} {expected:?}"
        );
        for backend in gridmill::Backend::supported() {
            let solver = Solver::new().backend(backend);
            for puzzles in [&puzzles, &others] {
                assert_eq!(
                    solver.count_batch(puzzles, limit),
                    expected,
                    "{names} {size} {backend}"
                );
                for ((outcome, puzzle), count) in
                    solver.solve_batch(puzzles).iter().zip(puzzles).zip(&expected)
                {
                    assert_eq!(outcome.status == Status::Unique, *count == 1, "{puzzle}");
                    assert_eq!(
                        outcome.solution.as_ref().is_some_and(|it| it.solves(puzzle)),
                        *count > 0,
                        "{puzzle}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_search_that_thrashes_on_the_lanes_keeps_its_rules() {
    let made =
        Generator::new(5).variant("anti-knight".parse().unwrap()).grid_puzzles(0..150).unwrap();
    let outcomes =
        Solver::new().solve_batch(&Vec::from_iter(made.iter().map(|it| it.puzzle.clone())));
    assert!(outcomes.iter().any(|outcome| outcome.guesses > 1000));
    for (outcome, made) in outcomes.iter().zip(&made) {
        assert_eq!(
            (outcome.status, outcome.solution.as_ref()),
            (Status::Unique, Some(&made.solution))
        );
    }
}
