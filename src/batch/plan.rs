//! What every piece of one run shares.

use std::sync::OnceLock;

use super::engines::Engines;
use super::monitor::Monitor;
use super::settings::Settings;
use super::shard::Shard;
use super::task::{Outline, Supply, Task};
use super::work::{Product, Provenance, Work};
use crate::board::{Genre, Ruling, Shape};
use crate::chores::Chores;
use crate::error::{Error, Refusal, Remedy};
use crate::event::Event;
use crate::format::table::Format;
use crate::format::write::{Encoder, Facets, Header, Printer, Setup, View};
use crate::format::{FieldTypes, Fields, Flaw, Record};
use crate::output::Destination;

pub(super) struct RunPlan<'a> {
    pub(super) task: &'a dyn Task,
    pub(super) outline: Outline,
    pub(super) settings: &'a Settings,
    pub(super) format: Format,
    pub(super) monitor: Monitor<'a>,
    pub(super) chores: Chores,
    /// Set once it has been found from the first input.
    pub(super) genre: OnceLock<Genre>,
    /// Whether the output was begun by version 0.1.0, which had no column for the boxes.
    pub(super) is_from_first_release: bool,
    /// Set once the first record has shown which fields there are.
    pub(super) printer: OnceLock<Printer>,
}

impl RunPlan<'_> {
    /// That of the first grids, which nearly always all others share.
    pub(super) fn genre(&self) -> Genre {
        self.genre.get().copied().unwrap_or(self.outline.genre)
    }

    pub(super) fn shape(&self) -> Shape {
        self.genre().shape
    }

    /// The task's [grain](Outline::grain), or less for large grids and variants, which take far longer.
    pub(super) fn grain(&self) -> usize {
        match self.shape().size() {
            _ if self.genre().ruling == Ruling::Own => 1,
            ..12 => self.outline.grain,
            12..25 => self.outline.grain.min(16),
            _ => self.outline.grain.min(8),
        }
    }

    /// Fails if the task does not work on such grids.
    pub(super) fn settle_genre(&self, genre: Genre) -> Result<(), Refusal> {
        if self.genre.set(genre).is_ok() {
            self.monitor.tell(Event::Reading { shape: genre.shape });
        }
        let mut limits = self.outline.size_limits.iter().filter(|limit| limit.column.is_none());
        limits.try_for_each(|limit| limit.check(genre))
    }

    /// The engines for some records. One that the task does not work for becomes invalid.
    /// Fails if the output holds one size only, and they have another.
    pub(super) fn engines_for(
        &self,
        records: &mut [Record],
        input: &str,
    ) -> Result<Engines<'_>, Error> {
        let (own, mut is_mixed) = (self.genre(), false);
        let applies = |column| self.printer.get().is_some_and(|printer| printer.shows(column));
        let is_classic = own == Shape::CLASSIC.into();
        // The usual record takes one comparison.
        for record in records.iter_mut().filter(|record| !is_classic || record.board().is_none()) {
            let Some(genre) = record.genre().filter(|&genre| genre != own) else { continue };
            let mut limits =
                self.outline.size_limits.iter().filter(|it| it.column.is_none_or(applies));
            if let Err(refusal) = limits.try_for_each(|limit| limit.check(genre)) {
                record.puzzle = Flaw::Unfit(refusal.to_string()).into();
            } else if self.format.writer().has_one_size && genre.shape != own.shape {
                let (format, describe) =
                    (self.format, |it: Shape| format!("{0}x{0} with boxes of {it}", it.size()));
                let reason = format!(
                    "{format} holds puzzles of one size only, and this is {} after {}",
                    describe(genre.shape),
                    describe(own.shape)
                );
                return Err(Error::in_input(
                    input,
                    Some(record.line),
                    reason,
                    Some(Remedy::ChooseSize),
                ));
            } else {
                is_mixed = true;
            }
        }
        Ok(Engines { genre: (!is_mixed).then_some(own), monitor: &self.monitor })
    }

    /// For a job whose records have no fields.
    pub(super) fn settle_own_columns(&self) -> Result<(), Refusal> {
        self.settle_columns(Fields::NONE, &FieldTypes::default(), self.outline.facets)
    }

    /// Decides the output's columns from the first records' `fields`. Later calls change nothing.
    pub(super) fn settle_columns(
        &self,
        fields: &Fields,
        types: &FieldTypes,
        facets: Facets,
    ) -> Result<(), Refusal> {
        if self.printer.get().is_some() {
            return Ok(());
        }
        let schema = self.outline.schema.clone();
        let carries_fields = matches!(self.outline.supply, Supply::Inputs(needs)
            if self.settings.carries_fields(needs, self.format));
        let fields = if carries_fields { fields } else { Fields::NONE };
        let mut header = Header::new(
            &schema,
            fields,
            if self.is_from_first_release { Facets::default() } else { facets },
        );
        header.field_types = types.clone();
        if let Some(choice) = &self.settings.columns {
            let writer = self.format.writer();
            let is_of_arrays = writer.has_one_size && writer.view == View::Table;
            header = header.choose(choice, &schema, is_of_arrays)?;
        }
        let (writer, encoder) = (self.format.writer(), self.encoder(&header, None)?);
        let (command, format) = (self.outline.command, self.format.name());
        let printer = Printer { command, format, schema, header, writer, encoder, carries_fields };
        for limit in &self.outline.size_limits {
            if limit.column.is_some_and(|column| printer.shows(column)) {
                limit.check(self.genre())?;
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
        let writer = self.format.writer();
        let is_joined = writer.joins_shards && !self.settings.shard.is_first();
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
        (writer.encoder)(&setup).map_err(|reason| Refusal::UnfitFormat {
            command: self.outline.command,
            format: self.format.name(),
            reason,
        })
    }

    /// A fresh allowance of time and text for the task.
    pub(super) fn work<'w>(&'w self, place: Provenance<'w>, product: &'w mut Product) -> Work<'w> {
        let outputs = self.outline.parts.as_ref().map_or(1, |parts| parts.names.len());
        product.texts.resize(outputs, Vec::new());
        let engines = Engines { genre: Some(self.genre()), monitor: &self.monitor };
        Work::new(place, engines, self.printer.get(), product)
    }

    /// The threads that work on pieces.
    pub(super) fn workers(&self) -> usize {
        if self.outline.uses_all_threads { 1 } else { self.monitor.threads }
    }
}
