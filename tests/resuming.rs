//! Every command that can be resumed goes on to the same bytes, and only under the same options.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::io::{BufRead, BufReader};

use crate::support::command::{Finished, Sandbox, signal, wait_until};
use crate::support::puzzles::{self, UNIQUE};

/// Breaks `job` about half way, checks that `other` cannot take it up, and finishes it.
#[track_caller]
fn resumes(input: &str, job: &str, other: Option<(&str, &str)>) {
    let sandbox = Sandbox::with("in.txt", input);
    let whole = sandbox.run(&format!("{job} in.txt -o whole.csv --stats whole.json"));
    let expected = sandbox.read("whole.csv");
    sandbox.run_out_of_room(&format!("{job} in.txt -o o.csv"), expected.len() / 2 / 512);
    if let Some((other, message)) = other {
        sandbox.run(&format!("{other} in.txt -o o.csv --resume")).expect(2, &[message]);
    }
    sandbox
        .run(&format!("{job} in.txt -o o.csv --resume --stats o.json"))
        .expect(whole.code, &["resuming after"]);
    assert!(sandbox.read("o.csv") == expected, "{job}");
    let (resumed, whole) = (sandbox.json("o.json"), sandbox.json("whole.json"));
    for (key, value) in whole.as_object().unwrap() {
        let varies = ["seconds", "puzzles_per_second", "resumed_records"].contains(&key.as_str());
        assert!(varies || resumed[key] == *value, "{job}: {key}");
    }
}

#[test]
fn count_resumes() {
    let other = ("count --limit 6", "--limit has changed");
    resumes(&puzzles::long_list(12_000), "count --limit 5", Some(other));
}

#[test]
fn rate_resumes() {
    resumes(
        &format!("{UNIQUE}\n# note\nbad\n").repeat(3000),
        "rate",
        Some(("canon", "the command")),
    );
}

#[test]
fn verify_resumes() {
    let other = ("verify", "--minimal has changed");
    resumes(&format!("{UNIQUE}\n").repeat(6000), "verify --minimal", Some(other));
}

#[test]
fn explain_resumes() {
    let job = "explain --columns line,status,steps,board";
    let other = format!("{job} --max-rating 2.0");
    resumes(
        &puzzles::sample("easy.txt").join("\n"),
        job,
        Some((&other, "--max-rating has changed")),
    );
}

#[test]
fn canon_resumes() {
    resumes(
        &puzzles::long_list(12_000),
        "canon",
        Some(("canon --verbatim", "--verbatim has changed")),
    );
}

/// A piece that is sized for the short rows meets the long ones, and is finished in parts.
#[test]
fn a_job_resumes_inside_a_piece_that_outgrew_its_bounds() {
    let short = format!("{UNIQUE},a\n# note\n").repeat(300);
    let long = format!("{UNIQUE},{}\n# note\nbad,b\n", "x".repeat(20_000)).repeat(30);
    let input = format!("puzzle,note\n{short}{long}");
    resumes(&input, "augment --copies 40 --seed 1 --keep-columns", None);
    let input =
        format!("{}{}", "bad\n# note\n".repeat(6000), format!("{UNIQUE}\n# note\n").repeat(900));
    resumes(&format!("{UNIQUE}\n{input}"), "explain --columns line,steps", None);
}

fn checkpointed_records(sandbox: &Sandbox) -> u64 {
    let bytes = fs::read(sandbox.path("o.txt.resume")).unwrap_or_default();
    let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
    json["tally"]["counts"]["records"].as_u64().unwrap_or(0)
}

#[test]
fn the_records_before_an_endless_one_are_saved_though_they_share_its_piece() {
    let easy = format!("{UNIQUE}\n# note\n").repeat(5000);
    let sandbox = Sandbox::with("in.txt", format!("{easy}{:.<81}\n{UNIQUE}\n", ""));
    let child = sandbox.command("count in.txt -o o.txt").spawn().unwrap();
    wait_until(|| checkpointed_records(&sandbox) == 5000);
    signal(&child, "INT");
    Finished::from(child.wait_with_output().unwrap()).expect(130, &["5,000 finished records"]);
    assert_eq!(sandbox.text("o.txt.partial"), "1\n".repeat(5000));

    let mut child = sandbox.command("count in.txt -o o.txt --resume").spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let (first, second) = (messages.next().unwrap(), messages.next().unwrap());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(first, "resuming after 5,000 records");
    assert!(second.starts_with("in.txt:10001: "), "{second}");
}

/// Each format of the resume file, which every later release must take up.
#[test]
fn stored_resume_files_still_open() {
    for format in ["resume-1", "resume-2", "resume-3"] {
        let stored = |name: &str| {
            fs::read(format!("{}/tests/stored/{format}/{name}", env!("CARGO_MANIFEST_DIR")))
                .unwrap()
        };
        let sandbox = Sandbox::with("out.csv.partial", stored("out.csv.partial"));
        sandbox.write("out.csv.resume", stored("out.csv.resume"));
        let job = "convert --keep-columns --stats s.json";
        let run = sandbox.feed(&format!("{job} -o out.csv --resume"), stored("in.csv"));
        run.expect(1, &["resuming after 3 records", "5 records: 4 converted, 1 invalid"]);
        let histograms = sandbox.json("s.json")["histograms"].clone();
        let whole = sandbox.feed(&format!("{job} --format csv"), stored("in.csv"));
        assert_eq!(sandbox.text("out.csv"), whole.stdout);
        assert_eq!(histograms, sandbox.json("s.json")["histograms"]);
    }
}
