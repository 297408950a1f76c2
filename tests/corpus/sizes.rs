//! The commands on puzzles that are not 9x9.

use super::*;

fn generated(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate --seed 1 -o in.csv {flags}")).expect(0, &[]);
    sandbox
}

#[test]
fn puzzles_stay_unique_through_every_step() {
    for (boxes, clues) in [("2x2", 8), ("3x2", 20), ("3x4", 100), ("5x5", 590)] {
        let sandbox = generated(&format!("-n 2 --box {boxes} --stop-at {clues}"));
        for (step, summary) in [
            ("augment in.csv --copies 2 --seed 1 -o copies.parquet", "2 records"),
            ("convert copies.parquet -o copies.npz", "4 converted"),
            ("verify copies.npz", "4 passed"),
            ("solve copies.npz -o answers.svg", "4 unique"),
            ("convert in.csv -o book.pdf", "2 converted"),
            ("dedup in.csv in.csv --by exact", "2 kept"),
        ] {
            sandbox.run(&format!("{step} --box {boxes}")).expect(0, &[summary]);
        }
    }
}

#[test]
fn the_grids_of_4x4_are_288_in_2_classes() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("count ................").expect(0, &[]).stdout, "288\n");
    let grids = sandbox.run("count --list ................").expect(0, &[]).stdout;
    sandbox.feed("dedup", grids).expect(0, &["2 kept, 286 duplicate"]);
}

#[test]
fn shards_join_to_the_whole() {
    let sandbox = generated("-n 30 --size 6");
    let whole = sandbox.run("solve in.csv").expect(0, &["6x6", "30 unique"]).stdout;
    let shard = |part| sandbox.run(&format!("solve in.csv --shard {part}/3")).stdout;
    assert_eq!((1..=3).map(shard).collect::<String>(), whole);
}

#[test]
fn what_cannot_take_a_size_says_so() {
    let sandbox = generated("-n 1 --size 8 --stop-at 40");
    for (job, message) in [
        ("rate in.csv --columns depth", "depth works on 9x9 puzzles only, and these are 8x8"),
        ("canon in.csv", "canon works on 4x4, 6x6 and 9x9 puzzles only"),
        ("dedup in.csv", "use --by exact"),
        ("generate -n 1 --size 4 --difficulty hard", "the only difficulty"),
        ("generate -n 1 --size 25", "--stop-at 300..330"),
        ("solve in.csv --size 8 --box 2x3", "--box 2x3 makes a 6x6 grid"),
    ] {
        sandbox.run(job).expect(2, &[message]);
    }
}
