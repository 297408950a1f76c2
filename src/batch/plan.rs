//! What every piece of one run shares.

use std::sync::OnceLock;

use super::engines::Engines;
use super::monitor::Monitor;
use super::settings::Settings;
use super::shard::Shard;
use super::task::{Outline, Supply, Task};
use super::work::{Place, Product, Work};
use crate::board::Shape;
use crate::chores::Chores;
use crate::error::Refusal;
use crate::event::Event;
use crate::format::table::Format;
use crate::format::write::{Encoder, Header, Printer, Setup};
use crate::format::{FieldTypes, Fields};
use crate::output::Destination;

pub(super) struct Plan<'a> {
    pub(super) task: &'a dyn Task,
    pub(super) outline: Outline,
    pub(super) settings: &'a Settings,
    pub(super) format: Format,
    pub(super) monitor: Monitor<'a>,
    pub(super) chores: Chores,
    /// Set once the shape has been found from the first input.
    pub(super) shape: OnceLock<Shape>,
    /// Set once the first record has shown which fields there are.
    pub(super) printer: OnceLock<Printer>,
}

impl Plan<'_> {
    /// The shape of every grid in the run.
    pub(super) fn shape(&self) -> Shape {
        self.shape.get().copied().unwrap_or(self.outline.shape)
    }

    /// The task's [grain](Outline::grain), or less for large grids, which take far longer.
    pub(super) fn grain(&self) -> usize {
        match self.shape().size() {
            ..12 => self.outline.grain,
            12..25 => self.outline.grain.min(16),
            _ => self.outline.grain.min(8),
        }
    }

    /// Fails if the task does not work on such grids.
    pub(super) fn settle_shape(&self, shape: Shape) -> Result<(), Refusal> {
        if self.shape.set(shape).is_ok() {
            self.monitor.tell(Event::Reading { shape });
        }
        let mut limits = self.outline.size_limits.iter().filter(|limit| limit.column.is_none());
        limits.try_for_each(|limit| limit.check(shape))
    }

    /// Decides the output's columns from the first record's `fields`. Later calls change nothing.
    pub(super) fn settle_columns(
        &self,
        fields: &Fields,
        types: &FieldTypes,
    ) -> Result<(), Refusal> {
        if self.printer.get().is_some() {
            return Ok(());
        }
        let schema = self.outline.schema.clone();
        let carries_fields = matches!(self.outline.supply, Supply::Inputs(needs)
            if self.settings.carries_fields(needs, self.format));
        let mut header = Header::new(&schema, if carries_fields { fields } else { Fields::NONE });
        header.field_types = types.clone();
        if let Some(choice) = &self.settings.columns {
            header = header.choose(choice, &schema)?;
        }
        let (view, encoder) = (self.format.encoding().view, self.encoder(&header, None)?);
        let printer = Printer { schema, header, view, encoder, carries_fields };
        for limit in &self.outline.size_limits {
            if limit.column.is_some_and(|column| printer.shows(column)) {
                limit.check(self.shape())?;
            }
        }
        self.printer.get_or_init(|| printer);
        Ok(())
    }

    /// An encoder for a file, or else for the workers.
    pub(super) fn encoder(
        &self,
        header: &Header,
        file: Option<&Destination<'_>>,
    ) -> Result<Box<dyn Encoder>, Refusal> {
        let encoding = self.format.encoding();
        let is_joined = encoding.joins_shards && !self.settings.shard.is_first();
        let setup = Setup {
            schema: &self.outline.schema,
            header,
            shape: self.shape(),
            style: self.settings.style,
            book: &self.settings.book,
            is_continued: is_joined || file.is_some_and(Destination::has_text),
            is_part: self.settings.shard != Shard::WHOLE || self.outline.parts.is_some(),
            is_correctable: file.is_some_and(Destination::is_file),
            chores: &self.chores,
        };
        (encoding.encoder)(&setup).map_err(|reason| Refusal::UnfitFormat {
            command: self.outline.command,
            format: self.format.name(),
            reason,
        })
    }

    /// A fresh allowance of time and text for the task.
    pub(super) fn work<'w>(&'w self, place: Place<'w>, product: &'w mut Product) -> Work<'w> {
        let outputs = self.outline.parts.as_ref().map_or(1, |parts| parts.names.len());
        product.texts.resize(outputs, Vec::new());
        let engines = Engines { shape: self.shape(), monitor: &self.monitor };
        Work::new(place, engines, self.printer.get(), product)
    }

    /// The threads that work on pieces.
    pub(super) fn workers(&self) -> usize {
        if self.outline.uses_all_threads { 1 } else { self.monitor.threads }
    }
}
