//! An output file that is still being written. The output grows in `NAME.partial`, which is renamed
//! to `NAME` at the end. `NAME.resume` holds the last checkpoint.
//!
//! In a compressed file, a checkpoint's *tail* is the text before it that has not yet filled a
//! frame. It is kept in the resume file.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crc32fast::Hasher;

use super::checkpoint::{Checkpoint, Identity, Progress, SEED};
use super::target::{self, SideFiles};
use crate::error::{Error, Refusal};

/// A job that has run this long flushes to the disk at each checkpoint, to outlive a power cut.
/// A shorter one would spend longer on that than on its work.
const LONG_JOB: Duration = Duration::from_secs(10);

/// A file up to this size is always flushed to the disk, since that takes hardly longer than any
/// write.
const QUICKLY_FLUSHED: u64 = 1 << 20;

/// The time between checkpoints is half of the time that the job has run, within these bounds.
/// Together with the pieces that are still being worked on, a kill then loses at most five seconds.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(50);
const LONGEST_INTERVAL: Duration = Duration::from_secs(2);

/// Whether a job goes on from an earlier run, and whether a later one can go on from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resuming {
    Wanted,
    Possible,
    Impossible,
}

pub(super) struct PartialFile {
    target: PathBuf,
    pub(super) side: SideFiles,
    file: File,
    /// The bytes written, and their CRC-32.
    pub(super) length: u64,
    crc: Hasher,
    /// Spares working out the CRC of the next write, if that is of this text.
    pub(super) summed: Option<Summed>,
    /// As of the last mark.
    pub(super) state: Checkpoint,
    /// Whether an earlier run's work was found here and thrown away.
    pub(super) discarded: bool,
    pub(super) resuming: Resuming,
    opened: Instant,
    saved: Instant,
}

/// The CRC of a text that stays unchanged until it is written. Its worker works that out, since only
/// one thread at a time can write.
pub(crate) struct Summed {
    place: (usize, usize),
    crc: Hasher,
}

impl Summed {
    pub(crate) fn of(text: &[u8]) -> Self {
        let mut crc = Hasher::new();
        crc.update(text);
        Self { place: (text.as_ptr().addr(), text.len()), crc }
    }

    fn is_of(&self, text: &[u8]) -> bool {
        self.place == (text.as_ptr().addr(), text.len())
    }
}

/// The seed of the unfinished [`Job::generate`](crate::batch::Job::generate),
/// [`Job::hunt`](crate::batch::Job::hunt) or
/// [`Job::augment`](crate::batch::Job::augment) that was writing the file `output`, if there is one.
pub fn seed_to_resume(output: &Path) -> Option<u64> {
    unfinished_job(output)?.job.get(SEED)?.parse().ok()
}

/// The checkpoint of the job that was writing the file `output`, if it has left one.
pub(crate) fn unfinished_job(output: &Path) -> Option<Checkpoint> {
    Some(Checkpoint::load(&SideFiles::of_output(output).resume).ok()?.0)
}

impl PartialFile {
    /// Opens the partial file. If `resuming` asks for it and there was an earlier run, this
    /// continues that run, and also returns its tail.
    pub(super) fn open(
        target: PathBuf,
        job: Identity,
        resuming: Resuming,
    ) -> Result<(Self, Vec<u8>), Error> {
        let side = SideFiles::of(&target);
        let name = target.display().to_string();
        let failed = |cause| Error::Output { output: name.clone(), cause };
        let has_ended_short = || Checkpoint::load(&side.resume).is_ok_and(|(it, _)| it.ended_short);
        if resuming == Resuming::Wanted
            && target.exists()
            && !side.partial.exists()
            && has_ended_short()
        {
            fs::copy(&target, &side.partial).map_err(failed)?;
        }
        let has_text = fs::metadata(&side.partial).is_ok_and(|partial| partial.len() > 0);
        if has_text && !side.resume.exists() {
            let reason = "this file is in the way and has no resume file; move or delete it";
            return Err(Refusal::Occupied { file: side.partial, reason }.into());
        }
        // Without its partial output, a resume file is left over from a job that finished.
        let has_earlier = side.partial.exists() && side.resume.exists();

        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(&side.partial).map_err(failed)?;
        // Some network file systems have no locks, and are written without one.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let reason = "another run is writing this file";
            return Err(Refusal::Occupied { file: target, reason }.into());
        }
        target::protect_like(&file, &target);

        let now = Instant::now();
        let mut partial = Self {
            target,
            side,
            file,
            length: 0,
            crc: Hasher::new(),
            summed: None,
            state: Checkpoint::new(job),
            discarded: has_earlier && resuming != Resuming::Wanted,
            resuming,
            opened: now,
            saved: now,
        };
        let is_resumed = has_earlier && resuming == Resuming::Wanted;
        let tail = if is_resumed { partial.take_up(has_text)? } else { Vec::new() };
        match partial.save(&tail).and_then(|()| partial.rewind()) {
            Ok(()) => Ok((partial, tail)),
            Err(cause) => {
                if !partial.has_work(&tail) {
                    partial.side.remove();
                }
                Err(failed(cause))
            }
        }
    }

    /// Adopts the earlier run's checkpoint, and gives its tail.
    fn take_up(&mut self, has_text: bool) -> Result<Vec<u8>, Refusal> {
        let stale = |file: &Path, fault: &dyn std::fmt::Display| Refusal::Stale {
            reason: format!("{} {fault}", file.display()),
        };
        let unreadable = |file: &Path, error: io::Error| match error.kind() {
            io::ErrorKind::Other => stale(file, &error),
            _ => stale(file, &format!("cannot be read: {error}")),
        };
        let (earlier, tail) = match Checkpoint::load(&self.side.resume) {
            Ok(loaded) => loaded,
            // A power cut can leave both files empty, and then there is nothing to lose.
            Err(_) if !has_text => return Ok(Vec::new()),
            Err(error) => return Err(unreadable(&self.side.resume, error)),
        };
        if let Some(difference) = earlier.job.difference(&self.state.job, &self.target) {
            return Err(difference);
        }
        let crc = crc_of_start(&mut self.file, earlier.length);
        if crc.map_err(|error| unreadable(&self.side.partial, error))? != Some(earlier.crc) {
            return Err(stale(&self.side.partial, &"has changed"));
        }
        // With no record done, there is at most a header, which a new start writes again.
        if !earlier.progress.has_work() {
            return Ok(Vec::new());
        }
        self.state = earlier;
        self.state.ended_short = false;
        Ok(tail)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        match self.summed.take().filter(|summed| summed.is_of(bytes)) {
            Some(summed) => self.crc.combine(&summed.crc),
            None => self.crc.update(bytes),
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// The bytes up to the last mark.
    pub(super) fn read_back(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.rewind()?;
        let read = (&self.file).take(self.state.length).read_to_end(&mut bytes);
        self.file.seek(SeekFrom::Start(self.length)).and(read).map(|_| bytes)
    }

    /// Replaces the first bytes, and corrects the CRCs that cover them.
    pub(super) fn overwrite_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        let count = bytes.len() as u64;
        self.file.rewind()?;
        let old = crc_of_start(&mut self.file, count)?.ok_or(io::ErrorKind::UnexpectedEof)?;
        // A CRC is linear, so the change in that of the start only has to be moved past the rest.
        let change = |length: u64| {
            let mut change = Hasher::new_with_initial(old ^ crc32fast::hash(bytes));
            change.combine(&Hasher::new_with_initial_len(0, length.saturating_sub(count)));
            if length >= count { change.finalize() } else { 0 }
        };
        self.file.rewind()?;
        self.file.write_all(bytes)?;
        self.crc = Hasher::new_with_initial(self.crc.clone().finalize() ^ change(self.length));
        self.state.crc ^= change(self.state.length);
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }

    /// Notes that the bytes so far, and then `tail`, are the output up to `progress`.
    pub(super) fn mark(&mut self, progress: Progress, tail: &[u8]) -> io::Result<()> {
        self.state.progress = progress;
        (self.state.length, self.state.crc) = (self.length, self.crc.clone().finalize());
        let interval = (self.opened.elapsed() / 2).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        if self.saved.elapsed() >= interval { self.save(tail) } else { Ok(()) }
    }

    /// Keeps the resume file when the output is finished, for a job that has ended short.
    pub(super) fn stay_resumable(&mut self, tail: &[u8]) -> io::Result<()> {
        self.state.ended_short = self.resuming != Resuming::Impossible;
        self.save(tail)
    }

    /// Puts the file in the target's place.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        // Flushing a short job's large output can take longer than the job did. So the flush is
        // skipped then, unless the output replaces an old file.
        let durably = self.target.exists()
            || self.length <= QUICKLY_FLUSHED
            || self.opened.elapsed() >= LONG_JOB;
        target::replace(&self.target, &self.file, &self.side.partial, durably)?;
        if self.state.ended_short { Ok(()) } else { fs::remove_file(&self.side.resume) }
    }

    /// Cuts the file back to the last mark and saves a checkpoint, so that it can be resumed. Then
    /// makes it a whole file, with a corrected `beginning` and an `ending`. False if that fails.
    pub(super) fn suspend(&mut self, tail: &[u8], beginning: Option<&[u8]>, ending: &[u8]) -> bool {
        // The job has failed already, perhaps for want of space. If no checkpoint can be saved, the
        // last one still holds, so the bytes that it covers must stay.
        let closed = self.rewind().and_then(|()| self.save(tail)).and_then(|()| {
            if let Some(bytes) = beginning {
                self.overwrite_start(bytes)?;
                self.save(tail)?;
            }
            self.write(ending)
        });
        let _ = fs::remove_file(&self.side.draft);
        closed.is_ok() || self.rewind().is_ok() && beginning.is_none() && ending.is_empty()
    }

    pub(super) fn has_work(&self, tail: &[u8]) -> bool {
        match self.resuming {
            // Part of one record's text may be all that there is.
            Resuming::Impossible => self.state.length > 0 || !tail.is_empty(),
            Resuming::Wanted | Resuming::Possible => self.state.progress.has_work(),
        }
    }

    /// Drops whatever follows the last mark.
    fn rewind(&mut self) -> io::Result<()> {
        self.length = self.state.length;
        self.crc = Hasher::new_with_initial(self.state.crc);
        // Truncating a new file makes some file systems flush it all when it is closed.
        if self.file.metadata()?.len() != self.length {
            self.file.set_len(self.length)?;
        }
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }

    fn save(&mut self, tail: &[u8]) -> io::Result<()> {
        let durably = self.opened.elapsed() >= LONG_JOB;
        if durably {
            target::sync(&self.file)?;
        }
        self.state.save(tail, &self.side.resume, &self.side.draft, durably)?;
        if durably {
            target::sync_folder_of(&self.side.resume)?;
        }
        self.saved = Instant::now();
        Ok(())
    }
}

/// The CRC-32 of the first `length` bytes, if the file has as many.
fn crc_of_start(file: &mut File, length: u64) -> io::Result<Option<u32>> {
    let mut start = flate2::CrcReader::new(file.take(length));
    let found = io::copy(&mut io::BufReader::with_capacity(1 << 18, &mut start), &mut io::sink())?;
    Ok((found == length).then(|| start.crc().sum()))
}
