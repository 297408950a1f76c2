//! Where a job's text goes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::checkpoint::{Checkpoint, Identity, Position};
use super::partial::{PartialFile, SideFiles};
use super::tally::Tally;
use super::{Error, Input};
use crate::format::compress::{Compression, Packer};

/// Where a job writes.
#[non_exhaustive]
pub enum Output<'a> {
    /// A file, whose extension picks the format and the compression.
    ///
    /// It is replaced only when the job finishes. Until then the output grows in `NAME.partial`,
    /// beside a `NAME.resume` from which [`Job::resume`](super::Job::resume) can go on.
    /// A device or a named pipe is written directly.
    File(&'a Path),
    /// Any writer. It is flushed after each run of records.
    Stream(&'a mut (dyn Write + Send)),
}

/// Whether a job goes on from an earlier run, and whether a later one can go on from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resuming {
    Wanted,
    Possible,
    /// Text is then written as soon as there is any, without waiting for a checkpoint.
    Impossible,
}

/// An open [`Output`].
pub(super) struct Destination<'a> {
    name: String,
    kind: Kind<'a>,
    resuming: Resuming,
}

enum Kind<'a> {
    Direct(Box<dyn Write + Send + 'a>, Packer),
    Partial(Box<PartialFile>),
    /// The files of a split that are not yet finished.
    Parts(Vec<Destination<'a>>),
}

impl<'a> Destination<'a> {
    pub(super) fn open(
        output: Output<'a>,
        inputs: &[Input],
        job: Identity,
        resuming: Resuming,
    ) -> Result<Self, Error> {
        match output {
            Output::File(path) => Self::open_file(path, inputs, job, resuming),
            Output::Stream(_) if resuming == Resuming::Wanted => Err(no_resume()),
            Output::Stream(stream) => {
                let kind = Kind::Direct(Box::new(stream), Packer::new(None));
                Ok(Self { name: "the output".into(), kind, resuming })
            }
        }
    }

    pub(super) fn open_file(
        path: &Path,
        inputs: &[Input],
        job: Identity,
        resuming: Resuming,
    ) -> Result<Self, Error> {
        let name = path.display().to_string();
        let failed = |cause| Error::Output { output: name.clone(), cause };
        let packer = Packer::new(Compression::of_path(path));
        let target = replaceable_target(path).map_err(failed)?;

        let side = SideFiles::of(target.as_deref().unwrap_or(path));
        for written in [path, &side.partial, &side.resume, &side.draft] {
            if let Some(input) = inputs.iter().find(|input| input.is_file(written)) {
                return Err(input.error(
                    None,
                    format!(
                        "this input would be overwritten by the output {name}; choose another name"
                    ),
                ));
            }
        }
        let kind = match target {
            Some(target) => {
                Kind::Partial(Box::new(PartialFile::open(target, packer, job, resuming)?))
            }
            None if resuming == Resuming::Wanted => return Err(no_resume()),
            None => Kind::Direct(
                Box::new(File::options().append(true).open(path).map_err(failed)?),
                packer,
            ),
        };
        Ok(Self { name, kind, resuming })
    }

    /// Opens the files of a split: all of them, or none.
    pub(super) fn open_parts(
        files: &[PathBuf],
        inputs: &[Input],
        job: &Identity,
    ) -> Result<Self, Error> {
        let (resuming, mut parts) = (Resuming::Impossible, Vec::new());
        for file in files {
            match Destination::open_file(file, inputs, job.clone(), resuming) {
                Ok(part) => parts.push(part),
                Err(error) => {
                    parts.into_iter().for_each(|part: Self| drop(part.suspend()));
                    return Err(error);
                }
            }
        }
        Ok(Self { name: "the parts".into(), kind: Kind::Parts(parts), resuming })
    }

    pub(super) fn is_resumable(&self) -> bool {
        self.resuming != Resuming::Impossible
    }

    /// Where an earlier run left off, if this one takes it up.
    pub(super) fn earlier_work(&self) -> Option<&Checkpoint> {
        match &self.kind {
            Kind::Partial(file) if file.has_work() => Some(&file.state),
            _ => None,
        }
    }

    pub(super) fn discarded_earlier_work(&self) -> bool {
        match &self.kind {
            Kind::Direct(..) => false,
            Kind::Partial(file) => file.discarded,
            Kind::Parts(parts) => parts.iter().any(Self::discarded_earlier_work),
        }
    }

    /// Writes the text that brings the job to `position` and `tally`. Of a split, each part gets it.
    pub(super) fn write(
        &mut self,
        text: &[u8],
        position: Position,
        tally: &Tally,
    ) -> Result<(), Error> {
        match &mut self.kind {
            Kind::Direct(stream, packer) => {
                packer.pack(text, |bytes| stream.write_all(bytes).and_then(|()| stream.flush()))
            }
            Kind::Partial(file) => file.write(text, position, tally),
            Kind::Parts(parts) => {
                return parts.iter_mut().try_for_each(|part| part.write(text, position, tally));
            }
        }
        .map_err(|cause| self.error(cause))
    }

    /// Takes and writes the start of a piece's text, unless it has to wait for the piece's checkpoint.
    pub(super) fn write_ahead(&mut self, text: &mut Vec<u8>) -> Result<(), Error> {
        let state = match &self.kind {
            Kind::Partial(_) if self.is_resumable() => return Ok(()),
            Kind::Partial(file) => file.state.clone(),
            Kind::Direct(..) | Kind::Parts(_) => Checkpoint::default(),
        };
        self.write(text, state.position, &state.tally).map(|()| text.clear())
    }

    /// Takes and writes each part's own text.
    pub(super) fn write_parts(&mut self, texts: &mut [Vec<u8>]) -> Result<(), Error> {
        let Kind::Parts(parts) = &mut self.kind else { return Ok(()) };
        parts.iter_mut().zip(texts).try_for_each(|(part, text)| part.write_ahead(text))
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        match &mut self.kind {
            Kind::Direct(stream, packer) => packer
                .ending()
                .and_then(|bytes| stream.write_all(&bytes))
                .and_then(|()| stream.flush()),
            Kind::Partial(file) => file.finish(),
            Kind::Parts(parts) => {
                while let Some(part) = parts.last_mut() {
                    part.finish()?;
                    parts.pop();
                }
                Ok(())
            }
        }
        .map_err(|cause| self.error(cause))
    }

    /// Ends a job that did not finish, and names the files that keep its finished part.
    pub(super) fn suspend(self) -> Vec<PathBuf> {
        match self.kind {
            Kind::Direct(..) => Vec::new(),
            Kind::Partial(mut file) => Vec::from_iter(file.suspend().then_some(file.side.partial)),
            Kind::Parts(parts) => parts.into_iter().flat_map(Self::suspend).collect(),
        }
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Output { output: self.name.clone(), cause }
    }
}

fn no_resume() -> Error {
    Error::Refused("--resume needs the output to be a regular file, named with -o".into())
}

/// The regular file, new or not, that `path` leads to. `None` if it leads to a device, a pipe or
/// an open descriptor, which must be written in place.
pub(super) fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(io::Error::other("it is a folder; name a file in it"));
    }
    let mut target = PathBuf::from(path);
    // As many links as Linux follows.
    for _ in 0..40 {
        if target.starts_with("/proc") || target.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&target) {
            Ok(next) => target = target.parent().unwrap_or(&target).join(next),
            Err(_) => return Ok((target.is_file() || !target.exists()).then_some(target)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
