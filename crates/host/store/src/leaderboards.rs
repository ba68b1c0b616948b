//! The leaderboards, kept up to date with each result so that reading one is a short index scan.

use shindig_lobby::PlayerId;
use shindig_server::{Board, FinishedMatch, Measure, Standing, Standings};

use crate::connection::Connection;
use crate::error::Result;
use crate::sql::{Dialect, Sql, insert, row};
use crate::value::Value;
use crate::{Store, matches};

pub(crate) const COLUMNS: &str = "game, period, player, name, best, total, wins, played";

/// Those columns' values.
pub(crate) type Row = (String, String, String, String, i64, i64, i64, i64);

pub(crate) fn read(
    (game, period, player, name, best, total, wins, played): Row,
) -> (Board, Standing) {
    let board = Board { game: Some(game).filter(|game| !game.is_empty()), period };
    (board, Standing { player: player.into(), name, best, total, wins, played })
}

pub(crate) fn rows(standings: Standings) -> Vec<Vec<Value>> {
    let rows = standings.into_rows().map(|(board, standing)| {
        let Standing { player, name, best, total, wins, played } = standing;
        let game = board.game.unwrap_or_default();
        row![game, board.period, player.as_str(), name, best, total, wins, played]
    });
    rows.collect()
}

pub(crate) async fn add(connection: &mut Connection, matches: &[&FinishedMatch]) -> Result<()> {
    let mut standings = Standings::default();
    matches.iter().for_each(|finished| standings.add(finished, |_| true));
    merge(connection, standings).await
}

pub(crate) async fn merge(connection: &mut Connection, standings: Standings) -> Result<()> {
    let into = format!("shindig_leaders AS held ({COLUMNS})");
    let merge = "ON CONFLICT (game, period, player) DO UPDATE SET name = excluded.name, \
        best = CASE WHEN excluded.best > held.best THEN excluded.best ELSE held.best END, \
        total = held.total + excluded.total, wins = held.wins + excluded.wins, \
        played = held.played + excluded.played";
    insert(connection, &into, rows(standings), merge).await.map(drop)
}

pub(crate) async fn top(
    connection: &mut Connection,
    board: &Board,
    by: Measure,
    limit: usize,
) -> Result<Vec<Standing>> {
    let order = format!("ORDER BY {} DESC, player LIMIT ?", column(by));
    let rows = select(COLUMNS, board).and(&order, row![limit as u64]).all(connection).await?;
    Ok(rows.into_iter().map(|row| read(row).1).collect())
}

pub(crate) async fn standing(
    connection: &mut Connection,
    board: &Board,
    player: &PlayerId,
) -> Result<Option<Standing>> {
    let find = select(COLUMNS, board).and("AND player = ?", row![player.as_str()]);
    Ok(find.all(connection).await?.pop().map(|row| read(row).1))
}

pub(crate) async fn count_above(
    connection: &mut Connection,
    board: &Board,
    by: Measure,
    figure: i64,
) -> Result<u32> {
    let count = select("COUNT(*)", board).and(&format!("AND {} > ?", column(by)), row![figure]);
    Ok(count.value::<i64>(connection).await?.unwrap_or(0) as u32)
}

fn select(what: &str, board: &Board) -> Sql {
    let text = format!("SELECT {what} FROM shindig_leaders WHERE game = ? AND period = ? ");
    Sql::new(&text, row![board.game.as_deref().unwrap_or_default(), &*board.period])
}

fn column(by: Measure) -> &'static str {
    match by {
        Measure::Best => "best",
        Measure::Total => "total",
        Measure::Wins => "wins",
    }
}

impl Store {
    /// Works the leaderboards out afresh from the stored results, and returns how many it read.
    /// A running server's writes wait meanwhile. Players' choices of name are kept.
    ///
    /// # Errors
    /// If the database fails or a result is damaged. The leaderboards are then as they were.
    pub async fn rebuild_leaderboards(&self) -> Result<u64> {
        self.update_outdated().await?;
        let mut transaction = self.write().await?;
        if self.dialect == Dialect::Postgres {
            let lock = Sql::new("LOCK TABLE shindig_leaders IN EXCLUSIVE MODE", row![]);
            lock.execute(&mut transaction).await?;
        }
        Sql::new("DELETE FROM shindig_leaders", row![]).execute(&mut transaction).await?;
        let mut count = 0;
        let mut some = matches::after(&mut transaction, None).await?;
        while !some.is_empty() {
            add(&mut transaction, &some.iter().collect::<Vec<_>>()).await?;
            count += some.len() as u64;
            some = matches::after(&mut transaction, some.last()).await?;
        }
        transaction.commit().await?;
        Ok(count)
    }
}
