//! Files that earlier releases wrote, in folders that are named for their commits.
#![cfg(feature = "cli")]

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::command::Sandbox;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn sandbox_of(folder: &str) -> Sandbox {
    let sandbox = Sandbox::with("in.csv", fs::read(stored("in.csv")).unwrap());
    for file in fs::read_dir(stored(folder)).unwrap().map(Result::unwrap) {
        sandbox.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    sandbox
}

#[test]
fn every_output_is_read() {
    for (folder, count) in [("files-2ca9412", 6), ("files-a994acd", 5)] {
        let sandbox = sandbox_of(folder);
        let source = sandbox.text("in.csv");
        let puzzles: String =
            source.lines().skip(1).map(|row| format!("{}\n", &row[2..])).collect();
        let files: Vec<_> =
            sandbox.files().into_iter().filter(|it| it.starts_with("puzzles")).collect();
        assert_eq!(files.len(), count);
        for file in files {
            assert_eq!(sandbox.run(&format!("convert {file}")).expect(0, &[]).stdout, puzzles);
        }
    }
    let sandbox = sandbox_of("files-a994acd");
    for file in ["puzzles.csv", "puzzles.json", "puzzles.parquet", "puzzles.npz"] {
        assert_eq!(sandbox.run(&format!("convert {file} --columns id")).stdout, "id\na\nb\n");
    }
}

#[test]
fn the_shell_loads_what_it_saved() {
    for (folder, file, expected) in [
        ("files-2ca9412", "board.txt", "board.txt"),
        ("files-a994acd", "game.txt", "game.txt"),
        ("files-a994acd", "game.csv", "game.txt"),
    ] {
        let sandbox = sandbox_of(folder);
        sandbox.feed("shell", format!("load {file}\nsave again.txt")).expect(0, &[]);
        assert_eq!(sandbox.text("again.txt"), sandbox.text(expected));
    }
}

#[test]
fn a_json_file_is_resumed_in_the_form_that_it_began_in() {
    let (sandbox, columns) = (sandbox_of("resume-2-json"), "line,puzzle,solution,clues,detail");
    for (file, format) in [("lines.json", "jsonl"), ("array.json", "json")] {
        let run = sandbox.feed(&format!("convert -o {file} --resume"), sandbox.read("in.csv"));
        run.expect(0, &["resuming after 1 record"]);
        let whole = sandbox.run(&format!("convert in.csv --format {format} --columns {columns}"));
        assert_eq!(sandbox.text(file), whole.stdout);
    }
}

#[test]
fn a_job_of_the_earlier_streams_keeps_its_puzzles_and_is_finished() {
    let sandbox = sandbox_of("resume-2-seeds");
    let written = sandbox.text("generated.csv.partial");
    let run = sandbox.run("generate -n 200 -o generated.csv --resume");
    run.expect(0, &["64 records came from version 0.1.0"]);
    let fresh = sandbox.run("generate -n 200 --seed 1 --format csv").stdout;
    let rest: String = fresh.split_inclusive('\n').skip(65).collect();
    assert_eq!(sandbox.text("generated.csv"), written + &rest);

    let written = sandbox.text("hunted.csv");
    sandbox.run("hunt -n 12 --rating 8.5..8.9 -o hunted.csv --resume").expect(0, &["after 3"]);
    let table = sandbox.text("hunted.csv");
    assert!(table.starts_with(&written) && table.lines().count() == 13);
    assert!(table.lines().all(|row| row.split(',').count() == 6));
}

#[test]
fn the_new_stream_passes_over_the_small_puzzles_of_the_earlier_one() {
    let job = "generate -n 280 --size 4 --grids -o grids.csv --resume";
    let sandbox = sandbox_of("resume-2-small");
    let written = sandbox.text("grids.csv.partial");
    let run = sandbox.run(job).expect(0, &["64 records came from version 0.1.0"]);
    assert!(!run.stderr.contains("read back"));
    let table = sandbox.text("grids.csv");
    let puzzles: Vec<_> = table.lines().skip(1).map(|row| row.split(',').nth(1)).collect();
    assert!(table.starts_with(&written) && puzzles.len() == 280);
    let mut seen: HashSet<_> = puzzles[..64].iter().collect();
    assert!(puzzles[64..].iter().all(|puzzle| seen.insert(puzzle)));

    let again = sandbox_of("resume-2-small");
    again.run_out_of_room(job, 16);
    assert!(again.text("grids.csv.partial").len() > written.len());
    again.run(job).expect(0, &["64 records came from version 0.1.0"]);
    assert_eq!(again.text("grids.csv"), table);
}

#[test]
fn a_job_that_named_its_column_is_resumed() {
    let sandbox = sandbox_of("resume-2-column");
    let job = "solve --column hard -o out.csv --resume";
    let input = sandbox.read("in.csv");
    sandbox
        .feed(&job.replace("hard", "easy"), &input)
        .expect(2, &["column of input 1 has changed"]);
    sandbox.feed(job, &input).expect(0, &["resuming after 20 records"]);
    let whole = sandbox.run("solve in.csv --column hard --format csv");
    assert_eq!(sandbox.text("out.csv"), whole.stdout);
}

/// Version 0.1.0 took the solutions for records, so going on by its count would pass over puzzles.
#[test]
fn a_job_whose_input_is_now_cut_into_other_records_is_refused() {
    let sandbox = sandbox_of("resume-2-grids");
    let written = sandbox.read("out.txt.partial");
    let run = sandbox.feed("convert -o out.txt --resume", sandbox.read("in.grid.gz"));
    run.expect(2, &["the input has changed"]);
    assert_eq!(sandbox.read("out.txt.partial"), written);
}
