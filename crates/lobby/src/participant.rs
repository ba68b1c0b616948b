//! Who held each seat of a match, and what that does to its results.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use shindig_core::{Ranking, Results, Seat, shared_ranks};

use crate::PlayerId;

/// The holder of one seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    /// `None` for a bot.
    pub player: Option<PlayerId>,
    /// Their name at the time.
    pub name: String,
    /// They held another seat too, and that one counts for them.
    #[serde(default)]
    pub superseded: bool,
    /// How much of the match they were there for.
    #[serde(default)]
    pub attendance: Attendance,
    /// A bot played some of it for them, so their score is not for a leaderboard.
    #[serde(default)]
    pub had_stand_in: bool,
    /// The character that they had in their party.
    #[serde(default)]
    pub character: Option<u8>,
}

/// How much of a match someone was there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Attendance {
    /// They held their seat at the end, even if their connection had just dropped.
    #[default]
    Stayed,
    /// They played, and then left, stayed away, or had a bot finish for them.
    Left,
    /// They were dealt in, and never connected.
    Absent,
}

impl Participant {
    /// A person who is there for the whole match.
    pub fn person(player: PlayerId, name: &str) -> Self {
        Self { player: Some(player), name: name.into(), ..Self::default() }
    }

    /// Whether the seat belongs in the results and in its holder's history.
    pub fn counts(&self) -> bool {
        !self.superseded && self.attendance != Attendance::Absent
    }
}

/// See [`MatchRecord::results`](crate::MatchRecord::results).
pub(crate) fn settle(results: Results, participants: &[Participant]) -> Results {
    let holder = |seat: Seat| participants.get(seat.index());
    let has_left = |seat| holder(seat).is_some_and(|one| one.attendance == Attendance::Left);

    let mut results = results.without(|seat| holder(seat).is_some_and(|one| !one.counts()));
    let merit = |ranking: &Ranking| Reverse((has_left(ranking.seat), ranking.rank));
    let merits: Vec<_> = results.rankings.iter().map(merit).collect();
    let stayers = results.rankings.iter().filter(|ranking| !has_left(ranking.seat));
    let best = stayers.map(|ranking| ranking.rank).min().unwrap_or(u32::MAX);
    for (ranking, rank) in results.rankings.iter_mut().zip(shared_ranks(&merits)) {
        ranking.is_demoted = has_left(ranking.seat) && ranking.rank <= best;
        ranking.rank = rank;
    }
    results.rankings.sort_by_key(|ranking| ranking.rank);
    results
}
