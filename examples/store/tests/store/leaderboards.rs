//! Who is counted, and where.

use shindig_core::{Millis, Results};
use shindig_server::{Board, Measure, Period, Storage};

use crate::records::{DAY, MONDAY, played, store_all};

suite!(everywhere: each_board_counts_its_own_matches_and_only_people);

pub async fn fill(storage: &dyn Storage) {
    let mut duel = played("duel", "race", MONDAY, &[("Ana", 999), ("Bo", 0)]);
    let mut aborted = played("aborted", "race", MONDAY, &[("Ana", 0), ("Cy", 0)]);
    (duel.record.unranked, aborted.record.log.final_results) = (true, Results::default());
    store_all(storage, [played("january", "quiz", MONDAY - 1, &[("Ana", 100), ("Bo", 40)])]).await;
    store_all(
        storage,
        [duel, aborted, played("monday", "quiz", MONDAY, &[("Ana", -5), ("Bo", 50), ("Bot", 7)])],
    )
    .await;
    store_all(storage, [played("later", "race", MONDAY + 7 * DAY, &[("ANA", 1), ("Bo", 30)])])
        .await;
}

/// Each row as its name, best, total, wins and matches.
pub async fn top(storage: &dyn Storage, game: Option<&str>, period: Period, by: Measure) -> String {
    let board = Board::new(game, period, Millis(MONDAY + 7 * DAY - 1));
    let rows = storage.leaderboard(&board, by, 10).await.unwrap().into_iter();
    let rows =
        rows.map(|it| format!("{} {} {} {} {}", it.name, it.best, it.total, it.wins, it.played));
    rows.collect::<Vec<_>>().join(", ")
}

async fn each_board_counts_its_own_matches_and_only_people(storage: &dyn Storage) {
    use {Measure::*, Period::*};
    fill(storage).await;
    for (game, period, by, rows) in [
        (None, All, Best, "ANA 100 96 1 3, Bo 50 120 2 3"),
        (None, All, Total, "Bo 50 120 2 3, ANA 100 96 1 3"),
        (None, All, Wins, "Bo 50 120 2 3, ANA 100 96 1 3"),
        (None, Month, Best, "Bo 50 80 2 2, ANA 1 -4 0 2"),
        (None, Week, Best, "Bo 50 50 1 1, Ana -5 -5 0 1"),
        (Some("quiz"), All, Total, "Ana 100 95 1 2, Bo 50 90 1 2"),
        (Some("race"), Week, Best, ""),
    ] {
        assert_eq!(top(storage, game, period, by).await, rows, "{game:?} {period:?} {by:?}");
    }
}
