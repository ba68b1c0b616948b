//! Leaderboards, which follow from the results alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, shared_ranks};
use shindig_lobby::PlayerId;
use time::UtcDateTime;

use crate::FinishedMatch;

/// The stretch of time that a leaderboard covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Period {
    /// All time.
    #[default]
    All,
    /// A calendar month, in UTC.
    Month,
    /// A week from Monday, in UTC.
    Week,
}

/// What a leaderboard ranks by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    /// The highest score in one match.
    #[default]
    Best,
    /// All scores added up.
    Total,
    /// First places, shared ones included.
    Wins,
}

/// The name of one leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    /// The game's id, or `None` for all games together.
    pub game: Option<String>,
    /// Such as `all`, `2027-01` or `2027-W01`.
    pub period: String,
}

impl Board {
    /// The board for the period that holds the Unix time `at`.
    pub fn new(game: Option<&str>, period: Period, at: Millis) -> Self {
        let date =
            UtcDateTime::from_unix_timestamp((at.0 / 1000) as i64).unwrap_or(UtcDateTime::MAX);
        let period = match (period, date.to_iso_week_date()) {
            (Period::All, _) => "all".into(),
            (Period::Month, _) => format!("{}-{:02}", date.year(), u8::from(date.month())),
            (Period::Week, (year, week, _)) => format!("{year}-W{week:02}"),
        };
        Self { game: game.map(Into::into), period }
    }
}

/// One person's figures on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Who.
    pub player: PlayerId,
    /// Their name in the last match counted.
    pub name: String,
    /// Their highest score.
    pub best: i64,
    /// Their scores added up.
    pub total: i64,
    /// Their first places.
    pub wins: i64,
    /// Their completed matches.
    pub played: i64,
}

impl Standing {
    /// The figure that a board ranks by.
    pub fn measure(&self, by: Measure) -> i64 {
        match by {
            Measure::Best => self.best,
            Measure::Total => self.total,
            Measure::Wins => self.wins,
        }
    }
}

/// What some matches add to the leaderboards.
#[derive(Default)]
pub struct Standings(BTreeMap<(Board, PlayerId), Standing>);

impl Standings {
    /// Counts a match on those of its boards that are `wanted`. Bots, aborted matches and
    /// unranked ones add nothing.
    pub fn add(&mut self, finished: &FinishedMatch, wanted: impl Fn(&Board) -> bool) {
        let (record, at) = (&finished.record, finished.finished_at);
        let periods = [Period::All, Period::Month, Period::Week];
        let boards = [None, Some(&*record.edition.game)]
            .map(|game| periods.map(|period| Board::new(game, period, at)));
        let seats = finished.seats();
        for board in boards.as_flattened().iter().filter(|board| !record.unranked && wanted(board))
        {
            for (&player, &seat) in &seats {
                let Some(ranking) = record.log.final_results.of(seat) else { continue };
                let (name, score) = (String::new(), ranking.score.into());
                let new = Standing {
                    player: player.clone(),
                    name,
                    best: score,
                    total: 0,
                    wins: 0,
                    played: 0,
                };
                let standing = self.0.entry((board.clone(), player.clone())).or_insert(new);
                standing.name.clone_from(&record.participants[seat.index()].name);
                standing.best = standing.best.max(score);
                standing.total += score;
                standing.wins += i64::from(ranking.rank == 1);
                standing.played += 1;
            }
        }
    }

    /// Each board's standings, by board and then by player.
    pub fn into_rows(self) -> impl Iterator<Item = (Board, Standing)> {
        self.0.into_iter().map(|((board, _), standing)| (board, standing))
    }
}

/// A leaderboard as a page gets it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Leaderboard {
    /// Such as `all`, `2027-01` or `2027-W01`.
    pub period: String,
    /// Up to 100, best first.
    pub rows: Vec<LeaderboardRow>,
}

/// A [`Standing`] that does not say whose it is, but for the name.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LeaderboardRow {
    /// 1 is best, and equal figures share a rank.
    pub rank: u32,
    /// Their latest name.
    pub name: String,
    /// Whether it is the caller's own.
    pub is_you: bool,
    /// Their highest score.
    pub best: i64,
    /// Their scores added up.
    pub total: i64,
    /// Their first places.
    pub wins: i64,
    /// Their completed matches.
    pub played: i64,
}

impl Leaderboard {
    pub(super) fn new(board: Board, by: Measure, top: Vec<Standing>, caller: &PlayerId) -> Self {
        let ranks = shared_ranks(&top.iter().map(|one| one.measure(by)).collect::<Vec<_>>());
        let rows = top.into_iter().zip(ranks).map(|(standing, rank)| {
            let Standing { player, name, best, total, wins, played } = standing;
            LeaderboardRow { rank, name, is_you: player == *caller, best, total, wins, played }
        });
        Self { period: board.period, rows: rows.collect() }
    }
}
