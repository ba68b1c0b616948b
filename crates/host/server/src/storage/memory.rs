//! Storage that lasts as long as the program.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use shindig_core::Seat;
use shindig_lobby::{JournalChunk, MatchId, PlayerId, RoomCode, SeatTransfer};

use super::cache::Cache;
use crate::{
    Batch, Board, FinishedMatch, HistoryPage, HistoryQuery, Measure, PublicName, SavedSingleton,
    Standing, Standings, Storage, StorageError,
};

/// Keeps open rooms, and as many of the latest matches, journals and packs as fit. A flood
/// pushes out its own first. Its leaderboards cover the matches that it still has.
pub struct MemoryStorage(Mutex<Contents>);

struct Contents {
    /// Each room's state, and its edits by number.
    rooms: BTreeMap<RoomCode, (String, BTreeMap<u64, String>)>,
    packs: Cache<String, String>,
    journals: Cache<MatchId, BTreeMap<u64, String>>,
    matches: Cache<MatchId, StoredMatch>,
    names: BTreeMap<PlayerId, PublicName>,
    singletons: BTreeMap<String, SavedSingleton>,
}

#[derive(Clone)]
struct StoredMatch {
    finished: FinishedMatch,
    transfers: Vec<SeatTransfer>,
}

impl StoredMatch {
    fn transfer(&mut self, transfer: &SeatTransfer) {
        if self.finished.allows(transfer) {
            self.transfers.retain(|old| old.seat != transfer.seat && old.player != transfer.player);
            self.transfers.push(transfer.clone());
        }
    }

    fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        let handed = self.transfers.iter().find(|transfer| transfer.player == *player);
        self.finished.seats().get(player).copied().or(handed.map(|transfer| transfer.seat))
    }
}

impl MemoryStorage {
    /// Holds about `bytes`: half for journals, and a quarter each for matches and packs.
    pub fn new(bytes: usize) -> Self {
        Self(Mutex::new(Contents {
            rooms: BTreeMap::new(),
            packs: Cache::new(bytes / 4),
            journals: Cache::new(bytes / 2),
            matches: Cache::new(bytes / 4),
            names: BTreeMap::new(),
            singletons: BTreeMap::new(),
        }))
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn standings(&self, board: &Board) -> impl Iterator<Item = Standing> {
        let mut standings = Standings::default();
        for stored in self.contents().matches.oldest_first() {
            standings.add(&stored.finished, |other| other == board);
        }
        standings.into_rows().map(|(_, standing)| standing)
    }
}

/// 128 MiB.
impl Default for MemoryStorage {
    fn default() -> Self {
        Self::new(128 << 20)
    }
}

#[async_trait]
impl Storage for MemoryStorage {
    async fn commit(&self, batch: &Batch) -> Result<(), StorageError> {
        let Contents { rooms, packs, journals, matches, singletons, .. } = &mut *self.contents();
        let sponsor = |name: &String| batch.sponsors.get(name).copied();
        for (code, state) in &batch.rooms {
            match state {
                Some(state) => rooms.insert(*code, (state.clone(), BTreeMap::new())),
                None => rooms.remove(code),
            };
        }
        for (code, edit) in &batch.edits {
            if let Some((_, edits)) = rooms.get_mut(code) {
                edits.insert(edit.number, edit.text.clone());
            }
        }
        for edition in &batch.packs {
            let json = edition.game.pack().json.get();
            packs.add(&edition.id.pack, sponsor(&edition.id.pack), json.len(), || json.into());
        }
        for JournalChunk { match_id, offset, text } in &batch.journal {
            journals.add(match_id, sponsor(&match_id.0), 0, BTreeMap::new);
            journals.grow(match_id, text.len(), |chunks| {
                chunks.entry(*offset).or_insert_with(|| text.clone());
            });
        }
        for finished in &batch.finished {
            let id = &finished.record.id;
            let stored = || StoredMatch { finished: finished.clone(), transfers: Vec::new() };
            matches.add(id, sponsor(&id.0), finished.bytes(), stored);
        }
        for transfer in &batch.transfers {
            matches.grow(&transfer.match_id, 0, |stored| stored.transfer(transfer));
        }
        for (name, new) in &batch.singletons {
            let saved = singletons.entry(name.clone()).or_default();
            saved.state.clone_from(&new.state);
            saved.log.extend(new.log.clone());
            while saved.log.len() > SavedSingleton::ENTRIES_READ {
                saved.log.pop_first();
            }
        }
        Ok(())
    }

    fn keeps_edits(&self) -> bool {
        true
    }

    async fn take_singleton(&self, name: &str) -> Result<Option<SavedSingleton>, StorageError> {
        Ok(self.contents().singletons.get(name).cloned())
    }

    async fn rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError> {
        let rooms = self.contents().rooms.clone().into_iter();
        let joined = rooms.map(|(code, (mut state, edits))| {
            state.extend(edits.into_values());
            (code, state)
        });
        Ok(joined.collect())
    }

    async fn pack(&self, hash: &str) -> Result<Option<String>, StorageError> {
        Ok(self.contents().packs.get(&hash.to_owned()))
    }

    async fn finished(&self, id: &MatchId) -> Result<Option<FinishedMatch>, StorageError> {
        Ok(self.contents().matches.get(id).map(|stored| stored.finished))
    }

    async fn journal(&self, id: &MatchId) -> Result<Vec<JournalChunk>, StorageError> {
        let chunks = self.contents().journals.get(id).unwrap_or_default().into_iter();
        Ok(chunks
            .map(|(offset, text)| JournalChunk { match_id: id.clone(), offset, text })
            .collect())
    }

    async fn transferred_seat(
        &self,
        finished: &FinishedMatch,
        player: &PlayerId,
    ) -> Result<Option<Seat>, StorageError> {
        let stored = self.contents().matches.get(&finished.record.id);
        Ok(stored.and_then(|stored| stored.seat_of(player)))
    }

    async fn history(&self, query: &HistoryQuery) -> Result<HistoryPage, StorageError> {
        let contents = self.contents();
        let matches = contents.matches.oldest_first();
        let seats =
            matches.filter_map(|stored| Some((&stored.finished, stored.seat_of(&query.player)?)));
        Ok(query.run_on_seats(seats))
    }

    async fn leaderboard(
        &self,
        board: &Board,
        by: Measure,
        limit: usize,
    ) -> Result<Vec<Standing>, StorageError> {
        let mut rows: Vec<_> = self.standings(board).collect();
        rows.sort_by_key(|standing| std::cmp::Reverse(standing.measure(by)));
        rows.truncate(limit);
        Ok(rows)
    }

    async fn standing(
        &self,
        board: &Board,
        player: &PlayerId,
    ) -> Result<Option<Standing>, StorageError> {
        Ok(self.standings(board).find(|standing| standing.player == *player))
    }

    async fn count_above(
        &self,
        board: &Board,
        by: Measure,
        figure: i64,
    ) -> Result<u32, StorageError> {
        Ok(self.standings(board).filter(|standing| standing.measure(by) > figure).count() as u32)
    }

    async fn public_names(
        &self,
        players: &[&PlayerId],
    ) -> Result<BTreeMap<PlayerId, PublicName>, StorageError> {
        let names = &self.contents().names;
        let chosen = players.iter().filter_map(|&player| names.get_key_value(player));
        Ok(chosen.map(|(player, name)| (player.clone(), name.clone())).collect())
    }

    async fn set_public_name(
        &self,
        player: &PlayerId,
        name: &PublicName,
    ) -> Result<(), StorageError> {
        let Contents { matches, names, .. } = &mut *self.contents();
        // A choice lasts no longer than its player's matches, which keeps their number bounded.
        let seats = matches.oldest_first().flat_map(|stored| stored.finished.seats().into_keys());
        let known: BTreeSet<_> = seats.collect();
        names.retain(|player, _| known.contains(player));
        names.insert(player.clone(), name.clone());
        Ok(())
    }
}
