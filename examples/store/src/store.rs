//! An open database.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, AnyPool, ConnectOptions, Executor, Transaction};

use crate::error::Result;
use crate::sql::Dialect;
use crate::{Location, nodes, postgres, sqlite};

/// Shindig's tables in one database. Clones share the connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) dialect: Dialect,
    /// Apart from the readers, so that no amount of reading holds up a commit.
    writers: AnyPool,
    readers: AnyPool,
    pub(crate) tenure: Arc<Tenure>,
}

/// This program's standing as a server.
pub(crate) struct Tenure {
    /// Zero until it joins the roll. An operator's tool never does.
    fence: AtomicI64,
    lock: Mutex<Option<Lock>>,
}

/// Keeps out, until it is dropped, whoever needs the database to themselves.
pub(crate) enum Lock {
    File { _held: sqlite::FileLock },
    Session(AnyConnection),
}

impl Tenure {
    pub fn keep(&self, connection: AnyConnection) {
        self.replace(Some(Lock::Session(connection)));
    }

    pub fn take_connection(&self) -> Option<AnyConnection> {
        let Some(Lock::Session(connection)) = self.replace(None) else { return None };
        Some(connection)
    }

    fn replace(&self, lock: Option<Lock>) -> Option<Lock> {
        std::mem::replace(&mut self.lock.lock().unwrap_or_else(PoisonError::into_inner), lock)
    }
}

impl Store {
    /// Opens a database beside any server that is using it, as an operator's tool or a node
    /// does. It makes a SQLite file if there is none, and brings the tables up to date.
    ///
    /// # Errors
    /// If it cannot be reached, is damaged, or is from a newer version.
    pub async fn open(location: &Location) -> Result<Self> {
        Self::connect(location, false).await
    }

    /// Opens a database for a lone server, and keeps other servers out.
    ///
    /// # Errors
    /// As [`Self::open`], or [`InUse`](crate::Error::InUse).
    pub async fn open_exclusive(location: &Location) -> Result<Self> {
        Self::connect(location, true).await
    }

    /// Waits for what is under way, closes the connections, and lets another server in.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
        self.tenure.replace(None);
    }

    async fn connect(location: &Location, exclusive: bool) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let (dialect, (options, lock)) = match location {
            Location::Sqlite(path) => (Dialect::Sqlite, sqlite::prepare(path, exclusive).await?),
            Location::Postgres(url) => {
                (Dialect::Postgres, postgres::prepare(url, exclusive).await?)
            }
        };
        Ok(Self {
            dialect,
            writers: pool(
                dialect,
                &options,
                dialect.pick(1, 4),
                dialect.pick(Some(sqlite::WRITER_SETTINGS), None),
            ),
            readers: pool(dialect, &options, 4, None),
            tenure: Arc::new(Tenure { fence: 0.into(), lock: Mutex::new(lock) }),
        })
    }

    pub(crate) fn fence(&self) -> i64 {
        self.tenure.fence.load(Relaxed)
    }

    pub(crate) fn set_fence(&self, fence: i64) {
        self.tenure.fence.store(fence, Relaxed);
    }

    pub(crate) fn options(&self) -> Arc<AnyConnectOptions> {
        self.writers.connect_options()
    }

    /// A connection for queries.
    pub(crate) async fn read(&self) -> Result<PoolConnection<Any>> {
        Ok(self.readers.acquire().await?)
    }

    /// A transaction whose queries all see the same moment.
    pub(crate) async fn snapshot(&self) -> Result<Transaction<'static, Any>> {
        let begin = self.dialect.pick("BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
        Ok(self.readers.begin_with(begin).await?)
    }

    /// A transaction for changes, which are durable once it has committed. Every write goes
    /// through here, so a server that is off the roll can make none.
    pub(crate) async fn write(&self) -> Result<Transaction<'static, Any>> {
        let mut transaction = self.write_unfenced().await?;
        if self.fence() != 0 {
            nodes::check(&mut transaction, self).await?;
        }
        Ok(transaction)
    }

    /// For joining the roll.
    pub(crate) async fn write_unfenced(&self) -> Result<Transaction<'static, Any>> {
        // SQLite waits its turn only if it asks for the write lock at the start.
        let begin = self.dialect.pick("BEGIN IMMEDIATE", "BEGIN ISOLATION LEVEL READ COMMITTED");
        Ok(self.writers.begin_with(begin).await?)
    }
}

fn pool(
    dialect: Dialect,
    options: &AnyConnectOptions,
    size: u32,
    more_settings: Option<&'static str>,
) -> AnyPool {
    let settings = dialect.pick(sqlite::SETTINGS, postgres::SETTINGS);
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(Duration::from_secs(5))
        .test_before_acquire(dialect == Dialect::Postgres)
        .after_connect(move |connection, _| {
            Box::pin(async move {
                for settings in [settings].into_iter().chain(more_settings) {
                    connection.execute(settings).await?;
                }
                Ok(())
            })
        })
        .connect_lazy_with(options.clone().disable_statement_logging())
}
