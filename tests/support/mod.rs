//! What several test programs need.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod any_size;
#[cfg(feature = "cli")]
pub mod command;
pub mod minlex;
pub mod oracle;
pub mod puzzles;
