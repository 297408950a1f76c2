//! `--help` with the commands in groups and examples for each, and completions for shells.

use std::fmt::Write as _;
use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::args::Cli;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Solve and check", &["solve", "count", "verify", "compare"]),
    ("Make and rate", &["generate", "rate", "explain", "shell"]),
    ("Build a data set", &["convert", "canon", "dedup", "split", "augment", "stats"]),
    ("Exact cover", &["cover", "pentomino", "queens"]),
    ("Graphs", &["color"]),
    ("Other", &["completions"]),
];

/// Each is shown in the help of its command, and the first few in the main help too.
const EXAMPLES: [&str; 26] = [
    "solve puzzles.txt -o solutions.csv",
    "generate -n 1000000 --seed 1 -o corpus.csv.zst",
    "generate -n 6 --difficulty hard --symmetry rotate180 --format grid",
    "rate puzzles.txt -o rated.csv",
    "dedup train.csv --against test.csv --keep-columns -o clean.csv",
    "shell",
    "solve kaggle.csv.gz --keep-columns --require-unique -o solved.jsonl",
    "generate -n 1000 --seed 1 --rating 7.0..8.0 -o chains.csv",
    "count puzzles.txt --limit 1000",
    "verify --minimal corpus.csv",
    "compare hard.txt --threads 1,2,4 --svg speedup.svg",
    "explain puzzle.txt --max-rating 4.0",
    "explain puzzles.txt -o traces.jsonl.zst",
    "shell puzzles.txt 3",
    "convert grids.txt --format jsonl",
    "canon puzzles.txt",
    "split corpus.csv --parts train=90,test=10 --keep-columns -o {part}.csv",
    "augment train.csv --copies 100 --seed 1 -o augmented.csv",
    "stats corpus.csv --rate --sample 10000 --html report.html",
    "cover problem.dlx --count",
    "pentomino 3x20",
    "pentomino 6x10 --count",
    "queens 12 --count",
    "color graph.col --time-limit 60",
    "completions bash > ~/.local/share/bash-completion/completions/gridmill",
    "completions fish > ~/.config/fish/completions/gridmill.fish",
];
const MAIN_EXAMPLES: usize = 6;

const FOOTER: &str = "\
gridmill COMMAND --help lists a command's flags. With no FILE, a command reads standard input.

Exit status: 0 done; 1 done, but a record was invalid or failed a check; 2 usage or I/O error;
130 interrupted.";

pub fn command() -> Command {
    let command = Cli::command();
    let (heading, literal) =
        (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let examples = |examples: &mut dyn Iterator<Item = &&str>| {
        let lines: String = examples.map(|example| format!("\n  gridmill {example}")).collect();
        format!("{heading}Examples:{heading:#}{lines}")
    };

    // clap lists subcommands under one heading, so the groups go into its template as text.
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        for name in names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about = about.map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(template, "  {literal}{name:<12}{literal:#} {about}");
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    let footer = format!("{}\n\n{FOOTER}", examples(&mut EXAMPLES[..MAIN_EXAMPLES].iter()));
    command.help_template(template).after_help(footer).mut_subcommands(|subcommand| {
        let is_own = |example: &&&str| example.split(' ').next() == Some(subcommand.get_name());
        let own = examples(&mut EXAMPLES.iter().filter(is_own));
        let notes = subcommand.get_after_help().map(|notes| format!("{notes}\n\n"));
        subcommand.after_help(notes.unwrap_or_default() + &own)
    })
}

pub fn write_completions(shell: Shell) -> io::Result<()> {
    // Through a buffer, since the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridmill", &mut script);
    io::stdout().write_all(&script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_is_in_one_group_and_has_examples_that_parse() {
        let mut grouped: Vec<&str> = GROUPS.iter().flat_map(|group| group.1).copied().collect();
        let mut shown: Vec<String> = Vec::new();
        for example in EXAMPLES {
            let words = example.split(' ').take_while(|&word| word != ">");
            let matches = command().try_get_matches_from(["gridmill"].into_iter().chain(words));
            shown.extend(matches.unwrap().subcommand_name().map(String::from));
        }
        let mut all: Vec<String> =
            command().get_subcommands().map(|each| each.get_name().into()).collect();
        [&mut all, &mut shown].into_iter().for_each(|names| names.sort());
        shown.dedup();
        grouped.sort();
        assert_eq!((&shown, &all), (&all, &grouped.into_iter().map(String::from).collect()));
    }
}
