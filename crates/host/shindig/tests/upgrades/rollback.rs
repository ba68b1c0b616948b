//! Older code on what newer code stored. It must say what it cannot use and change none of that, so
//! that the newer code finds everything again.

use shindig_core::{Game, Millis};
use shindig_harness::execute;
use shindig_server::{Batch, Clock, Storage};
use shindig_store::{Error, Retention, Store};
use shindig_test_games::tally::{First, Patched, Reshaped};
use tempfile::TempDir;

use crate::club::{Club, Table, database};
use crate::log;

/// A stopped server's database, with a match that has finished and one that is running.
struct Stored {
    folder: TempDir,
    finished: Table,
    running: Table,
}

/// Under the second rules, in which each coin counts double.
async fn stored_by<G: Game>() -> Stored {
    let club = Club::open::<G>().await;
    let finished = club.begin().await;
    club.play(&finished, [9, 9]).await;
    club.log(&finished).await;
    let running = club.begin().await;
    club.play(&running, [3, 4]).await;
    Stored { folder: club.close().await, finished, running }
}

async fn assert_all_is_found_by<G: Game>(stored: Stored) {
    let club = Club::open_in::<G>(stored.folder).await;
    assert_eq!(club.replay(&stored.finished).await, Ok(vec![0, 18, 36]));
    club.play(&stored.running, [9]).await;
    assert_eq!(club.log(&stored.running).await.final_results.rankings[0].score, 132);
    assert_eq!(club.replay(&stored.running).await, Ok(vec![0, 6, 14, 32]));
}

async fn open_store(folder: &TempDir) -> Result<Store, Error> {
    Store::open_exclusive(&database(folder).parse().unwrap()).await
}

/// The older server has a working day: it hosts a match of its own, stops, and prunes.
async fn work_and_close(club: Club) -> TempDir {
    let table = club.begin().await;
    club.play(&table, [9, 9]).await;
    let folder = club.close().await;
    let store = open_store(&folder).await.unwrap();
    let tomorrow = Clock::start().now() + Millis::seconds(24 * 60 * 60);
    store.prune(tomorrow, &Retention::default()).await.unwrap();
    store.close().await;
    folder
}

/// Checks that a room is not hosted, and gives the reason that was logged.
async fn why_left_out(club: &Club, table: &Table) -> String {
    assert_eq!(club.send(table, 1.into()).await.unwrap_err().code, "ROOM_NOT_FOUND");
    log::find(table.code.as_str()).unwrap()["why"].to_string()
}

#[tokio::test]
async fn a_match_under_newer_rules_waits_for_the_newer_program() {
    async fn roll_back_from<G: Game>() {
        let stored = stored_by::<G>().await;
        let older = Club::open_in::<First>(stored.folder).await;
        let why = why_left_out(&older, &stored.running).await;
        assert!(why.contains("rules version 2"), "{why}");
        assert_eq!(older.log(&stored.finished).await.final_results.rankings[0].score, 136);
        assert_eq!(older.replay(&stored.finished).await, Err("RULES_CHANGED".into()));
        assert_all_is_found_by::<G>(Stored { folder: work_and_close(older).await, ..stored }).await;
    }
    roll_back_from::<Patched>().await;
    roll_back_from::<Reshaped>().await;
}

#[tokio::test]
async fn a_database_with_a_newer_schema_is_refused_and_not_written_to() {
    let stored = stored_by::<Patched>().await;
    let file = database(&stored.folder);
    execute(
        &file,
        "INSERT INTO shindig_migrations (version, description, success, checksum, execution_time) \
         SELECT 9999, 'later', success, checksum, 0 FROM shindig_migrations WHERE version = 1",
    );
    let before = std::fs::read(&file).unwrap();
    let refusal = open_store(&stored.folder).await.err().unwrap();
    assert!(refusal.to_string().contains("newer version (schema 9999)"), "{refusal}");
    assert!(std::fs::read(&file).unwrap() == before, "the file has changed");

    execute(&file, "DELETE FROM shindig_migrations WHERE version = 9999");
    assert_all_is_found_by::<Patched>(stored).await;
}

/// Rewrites what is stored of a room, while no server is running.
async fn rewrite_room(folder: &TempDir, table: &Table, change: impl Fn(&str) -> String) {
    let store = open_store(folder).await.unwrap();
    let rooms = store.rooms().await.unwrap();
    let (code, text) = rooms.iter().find(|room| room.0 == table.code).unwrap();
    let rooms = vec![(*code, Some(change(text)))];
    store.commit(&Batch { at: Clock::start().now(), rooms, ..Batch::default() }).await.unwrap();
    store.close().await;
}

#[tokio::test]
async fn a_room_in_a_newer_format_is_left_in_storage_with_its_journal() {
    let stored = stored_by::<Patched>().await;
    rewrite_room(&stored.folder, &stored.running, |text| format!("99{text}")).await;
    let older = Club::open_in::<Patched>(stored.folder).await;
    let why = why_left_out(&older, &stored.running).await;
    assert!(why.contains("room format"), "{why}");
    let folder = work_and_close(older).await;

    rewrite_room(&folder, &stored.running, |text| text.strip_prefix("99").unwrap().into()).await;
    assert_all_is_found_by::<Patched>(Stored { folder, ..stored }).await;
}

/// Renames a field of a journal's first line, while no server is running.
async fn rewrite_journal(folder: &TempDir, table: &Table, from: &str, to: &str) {
    let store = open_store(folder).await.unwrap();
    let mut journal = store.journal(&table.id).await.unwrap();
    journal[0].text = journal[0].text.replacen(from, to, 1);
    let delete = format!("DELETE FROM shindig_journal_chunks WHERE match_id = '{}'", table.id.0);
    execute(&database(folder), &delete);
    store.commit(&Batch { at: Clock::start().now(), journal, ..Batch::default() }).await.unwrap();
    store.close().await;
}

#[tokio::test]
async fn a_journal_with_a_newer_kind_of_line_is_not_replayed_and_is_kept() {
    let stored = stored_by::<Patched>().await;
    rewrite_journal(&stored.folder, &stored.finished, "input", "later").await;
    let older = Club::open_in::<Patched>(stored.folder).await;
    assert_eq!(older.replay(&stored.finished).await, Err("CANNOT_REPLAY".into()));
    assert!(log::find("unknown field `later`").is_some());
    let folder = work_and_close(older).await;

    rewrite_journal(&folder, &stored.finished, "later", "input").await;
    assert_all_is_found_by::<Patched>(Stored { folder, ..stored }).await;
}

#[tokio::test]
async fn a_result_in_a_newer_format_is_not_shown_and_is_kept() {
    let stored = stored_by::<Patched>().await;
    let file = database(&stored.folder);
    execute(&file, "UPDATE shindig_matches SET format = format + 100");
    let older = Club::open_in::<Patched>(stored.folder).await;
    assert_eq!(older.replay(&stored.finished).await, Err("UNAVAILABLE".into()));
    assert!(log::find("a result is in format 101").is_some());
    let folder = work_and_close(older).await;

    execute(&file, "UPDATE shindig_matches SET format = format - 100 WHERE format > 100");
    assert_all_is_found_by::<Patched>(Stored { folder, ..stored }).await;
}
