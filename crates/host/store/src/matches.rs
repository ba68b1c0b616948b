//! Results, each stored once.

use std::collections::BTreeSet;

use shindig_lobby::MatchId;
use shindig_server::{Batch, FinishedMatch};

use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::sql::{Sql, compress, decompress, insert, inserts, row};

/// The version of a stored record's JSON.
const FORMAT: i64 = 1;

/// Adds the matches that are not there yet, and gives those. Only they may reach the tables that follow
/// from results, so that a batch that comes again counts nothing twice.
pub(crate) async fn save<'a>(
    connection: &mut Connection,
    batch: &'a Batch,
) -> Result<Vec<&'a FinishedMatch>> {
    let matches = &batch.finished;
    let mut rows = Vec::new();
    for finished in matches {
        let summary = serde_json::to_string(&finished.summary())?;
        let record = compress(&serde_json::to_string(finished)?);
        rows.push(row![
            &*finished.record.id.0,
            finished.finished_at,
            FORMAT,
            summary,
            record,
            1_i64
        ]);
    }
    let into = "shindig_matches (id, finished_at, format, summary, record, is_current)";
    let mut added = BTreeSet::new();
    for statement in inserts(into, rows, "ON CONFLICT DO NOTHING RETURNING id") {
        added.extend(statement.all::<(String,)>(connection).await?.into_iter().map(|(id,)| id));
    }
    let new: Vec<_> = matches.iter().filter(|one| added.remove(&one.record.id.0)).collect();
    let journals = new.iter().map(|FinishedMatch { finished_at, record }| {
        let sponsor = batch.sponsors.get(&record.id.0).copied().map_or(0, i64::from);
        row![*finished_at, &*record.id.0, &*record.edition.pack, record.journal_bytes, sponsor]
    });
    let into = "shindig_journals (finished_at, match_id, pack, bytes, sponsor)";
    insert(connection, into, journals.collect(), "").await?;
    Ok(new)
}

pub(crate) async fn find(
    connection: &mut Connection,
    id: &MatchId,
) -> Result<Option<FinishedMatch>> {
    Ok(select(connection, Sql::new(SELECT, row![]).and("WHERE id = ?", row![&*id.0])).await?.pop())
}

/// Some of the matches that ended next after `last`, or the first of all. Outdated ones are left out.
pub(crate) async fn after(
    connection: &mut Connection,
    last: Option<&FinishedMatch>,
) -> Result<Vec<FinishedMatch>> {
    let from = last.map_or(row![-1_i64, ""], |last| row![last.finished_at, &*last.record.id.0]);
    let next = "WHERE (finished_at, id) > (?, ?) AND is_current = 1 \
        ORDER BY finished_at, id LIMIT 1000";
    select(connection, Sql::new(SELECT, row![]).and(next, from)).await
}

const SELECT: &str = "SELECT format, record FROM shindig_matches ";

async fn select(connection: &mut Connection, sql: Sql) -> Result<Vec<FinishedMatch>> {
    let rows: Vec<(i64, Vec<u8>)> = sql.all(connection).await?;
    rows.iter().map(|(format, record)| read(*format, record)).collect()
}

pub(crate) fn read(format: i64, record: &[u8]) -> Result<FinishedMatch> {
    match format {
        FORMAT => Ok(serde_json::from_str(&decompress(record)?)?),
        _ => Err(Error::BadValue(format!("a result is in format {format}, not {FORMAT}"))),
    }
}
