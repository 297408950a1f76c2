//! What every piece of one run shares.

use std::sync::OnceLock;

use super::monitor::Monitor;
use super::settings::Settings;
use super::task::{Outline, Task};
use super::work::{Place, Product, Work};
use crate::chores::Chores;
use crate::format::Fields;
use crate::format::table::Format;
use crate::format::write::{Encoder, Header, Printer, Setup};
use crate::refusal::Refusal;

pub(super) struct Plan<'a> {
    pub(super) task: &'a dyn Task,
    pub(super) outline: Outline,
    pub(super) settings: &'a Settings,
    pub(super) format: Format,
    pub(super) monitor: Monitor<'a>,
    pub(super) chores: Chores,
    /// Set once the first record has shown which fields there are.
    pub(super) printer: OnceLock<Printer>,
}

impl Plan<'_> {
    /// Settles the columns on a first record's `fields`, unless they are settled.
    pub(super) fn settle_columns(&self, fields: &Fields) -> Result<&Printer, Refusal> {
        if let Some(printer) = self.printer.get() {
            return Ok(printer);
        }
        let schema = self.outline.schema.clone();
        let mut header = Header::new(&schema, fields);
        if let Some(choice) = &self.settings.columns {
            header = header.choose(choice, &schema)?;
        }
        let (shape, encoder) = (self.format.encoding().shape, self.encoder(&header, false)?);
        Ok(self.printer.get_or_init(|| Printer { schema, header, shape, encoder }))
    }

    pub(super) fn encoder(
        &self,
        header: &Header,
        is_continued: bool,
    ) -> Result<Box<dyn Encoder>, Refusal> {
        let setup = Setup { header, style: self.settings.style, is_continued };
        (self.format.encoding().encoder)(&setup).map_err(|reason| Refusal::UnfitFormat {
            command: self.outline.command,
            format: self.format.name(),
            reason,
        })
    }

    /// A fresh allowance of time and text for the task.
    pub(super) fn work<'w>(&'w self, place: Place<'w>, product: &'w mut Product) -> Work<'w> {
        let outputs = self.outline.parts.as_ref().map_or(1, |parts| parts.names.len());
        product.texts.resize(outputs, Vec::new());
        Work::new(place, &self.monitor, self.printer.get(), product)
    }

    /// The threads that work on pieces.
    pub(super) fn workers(&self) -> usize {
        if self.outline.uses_all_threads { 1 } else { self.monitor.threads }
    }
}
