//! The server's trait, answered by the module of each table.

use std::collections::BTreeMap;

use async_trait::async_trait;
use shindig_core::Seat;
use shindig_lobby::{JournalChunk, MatchId, PlayerId, RoomCode};
use shindig_server::{
    Batch, Board, FinishedMatch, HistoryPage, HistoryQuery, Measure, PublicName, SavedSingleton,
    Standing, Storage, StorageError,
};

use crate::sql::{Sql, row};
use crate::{
    Store, commit, history, journals, leaderboards, matches, names, nodes, postgres, rooms,
    singletons, sqlite,
};

#[async_trait]
impl Storage for Store {
    async fn commit(&self, batch: &Batch) -> Result<(), StorageError> {
        Ok(commit::commit(self, batch).await?)
    }

    fn keeps_edits(&self) -> bool {
        true
    }

    async fn rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError> {
        // With the lock, this can only be a lone server. One that lost the lock and is still
        // running must be fenced before its rooms are read.
        if self.is_exclusive {
            nodes::take_over(self).await?;
        }
        Ok(rooms::all(self).await?)
    }

    async fn take_rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError> {
        nodes::take_over(self).await?;
        Ok(rooms::all(self).await?)
    }

    async fn take_singleton(&self, name: &str) -> Result<Option<SavedSingleton>, StorageError> {
        Ok(singletons::take(self, name).await?)
    }

    async fn pack(&self, hash: &str) -> Result<Option<String>, StorageError> {
        Ok(journals::pack(&mut self.read().await?, hash).await?)
    }

    async fn finished(&self, id: &MatchId) -> Result<Option<FinishedMatch>, StorageError> {
        Ok(matches::find(&mut self.read().await?, id).await?)
    }

    async fn journal(&self, id: &MatchId) -> Result<Vec<JournalChunk>, StorageError> {
        let chunks = journals::chunks(&mut self.read().await?, id, 0).await?;
        Ok(chunks.collect::<Result<_, _>>()?)
    }

    async fn journal_from(
        &self,
        id: &MatchId,
        offset: u64,
    ) -> Result<Vec<JournalChunk>, StorageError> {
        // A damaged chunk is as good as missing, and must not keep other rooms from coming back.
        Ok(journals::chunks(&mut self.read().await?, id, offset).await?.flatten().collect())
    }

    async fn journal_bytes(&self, id: &MatchId) -> Result<u64, StorageError> {
        Ok(journals::bytes(&mut self.read().await?, id).await?)
    }

    async fn used_bytes(&self) -> Result<Option<u64>, StorageError> {
        let measure = Sql::new(self.dialect.pick(sqlite::USED_BYTES, postgres::USED_BYTES), row![]);
        Ok(measure.value::<i64>(&mut self.read().await?).await?.map(|bytes| bytes as u64))
    }

    async fn transferred_seat(
        &self,
        finished: &FinishedMatch,
        player: &PlayerId,
    ) -> Result<Option<Seat>, StorageError> {
        Ok(history::seat(&mut self.read().await?, finished, player).await?)
    }

    async fn history(&self, query: &HistoryQuery) -> Result<HistoryPage, StorageError> {
        Ok(history::page(&mut self.read().await?, self.dialect, query).await?)
    }

    async fn leaderboard(
        &self,
        board: &Board,
        by: Measure,
        limit: usize,
    ) -> Result<Vec<Standing>, StorageError> {
        Ok(leaderboards::top(&mut self.read().await?, board, by, limit).await?)
    }

    async fn standing(
        &self,
        board: &Board,
        player: &PlayerId,
    ) -> Result<Option<Standing>, StorageError> {
        Ok(leaderboards::standing(&mut self.read().await?, board, player).await?)
    }

    async fn count_above(
        &self,
        board: &Board,
        by: Measure,
        figure: i64,
    ) -> Result<u32, StorageError> {
        Ok(leaderboards::count_above(&mut self.read().await?, board, by, figure).await?)
    }

    async fn public_names(
        &self,
        players: &[&PlayerId],
    ) -> Result<BTreeMap<PlayerId, PublicName>, StorageError> {
        Ok(names::of(&mut self.read().await?, players).await?)
    }

    async fn set_public_name(
        &self,
        player: &PlayerId,
        name: &PublicName,
    ) -> Result<(), StorageError> {
        Ok(names::set(self, player, name).await?)
    }
}
