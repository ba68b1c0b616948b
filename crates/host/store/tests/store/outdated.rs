//! What a release before schema 5 stored, whether before an upgrade or during one.

use shindig_core::{Millis, Seat};
use shindig_harness::{Scratch, execute};
use shindig_server::{HistoryQuery, Measure, Period, Storage};
use shindig_store::{Retention, Store};

use crate::leaderboards::top;
use crate::open;
use crate::records::{MONDAY, ended_early, played, store_all};

on_scratch!(
    opening_takes_back_unearned_wins_and_keeps_pruned_points,
    a_match_that_an_older_node_stores_later_is_counted_once,
    a_damaged_result_does_not_stop_the_upgrade,
);

/// Leaves the matches as the older release would have, with these rows on its overall board.
fn as_the_older_release(scratch: &Scratch, rows: &str) {
    let undo = format!(
        "UPDATE shindig_matches SET is_current = 0, summary = replace(summary, 'winners', 'x'); \
         UPDATE shindig_seats SET search = ''; DELETE FROM shindig_leaders; \
         INSERT INTO shindig_standings \
         SELECT '', 'all', lower(column1), column1, column2, column3, column4, column5 \
         FROM (VALUES {rows}) AS board"
    );
    execute(&scratch.database, &undo);
}

async fn board(store: &Store) -> String {
    top(store, None, Period::All, Measure::Total).await
}

async fn opening_takes_back_unearned_wins_and_keeps_pruned_points(scratch: Scratch) {
    let farmed =
        |number: u64| played(&number.to_string(), "quiz", number, &[("Flo", 0), ("Zoë", 0)]);
    let before = open(&scratch).await;
    store_all(&before, (0..780).map(farmed).map(ended_early)).await;
    let lucky = ended_early(played("lucky", "quiz", MONDAY, &[("Zoë", 99), ("Bo", 50)]));
    store_all(&before, [lucky, played("real", "quiz", MONDAY, &[("Zoë", 7), ("Bo", 3)])]).await;
    before.close().await;
    // Bo and Cy also have matches that were pruned.
    let rows = "('Flo', 0, 0, 780, 780), ('Zoë', 99, 106, 782, 782), \
        ('Bo', 50, 73, 1, 4), ('Cy', 30, 40, 1, 2)";
    as_the_older_release(&scratch, rows);

    for _ in 0..2 {
        let store = open(&scratch).await;
        assert_eq!(board(&store).await, "Cy 30 40 1 2, Bo 10 23 1 3, Zoë 7 7 1 1");
        let all = HistoryQuery::new("zoë".into());
        assert_eq!(store.history(&all).await.unwrap().total, 782);
        let found = store.history(&all.searching("zoe won")).await.unwrap();
        assert_eq!((found.total, &*found.matches[0].summary.winners), (1, &[Seat(0)][..]));
        store.close().await;
    }
}

async fn a_match_that_an_older_node_stores_later_is_counted_once(scratch: Scratch) {
    let store = open(&scratch).await;
    store_all(&store, [played("m", "quiz", MONDAY, &[("Ana", 7), ("Bot", 3)])]).await;
    for rebuilds in [false, true] {
        as_the_older_release(&scratch, "('Ana', 7, 7, 1, 1)");
        assert_eq!(store.history(&HistoryQuery::new("ana".into())).await.unwrap().total, 1);
        if rebuilds {
            store.rebuild_leaderboards().await.unwrap();
        }
        store.prune(Millis(MONDAY), &Retention::default()).await.unwrap();
        assert_eq!(board(&store).await, "Ana 7 7 0 1");
    }
}

async fn a_damaged_result_does_not_stop_the_upgrade(scratch: Scratch) {
    let before = open(&scratch).await;
    let matches = [played("a", "quiz", 1, &[("Ana", 7)]), played("b", "quiz", 2, &[("Bo", 3)])];
    store_all(&before, matches).await;
    as_the_older_release(&scratch, "('Ana', 7, 7, 1, 1), ('Bo', 3, 3, 1, 1)");
    execute(&scratch.database, "UPDATE shindig_matches SET format = 0 WHERE id = 'a'");
    assert_eq!(board(&open(&scratch).await).await, "Ana 7 7 1 1, Bo 3 3 0 1");
}
