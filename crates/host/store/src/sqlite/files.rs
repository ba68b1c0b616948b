//! A database's files: making them, locking them, and seeing that they stay in place.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Makes the file if there is none, and gives its real path. It holds the secrets of running
/// matches, so only its owner may read it.
pub(super) fn create(path: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ if path.is_dir() => Err(ErrorKind::IsADirectory.into()),
        _ => fs::canonicalize(path),
    }
}

/// Where SQLite keeps the latest commits of the database at `path`.
pub(crate) fn log_of(path: &Path) -> PathBuf {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
    name.push("-wal");
    name.into()
}

/// Puts a file that nothing has open on the disk, with its name.
pub(crate) fn sync(path: &Path) -> io::Result<()> {
    OpenOptions::new().write(true).open(path)?.sync_all()?;
    if cfg!(unix) {
        let folder = File::open(std::path::absolute(path)?.parent().unwrap_or(path))?;
        match folder.sync_all() {
            // Some network file systems have no such thing for a folder.
            Err(why) if matches!(why.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {}
            synced => synced?,
        }
    }
    Ok(())
}

/// Keeps other servers out until it is dropped.
pub(super) struct FileLock(File);

impl FileLock {
    /// It is on a file of its own, since it would clash with SQLite's locks on the database.
    pub fn take(path: &Path) -> Result<Self> {
        let file = File::create(path.with_added_extension("lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(Error::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

/// Closing the file is not enough: a child process that is just starting has a copy of it.
impl Drop for FileLock {
    fn drop(&mut self) {
        drop(self.0.unlock());
    }
}

/// An open database and its log. SQLite goes on writing to a file that has lost its name, where
/// no restart would find the commits.
///
/// They are never opened here, since closing a file drops all this process's locks on it.
pub(crate) struct Files {
    database: (PathBuf, Identity),
    log: (PathBuf, Identity),
}

impl Files {
    pub(super) fn at(path: &Path) -> io::Result<Self> {
        let identify = |path: PathBuf| fs::metadata(&path).map(|file| (path, identity(&file)));
        Ok(Self { database: identify(path.into())?, log: identify(log_of(path))? })
    }

    pub fn check(&self) -> Result<()> {
        for ((path, known), least_bytes) in [(&self.database, 1), (&self.log, 0)] {
            match fs::metadata(path) {
                Ok(file) if identity(&file) == *known && file.len() >= least_bytes => {}
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
                _ => return Err(Error::Moved(path.clone())),
            }
        }
        Ok(())
    }
}

type Identity = (u64, u64);

#[cfg(unix)]
fn identity(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Identity {
    (0, 0)
}
