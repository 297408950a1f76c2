//! Variants through the command.

mod commands;
mod files;
mod making;
mod plain_search;
mod threads;

use serde_json::Value;

use crate::support::command::Sandbox;

/// The rows that a command writes as JSON Lines.
fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let output = sandbox.run(&format!("{arguments} --format jsonl")).expect(0, &[]).stdout;
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn made(flags: &str) -> Vec<Value> {
    rows(
        &Sandbox::new(),
        &format!("generate --seed 1 {flags} --columns puzzle,solution,fpuzzles,link"),
    )
}

fn text<'a>(row: &'a Value, name: &str) -> &'a str {
    row[name].as_str().unwrap()
}
