//! The bounds that keep memory in check, whatever a file holds.

/// The most that one line, or one record of a JSON or XML document, may take.
pub(crate) const MAX_RECORD_BYTES: usize = 1 << 20;

/// The depth at which JSON values or XML elements are refused.
pub(super) const NESTING_LIMIT: usize = 128;

pub(super) fn record_too_long() -> String {
    format!("a record is longer than {} MiB", MAX_RECORD_BYTES >> 20)
}
