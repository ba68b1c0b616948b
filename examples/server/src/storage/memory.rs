//! Storage that lasts as long as the program.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use shindig_lobby::{JournalChunk, MatchId, RoomCode};

use crate::{
    Batch, Board, FinishedMatch, HistoryPage, HistoryQuery, Measure, Standing, Standings, Storage,
    StorageError,
};

/// Keeps open rooms, and as many of the latest matches, journals and packs as fit. Its
/// leaderboards cover the matches that it still has.
pub struct MemoryStorage(Mutex<Contents>);

struct Contents {
    rooms: BTreeMap<RoomCode, String>,
    packs: Latest<String, String>,
    journals: Latest<MatchId, BTreeMap<u64, String>>,
    matches: Latest<MatchId, FinishedMatch>,
}

impl MemoryStorage {
    /// Holds about `bytes`: half for journals, and a quarter each for matches and packs.
    pub fn new(bytes: usize) -> Self {
        Self(Mutex::new(Contents {
            rooms: BTreeMap::new(),
            packs: Latest::new(bytes / 4),
            journals: Latest::new(bytes / 2),
            matches: Latest::new(bytes / 4),
        }))
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        let Contents { rooms, packs, journals, matches } = &mut *self.contents();
        for (code, state) in &batch.rooms {
            match state {
                Some(state) => rooms.insert(*code, state.clone()),
                None => rooms.remove(code),
            };
        }
        for edition in &batch.packs {
            let json = edition.game.pack().json.get();
            packs.add(&edition.id.pack, json.len(), || json.into());
        }
        for JournalChunk { match_id, offset, text } in &batch.journal {
            journals.add(match_id, 0, BTreeMap::new);
            journals.grow(match_id, text.len(), |chunks| {
                chunks.entry(*offset).or_insert_with(|| text.clone());
            });
        }
        for finished in &batch.finished {
            matches.add(&finished.record.id, finished.bytes(), || finished.clone());
        }
        Ok(())
    }

    async fn rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError> {
        Ok(self.contents().rooms.clone().into_iter().collect())
    }

    async fn pack(&self, hash: &str) -> Result<Option<String>, StorageError> {
        Ok(self.contents().packs.get(&hash.to_owned()))
    }

    async fn finished(&self, id: &MatchId) -> Result<Option<FinishedMatch>, StorageError> {
        Ok(self.contents().matches.get(id))
    }

    async fn journal(&self, id: &MatchId) -> Result<Vec<JournalChunk>, StorageError> {
        let chunks = self.contents().journals.get(id).unwrap_or_default().into_iter();
        Ok(chunks
            .map(|(offset, text)| JournalChunk { match_id: id.clone(), offset, text })
            .collect())
    }

    async fn history(&self, query: &HistoryQuery) -> Result<HistoryPage, StorageError> {
        Ok(query.run(self.contents().matches.oldest_first()))
    }

    async fn leaderboard(
        &self,
        board: &Board,
        by: Measure,
        limit: usize,
    ) -> Result<Vec<Standing>, StorageError> {
        let mut standings = Standings::default();
        for finished in self.contents().matches.oldest_first() {
            standings.add(finished, |other| other == board);
        }
        let mut rows: Vec<_> = standings.into_rows().map(|(_, standing)| standing).collect();
        rows.sort_by_key(|standing| std::cmp::Reverse(standing.measure(by)));
        rows.truncate(limit);
        Ok(rows)
    }
}

/// A map that forgets its oldest entries to stay within a size.
struct Latest<K, V> {
    entries: BTreeMap<K, (V, usize)>,
    order: VecDeque<K>,
    bytes: usize,
    limit: usize,
}

impl<K: Ord + Clone, V: Clone> Latest<K, V> {
    fn new(limit: usize) -> Self {
        Self { entries: BTreeMap::new(), order: VecDeque::new(), bytes: 0, limit }
    }

    fn get(&self, key: &K) -> Option<V> {
        self.entries.get(key).map(|(value, _)| value.clone())
    }

    fn oldest_first(&self) -> impl Iterator<Item = &V> {
        self.order.iter().map(|key| &self.entries[key].0)
    }

    /// Leaves an entry that is there already as it is.
    fn add(&mut self, key: &K, bytes: usize, value: impl FnOnce() -> V) {
        if !self.entries.contains_key(key) {
            self.entries.insert(key.clone(), (value(), 0));
            self.order.push_back(key.clone());
            self.grow(key, bytes, |_| {});
        }
    }

    fn grow(&mut self, key: &K, bytes: usize, change: impl FnOnce(&mut V)) {
        let Some((value, size)) = self.entries.get_mut(key) else { return };
        change(value);
        *size += bytes;
        self.bytes += bytes;
        while let Some(oldest) = self.order.pop_front_if(|_| self.bytes > self.limit) {
            self.bytes -= self.entries.remove(&oldest).map_or(0, |(_, size)| size);
        }
    }
}
