//! Whether a file is whole. Nothing here writes, so a refused file stays as it was.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use super::{connect, log_of};
use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::migrations;
use crate::sql::{Sql, row};

/// Checking all of a larger file would hold up a restart, so only its rooms are checked.
const CHECKED_IN_FULL_BYTES: u64 = 64 << 20;

const EVERY_TABLE: &str = "SELECT quick_check FROM pragma_quick_check LIMIT 1";
const ONLY_ROOMS: &str = "SELECT quick_check FROM sqlite_schema, pragma_quick_check(name) \
    WHERE name IN ('shindig_rooms', 'shindig_room_edits') AND quick_check <> 'ok' LIMIT 1";

const SMALLEST_PAGE_BYTES: u64 = 512;

/// SQLite never writes the page that has this byte.
const LOCK_BYTE: u64 = 1 << 30;

/// SQLite takes a file of next to nothing for a new database, and deletes the log beside it.
pub(super) fn check_log_has_its_file(path: &Path) -> Result<()> {
    let log = log_of(path);
    // The log first: a database that is just being made has its first page before it has a log.
    if size(&log)? > 0 && size(path)? < SMALLEST_PAGE_BYTES {
        return Err(Error::LogAlone(log));
    }
    Ok(())
}

pub(super) async fn check_at_start(path: &Path) -> Result<()> {
    check(path, if size(path)? < CHECKED_IN_FULL_BYTES { EVERY_TABLE } else { ONLY_ROOMS }).await
}

/// Refuses a file that is damaged anywhere, or that Shindig has never used.
pub(crate) async fn check_backup(path: &Path) -> Result<()> {
    check(path, EVERY_TABLE).await?;
    let mut connection = look_at(path).await?;
    let find = Sql::new("SELECT name FROM sqlite_schema WHERE name = ?", row![migrations::TABLE]);
    let found = find.value::<String>(&mut connection).await?;
    connection.close().await?;
    found.map(drop).ok_or(Error::NotABackup)
}

async fn check(path: &Path, tables: &str) -> Result<()> {
    if (1..SMALLEST_PAGE_BYTES).contains(&size(path)?) {
        return Err(Error::Corrupt("it is shorter than one page".into()));
    }
    let mut connection = look_at(path).await?;
    let outcome = check_contents(&mut connection, path, tables).await;
    connection.close().await?;
    outcome.map_err(name_damage)
}

async fn look_at(path: &Path) -> Result<Connection> {
    connect(&SqliteConnectOptions::new().filename(path).read_only(true).disable_statement_logging())
        .await
}

async fn check_contents(connection: &mut Connection, path: &Path, tables: &str) -> Result<()> {
    let shape = "SELECT page_count, page_size FROM pragma_page_count, pragma_page_size";
    for (pages, page_bytes) in Sql::new(shape, row![]).all::<(i64, i64)>(connection).await? {
        check_length(path, pages as u64, page_bytes as u64)?;
    }
    match Sql::new(tables, row![]).value::<String>(connection).await? {
        Some(fault) if fault != "ok" => Err(Error::Corrupt(fault.replace('\n', " "))),
        _ => migrations::check(connection).await,
    }
}

fn name_damage(error: Error) -> Error {
    const CORRUPT: i32 = 11;
    const NOT_A_DATABASE: i32 = 26;
    match (error.sqlite_code(), &error) {
        (Some(CORRUPT | NOT_A_DATABASE), Error::Database(sqlx::Error::Database(cause))) => {
            Error::Corrupt(cause.message().into())
        }
        _ => error,
    }
}

/// SQLite reads zeros for the end of a page that was cut off, and its own checks can miss that.
/// So each page must be whole in the file, or be in the log.
fn check_length(path: &Path, pages: u64, page_bytes: u64) -> Result<()> {
    if size(path)? >= pages * page_bytes {
        return Ok(());
    }
    // The log first: a running server empties it only after moving its pages into the file.
    let logged = logged_pages(&log_of(path), page_bytes)?;
    let mut past_the_end = size(path)? / page_bytes + 1..=pages;
    if past_the_end.all(|page| logged.contains(&page) || page == LOCK_BYTE / page_bytes + 1) {
        return Ok(());
    }
    Err(Error::Corrupt("it has been cut short".into()))
}

/// The log's layout is in <https://sqlite.org/fileformat.html#wal_file_format>.
fn logged_pages(log: &Path, page_bytes: u64) -> io::Result<BTreeSet<u64>> {
    let mut pages = BTreeSet::new();
    let mut read = || -> io::Result<()> {
        let mut log = File::open(log)?;
        let mut header = [0; 32];
        log.read_exact(&mut header)?;
        loop {
            let mut frame = [0; 24];
            log.read_exact(&mut frame)?;
            // A frame with other salts is left from an earlier use of the log.
            if frame[8..16] != header[16..24] {
                return Ok(());
            }
            pages.insert(u32::from_be_bytes([frame[0], frame[1], frame[2], frame[3]]).into());
            log.seek(SeekFrom::Current(page_bytes as i64))?;
        }
    };
    match read() {
        Err(why) if !matches!(why.kind(), ErrorKind::NotFound | ErrorKind::UnexpectedEof) => {
            Err(why)
        }
        _ => Ok(pages),
    }
}

/// A missing file has none, and a folder is refused later.
fn size(path: &Path) -> io::Result<u64> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
        found => Ok(found?.len()),
    }
}
