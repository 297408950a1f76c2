//! Families, against a plain reading of their definition.

use std::collections::{HashMap, HashSet};

use gridmill::{Board, Grid};

use super::*;
use crate::support::any_size::Random;
use crate::support::oracle;

/// Some puzzles with relatives of every kind, in disguise and in no order.
fn related(has_unsolvable: bool) -> Vec<String> {
    let hunt = "hunt -n 120 --seed 1 --clues ..21 --per-walk 12";
    let mut all: Vec<String> = Sandbox::new().run(hunt).stdout.lines().map(Into::into).collect();
    let (easy, mut random) = (puzzles::sample("easy.txt"), Random(1));
    for puzzle in easy.iter().take(40) {
        let (solution, mut changed) = (&oracle::solutions(puzzle, 1)[0], puzzle.clone());
        let cell = random.below(81);
        changed
            .replace_range(cell..=cell, if has_unsolvable { "1" } else { &solution[cell..=cell] });
        all.extend(
            [puzzle.clone(), changed, solution.clone()].into_iter().take(1 + random.below(3)),
        );
    }
    all.sort_by_cached_key(|_| random.below(1 << 20));
    all.iter().zip(0..).map(|(puzzle, copy)| disguised(puzzle, copy)).collect()
}

fn form(board: &str) -> String {
    board.parse::<Board>().unwrap().canonical().to_string()
}

/// What `--by solution` goes by.
fn standing_for(puzzle: &str) -> String {
    match &oracle::solutions(puzzle, 2)[..] {
        [solution] => form(solution),
        _ => form(puzzle),
    }
}

/// For each puzzle, the first of its family.
fn families(puzzles: &[String]) -> Vec<usize> {
    let marks = |puzzle: &String| -> HashSet<String> {
        let clues = (0..81).filter(|&cell| &puzzle[cell..=cell] != ".");
        let less_one = clues.map(|cell| format!("{}.{}", &puzzle[..cell], &puzzle[cell + 1..]));
        less_one.map(|board| form(&board) + "-").chain([standing_for(puzzle)]).collect()
    };
    let marks: Vec<_> = puzzles.iter().map(marks).collect();
    let mut firsts: Vec<usize> = (0..puzzles.len()).collect();
    for (one, other) in (0..puzzles.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        if !marks[one].is_disjoint(&marks[other]) {
            let (kept, gone) = (firsts[one].min(firsts[other]), firsts[one].max(firsts[other]));
            firsts.iter_mut().filter(|first| **first == gone).for_each(|first| *first = kept);
        }
    }
    firsts
}

#[test]
fn every_command_finds_the_families_of_the_definition() {
    for has_unsolvable in [false, true] {
        let puzzles = related(has_unsolvable);
        let (firsts, sandbox) = (families(&puzzles), Sandbox::with("in.txt", text(&puzzles)));
        let those = |test: &dyn Fn(usize) -> bool| {
            text(
                &(0..puzzles.len())
                    .filter(|&at| test(at))
                    .map(|at| &puzzles[at])
                    .collect::<Vec<_>>(),
            )
        };
        let count = HashSet::<&usize>::from_iter(&firsts).len();
        sandbox.run("stats in.txt -o s.json").expect(0, &[]);
        let stats = sandbox.json("s.json");
        assert!(stats["families"] == count && stats["links"]["one_clue"].as_u64() > Some(10));
        assert_eq!(sandbox.run("dedup in.txt --by family").stdout, those(&|at| firsts[at] == at));

        sandbox.write("train.txt", text(&puzzles[..30]));
        let audit = sandbox.feed("dedup --against train.txt --stats s.json", text(&puzzles[30..]));
        let is_new = |at: usize| puzzles[..at].iter().all(|it| form(it) != form(&puzzles[at]));
        assert_eq!(audit.stdout, those(&|at| firsts[at] >= 30 && is_new(at)));
        let leaked = firsts[30..].iter().filter(|&&first| first < 30).count();
        assert_eq!(sandbox.json("s.json")["leaked"], leaked);

        let mut least = HashMap::new();
        for (puzzle, first) in puzzles.iter().zip(&firsts) {
            let own = (standing_for(puzzle), puzzle);
            least
                .entry(first)
                .and_modify(|it| *it = own.clone().min(Clone::clone(it)))
                .or_insert(own);
        }
        sandbox.run("split in.txt --parts a=1,b=1 --seed 3 --by solution -o {}.txt").expect(0, &[]);
        let by_solution = sandbox.text("a.txt");
        for threads in [1, 3] {
            let job = format!("split --parts a=1,b=1 --seed 3 -j{threads} -o {{}}.txt");
            sandbox.feed(&job, text(&puzzles)).expect(0, &["by all clues but one"]);
            let is_in_a = |at: usize| by_solution.contains(least[&firsts[at]].1);
            assert_eq!(sandbox.text("a.txt"), those(&is_in_a));
            assert_eq!(sandbox.text("b.txt"), those(&|at| !is_in_a(at)));
        }
    }
}

#[test]
fn a_walk_links_the_records_of_one_input() {
    let sample = puzzles::sample("typical.txt");
    let table = |puzzles: &[String]| {
        let walk =
            |row: usize| if row < 90 { (row % 3).to_string() } else { ["", "NaN"][row % 2].into() };
        let rows: Vec<_> =
            (0..).zip(puzzles).map(|(row, it)| format!("{it},{}", walk(row))).collect();
        format!("puzzle,Walk\n{}", text(&rows))
    };
    let sandbox = Sandbox::with("one.csv", table(&sample[..100]));
    sandbox.feed("convert --keep-columns -o two.parquet", table(&sample[100..])).expect(0, &[]);
    let run = sandbox.run("split one.csv two.parquet --parts a=9,b=1 -o {}.csv --stats s.json");
    run.expect(0, &["26 families; links: 174 by a walk", "the weights may not be met"]);
    assert_eq!(sandbox.json("s.json")["largest_family"], 30);
    assert!(sandbox.text("a.csv").starts_with("puzzle,solution,Walk\n"));
}

/// Two starts that are relatives, and a stranger.
fn with_like_starts() -> Sandbox {
    let twins = Sandbox::new().run("hunt -n 2 --seed 1 --clues 21 --per-walk 2");
    assert!(twins.stderr.contains("same walk or start"));
    let stranger = &puzzles::sample("typical.txt")[0];
    Sandbox::with("starts.txt", format!("{}{stranger}\n", twins.stdout))
}

#[test]
fn finds_from_like_starting_puzzles_are_unrelated() {
    let sandbox = with_like_starts();
    let stranger = &puzzles::sample("easy.txt")[0];
    for goal in ["starts.txt --clues ..22", &format!("{stranger} --pattern {stranger}")] {
        let hunt = format!("hunt {goal} -n 9 --seed 1");
        let run = sandbox.run(&hunt).expect(0, &[]);
        assert!(!run.stderr.contains("warning"));
        let finds: Vec<_> = run.stdout.lines().collect();
        for (place, find) in finds.iter().enumerate() {
            let clues = || find.bytes().enumerate().filter(|&(_, digit)| digit != b'.');
            for earlier in &finds[..place] {
                let shared = clues().filter(|&(cell, digit)| earlier.as_bytes()[cell] == digit);
                assert!(2 * shared.count() <= clues().count(), "{find} is like {earlier}");
            }
        }
        sandbox.run(&format!("{hunt} -o found.csv")).expect(0, &[]);
        sandbox.run("split found.csv --parts a=1,b=1 -o {}.txt").expect(0, &["9 families"]);
    }
}

#[test]
fn a_resumed_hunt_still_keeps_away_from_its_earlier_finds() {
    let sandbox = with_like_starts();
    let hunt = "hunt starts.txt -n 30 --seed 1 --clues ..20";
    let step = format!("{hunt} -o found.txt --time-limit 0.001 --resume");
    let stops = (0..1000).take_while(|_| sandbox.run(&step).stderr.contains("ran out")).count();
    assert!(stops > 0);
    assert_eq!(sandbox.text("found.txt"), sandbox.run(hunt).stdout);
}

#[test]
fn walks_from_like_starts_are_one_family_where_their_finds_may_be_alike() {
    let sandbox = with_like_starts();
    for flags in ["-n 12 --per-walk 2", "-n 12 --shard 2/2"] {
        let hunt = format!("hunt starts.txt {flags} --seed 1 --clues ..22 -o found.csv");
        sandbox.run(&hunt).expect(0, &[]);
        let found = sandbox.text("found.csv");
        let walks = found.lines().filter_map(|row| row.split(',').nth(5)?.parse().ok());
        assert_eq!(walks.collect::<HashSet<u64>>(), [0, 2].into());
        if flags.contains("--per-walk") {
            sandbox.run("split found.csv --parts a=1,b=1 -o {}.txt").expect(0, &["2 families"]);
        }
    }
}

#[test]
fn puzzles_are_known_in_disguise_when_their_solution_has_symmetries() {
    let digit = |at: usize| char::from(b'1' + ((at + at / 9 * 3 + at / 27) % 9) as u8);
    let without = |cell| (0..81).map(move |at| if at == 0 || at == cell { '.' } else { digit(at) });
    let puzzles: Vec<String> = (1..81).map(|cell| without(cell).collect()).collect();
    let copies: Vec<_> = (0..400).map(|copy| disguised(&puzzles[copy % 80], copy as _)).collect();
    let classes = puzzles.iter().map(|puzzle| form(puzzle)).collect::<HashSet<_>>().len();
    let sandbox = Sandbox::with("in.txt", text(&copies));
    sandbox.run("split in.txt --parts a=1,b=1 -o {}.txt --stats s.json").expect(0, &["1 family"]);
    assert_eq!(sandbox.json("s.json")["links"]["puzzle"], 400 - classes);
}

#[test]
fn groups_that_hold_relatives_go_together() {
    let lines = rounds(2);
    let rows: Vec<_> = (0..).zip(&lines).map(|(row, it)| format!("{it},g{}", row / 4)).collect();
    let sandbox = Sandbox::with("in.csv", format!("puzzle,source\n{}", text(&rows)));
    sandbox
        .run("split in.csv --group source --parts a=1,b=1 -o {}.csv")
        .expect(0, &["50 families"]);
    let first = sandbox.text("a.csv");
    let is_first: Vec<bool> = lines.iter().map(|puzzle| first.contains(puzzle)).collect();
    assert!(
        is_first[..200] == is_first[200..] && is_first.contains(&true) && is_first.contains(&false)
    );
    assert!(is_first.chunks(4).all(|group| group == [group[0]; 4]));
}

#[test]
fn small_grids_go_by_their_puzzles_and_tell_of_shared_solutions() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 500 --size 4 --seed 1 -o in.csv").expect(0, &[]);
    let table = sandbox.text("in.csv");
    let column = |at| table.lines().skip(1).map(move |row| row.split(',').nth(at).unwrap());
    let classes: HashSet<_> = column(1).map(|it| it.parse::<Grid>().unwrap().canonical()).collect();
    sandbox.run("split in.csv --parts a=1,b=1 --by puzzle -o by-puzzle-{}.txt").expect(0, &[]);
    let run = sandbox.run("split in.csv --parts a=1,b=1 -o {}.txt --stats s.json");
    run.expect(0, &["the same solution"]);
    assert_eq!(sandbox.text("a.txt"), sandbox.text("by-puzzle-a.txt"));
    let (stats, solutions) = (sandbox.json("s.json"), HashSet::<&str>::from_iter(column(2)));
    assert_eq!(
        [&stats["families"], &stats["shared_solutions"]],
        [classes.len(), 500 - solutions.len()]
    );
}

#[test]
fn without_a_canonical_form_equivalent_is_equal() {
    let sandbox = Sandbox::new();
    let made = sandbox.run("generate -n 3 --size 10 --seed 1 --columns puzzle,solution").stdout;
    let rows: Vec<_> = made.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
    let moved = rows[1].0.replacen(|cell| cell != '.', ".", 1).replacen('.', "A", 1);
    let disguise = sandbox.feed("augment --copies 1 --seed 1", rows[2].0).stdout;
    sandbox.write("train.txt", text(&[rows[0].0, rows[1].0, rows[2].0]));
    let audit =
        sandbox.feed("dedup --against train.txt", text(&[rows[0].1, &moved, disguise.trim()]));
    assert_eq!(audit.expect(0, &["2 leaked"]).stdout, disguise);
}
