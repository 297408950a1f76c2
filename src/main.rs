//! The `gridmill` command.

mod cli;
mod shell;

fn main() -> std::process::ExitCode {
    cli::main()
}
