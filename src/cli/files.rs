//! The files that the arguments name.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridmill::Board;
use gridmill::batch::Input;

use super::args::Running;

pub fn inputs(arguments: Vec<PathBuf>) -> Vec<Input> {
    if arguments.is_empty() {
        return vec![Input::stdin()];
    }
    let input = |(argument, number): (PathBuf, usize)| match argument.to_str() {
        Some("-") => Input::stdin(),
        Some(text) if is_meant_as_puzzle(text) && !argument.exists() => {
            Input::bytes(format!("<argument {number}>"), text)
        }
        _ => Input::file(argument),
    };
    arguments.into_iter().zip(1..).map(input).collect()
}

/// Also true of a damaged puzzle, whose flaw is more use to hear of than a missing file.
fn is_meant_as_puzzle(text: &str) -> bool {
    let cells = text.chars().filter(|c| c.is_ascii_digit() || *c == '.').count();
    text.parse::<Board>().is_ok() || (cells >= 40 && cells * 10 >= text.len() * 9)
}

pub fn output_file(running: &Running) -> Option<&Path> {
    running.output.as_deref().filter(|path| *path != Path::new("-"))
}

/// Catches, before any work is done, the clashes that the job itself cannot see.
pub fn check_outputs(running: &Running, inputs: &[Input]) -> Result<()> {
    let is_input = |path: &Path| inputs.iter().any(|input| input.is_file(path));
    let output = output_file(running);
    // With `>>` onto an input, the job would read its own output for ever.
    ensure!(
        output.is_some() || !is_input(Path::new("/dev/stdout")),
        "standard output is one of the inputs; choose another file"
    );
    let Some(stats) = running.stats.as_deref().filter(|path| *path != Path::new("-")) else {
        return Ok(());
    };
    let place = check_side_output("--stats", stats, inputs)?;
    let is_device = stats.exists() && !stats.is_file();
    ensure!(
        is_device || output.and_then(|path| resolved(path).ok()) != Some(place),
        "--stats {} would overwrite the output",
        stats.display()
    );
    Ok(())
}

/// Checks that a file which is written after the work can be, and gives its one name.
pub fn check_side_output(flag: &str, path: &Path, inputs: &[Input]) -> Result<PathBuf> {
    let name = path.display();
    ensure!(
        !inputs.iter().any(|input| input.is_file(path)),
        "{flag} {name} would overwrite an input"
    );
    ensure!(!path.is_dir(), "{flag} {name} is a folder");
    resolved(path).with_context(|| format!("cannot write {flag} {name}"))
}

/// One name for a file, whether or not it exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Ok(folder
            .unwrap_or(Path::new("."))
            .canonicalize()?
            .join(path.file_name().unwrap_or_default()))
    })
}

pub fn write_side_output(flag: &str, path: &Path, text: &str) -> Result<()> {
    let result = if path == Path::new("-") {
        io::stdout().write_all(text.as_bytes())
    } else {
        fs::write(path, text)
    };
    result.with_context(|| format!("cannot write {flag} {}", path.display()))
}
