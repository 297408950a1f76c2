//! The `gridmill` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
