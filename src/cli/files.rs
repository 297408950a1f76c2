//! The files that the arguments name.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridmill::Board;
use gridmill::batch::{Input, Summary};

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
    let name = stats.display();
    ensure!(!is_input(stats), "--stats {name} would overwrite an input");
    ensure!(!stats.is_dir(), "--stats {name} is a folder");
    let place = resolved(stats).with_context(|| format!("cannot write --stats {name}"))?;
    let is_device = stats.exists() && !stats.is_file();
    ensure!(
        is_device || output.and_then(|path| resolved(path).ok()) != Some(place),
        "--stats {name} would overwrite the output"
    );
    Ok(())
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

pub fn write_stats(path: &Path, summary: &Summary) -> Result<()> {
    let json = summary.to_json();
    let result = if path == Path::new("-") {
        io::stdout().write_all(json.as_bytes())
    } else {
        fs::write(path, json)
    };
    result.with_context(|| format!("cannot write --stats {}", path.display()))
}
