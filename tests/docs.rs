//! The commands in the manual work as they are shown.
#![cfg(all(feature = "cli", unix))]

mod support;

use std::fs;
use std::path::Path;

use support::command::Sandbox;

#[test]
fn every_shell_example_succeeds() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]) {
        // The recipes have tests of their own.
        if ["book.md", "training-set.md", "traces.md"].iter().any(|name| page.ends_with(name)) {
            continue;
        }
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(root.join("datasets"), sandbox.path("datasets")).unwrap();
        for block in fs::read_to_string(&page).unwrap().split("```sh\n").skip(1) {
            let script =
                block.split("```").next().unwrap().replace("cargo run --release --", "gridmill");
            let commands: Vec<&str> =
                script.lines().filter(|line| !line.starts_with("cargo ")).collect();
            let run = sandbox.bash(&commands.join("\n"));
            assert_eq!(run.code, 0, "{}: {script}{}", page.display(), run.stderr);
            examples += commands.len();
        }
    }
    assert!(examples >= 10);
}
