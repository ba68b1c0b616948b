//! Storage that lasts as long as the program.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use shindig_lobby::{JournalChunk, MatchId, RoomCode};

use super::latest::Latest;
use crate::{
    Batch, Board, FinishedMatch, HistoryPage, HistoryQuery, Measure, Standing, Standings, Storage,
    StorageError,
};

/// Keeps open rooms, and as many of the latest matches, journals and packs as fit. A flood
/// pushes out its own first. Its leaderboards cover the matches that it still has.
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
        let sponsor = |name: &String| batch.sponsors.get(name).copied();
        for (code, state) in &batch.rooms {
            match state {
                Some(state) => rooms.insert(*code, state.clone()),
                None => rooms.remove(code),
            };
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
            matches.add(id, sponsor(&id.0), finished.bytes(), || finished.clone());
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
