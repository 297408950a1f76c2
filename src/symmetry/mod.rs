//! The changes that turn a puzzle into an equivalent one.
