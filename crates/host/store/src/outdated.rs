//! Matches that a release before schema 5 stored. It counted every first place as a win, on the
//! boards in `shindig_standings`, and found fewer words.
//!
//! Each such match is taken off the old boards and stored as a new one would be. What is left of
//! the old boards then came from results that have been pruned, and is carried over.

use shindig_server::{Board, FinishedMatch, Standing, Standings};

use crate::connection::Connection;
use crate::error::Result;
use crate::leaderboards::{self, COLUMNS};
use crate::prune::give_way;
use crate::sql::{Dialect, Sql, insert, row};
use crate::{Store, history, matches};

/// How much one transaction deals with.
const MATCHES_AT_ONCE: u64 = 500;
const ROWS_AT_ONCE: u64 = 5000;

/// Below any score. It stands for a best score whose match has been taken off an old board.
const UNKNOWN: i64 = i32::MIN as i64 - 1;

impl Store {
    /// It works in short transactions, so it can be interrupted, and is safe beside other servers.
    pub(crate) async fn update_outdated(&self) -> Result<()> {
        let look = "SELECT (SELECT COUNT(*) FROM shindig_matches WHERE is_current = 0), \
            (SELECT COUNT(*) FROM shindig_standings)";
        let found: Vec<(i64, i64)> = Sql::new(look, row![]).all(&mut self.read().await?).await?;
        let Some(&(matches, _)) = found.iter().find(|&&counts| counts != (0, 0)) else {
            return Ok(());
        };
        tracing::info!(matches, "bringing an older release's matches and leaderboards up to date");
        loop {
            let mut transaction = self.write().await?;
            if self.dialect == Dialect::Postgres {
                transaction.script("LOCK TABLE shindig_standings IN EXCLUSIVE MODE").await?;
            }
            let has_more =
                update_some(&mut transaction).await? || carry_some(&mut transaction).await?;
            transaction.commit().await?;
            if !has_more {
                return Ok(());
            }
            give_way().await;
        }
    }
}

/// Returns whether there were any.
async fn update_some(transaction: &mut Connection) -> Result<bool> {
    let find = "SELECT id, format, record FROM shindig_matches WHERE is_current = 0 \
        ORDER BY finished_at, id LIMIT ?";
    let rows: Vec<(String, i64, Vec<u8>)> =
        Sql::new(find, row![MATCHES_AT_ONCE]).all(transaction).await?;
    let mut some = Vec::new();
    for (id, format, record) in &rows {
        let mut update = Sql::new("UPDATE shindig_matches SET is_current = 1", row![]);
        match matches::read(*format, record) {
            Ok(finished) => {
                update =
                    update.and(", summary = ?", row![serde_json::to_string(&finished.summary())?]);
                some.push(finished);
            }
            // It must not keep a server from starting.
            Err(error) => tracing::warn!(id, %error, "a result is left as it was"),
        }
        update.and(" WHERE id = ?", row![&**id]).execute(transaction).await?;
    }
    let some: Vec<_> = some.iter().collect();
    take_off_old_boards(transaction, &some).await?;
    history::add(transaction, &some).await?;
    leaderboards::add(transaction, &some).await?;
    Ok(!rows.is_empty())
}

async fn take_off_old_boards(transaction: &mut Connection, some: &[&FinishedMatch]) -> Result<()> {
    let mut undoing = Standings::default();
    for finished in some.iter().filter(|finished| !finished.record.unranked) {
        for (player, seat) in finished.seats() {
            let Some(ranking) = finished.record.log.final_results.of(seat) else { continue };
            let opposite = Standing {
                player: player.clone(),
                name: String::new(),
                best: ranking.score.into(),
                total: -i64::from(ranking.score),
                wins: -i64::from(ranking.rank == 1),
                played: -1,
            };
            Board::all_for(finished).for_each(|board| undoing.merge(board, opposite.clone()));
        }
    }
    let into = format!("shindig_standings AS held ({COLUMNS})");
    let undo = format!(
        "ON CONFLICT (game, period, player) DO UPDATE SET \
         best = CASE WHEN held.best > excluded.best THEN held.best ELSE {UNKNOWN} END, \
         total = held.total + excluded.total, wins = held.wins + excluded.wins, \
         played = held.played + excluded.played"
    );
    insert(transaction, &into, leaderboards::rows(undoing), &undo).await.map(drop)
}

/// Returns whether there were any.
async fn carry_some(transaction: &mut Connection) -> Result<bool> {
    let take = format!(
        "DELETE FROM shindig_standings WHERE (game, period, player) IN \
         (SELECT game, period, player FROM shindig_standings LIMIT ?) RETURNING {COLUMNS}"
    );
    let rows: Vec<leaderboards::Row> = Sql::new(&take, row![ROWS_AT_ONCE]).all(transaction).await?;
    let has_any = !rows.is_empty();
    let mut pruned = Standings::default();
    let standings = rows.into_iter().map(leaderboards::read);
    for (board, mut standing) in standings.filter(|(_, standing)| standing.played > 0) {
        // Their best was at least their average.
        standing.best = standing.best.max(standing.total / standing.played);
        pruned.merge(board, standing);
    }
    leaderboards::merge(transaction, pruned).await?;
    Ok(has_any)
}
