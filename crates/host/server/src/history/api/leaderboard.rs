//! A leaderboard as a page gets it.

use serde::Serialize;
use shindig_core::shared_ranks;
use shindig_lobby::PlayerId;

use super::names::{Names, overall};
use crate::{Board, Measure, OwnName, Server, Standing, StorageError};

const ROWS: usize = 100;

/// The top of a board, and the caller's own part in it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Leaderboard {
    /// Such as `all`, `2027-01` or `2027-W01`.
    pub period: String,
    /// Up to 100, best first.
    pub rows: Vec<LeaderboardRow>,
    /// The caller's row, if it comes below those.
    pub own_row: Option<LeaderboardRow>,
    /// What the caller is called, if they are on any board.
    pub own_name: Option<OwnName>,
}

/// A [`Standing`] as anyone may see it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LeaderboardRow {
    /// 1 is best, and equal figures share a rank.
    pub rank: u32,
    /// Their nickname, or the name that they show.
    pub name: String,
    /// Whether it is the caller's own.
    pub is_you: bool,
    /// Their highest score.
    pub best: i64,
    /// Their scores added up.
    pub total: i64,
    /// Their wins over another person.
    pub wins: i64,
    /// Their matches that ran to their own end.
    pub played: i64,
}

impl Leaderboard {
    pub(super) async fn read(
        server: &Server,
        board: Board,
        by: Measure,
        caller: &PlayerId,
    ) -> Result<Self, StorageError> {
        let storage = server.storage();
        let top = storage.leaderboard(&board, by, ROWS).await?;
        let players: Vec<_> = top.iter().map(|one| &one.player).chain([caller]).collect();
        let names = Names::new(server, storage.public_names(&players).await?);
        let row = |standing: &Standing, rank| LeaderboardRow {
            rank,
            name: names.of(standing),
            is_you: standing.player == *caller,
            best: standing.best,
            total: standing.total,
            wins: standing.wins,
            played: standing.played,
        };
        let ranks = shared_ranks(&top.iter().map(|one| one.measure(by)).collect::<Vec<_>>());
        let rows: Vec<_> = top.iter().zip(ranks).map(|(one, rank)| row(one, rank)).collect();

        let mut own_row = None;
        let may_be_below = rows.len() == ROWS && !rows.iter().any(|row| row.is_you);
        if may_be_below && let Some(own) = storage.standing(&board, caller).await? {
            let above = storage.count_above(&board, by, own.measure(by)).await?;
            own_row = Some(row(&own, above + 1));
        }
        let own_name = overall(server, caller).await?.map(|standing| names.own(standing));
        Ok(Self { period: board.period, rows, own_row, own_name })
    }
}
