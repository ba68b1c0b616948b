//! Moments worth a sound or a toast. All go to everyone.

use serde::{Deserialize, Serialize};
use shindig_core::{Pack, Players, Seat};

use crate::round::Round;
use crate::scoring::Record;
use crate::state::Draw;
use crate::{Category, ConsensusItem, PlayerResult, Topic, view};

/// Something that has just happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Event {
    /// A round has begun.
    #[serde(rename = "RF_CATEGORY_REVEAL")]
    CategoryReveal { round: u32, total_rounds: u32, category: Topic, ranking_duration_seconds: u32 },
    /// Somebody locked in.
    #[serde(rename = "RF_SUBMISSION_COUNT")]
    SubmissionCount { submitted: u32, total: u32 },
    /// The last seconds to rank in.
    #[serde(rename = "RF_LOCK_IN_PHASE")]
    LockInPhase { lock_in_seconds: u32 },
    /// A round has been scored.
    #[serde(rename = "RF_ROUND_RESULTS")]
    RoundResults {
        average_ranking: Vec<f64>,
        consensus_order: Vec<ConsensusItem>,
        player_results: Vec<PlayerResult>,
        most_consensus: Option<Seat>,
        most_unique: Option<Seat>,
    },
    /// The totals after a round.
    #[serde(rename = "RF_SCORE_UPDATE")]
    ScoreUpdate { scores: Vec<ScoreChange> },
}

/// A player's total, and how much of it the last round added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct ScoreChange {
    pub seat: Seat,
    pub total_score: i32,
    pub round_score_change: i32,
}

impl Event {
    pub(crate) fn round_results(draw: &Draw, round: &Round, pack: &Pack<Category>) -> Self {
        Self::RoundResults {
            average_ranking: round.averages(),
            consensus_order: view::consensus(draw, round, pack),
            player_results: round.entries.iter().map(PlayerResult::of).collect(),
            most_consensus: round.first(|entry| entry.is_closest),
            most_unique: round.first(|entry| entry.is_outlier),
        }
    }

    pub(crate) fn score_update(rounds: &[Round], players: &Players) -> Self {
        let change = |seat| ScoreChange {
            seat,
            total_score: Record::of(seat, rounds).total(),
            round_score_change: rounds.last().map_or(0, |round| round.points(seat)),
        };
        Self::ScoreUpdate { scores: players.seats().map(change).collect() }
    }
}
