//! The best-score board.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use shindig_core::{Ranking, shared_ranks};
use shindig_lobby::{MatchRecord, PlayerId};

use crate::{Account, Tester};

/// A line of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct BestScore {
    /// From 1. Equal scores share one.
    pub rank: u32,
    /// The account's label.
    pub label: String,
    /// Its highest score in a round that counts.
    pub score: i32,
}

impl BestScore {
    /// The top of the board. A revoked account keeps its line.
    pub fn board(testers: &[Tester], rows: usize) -> Vec<Self> {
        let line = |tester: &Tester| Some((Reverse(tester.best?), tester.account.label.clone()));
        let mut lines: Vec<_> = testers.iter().filter_map(line).collect();
        lines.sort();
        lines.truncate(rows);
        let ranks = shared_ranks(&lines.iter().map(|(score, _)| score.0).collect::<Vec<_>>());
        let ranked = lines.into_iter().zip(ranks);
        ranked.map(|((Reverse(score), label), rank)| Self { rank, label, score }).collect()
    }
}

/// Whether a match was a round of a duel, which is the only kind of room that an account enters.
pub fn is_round(record: &MatchRecord) -> bool {
    record.participants.iter().filter_map(|seat| seat.player.as_ref()).any(Account::is_id)
}

/// What a match gives the board: nothing if it was aborted, or played in a party.
pub fn counted_scores(record: &MatchRecord) -> Vec<(PlayerId, i32)> {
    let scored = |ranking: &Ranking| {
        let player = record.participants.get(ranking.seat.index())?.player.clone();
        Some((player.filter(Account::is_id)?, ranking.score))
    };
    record.log.final_results.rankings.iter().filter_map(scored).collect()
}
