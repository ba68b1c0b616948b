//! A singleton's state and log, and who may have them.

use std::ops::RangeInclusive;

use shindig_harness::Scratch;
use shindig_server::{Batch, Directory, MemoryStorage, SavedSingleton, Storage};
use shindig_store::{Error, Store};

use crate::open;

pub const NAME: &str = "shared-room";

suite!(a_database_keeps_the_contract_and_a_million_entries);
on_scratch!(a_second_lone_server_waits_for_the_first_to_end);

/// A state of its own, and these entries.
fn saved(numbers: RangeInclusive<u64>) -> SavedSingleton {
    let state = format!("{numbers:?}");
    let log = numbers.map(|number| (number, format!(r#""'\u0000🦬?{number}""#))).collect();
    SavedSingleton { state, log }
}

pub fn saving(numbers: RangeInclusive<u64>) -> Batch {
    Batch { singletons: [(NAME.into(), saved(numbers))].into(), ..Batch::default() }
}

async fn keeps_the_contract(storage: &dyn Storage) {
    assert_eq!(storage.take_singleton(NAME).await.unwrap(), None);
    for numbers in [1..=30, 1..=40, 1..=40] {
        storage.commit(&saving(numbers)).await.unwrap();
    }
    assert_eq!(storage.take_singleton(NAME).await.unwrap(), Some(saved(1..=40)));
}

#[tokio::test]
async fn memory_keeps_the_contract_and_only_the_newest_entries() {
    let storage = MemoryStorage::default();
    keeps_the_contract(&storage).await;
    let many = 41..=40 + SavedSingleton::ENTRIES_READ as u64;
    storage.commit(&saving(many.clone())).await.unwrap();
    assert!(storage.take_singleton(NAME).await.unwrap() == Some(saved(many)));
}

async fn a_database_keeps_the_contract_and_a_million_entries(store: &Store) {
    keeps_the_contract(store).await;
    store.commit(&saving(1_000_039..=1_000_039)).await.unwrap();
    let log = store.take_singleton(NAME).await.unwrap().unwrap().log;
    assert_eq!(Vec::from_iter(log.into_keys()), [40, 1_000_039]);

    let other = Batch { singletons: [("other".into(), saved(1..=1))].into(), ..Batch::default() };
    assert!(store.commit(&other).await.is_err());
    assert!(store.take_singleton("other").await.is_err());
}

async fn a_second_lone_server_waits_for_the_first_to_end(scratch: Scratch) {
    let first = open(&scratch).await;
    let second = open(&scratch).await;
    first.take_singleton(NAME).await.unwrap();
    let refusal = second.take_singleton(NAME).await.unwrap_err();
    assert_eq!(refusal.to_string(), Error::InUse.to_string());
    first.commit(&saving(1..=2)).await.unwrap();
    first.close().await;
    assert_eq!(second.take_singleton(NAME).await.unwrap(), Some(saved(1..=2)));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_a_singleton_passes_on_only_once_the_oldest_node_has_gone() {
    let scratch = Scratch::postgres();
    let older = open(&scratch).await;
    let newer = open(&scratch).await;
    older.join("http://a.test", "a").await.unwrap();
    newer.join("http://b.test", "b").await.unwrap();
    older.take_singleton(NAME).await.unwrap();
    let refusal = newer.take_singleton(NAME).await.unwrap_err();
    assert_eq!(refusal.to_string(), Error::NotOldest.to_string());
    older.commit(&saving(1..=2)).await.unwrap();
    older.leave().await.unwrap();
    assert_eq!(newer.take_singleton(NAME).await.unwrap(), Some(saved(1..=2)));
}
