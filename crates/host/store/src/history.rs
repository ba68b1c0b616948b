//! Each person's matches. A query reads only that person's rows, however many matches there are.

use shindig_core::Seat;
use shindig_lobby::{PlayerId, SeatTransfer};
use shindig_server::{FinishedMatch, HistoryEntry, HistoryPage, HistoryQuery, Sort};

use crate::connection::Connection;
use crate::error::Result;
use crate::matches;
use crate::sql::{Dialect, Sql, insert, row};
use crate::value::Value;

const SEATS: &str = "shindig_seats (player, finished_at, match_id, seat, game, score, place, \
    duration, numbers, labels, search)";

/// Adds each person's row, or brings it up to date.
pub(crate) async fn add(connection: &mut Connection, matches: &[&FinishedMatch]) -> Result<()> {
    let mut rows = Vec::new();
    for finished in matches {
        for (player, seat) in finished.seats() {
            rows.push(seat_row(finished, player, seat)?);
        }
    }
    let update = "ON CONFLICT (player, finished_at, match_id) DO UPDATE \
        SET score = excluded.score, place = excluded.place, search = excluded.search";
    insert(connection, SEATS, rows, update).await.map(drop)
}

/// Gives a new device a row beside the old one's. A seat never has more than those two.
pub(crate) async fn transfer(connection: &mut Connection, transfer: &SeatTransfer) -> Result<()> {
    let SeatTransfer { match_id, seat, player } = transfer;
    let found = matches::find(connection, match_id).await?;
    let Some(finished) = found.filter(|finished| finished.allows(transfer)) else { return Ok(()) };
    let holder = finished.record.participants[seat.index()].player.as_ref().unwrap_or(player);
    let replaced = "DELETE FROM shindig_seats WHERE finished_at = ? AND match_id = ? \
        AND (player = ? OR (seat = ? AND player <> ?))";
    let values = row![
        finished.finished_at,
        &*match_id.0,
        player.as_str(),
        i64::from(seat.0),
        holder.as_str()
    ];
    Sql::new(replaced, values).execute(connection).await?;
    insert(connection, SEATS, vec![seat_row(&finished, player, *seat)?], "").await.map(drop)
}

pub(crate) async fn seat(
    connection: &mut Connection,
    finished: &FinishedMatch,
    player: &PlayerId,
) -> Result<Option<Seat>> {
    let find =
        "SELECT seat FROM shindig_seats WHERE player = ? AND finished_at = ? AND match_id = ?";
    let find = Sql::new(find, row![player.as_str(), finished.finished_at, &*finished.record.id.0]);
    Ok(find.value::<i64>(connection).await?.map(|seat| Seat(seat as u8)))
}

fn seat_row(finished: &FinishedMatch, player: &PlayerId, seat: Seat) -> Result<Vec<Value>> {
    let record = &finished.record;
    let results = record.results();
    let ranking = results.of(seat);
    let facts = finished.facts(seat);
    Ok(row![
        player.as_str(),
        finished.finished_at,
        &*record.id.0,
        i64::from(seat.0),
        &*record.edition.game,
        ranking.map(|ranking| i64::from(ranking.score)),
        ranking.map(|ranking| i64::from(ranking.rank)),
        results.duration_ms,
        serde_json::to_string(&facts.numbers)?,
        serde_json::to_string(&facts.labels)?,
        finished.search_text_for(seat),
    ])
}

pub(crate) async fn page(
    connection: &mut Connection,
    dialect: Dialect,
    query: &HistoryQuery,
) -> Result<HistoryPage> {
    let column = match query.sort {
        Sort::Date => "finished_at",
        Sort::Score => "score",
        Sort::Rank => "place",
        Sort::Duration => "duration",
    };
    let direction = if query.ascending { "ASC" } else { "DESC" };
    let order = format!("ORDER BY sorted {direction} NULLS LAST, at DESC, match_id DESC");
    // The page is picked before the join, so that only its own matches are looked up.
    let select = format!(
        "SELECT seat, summary FROM (SELECT {column} AS sorted, finished_at AS at, match_id, seat"
    );
    let rest =
        format!(" {order} LIMIT ? OFFSET ?) AS page JOIN shindig_matches ON id = match_id {order}");
    let entries = matching(&select, dialect, query)
        .and(&rest, row![HistoryPage::SIZE as u64, query.offset()]);
    let entry = |(seat, summary): (i64, String)| {
        Ok(HistoryEntry { summary: serde_json::from_str(&summary)?, seat: Seat(seat as u8) })
    };
    let matches = entries.all(connection).await?.into_iter().map(entry).collect::<Result<_>>()?;
    let total = matching("SELECT COUNT(*)", dialect, query).value::<i64>(connection).await?;
    let mut page = HistoryPage { matches, total: total.unwrap_or(0) as u64, choices: [].into() };
    if query.game.is_some() {
        for (labels,) in own("SELECT DISTINCT labels", query).all::<(String,)>(connection).await? {
            page.offer(serde_json::from_str(&labels)?);
        }
    }
    Ok(page)
}

/// The player's seats, in one game if the query names one.
fn own(select: &str, query: &HistoryQuery) -> Sql {
    let sql = Sql::new(
        &format!("{select} FROM shindig_seats WHERE player = ?"),
        row![query.player.as_str()],
    );
    query.game.iter().fold(sql, |sql, game| sql.and(" AND game = ?", row![&**game]))
}

fn matching(select: &str, dialect: Dialect, query: &HistoryQuery) -> Sql {
    let mut sql = own(select, query);
    let find = dialect.pick("instr", "strpos");
    let as_json = dialect.pick("", "::json");
    for word in &query.words {
        sql = sql.and(&format!(" AND ({find}(search, ?) > 0"), row![&**word]);
        for game in query.games_titled(word) {
            sql = sql.and(" OR game = ?", row![game]);
        }
        sql = sql.and(")", row![]);
    }
    for (key, label) in &query.labels {
        sql = sql.and(&format!(" AND labels{as_json} ->> ? = ?"), row![&**key, &**label]);
    }
    for (key, &(min, max)) in &query.ranges {
        let between =
            format!(" AND CAST(numbers{as_json} ->> ? AS DOUBLE PRECISION) BETWEEN ? AND ?");
        sql = sql.and(&between, row![&**key, min, max]);
    }
    sql
}
