//! Output files: their names, what replacing one keeps, and what must not replace one.
#![cfg(all(feature = "cli", unix))]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use crate::support::command::{Finished, Sandbox, signal, wait_until};
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};
use gridmill::batch::{Error, Input, Job, Output, Refusal};

const NOBODY: u32 = 65534;

fn is_superuser(sandbox: &Sandbox) -> bool {
    sandbox.path("").metadata().unwrap().uid() == 0
}

#[test]
fn a_name_that_promises_something_else_is_refused() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    for (arguments, extension) in [
        ("solve in.txt -o o.arrow", "arrow"),
        ("solve in.txt -o o.PNG", "png"),
        ("solve in.txt -o o.tex.zst", "tex"),
        ("solve in.txt -o o.xlsx --spreadsheet", "xlsx"),
        ("solve in.txt -o o.tar.gz", "tar"),
        ("solve in.txt -o o.csv.xz --format csv", "xz"),
        ("split in.txt --parts a=1 -o {}.h5", "h5"),
        ("solve in.txt --stats s.csv", "csv"),
        ("stats in.txt --html page.pdf", "pdf"),
        ("compare in.txt --csv c.parquet", "parquet"),
        ("compare in.txt --svg c.png", "png"),
        ("queens 4 -o q.json", "json"),
        ("queens 4 --stats q.xml.gz", "xml"),
    ] {
        sandbox.run(arguments).expect(2, &[&format!("does not write .{extension} files")]);
        assert_eq!(sandbox.files(), ["in.txt"], "{arguments}");
    }
    sandbox.feed("shell in.txt", "save board.png").expect(1, &["does not write .png"]);
    sandbox.run("solve in.txt -o o.sdm --stats s.log").expect(0, &[]);
    sandbox.run("solve in.txt -o o.tex --format grid").expect(0, &[]);
}

#[test]
fn a_side_file_is_compressed_if_its_name_says_so() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    sandbox.run("solve in.txt --stats s.json.zst").expect(0, &[]);
    sandbox.write("s.json", zstd::decode_all(&sandbox.read("s.json.zst")[..]).unwrap());
    assert_eq!(sandbox.json("s.json")["unique"], 1);
}

#[test]
fn the_library_gives_a_refusal_its_type_and_names_no_flag() {
    let job = || Job::convert([Input::bytes("example", UNIQUE)]);
    for job in [job().resume(true), job().keep_columns(true), job().columns("x".parse().unwrap())] {
        let result = job.run(Output::Stream(&mut Vec::new()), |_| {});
        let Err(Error::Refused(refusal)) = result else { panic!("{job:?}") };
        assert!(!refusal.to_string().contains("--"), "{refusal}");
        assert!(matches!(
            refusal,
            Refusal::ResumeNeedsFile | Refusal::NoColumns { .. } | Refusal::UnknownColumn { .. }
        ));
    }
}

#[test]
fn an_input_that_changes_during_the_run_replaces_nothing() {
    let list = puzzles::long_list(60_000);
    for (arguments, is_cut) in
        [("in.txt", true), ("in.txt", false), ("-", true), ("in.txt --shard 1/2", true)]
    {
        let sandbox = Sandbox::with("in.txt", &list);
        sandbox.write("o.txt", "old");
        // The run cannot end before the pipe does, however fast it is.
        sandbox.shell("mkfifo pipe").expect(0, &[]);
        let is_shard = arguments.contains("shard");
        let rest = if is_shard { "-o pipe" } else { "pipe -o o.txt" };
        let mut command = sandbox.command(&format!("convert {arguments} {rest}"));
        let child = command.stdin(File::open(sandbox.path("in.txt")).unwrap()).spawn().unwrap();
        let mut pipe =
            File::options().read(is_shard).write(!is_shard).open(sandbox.path("pipe")).unwrap();
        let mut input = File::options().write(true).open(sandbox.path("in.txt")).unwrap();
        if is_cut { input.set_len(82 * 20_000) } else { input.write_all(b"9") }.unwrap();
        if is_shard { pipe.read_to_end(&mut Vec::new()) } else { pipe.write(UNIQUE.as_bytes()) }
            .unwrap();
        drop(pipe);
        Finished::from(child.wait_with_output().unwrap()).expect(2, &["changed during the run"]);
        assert_eq!(sandbox.text("o.txt"), "old");
    }
}

#[test]
fn replacing_a_file_keeps_its_owner_and_permissions_but_not_setuid() {
    let sandbox = Sandbox::with("o.txt", "old");
    if is_superuser(&sandbox) {
        std::os::unix::fs::chown(sandbox.path("o.txt"), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    fs::set_permissions(sandbox.path("o.txt"), PermissionsExt::from_mode(0o6750)).unwrap();
    let before = sandbox.path("o.txt").metadata().unwrap();
    sandbox.feed("solve -o o.txt", UNIQUE).expect(0, &[]);
    let after = sandbox.path("o.txt").metadata().unwrap();
    assert_eq!((after.uid(), after.gid()), (before.uid(), before.gid()));
    assert_eq!((after.mode() & 0o7777, after.len()), (0o750, 82));
}

#[test]
fn a_read_only_file_is_not_replaced_without_a_word() {
    let sandbox = Sandbox::with("o.txt", "old");
    fs::set_permissions(sandbox.path("o.txt"), PermissionsExt::from_mode(0o444)).unwrap();
    fs::set_permissions(sandbox.path(""), PermissionsExt::from_mode(0o777)).unwrap();
    // A copy, since the build folder may be closed to other users.
    sandbox.shell("cp \"$(command -v gridmill)\" copy").expect(0, &[]);
    let mut command = std::process::Command::new(sandbox.path("copy"));
    command.args(["solve", UNIQUE, "-o", "o.txt"]).current_dir(sandbox.path(""));
    if is_superuser(&sandbox) {
        command.uid(NOBODY).gid(NOBODY);
    }
    Finished::from(command.output().unwrap()).expect(2, &["cannot write o.txt: it is read-only"]);
    assert_eq!((sandbox.text("o.txt"), sandbox.files().len()), ("old".into(), 2));
    if is_superuser(&sandbox) {
        sandbox.feed("solve -q -o o.txt", UNIQUE).expect(0, &["warning: o.txt is read-only"]);
    }
}

#[test]
fn the_longest_names_can_be_written_and_resumed() {
    let sandbox = Sandbox::with("in.txt", puzzles::long_list(10_000));
    let names = ["a", "b"].map(|last| format!("{}{last}.txt", "é".repeat(125)));
    for name in &names {
        sandbox.run_out_of_room(&format!("convert in.txt -o {name}"), 800);
    }
    for name in &names {
        sandbox.run(&format!("convert in.txt -o {name} --resume")).expect(1, &["resuming after"]);
        assert_eq!(sandbox.text(name).lines().count(), 10_000);
    }
    sandbox.run(&format!("convert in.txt -o x{}", names[0])).expect(2, &["name too long"]);
    assert_eq!(sandbox.files().len(), 3);
}

#[test]
fn a_damaged_resume_file_stops_only_a_run_that_needs_it() {
    for damaged in
        ["", "{\"gridmill_resume\":1", "{\"gridmill_resume\":1}", "[]", "{\"gridmill_resume\":99}"]
    {
        let sandbox = Sandbox::with("o.txt.resume", damaged);
        sandbox.feed("solve -o o.txt --resume", UNIQUE).expect(0, &[]);
        sandbox.write("o.txt.resume", damaged);
        sandbox.write("o.txt.partial", "part");
        sandbox
            .feed("solve -o o.txt --resume", UNIQUE)
            .expect(2, &["o.txt.resume is ", "Leave out --resume"]);
        assert_eq!(sandbox.text("o.txt.partial"), "part");
        sandbox.feed("solve -o o.txt", UNIQUE).expect(0, &["starting again"]);
        assert_eq!((sandbox.text("o.txt").trim(), sandbox.files().len()), (UNIQUE_SOLUTION, 1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn long_rows_and_many_copies_need_little_memory() {
    let rows = format!("{UNIQUE},{}\n", "x".repeat(100_000)).repeat(12);
    let sandbox = Sandbox::with("wide.csv", format!("puzzle,note\n{rows}"));
    sandbox.write("in.txt", format!("{UNIQUE}\n").repeat(6000));
    let constant = format!("--columns puzzle,note:={}", "x".repeat(100_000));
    for job in [
        "augment wide.csv --keep-columns --copies 16384 --seed 1 --format csv",
        "count wide.csv --list --keep-columns --format jsonl",
        &format!("dedup in.txt {constant}"),
        &format!("solve in.txt {constant}"),
    ] {
        let script =
            format!("ulimit -d 150000; gridmill {job} -q -j2 | head -c 300000000 > /dev/null");
        assert_eq!(sandbox.bash(&script).expect(0, &[]).stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_that_the_parent_ignores_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.script("sh", "trap '' INT; exec gridmill solve -o o.txt").spawn().unwrap();
    wait_until(|| sandbox.path("o.txt.resume").exists());
    signal(&child, "INT");
    child.stdin.take().unwrap().write_all(UNIQUE.as_bytes()).unwrap();
    Finished::from(child.wait_with_output().unwrap()).expect(0, &["1 unique"]);
}
