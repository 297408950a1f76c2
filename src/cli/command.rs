//! What a command has to provide. Each is one type in `commands` with this trait.

use anyhow::Result;
use clap::{ArgMatches, Args};

/// The type's fields are the command's flags, and its doc comment is its line in the help.
pub trait Command: Args {
    const GROUP: Group;
    /// Command lines for its help, without `gridmill`. A test checks that they parse.
    const EXAMPLES: &[&str];

    /// Runs the command, and returns whether every record passed.
    fn run(self) -> Result<bool>;
}

/// Where the main help lists a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Solving,
    Making,
    DataSets,
    Covers,
    Graphs,
}

/// A command as the list of commands holds it.
pub struct Entry {
    pub name: &'static str,
    pub group: Group,
    pub examples: &'static [&'static str],
    pub add_flags: fn(clap::Command) -> clap::Command,
    pub run: fn(&ArgMatches) -> Result<bool>,
}

impl Entry {
    pub const fn of<C: Command>(name: &'static str) -> Self {
        Self {
            name,
            group: C::GROUP,
            examples: C::EXAMPLES,
            add_flags: C::augment_args,
            run: |flags| C::from_arg_matches(flags)?.run(),
        }
    }
}
