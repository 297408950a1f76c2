//! The resume file: which job a partial output belongs to, and how far it got.
//!
//! This is a stored format. It is one line of JSON, then the text that had not yet filled a
//! compressed frame.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{resume_format_1, resume_format_2};
use crate::error::Refusal;
use crate::report::{RECORDS, Tally};

const VERSION: u32 = 3;

/// The name of the seed in a job's identity.
pub(crate) const SEED: &str = "seed";

/// The name of the output's format.
pub(crate) const FORMAT: &str = "format";

/// Everything that decides a job's output, as names and values. An option is named by one word, and
/// anything else by a phrase. These names are stored in resume files, so they must not change.
/// Options at their default are left out, so that a release with more options can still resume an
/// older job.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Identity(BTreeMap<String, String>);

impl Identity {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.into(), value.to_string());
    }

    pub(crate) fn option(&mut self, name: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.set(name, value);
        }
    }

    pub(crate) fn range(&mut self, name: &str, range: Option<&RangeInclusive<impl Display>>) {
        self.option(name, range.map(|range| format!("{}..{}", range.start(), range.end())));
    }

    pub(crate) fn flag(&mut self, name: &str, is_set: bool) {
        self.option(name, is_set.then_some("set"));
    }

    /// A refusal that names the first setting that differs between this job and `now`, if any does.
    pub(super) fn difference(&self, now: &Self, output: &Path) -> Option<Refusal> {
        let name =
            self.0.keys().chain(now.0.keys()).find(|name| self.get(name) != now.get(name))?;
        let [then, now] = [self, now].map(|job| job.get(name).unwrap_or("not set").into());
        Some(Refusal::SettingChanged { output: output.into(), setting: name.clone(), then, now })
    }
}

/// A place in a job's input.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub(crate) struct Milestone {
    /// How much is done: lines of a list, records of other formats, or generated puzzles.
    pub(crate) units: u64,
    /// The CRC-32 of those units, which tells whether a stream is the same as before.
    pub(crate) digest: Option<u32>,
}

/// How far a job has come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) position: Milestone,
    pub(crate) tally: Tally,
    /// The state of a task that searches for its records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) search: Option<String>,
}

impl Progress {
    /// Whether starting again would lose anything.
    pub(crate) fn has_work(&self) -> bool {
        self.tally.get(RECORDS) > 0 || self.search.is_some()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    gridmill_resume: u32,
    pub(crate) job: Identity,
    #[serde(flatten)]
    pub(crate) progress: Progress,
    /// How many bytes of the partial output are good, and their CRC-32.
    pub(super) length: u64,
    pub(super) crc: u32,
    tail_crc: u32,
    /// Whether the job has ended short, and so its output has taken its name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) ended_short: bool,
    /// The columns that have been added since an earlier release began the output.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) newer_columns: Vec<String>,
    /// Whether version 0.1.0 began the output, which carried fields only if it was asked to.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_from_first_release: bool,
}

impl Checkpoint {
    pub(super) fn new(job: Identity) -> Self {
        Self { gridmill_resume: VERSION, job, ..Self::default() }
    }

    /// Reads the checkpoint and the text after it. The message of an error of the kind `Other` is
    /// meant to follow the file's name, as in "is damaged".
    pub(super) fn load(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let bytes = fs::read(path)?;
        let (line, tail) =
            bytes.split_at(memchr::memchr(b'\n', &bytes).map_or(bytes.len(), |end| end + 1));
        let damaged = || io::Error::other("is damaged, or not a resume file");
        let mut json: serde_json::Value = serde_json::from_slice(line).map_err(|_| damaged())?;
        match json["gridmill_resume"].as_u64().ok_or_else(damaged)? {
            1 => resume_format_1::upgrade(&mut json)
                .and_then(|()| resume_format_2::upgrade(&mut json))
                .ok_or_else(damaged)?,
            2 => resume_format_2::upgrade(&mut json).ok_or_else(damaged)?,
            version if version > VERSION.into() => {
                return Err(io::Error::other("is from a newer release of gridmill"));
            }
            _ => {}
        }
        match Self::deserialize(json) {
            Ok(checkpoint) if checkpoint.tail_crc == crc32fast::hash(tail) => {
                Ok((Self { gridmill_resume: VERSION, ..checkpoint }, tail.into()))
            }
            _ => Err(damaged()),
        }
    }

    /// Replaces the file at `path` atomically, by writing `draft` and renaming it.
    pub(super) fn save(
        &mut self,
        tail: &[u8],
        path: &Path,
        draft: &Path,
        durably: bool,
    ) -> io::Result<()> {
        self.tail_crc = crc32fast::hash(tail);
        let mut file = File::create(draft)?;
        file.write_all(&[&serde_json::to_vec(self)?, &b"\n"[..], tail].concat())?;
        if durably {
            file.sync_data()?;
        }
        fs::rename(draft, path)
    }
}
