//! The tests of the library and the command. They are one program, which builds in half the time of
//! many. `engines` is a program of its own, so that it can be run on other processors.

mod board;
mod carrying;
mod color;
mod columns;
mod compare;
mod corpus;
mod count;
mod count_batch;
mod cover;
mod dividing;
mod docs;
mod formats;
mod generate;
mod help;
mod logic;
mod long_jobs;
mod mixed_sizes;
mod outputs;
mod partial_files;
mod reading;
mod recipe;
mod resuming;
mod shell;
mod solve;
mod stalls;
mod stored;
mod support;
mod symmetry;
mod terminal;
mod variants;
