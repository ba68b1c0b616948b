//! A connection to either database. sqlx's own `AnyConnection` takes only what fits in a URL.

use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use sqlx::any::AnyRow;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::pool::PoolConnection;
use sqlx::{AssertSqlSafe, Database, Executor, Postgres, Sqlite, Transaction};

use crate::error::Result;
use crate::sqlite::Files;
use crate::value::Value;

pub(crate) enum Connection {
    /// With the files that must still be in place for a commit to count.
    Sqlite(Held<Sqlite>, Option<Arc<Files>>),
    Postgres(Held<Postgres>),
}

pub(crate) enum Held<DB: Database> {
    Alone(DB::Connection),
    Pooled(PoolConnection<DB>),
    Transaction(Transaction<'static, DB>),
}

impl<DB: Database> Held<DB> {
    fn get(&mut self) -> &mut DB::Connection {
        match self {
            Self::Alone(connection) => connection,
            Self::Pooled(connection) => connection,
            Self::Transaction(transaction) => transaction,
        }
    }

    async fn finish(self) -> sqlx::Result<()> {
        match self {
            Self::Alone(connection) => sqlx::Connection::close(connection).await,
            Self::Pooled(_) => Ok(()),
            Self::Transaction(transaction) => transaction.commit().await,
        }
    }
}

/// The same code for each of the two types.
macro_rules! on_either {
    ($connection:expr, $held:ident => $work:expr) => {
        match $connection {
            Connection::Sqlite($held, _) => $work,
            Connection::Postgres($held) => $work,
        }
    };
}

macro_rules! bound {
    ($text:expr, $values:expr) => {
        $values.into_iter().fold(sqlx::query(AssertSqlSafe($text)), |query, value| match value {
            Value::Null => unreachable!("a NULL is written out"),
            Value::Integer(number) => query.bind(number),
            Value::Real(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Blob(bytes) => query.bind(bytes),
        })
    };
}

impl Connection {
    /// Runs any number of statements that take no values.
    pub async fn script(&mut self, text: &str) -> Result<()> {
        let text = AssertSqlSafe(text.to_owned());
        Ok(on_either!(self, held => held.get().execute(text).await.map(drop))?)
    }

    /// Returns how many rows it changed.
    pub async fn execute(&mut self, text: String, values: Vec<Value>) -> Result<u64> {
        on_either!(self, held => Ok(bound!(text, values).execute(held.get()).await?.rows_affected()))
    }

    pub fn rows(&mut self, text: String, values: Vec<Value>) -> BoxStream<'_, Result<AnyRow>> {
        on_either!(self, held => {
            let rows = bound!(text, values).fetch(held.get());
            Box::pin(rows.map(|row| Ok(AnyRow::try_from(&row?)?)))
        })
    }

    pub async fn migrate(&mut self, migrator: &Migrator) -> Result<(), MigrateError> {
        on_either!(self, held => migrator.run_direct(None, held.get(), false).await)
    }

    /// Ends a transaction, and keeps its changes.
    pub async fn commit(self) -> Result<()> {
        match self {
            Self::Sqlite(held, files) => {
                held.finish().await?;
                files.map_or(Ok(()), |files| files.check())
            }
            Self::Postgres(held) => Ok(held.finish().await?),
        }
    }

    /// Ends a connection that is in no pool, and waits until it has let go.
    pub async fn close(self) -> Result<()> {
        Ok(on_either!(self, held => held.finish().await)?)
    }
}
