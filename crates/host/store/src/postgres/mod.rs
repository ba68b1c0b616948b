//! What is particular to PostgreSQL: its sessions, which follow the primary wherever it goes.

mod lock;
mod parameters;

use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicI64;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Executor, PgPool};
use tokio::task::JoinSet;

pub(crate) use self::parameters::options;
use crate::connection::{Connection, Held};
use crate::error::{Error, Result};
use crate::migrations;
use crate::mutex::locked;
use crate::sql::{Dialect, Sql, row};

/// The database soon gives up on a server that has vanished, and so frees its locks.
const SETTINGS: &str = "SET client_min_messages = warning; \
    SET idle_in_transaction_session_timeout = '60s'; \
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3";

/// Only Shindig's own tables count, with their indexes, since the database may be shared.
pub(crate) const USED_BYTES: &str = "SELECT CAST(SUM(pg_total_relation_size(oid)) AS BIGINT) \
    FROM pg_class WHERE relkind = 'r' AND starts_with(relname, 'shindig_') \
    AND pg_table_is_visible(oid)";

/// Gives a row unless this is a standby, or a primary that has been made read-only.
const IS_WRITABLE: &str = "SELECT 'yes' WHERE current_setting('transaction_read_only') = 'off'";

/// An idle connection that is silent for this long may lead to a machine that has gone. A whole
/// pool of them must be got rid of in less than [`ACQUIRE_TIMEOUT`].
const IDLE_TIMEOUT: Duration = Duration::from_secs(1);
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Database {
    options: PgConnectOptions,
    fence: Arc<AtomicI64>,
    writers: PgPool,
    readers: PgPool,
    /// A node's connection for renewals, while it is not in use.
    lease: Mutex<Option<Connection>>,
    /// The task that holds a lone server's lock.
    lock_task: Mutex<JoinSet<()>>,
}

impl Database {
    pub async fn open(url: &str, is_exclusive: bool, fence: Arc<AtomicI64>) -> Result<Self> {
        let options = options(url)?;
        let mut connection = connect(&options).await?;
        // In any other encoding, one foreign name would fail every commit from then on.
        let encoding = Sql::new("SELECT current_setting('server_encoding')", row![]);
        let encoding: String = encoding.value(&mut connection).await?.unwrap_or_default();
        if !["UTF8", "SQL_ASCII"].contains(&&*encoding) {
            return Err(Error::Encoding(encoding));
        }
        if is_exclusive {
            lock::take(&mut connection).await?;
        }
        migrations::run(&mut connection, Dialect::Postgres).await?;
        let database = Self {
            writers: pool(&options),
            readers: pool(&options),
            options,
            fence,
            lease: Mutex::default(),
            lock_task: Mutex::default(),
        };
        if is_exclusive {
            database.keep_lock(connection);
        } else {
            connection.close().await?;
        }
        Ok(database)
    }

    pub async fn lock(&self) -> Result<()> {
        if !self.is_locked() {
            let mut connection = connect(&self.options).await?;
            lock::take(&mut connection).await?;
            self.keep_lock(connection);
        }
        Ok(())
    }

    fn is_locked(&self) -> bool {
        !locked(&self.lock_task).is_empty()
    }

    fn keep_lock(&self, connection: Connection) {
        let keep = lock::keep(connection, self.options.clone(), self.fence.clone());
        locked(&self.lock_task).spawn(keep);
    }

    /// It is taken out while it is used, so that one that hangs or fails is never used again.
    pub async fn take_lease(&self) -> Result<Connection> {
        if let Some(connection) = locked(&self.lease).take() {
            return Ok(connection);
        }
        let mut connection = connect(&self.options).await?;
        if !self.is_locked() {
            lock::share(&mut connection).await?;
        }
        // A renewal need not be durable, and those that waited for a stalled disk would pile up.
        connection.script("SET synchronous_commit = off; SET lock_timeout = '1s'").await?;
        Ok(connection)
    }

    pub fn return_lease(&self, connection: Connection) {
        *locked(&self.lease) = Some(connection);
    }

    pub async fn read(&self) -> Result<Connection> {
        refuse_standby(Held::Pooled(self.readers.acquire().await?)).await
    }

    pub async fn snapshot(&self) -> Result<Connection> {
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        refuse_standby(Held::Transaction(self.readers.begin_with(begin).await?)).await
    }

    /// A standby refuses the writes by itself.
    pub async fn write(&self) -> Result<Connection> {
        let transaction = self.writers.begin_with("BEGIN ISOLATION LEVEL READ COMMITTED").await?;
        Ok(Connection::Postgres(Held::Transaction(transaction)))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
        locked(&self.lease).take();
        let mut lock_task = std::mem::take(&mut *locked(&self.lock_task));
        lock_task.shutdown().await;
    }
}

/// A standby may be behind, and would say that what was acknowledged is not there.
async fn refuse_standby(session: Held<sqlx::Postgres>) -> Result<Connection> {
    let mut connection = Connection::Postgres(session);
    let ask = Sql::new("SELECT 'yes' WHERE NOT pg_is_in_recovery()", row![]);
    let is_primary = ask.value::<String>(&mut connection).await?.is_some();
    if is_primary { Ok(connection) } else { Err(Error::Standby) }
}

async fn connect(options: &PgConnectOptions) -> Result<Connection> {
    let connecting = tokio::time::timeout(CONNECT_TIMEOUT, options.connect());
    let session = connecting.await.map_err(|_| io::Error::from(ErrorKind::TimedOut))??;
    let mut connection = refuse_standby(Held::Alone(session)).await?;
    connection.script(SETTINGS).await?;
    Ok(connection)
}

/// A connection is used again only while it can write. Otherwise the address may lead somewhere
/// else by now, and only a new connection would find out.
fn pool(options: &PgConnectOptions) -> PgPool {
    PgPoolOptions::new()
        .max_connections(4)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .after_connect(|session, _| Box::pin(async { session.execute(SETTINGS).await.map(drop) }))
        .test_before_acquire(false)
        .before_acquire(|session, _| {
            Box::pin(async {
                let ask = sqlx::query(IS_WRITABLE).fetch_optional(session);
                let answer = tokio::time::timeout(IDLE_TIMEOUT, ask).await;
                Ok(answer.map_err(|_| io::Error::from(ErrorKind::TimedOut))??.is_some())
            })
        })
        .connect_lazy_with(options.clone())
}
