//! One open output: a stream, a device or a file, compressed if its name says so.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::checkpoint::{Identity, Progress};
use super::frames::{Frames, Ready};
use super::partial::{PartialFile, Resuming, Summed};
use super::target;
use crate::chores::Chores;
use crate::error::{Error, Refusal};
use crate::format::compress::Compression;

/// Where a job writes.
#[non_exhaustive]
pub enum Output<'a> {
    /// A file, whose extension picks the format and the compression.
    ///
    /// It is replaced only when the job finishes. Until then the output grows in `NAME.partial`,
    /// beside a `NAME.resume` from which [`Job::resume`](crate::batch::Job::resume) can go on.
    /// A device or a named pipe is written directly.
    File(&'a Path),
    /// Any writer. It is flushed after each run of records.
    Stream(&'a mut (dyn Write + Send)),
}

/// An open [`Output`]. If its job fails, a file keeps what was written before the last
/// [mark](Self::mark), and drops the rest.
pub(crate) struct Destination<'a> {
    name: String,
    sink: Backing<'a>,
    frames: Option<Frames>,
    /// After a failed write, nothing that followed it may reach the file.
    is_broken: bool,
    /// Whether the file to be replaced is marked read-only.
    pub(crate) replaces_read_only: bool,
}

/// The file that holds the finished part of a job that did not finish.
pub(crate) struct Suspended {
    pub(crate) partial: PathBuf,
    /// Whether it opens as a file of its format.
    pub(crate) is_whole: bool,
}

enum Backing<'a> {
    Direct(Box<dyn Write + Send + 'a>),
    Partial(Box<PartialFile>),
}

impl<'a> Destination<'a> {
    pub(crate) fn stream(stream: impl Write + Send + 'a) -> Self {
        Self::new("the output".into(), Backing::Direct(Box::new(stream)), None)
    }

    pub(crate) fn file(
        path: &Path,
        job: Identity,
        resuming: Resuming,
        chores: &Chores,
    ) -> Result<Self, Error> {
        let name = path.display().to_string();
        let failed = |cause| Error::Output { output: name.clone(), cause };
        let frames = |tail| Some(Frames::new(Compression::of_path(path)?, chores.clone(), tail));
        match target::replaceable(path).map_err(failed)? {
            Some(target) => {
                let replaces_read_only = target::check_writable(&target).map_err(failed)?;
                let (file, tail) = PartialFile::open(target, job, resuming)?;
                let opened = Self::new(name, Backing::Partial(Box::new(file)), frames(tail));
                Ok(Self { replaces_read_only, ..opened })
            }
            None if resuming == Resuming::Wanted => Err(Refusal::ResumeNeedsFile.into()),
            None => {
                let device = File::options().append(true).open(path).map_err(failed)?;
                Ok(Self::new(name, Backing::Direct(Box::new(device)), frames(Vec::new())))
            }
        }
    }

    fn new(name: String, sink: Backing<'a>, frames: Option<Frames>) -> Self {
        Self { name, sink, frames, is_broken: false, replaces_read_only: false }
    }

    /// Whether this is a regular file, in which a failed job's output is kept.
    pub(crate) fn is_file(&self) -> bool {
        self.partial().is_some()
    }

    /// How far an earlier run got, if this run resumes it.
    pub(crate) fn earlier_work(&self) -> Option<&Progress> {
        self.partial().filter(|file| file.has_work(self.tail())).map(|file| &file.state.progress)
    }

    pub(crate) fn discarded_earlier_work(&self) -> bool {
        self.partial().is_some_and(|file| file.discarded)
    }

    /// Whether a file has text before its last mark.
    pub(crate) fn has_text(&self) -> bool {
        self.partial().is_some_and(|file| file.state.length > 0 || !self.tail().is_empty())
    }

    /// Takes note of the CRC of what may be written next.
    pub(crate) fn expect(&mut self, summed: Option<Summed>) {
        if let Backing::Partial(file) = &mut self.sink {
            file.summed = summed;
        }
    }

    /// Sets a *mark*, which is a point that the job can be resumed from. The text written so far
    /// must be the job's complete output up to `progress`.
    pub(crate) fn mark(&mut self, progress: &Progress) -> io::Result<()> {
        match (&mut self.frames, &mut self.sink) {
            _ if self.is_broken => Ok(()),
            (_, Backing::Direct(_)) => Ok(()),
            (None, Backing::Partial(file)) => file.mark(progress.clone(), &[]),
            (Some(frames), Backing::Partial(_)) => {
                frames.mark(progress.clone());
                self.write_frames(false)
            }
        }
    }

    /// Overwrites the start of a file that is not compressed, for a header that depends on the
    /// file's length. `beginning` gets that length, and gives the new bytes.
    pub(crate) fn correct_beginning(
        &mut self,
        beginning: impl FnOnce(u64) -> Option<Vec<u8>>,
    ) -> io::Result<()> {
        let Backing::Partial(file) = &mut self.sink else { return Ok(()) };
        beginning(file.length).map_or(Ok(()), |bytes| file.overwrite_start(&bytes))
    }

    /// What the file would hold if it were [suspended](Self::suspend) before any write.
    pub(crate) fn read_back(
        &mut self,
        beginning: impl FnOnce(u64) -> Option<Vec<u8>>,
        closing: &[u8],
    ) -> io::Result<Vec<u8>> {
        let Backing::Partial(file) = &mut self.sink else { return Ok(Vec::new()) };
        let mut bytes = file.read_back()?;
        let beginning = beginning(file.state.length).unwrap_or_default();
        bytes.iter_mut().zip(beginning).for_each(|(byte, correct)| *byte = correct);
        bytes.extend(self.frames.as_ref().map_or(Ok(closing.into()), |it| it.tail_frame(closing))?);
        Ok(bytes)
    }

    /// Lets a later run go on from the last mark, even after [`finish`](Self::finish).
    pub(crate) fn stay_resumable(&mut self) -> io::Result<()> {
        self.write_frames(true)?;
        let Backing::Partial(file) = &mut self.sink else { return Ok(()) };
        file.stay_resumable(self.frames.as_ref().map_or(&[], Frames::tail))
    }

    /// Writes the rest, and puts a file in its place.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.frames.iter_mut().for_each(Frames::close_frame);
        self.write_frames(true)?;
        match &mut self.sink {
            Backing::Direct(stream) => stream.flush(),
            Backing::Partial(file) => file.finish(),
        }
    }

    /// Ends a job that did not finish. A file is cut back to its last mark, and made whole with
    /// `closing` and the `beginning` for its length. If it cannot be, it stays only to be resumed.
    pub(crate) fn suspend(
        mut self,
        beginning: impl FnOnce(u64) -> Option<Vec<u8>>,
        closing: &[u8],
    ) -> Option<Suspended> {
        if !self.is_broken {
            let _ = self.write_frames(true);
        }
        let has_text = self.has_text();
        let Backing::Partial(mut file) = self.sink else { return None };
        let tail = self.frames.as_ref().map_or(&[][..], Frames::tail);
        let ending = self.frames.as_ref().map_or(Ok(closing.into()), |it| it.tail_frame(closing));
        let beginning = has_text.then(|| beginning(file.state.length)).flatten();
        let is_whole = file.has_work(tail)
            && ending.is_ok_and(|ending| file.suspend(tail, beginning.as_deref(), &ending))
            && (has_text || closing.is_empty());
        if !(is_whole || file.has_work(tail) && file.resuming != Resuming::Impossible) {
            file.side.remove();
            return None;
        }
        Some(Suspended { partial: file.side.partial, is_whole })
    }

    /// Ends a job that did not finish, and keeps nothing of it.
    pub(crate) fn abandon(self) {
        self.partial().inspect(|file| file.side.remove());
    }

    pub(crate) fn error(&self, cause: io::Error) -> Error {
        Error::Output { output: self.name.clone(), cause }
    }

    fn partial(&self) -> Option<&PartialFile> {
        match &self.sink {
            Backing::Direct(_) => None,
            Backing::Partial(file) => Some(file),
        }
    }

    fn tail(&self) -> &[u8] {
        self.frames.as_ref().map_or(&[], Frames::tail)
    }

    fn write_frames(&mut self, wait: bool) -> io::Result<()> {
        let Some(frames) = &mut self.frames else { return Ok(()) };
        while let Some(ready) = frames.next(wait) {
            let result = match (ready, &mut self.sink) {
                (Ready::Bytes(bytes), sink) => bytes.and_then(|bytes| sink.write(&bytes)),
                (Ready::Mark(progress), Backing::Partial(file)) => {
                    file.mark(progress, frames.tail())
                }
                (Ready::Mark(_), Backing::Direct(_)) => Ok(()),
            };
            result.inspect_err(|_| self.is_broken = true)?;
        }
        Ok(())
    }
}

impl Backing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Direct(stream) => stream.write_all(bytes),
            Self::Partial(file) => file.write(bytes),
        }
    }
}

impl Write for Destination<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if self.is_broken {
            return Err(io::Error::other("an earlier write failed"));
        }
        let Some(frames) = &mut self.frames else {
            self.sink.write(text).inspect_err(|_| self.is_broken = true)?;
            return Ok(text.len());
        };
        let taken = frames.push(text);
        self.write_frames(false).map(|()| taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Backing::Direct(stream) => stream.flush(),
            Backing::Partial(_) => Ok(()),
        }
    }
}
