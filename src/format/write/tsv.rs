//! CSV with tabs for commas.

use super::csv::{Delimited, Separators};
use super::encoder::{Encoding, View};

const TABS: Separators = Separators { delimiter: b'\t', quoted: b"\t" };

pub(in crate::format) const ENCODING: Encoding = Encoding {
    keeps_bytes: true,
    ..Encoding::appending(View::Table, |setup| Ok(Delimited::boxed(TABS, setup)))
};
