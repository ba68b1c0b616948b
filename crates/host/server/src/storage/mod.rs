//! Where rooms and matches are kept, and how they get there without holding up play.

mod batch;
mod cache;
pub(crate) mod change;
pub(crate) mod format;
pub(crate) mod intake;
mod losses;
mod memory;
mod queue;
pub(crate) mod recovery;
mod results;
mod shards;
pub(crate) mod singleton;
pub(crate) mod writer;

use std::collections::BTreeMap;
use std::time::Duration;

use async_trait::async_trait;
use shindig_core::{ErrorCode, Rejection, Seat};
use shindig_lobby::{JournalChunk, MatchId, PlayerId, RoomCode};

pub use batch::{Batch, FinishedMatch, SavedSingleton};
pub use memory::MemoryStorage;

use crate::{Board, HistoryPage, HistoryQuery, Measure, PublicName, Standing};

/// Why storage failed. It is logged, so it must hold no password.
pub type StorageError = Box<dyn std::error::Error + Send + Sync>;

/// All that a player is told. The cause is for the operator's log.
pub(crate) const STORAGE_AWAY: Rejection =
    ErrorCode::Unavailable.fixed("Storage is not answering. Try again in a moment.");

/// Makes silence an error like any other.
pub(crate) async fn with_timeout<T>(
    limit: Duration,
    call: impl Future<Output = Result<T, StorageError>>,
) -> Result<T, StorageError> {
    tokio::time::timeout(limit, call).await.map_err(|_| "it did not answer")?
}

/// A place to keep rooms and matches. Implement it under `#[async_trait::async_trait]`.
#[async_trait]
pub trait Storage: Send + Sync {
    /// Stores all of a batch or none of it. After an error or a long silence its contents come
    /// again, in one batch or several, even if they were in fact stored. So a pack, chunk or match that is
    /// there already must be left as it is. An empty batch is a probe, and should fail
    /// while storage is away. A call that is dropped must not take effect after a later one.
    async fn commit(&self, batch: &Batch) -> Result<(), StorageError>;

    /// Whether it stores [`Batch::edits`] and journals. If not, each of a room's changes comes as
    /// its whole state.
    fn keeps_edits(&self) -> bool {
        false
    }

    /// Every open room with its latest state, followed by the text of any edits since, in order.
    async fn rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError>;

    /// The same, for a lone server that is starting. Storage that other servers can reach shuts
    /// them out first, or refuses.
    async fn take_rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError> {
        self.rooms().await
    }

    /// The JSON of the pack with this hash.
    async fn pack(&self, hash: &str) -> Result<Option<String>, StorageError>;

    /// A match that has ended.
    async fn finished(&self, id: &MatchId) -> Result<Option<FinishedMatch>, StorageError>;

    /// What is kept of a match's journal, in order.
    async fn journal(&self, id: &MatchId) -> Result<Vec<JournalChunk>, StorageError>;

    /// The chunks of [`Self::journal`] from an offset on, which a running match needs after a crash.
    async fn journal_from(
        &self,
        id: &MatchId,
        offset: u64,
    ) -> Result<Vec<JournalChunk>, StorageError> {
        Ok(self.journal(id).await?.into_iter().filter(|chunk| offset <= chunk.offset).collect())
    }

    /// How many bytes [`Self::journal`] would give.
    async fn journal_bytes(&self, id: &MatchId) -> Result<u64, StorageError> {
        Ok(self.journal(id).await?.iter().map(|chunk| chunk.text.len() as u64).sum())
    }

    /// How much of its disk it takes up, if it knows. Past the server's budget, nothing new begins.
    async fn used_bytes(&self) -> Result<Option<u64>, StorageError> {
        Ok(None)
    }

    /// A singleton's latest state and the newest [`SavedSingleton::ENTRIES_READ`] entries of its log,
    /// from [`Batch::singletons`], for the server that is about to run it. Storage that other servers
    /// can reach refuses all but the oldest. Only the shared room needs it.
    async fn take_singleton(&self, _name: &str) -> Result<Option<SavedSingleton>, StorageError> {
        Err("this storage keeps no singletons".into())
    }

    /// The seat in `finished` that one of [`Batch::transfers`] gave to `player`, who had none.
    async fn transferred_seat(
        &self,
        _finished: &FinishedMatch,
        _player: &PlayerId,
    ) -> Result<Option<Seat>, StorageError> {
        Ok(None)
    }

    /// A page of one player's matches. Only the history page needs it.
    async fn history(&self, _query: &HistoryQuery) -> Result<HistoryPage, StorageError> {
        Err("this storage keeps no history".into())
    }

    /// The best `limit` players of a board, best first. Only the leaderboard page needs it.
    async fn leaderboard(
        &self,
        _board: &Board,
        _by: Measure,
        _limit: usize,
    ) -> Result<Vec<Standing>, StorageError> {
        Err("this storage keeps no leaderboards".into())
    }

    /// One player's figures on a board. Without it, nobody sees a place below the top rows, or is
    /// offered a choice of name.
    async fn standing(
        &self,
        _board: &Board,
        _player: &PlayerId,
    ) -> Result<Option<Standing>, StorageError> {
        Ok(None)
    }

    /// How many players of a board have more than `figure`. It goes with [`Self::standing`].
    async fn count_above(
        &self,
        _board: &Board,
        _by: Measure,
        _figure: i64,
    ) -> Result<u32, StorageError> {
        Err("this storage keeps no places".into())
    }

    /// What those of `players` who have made a choice want to be called on the leaderboards.
    async fn public_names(
        &self,
        _players: &[&PlayerId],
    ) -> Result<BTreeMap<PlayerId, PublicName>, StorageError> {
        Ok(BTreeMap::new())
    }

    /// Keeps a player's choice, in place of their last. They have a [`Self::standing`].
    async fn set_public_name(
        &self,
        _player: &PlayerId,
        _name: &PublicName,
    ) -> Result<(), StorageError> {
        Err("this storage keeps no choices of name".into())
    }
}
