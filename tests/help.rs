//! Help and completions.
#![cfg(feature = "cli")]

use crate::support::command::Sandbox;

#[test]
fn help_groups_the_commands_and_shows_examples() {
    let help = Sandbox::new().run("--help").expect(0, &[]).stdout;
    assert!(help.contains("\nMake and rate:\n  generate ") && help.contains("\nExamples:\n"));
    assert!(Sandbox::new().run("split --help").stdout.contains("\n  gridmill split "));
    assert!(Sandbox::new().run("cover --help").stdout.contains("The input looks like this"));
    Sandbox::new().run("").expect(2, &["Solve and check:"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_values() {
    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.run("completions bash").expect(0, &[]).stdout);
    for (typed, expected) in [
        ("gridmill ded", "dedup"),
        ("gridmill explain --max", "--max-rating"),
        ("gridmill generate --difficulty ex", "expert"),
    ] {
        let words: Vec<&str> = typed.split(' ').collect();
        let last = words.len() - 1;
        let call = format!("_gridmill gridmill {} {}", words[last], words[last - 1]);
        let script = format!("source ./script; COMP_WORDS=({typed}); COMP_CWORD={last}; {call}");
        assert_eq!(
            sandbox.shell(&format!("bash -c '{script}; echo $COMPREPLY'")).stdout.trim(),
            expected
        );
    }
}

/// The files that they name are missing, and a long job is cut short. The parser has spoken by then.
#[cfg(unix)]
#[test]
fn each_command_has_examples_that_parse() {
    let sandbox = Sandbox::new();
    let help_of = |name: &str| sandbox.run(&format!("{name} --help")).expect(0, &[]).stdout;
    let main = help_of("");
    let listed = main.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> =
        listed.filter(|it| it.starts_with(char::is_alphabetic) && *it != "gridmill").collect();
    assert!(names.len() > 20, "{names:?}");
    for name in names.into_iter().chain([""]) {
        let (help, start) = (help_of(name), format!("  gridmill {name}"));
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with(&start)).collect();
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let arguments = example.split(" > ").next().unwrap().replace("  gridmill", "");
            let program = env!("CARGO_BIN_EXE_gridmill");
            let run = sandbox.shell(&format!(
                "timeout -s KILL 0.3 {program} {arguments} < /dev/null > /dev/null"
            ));
            assert!(!run.stderr.contains("try '--help'"), "{example}: {}", run.stderr);
        }
    }
}
