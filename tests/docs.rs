//! The commands in the manual work, and write what the manual shows.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::path::Path;

use crate::support::command::Sandbox;

/// A block of commands, and the output that it shows: the block that follows at once, and each
/// comment that is only a number.
struct Example<'a> {
    script: String,
    shown: &'a str,
    numbers: Vec<&'a str>,
}

fn examples(page: &str) -> impl Iterator<Item = Example<'_>> {
    page.split("```sh\n").skip(1).map(|block| {
        let (commands, after) = block.split_once("```").unwrap();
        let shown = ["\n\n```text\n", "\n\n```json\n"].iter().find_map(|it| after.strip_prefix(it));
        let comments = commands.lines().filter_map(|line| Some(line.rsplit_once("# ")?.1));
        let script = commands.replace("cargo run --release --", "gridmill");
        let script: Vec<_> = script.lines().filter(|line| !line.starts_with("cargo ")).collect();
        Example {
            script: script.join("\n"),
            shown: shown.map_or("", |shown| shown.split("```").next().unwrap()),
            numbers: comments.filter(|comment| comment.parse::<u64>().is_ok()).collect(),
        }
    })
}

fn lines_without_times(text: &str) -> Vec<&str> {
    let without_time = |line| match str::strip_suffix(line, " microseconds)") {
        Some(timed) => timed.trim_end_matches(|sign: char| sign.is_ascii_digit() || sign == ','),
        None => str::trim_end(line),
    };
    text.lines().map(without_time).collect()
}

/// A line of three dots stands for lines that are left out.
fn contains(output: &str, shown: &str) -> bool {
    let (output, shown) = (lines_without_times(output), lines_without_times(shown));
    let mut parts = shown.split(|&line| line == "...").filter(|part| !part.is_empty());
    let rest = parts.try_fold(&output[..], |rest, part| {
        Some(&rest[rest.windows(part.len()).position(|lines| lines == part)? + part.len()..])
    });
    rest.is_some()
}

#[test]
fn every_shell_example_writes_what_its_page_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut compared, mut faults) = (0, Vec::new());
    for page in pages.chain([root.join("README.md")]) {
        // The recipes have tests of their own.
        if ["book.md", "training-set.md", "traces.md"].iter().any(|name| page.ends_with(name)) {
            continue;
        }
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(root.join("datasets"), sandbox.path("datasets")).unwrap();
        for Example { script, shown, numbers } in examples(&fs::read_to_string(&page).unwrap()) {
            let run = sandbox.bash(&script);
            let output = run.stdout + &run.stderr;
            if run.code != 0 || !numbers.iter().chain([&shown]).all(|it| contains(&output, it)) {
                faults.push(format!(
                    "{}:\n{script}\nshows\n{shown}and gives\n{output}",
                    page.display()
                ));
            }
            compared += usize::from(!shown.is_empty());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(compared >= 15, "{compared}");
}
