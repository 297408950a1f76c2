//! Faults on the real binary: signals, full disks and mistaken names lose nothing.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::io::Write;
use std::process::Child;

use crate::support::command::{Finished, Sandbox, signal, wait_until};
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};

/// Enough for several compressed frames of CSV.
const LINES: usize = 30_000;

fn checkpointed_lines(sandbox: &Sandbox, output: &str) -> u64 {
    let bytes = fs::read(sandbox.path(&format!("{output}.resume"))).unwrap_or_default();
    let json: serde_json::Value =
        serde_json::from_slice(bytes.split(|&byte| byte == b'\n').next().unwrap())
            .unwrap_or_default();
    json["position"]["units"].as_u64().unwrap_or(0)
}

/// Starts a job on standard input, and feeds it until more than a third is checkpointed.
fn start_and_feed(sandbox: &Sandbox, output: &str, list: &str) -> Child {
    let mut child = sandbox.command(&format!("solve -j2 -o {output}")).spawn().unwrap();
    let mut lines = list.split_inclusive('\n');
    let mut stdin = child.stdin.as_ref().unwrap();
    stdin.write_all(lines.by_ref().take(LINES / 2).collect::<String>().as_bytes()).unwrap();
    wait_until(|| {
        stdin.write_all(lines.next().unwrap().as_bytes()).unwrap();
        checkpointed_lines(sandbox, output) > LINES as u64 / 3
    });
    assert!(child.try_wait().unwrap().is_none());
    child
}

fn unbroken(output: &str, list: &str) -> Vec<u8> {
    let sandbox = Sandbox::new();
    sandbox.feed(&format!("solve -j1 -o {output}"), list).expect(1, &[]);
    sandbox.read(output)
}

#[test]
fn a_killed_job_resumes_to_the_same_bytes() {
    let list = puzzles::long_list(LINES);
    for (output, name) in [
        ("o.txt", "KILL"),
        ("o.csv.gz", "KILL"),
        ("o.jsonl.zst", "KILL"),
        ("o.csv", "INT"),
        ("o.csv.zst", "TERM"),
    ] {
        let sandbox = Sandbox::with(output, "old");
        let child = start_and_feed(&sandbox, output, &list);
        sandbox.feed(&format!("solve -o {output}"), UNIQUE).expect(2, &["another run"]);
        signal(&child, name);
        // This also closes the pipe, which must not pass for the end of the input.
        let stopped = Finished::from(child.wait_with_output().unwrap());
        if name != "KILL" {
            stopped.expect(130, &["--resume", "interrupted"]);
            sandbox.run(&format!("convert {output}.partial")).expect(1, &["converted"]);
        }
        assert_eq!(sandbox.read(output), b"old");

        sandbox
            .feed(&format!("solve -j3 --resume -o {output} --stats s.json"), &list)
            .expect(1, &["resuming after"]);
        assert!(sandbox.read(output) == unbroken(output, &list), "{output}");
        assert_eq!(sandbox.files(), [output, "s.json"]);
        let stats = sandbox.json("s.json");
        assert_eq!(
            (stats["records"].as_u64(), stats["invalid"].as_u64()),
            (Some(LINES as u64), Some(30))
        );
        assert!(stats["resumed_records"].as_u64() > Some(LINES as u64 / 3));
    }
}

#[test]
fn ctrl_c_ends_a_job_that_waits_for_input() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("solve -o out.txt").spawn().unwrap();
    let stdin = child.stdin.take().unwrap();
    wait_until(|| sandbox.path("out.txt.resume").exists());
    signal(&child, "INT");
    Finished::from(child.wait_with_output().unwrap()).expect(130, &["interrupted"]);
    drop(stdin);
    assert!(!sandbox.path("out.txt").exists());
}

#[test]
fn a_job_that_runs_out_of_room_resumes_from_any_format() {
    let list = puzzles::long_list(LINES).replace('.', "0");
    let sandbox = Sandbox::with("in.txt", &list);
    sandbox
        .write("in.json", serde_json::to_string_pretty(&list.lines().collect::<Vec<_>>()).unwrap());
    sandbox.run("convert in.txt -o in.grid.gz").expect(1, &[]);
    for (input, output) in
        [("in.txt", "o.csv"), ("in.json in.txt", "o.csv"), ("in.grid.gz in.txt", "o.jsonl.gz")]
    {
        let job = format!("solve {input} -o {output}");
        sandbox.run(&job).expect(1, &[]);
        let expected = sandbox.read(output);
        fs::remove_file(sandbox.path(output)).unwrap();
        sandbox.run_out_of_room(&job, expected.len() / 2 / 512);
        sandbox.run_out_of_room(&format!("{job} --resume"), expected.len() * 3 / 4 / 512);
        sandbox.run(&format!("{job} --resume")).expect(1, &["resuming after"]);
        assert!(sandbox.read(output) == expected, "{job}");
    }
}

#[test]
fn resume_refuses_what_has_changed_and_keeps_the_part() {
    let list = puzzles::long_list(LINES);
    let sandbox = Sandbox::with("in.txt", &list);
    sandbox.run_out_of_room("solve in.txt -o o.txt", 2000);
    let part = sandbox.read("o.txt.partial");
    for (job, why) in [
        ("solve in.txt --first", "--first has changed"),
        ("solve in.txt --format csv", "--format"),
        ("convert in.txt", "the command"),
        ("solve in.txt in.txt", "input 2"),
    ] {
        sandbox.run(&format!("{job} -o o.txt --resume")).expect(2, &["cannot resume", why]);
    }
    sandbox.write("o.txt.partial", [b"0", &part[1..]].concat());
    sandbox.run("solve in.txt -o o.txt --resume").expect(2, &["o.txt.partial has changed"]);
    sandbox.write("o.txt.partial", &part);
    sandbox.write("in.txt", &list);
    sandbox.run("solve in.txt -o o.txt --resume").expect(2, &["input 1 has changed"]);
    assert!(sandbox.read("o.txt.partial") == part);
    sandbox.run("solve in.txt -o o.txt").expect(1, &["starting again"]);
    assert!(sandbox.read("o.txt") == unbroken("o.txt", &list));
}

#[test]
fn resume_refuses_a_different_stream() {
    let list = puzzles::long_list(LINES);
    let sandbox = Sandbox::with("in.txt", &list);
    sandbox.run_out_of_room("solve -o o.txt < in.txt", 2000);
    for other in
        [list.replacen('1', "2", 1), list[..82 * 100].into(), [&list[..820], &list[902..]].concat()]
    {
        sandbox.feed("solve -o o.txt --resume", other).expect(2, &["the input has changed"]);
    }
    sandbox.feed("solve -o o.txt --resume", &list).expect(1, &[]);
    assert!(sandbox.read("o.txt") == unbroken("o.txt", &list));
}

#[test]
fn a_failed_job_leaves_the_target_alone() {
    let sandbox = Sandbox::with("out.txt", "old");
    sandbox.feed("solve -o out.txt", "4.3E+78").expect(2, &[]);
    assert_eq!(sandbox.files(), ["out.txt"]);
    sandbox.feed("convert -o whole.gz", puzzles::long_list(LINES)).expect(1, &[]);
    let archive = sandbox.read("whole.gz");
    sandbox
        .feed("solve -o out.txt", &archive[..archive.len() - 9])
        .expect(2, &["gzip archive is truncated"]);
    assert_eq!(sandbox.text("out.txt"), "old");
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    sandbox.write("mine.partial", UNIQUE);
    sandbox.shell("ln -s in.txt soft && ln in.txt hard").expect(0, &[]);
    for arguments in [
        "in.txt -o in.txt",
        "in.txt -o soft",
        "hard -o ./in.txt",
        "-o in.txt < in.txt",
        "in.txt >> in.txt",
        "in.txt --stats in.txt",
        "mine.partial -o mine",
        "in.txt -o mine",
        "in.txt -o x --stats ./x",
    ] {
        sandbox.shell(&format!("gridmill solve {arguments}")).expect(2, &["gridmill: "]);
        assert_eq!(
            [sandbox.text("in.txt"), sandbox.text("mine.partial")],
            [UNIQUE; 2],
            "{arguments}"
        );
    }
}

#[test]
fn links_permissions_pipes_and_devices_stay_what_they_are() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    let solved = format!("{UNIQUE_SOLUTION}\n");
    let output = |script: &str| sandbox.shell(&format!("set -e; {script}")).expect(0, &[]).stdout;
    assert_eq!(
        output(
            "touch real; chmod 640 real; ln -s real link; gridmill solve in.txt -o link; test -L link; cat real; ls -l real | cut -c-10"
        ),
        format!("{solved}-rw-r-----\n")
    );
    assert_eq!(
        output("mkfifo pipe; cat pipe & gridmill solve in.txt -o pipe; wait; test -p pipe"),
        solved
    );
    assert_eq!(
        output("cat in.txt > pipe & gridmill solve pipe -o /dev/null; test -c /dev/null"),
        ""
    );
    assert_eq!(
        output("echo old > log; gridmill solve in.txt -o /dev/stdout >> log; cat log"),
        format!("old\n{solved}")
    );
    if cfg!(target_os = "linux") {
        sandbox
            .run("solve in.txt -o /dev/full")
            .expect(2, &["cannot write /dev/full: No space left"]);
        sandbox.shell("gridmill solve in.txt > /dev/full").expect(2, &["No space left"]);
    }
}

#[test]
fn shards_join_to_the_whole() {
    let list = puzzles::long_list(3000);
    let sandbox = Sandbox::with("in.txt", format!("title\n{list}# end"));
    let rows: String =
        list.lines().zip(1..).map(|(puzzle, id)| format!("\"row\n{id}\",{puzzle}\n")).collect();
    sandbox.write("in.csv", format!("id,puzzle\n{rows}"));
    sandbox.write("in.json", format!("{:?}", list.lines().collect::<Vec<_>>()));
    sandbox.write("one.txt", UNIQUE);
    sandbox.run("convert in.txt -o in.grid.zst").expect(1, &[]);
    for input in [
        "in.txt",
        "in.csv --keep-columns",
        "in.json",
        "in.grid.zst",
        "one.txt",
        "one.txt in.json in.txt",
    ] {
        let job = format!("solve {input} --format csv");
        let whole = sandbox.run(&job).stdout;
        for parts in [2, 7] {
            let shards: Vec<String> = (1..=parts)
                .map(|part| sandbox.run(&format!("{job} --shard {part}/{parts}")).stdout)
                .collect();
            assert!(shards.concat() == whole, "{input} in {parts}");
            assert!(
                input == "one.txt"
                    || shards.iter().all(|shard| shard.len() > whole.len() / parts / 2)
            );
        }
    }
    sandbox.feed("solve --shard 1/2", &list).expect(2, &["cannot divide a stream"]);
}

#[test]
fn compressed_output_is_what_other_programs_unpack() {
    let list = puzzles::long_list(LINES);
    let text = unbroken("o.csv", &list);
    let gzip = unbroken("o.csv.gz", &list);
    assert!(
        std::io::read_to_string(flate2::read::MultiGzDecoder::new(&gzip[..])).unwrap().as_bytes()
            == text
    );
    assert!(zstd::decode_all(&unbroken("o.csv.zst", &list)[..]).unwrap() == text);
    assert!(gzip.len() < text.len() / 2);
}
