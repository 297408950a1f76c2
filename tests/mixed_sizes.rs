//! A file that mixes sizes gives what its records give one by one.
#![cfg(feature = "cli")]

use crate::support::command::Sandbox;
use crate::support::puzzles::UNIQUE;

const FOUR: &str = "31.22....21..32.";
const SIX: &str = "..3.1.56.32..542.32.645..12.45.4.1..";

#[test]
fn each_record_is_worked_on_at_its_own_size() {
    let (sandbox, puzzles) = (Sandbox::new(), [FOUR, UNIQUE, SIX, FOUR, UNIQUE]);
    for job in ["solve", "count", "convert", "canon"] {
        let alone = puzzles.map(|puzzle| sandbox.feed(job, puzzle).expect(0, &[]).stdout);
        assert_eq!(sandbox.feed(job, puzzles.join("\n")).expect(0, &[]).stdout, alone.concat());
    }
    let lengths = |job: &str| {
        let run = sandbox.feed(job, puzzles.join("\n")).expect(0, &[]);
        run.stdout.lines().map(str::len).collect::<Vec<_>>()
    };
    assert_eq!(lengths("minimize --seed 1"), [16, 81, 36, 16, 81]);
    assert_eq!(lengths("augment --copies 1 --seed 1"), [16, 81, 36, 16, 81]);
    assert_eq!(lengths("dedup"), [16, 81, 36]);
    assert_eq!(lengths("dedup --by family"), [16, 81, 36]);
}

#[test]
fn what_takes_one_size_says_so() {
    let sandbox = Sandbox::with("in.txt", [UNIQUE, FOUR].join("\n"));
    sandbox.run("convert in.txt -o out.npy").expect(2, &["in.txt:2", "one size only", "--size"]);
    sandbox.run("convert in.txt -o out.npy --size 9").expect(1, &["1 invalid"]);
    sandbox.run("solve --engine dlx in.txt").expect(1, &["in.txt:2", "1 invalid"]);
}
