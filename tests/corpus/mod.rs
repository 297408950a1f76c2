//! `canon`, `dedup`, `split`, `sample`, `augment`, `stats` and `score` on the real binary.
#![cfg(feature = "cli")]

mod augment;
mod dedup;
mod families;
mod replies;
mod sample;
mod score;
mod sizes;
mod split;
mod stats;

use crate::support::command::Sandbox;
use crate::support::minlex;
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};
use gridmill::Transform;

/// One of many equivalents. The tests of transforms check that they are.
fn disguised(puzzle: &str, copy: usize) -> String {
    Transform::seeded(99, 0, copy as u64).apply(&puzzle.parse().unwrap()).to_string()
}

/// Rounds of disguises of 200 puzzles: line `i` is in class `i % 200`.
fn rounds(count: usize) -> Vec<String> {
    let sample = puzzles::sample("typical.txt");
    (0..count * 200).map(|line| disguised(&sample[line % 200], line)).collect()
}

fn text(lines: &[impl AsRef<str>]) -> String {
    lines.iter().map(|line| format!("{}\n", line.as_ref())).collect()
}

#[test]
fn canon_writes_a_record_for_each_record() {
    let (empty, clash) = (".".repeat(81), format!("{:.<81}", "77.7"));
    let lines = [UNIQUE_SOLUTION, UNIQUE, "oops", &empty, &clash];
    let forms =
        lines.map(|line| if line == "oops" { "invalid".into() } else { minlex::form(line) });
    let run = Sandbox::new().feed("canon", text(&lines)).expect(1, &["<stdin>:3: ", "4 converted"]);
    assert_eq!(run.stdout, text(&forms));

    let csv = format!("id,quiz,answer\n7,{UNIQUE},{UNIQUE_SOLUTION}");
    assert_eq!(
        Sandbox::new().feed("canon --keep-columns --format csv", csv).expect(0, &[]).stdout,
        format!(
            "line,puzzle,solution,canonical,clues,detail,id\n2,{UNIQUE},{UNIQUE_SOLUTION},{},30,,7\n",
            forms[1]
        )
    );
}

#[test]
fn shards_join_to_the_whole_at_any_thread_count() {
    let list = puzzles::long_list(3000).replace("3\n", "3\n# a comment\n\n");
    let sandbox = Sandbox::with("in.txt", list);
    for job in ["canon in.txt", "augment in.txt in.txt --copies 3 --seed 1 --format csv"] {
        let whole = sandbox.run(&format!("{job} -j1")).expect(1, &[]).stdout;
        let shard = |part| sandbox.run(&format!("{job} -j3 --shard {part}/3")).stdout;
        assert!((1..=3).map(shard).collect::<String>() == whole, "{job}");
    }
}

#[test]
fn what_cannot_be_resumed_or_sharded_says_so() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    for (job, message) in [
        ("dedup -o o.txt --resume", "dedup cannot be resumed"),
        ("dedup --shard 1/2", "dedup cannot be sharded"),
        ("stats -o o.txt --resume", "stats cannot be resumed"),
        ("stats --shard 1/2", "stats cannot be sharded"),
        ("split --parts a=1 -o {}.txt --resume", "split cannot be resumed"),
        ("augment --copies 20000 -o o.txt --resume", "over 16384 copies"),
        ("augment --copies 2 --shard 1/2", "--shard needs --seed"),
    ] {
        sandbox.run(&format!("{job} in.txt")).expect(2, &[message]);
    }
    assert_eq!(sandbox.files(), ["in.txt"]);
}

#[test]
fn fields_survive_every_step_to_a_training_set() {
    let rows = rounds(2).into_iter().zip(0..).map(|(puzzle, line)| format!("{puzzle},{line}.5\n"));
    let sandbox = Sandbox::with("all.csv", format!("puzzle,rating\n{}", rows.collect::<String>()));
    for step in [
        "dedup all.csv --keep-columns -o distinct.csv",
        "split distinct.csv --parts train=3,test=1 --keep-columns -o {part}.csv",
        "augment train.csv --copies 2 --seed 1 -o out.csv \
         --columns source:=mine,question=puzzle,answer=solution,rating",
        "verify out.csv",
    ] {
        sandbox.run(step).expect(0, &[]);
    }
    let (train, out) = (sandbox.text("train.csv"), sandbox.text("out.csv"));
    assert!(train.starts_with("puzzle,solution,rating\n"));
    assert!(out.starts_with("source,question,answer,rating\nmine,"));
    let ratings = |csv: &str| -> Vec<String> {
        csv.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().into()).collect()
    };
    let twice: Vec<String> =
        ratings(&train).into_iter().flat_map(|one| [one.clone(), one]).collect();
    assert!(twice.len() > 200);
    assert_eq!(ratings(&out), twice);
}
