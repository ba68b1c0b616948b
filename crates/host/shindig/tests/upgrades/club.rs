//! A server with one game, at which Ana and Bo play.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use shindig_core::{Game, GameLog, Registry, Rejection, Viewer};
use shindig_harness::TIMEOUT;
use shindig_lobby::{Command, Join, MatchId, Party, PartyPhase, Room, RoomCode};
use shindig_protocol::apply_patch;
use shindig_server::{Config, Server, Storage};
use shindig_store::Store;
use tempfile::TempDir;

pub struct Club {
    server: Server,
    store: Arc<Store>,
    folder: TempDir,
}

/// One match in a room of its own.
pub struct Table {
    pub code: RoomCode,
    pub id: MatchId,
}

pub fn database(folder: &TempDir) -> String {
    folder.path().join("club.sqlite").display().to_string()
}

pub async fn serve<G: Game>(folder: &TempDir) -> io::Result<(Server, Arc<Store>)> {
    let store = Arc::new(Store::open_exclusive(&database(folder).parse().unwrap()).await.unwrap());
    let config = Config { storage: store.clone(), ..Config::default() };
    let server = Server::start(Registry::new().with::<G>(), config).await;
    if server.is_err() {
        store.close().await;
    }
    Ok((server?, store))
}

impl Club {
    pub async fn open<G: Game>() -> Self {
        Self::open_in::<G>(tempfile::tempdir().unwrap()).await
    }

    pub async fn open_in<G: Game>(folder: TempDir) -> Self {
        crate::log::keep();
        let (server, store) = serve::<G>(&folder).await.unwrap();
        Self { server, store, folder }
    }

    pub async fn close(self) -> TempDir {
        self.server.stop().await.unwrap();
        self.store.close().await;
        self.folder
    }

    /// Gives what a crash would leave now.
    pub async fn crash(self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.store.back_up(database(&folder).as_ref()).await.unwrap();
        self.close().await;
        folder
    }

    /// Waits until storage has a match, and so many of its inputs.
    pub async fn stored(&self, table: &Table, inputs: usize) {
        let is_stored = async || {
            let rooms = self.store.rooms().await.unwrap();
            let chunks = self.store.journal(&table.id).await.unwrap();
            rooms.iter().any(|(_, state)| state.contains(&table.id.0))
                && chunks.iter().flat_map(|chunk| chunk.text.matches("input")).count() == inputs
        };
        let wait = async {
            while !is_stored().await {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(TIMEOUT, wait).await.unwrap();
    }

    pub async fn restart<G: Game>(self) -> Self {
        Self::open_in::<G>(self.close().await).await
    }

    pub async fn begin(&self) -> Table {
        let code = self.server.create_party().await.unwrap();
        let begin = |party: &mut Party, now| {
            let host = party.join(now, &"Ana".into(), Join::player("Ana")).unwrap();
            party.join(now, &"Bo".into(), Join::player("Bo")).unwrap();
            party.run(now, host, Command::Start).unwrap();
            while party.view().phase != PartyPhase::Playing {
                party.run(now, host, Command::Skip).unwrap();
            }
            party.play().unwrap().id().clone()
        };
        Table { code, id: self.server.with_room(code, begin).await.unwrap() }
    }

    /// Both come back if they were away, and Ana sends the input.
    pub async fn send(&self, table: &Table, input: Value) -> Result<(), Rejection> {
        let send = move |party: &mut Party, now| {
            party.join(now, &"Bo".into(), Join::player("Bo"))?;
            let ana = party.join(now, &"Ana".into(), Join::player("Ana"))?;
            party.input(now, ana, &input.to_string()).map(drop)
        };
        self.server.with_room(table.code, send).await?
    }

    pub async fn play(&self, table: &Table, handfuls: impl IntoIterator<Item = i32>) {
        for coins in handfuls {
            self.send(table, json!(coins)).await.unwrap();
        }
    }

    pub async fn log(&self, table: &Table) -> GameLog {
        let stored = tokio::time::timeout(TIMEOUT, self.server.wait_for_result(&table.id));
        stored.await.unwrap().unwrap().record.log.clone()
    }

    /// What Ana's purse holds in each view of the replay, or the code of its refusal.
    pub async fn replay(&self, table: &Table) -> Result<Vec<i64>, String> {
        let timeline = self.server.timeline(&"Ana".into(), &table.id, Viewer::Audience).await;
        let mut view = Value::Null;
        let mut totals = Vec::new();
        for (_, patch) in timeline.map_err(|error| error.0.code)?.views {
            apply_patch(&mut view, patch.get().parse().unwrap()).unwrap();
            totals.push(view[0].as_i64().unwrap());
        }
        Ok(totals)
    }
}
