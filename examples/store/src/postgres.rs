//! What is particular to PostgreSQL: its sessions and its lock.

use std::io::{self, ErrorKind};
use std::time::Duration;

use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, AssertSqlSafe, ConnectOptions, Connection, Executor};

use crate::error::{Error, Result};
use crate::migrations;
use crate::sql::{Dialect, Sql, row};
use crate::store::Lock;

/// The database soon gives up on a server that has vanished, and so frees its locks.
pub(crate) const SETTINGS: &str = "SET client_min_messages = warning; \
    SET idle_in_transaction_session_timeout = '60s'; \
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3";

/// Only Shindig's own tables count, with their indexes, since the database may be shared.
pub(crate) const USED_BYTES: &str = "SELECT CAST(SUM(pg_total_relation_size(oid)) AS BIGINT) \
    FROM pg_class WHERE relkind = 'r' AND starts_with(relname, 'shindig_') \
    AND pg_table_is_visible(oid)";

const LOCK_NOT_AVAILABLE: &str = "55P03";

pub(crate) async fn prepare(
    url: &str,
    exclusive: bool,
) -> Result<(AnyConnectOptions, Option<Lock>)> {
    let options = url.parse::<AnyConnectOptions>()?.disable_statement_logging();
    let mut connection = connect(&options).await?;
    // In any other encoding, one foreign name would fail every commit from then on.
    let encoding = Sql::new("SELECT current_setting('server_encoding')", row![]);
    let encoding: String = encoding.value(&mut connection).await?.unwrap_or_default();
    if !["UTF8", "SQL_ASCII"].contains(&&*encoding) {
        return Err(Error::Encoding(encoding));
    }
    if exclusive {
        lock(&mut connection, "pg_advisory_lock").await?;
    }
    migrations::run(&mut connection, Dialect::Postgres).await?;
    if exclusive {
        return Ok((options, Some(Lock::Session(connection))));
    }
    connection.close().await?;
    Ok((options, None))
}

/// Nodes share the lock, which keeps out a lone server and the restoring of a backup.
pub(crate) async fn connect_as_node(options: &AnyConnectOptions) -> Result<AnyConnection> {
    let mut connection = connect(options).await?;
    lock(&mut connection, "pg_advisory_lock_shared").await?;
    // A renewal need not be durable, and those that waited for a stalled disk would pile up.
    connection.execute("SET synchronous_commit = off; SET lock_timeout = '1s'").await?;
    Ok(connection)
}

async fn connect(options: &AnyConnectOptions) -> Result<AnyConnection> {
    let connecting = tokio::time::timeout(Duration::from_secs(10), options.connect());
    let mut connection = connecting.await.map_err(|_| io::Error::from(ErrorKind::TimedOut))??;
    connection.execute(SETTINGS).await?;
    Ok(connection)
}

/// One lock for each schema. It waits a moment, for the session of a server that has just died.
async fn lock(connection: &mut AnyConnection, function: &str) -> Result<()> {
    let take = format!(
        "SET lock_timeout = '3s'; \
         SELECT {function}(hashtext('shindig'), hashtext(current_schema())); RESET lock_timeout"
    );
    connection.execute(AssertSqlSafe(take)).await.map(drop).map_err(|error| {
        let code = error.as_database_error().and_then(|error| error.code());
        if code.as_deref() == Some(LOCK_NOT_AVAILABLE) { Error::InUse } else { error.into() }
    })
}
