//! Backups. Whichever database it is of, a backup is a SQLite file that a server can also run on.

use std::fs;
use std::path::Path;

use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{Column, Row, ValueRef};
use tempfile::TempDir;

use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::sql::{Sql, insert, row};
use crate::value::Value;
use crate::{Location, Store, migrations, sqlite};

const NODES: &str = "shindig_nodes";

/// A backup that has been read and found whole, before any database is opened for it.
pub struct Backup {
    /// An older backup has to be migrated, and that is done to a copy.
    copy: Location,
    _folder: TempDir,
}

impl Backup {
    /// Reads a file that [`Store::back_up`] made, and leaves it as it is.
    ///
    /// # Errors
    /// If it is missing, damaged, too new or not a backup.
    pub async fn read(file: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let copy = folder.path().join("backup.db");
        // Not `fs::copy`, which would make the copy of a read-only file read-only.
        let copy_file = |from: &Path, to: &Path| {
            std::io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?)
        };
        copy_file(file, &copy)?;
        let log = sqlite::log_of(file);
        if log.exists() {
            copy_file(&log, &sqlite::log_of(&copy))?;
        }
        sqlite::check_backup(&copy).await?;
        Ok(Self { copy: Location::Sqlite(copy), _folder: folder })
    }
}

impl Store {
    /// Writes one moment of the database to a new file, and returns how many rows that was. A
    /// server can go on meanwhile. The file appears only once it is whole, and is on the disk when
    /// this returns.
    ///
    /// # Errors
    /// [`Error::Exists`], or if the database or the disk fails.
    pub async fn back_up(&self, file: &Path) -> Result<u64> {
        if file.exists() {
            return Err(Error::Exists(file.into()));
        }
        let folder = tempfile::tempdir_in(std::path::absolute(file)?.parent().unwrap_or(file))?;
        let draft = folder.path().join("backup.db");
        let backup = Self::open(&Location::Sqlite(draft.clone())).await?;
        let copied = async { copy(self, &backup, &tables(&backup).await?).await }.await;
        backup.close().await;
        let rows = copied?;
        // Closing moves the log into the file, but says nothing if it cannot.
        if sqlite::log_of(&draft).exists() {
            return Err(std::io::Error::other("the backup could not be finished").into());
        }
        fs::rename(draft, file)?;
        sqlite::sync(file)?;
        Ok(rows)
    }

    /// Makes the database the same as a backup, all at once or not at all, and returns how many
    /// rows that was. Open the store with [`Self::open_exclusive`], so that no server is running.
    ///
    /// # Errors
    /// [`Error::NotEmpty`] unless `replace` is set, or if the backup is damaged or too new.
    pub async fn restore(&self, file: &Path, replace: bool) -> Result<u64> {
        self.restore_from(&Backup::read(file).await?, replace).await
    }

    /// The same as [`Self::restore`], from a backup that has been read already.
    ///
    /// # Errors
    /// [`Error::NotEmpty`] unless `replace` is set, or if the database fails.
    pub async fn restore_from(&self, backup: &Backup, replace: bool) -> Result<u64> {
        let backup = Self::open(&backup.copy).await?;
        let copied = async {
            let tables = tables(&backup).await?;
            if !replace && self.holds_anything(&tables).await? {
                return Err(Error::NotEmpty);
            }
            copy(&backup, self, &tables).await
        };
        let copied = copied.await;
        backup.close().await;
        // Restoring has emptied the node list.
        copied.inspect(|_| self.set_fence(0))
    }

    async fn holds_anything(&self, tables: &[String]) -> Result<bool> {
        let mut connection = self.read().await?;
        for table in
            tables.iter().filter(|table| !["shindig_fence", NODES].contains(&table.as_str()))
        {
            let any = Sql::new(&format!("SELECT CAST(1 AS BIGINT) FROM {table} LIMIT 1"), row![]);
            if any.value::<i64>(&mut connection).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Shindig's tables, as a SQLite database lists them. The names go into SQL, so odd ones are left out.
async fn tables(sqlite: &Store) -> Result<Vec<String>> {
    let list = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'shindig_*' \
        AND name NOT GLOB '*[^a-z0-9_]*' AND name <> ?";
    let names =
        Sql::new(list, row![migrations::TABLE]).all::<(String,)>(&mut sqlite.read().await?).await?;
    Ok(names.into_iter().map(|(name,)| name).collect())
}

async fn copy(from: &Store, to: &Store, tables: &[String]) -> Result<u64> {
    let mut source = from.snapshot().await?;
    let mut target = to.write().await?;
    let mut rows = 0;
    let newest = Sql::new("SELECT fence FROM shindig_fence", row![]);
    let newest = newest.value::<i64>(&mut target).await?;
    for table in tables {
        Sql::new(&format!("DELETE FROM {table}"), row![]).execute(&mut target).await?;
        // The servers that were running, and their keys, are no part of the data.
        if table != NODES {
            rows += copy_table(&mut source, &mut target, table).await?;
        }
    }
    // A node that is only frozen must not find its number given to another.
    let keep = "UPDATE shindig_fence SET fence = ? WHERE fence < ?";
    Sql::new(keep, row![newest, newest]).execute(&mut target).await?;
    source.commit().await?;
    target.commit().await?;
    Ok(rows)
}

/// Both sides have run the same migrations, so their columns are in the same order.
async fn copy_table(from: &mut Connection, to: &mut Connection, table: &str) -> Result<u64> {
    let mut rows = Sql::new(&format!("SELECT * FROM {table}"), row![]).rows(from);
    let mut some = Vec::new();
    let mut copied = 0;
    while let Some(row) = rows.try_next().await? {
        some.push(
            row.columns()
                .iter()
                .map(|column| value(&row, column.ordinal()))
                .collect::<Result<_>>()?,
        );
        if some.len() == 128 {
            copied += insert(to, table, std::mem::take(&mut some), "").await?;
        }
    }
    Ok(copied + insert(to, table, some, "").await?)
}

fn value(row: &AnyRow, index: usize) -> Result<Value> {
    let raw = row.try_get_raw(index)?;
    Ok(match raw.type_info().kind() {
        _ if raw.is_null() => Value::Null,
        AnyTypeInfoKind::Text => Value::Text(row.try_get(index)?),
        AnyTypeInfoKind::Blob => Value::Blob(row.try_get(index)?),
        AnyTypeInfoKind::Double => Value::Real(row.try_get(index)?),
        _ => Value::Integer(row.try_get(index)?),
    })
}
