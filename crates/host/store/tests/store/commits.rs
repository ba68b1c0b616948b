//! What goes in comes out, once.

use shindig_core::Rng;
use shindig_lobby::RoomCode;
use shindig_server::{Batch, Board, HistoryQuery, Measure, MemoryStorage, Storage};

use crate::records::{chunk, code, edit, edition, id, played, store_all};

suite!(everywhere:
    a_room_is_replaced_by_its_next_state_and_gone_once_closed,
    edits_follow_their_state_once_each_and_go_with_it,
    a_batch_that_comes_again_adds_nothing,
    a_batch_may_come_again_in_parts_and_beside_newer_changes,
    a_result_never_changes,
    text_of_any_kind_is_kept_as_text,
);

async fn a_room_is_replaced_by_its_next_state_and_gone_once_closed(storage: &dyn Storage) {
    let mut rng = Rng::new(7);
    let mut codes: Vec<_> = (0..70).map(|_| RoomCode::draw(&mut rng)).collect();
    codes.sort();
    for state in ["old", "new"] {
        let rooms = codes.iter().map(|&code| (code, Some(format!("{state} {code}")))).collect();
        storage.commit(&Batch { rooms, ..Batch::default() }).await.unwrap();
    }
    let rooms = vec![(codes.remove(3), None), (code(), None)];
    storage.commit(&Batch { rooms, ..Batch::default() }).await.unwrap();
    let mut rooms = storage.rooms().await.unwrap();
    rooms.sort();
    assert_eq!(rooms, codes.iter().map(|&code| (code, format!("new {code}"))).collect::<Vec<_>>());
}

async fn edits_follow_their_state_once_each_and_go_with_it(storage: &dyn Storage) {
    let store = async |states: &[Option<&str>], edits: &[(u64, &str)]| {
        let rooms = states.iter().map(|state| (code(), state.map(String::from))).collect();
        let edits = edits.iter().map(|&(number, text)| edit(number, text)).collect();
        storage.commit(&Batch { rooms, edits, ..Batch::default() }).await.unwrap();
        storage.rooms().await.unwrap().pop().unwrap_or((code(), String::new())).1
    };
    assert_eq!(store(&[Some("old")], &[(8, " a"), (9, " b")]).await, "old a b");
    assert_eq!(store(&[], &[(9, " c"), (10, " d")]).await, "old a c d");
    assert_eq!(store(&[Some("new")], &[(12, " e")]).await, "new e");
    assert_eq!(store(&[None], &[]).await, "");
    assert_eq!(store(&[Some("another")], &[(1, " f")]).await, "another f");
}

async fn a_batch_that_comes_again_adds_nothing(storage: &dyn Storage) {
    let batch = Batch {
        packs: vec![edition()],
        journal: vec![chunk("m", 4, "two\n"), chunk("m", 0, "one\n"), chunk("other", 0, "x\n")],
        finished: vec![played("m", "chess", 5, &[("Ana", 3), ("Bo", 1)])],
        ..Batch::default()
    };
    for _ in 0..2 {
        storage.commit(&batch).await.unwrap();
    }
    let pack = storage.pack(&edition().id.pack).await.unwrap();
    assert_eq!(pack.as_deref(), Some(edition().game.pack().json.get()));
    assert_eq!(storage.pack("another").await.unwrap(), None);
    let journal = storage.journal(&id("m")).await.unwrap();
    assert_eq!(journal, [chunk("m", 0, "one\n"), chunk("m", 4, "two\n")]);
    assert_eq!(storage.journal_from(&id("m"), 4).await.unwrap(), journal[1..]);
    assert_eq!(storage.journal_bytes(&id("m")).await.unwrap(), 8);
    assert_eq!(storage.history(&HistoryQuery::new("ana".into())).await.unwrap().total, 1);
    let board = Board { game: None, period: "all".into() };
    let top = &storage.leaderboard(&board, Measure::Total, 1).await.unwrap()[0];
    assert_eq!((top.total, top.wins, top.played), (3, 1, 1));
}

async fn a_batch_may_come_again_in_parts_and_beside_newer_changes(storage: &dyn Storage) {
    let room = |state: &str| (code(), Some(state.to_owned()));
    let tried = chunk("m", 0, "one\n");
    let newer = chunk("m", 4, "two\n");
    let ended = |id| played(id, "chess", 5, &[("Ana", 3)]);
    let first = Batch {
        rooms: vec![room("old")],
        packs: vec![edition()],
        journal: vec![tried.clone()],
        finished: vec![ended("earlier")],
        ..Batch::default()
    };
    let part = Batch { journal: first.journal.clone(), ..Batch::default() };
    let with_more = Batch {
        rooms: vec![room("old"), (code(), None), room("new")],
        packs: vec![edition(), edition()],
        journal: vec![tried.clone(), newer.clone(), tried.clone()],
        finished: vec![ended("earlier"), ended("m"), ended("m")],
        ..Batch::default()
    };
    for batch in [first, Batch::default(), part, with_more, Batch::default()] {
        storage.commit(&batch).await.unwrap();
    }
    assert_eq!(storage.rooms().await.unwrap(), [(code(), "new".into())]);
    assert_eq!(storage.journal(&id("m")).await.unwrap(), [tried, newer]);
    let board = Board { game: None, period: "all".into() };
    assert_eq!(storage.leaderboard(&board, Measure::Total, 1).await.unwrap()[0].played, 2);
}

/// A full disk would not refuse a probe that wrote nothing.
#[tokio::test]
#[cfg(unix)]
async fn an_empty_batch_is_written_and_fails_without_the_file() {
    let scratch = shindig_harness::Scratch::sqlite();
    let store = crate::open(&scratch).await;
    let log_bytes = || std::fs::metadata(format!("{}-wal", scratch.database)).unwrap().len();
    let before = log_bytes();
    store.commit(&Batch::default()).await.unwrap();
    assert!(log_bytes() > before);
    std::fs::remove_file(&scratch.database).unwrap();
    assert!(store.commit(&Batch::default()).await.unwrap_err().to_string().contains("deleted"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_an_empty_batch_fails_just_after_the_disk_was_too_full_for_another() {
    let scratch = shindig_harness::Scratch::postgres();
    let store = crate::open(&scratch).await;
    let fill = "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS \
        $$ BEGIN RAISE disk_full; END $$; \
        CREATE TRIGGER refuse BEFORE INSERT ON shindig_journal_chunks EXECUTE FUNCTION refuse()";
    shindig_harness::execute(&scratch.database, fill);
    let batch = Batch { journal: vec![chunk("m", 0, "one\n")], ..Batch::default() };
    store.commit(&batch).await.unwrap_err();
    assert!(store.commit(&Batch::default()).await.unwrap_err().to_string().contains("full"));
    while store.commit(&Batch::default()).await.is_err() {
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
}

async fn a_result_never_changes(storage: &dyn Storage) {
    let first = played("m", "chess", 5, &[("Ana", 3), ("Bo", 1)]);
    store_all(storage, [first.clone()]).await;
    store_all(storage, [played("m", "chess", 9, &[("Ana", 0), ("Cy", 9)])]).await;
    assert_eq!(storage.finished(&id("m")).await.unwrap().unwrap().summary(), first.summary());
    assert_eq!(storage.history(&HistoryQuery::new("cy".into())).await.unwrap().total, 0);
    assert!(storage.finished(&id("unknown")).await.unwrap().is_none());
}

async fn text_of_any_kind_is_kept_as_text(storage: &dyn Storage) {
    let name = "Zoë'); -- $1 ? \\ 🎉";
    let mut finished = played("m", "chess", 5, &[(name, 3), ("Nul\0", 1)]);
    finished.record.log.digest.search.push("a\0b".into());
    finished.record.log.digest.facts = vec![serde_json::json!({ "kind": "a\0b", "other": "c" })];
    store_all(storage, [finished.clone()]).await;
    let mut query = HistoryQuery::new(name.to_lowercase().into()).searching(name);
    query.labels.insert("other".into(), "c".into());
    assert_eq!(storage.history(&query).await.unwrap().matches[0].summary, finished.summary());
    assert!(storage.finished(&id("\0")).await.unwrap().is_none());
}

#[tokio::test]
async fn memory_forgets_its_oldest_matches_and_journals() {
    let storage = MemoryStorage::new(100_000);
    for number in 0..200 {
        let name = number.to_string();
        let journal = vec![chunk(&name, 0, &"x".repeat(1000))];
        let finished = vec![played(&name, "chess", number, &[("Ana", 1)])];
        storage.commit(&Batch { journal, finished, ..Batch::default() }).await.unwrap();
    }
    for (name, is_kept) in [("0", false), ("140", false), ("199", true)] {
        assert_eq!(storage.finished(&id(name)).await.unwrap().is_some(), is_kept);
        assert_eq!(storage.journal_bytes(&id(name)).await.unwrap() > 0, is_kept);
    }
}
