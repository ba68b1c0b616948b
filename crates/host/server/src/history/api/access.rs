//! One match, for those who took part in it and only once it has ended.

use serde::Serialize;
use serde_json::value::RawValue;
use shindig_core::{ErrorCode, GameLog, Header, Rejection, Results, Seat};
use shindig_lobby::{MatchId, PlayerId};

use super::queue::read;
use crate::{ApiError, FinishedMatch, HistoryEntry, Server, StorageError};

/// The same for a match that is someone else's, still running or unknown, so that it tells nothing.
const NOT_FOUND: Rejection = ErrorCode::NotFound.fixed("You have no finished match with that id.");

const INCOMPLETE: Rejection =
    ErrorCode::JournalIncomplete.fixed("This match's journal was not kept in full.");

/// All that a player may know of one of their matches.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MatchDetail {
    /// What their list shows.
    #[serde(flatten)]
    pub entry: HistoryEntry,
    /// The results that count.
    pub results: Results,
    /// What happened, with the game's own results.
    pub log: GameLog,
    /// Whether it can be replayed.
    pub journal: JournalStatus,
}

/// How much of a journal is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum JournalStatus {
    /// All of it.
    Complete,
    /// Some or all of it was pruned, too long, or given up during an outage.
    Incomplete,
}

impl Server {
    /// One of `player`'s finished matches.
    ///
    /// # Errors
    /// `NOT_FOUND` unless it has ended and they took part, or `UNAVAILABLE`.
    pub async fn match_detail(
        &self,
        player: &PlayerId,
        id: &MatchId,
    ) -> Result<MatchDetail, ApiError> {
        let (finished, seat) = self.own_match(player, id).await?;
        let is_whole =
            read(self.storage().journal_bytes(id)).await? == finished.record.journal_bytes;
        Ok(MatchDetail {
            entry: HistoryEntry { summary: finished.summary(), seat },
            results: finished.record.results(),
            log: finished.record.log,
            journal: if is_whole { JournalStatus::Complete } else { JournalStatus::Incomplete },
        })
    }

    /// The whole journal of one of `player`'s finished matches, with its pack, as
    /// [`Replay`](shindig_core::Replay) takes it.
    ///
    /// # Errors
    /// As [`Self::match_detail`], or `JOURNAL_INCOMPLETE`.
    pub async fn journal(&self, player: &PlayerId, id: &MatchId) -> Result<String, ApiError> {
        let record = self.own_match(player, id).await?.0.record;
        let chunks = read(self.storage().journal(id)).await?;
        if chunks.iter().map(|chunk| chunk.text.len() as u64).sum::<u64>() != record.journal_bytes {
            return Err(INCOMPLETE.into());
        }
        let pack = read(self.storage().pack(&record.edition.pack)).await?.ok_or(INCOMPLETE)?;
        let content = Some(RawValue::from_string(pack).map_err(StorageError::from)?);
        let mut journal = Header { content, ..record.header }.to_line();
        journal.reserve_exact(record.journal_bytes as usize);
        journal.extend(chunks.into_iter().map(|chunk| chunk.text));
        Ok(journal)
    }

    async fn own_match(
        &self,
        player: &PlayerId,
        id: &MatchId,
    ) -> Result<(FinishedMatch, Seat), ApiError> {
        let finished = read(self.result(id)).await?.ok_or(NOT_FOUND)?;
        let seat = match finished.seats().get(player) {
            Some(&seat) => seat,
            None => {
                read(self.storage().transferred_seat(&finished, player)).await?.ok_or(NOT_FOUND)?
            }
        };
        Ok((finished, seat))
    }
}
