//! Nested chains: dynamic chains that go on with inner chains when their own links run out.
//!
//! Each assumption is followed in a `branch`. A `survey` follows all of them, and finds the
//! shortest proof of each fact that they agree on or refute. A branch that is stuck makes a survey
//! of its own, at a lower `level`, and learns what that finds. Only sizes and sets of candidates
//! are kept on the way; `proof` writes out the chains of the one step that the `agenda` takes.

mod agenda;
mod branch;
mod choices;
mod level;
mod proof;
mod survey;

pub(in crate::logic) use agenda::Agenda;
