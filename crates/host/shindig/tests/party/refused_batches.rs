//! Storage that always refuses one room's changes.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use serde_json::json;
use shindig_core::Registry;
use shindig_harness::{Server, execute};
use shindig_ranking_file::RankingFile;
use shindig_server::Config;

use crate::client::Member;
use crate::faulty::Faulty;
use crate::history::{end_match, get, replay};
use crate::outage_queue::{play, seated, until};
use crate::seats::{in_a_match, party};

#[test]
fn only_the_room_at_fault_goes_unacknowledged_and_it_is_told_and_loses_nothing() {
    let mut server = Server::start();
    let [mut ana, _bo, _cy] = in_a_match(&server, "pixel-pushers");
    let [mut other, _di, _ed] = party(&server);
    let refusal =
        format!("WHEN NEW.code = '{}' BEGIN SELECT RAISE(ABORT, 'not this room'); END", ana.code);
    let trigger = format!(
        "PRAGMA busy_timeout = 10000; CREATE TRIGGER grudge BEFORE UPDATE ON shindig_rooms {refusal}; \
         CREATE TRIGGER grudge_too BEFORE INSERT ON shindig_room_edits {refusal}"
    );
    execute(&server.database, &trigger);

    let chat = |text: &str| json!({ "type": "chat", "text": text });
    let unstored = ana.send("command", chat("held up"));
    ana.sync();
    other.start_match("ranking-file", json!({}));
    end_match(&mut other);
    ana.wait("a notice", |ana| ana.notices == ["NOT_STORED"]);
    assert_eq!(Member::join(&server, &ana.code, "Flo").notices, ["NOT_STORED"]);
    other.command(chat("not held up")).unwrap();
    assert!(other.notices.is_empty() && !ana.sync().is_answered(unstored));

    execute(
        &server.database,
        "PRAGMA busy_timeout = 10000; DROP TRIGGER grudge; DROP TRIGGER grudge_too",
    );
    ana.answer(unstored).unwrap();
    ana.wait("another notice", |ana| ana.notices == ["NOT_STORED", "STORED"]);
    let id = end_match(&mut ana);
    let results = ana.room["last"]["results"].clone();
    server.restart();
    assert_eq!(
        replay(&get(&server, &ana.cookie, &format!("matches/{id}/journal")).text),
        Ok(results)
    );
}

async fn grudging(storage_queue_bytes: usize) -> (shindig_server::Server, Arc<Faulty>) {
    let storage = Arc::new(Faulty::default());
    let config = Config { storage: storage.clone(), storage_queue_bytes, ..Config::default() };
    let registry = Registry::new().with::<RankingFile>();
    (shindig_server::Server::start(registry, config).await.unwrap(), storage)
}

#[tokio::test]
async fn a_refused_room_that_fills_the_queue_is_closed_so_that_others_can_play() {
    let (server, storage) = grudging(200_000).await;
    let bad = seated(&server).await;
    let good = seated(&server).await;
    *storage.against.lock().unwrap() = Some(bad.0);
    play(&server, bad).await.unwrap();
    until(async || storage.has_failed.load(SeqCst)).await;
    let id = play(&server, good).await.unwrap();
    until(async || server.result(&id).await.unwrap().is_some()).await;

    until(async || play(&server, bad).await.is_err_and(|why| why.code == "ROOM_NOT_FOUND")).await;
    let id = play(&server, good).await.unwrap();
    until(async || server.result(&id).await.unwrap().is_some()).await;
}

#[tokio::test]
async fn changes_that_were_stored_though_refused_are_whole_once_they_are_taken() {
    let (server, storage) = grudging(Config::default().storage_queue_bytes).await;
    let room = seated(&server).await;
    *storage.against.lock().unwrap() = Some(room.0);
    storage.pretends.store(true, SeqCst);
    let first = play(&server, room).await.unwrap();
    until(async || storage.has_failed.load(SeqCst)).await;
    let second = play(&server, room).await.unwrap();

    let mut results = server.results();
    *storage.against.lock().unwrap() = None;
    for id in [first, second] {
        assert_eq!(results.recv().await.unwrap().record.id, id);
        server.journal(&"Ana".into(), &id).await.unwrap();
    }
    server.stop().await.unwrap();
}
