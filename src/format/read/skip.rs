//! What an input holds besides its records.

/// A unit that is no record.
#[derive(Clone, Copy)]
pub(crate) struct Skip {
    pub(crate) unit: u64,
    pub(crate) what: Skipped,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Skipped {
    Blank,
    Remark,
    Solution,
}
