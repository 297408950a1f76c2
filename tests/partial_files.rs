//! A job that stops short leaves a file that opens, or none.
#![cfg(all(feature = "cli", unix))]

use std::io::Write;

use crate::support::command::{Finished, Sandbox, signal, wait_until};
use crate::support::puzzles::{self, UNIQUE};

/// The number of records in a file, which must open without a fault.
#[track_caller]
fn records(sandbox: &Sandbox, file: &str) -> u64 {
    let bytes = sandbox.read(file);
    if file.contains(".json.partial") {
        serde_json::from_slice::<serde_json::Value>(&bytes).unwrap();
    }
    let column = if file.contains(".npy") { "" } else { "--column solution" };
    sandbox.run(&format!("convert {file} {column} -o /dev/null --stats s.json")).expect(0, &[]);
    sandbox.json("s.json")["records"].as_u64().unwrap()
}

fn checkpointed(sandbox: &Sandbox, name: &str) -> u64 {
    let bytes = std::fs::read(sandbox.path(&format!("{name}.resume"))).unwrap_or_default();
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap();
    let json: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
    json["tally"]["counts"]["records"].as_u64().unwrap_or(0)
}

/// The input is a pipe that stays open, so the job is waiting for it when the signal comes.
#[test]
fn one_interrupt_leaves_a_whole_file_in_every_format() {
    for extension in ["csv", "json", "json.gz", "npy", "npz", "parquet", "pdf", "svg"] {
        let (sandbox, name) = (Sandbox::new(), format!("o.{extension}"));
        let mut child = sandbox.command(&format!("solve -o {name}")).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        wait_until(|| writeln!(stdin, "{UNIQUE}").is_ok() && checkpointed(&sandbox, &name) > 0);
        let saved = checkpointed(&sandbox, &name);
        signal(&child, "INT");
        Finished::from(child.wait_with_output().unwrap()).expect(130, &[]);
        let partial = format!("{name}.partial");
        match extension {
            "pdf" => assert!(sandbox.read(&partial).trim_ascii_end().ends_with(b"%%EOF")),
            "svg" => assert!(sandbox.text(&partial).trim_end().ends_with("</svg>")),
            _ => assert!(records(&sandbox, &partial) >= saved, "{extension}"),
        }
    }
}

/// Its output is ready at once, and cannot be written for as long as the test holds the pipe.
#[test]
fn a_job_that_writes_files_is_ended_only_by_a_second_interrupt() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo stats.json").expect(0, &[]);
    let job = format!("solve {UNIQUE} -o o.parquet --stats stats.json");
    let mut child = sandbox.command(&job).spawn().unwrap();
    wait_until(|| sandbox.path("o.parquet").exists());
    signal(&child, "INT");
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert!(child.try_wait().unwrap().is_none());
    wait_until(|| {
        signal(&child, "INT");
        std::thread::sleep(std::time::Duration::from_millis(100));
        child.try_wait().unwrap().is_some()
    });
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn after_a_write_error_a_file_that_is_named_opens() {
    let sandbox =
        Sandbox::with("in.txt", (puzzles::sample("typical.txt").join("\n") + "\n").repeat(600));
    for job in ["solve", "count --list"] {
        for extension in ["csv", "json", "npy", "npz", "parquet"] {
            let partial = format!("o.{extension}.partial");
            let run =
                sandbox.shell(&format!("ulimit -f 6000; gridmill {job} in.txt -o o.{extension}"));
            let is_named = run.expect(2, &[]).stderr.contains(&partial);
            let can_be_cut = ["csv", "json", "npy"].contains(&extension);
            assert_eq!(
                [is_named, sandbox.path(&partial).exists()],
                [can_be_cut; 2],
                "{job} {partial}"
            );
            assert!(!is_named || records(&sandbox, &partial) > 0);
        }
    }
    // Only its header fits.
    sandbox.shell("ulimit -f 6000; gridmill sample in.txt -o s.csv").expect(2, &[]);
    assert!(!sandbox.path("s.csv.partial").exists());
}
