//! What a round came to, and how sure one can be of it.

use serde::{Deserialize, Serialize};
use shindig_core::{Outcome, Seat};
use shindig_lobby::{MatchId, MatchRecord, PlayerId};

use crate::{Tester, counted_scores};

/// How far a result has got. It only ever moves down this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ResultStatus {
    /// Storage has not committed it. If the server stopped now, the round would be interrupted.
    Unconfirmed,
    /// It is stored, and the board does not show it yet.
    LeaderboardPending,
    /// It is stored, and the board has any scores.
    Recorded,
}

/// A round that has ended, as its players are shown it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DuelResult {
    /// The round's match id.
    pub id: MatchId,
    /// The version of the rules that it was played by.
    pub rules_version: u32,
    /// Whether it counts.
    pub outcome: Outcome,
    /// Why not: the game's own code, `ABORTED` by the operator, or `INTERRUPTED` by a crash.
    pub reason: Option<String>,
    /// The players, by seat.
    pub sides: Vec<Side>,
    /// How far it has got.
    pub status: ResultStatus,
}

/// One player's part of a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Side {
    /// Their account's label.
    pub label: String,
    /// Their score, if the round counts.
    pub score: Option<i32>,
    /// 1 for the winner, or for both in a draw, if the round counts.
    pub rank: Option<u32>,
}

impl DuelResult {
    /// The result in a record that storage has, given the board as it stands.
    pub fn stored(record: &MatchRecord, board: &[Tester]) -> Self {
        let is_on_board = |(id, score): &(PlayerId, i32)| {
            board.iter().any(|tester| tester.account.id == *id && tester.best >= Some(*score))
        };
        let mut result = Self::unconfirmed(record);
        result.mark_stored();
        if counted_scores(record).iter().all(is_on_board) {
            result.mark_projected();
        }
        result
    }

    pub(crate) fn unconfirmed(record: &MatchRecord) -> Self {
        let results = &record.log.final_results;
        let seats = Seat::all(record.participants.len()).zip(&record.participants);
        let sides = seats.map(|(seat, participant)| Side {
            label: participant.name.clone(),
            score: results.of(seat).map(|ranking| ranking.score),
            rank: results.of(seat).map(|ranking| ranking.rank),
        });
        Self {
            id: record.id.clone(),
            rules_version: record.log.rules_version,
            outcome: results.outcome,
            reason: results.reason.clone(),
            sides: sides.collect(),
            status: ResultStatus::Unconfirmed,
        }
    }

    /// An aborted round has no scores, and so nothing to wait on the board for.
    pub(crate) fn mark_stored(&mut self) {
        self.status = match (self.status, self.outcome) {
            (ResultStatus::Recorded, _) | (_, Outcome::Aborted) => ResultStatus::Recorded,
            (_, Outcome::Completed) => ResultStatus::LeaderboardPending,
        };
    }

    pub(crate) fn mark_projected(&mut self) {
        if self.status == ResultStatus::LeaderboardPending {
            self.status = ResultStatus::Recorded;
        }
    }
}
