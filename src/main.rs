//! The `gridmill` command.

mod argument;
mod cli;
mod seed;
mod shell;
mod terminal;

fn main() -> std::process::ExitCode {
    cli::main()
}
