//! A file for each command: its flags, its help and what it runs.

mod augment;
mod canon;
mod color;
mod compare;
mod convert;
mod count;
mod cover;
mod dedup;
mod explain;
mod generate;
mod hint;
mod hunt;
mod minimize;
mod pentomino;
mod queens;
mod rate;
mod sample;
mod score;
mod shell;
mod solve;
mod split;
mod stats;
mod verify;

use super::command::Entry;

/// In the order of the help.
pub const COMMANDS: &[Entry] = &[
    Entry::of::<solve::Solve>("solve"),
    Entry::of::<count::Count>("count"),
    Entry::of::<verify::Verify>("verify"),
    Entry::of::<compare::Compare>("compare"),
    Entry::of::<generate::Generate>("generate"),
    Entry::of::<hunt::Hunt>("hunt"),
    Entry::of::<minimize::Minimize>("minimize"),
    Entry::of::<rate::Rate>("rate"),
    Entry::of::<explain::Explain>("explain"),
    Entry::of::<hint::Hint>("hint"),
    Entry::of::<shell::Shell>("shell"),
    Entry::of::<convert::Convert>("convert"),
    Entry::of::<canon::Canon>("canon"),
    Entry::of::<dedup::Dedup>("dedup"),
    Entry::of::<split::Split>("split"),
    Entry::of::<sample::Sample>("sample"),
    Entry::of::<augment::Augment>("augment"),
    Entry::of::<stats::Stats>("stats"),
    Entry::of::<score::Score>("score"),
    Entry::of::<cover::Cover>("cover"),
    Entry::of::<pentomino::Pentomino>("pentomino"),
    Entry::of::<queens::Queens>("queens"),
    Entry::of::<color::Color>("color"),
];
