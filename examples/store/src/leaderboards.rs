//! The leaderboards, kept up to date with each result so that reading one is a short index scan.

use shindig_server::{Board, FinishedMatch, Measure, Standing, Standings};

use crate::connection::Connection;
use crate::error::Result;
use crate::sql::{Dialect, Sql, insert, row};
use crate::{Store, matches};

pub(crate) async fn add(connection: &mut Connection, matches: &[&FinishedMatch]) -> Result<()> {
    let mut standings = Standings::default();
    matches.iter().for_each(|finished| standings.add(finished, |_| true));
    let rows = standings.into_rows().map(|(board, standing)| {
        let Standing { player, name, best, total, wins, played } = standing;
        let game = board.game.unwrap_or_default();
        row![game, board.period, player.as_str(), name, best, total, wins, played]
    });
    let into = "shindig_standings AS held (game, period, player, name, best, total, wins, played)";
    let merge = "ON CONFLICT (game, period, player) DO UPDATE SET name = excluded.name, \
        best = CASE WHEN excluded.best > held.best THEN excluded.best ELSE held.best END, \
        total = held.total + excluded.total, wins = held.wins + excluded.wins, \
        played = held.played + excluded.played";
    insert(connection, into, rows.collect(), merge).await.map(drop)
}

pub(crate) async fn top(
    connection: &mut Connection,
    board: &Board,
    by: Measure,
    limit: usize,
) -> Result<Vec<Standing>> {
    let column = match by {
        Measure::Best => "best",
        Measure::Total => "total",
        Measure::Wins => "wins",
    };
    let select = format!(
        "SELECT player, name, best, total, wins, played FROM shindig_standings \
         WHERE game = ? AND period = ? ORDER BY {column} DESC, player LIMIT ?"
    );
    let values = row![board.game.as_deref().unwrap_or_default(), &*board.period, limit as u64];
    let rows: Vec<(String, _, _, _, _, _)> = Sql::new(&select, values).all(connection).await?;
    let standings = rows.into_iter().map(|(player, name, best, total, wins, played)| Standing {
        player: player.into(),
        name,
        best,
        total,
        wins,
        played,
    });
    Ok(standings.collect())
}

impl Store {
    /// Works the leaderboards out afresh from the stored results, and returns how many it read.
    /// A running server's writes wait meanwhile.
    ///
    /// # Errors
    /// If the database fails or a result is damaged. The leaderboards are then as they were.
    pub async fn rebuild_leaderboards(&self) -> Result<u64> {
        let mut transaction = self.write().await?;
        if self.dialect == Dialect::Postgres {
            let lock = Sql::new("LOCK TABLE shindig_standings IN EXCLUSIVE MODE", row![]);
            lock.execute(&mut transaction).await?;
        }
        Sql::new("DELETE FROM shindig_standings", row![]).execute(&mut transaction).await?;
        let (mut count, mut some) = (0, matches::after(&mut transaction, None).await?);
        while !some.is_empty() {
            add(&mut transaction, &some.iter().collect::<Vec<_>>()).await?;
            count += some.len() as u64;
            some = matches::after(&mut transaction, some.last()).await?;
        }
        transaction.commit().await?;
        Ok(count)
    }
}
