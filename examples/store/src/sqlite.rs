//! What is particular to SQLite: a file, its lock and its checks.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use sqlx::any::AnyConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor};

use crate::error::{Error, Result};
use crate::migrations;
use crate::sql::{Dialect, Sql, row};
use crate::store::Lock;

/// A commit is on the disk before it returns. The log is long, so that a room's page, rewritten
/// every second, is copied to the main file only now and then.
pub(crate) const SETTINGS: &str = "PRAGMA synchronous = FULL; \
    PRAGMA wal_autocheckpoint = 8192; PRAGMA journal_size_limit = 67108864";

/// The writer would fill any cache with pages that it is done with.
pub(crate) const WRITER_SETTINGS: &str = "PRAGMA cache_size = -256";

/// Free pages do not count, since they are used again before the file grows.
pub(crate) const USED_BYTES: &str = "SELECT (page_count - freelist_count) * page_size \
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size";

/// Checking all of a larger file would hold up a restart, so only its rooms are checked.
const CHECKED_IN_FULL_BYTES: u64 = 64 << 20;

pub(crate) async fn prepare(
    path: &Path,
    exclusive: bool,
) -> Result<(AnyConnectOptions, Option<Lock>)> {
    create(path)?;
    let path = fs::canonicalize(path)?;
    let lock = exclusive.then(|| lock(&path)).transpose()?;
    check(&path).await?;
    let options = options(&path, "rw")?;
    let mut connection = options.connect().await?;
    connection.execute("PRAGMA journal_mode = WAL").await?;
    migrations::run(&mut connection, Dialect::Sqlite).await?;
    connection.close().await?;
    Ok((options, lock))
}

/// The file holds the secrets of running matches, so only its owner may read it.
fn create(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ if path.is_dir() => Err(ErrorKind::IsADirectory.into()),
        _ => Ok(()),
    }
}

pub(crate) struct FileLock(File);

/// Closing the file is not enough: a child process that is just starting has a copy of it.
impl Drop for FileLock {
    fn drop(&mut self) {
        drop(self.0.unlock());
    }
}

/// The lock is on a file of its own, since it would clash with SQLite's locks on the database.
fn lock(path: &Path) -> Result<Lock> {
    let file = File::create(path.with_added_extension("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Lock::File { _held: FileLock(file) }),
        Err(TryLockError::WouldBlock) => Err(Error::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Looks through a connection that cannot write, so that a refused file stays as it was.
async fn check(path: &Path) -> Result<()> {
    const CORRUPT: i32 = 11;
    const NOT_A_DATABASE: i32 = 26;
    let check = match fs::metadata(path)?.len() {
        ..CHECKED_IN_FULL_BYTES => "SELECT quick_check FROM pragma_quick_check LIMIT 1",
        _ => {
            "SELECT quick_check FROM sqlite_schema, pragma_quick_check(name) \
              WHERE name = 'shindig_rooms' LIMIT 1"
        }
    };
    let mut connection = options(path, "ro")?.connect().await?;
    let outcome = match Sql::new(check, row![]).value::<String>(&mut connection).await {
        Ok(Some(fault)) if fault != "ok" => Err(Error::Corrupt(fault.replace('\n', " "))),
        Ok(_) => migrations::check(&mut connection).await,
        Err(Error::Database(sqlx::Error::Database(error))) => {
            match error.code().and_then(|code| code.parse::<i32>().ok()).map(|code| code & 0xff) {
                Some(CORRUPT | NOT_A_DATABASE) => Err(Error::Corrupt(error.message().into())),
                _ => Err(sqlx::Error::Database(error).into()),
            }
        }
        Err(other) => Err(other),
    };
    connection.close().await?;
    outcome
}

/// Whether Shindig has ever used the file.
pub(crate) async fn has_tables(path: &Path) -> Result<bool> {
    check(path).await?;
    let mut connection = options(path, "ro")?.connect().await?;
    let find = Sql::new("SELECT name FROM sqlite_schema WHERE name = ?", row![migrations::TABLE]);
    let found = find.value::<String>(&mut connection).await?.is_some();
    connection.close().await?;
    Ok(found)
}

fn options(path: &Path, mode: &str) -> Result<AnyConnectOptions> {
    // Every byte is escaped, so that the URL's parser leaves the path alone.
    let bytes = path.as_os_str().as_encoded_bytes();
    let escaped: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    Ok(format!("sqlite:{escaped}?mode={mode}")
        .parse::<AnyConnectOptions>()?
        .disable_statement_logging())
}
