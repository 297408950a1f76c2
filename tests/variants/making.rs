//! What `generate --variant` makes.

use std::collections::HashSet;

use super::plain_search::{cells, entries, regions, solutions};
use super::*;

fn is_connected(area: &[usize], size: usize) -> bool {
    let touch =
        |a: usize, b: usize| (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1;
    let mut reached = vec![area[0]];
    while let Some(&next) =
        area.iter().find(|it| !reached.contains(it) && reached.iter().any(|&own| touch(own, **it)))
    {
        reached.push(next);
    }
    reached.len() == area.len()
}

#[test]
fn each_puzzle_has_one_solution_and_needs_each_given() {
    let small = [
        "x",
        "anti-knight",
        "anti-king",
        "disjoint",
        "non-consecutive",
        "jigsaw",
        "killer",
        "thermo",
        "arrow",
        "kropki",
        "jigsaw,killer,x",
        "thermo,arrow,kropki",
        "x --box 3x2",
    ];
    let others =
        ["windoku --size 4", "jigsaw --size 4", "jigsaw --size 5", "x --size 5", "killer --size 7"];
    for flags in
        small.map(|names| format!("{names} --size 6")).iter().map(String::as_str).chain(others)
    {
        for row in made(&format!("-n 4 --variant {flags}")) {
            assert_eq!(
                solutions(&row["fpuzzles"]),
                [text(&row, "solution").trim_start_matches("3x2:")],
                "{flags}"
            );
            let size = entries(&row["fpuzzles"], "grid").len();
            let cells = text(&row, "puzzle").rsplit(':').next().unwrap();
            for (cell, _) in cells.match_indices(|it| it != '.') {
                let mut fewer = row["fpuzzles"].clone();
                fewer["grid"][cell / size][cell % size]["value"] = 0.into();
                assert_eq!(solutions(&fewer).len(), 2, "{flags}: {row}");
            }
        }
    }
}

#[test]
fn stopping_and_symmetry_apply_to_the_givens() {
    for names in ["x", "windoku", "jigsaw", "killer", "thermo,arrow"] {
        for row in made(&format!("-n 3 --variant {names} --stop-at 32 --symmetry rotate180")) {
            let is_given = Vec::from_iter(text(&row, "puzzle").chars().map(|it| it != '.'));
            assert_eq!(is_given.iter().filter(|it| **it).count(), 32);
            assert!(is_given.iter().eq(is_given.iter().rev()));
            assert_eq!(solutions(&row["fpuzzles"]), [text(&row, "solution")], "{names}");
        }
    }
}

#[test]
fn a_killer_has_no_givens_and_small_connected_cages_over_the_whole_grid() {
    for (size, symmetry) in [(6, "none"), (9, "none"), (9, "rotate180"), (12, "none"), (16, "none")]
    {
        let mut lengths = Vec::new();
        for row in made(&format!("-n 10 --variant killer --size {size} --symmetry {symmetry}")) {
            assert_eq!(text(&row, "puzzle"), ".".repeat(size * size));
            let cages = Vec::from_iter(
                entries(&row["fpuzzles"], "killercage").iter().map(|it| cells(&it["cells"], size)),
            );
            let mut covered = cages.concat();
            covered.sort_unstable();
            assert!(
                covered.into_iter().eq(0..size * size)
                    && cages.iter().all(|cage| is_connected(cage, size))
            );
            let turned = |cage: &Vec<usize>| {
                Vec::from_iter(cage.iter().rev().map(|cell| size * size - 1 - cell))
            };
            assert!(symmetry == "none" || cages.iter().all(|cage| cages.contains(&turned(cage))));
            lengths.extend(cages.iter().map(Vec::len));
        }
        assert!(
            lengths.iter().all(|&it| it <= 5)
                && lengths.iter().filter(|&&it| it == 1).count() * 20 < lengths.len()
        );
    }
}

#[test]
fn a_jigsaw_has_fresh_connected_regions() {
    for size in [6, 7, 9, 12] {
        let rows =
            made(&format!("-n 10 --variant jigsaw --size {size} --stop-at {}", size * size / 2));
        let layouts: HashSet<_> = rows.iter().map(|row| regions(&row["fpuzzles"])).collect();
        assert_eq!(layouts.len(), 10);
        for (layout, region) in
            layouts.iter().flat_map(|layout| (0..size).map(move |region| (layout, region)))
        {
            let area = Vec::from_iter((0..size * size).filter(|&cell| layout[cell] == region));
            assert!(area.len() == size && is_connected(&area, size));
        }
    }
}

#[test]
fn lines_neither_overlap_nor_cross() {
    for row in made("-n 60 --variant thermo,arrow --stop-at 40") {
        let kinds = ["thermometer", "arrow"].map(|key| entries(&row["fpuzzles"], key));
        assert!(kinds.iter().all(|lines| lines.len() > 1));
        let lines = Vec::from_iter(kinds.concat().iter().map(|line| cells(&line["lines"][0], 9)));
        assert_eq!(lines.concat().into_iter().collect::<HashSet<_>>().len(), lines.concat().len());
        let mut middles = HashSet::new();
        for step in lines.iter().flat_map(|line| line.windows(2)) {
            assert!(
                (step[0] / 9).abs_diff(step[1] / 9) <= 1
                    && (step[0] % 9).abs_diff(step[1] % 9) <= 1
            );
            assert!(
                middles.insert((step[0] / 9 + step[1] / 9, step[0] % 9 + step[1] % 9)),
                "{row}"
            );
        }
    }
}

#[test]
fn threads_backends_shards_and_resuming_change_nothing() {
    let sandbox = Sandbox::new();
    for names in ["x", "jigsaw", "killer", "kropki --size 6"] {
        let job = format!("generate -n 600 --seed 4 --variant {names} --format csv");
        let run = |flags: &str| sandbox.run(&format!("{job} {flags}")).expect(0, &[]).stdout;
        let whole = run("--threads 1");
        assert_eq!(run("--threads 3 --backend portable"), whole);
        assert_eq!(run("--shard 1/2") + &run("--shard 2/2"), whole);
        sandbox.run_out_of_room(&format!("{job} -o out.csv"), whole.len() / 1500);
        sandbox
            .run("generate -n 600 --seed 4 --variant thermo -o out.csv --resume")
            .expect(2, &["has changed"]);
        run("-o out.csv --resume");
        assert_eq!(sandbox.text("out.csv"), whole);
    }
}

#[test]
fn what_cannot_be_made_is_refused_at_once() {
    for (flags, reason) in [
        ("anti-king --size 4", "no 4x4 grid keeps the rules anti-king"),
        ("windoku --size 6", "square boxes"),
        ("x --size 25", "at most 16x16"),
        ("x --technique bug", "classic rules"),
        ("killer --clues 20", "no clues"),
        ("sandwich", "there is no variant \"sandwich\""),
        ("classic --size 7", "cannot be 7x7"),
    ] {
        Sandbox::new().run(&format!("generate -n 1 --variant {flags}")).expect(2, &[reason]);
    }
}
