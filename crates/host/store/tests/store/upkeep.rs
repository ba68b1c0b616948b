//! What only a database does: fencing, pruning, rebuilding and backups.

use shindig_core::Millis;
use shindig_harness::{Scratch, execute};
use shindig_server::{Batch, HistoryQuery, Measure, Period, Storage};
use shindig_store::{Error, Location, Pruned, Retention, Store};

use crate::leaderboards::{fill, top};
use crate::open;
use crate::records::{DAY, chunk, code, edition, id, played};

suite!(
    journals_go_by_age_and_size_and_results_only_when_asked,
    what_was_abandoned_goes_after_a_month,
    a_backup_of_either_database_restores_to_either,
);

/// Five matches a day apart with 100 bytes of journal each, and one that is running.
async fn five_days(store: &Store) {
    for day in 1..=5 {
        let mut finished = played(&day.to_string(), "quiz", day * DAY, &[("Ana", 1)]);
        finished.record.journal_bytes = 100;
        finished.record.edition = edition().id;
        let batch = Batch {
            at: Millis(day * DAY),
            rooms: vec![(code(), Some(format!(r#"["running","{}"]"#, edition().id.pack)))],
            packs: vec![edition()],
            journal: vec![chunk(&day.to_string(), 0, &"x".repeat(100)), chunk("running", day, "x")],
            finished: vec![finished],
            ..Batch::default()
        };
        store.commit(&batch).await.unwrap();
    }
}

async fn journal_sizes(store: &Store) -> Vec<u64> {
    let mut sizes = Vec::new();
    for name in ["1", "2", "3", "4", "5", "running"] {
        sizes.push(store.journal_bytes(&id(name)).await.unwrap());
    }
    sizes
}

async fn journals_go_by_age_and_size_and_results_only_when_asked(store: &Store) {
    five_days(store).await;
    let days = |days| Some(Millis(days * DAY));
    let none = Retention::default();
    for (keep, journals, matches, sizes) in [
        (none, 0, 0, [100, 100, 100, 100, 100, 5]),
        (Retention { journal_age: days(4), ..none }, 1, 0, [0, 100, 100, 100, 100, 5]),
        (Retention { journal_bytes: Some(300), ..none }, 1, 0, [0, 0, 100, 100, 100, 5]),
        (Retention { match_age: days(2), ..none }, 1, 3, [0, 0, 0, 100, 100, 5]),
        (Retention { journal_bytes: Some(0), ..none }, 2, 0, [0, 0, 0, 0, 0, 5]),
    ] {
        let pruned = store.prune(Millis(6 * DAY), &keep).await.unwrap();
        assert_eq!(pruned, Pruned { journals, matches, ..Pruned::default() });
        assert_eq!(journal_sizes(store).await, sizes);
    }
    assert_eq!(store.history(&HistoryQuery::new("ana".into())).await.unwrap().total, 2);
    let board = async || top(store, None, Period::All, Measure::Best).await;
    assert_eq!(board().await, "Ana 1 5 0 5");
    assert_eq!(store.rebuild_leaderboards().await.unwrap(), 2);
    assert_eq!(board().await, "Ana 1 2 0 2");
}

async fn what_was_abandoned_goes_after_a_month(store: &Store) {
    five_days(store).await;
    let now = Millis(40 * DAY);
    let none = Retention::default();
    assert_eq!(store.prune(now, &none).await.unwrap(), Pruned { rooms: 1, ..Pruned::default() });
    assert_eq!(journal_sizes(store).await, [100, 100, 100, 100, 100, 0]);
    let pruned = store.prune(now, &Retention { journal_bytes: Some(0), ..none }).await.unwrap();
    assert_eq!(pruned, Pruned { journals: 5, packs: 1, ..Pruned::default() });
}

async fn a_backup_of_either_database_restores_to_either(store: &Store) {
    async fn contents(store: &Store) -> impl PartialEq + std::fmt::Debug + use<> {
        let history = store.history(&HistoryQuery::new("ana".into())).await.unwrap();
        let pack = store.pack(&edition().id.pack).await.unwrap();
        let board = top(store, None, Period::All, Measure::Total).await;
        (history, pack, board, journal_sizes(store).await, store.rooms().await.unwrap())
    }
    five_days(store).await;
    fill(store).await;
    let file = Scratch::sqlite();
    let other = Scratch::sqlite();
    let file = file.database.as_ref();
    let before = contents(store).await;
    store.back_up(file).await.unwrap();
    assert!(matches!(store.back_up(file).await, Err(Error::Exists(_))));

    let other = open(&other).await;
    other.restore(file, false).await.unwrap();
    other.rebuild_leaderboards().await.unwrap();
    assert_eq!(contents(&other).await, before);

    let keep = Retention { match_age: Some(Millis::ZERO), ..Retention::default() };
    store.prune(Millis(99 * DAY), &keep).await.unwrap();
    assert!(matches!(store.restore(file, false).await, Err(Error::NotEmpty)));
    assert_ne!(contents(store).await, before);
    store.restore(file, true).await.unwrap();
    assert_eq!(contents(store).await, before);
}

fn lose_the_lock(scratch: &Scratch) {
    let end_its_session = "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database \
        ON oid = database WHERE locktype = 'advisory' AND datname = current_database()";
    if scratch.database.contains("://") {
        execute(&scratch.database, end_its_session);
    } else {
        std::fs::remove_file(format!("{}.lock", scratch.database)).unwrap();
    }
}

async fn one_server_at_a_time(scratch: Scratch) {
    let location = scratch.database.parse().unwrap();
    let old = Store::open_exclusive(&location).await.unwrap();
    old.rooms().await.unwrap();
    let save = |state: Option<&str>| Batch {
        rooms: vec![(code(), state.map(Into::into))],
        ..Batch::default()
    };
    old.commit(&save(Some("old"))).await.unwrap();
    assert!(matches!(Store::open_exclusive(&location).await, Err(Error::InUse)));

    let new = loop {
        lose_the_lock(&scratch);
        // The old one may have taken it again first.
        if let Ok(new) = Store::open_exclusive(&location).await {
            break new;
        }
    };
    new.rooms().await.unwrap();
    for state in [Some("stale"), None] {
        let batch = Batch { finished: vec![played("m", "quiz", 1, &[("Ana", 1)])], ..save(state) };
        assert_eq!(old.commit(&batch).await.unwrap_err().to_string(), Error::Fenced.to_string());
    }
    let unknown = vec![("ZZZZZZ".parse().unwrap(), Some("new to both".into()))];
    old.commit(&Batch { rooms: unknown, ..Batch::default() }).await.unwrap_err();
    assert!(new.finished(&id("m")).await.unwrap().is_none());
    assert_eq!(new.rooms().await.unwrap(), [(code(), "old".into())]);

    new.close().await;
    Store::open_exclusive(&location).await.unwrap().close().await;
    let newer = "INSERT INTO shindig_migrations (version, description, success, checksum, execution_time) \
        SELECT 9999, 'later', success, checksum, 0 FROM shindig_migrations WHERE version = 1";
    execute(&scratch.database, newer);
    assert!(matches!(Store::open_exclusive(&location).await, Err(Error::Newer(9999))));
}

#[tokio::test]
async fn sqlite_refuses_a_second_server_a_stale_one_and_an_older_one() {
    one_server_at_a_time(Scratch::sqlite()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_refuses_a_second_server_a_stale_one_and_an_older_one() {
    one_server_at_a_time(Scratch::postgres()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_in_an_encoding_that_cannot_hold_every_name_is_refused() {
    let scratch = Scratch::postgres_with("TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
    let opened = Store::open(&scratch.database.parse().unwrap()).await;
    assert!(matches!(opened, Err(Error::Encoding(name)) if name == "LATIN1"));
}

#[test]
fn no_password_is_shown_however_the_url_is_mistyped() {
    for text in [
        "postgres://ana:hunter2@db/party",
        "postgresql://db/party?password=hunter2",
        "postgres://ana:12/hunter2@db/party",
        "postgres://ana:hunter2#@db/party",
        "postgres://ana:12?hunter2=x@db/party",
        "postgres://db/party?password=a&hunter2",
        "postgres:/ana:hunter2@db/party",
        "mysql://ana:hunter2@db/party",
        "host=db password=hunter2",
    ] {
        assert!(!format!("{:?}", text.parse::<Location>()).contains("hunter2"), "{text}");
    }
    for path in ["party.db", r"C:\Users\ana@home\party.db"] {
        assert_eq!(path.parse::<Location>().unwrap().to_string(), path);
    }
}
