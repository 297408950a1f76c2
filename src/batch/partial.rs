//! An output file in the making: `NAME.partial` and `NAME.resume`, which become `NAME` at the end.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Error;
use super::checkpoint::{Checkpoint, Identity, Position};
use super::output::Resuming;
use super::tally::{Count, Tally};
use crate::format::compress::Packer;

/// A job that has run this long flushes to the disk at each checkpoint, to outlive a power cut.
/// A shorter one would spend longer on that than on its work.
const LONG_JOB: Duration = Duration::from_secs(10);

/// The files that stand beside a target while it is written.
pub(super) struct SideFiles {
    pub(super) partial: PathBuf,
    pub(super) resume: PathBuf,
    pub(super) draft: PathBuf,
}

impl SideFiles {
    pub(super) fn of(target: &Path) -> Self {
        let beside = |suffix: &str| {
            let mut name = target.as_os_str().to_owned();
            name.push(suffix);
            PathBuf::from(name)
        };
        Self {
            partial: beside(".partial"),
            resume: beside(".resume"),
            draft: beside(".resume.new"),
        }
    }

    /// Errors are ignored, since this follows a failure.
    pub(super) fn remove(&self) {
        for file in [&self.partial, &self.resume, &self.draft] {
            let _ = fs::remove_file(file);
        }
    }
}

pub(super) struct PartialFile {
    target: PathBuf,
    pub(super) side: SideFiles,
    file: File,
    packer: Packer,
    /// As of the last complete write.
    pub(super) state: Checkpoint,
    /// Whether an earlier run's work was found here and thrown away.
    pub(super) discarded: bool,
    resuming: Resuming,
    opened: Instant,
    saved: Instant,
}

impl PartialFile {
    /// Takes up the earlier run, if that is wanted and there is one.
    pub(super) fn open(
        target: PathBuf,
        mut packer: Packer,
        job: Identity,
        resuming: Resuming,
    ) -> Result<Self, Error> {
        let resume = resuming == Resuming::Wanted;
        let side = SideFiles::of(&target);
        let failed = |cause| Error::Output { output: target.display().to_string(), cause };
        let refuse = |path: &Path, why: &str| Error::Refused(format!("{}: {why}", path.display()));
        let has_partial = fs::metadata(&side.partial).is_ok_and(|partial| partial.len() > 0);
        let earlier = match Checkpoint::load(&side.resume) {
            Ok(earlier) => Some(earlier),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(refuse(
                    &side.resume,
                    &format!("{error}; delete it and the partial output to start again"),
                ));
            }
            Err(_) if has_partial => {
                return Err(refuse(
                    &side.partial,
                    "this file is in the way and has no resume file; move or delete it",
                ));
            }
            Err(_) => None,
        };
        // Without its partial output, a resume file is left over from a job that finished.
        let earlier = earlier.filter(|_| side.partial.exists());

        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&side.partial)
            .map_err(failed)?;
        // Some network file systems have no locks, and are written without one.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse(&target, "another run is writing this file"));
        }
        if let Ok(existing) = fs::metadata(&target) {
            // Not every file system has permissions. The owner keeps the right to write, to resume.
            let _ = file.set_permissions(writable(existing.permissions()));
        }

        let discarded = earlier.is_some() && !resume;
        let mut state = Checkpoint::new(job);
        if let Some((checkpoint, tail)) = earlier.filter(|_| resume) {
            let cannot = |why: String| {
                refuse(&target, &format!("cannot resume: {why}. Leave out --resume to start again"))
            };
            if let Some(difference) = checkpoint.job.difference(&state.job) {
                return Err(cannot(difference));
            }
            if crc_of_start(&mut file, checkpoint.length).map_err(failed)? != Some(checkpoint.crc) {
                return Err(cannot(format!("{} has changed", side.partial.display())));
            }
            // With no record done, there is at most a header, which a new start writes again.
            if checkpoint.tally.get(Count::Records) > 0 {
                (state, packer.tail) = (checkpoint, tail);
            }
        }
        let now = Instant::now();
        let mut partial = Self {
            target: target.clone(),
            side,
            file,
            packer,
            state,
            discarded,
            resuming,
            opened: now,
            saved: now,
        };
        match partial.save().and_then(|()| partial.rewind()) {
            Ok(()) => Ok(partial),
            Err(cause) => {
                partial.suspend();
                Err(failed(cause))
            }
        }
    }

    pub(super) fn write(
        &mut self,
        text: &[u8],
        position: Position,
        tally: &Tally,
    ) -> io::Result<()> {
        let (file, state) = (&mut self.file, &mut self.state);
        self.packer.pack(text, |bytes| {
            file.write_all(bytes)?;
            let mut crc = crc32fast::Hasher::new_with_initial(state.crc);
            crc.update(bytes);
            (state.length, state.crc) = (state.length + bytes.len() as u64, crc.finalize());
            Ok(())
        })?;
        state.position = position;
        state.tally.clone_from(tally);
        // A kill loses at most a tenth of the work so far, and at most five seconds.
        let interval =
            (self.opened.elapsed() / 10).clamp(Duration::from_millis(50), Duration::from_secs(5));
        if self.saved.elapsed() >= interval { self.save() } else { Ok(()) }
    }

    /// Completes the file and puts it in the target's place.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.file.write_all(&self.packer.ending()?)?;
        if self.is_long() {
            self.file.sync_data()?;
        }
        if let Ok(existing) = fs::metadata(&self.target) {
            let _ = self.file.set_permissions(existing.permissions());
        }
        fs::rename(&self.side.partial, &self.target)?;
        fs::remove_file(&self.side.resume)
    }

    /// Leaves the finished part readable and resumable, or nothing if there is none.
    /// True if something is left.
    pub(super) fn suspend(&mut self) -> bool {
        // Errors are ignored: the job has failed already, perhaps for want of space, and the last
        // checkpoint that was saved still holds.
        let has_work = self.has_work();
        if has_work {
            let _ = self
                .rewind()
                .and_then(|()| self.save())
                .and_then(|()| self.file.write_all(&self.packer.ending()?));
            let _ = fs::remove_file(&self.side.draft);
        } else {
            self.side.remove();
        }
        has_work
    }

    pub(super) fn has_work(&self) -> bool {
        match self.resuming {
            // Part of one record's text may be all that there is.
            Resuming::Impossible => self.state.length > 0 || !self.packer.tail.is_empty(),
            Resuming::Wanted | Resuming::Possible => self.state.tally.get(Count::Records) > 0,
        }
    }

    /// Drops whatever follows the last complete write.
    fn rewind(&mut self) -> io::Result<()> {
        // Truncating a new file makes some file systems flush it all when it is closed.
        if self.file.metadata()?.len() != self.state.length {
            self.file.set_len(self.state.length)?;
        }
        self.file.seek(SeekFrom::Start(self.state.length)).map(drop)
    }

    fn save(&mut self) -> io::Result<()> {
        let durably = self.is_long();
        if durably {
            self.file.sync_data()?;
        }
        self.state.save(&self.packer.tail, &self.side.resume, &self.side.draft, durably)?;
        self.saved = Instant::now();
        Ok(())
    }

    fn is_long(&self) -> bool {
        self.opened.elapsed() >= LONG_JOB
    }
}

#[cfg(unix)]
fn writable(permissions: fs::Permissions) -> fs::Permissions {
    use std::os::unix::fs::PermissionsExt;
    fs::Permissions::from_mode(permissions.mode() | 0o600)
}

#[cfg(not(unix))]
fn writable(permissions: fs::Permissions) -> fs::Permissions {
    permissions
}

/// The CRC-32 of the first `length` bytes, if the file has as many.
fn crc_of_start(file: &mut File, length: u64) -> io::Result<Option<u32>> {
    let mut start = flate2::CrcReader::new(file.take(length));
    let found = io::copy(&mut io::BufReader::with_capacity(1 << 18, &mut start), &mut io::sink())?;
    Ok((found == length).then(|| start.crc().sum()))
}
