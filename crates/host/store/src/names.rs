//! What players have chosen to be called on the leaderboards.

use std::collections::BTreeMap;

use shindig_lobby::PlayerId;
use shindig_server::PublicName;

use crate::Store;
use crate::connection::Connection;
use crate::error::Result;
use crate::sql::{Sql, insert, row};
use crate::value::Value;

/// A list is filled up to this many, since a connection keeps each length prepared.
const AT_ONCE: usize = 128;

pub(crate) async fn of(
    connection: &mut Connection,
    players: &[&PlayerId],
) -> Result<BTreeMap<PlayerId, PublicName>> {
    let list = ["?"; AT_ONCE].join(",");
    let find = format!("SELECT player, name FROM shindig_public_names WHERE player IN ({list})");
    let mut names = BTreeMap::new();
    for some in players.chunks(AT_ONCE) {
        let ids = some.iter().cycle().take(AT_ONCE).map(|player| player.as_str().into());
        let rows: Vec<(String, Option<String>)> =
            Sql::new(&find, ids.collect()).all(connection).await?;
        for (player, name) in rows {
            names.insert(player.into(), name.map_or(PublicName::Nickname, PublicName::Shown));
        }
    }
    Ok(names)
}

pub(crate) async fn set(store: &Store, player: &PlayerId, name: &PublicName) -> Result<()> {
    let name = match name {
        PublicName::Nickname => Value::Null,
        PublicName::Shown(name) => name.as_str().into(),
    };
    let replace = "ON CONFLICT (player) DO UPDATE SET name = excluded.name";
    let mut transaction = store.write().await?;
    insert(&mut transaction, "shindig_public_names", vec![row![player.as_str(), name]], replace)
        .await?;
    transaction.commit().await
}
