//! Bringing rooms back from storage.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use shindig_hub::RestoredRoom;
use shindig_lobby::{Archive, Edition, EditionId, JournalChunk, MatchId, RoomCode};
use tokio::runtime::Handle;
use tokio::task::JoinSet;

use super::format::decode;
use super::{losses, with_timeout};
use crate::{Server, StorageError, budget};

const TIMEOUT: Duration = Duration::from_secs(20);

/// Brings back every room, for a lone server.
pub(crate) async fn restore_all(server: &Server) -> Result<(), StorageError> {
    restore(server, server.storage().take_rooms().await?).await.map(report)
}

/// Gives each room to its shard, and returns how many those were. One that cannot be read, or
/// whose kind is not registered, is logged and left in storage.
pub(crate) async fn restore(
    server: &Server,
    rooms: Vec<(RoomCode, String)>,
) -> Result<usize, StorageError> {
    let mut shares = vec![Vec::new(); server.0.shards.len()];
    for room in rooms {
        shares[server.0.shard_number(room.0)].push(room);
    }
    // Off the shards' threads, where other rooms may be playing.
    let mut tasks = JoinSet::new();
    for (number, share) in shares.into_iter().enumerate() {
        let archive = StoredArchive::new(server);
        tasks.spawn_blocking(move || (number, archive.restore(share)));
    }
    let mut shares = Vec::new();
    for (number, rooms) in tasks.join_all().await {
        shares.push((number, rooms?));
    }
    let rooms = shares.iter_mut().flat_map(|(_, rooms)| rooms);
    losses::announce(&server.services().registry, rooms.filter_map(|(_, room)| room.abandoned()));
    let mut restored = 0;
    for (number, rooms) in shares {
        restored += rooms.len();
        let host = server.0.shards[number].ask(move |shard, now| {
            // A second attempt finds some of them there already.
            rooms.into_iter().for_each(|(code, room)| drop(shard.hub.restore(now, code, room)));
            Ok(())
        });
        host.await?;
    }
    Ok(restored)
}

pub(crate) fn report(rooms: usize) {
    if rooms > 0 {
        tracing::info!(rooms, "restored");
    }
}

/// Finds the packs that rooms were using, which are nearly always the server's own, and journals.
struct StoredArchive {
    server: Server,
    runtime: Handle,
    /// The one that is being restored.
    room: Cell<Option<RoomCode>>,
    editions: RefCell<BTreeMap<EditionId, Option<Edition>>>,
    failure: RefCell<Option<StorageError>>,
}

impl StoredArchive {
    fn new(server: &Server) -> Self {
        Self {
            server: server.clone(),
            runtime: Handle::current(),
            room: Default::default(),
            editions: Default::default(),
            failure: Default::default(),
        }
    }

    fn restore(
        self,
        rooms: Vec<(RoomCode, String)>,
    ) -> Result<Vec<(RoomCode, RestoredRoom)>, StorageError> {
        let mut restored = Vec::new();
        for (code, text) in rooms {
            self.room.set(Some(code));
            let kinds = &self.server.config().room_kinds;
            let outcome = decode(&text).and_then(|state| {
                state.restore(kinds, self.server.services(), &self).map_err(|why| why.to_string())
            });
            // A pack or journal that could not be fetched is no reason to abort a match.
            self.failure.take().map_or(Ok(()), Err)?;
            let outcome = outcome.and_then(|mut room| {
                let registry = &self.server.services().registry;
                losses::spare_if_newer(registry, room.abandoned()).map(|()| room)
            });
            match outcome {
                Ok(room) => restored.push((code, room)),
                Err(why) => {
                    tracing::error!(room = %code, ?why, "a room cannot be restored, and stays in storage")
                }
            }
        }
        Ok(restored)
    }

    fn fetch<T>(&self, read: impl Future<Output = Result<T, StorageError>>) -> Option<T> {
        let answer = self.runtime.block_on(with_timeout(TIMEOUT, read));
        answer.map_err(|error| self.failure.replace(Some(error))).ok()
    }
}

impl Archive for StoredArchive {
    fn edition(&self, id: &EditionId) -> Option<Edition> {
        let own = self.server.services().edition(&id.game).ok()?;
        if own.id == *id {
            return Some(own.clone());
        }
        let fetch = || {
            let json = self.fetch(self.server.storage().pack(&id.pack))??;
            let game = own.game.with_pack(&json).ok()?.pack;
            let memory =
                self.server.0.budgets.memory.count(None, budget::pack_memory_bytes(&*game));
            self.server.0.budgets.packs.hold(game.clone(), memory, self.room.get());
            Some(Edition { id: id.clone(), game })
        };
        self.editions.borrow_mut().entry(id.clone()).or_insert_with(fetch).clone()
    }

    fn journal(&self, id: &MatchId) -> Vec<JournalChunk> {
        self.journal_from(id, 0)
    }

    fn journal_from(&self, id: &MatchId, offset: u64) -> Vec<JournalChunk> {
        self.fetch(self.server.storage().journal_from(id, offset)).unwrap_or_default()
    }
}
