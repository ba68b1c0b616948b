//! The best-score board, which follows the stored results in a commit of its own. Raising a best
//! twice changes nothing, so after any doubt it is simply done again.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use shindig_core::{ErrorCode, Rejection};
use shindig_duel::{Account, BestScore, Duel, DuelResult, counted_scores, is_round};
use shindig_lobby::{MatchId, MatchRecord, PlayerId, RoomCode};
use tokio::sync::broadcast::{Receiver, error::RecvError};
use tokio::sync::{Notify, mpsc};
use tokio::time::sleep;

use super::service::{DuelService, with_timeout};
use crate::{ApiError, FinishedMatch, HistoryQuery, Sort, StorageError};

const RETRY_WAIT: Duration = Duration::from_secs(1);
/// A storage that keeps no history never answers, and is asked no more often than this.
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(30);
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

/// What a stored round brings to the board.
struct Round {
    room: RoomCode,
    id: MatchId,
    scores: Vec<(PlayerId, i32)>,
}

impl Round {
    fn of(record: &MatchRecord) -> Option<Self> {
        let scores = counted_scores(record);
        (!scores.is_empty()).then(|| Self { room: record.room, id: record.id.clone(), scores })
    }
}

impl DuelService {
    pub(super) async fn board(&self, account: &Account) -> Result<DuelBoard, StorageError> {
        let storage = self.server.storage();
        let testers = self.config.storage.testers().await?;
        let rounds = match storage.history(&HistoryQuery::new(account.id.clone())).await {
            Ok(history) => history.matches.into_iter().map(|entry| entry.summary.id).collect(),
            Err(_) => self.latest_rounds().get(&account.id).cloned().unwrap_or_default(),
        };
        let mut results = Vec::new();
        for id in rounds.iter().take(RESULTS_SHOWN) {
            let finished = storage.finished(id).await?;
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
        const NONE: Rejection = ErrorCode::NotFound.fixed("You have no result with that id.");
        let finished = with_timeout(self.server.result(id)).await?;
        let finished = finished.filter(|one| one.seats().contains_key(&account.id)).ok_or(NONE)?;
        Ok(DuelResult::stored(
            &finished.record,
            &with_timeout(self.config.storage.testers()).await?,
        ))
    }

    /// New rounds never wait for catching up, which needs a history that storage may not have.
    pub(super) async fn keep_the_board(self: Arc<Self>, mut results: Receiver<FinishedMatch>) {
        let (ended, mut waiting) = mpsc::unbounded_channel();
        let missed = Notify::new();
        let listen = async {
            loop {
                match results.recv().await {
                    Ok(finished) => {
                        self.note_round(&finished);
                        if let Some(round) = Round::of(&finished.record) {
                            // It cannot fail, since the receiver lasts as long as this does.
                            let _ = ended.send(round);
                        }
                    }
                    Err(RecvError::Lagged(_)) => missed.notify_one(),
                    Err(RecvError::Closed) => return,
                }
            }
        };
        let follow = async {
            while let Some(round) = waiting.recv().await {
                self.follow(&round).await;
            }
        };
        let mend = async {
            loop {
                self.catch_up().await;
                missed.notified().await;
            }
        };
        tokio::select! {
            () = listen => {}
            () = follow => {}
            () = mend => {}
        }
    }

    fn note_round(&self, finished: &FinishedMatch) {
        if !is_round(&finished.record) {
            return;
        }
        let mut latest = self.latest_rounds();
        for account in finished.seats().into_keys() {
            let rounds = latest.entry(account.clone()).or_default();
            rounds.push_front(finished.record.id.clone());
            rounds.truncate(RESULTS_SHOWN);
        }
    }

    async fn follow(&self, round: &Round) {
        let Err(trouble) = self.raise(round).await else { return };
        tracing::warn!(%trouble, "the duel's board is behind, and will be brought up to date");
        while self.raise(round).await.is_err() {
            sleep(RETRY_WAIT).await;
        }
    }

    async fn raise(&self, round: &Round) -> Result<(), StorageError> {
        with_timeout(self.config.storage.raise_best(&round.scores)).await?;
        self.confirm(round.room, round.id.clone());
        Ok(())
    }

    /// Does whatever a crash, or more results at once than could be followed, left undone.
    async fn catch_up(&self) {
        let mut wait = RETRY_WAIT;
        loop {
            let from_rooms = self.catch_up_with_rooms().await;
            let Err(error) = from_rooms.and(self.catch_up_with_history().await) else { return };
            tracing::debug!(%error, "cannot bring the duel's board up to date yet");
            sleep(wait).await;
            wait = (wait * 2).min(LONGEST_RETRY_WAIT);
        }
    }

    /// Counts the rounds that open rooms show as waiting for the board.
    async fn catch_up_with_rooms(&self) -> Result<(), StorageError> {
        let waiting = self.server.survey(|code, duel: &Duel| {
            Some(duel.awaiting_board().map(|id| (code, id.clone())).collect::<Vec<_>>())
        });
        for (room, id) in waiting.await?.into_iter().flatten() {
            if let Some(finished) = with_timeout(self.server.result(&id)).await? {
                self.raise(&Round { room, id, scores: counted_scores(&finished.record) }).await?;
            }
        }
        Ok(())
    }

    /// Raises every account to its best stored score.
    async fn catch_up_with_history(&self) -> Result<(), StorageError> {
        let testers = with_timeout(self.config.storage.testers()).await?;
        let mut behind: Vec<(PlayerId, i32)> = Vec::new();
        for tester in testers {
            let query = HistoryQuery { sort: Sort::Score, ..HistoryQuery::new(tester.account.id) };
            let history = with_timeout(self.server.storage().history(&query)).await?;
            let top = history.matches.first();
            let best = top.and_then(|top| top.summary.players[top.seat.index()].score);
            behind.extend(best.filter(|_| best > tester.best).map(|best| (query.player, best)));
        }
        if !behind.is_empty() {
            with_timeout(self.config.storage.raise_best(&behind)).await?;
        }
        Ok(())
    }

    /// It does not wait for the room, which may have closed.
    fn confirm(&self, code: RoomCode, round: MatchId) {
        let server = self.server.clone();
        let confirm = move |duel: &mut Duel, _| duel.projected(&round);
        tokio::spawn(async move { server.with_room(code, confirm).await });
    }
}
