//! The best-score board, which follows the stored results in a commit of its own. Raising a best
//! twice changes nothing, so after any doubt it is simply done again.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use shindig_core::Rejection;
use shindig_lobby::duel::{Account, BestScore, Duel, DuelResult, counted_scores};
use shindig_lobby::{MatchId, PlayerId, RoomCode};
use tokio::sync::broadcast::{Receiver, error::RecvError};

use super::{Desk, patiently};
use crate::{ApiError, FinishedMatch, HistoryQuery, Sort, StorageError};

const RETRY_WAIT: Duration = Duration::from_secs(1);
const ROWS_SHOWN: usize = 20;
const RESULTS_SHOWN: usize = 10;

/// The board, and one account's latest results.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DuelBoard {
    /// Best first.
    pub best: Vec<BestScore>,
    /// Newest first.
    pub results: Vec<DuelResult>,
}

impl Desk {
    pub(super) async fn board(&self, account: &Account) -> Result<DuelBoard, StorageError> {
        let (storage, testers) = (self.server.storage(), self.config.storage.testers().await?);
        let history = storage.history(&HistoryQuery::new(account.id.clone())).await?;
        let mut results = Vec::new();
        for entry in history.matches.iter().take(RESULTS_SHOWN) {
            let finished = storage.finished(&entry.summary.id).await?;
            results.extend(finished.map(|one| DuelResult::stored(&one.record, &testers)));
        }
        Ok(DuelBoard { best: BestScore::board(&testers, ROWS_SHOWN), results })
    }

    /// The same refusal for a round that is someone else's, not stored or unknown.
    pub(super) async fn result(
        &self,
        account: &Account,
        id: &MatchId,
    ) -> Result<DuelResult, ApiError> {
        const NONE: Rejection = Rejection::fixed("NOT_FOUND", "You have no result with that id.");
        let finished = patiently(self.server.result(id)).await?;
        let finished = finished.filter(|one| one.seats().contains_key(&account.id)).ok_or(NONE)?;
        Ok(DuelResult::stored(&finished.record, &patiently(self.config.storage.testers()).await?))
    }

    pub(super) async fn keep_the_board(self: Arc<Self>, mut results: Receiver<FinishedMatch>) {
        loop {
            while let Err(error) = self.catch_up().await {
                tracing::debug!(%error, "cannot bring the duel's board up to date yet");
                tokio::time::sleep(RETRY_WAIT).await;
            }
            let trouble = loop {
                let followed = match results.recv().await {
                    Ok(finished) => self.follow(finished).await,
                    Err(RecvError::Lagged(_)) => break "many rounds ended at once".into(),
                    Err(RecvError::Closed) => return,
                };
                if let Err(error) = followed {
                    break error;
                }
            };
            tracing::warn!(%trouble, "the duel's board is behind, and will be brought up to date");
            results = results.resubscribe();
        }
    }

    async fn follow(
        &self,
        FinishedMatch { record, .. }: FinishedMatch,
    ) -> Result<(), StorageError> {
        let scores = counted_scores(&record);
        if !scores.is_empty() {
            patiently(self.config.storage.raise_best(&scores)).await?;
            self.confirm(record.room, record.id);
        }
        Ok(())
    }

    /// Raises every account to its best stored score, whatever a crash or an outage left undone.
    async fn catch_up(&self) -> Result<(), StorageError> {
        let testers = patiently(self.config.storage.testers()).await?;
        let mut behind: Vec<(PlayerId, i32)> = Vec::new();
        let waiting = self.server.survey(|code, duel: &Duel| {
            Some(duel.awaiting_board().map(|id| (code, id.clone())).collect::<Vec<_>>())
        });
        let waiting = waiting.await?;
        for tester in testers {
            let query = HistoryQuery { sort: Sort::Score, ..HistoryQuery::new(tester.account.id) };
            let history = patiently(self.server.storage().history(&query)).await?;
            let top = history.matches.first();
            let best = top.and_then(|top| top.summary.players[top.seat.index()].score);
            behind.extend(best.filter(|_| best > tester.best).map(|best| (query.player, best)));
        }
        if !behind.is_empty() {
            patiently(self.config.storage.raise_best(&behind)).await?;
        }
        waiting.into_iter().flatten().for_each(|(code, id)| self.confirm(code, id));
        Ok(())
    }

    /// It does not wait for the room, which may have closed.
    fn confirm(&self, code: RoomCode, round: MatchId) {
        let server = self.server.clone();
        let confirm = move |duel: &mut Duel, _| duel.projected(&round);
        tokio::spawn(async move { server.with_room(code, confirm).await });
    }
}
