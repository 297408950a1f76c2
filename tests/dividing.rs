//! Workers read their own parts of a file. The result is the same wherever the parts end.
#![cfg(feature = "cli")]

use std::fs;

use crate::support::command::Sandbox;
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};

const RECORDS: usize = 40_000;

#[test]
fn every_format_gives_the_same_at_any_thread_count_and_in_shards() {
    let sample = puzzles::sample("typical.txt");
    let row = |id: usize| format!("{},{id}\n", sample[id * id % sample.len()]);
    let table = format!("puzzle,id\n{}", (0..RECORDS).map(row).collect::<String>());
    let sandbox = Sandbox::with("table", &table);
    for input in ["in.csv", "in.jsonl", "in.csv.zst", "in.jsonl.gz", "in.parquet", "in.npz"] {
        sandbox.run(&format!("convert table --columns puzzle,id -o {input}")).expect(0, &[]);
        let job = format!("convert {input} --columns puzzle,id --format csv");
        for threads in [1, 2, 7] {
            let run = sandbox.run(&format!("{job} -j {threads}")).expect(0, &[]);
            assert!(run.stdout == table, "{input} with {threads} threads");
        }
        let shard = |number| sandbox.run(&format!("{job} -j 3 --shard {number}/3")).stdout;
        let shards = [1, 2, 3].map(shard).concat().replace("puzzle,id\n", "");
        assert!(format!("puzzle,id\n{shards}") == table, "{input} in shards");

        let job = format!("{job} -o out.csv");
        sandbox.run_out_of_room(&format!("{job} -j 5"), table.len() / 2 / 512);
        sandbox.run(&format!("{job} -j 2 --resume")).expect(0, &["resuming after"]);
        assert!(sandbox.text("out.csv") == table, "{input} resumed");
        fs::remove_file(sandbox.path("out.csv")).unwrap();
    }
}

#[test]
fn a_reply_of_many_lines_stays_one_field() {
    let reply = format!("{UNIQUE},\"\"x\"\",\n").repeat(150);
    let row = |id| format!("{id},{UNIQUE},\"{reply}\"\n");
    let table = format!("id,puzzle,reply\n{}", (0..300).map(row).collect::<String>());
    let sandbox = Sandbox::with("in.csv", &table);
    sandbox.run("convert in.csv --columns id,puzzle,reply -o in.csv.zst").expect(0, &[]);
    for (input, threads) in [("in.csv", 1), ("in.csv", 5), ("in.csv.zst", 5), ("-", 5)] {
        let job = format!("convert {input} -j {threads} --columns id,puzzle,reply --format csv");
        assert!(sandbox.feed(&job, &table).expect(0, &["300 records"]).stdout == table, "{job}");
    }
}

#[test]
fn a_message_names_the_right_line_far_into_a_file() {
    let mut lines = vec![UNIQUE; RECORDS];
    (lines[9], lines[20_000], lines[RECORDS - 1]) = ("", "# a comment", &UNIQUE[1..]);
    for line_end in ["\n", "\r\n", "\r"] {
        let run = Sandbox::with("in.txt", lines.join(line_end)).run("solve in.txt -j 4");
        let run = run.expect(1, &[&format!("in.txt:{RECORDS}: expected 81 cells")]);
        assert_eq!(run.stdout.lines().filter(|&it| it == UNIQUE_SOLUTION).count(), RECORDS - 3);
    }
}
