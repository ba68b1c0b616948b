//! Open rooms, each with its owner.

use shindig_lobby::RoomCode;
use shindig_server::{Batch, Clock, Fence};
use sqlx::AnyConnection;

use crate::error::Result;
use crate::sql::{Sql, Value, compress, decompress, insert, row};
use crate::{Store, nodes};

const ROOMS: &str = "shindig_rooms (code, owner, saved_at, state)";

/// An owner that joined after this statement began is not among the nodes that it sees.
const IS_ORPHAN: &str = "(owner NOT IN (SELECT fence FROM shindig_nodes) \
    AND owner <= (SELECT fence FROM shindig_fence))";

/// Makes this the only node, and every room its own.
pub(crate) async fn take_all(store: &Store) -> Result<Vec<(RoomCode, String)>> {
    nodes::join_alone(store).await?;
    take(store, "TRUE", row![]).await
}

pub(crate) async fn claim(store: &Store, codes: &[RoomCode]) -> Result<Vec<(RoomCode, String)>> {
    let marks = vec!["?"; codes.len()].join(",");
    let values = codes.iter().map(|code| code.as_str().into()).chain([store.fence().into()]);
    take(store, &format!("code IN ({marks}) AND (owner = ? OR {IS_ORPHAN})"), values.collect())
        .await
}

async fn take(store: &Store, which: &str, values: Vec<Value>) -> Result<Vec<(RoomCode, String)>> {
    let mut transaction = store.write().await?;
    let never_made = Sql::new("DELETE FROM shindig_rooms WHERE length(state) = 0 AND ", row![]);
    never_made.and(which, values.clone()).execute(&mut transaction).await?;
    // SQLite keeps a value of any type in any column, and one odd room must not stop the rest.
    let state = store.dialect.pick("CAST(state AS BLOB)", "state");
    let take = Sql::new("UPDATE shindig_rooms SET owner = ? WHERE ", row![store.fence()]);
    let take = take.and(which, values).and(&format!(" RETURNING code, {state}"), row![]);
    let rows: Vec<(String, Vec<u8>)> = take.all(&mut transaction).await?;
    transaction.commit().await?;
    // A damaged state is passed on empty, for the server to report like any that it cannot read.
    let read = |(code, state): (String, Vec<u8>)| {
        Some((code.parse().ok()?, decompress(&state).unwrap_or_default()))
    };
    Ok(rows.into_iter().filter_map(read).collect())
}

pub(crate) async fn orphans(connection: &mut AnyConnection) -> Result<Vec<RoomCode>> {
    let find = Sql::new(&format!("SELECT code FROM shindig_rooms WHERE {IS_ORPHAN}"), row![]);
    let rows = find.all::<(String,)>(connection).await?;
    Ok(rows.into_iter().filter_map(|(code,)| code.parse().ok()).collect())
}

pub(crate) async fn owner(connection: &mut AnyConnection, code: RoomCode) -> Result<Option<Fence>> {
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
pub(crate) async fn save(connection: &mut AnyConnection, owner: i64, batch: &Batch) -> Result<()> {
    let rows = batch.rooms.iter().filter_map(|(code, state)| {
        Some(row![code.as_str(), owner, batch.at, compress(state.as_ref()?)])
    });
    let replace = "ON CONFLICT (code) DO UPDATE \
        SET saved_at = excluded.saved_at, state = excluded.state \
        WHERE shindig_rooms.owner = excluded.owner";
    insert(connection, ROOMS, rows.collect(), replace).await?;
    for (code, _) in batch.rooms.iter().filter(|(_, state)| state.is_none()) {
        let delete = "DELETE FROM shindig_rooms WHERE code = ? AND owner = ?";
        Sql::new(delete, row![code.as_str(), owner]).execute(connection).await?;
    }
    Ok(())
}
