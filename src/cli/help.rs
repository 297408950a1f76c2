//! `--help` with the commands in groups and examples for each, and completions for shells.

use std::fmt::Write as _;
use std::io::{self, Write};

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::command::{Entry, Group};

const GROUPS: [(Group, &str); 5] = [
    (Group::Solving, "Solve and check"),
    (Group::Making, "Make and rate"),
    (Group::DataSets, "Build a data set"),
    (Group::Covers, "Exact cover"),
    (Group::Graphs, "Graphs"),
];

const MAIN_EXAMPLES: &[&str] = &[
    "solve puzzles.txt -o solutions.csv",
    "generate -n 1000000 --seed 1 -o corpus.csv.zst",
    "generate -n 6 --difficulty hard --symmetry rotate180 --format grid",
    "generate -n 12 --size 6 -o book.pdf",
    "rate puzzles.txt -o rated.csv",
    "dedup train.csv --against test.csv -o clean.csv",
    "shell",
];

const COMPLETIONS_EXAMPLES: &[&str] = &[
    "completions bash > ~/.local/share/bash-completion/completions/gridmill",
    "completions fish > ~/.config/fish/completions/gridmill.fish",
];

const FOOTER: &str = "\
gridmill COMMAND --help lists a command's flags. With no FILE, a command reads standard input.

Exit status: 0 done; 1 done, but a record was invalid or failed a check; 2 usage or I/O error;
130 interrupted.";

/// The parser of `commands`, and of `completions`, which describes them all.
pub fn parser(commands: &[Entry]) -> Command {
    let mut parser = Command::new("gridmill")
        .about("Solves, generates, rates and checks Sudoku puzzles by the million")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true);
    let (heading, literal) =
        (*parser.get_styles().get_header(), *parser.get_styles().get_literal());
    let with_examples = |command: Command, examples: &[&str]| {
        let notes =
            command.get_after_help().map(|notes| format!("{notes}\n\n")).unwrap_or_default();
        let lines: String =
            examples.iter().map(|example| format!("\n  gridmill {example}")).collect();
        command.after_help(format!("{notes}{heading}Examples:{heading:#}{lines}"))
    };
    let subcommand =
        |entry: &Entry| with_examples((entry.add_flags)(Command::new(entry.name)), entry.examples);
    let groups = GROUPS.map(|(group, title)| {
        (title, commands.iter().filter(|entry| entry.group == group).map(subcommand).collect())
    });
    let other = ("Other", vec![with_examples(completions(), COMPLETIONS_EXAMPLES)]);

    // clap lists subcommands under one heading, so the groups go into its template as text.
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, members) in groups.into_iter().chain([other]) {
        let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        for member in &members {
            let about = member.get_about().map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(template, "  {literal}{:<12}{literal:#} {about}", member.get_name());
        }
        parser = parser.subcommands(members);
    }
    let _ =
        write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}\n\n{FOOTER}");
    with_examples(parser.help_template(template), MAIN_EXAMPLES)
}

fn completions() -> Command {
    let shell = Arg::new("shell").value_name("SHELL").required(true).help("The shell");
    Command::new("completions")
        .about("Write the script that makes a shell complete gridmill's commands and flags")
        .arg(shell.value_parser(value_parser!(Shell)))
}

pub fn write_completions(flags: &ArgMatches, parser: &mut Command) -> io::Result<()> {
    let shell = *flags.get_one::<Shell>("shell").expect("the argument is required");
    // Through a buffer, since the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, parser, "gridmill", &mut script);
    io::stdout().write_all(&script)
}
