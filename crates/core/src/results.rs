//! How a match came out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Millis, Seat};

/// Whether a match counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    /// It was played to its end, or ended early with the scores standing.
    #[default]
    Completed,
    /// It does not count, and has no rankings or awards.
    Aborted,
}

/// The results of a match. The engine fills in `outcome`, `reason` and `duration_ms`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Results {
    /// Whether it counts.
    pub outcome: Outcome,
    /// A code for why it did not run its course, such as `ENDED_EARLY`.
    pub reason: Option<String>,
    /// The match time at the end.
    pub duration_ms: Millis,
    /// Best first.
    pub rankings: Vec<Ranking>,
    /// The awards that someone won.
    pub awards: Vec<Award>,
    /// Those in first place won, though they may have beaten nobody.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub won_together: bool,
    /// Anything else that the game reports.
    #[cfg_attr(feature = "ts", ts(type = "any"))]
    pub data: Value,
}

impl Results {
    /// Ranks by score, given in seat order.
    pub fn by_score(scores: impl IntoIterator<Item = impl Into<Score>>) -> Self {
        Self::ranked_by(scores, |_, score| score)
    }

    /// For a win that is not a score: each seat's side, in seat order, and the side that won, if
    /// any. Its members rank first, and nobody has points.
    pub fn by_team<'a>(teams: impl IntoIterator<Item = &'a str>, winner: Option<&str>) -> Self {
        let teams: Vec<_> = teams.into_iter().collect();
        let has_won = |seat: Seat, _| Some(teams[seat.index()]) == winner;
        let mut results = Self::ranked_by(vec![0; teams.len()], has_won);
        for ranking in &mut results.rankings {
            ranking.team = Some(teams[ranking.seat.index()].into());
        }
        results
    }

    /// Ranks by any key, highest first. Equal keys share a rank: 1, 1, 3.
    pub fn ranked_by<K: Ord>(
        scores: impl IntoIterator<Item = impl Into<Score>>,
        key: impl Fn(Seat, i32) -> K,
    ) -> Self {
        let scores: Vec<Score> = scores.into_iter().map(Into::into).collect();
        let seats = Seat::all(scores.len());
        let keys: Vec<K> =
            seats.clone().map(|seat| key(seat, scores[seat.index()].total)).collect();
        let mut rankings: Vec<_> = seats
            .zip(scores)
            .zip(shared_ranks(&keys))
            .map(|((seat, Score { total, breakdown }), rank)| Ranking {
                seat,
                rank,
                score: total,
                is_demoted: false,
                team: None,
                breakdown,
            })
            .collect();
        rankings.sort_by_key(|ranking| ranking.rank);
        Self { rankings, ..Self::default() }
    }

    /// Gives an award to everyone with the highest merit, given in seat order. `None` is a player
    /// who did not do the thing; wrap a merit in [`Reverse`] to reward the lowest. Nobody gets it
    /// when nobody did the thing or everybody ties.
    pub fn award<K: Ord>(
        mut self,
        title: &str,
        description: &str,
        merits: impl IntoIterator<Item = Option<K>>,
    ) -> Self {
        let seats = leaders(merits);
        if !seats.is_empty() {
            self.awards.push(Award { title: title.into(), description: description.into(), seats });
        }
        self
    }

    /// Sets the game's own data.
    pub fn with_data(self, data: Value) -> Self {
        Self { data, ..self }
    }

    /// Says whether the players beat the game itself, so that even a shared first place is a win.
    pub fn together(self, won_together: bool) -> Self {
        Self { won_together, ..self }
    }

    /// Leaves out the seats that took no real part. The others' ranks close up, and an award that
    /// nobody else shared is dropped.
    pub fn without(mut self, is_left_out: impl Fn(Seat) -> bool) -> Self {
        self.rankings.retain(|ranking| !is_left_out(ranking.seat));
        let order: Vec<_> = self.rankings.iter().map(|ranking| Reverse(ranking.rank)).collect();
        for (ranking, rank) in self.rankings.iter_mut().zip(shared_ranks(&order)) {
            ranking.rank = rank;
        }
        for award in &mut self.awards {
            award.seats.retain(|&seat| !is_left_out(seat));
        }
        self.awards.retain(|award| !award.seats.is_empty());
        self
    }

    /// Whether the match ran to its own end: it was neither aborted nor ended early.
    pub fn ran_its_course(&self) -> bool {
        self.outcome == Outcome::Completed && self.reason.is_none()
    }

    /// The seats that earned a win: they came first in a match that ran its course, and either
    /// beat someone or won together.
    pub fn winners(&self) -> Vec<Seat> {
        let has_loser = self.rankings.iter().any(Ranking::was_beaten);
        let is_earned = self.ran_its_course() && (has_loser || self.won_together);
        let first = self.rankings.iter().filter(|ranking| is_earned && ranking.rank == 1);
        first.map(|ranking| ranking.seat).collect()
    }

    /// The ranking of one seat.
    pub fn of(&self, seat: Seat) -> Option<&Ranking> {
        self.rankings.iter().find(|ranking| ranking.seat == seat)
    }
}

/// The rank of each key, highest first, with equal keys sharing one: 1, 1, 3.
pub fn shared_ranks<K: Ord>(keys: &[K]) -> Vec<u32> {
    let mut sorted: Vec<_> = keys.iter().map(Reverse).collect();
    sorted.sort();
    keys.iter().map(|key| sorted.partition_point(|other| other.0 > key) as u32 + 1).collect()
}

/// The seats with the highest merit; none if nobody has any, or if everybody ties.
pub fn leaders<K: Ord>(merits: impl IntoIterator<Item = Option<K>>) -> Vec<Seat> {
    let merits: Vec<_> = merits.into_iter().collect();
    let best = merits.iter().max();
    let seats = Seat::all(merits.len()).filter(|seat| Some(&merits[seat.index()]) == best);
    let seats: Vec<_> = seats.collect();
    if seats.len() == merits.len() { Vec::new() } else { seats }
}

/// One player's points, from a plain number or an array of named parts.
#[derive(Clone, Debug)]
pub struct Score {
    total: i32,
    breakdown: BTreeMap<String, i32>,
}

impl From<i32> for Score {
    fn from(total: i32) -> Self {
        Self { total, breakdown: BTreeMap::new() }
    }
}

impl<const N: usize> From<[(&str, i32); N]> for Score {
    fn from(parts: [(&str, i32); N]) -> Self {
        let total = parts.iter().map(|(_, points)| points).sum();
        Self { total, breakdown: parts.map(|(name, points)| (name.to_owned(), points)).into() }
    }
}

/// One player's line in the results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Ranking {
    /// Who.
    pub seat: Seat,
    /// 1 is best.
    pub rank: u32,
    /// Their points.
    pub score: i32,
    /// They left the match, and would not otherwise be behind those who stayed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_demoted: bool,
    /// Their side, in a game that has sides. By default it is the name of their team.
    pub team: Option<String>,
    /// Where the points came from, by camel-case name.
    pub breakdown: BTreeMap<String, i32>,
}

impl Ranking {
    /// Whether someone did better in play.
    pub fn was_beaten(&self) -> bool {
        self.rank > 1 && !self.is_demoted
    }
}

/// A distinction that carries no points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Award {
    /// Its name.
    pub title: String,
    /// What it is for.
    pub description: String,
    /// Everyone who won it.
    pub seats: Vec<Seat>,
}
