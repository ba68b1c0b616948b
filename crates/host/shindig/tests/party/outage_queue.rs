//! An embedded server on its host's own storage, whose outage outlasts the queue.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use shindig_core::{Registry, Rejection};
use shindig_harness::TIMEOUT;
use shindig_lobby::{Command, Join, MatchId, MemberId, Party, PartyPhase, RoomCode};
use shindig_ranking_file::RankingFile;
use shindig_server::{Config, Server, Storage};

use crate::faulty::Faulty;

pub async fn until(holds: impl AsyncFn() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(TIMEOUT, wait).await.unwrap();
}

pub async fn seated(server: &Server) -> (RoomCode, MemberId) {
    let code = server.create_party().await.unwrap();
    let seat = |party: &mut Party, now| {
        ["Ana", "Bo", "Cy"].map(|name| party.join(now, &name.into(), Join::player(name)).unwrap())
            [0]
    };
    (code, server.with_room(code, seat).await.unwrap())
}

pub async fn play(
    server: &Server,
    (code, host): (RoomCode, MemberId),
) -> Result<MatchId, Rejection> {
    let play = move |party: &mut Party, now| {
        party.run(now, host, Command::Start)?;
        while matches!(party.view().phase, PartyPhase::Instructions | PartyPhase::Countdown) {
            party.run(now, host, Command::Skip)?;
        }
        party.run(now, host, Command::EndMatch).map_err(|_| Rejection::fixed("UNAVAILABLE", ""))?;
        Ok(party.view().last.unwrap().id)
    };
    server.with_room(code, play).await?
}

#[tokio::test]
async fn a_full_queue_sheds_journals_then_states_and_refuses_matches_but_keeps_every_result() {
    overflow(Faulty::default()).await;
    overflow(Faulty { keeps_edits: true, ..Faulty::default() }).await;
}

async fn overflow(storage: Faulty) {
    const QUEUE_BYTES: usize = 400_000;
    let storage = Arc::new(storage);
    let config =
        Config { storage: storage.clone(), storage_queue_bytes: QUEUE_BYTES, ..Config::default() };
    let server = Server::start(Registry::new().with::<RankingFile>(), config).await.unwrap();
    let mut delivered = server.results();
    storage.is_down.store(true, SeqCst);
    let busy = seated(&server).await;
    let mut ids = vec![play(&server, busy).await.unwrap()];
    until(async || storage.has_failed.load(SeqCst)).await;

    let (quiet, _) = seated(&server).await;
    let refusal = loop {
        match play(&server, busy).await {
            Ok(id) => ids.push(id),
            Err(why) => break why,
        }
        assert!(ids.len() < QUEUE_BYTES / 2000, "the queue has no bound");
    };
    assert_eq!(refusal.code, "UNAVAILABLE");
    assert_eq!(server.create_party().await.unwrap_err().code, "UNAVAILABLE");
    assert!(delivered.is_empty());

    storage.is_down.store(false, SeqCst);
    for id in &ids {
        assert_eq!(delivered.recv().await.unwrap().record.id, *id);
        assert_eq!(server.wait_for_result(id).await.unwrap().record.id, *id);
    }
    let shed = server.journal(&"Ana".into(), &ids[ids.len() / 2]).await.unwrap_err();
    assert_eq!(shed.0.code, "JOURNAL_INCOMPLETE");
    until(async || {
        storage
            .rooms()
            .await
            .unwrap()
            .iter()
            .any(|(code, state)| *code == quiet && state.contains("Ana"))
    })
    .await;

    let id = play(&server, busy).await.unwrap();
    server.wait_for_result(&id).await.unwrap();
    server.journal(&"Ana".into(), &id).await.unwrap();
    server.stop().await.unwrap();
    assert_eq!(delivered.len(), 1);
}
