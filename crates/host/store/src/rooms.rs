//! Open rooms, each with its owner.

use std::collections::BTreeMap;

use shindig_lobby::RoomCode;
use shindig_server::{Batch, Clock, Fence};

use crate::connection::Connection;
use crate::error::Result;
use crate::sql::{Sql, compress, decompress, insert, row};
use crate::value::Value;
use crate::{Store, edits};

const ROOMS: &str = "shindig_rooms (code, owner, saved_at, state)";

/// An owner that joined after this statement began is not among the nodes that it sees.
const IS_ORPHAN: &str = "(owner NOT IN (SELECT fence FROM shindig_nodes) \
    AND owner <= (SELECT fence FROM shindig_fence))";

/// SQLite keeps a value of any type in any column, and one odd room must not stop the rest.
pub(crate) fn state_column(store: &Store) -> &'static str {
    store.dialect.pick("CAST(state AS BLOB)", "state")
}

pub(crate) async fn all(store: &Store) -> Result<Vec<(RoomCode, String)>> {
    let all =
        format!("SELECT code, {} FROM shindig_rooms WHERE length(state) > 0", state_column(store));
    let mut moment = store.snapshot().await?;
    let rooms = unpack(Sql::new(&all, row![]).all(&mut moment).await?);
    let rooms = edits::append(&mut moment, rooms).await?;
    moment.commit().await?;
    Ok(rooms)
}

pub(crate) async fn give_all(transaction: &mut Connection, owner: i64) -> Result<()> {
    let never_made = Sql::new("DELETE FROM shindig_rooms WHERE length(state) = 0", row![]);
    never_made.execute(transaction).await?;
    Sql::new("UPDATE shindig_rooms SET owner = ?", row![owner]).execute(transaction).await.map(drop)
}

pub(crate) async fn claim(store: &Store, codes: &[RoomCode]) -> Result<Vec<(RoomCode, String)>> {
    let marks = vec!["?"; codes.len()].join(",");
    let which = format!("code IN ({marks}) AND (owner = ? OR {IS_ORPHAN})");
    let values: Vec<Value> =
        codes.iter().map(|code| code.as_str().into()).chain([store.fence().into()]).collect();
    let mut transaction = store.write().await?;
    let never_made = Sql::new("DELETE FROM shindig_rooms WHERE length(state) = 0 AND ", row![]);
    never_made.and(&which, values.clone()).execute(&mut transaction).await?;
    let take = Sql::new("UPDATE shindig_rooms SET owner = ? WHERE ", row![store.fence()]);
    let returning = format!(" RETURNING code, {}", state_column(store));
    let rows = take.and(&which, values).and(&returning, row![]).all(&mut transaction).await?;
    let rooms = edits::append(&mut transaction, unpack(rows)).await?;
    transaction.commit().await?;
    Ok(rooms)
}

/// A damaged state is passed on empty, for the server to report like any that it cannot read.
fn unpack(rows: Vec<(String, Vec<u8>)>) -> Vec<(RoomCode, String)> {
    let read = |(code, state): (String, Vec<u8>)| {
        Some((code.parse().ok()?, decompress(&state).unwrap_or_default()))
    };
    rows.into_iter().filter_map(read).collect()
}

pub(crate) async fn orphans(connection: &mut Connection) -> Result<Vec<RoomCode>> {
    let find = Sql::new(&format!("SELECT code FROM shindig_rooms WHERE {IS_ORPHAN}"), row![]);
    let rows = find.all::<(String,)>(connection).await?;
    Ok(rows.into_iter().filter_map(|(code,)| code.parse().ok()).collect())
}

pub(crate) async fn owner(connection: &mut Connection, code: RoomCode) -> Result<Option<Fence>> {
    let find = Sql::new("SELECT owner FROM shindig_rooms WHERE code = ?", row![code.as_str()]);
    Ok(find.value::<i64>(connection).await?.map(|owner| Fence(owner as u64)))
}

pub(crate) async fn reserve(store: &Store, code: RoomCode) -> Result<bool> {
    let mut transaction = store.write().await?;
    let rows = vec![row![code.as_str(), store.fence(), Clock::start().now(), Vec::new()]];
    let added = insert(&mut transaction, ROOMS, rows, "ON CONFLICT DO NOTHING").await?;
    transaction.commit().await?;
    Ok(added == 1)
}

/// A batch that comes again may name a closed room whose code another node has since taken.
pub(crate) async fn save(connection: &mut Connection, owner: i64, batch: &Batch) -> Result<()> {
    // A room that is there twice ends as its later entry says.
    let rooms: BTreeMap<_, _> = batch.rooms.iter().map(|(code, state)| (code, state)).collect();
    let rows = rooms.iter().filter_map(|(code, state)| {
        Some(row![code.as_str(), owner, batch.at, compress(state.as_ref()?)])
    });
    let replace = "ON CONFLICT (code) DO UPDATE \
        SET saved_at = excluded.saved_at, state = excluded.state \
        WHERE shindig_rooms.owner = excluded.owner";
    insert(connection, ROOMS, rows.collect(), replace).await?;
    for (code, _) in rooms.iter().filter(|(_, state)| state.is_none()) {
        let delete = "DELETE FROM shindig_rooms WHERE code = ? AND owner = ?";
        Sql::new(delete, row![code.as_str(), owner]).execute(connection).await?;
    }
    Ok(())
}
