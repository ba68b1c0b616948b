//! What the store takes up, and whose journals go when there are too many.

use shindig_core::{Millis, Rng};
use shindig_harness::{Scratch, execute};
use shindig_server::{Batch, Storage};
use shindig_store::{Pruned, Retention, Store};

use crate::open;
use crate::records::{DAY, chunk, code, edit, edition, id, played};

suite!(
    a_flood_pushes_out_its_own_journals_first,
    a_match_or_pack_that_no_room_names_goes_within_hours,
    an_edit_keeps_a_room_for_another_thirty_days,
    what_is_stored_is_counted,
);

/// A match with 100 bytes of journal, whose id is its time.
async fn finish(store: &Store, at: u64, sponsor: Option<u16>) {
    let mut finished = played(&at.to_string(), "quiz", at, &[("Ana", 1)]);
    finished.record.journal_bytes = 100;
    let batch = Batch {
        journal: vec![chunk(&at.to_string(), 0, &"x".repeat(100))],
        finished: vec![finished],
        sponsors: sponsor.map(|sponsor| (at.to_string(), sponsor)).into_iter().collect(),
        ..Batch::default()
    };
    store.commit(&batch).await.unwrap();
}

/// Prunes to a budget, and gives which of the matches up to `last` still have a journal.
async fn kept_within(store: &Store, bytes: u64, last: u64) -> Vec<u64> {
    let keep = Retention { journal_bytes: Some(bytes), ..Retention::default() };
    store.prune(Millis(1000), &keep).await.unwrap();
    let mut kept = Vec::new();
    for at in 1..=last {
        if store.journal_bytes(&id(&at.to_string())).await.unwrap() > 0 {
            kept.push(at);
        }
    }
    kept
}

async fn a_flood_pushes_out_its_own_journals_first(store: &Store) {
    let unknown = None;
    let home = Some(1);
    let school = Some(2);
    let flood = Some(u16::MAX);
    for (times, sponsor) in [(1..=8, unknown), (9..=9, home), (10..=12, school), (13..=22, flood)] {
        for at in times {
            finish(store, at, sponsor).await;
        }
    }
    assert_eq!(kept_within(store, 2200, 22).await, Vec::from_iter(1..=22));
    // The school is over its tenth too, but the flood holds more.
    assert_eq!(kept_within(store, 1750, 22).await, Vec::from_iter((1..=12).chain(18..=22)));
    assert_eq!(kept_within(store, 1000, 22).await, Vec::from_iter((2..=9).chain([12, 22])));
}

async fn a_match_or_pack_that_no_room_names_goes_within_hours(store: &Store) {
    let save = async |at: u64, state: String, more: Batch| {
        let batch = Batch { at: Millis(at), rooms: vec![(code(), Some(state))], ..more };
        store.commit(&batch).await.unwrap();
    };
    let left = async |now: u64| {
        store.prune(Millis(now), &Retention::default()).await.unwrap();
        let has = async |name| store.journal_bytes(&id(name)).await.unwrap() > 0;
        let has_pack = store.pack(&edition().id.pack).await.unwrap().is_some();
        [has("paused").await, has("lost").await, has_pack]
    };
    let journal = vec![chunk("paused", 0, "x"), chunk("lost", 0, "x")];
    let state = format!(r#"1 {{"id":"paused","pack":"{}"}}"#, edition().id.pack);
    save(DAY, state, Batch { packs: vec![edition()], journal, ..Batch::default() }).await;
    assert_eq!(left(DAY + DAY / 24).await, [true, true, true]);
    assert_eq!(left(DAY + DAY / 8).await, [true, false, true]);
    assert_eq!(left(20 * DAY).await, [true, false, true]);
    save(20 * DAY, r#"1 {"id":"paused"}"#.into(), Batch::default()).await;
    assert_eq!(left(20 * DAY).await, [true, false, false]);
}

async fn an_edit_keeps_a_room_for_another_thirty_days(store: &Store) {
    let rooms = vec![(code(), Some("state".into()))];
    store.commit(&Batch { at: Millis(DAY), rooms, ..Batch::default() }).await.unwrap();
    let edits = vec![edit(2, "edit")];
    store.commit(&Batch { at: Millis(20 * DAY), edits, ..Batch::default() }).await.unwrap();
    for (day, deleted) in [(40, 0), (51, 1)] {
        let pruned = store.prune(Millis(day * DAY), &Retention::default()).await.unwrap();
        assert_eq!(pruned.rooms, deleted);
    }
}

async fn what_is_stored_is_counted(store: &Store) {
    let used = async || store.used_bytes().await.unwrap().unwrap();
    let before = used().await;
    let mut rng = Rng::new(1);
    let noise: String = (0..20_000).map(|_| hex::encode(rng.seed().0)).collect();
    let journal = vec![chunk("m", 0, &noise)];
    store.commit(&Batch { journal, ..Batch::default() }).await.unwrap();
    let grown = used().await - before;
    assert!((noise.len() as u64 / 2..noise.len() as u64 * 2).contains(&grown), "{grown}");
}

#[tokio::test]
async fn sqlite_does_not_count_the_pages_that_pruning_freed() {
    let scratch = Scratch::sqlite();
    let store = open(&scratch).await;
    let before = store.used_bytes().await.unwrap();
    what_is_stored_is_counted(&store).await;
    store.prune(Millis(DAY), &Retention::default()).await.unwrap();
    assert_eq!(store.used_bytes().await.unwrap(), before);
}

async fn schema_3_is_migrated_and_its_backups_restore(scratch: Scratch) {
    let schema_3 = "ALTER TABLE shindig_journals DROP COLUMN sponsor; \
        DELETE FROM shindig_migrations WHERE version = 4";
    let backup = Scratch::sqlite();
    let store = open(&scratch).await;
    finish(&store, 1, Some(7)).await;
    finish(&store, 2, Some(7)).await;
    store.back_up(backup.database.as_ref()).await.unwrap();
    store.close().await;
    execute(&scratch.database, schema_3);
    execute(&backup.database, schema_3);

    let store = open(&scratch).await;
    finish(&store, 3, Some(7)).await;
    assert_eq!(kept_within(&store, 200, 3).await, [1, 2]);
    assert_eq!(kept_within(&store, 0, 3).await, [0; 0]);
    store.restore(backup.database.as_ref(), true).await.unwrap();
    assert_eq!(kept_within(&store, 200, 3).await, [1, 2]);
}

/// Every second one is a flood's.
async fn a_hundred_thousand_journals_are_pruned(scratch: Scratch) {
    let store = open(&scratch).await;
    let fill = "WITH RECURSIVE counted (n) AS \
        (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 100000) \
        INSERT INTO shindig_journals \
        SELECT n, 'm' || n, 'pack', 100, CASE WHEN n % 2 = 0 THEN 2 ELSE n END FROM counted; \
        INSERT INTO shindig_matches SELECT match_id, finished_at, 1, '', '', 1 FROM shindig_journals; \
        INSERT INTO shindig_journal_chunks SELECT match_id, 0, 100, 0, '' FROM shindig_journals";
    execute(&scratch.database, fill);
    let keep = Retention { journal_bytes: Some(9_900_000), ..Retention::default() };
    let began = std::time::Instant::now();
    let pruned = store.prune(Millis(DAY), &keep).await.unwrap();
    eprintln!("pruning took {:?}", began.elapsed());
    assert_eq!(pruned, Pruned { journals: 1000, ..Pruned::default() });
    for (name, bytes) in [("m3", 100), ("m2000", 0), ("m2002", 100)] {
        assert_eq!(store.journal_bytes(&id(name)).await.unwrap(), bytes, "{name}");
    }
}

on_scratch!(schema_3_is_migrated_and_its_backups_restore, a_hundred_thousand_journals_are_pruned);
