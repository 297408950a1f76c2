//! Help and completions.
#![cfg(feature = "cli")]

mod support;

use support::command::Sandbox;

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
