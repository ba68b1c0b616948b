use std::net::SocketAddr;
use std::sync::Arc;
use std::thread;

use axum::Router;
use serde_json::json;
use shindig_core::Millis;
use shindig_room_client::service::Commit;
use shindig_server::shared_room::{
    self, Claimed, MemoryRoomStorage, RoomConfig, RoomStorage, Tenure, Written,
};
use shindig_server::{AddressLimits, Config};
use tokio::runtime::Runtime;
use tokio::sync::watch;

use super::visitor::{Visitor, refusal, scores};
use crate::process::eventually;

/// The room alone under a prefix, until the runtime is dropped.
fn mount(config: &Config, room: RoomConfig, storage: impl RoomStorage) -> (Runtime, String) {
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let runtime = runtime.unwrap();
    let site = runtime.block_on(async {
        let app =
            Router::new().nest("/arcade", shared_room::router(config, room, storage).unwrap());
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let site = format!("http://{}/arcade", listener.local_addr().unwrap());
        let app = app.into_make_service_with_connect_info::<SocketAddr>();
        tokio::spawn(axum::serve(listener, app).into_future());
        site
    });
    (runtime, site)
}

fn mount_on(storage: impl RoomStorage) -> (Runtime, String) {
    mount(&Config::default(), RoomConfig::default(), storage)
}

/// While `is_down`, it makes each write and then loses the reply.
#[derive(Clone, Default)]
struct Flaky {
    memory: MemoryRoomStorage,
    is_down: watch::Sender<bool>,
    lost_scores: watch::Sender<usize>,
}

impl RoomStorage for Flaky {
    type Error = &'static str;

    async fn claim(&self) -> Result<Claimed, Self::Error> {
        Ok(self.memory.claim().await.unwrap())
    }

    async fn save(&self, tenure: Tenure, commit: &Commit) -> Result<Written, Self::Error> {
        let written = self.memory.save(tenure, commit).await.unwrap();
        if *self.is_down.borrow() {
            self.lost_scores.send_modify(|lost| *lost += commit.results.len());
            return Err("the reply was lost");
        }
        Ok(written)
    }
}

#[test]
fn a_finish_waits_for_storage_while_play_goes_on() {
    let storage = Flaky::default();
    let (runtime, site) = mount_on(storage.clone());
    let ana = Visitor::join(&site);
    let run = ana.start("a");
    let mut socket = ana.connect();
    storage.is_down.send_replace(true);
    let finish = thread::spawn({
        let ana = ana.clone();
        let run = run.clone();
        move || ana.finish(&run, 8)
    });
    eventually("a failed write", || (*storage.lost_scores.borrow() > 0).then_some(()));
    socket.send(ana.batch(&ana.start("b"), "1", "x"));
    assert!(scores(&socket.snapshot(|snapshot| snapshot["progress"] == 3)).is_empty());
    assert_eq!(refusal(finish.join().unwrap()), (503, "UNAVAILABLE".into()));

    storage.is_down.send_replace(false);
    assert_eq!(ana.finish(&run, 8).1["type"], "submitted");
    assert_eq!(runtime.block_on(storage.claim()).unwrap().results.len(), 1);
}

#[test]
fn two_processes_on_one_storage_lose_no_acknowledged_score() {
    let storage = MemoryRoomStorage::default();
    let ((_first, here), (_second, there)) = (mount_on(storage.clone()), mount_on(storage));
    let ana = Visitor::join(&here);
    let late = ana.start("late");
    let mut socket = ana.connect();
    assert_eq!(ana.finish(&ana.start("early"), 1).0, 200);
    let before = socket.snapshot(|snapshot| scores(snapshot) == [1]);

    let bo = Visitor::join(&there);
    assert_eq!(bo.finish(&bo.start("a"), 2).0, 200);
    assert_eq!(refusal(ana.finish(&late, 3)), (503, "UNAVAILABLE".into()));
    socket.wait_until_closed();

    let mut ana = ana;
    assert_eq!(ana.finish(&late, 3).0, 200);
    ana.renew();
    let after = ana.connect().snapshot(|snapshot| scores(snapshot) == [3, 2]);
    assert!(after["version"].as_u64() > before["version"].as_u64());
}

#[test]
fn a_host_may_say_who_the_players_are() {
    let authenticate = |request: &axum::http::request::Parts| {
        Some(request.headers["cookie"].to_str().ok()?.strip_prefix("user=")?.into())
    };
    let config = Config { authenticate: Some(Arc::new(authenticate)), ..Config::default() };
    let (_runtime, site) = mount(&config, RoomConfig::default(), MemoryRoomStorage::default());
    let mut ana = Visitor::stranger(&site);
    assert_eq!(refusal(ana.ask_for_session("powder-day")), (401, "NOT_SIGNED_IN".into()));
    ana.cookie = "user=ana@example.test".into();
    ana.renew();
    assert_eq!(ana.finish(&ana.start("a"), 5).0, 200);
}

#[test]
fn one_address_has_only_so_many_requests() {
    let mut limits = AddressLimits::default();
    limits.shared_room.interval = Millis::seconds(600);
    limits.shared_room.burst = 2;
    let config = Config { address_limits: Some(limits), ..Config::default() };
    let (_runtime, site) = mount(&config, RoomConfig::default(), MemoryRoomStorage::default());
    let statuses = [(); 3].map(|()| Visitor::stranger(&site).ask_for_session("powder-day").0);
    assert_eq!(statuses, [200, 200, 503]);
}

#[test]
fn a_reader_that_stalls_skips_snapshots_and_a_socket_without_a_session_is_closed() {
    const SCORES: i64 = 40;
    // Snapshots so large that a few fill the kernel's buffers.
    let room_id = "x".repeat(50 << 10);
    let room = RoomConfig { room_id, snapshot_interval: Millis(1), ..RoomConfig::default() };
    let (runtime, site) = mount(&Config::default(), room, MemoryRoomStorage::default());
    let ana = Visitor::join(&site);
    let mut silent = ana.open();
    let mut stalled = ana.connect();
    let mut reader = ana.connect();
    for score in 1..=SCORES {
        ana.finish(&ana.start(&score.to_string()), score);
        reader.snapshot(|snapshot| scores(snapshot) == [score]);
    }
    let backlog = std::cell::Cell::new(0);
    stalled.find(|message| {
        backlog.set(backlog.get() + 1);
        scores(&message["snapshot"]) == [SCORES]
    });
    assert!(backlog.get() < SCORES / 2, "{backlog:?} snapshots were queued");

    assert_eq!(silent.find(|_| true), None);
    reader.send(json!({"type": "heartbeat"}));
    reader.snapshot(|snapshot| snapshot["activePlayers"] == 1);
    drop(runtime);
    reader.wait_until_closed();
}
