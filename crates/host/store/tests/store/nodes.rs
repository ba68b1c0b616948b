//! The node list, the directory and the fence, on PostgreSQL.

use std::time::Duration;

use shindig_core::{Millis, Rng};
use shindig_harness::{Scratch, execute};
use shindig_lobby::RoomCode;
use shindig_server::duel::DuelStorage;
use shindig_server::{Batch, Directory, Node, Storage};
use shindig_store::{Error, Retention, Store};

use crate::open;
use crate::records::{code, edit, id, played};
use crate::singletons;

async fn join(scratch: &Scratch) -> (Store, Node) {
    let store = open(scratch).await;
    let fence = store.join("http://node.test", "a key").await.unwrap();
    let list = store.renew(false).await.unwrap();
    (store, list.nodes.into_iter().find(|node| node.fence == fence).unwrap())
}

fn saving(state: &str) -> Batch {
    Batch { rooms: vec![(code(), Some(state.into()))], ..Batch::default() }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_a_room_moves_only_once_its_owner_is_off_the_list() {
    let scratch = Scratch::postgres();
    let (a, seen) = join(&scratch).await;
    let (b, heir) = join(&scratch).await;
    assert!(a.reserve(code()).await.unwrap() && !b.reserve(code()).await.unwrap());
    let never_made = "BBBBBB".parse().unwrap();
    a.reserve(never_made).await.unwrap();
    a.commit(&Batch { edits: vec![edit(2, " 2")], ..saving("a's") }).await.unwrap();
    b.commit(&saving("b's")).await.unwrap();
    b.commit(&Batch { rooms: vec![(code(), None)], ..Batch::default() }).await.unwrap();
    assert!(b.orphans().await.unwrap().is_empty());
    assert!(b.claim(&[code()]).await.unwrap().is_empty());

    let seen_again = a.renew(true).await.unwrap().nodes.remove(0);
    assert!(seen_again.is_leaving && !b.evict(&seen).await.unwrap());
    assert!(b.evict(&seen_again).await.unwrap());
    let orphans = b.orphans().await.unwrap();
    for _ in 0..2 {
        assert_eq!(b.claim(&orphans).await.unwrap(), [(code(), "a's 2".into())]);
    }
    assert_eq!(b.owner(code()).await.unwrap(), Some(heir.fence));
    assert_eq!(b.owner(never_made).await.unwrap(), None);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_an_evicted_node_can_write_nothing() {
    let scratch = Scratch::postgres();
    let (a, seen) = join(&scratch).await;
    let (b, other) = join(&scratch).await;
    assert!(b.evict(&seen).await.unwrap());
    let result =
        Batch { finished: vec![played("m", "quiz", 1, &[("Ana", 1)])], ..Batch::default() };
    let refusals = [
        a.commit(&saving("late")).await.unwrap_err(),
        a.commit(&result).await.unwrap_err(),
        a.reserve(code()).await.unwrap_err(),
        a.claim(&[code()]).await.unwrap_err(),
        a.evict(&other).await.unwrap_err(),
        a.raise_best(&[("ana".into(), 9)]).await.unwrap_err(),
        a.take_singleton(singletons::NAME).await.unwrap_err(),
        a.commit(&singletons::saving(1..=1)).await.unwrap_err(),
        a.prune(Millis(1), &Retention::default()).await.unwrap_err().into(),
    ];
    assert_eq!(refusals.map(|why| why.to_string()), [(); 9].map(|()| Error::Fenced.to_string()));
    let list = a.renew(false).await.unwrap();
    assert!(list.nodes.iter().map(|node| node.fence).eq([other.fence]));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_a_node_that_is_stuck_in_a_commit_is_evicted_and_the_commit_fails() {
    let scratch = Scratch::postgres();
    let (a, seen) = join(&scratch).await;
    let (b, _) = join(&scratch).await;
    a.commit(&saving("before")).await.unwrap();
    let stick = "CREATE FUNCTION stick() RETURNS trigger LANGUAGE plpgsql AS \
        $$ BEGIN PERFORM pg_sleep(600); END $$; \
        CREATE TRIGGER stick BEFORE INSERT ON shindig_matches EXECUTE FUNCTION stick()";
    execute(&scratch.database, stick);
    let late = Batch { finished: vec![played("m", "quiz", 1, &[("Ana", 1)])], ..saving("late") };
    let stuck = tokio::spawn(async move { a.commit(&late).await.is_err() });
    let database = scratch.database.clone();
    let until_it_sticks = "DO $$ BEGIN WHILE NOT EXISTS (SELECT FROM pg_stat_activity \
        WHERE datname = current_database() AND wait_event = 'PgSleep' AND pid <> pg_backend_pid()) \
        LOOP PERFORM pg_sleep(0.02), pg_stat_clear_snapshot(); END LOOP; END $$";
    let waiting = format!("SET statement_timeout = '60s'; {until_it_sticks}");
    tokio::task::spawn_blocking(move || execute(&database, &waiting)).await.unwrap();

    let evict = async { while !b.evict(&seen).await.unwrap() {} };
    tokio::time::timeout(Duration::from_secs(60), evict).await.unwrap();
    assert!(stuck.await.unwrap());
    assert_eq!(b.claim(&[code()]).await.unwrap(), [(code(), "before".into())]);
    assert!(b.finished(&id("m")).await.unwrap().is_none());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_each_orphan_goes_to_one_of_the_nodes_that_race_for_it() {
    let scratch = Scratch::postgres();
    let mut rng = Rng::new(3);
    let mut codes: Vec<_> = (0..200).map(|_| RoomCode::draw(&mut rng)).collect();
    codes.sort();
    let (gone, _) = join(&scratch).await;
    let rooms = codes.iter().map(|&code| (code, Some("a state".into()))).collect();
    gone.commit(&Batch { rooms, ..Batch::default() }).await.unwrap();
    gone.leave().await.unwrap();
    let race = async || {
        let (store, _) = join(&scratch).await;
        let mut won = Vec::new();
        for some in codes.chunks(5) {
            won.extend(store.claim(some).await.unwrap().into_iter().map(|room| room.0));
        }
        won
    };
    let mut won = <[_; 3]>::from(tokio::join!(race(), race(), race())).concat();
    won.sort();
    assert_eq!(won, codes);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_a_backup_cannot_be_restored_under_a_node() {
    let scratch = Scratch::postgres();
    let (node, _) = join(&scratch).await;
    let location = scratch.database.parse().unwrap();
    assert!(matches!(Store::open_exclusive(&location).await, Err(Error::InUse)));
    node.close().await;
    Store::open_exclusive(&location).await.unwrap();
}
