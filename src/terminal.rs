//! Messages on standard error.

use std::fmt;
use std::io::{self, Write};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(message: fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Like [`say`], for a message of several lines.
pub fn say_lines(message: fmt::Arguments<'_>) {
    message.to_string().split('\n').for_each(|line| say(format_args!("{line}")));
}

/// The text with its control characters spelt out. File names and input can hold them, and a
/// terminal would obey them.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}
