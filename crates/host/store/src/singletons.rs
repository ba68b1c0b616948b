//! The state and the log of each singleton. So far the shared room is the only one.

use std::collections::BTreeMap;

use shindig_server::{Batch, SavedSingleton};

use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::sql::{Sql, insert, row};
use crate::{Store, nodes};

/// Anyone can add a run, so the table has a bound. The boards keep older scores.
const KEPT_RUNS: u64 = 1_000_000;

fn check_name(name: &str) -> Result<()> {
    if name == "shared-room" { Ok(()) } else { Err(Error::UnknownSingleton(name.into())) }
}

/// Only the oldest node may have it. Any that was older is off the node list, and so can write no more.
pub(crate) async fn take(store: &Store, name: &str) -> Result<Option<SavedSingleton>> {
    check_name(name)?;
    nodes::take_over(store).await?;
    let mut transaction = store.write().await?;
    let oldest = Sql::new("SELECT MIN(fence) FROM shindig_nodes", row![]);
    if oldest.value(&mut transaction).await? != Some(store.fence()) {
        return Err(Error::NotOldest);
    }
    let state = Sql::new("SELECT checkpoint FROM shindig_shared_room", row![]);
    let state = state.value(&mut transaction).await?;
    let newest = "SELECT number, result FROM shindig_shared_runs ORDER BY number DESC LIMIT ?";
    let newest = Sql::new(newest, row![SavedSingleton::ENTRIES_READ as u64]);
    let rows: Vec<(i64, String)> = newest.all(&mut transaction).await?;
    transaction.commit().await?;
    let log = BTreeMap::from_iter(rows.into_iter().map(|(number, entry)| (number as u64, entry)));
    Ok(state.map(|state| SavedSingleton { state, log }))
}

pub(crate) async fn save(transaction: &mut Connection, batch: &Batch) -> Result<()> {
    for (name, SavedSingleton { state, log }) in &batch.singletons {
        check_name(name)?;
        // Only earlier releases read the row's `tenure`.
        let replace = "INSERT INTO shindig_shared_room VALUES (1, 0, ?) \
            ON CONFLICT (id) DO UPDATE SET checkpoint = excluded.checkpoint";
        Sql::new(replace, row![state.as_str()]).execute(transaction).await?;
        let rows = log.iter().map(|(&number, entry)| row![number, entry.as_str()]);
        insert(transaction, "shindig_shared_runs", rows.collect(), "ON CONFLICT DO NOTHING")
            .await?;
        if let Some(old) = log.keys().next_back().and_then(|last| last.checked_sub(KEPT_RUNS)) {
            let delete = Sql::new("DELETE FROM shindig_shared_runs WHERE number <= ?", row![old]);
            delete.execute(transaction).await?;
        }
    }
    Ok(())
}
