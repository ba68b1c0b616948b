//! What is particular to SQLite: its connections and their settings.

mod checks;
mod files;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, SqlitePool};

pub(crate) use self::checks::check_backup;
use self::files::FileLock;
pub(crate) use self::files::{Files, log_of, sync};
use crate::connection::{Connection, Held};
use crate::error::Result;
use crate::migrations;
use crate::mutex::locked;
use crate::sql::Dialect;

/// Free pages do not count, since they are used again before the file grows.
pub(crate) const USED_BYTES: &str = "SELECT (page_count - freelist_count) * page_size \
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size";

pub(crate) struct Database {
    path: PathBuf,
    files: Arc<Files>,
    writers: SqlitePool,
    readers: SqlitePool,
    /// Keeps the files open while the pools are empty, so that the log stays the same file.
    anchor: Mutex<Option<Connection>>,
    lock: Mutex<Option<FileLock>>,
}

impl Database {
    pub async fn open(path: &Path, is_exclusive: bool) -> Result<Self> {
        checks::check_log_has_its_file(path)?;
        let path = files::create(path)?;
        let lock = is_exclusive.then(|| FileLock::take(&path)).transpose()?;
        checks::check_at_start(&path).await?;
        let options = options(&path);
        let mut anchor = connect(&options).await?;
        anchor.script("PRAGMA journal_mode = WAL").await?;
        migrations::run(&mut anchor, Dialect::Sqlite).await?;
        anchor.script("PRAGMA shrink_memory").await?;
        Ok(Self {
            files: Arc::new(Files::at(&path)?),
            path,
            // The writer would fill any cache with pages that it is done with.
            writers: pool(options.clone().pragma("cache_size", "-256"), 1),
            readers: pool(options, 4),
            anchor: Mutex::new(Some(anchor)),
            lock: Mutex::new(lock),
        })
    }

    pub fn lock(&self) -> Result<()> {
        let mut lock = locked(&self.lock);
        if lock.is_none() {
            *lock = Some(FileLock::take(&self.path)?);
        }
        Ok(())
    }

    pub async fn read(&self) -> Result<Connection> {
        self.files.check()?;
        Ok(Connection::Sqlite(Held::Pooled(self.readers.acquire().await?), None))
    }

    pub async fn snapshot(&self) -> Result<Connection> {
        self.begin(&self.readers, "BEGIN").await
    }

    /// SQLite waits its turn only if it asks for the write lock at the start.
    pub async fn write(&self) -> Result<Connection> {
        self.begin(&self.writers, "BEGIN IMMEDIATE").await
    }

    async fn begin(&self, pool: &SqlitePool, begin: &'static str) -> Result<Connection> {
        // A new connection would put this database's log together with whatever has its name now.
        self.files.check()?;
        let transaction = pool.begin_with(begin).await?;
        Ok(Connection::Sqlite(Held::Transaction(transaction), Some(self.files.clone())))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
        let anchor = locked(&self.anchor).take();
        if let Some(anchor) = anchor {
            // The log keeps whatever the last connection cannot move into the file.
            drop(anchor.close().await);
        }
        locked(&self.lock).take();
    }
}

/// For every connection, since whichever closes last writes the log into the file.
fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .disable_statement_logging()
        // A commit is on the disk before it returns. On macOS that takes more than `fsync`.
        .pragma("synchronous", "FULL")
        .pragma("fullfsync", "ON")
        .pragma("checkpoint_fullfsync", "ON")
        // A room's page, rewritten every second, is copied to the main file only now and then.
        .pragma("wal_autocheckpoint", "8192")
        .pragma("journal_size_limit", "67108864")
}

async fn connect(options: &SqliteConnectOptions) -> Result<Connection> {
    Ok(Connection::Sqlite(Held::Alone(options.connect().await?), None))
}

fn pool(options: SqliteConnectOptions, size: u32) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(size)
        .acquire_timeout(Duration::from_secs(5))
        .test_before_acquire(false)
        .connect_lazy_with(options)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sql::{Sql, row};

    #[tokio::test]
    async fn every_connection_flushes_the_drive() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(&folder.path().join("party.db"), true).await.unwrap();
        let anchor = locked(&database.anchor).take().unwrap();
        for mut one in [anchor, database.write().await.unwrap(), database.read().await.unwrap()] {
            for (name, on) in [("synchronous", 2), ("fullfsync", 1), ("checkpoint_fullfsync", 1)] {
                let pragma = Sql::new(&format!("SELECT * FROM pragma_{name}"), row![]);
                assert_eq!(pragma.value::<i64>(&mut one).await.unwrap(), Some(on), "{name}");
            }
        }
    }
}
