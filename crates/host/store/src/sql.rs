//! SQL that is put together at run time, for both databases. Values are always bound.

use std::fmt::Write;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use sqlx::FromRow;
use sqlx::any::AnyRow;

use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::value::Value;

/// Statements come in powers of two up to this, since a connection keeps each size prepared.
const ROWS_PER_STATEMENT: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    pub fn pick<T>(self, sqlite: T, postgres: T) -> T {
        if self == Self::Sqlite { sqlite } else { postgres }
    }
}

/// A row of [`Value`]s.
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::value::Value::from($value)),*] };
}
pub(crate) use row;

/// A statement and its values.
#[derive(Clone, Default)]
pub(crate) struct Sql {
    text: String,
    values: Vec<Value>,
}

impl Sql {
    /// Each `?` in `text` stands for the next of `values`. No user's text may be in `text`.
    pub fn new(text: &str, values: Vec<Value>) -> Self {
        Self::default().and(text, values)
    }

    /// Adds to the statement, as in [`Self::new`].
    pub fn and(mut self, text: &str, values: Vec<Value>) -> Self {
        let mut parts = text.split('?');
        self.text.extend(parts.next());
        for value in values {
            // PostgreSQL types each parameter, but takes a literal NULL in any column.
            if let Value::Null = value {
                self.text += "NULL";
            } else {
                self.values.push(value);
                write!(self.text, "${}", self.values.len()).expect("a string takes any text");
            }
            self.text += parts.next().expect("each value has a question mark");
        }
        assert!(parts.next().is_none(), "each question mark has a value");
        self
    }

    /// Returns how many rows it changed.
    pub async fn execute(self, connection: &mut Connection) -> Result<u64> {
        connection.execute(self.text, self.values).await
    }

    pub fn rows(self, connection: &mut Connection) -> BoxStream<'_, Result<AnyRow>> {
        connection.rows(self.text, self.values)
    }

    pub async fn all<T>(self, connection: &mut Connection) -> Result<Vec<T>>
    where
        T: for<'row> FromRow<'row, AnyRow> + Send + Unpin,
    {
        self.rows(connection).map(|row| Ok(T::from_row(&row?)?)).try_collect().await
    }

    /// The only column of the only row, unless there is no row or it is NULL.
    pub async fn value<T>(self, connection: &mut Connection) -> Result<Option<T>>
    where
        (Option<T>,): for<'row> FromRow<'row, AnyRow> + Send + Unpin,
    {
        Ok(self.all::<(Option<T>,)>(connection).await?.pop().and_then(|row| row.0))
    }
}

/// Runs `INSERT INTO {into} VALUES … {tail}` on many rows at a time, and returns how many changed.
pub(crate) async fn insert(
    connection: &mut Connection,
    into: &str,
    rows: Vec<Vec<Value>>,
    tail: &str,
) -> Result<u64> {
    let mut changed = 0;
    for statement in inserts(into, rows, tail) {
        changed += statement.execute(connection).await?;
    }
    Ok(changed)
}

/// The statements of [`insert`], for a caller that wants what they return.
pub(crate) fn inserts(into: &str, rows: Vec<Vec<Value>>, tail: &str) -> Vec<Sql> {
    statements(&Sql::new(&format!("INSERT INTO {into} VALUES "), row![]), rows, &format!(" {tail}"))
}

/// Statements that each have some of `rows` between `head` and `tail`, as in `(1,2),(3,4)`.
pub(crate) fn statements(head: &Sql, rows: Vec<Vec<Value>>, tail: &str) -> Vec<Sql> {
    let mut rows = rows.into_iter();
    let mut statements = Vec::new();
    while let Some(first) = rows.next() {
        let another = format!(",({})", vec!["?"; first.len()].join(","));
        let sql = head.clone().and(&another[1..], first);
        let size = ROWS_PER_STATEMENT.min(1 << (1 + rows.len()).ilog2());
        let sql = rows.by_ref().take(size - 1).fold(sql, |sql, row| sql.and(&another, row));
        statements.push(sql.and(tail, row![]));
    }
    statements
}

/// Long JSON is kept as LZ4, which costs less than writing the pages that it saves.
pub(crate) fn compress(text: &str) -> Vec<u8> {
    lz4_flex::block::compress_prepend_size(text.as_bytes())
}

pub(crate) fn decompress(bytes: &[u8]) -> Result<String> {
    let damaged = |why: &dyn ToString| Error::BadValue(why.to_string());
    let (size, block) = lz4_flex::block::uncompressed_size(bytes).map_err(|why| damaged(&why))?;
    // LZ4 cannot do better than this, so a damaged size allocates little.
    let text = lz4_flex::block::decompress(block, size.min(256 * bytes.len()));
    String::from_utf8(text.map_err(|why| damaged(&why))?).map_err(|why| damaged(&why))
}
