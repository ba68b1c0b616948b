//! The edits that follow a room's state.

use std::collections::BTreeMap;

use shindig_lobby::RoomCode;
use shindig_server::Batch;

use crate::connection::Connection;
use crate::error::Result;
use crate::sql::{Sql, insert, row, statements};

/// A new state, or a room's closing, makes the edits before it void.
pub(crate) async fn save(connection: &mut Connection, owner: i64, batch: &Batch) -> Result<()> {
    let replaced = batch.rooms.iter().map(|(code, _)| row![code.as_str()]);
    let delete = Sql::new(
        "DELETE FROM shindig_room_edits WHERE NOT EXISTS (SELECT 1 FROM shindig_rooms AS room \
         WHERE room.code = shindig_room_edits.code AND owner <> ?) AND code IN (",
        row![owner],
    );
    for statement in statements(&delete, replaced.collect(), ")") {
        statement.execute(connection).await?;
    }
    // In the order of the table, so that each of its pages is read and written once.
    let edits = batch.edits.iter().map(|(code, edit)| ((code, edit.number), &edit.text));
    let rows = BTreeMap::from_iter(edits).into_iter().map(|((code, number), text)| {
        row![code.as_str(), number, batch.at, text.clone().into_bytes()]
    });
    let into = "shindig_room_edits (code, number, saved_at, edit)";
    let replace = "ON CONFLICT (code, number) DO UPDATE \
        SET saved_at = excluded.saved_at, edit = excluded.edit";
    insert(connection, into, rows.collect(), replace).await.map(drop)
}

/// Adds to each room's state the edits that follow it.
pub(crate) async fn append(
    connection: &mut Connection,
    rooms: Vec<(RoomCode, String)>,
) -> Result<Vec<(RoomCode, String)>> {
    let mut rooms = BTreeMap::from_iter(rooms);
    let codes = rooms.keys().map(|code| row![code.as_str()]).collect();
    let find = Sql::new("SELECT code, edit FROM shindig_room_edits WHERE code IN (", row![]);
    for statement in statements(&find, codes, ") ORDER BY code, number") {
        for (code, edit) in statement.all::<(String, Vec<u8>)>(connection).await? {
            if let Some(state) = code.parse().ok().and_then(|code| rooms.get_mut(&code)) {
                // A damaged edit is for the server to report, like any state that it cannot read.
                *state += str::from_utf8(&edit).unwrap_or("?");
            }
        }
    }
    Ok(rooms.into_iter().collect())
}
