//! Nested chains: dynamic chains that go on with inner chains when their own links run out.
//!
//! A `branch` follows one assumption. A `survey` makes a branch for every assumption, and finds the
//! shortest proof of each fact that the branches agree on or refute. A branch that is stuck makes a
//! survey of its own, at a lower `level`, and uses the eliminations that this finds.
//!
//! To save time, the search records only the sizes of proofs and the candidates that they use. The
//! `agenda` picks the step to take, and `proof` then writes out the chains of that one step.

mod agenda;
mod branch;
mod choices;
mod level;
mod proof;
mod survey;

pub(in crate::logic) use agenda::Agenda;
