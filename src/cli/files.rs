//! The files that the arguments name.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridmill::Board;
use gridmill::batch::Input;

use super::args::Running;

pub fn inputs(arguments: Vec<PathBuf>) -> Vec<Input> {
    if arguments.is_empty() { vec![Input::stdin()] } else { named_inputs(arguments) }
}

pub fn named_inputs(arguments: Vec<PathBuf>) -> Vec<Input> {
    arguments.into_iter().zip(1..).map(|(argument, number)| named_input(argument, number)).collect()
}

/// What the argument with this number, from 1, stands for.
pub fn named_input(argument: PathBuf, number: usize) -> Input {
    match argument.to_str() {
        Some("-") => Input::stdin(),
        Some(text) if is_meant_as_puzzle(text) && !argument.exists() => {
            Input::bytes(format!("<argument {number}>"), text)
        }
        _ => Input::file(argument),
    }
}

/// Also true of a damaged puzzle, whose flaw is more use to hear of than a missing file.
fn is_meant_as_puzzle(text: &str) -> bool {
    let cells = text.chars().filter(|c| c.is_ascii_digit() || *c == '.').count();
    text.parse::<Board>().is_ok() || (cells >= 40 && cells * 10 >= text.len() * 9)
}

/// Whether a name stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn output_file(running: &Running) -> Option<&Path> {
    running.output.as_deref().filter(|path| !is_standard(path))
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
    let Some(stats) = running.stats.as_deref().filter(|path| !is_standard(path)) else {
        return Ok(());
    };
    check_side_output("--stats", stats, inputs)?;
    check_apart("--stats", stats, output)
}

/// Checks that a file which is written after the work is none of the `outputs`.
pub fn check_apart<'a>(
    flag: &str,
    path: &Path,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let is_device = is_standard(path) || path.exists() && !path.is_file();
    let Some(place) = resolved(path).ok().filter(|_| !is_device) else { return Ok(()) };
    ensure!(
        outputs.into_iter().all(|output| resolved(output).ok().as_ref() != Some(&place)),
        "{flag} {} would overwrite the output",
        path.display()
    );
    Ok(())
}

/// Checks that a file which is written after the work can be.
pub fn check_side_output(flag: &str, path: &Path, inputs: &[Input]) -> Result<()> {
    let name = path.display();
    ensure!(
        !inputs.iter().any(|input| input.is_file(path)),
        "{flag} {name} would overwrite an input"
    );
    ensure!(!path.is_dir(), "{flag} {name} is a folder");
    resolved(path).map(drop).with_context(|| format!("cannot write {flag} {name}"))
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
    let result = if is_standard(path) {
        io::stdout().write_all(text.as_bytes())
    } else {
        fs::write(path, text)
    };
    result.with_context(|| format!("cannot write {flag} {}", path.display()))
}
