//! The *target*, which is the file that an output will replace: finding it, naming the temporary
//! files beside it, and replacing it.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// The longest file name that common file systems allow, in bytes.
const LONGEST_NAME: usize = 255;

/// The files that stand beside a target while it is written.
pub(crate) struct SideFiles {
    pub(crate) partial: PathBuf,
    pub(crate) resume: PathBuf,
    /// The next resume file, while it is written.
    pub(crate) draft: PathBuf,
}

impl SideFiles {
    /// The side files of whatever `path` leads to.
    pub(crate) fn of_output(path: &Path) -> Self {
        Self::of(replaceable(path).ok().flatten().as_deref().unwrap_or(path))
    }

    pub(super) fn of(target: &Path) -> Self {
        const SUFFIXES: [&str; 3] = [".partial", ".resume", ".resume.new"];
        let mut stem = target.file_name().unwrap_or_default().to_owned();
        if stem.len() + SUFFIXES[2].len() > LONGEST_NAME {
            // The checksum keeps apart two long names that start alike.
            let checksum = crc32fast::hash(stem.as_encoded_bytes());
            let name = stem.to_string_lossy();
            let start = name.char_indices().take_while(|&(at, _)| at < 200).map(|(_, c)| c);
            stem = format!("{}~{checksum:08x}", String::from_iter(start)).into();
        }
        let [partial, resume, draft] = SUFFIXES.map(|suffix| {
            let mut name = stem.clone();
            name.push(suffix);
            target.with_file_name(name)
        });
        Self { partial, resume, draft }
    }

    /// Errors are ignored, since this follows a failure.
    pub(super) fn remove(&self) {
        for file in [&self.partial, &self.resume, &self.draft] {
            let _ = fs::remove_file(file);
        }
    }
}

/// The regular file, new or not, that `path` leads to. `None` if it leads to a device, a pipe or
/// an open descriptor, which must be written in place.
pub(super) fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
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
            // Report a bad name now, and not at the rename after all the work is done.
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return Err(error),
            Err(_) => return Ok((target.is_file() || !target.exists()).then_some(target)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Fails if the target exists and this user may not write it. A rename would replace it regardless,
/// so this has to be checked. Returns true if it is marked read-only, but this user may write it
/// anyway.
pub(super) fn check_writable(target: &Path) -> io::Result<bool> {
    let Ok(existing) = fs::metadata(target) else { return Ok(false) };
    if system::may_write(target) {
        Ok(existing.permissions().readonly())
    } else {
        let reason = "it is read-only; make it writable or delete it first";
        Err(io::Error::new(io::ErrorKind::PermissionDenied, reason))
    }
}

/// Lets nobody read the growing `file` who could not read the target.
pub(super) fn protect_like(file: &File, target: &Path) {
    if let Ok(existing) = fs::metadata(target) {
        system::copy_access(file, &existing, false);
    }
}

/// Puts the finished `file`, whose name is `partial`, in the target's place.
pub(super) fn replace(target: &Path, file: &File, partial: &Path, durably: bool) -> io::Result<()> {
    // Network file systems and quotas may report a failed write only at the sync or the close.
    if durably {
        sync(file)?;
    }
    system::close(file.try_clone()?)?;
    if let Ok(existing) = fs::metadata(target) {
        system::copy_access(file, &existing, true);
    }
    fs::rename(partial, target)?;
    if durably { sync_folder_of(target) } else { Ok(()) }
}

/// Makes the names in a file's folder outlive a power cut.
pub(super) fn sync_folder_of(file: &Path) -> io::Result<()> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
    // A folder cannot be opened on Windows, nor without the right to list it.
    File::open(folder.unwrap_or(Path::new("."))).map_or(Ok(()), |folder| sync(&folder))
}

/// Flushes to the disk, on the file systems that can.
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| match error.kind() {
        io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

#[cfg(unix)]
mod system {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    use nix::errno::Errno;
    use nix::unistd::{AccessFlags, access};

    use super::*;

    pub(super) fn may_write(file: &Path) -> bool {
        access(file, AccessFlags::W_OK) != Err(Errno::EACCES)
    }

    /// Gives `file` the group and permissions of `model`, and also its owner once `is_finished`.
    /// Errors are ignored: not every file system has these, and only a superuser can change a
    /// file's owner.
    pub(super) fn copy_access(file: &File, model: &Metadata, is_finished: bool) {
        // Never setuid or setgid, which were granted to other content.
        let mut mode = model.mode() & 0o777;
        if fchown(file, None, Some(model.gid())).is_err() {
            // The file has a different group than `model`, so that group gets no more rights than
            // everybody.
            mode &= 0o707 | mode << 3;
        }
        // The writer keeps the right to write an unfinished file, to resume it.
        let own = if is_finished { 0 } else { 0o600 };
        let _ = file.set_permissions(fs::Permissions::from_mode(mode | own));
        if is_finished {
            let _ = fchown(file, Some(model.uid()), None);
        }
    }

    /// Dropping a file closes it too, but hides the error.
    pub(super) fn close(file: File) -> io::Result<()> {
        Ok(nix::unistd::close(file)?)
    }
}

#[cfg(not(unix))]
mod system {
    use super::*;

    pub(super) fn may_write(file: &Path) -> bool {
        !fs::metadata(file).is_ok_and(|file| file.permissions().readonly())
    }

    pub(super) fn copy_access(file: &File, model: &Metadata, _: bool) {
        let _ = file.set_permissions(model.permissions());
    }

    pub(super) fn close(_: File) -> io::Result<()> {
        Ok(())
    }
}
