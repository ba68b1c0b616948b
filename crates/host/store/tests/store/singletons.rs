use shindig_room_client::Millis;
use shindig_room_client::service::{
    Commit, Config, PlayerId, RECALLED_RESULTS, RunResult, Service,
};
use shindig_server::shared_room::{MemoryRoomStorage, RoomStorage, Written};
use shindig_store::Store;

suite!(a_database_keeps_the_contract_and_a_million_runs);

/// A commit with a checkpoint of its own.
fn commit(numbers: std::ops::RangeInclusive<u64>) -> Commit {
    let mut service = Service::new(Millis(1), Config::default(), (*numbers.end()).into(), None, []);
    let result = |number| RunResult {
        number,
        player: PlayerId([7; 16]),
        run_id: format!("'\0🦬?{number}"),
        game_id: "powder-day".into(),
        rules_version: "1".into(),
        seed: u32::MAX,
        score: 1_000_000_000,
        duration_ticks: 9,
        finished_at: Millis(1_800_000_000_000),
    };
    Commit { results: numbers.map(result).collect(), ..service.take_commit().unwrap() }
}

async fn keeps_its_contract(storage: impl RoomStorage<Error: std::fmt::Debug>) {
    let first = storage.claim().await.unwrap();
    assert_eq!((first.checkpoint, first.results), (None, vec![]));
    let saved = commit(1..=40);
    for _ in 0..2 {
        assert_eq!(storage.save(first.tenure, &saved).await.unwrap(), Written::Committed);
    }
    let second = storage.claim().await.unwrap();
    assert_eq!(storage.save(first.tenure, &commit(41..=41)).await.unwrap(), Written::Superseded);
    let third = storage.claim().await.unwrap();
    assert!(first.tenure.0 < second.tenure.0 && second.tenure.0 < third.tenure.0);
    assert_eq!((third.checkpoint, third.results), (Some(saved.checkpoint), saved.results));
}

#[tokio::test]
async fn memory_keeps_the_contract_and_only_the_newest_results() {
    let storage = MemoryRoomStorage::default();
    keeps_its_contract(storage.clone()).await;
    let many = commit(41..=40 + RECALLED_RESULTS as u64);
    storage.save(storage.claim().await.unwrap().tenure, &many).await.unwrap();
    assert!(storage.claim().await.unwrap().results == many.results);
}

async fn a_database_keeps_the_contract_and_a_million_runs(store: &Store) {
    keeps_its_contract(store.clone()).await;
    store.save(store.claim().await.unwrap().tenure, &commit(1_000_039..=1_000_039)).await.unwrap();
    let kept = store.claim().await.unwrap().results;
    assert_eq!(kept.iter().map(|result| result.number).collect::<Vec<_>>(), [40, 1_000_039]);
}
