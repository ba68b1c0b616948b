use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use axum::Router;
use serde_json::json;
use shindig_core::{Millis, Registry};
use shindig_harness::{Scratch, eventually};
use shindig_server::shared_room::{self, MemoryRoomStorage, RoomConfig};
use shindig_server::{AddressLimits, Config, Server, Storage};
use shindig_store::Store;
use tokio::runtime::Runtime;

use super::visitor::{Visitor, refusal, scores};
use crate::faulty::Faulty;

/// Serves routes under a prefix, until the runtime is dropped.
fn serve(routes: impl Future<Output = Router>) -> (Runtime, String) {
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let runtime = runtime.unwrap();
    let site = runtime.block_on(async {
        let app = Router::new().nest("/arcade", routes.await);
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let site = format!("http://{}/arcade", listener.local_addr().unwrap());
        let app = app.into_make_service_with_connect_info::<SocketAddr>();
        tokio::spawn(axum::serve(listener, app).into_future());
        site
    });
    (runtime, site)
}

/// The room alone.
fn mount(config: &Config, room: RoomConfig) -> (Runtime, String) {
    serve(async { shared_room::router(config, room, MemoryRoomStorage::default()).unwrap() })
}

#[test]
fn a_finish_waits_for_storage_while_play_goes_on() {
    let storage = Arc::new(Faulty::default());
    let (runtime, site) = serve(async {
        let config = Config { storage: storage.clone(), ..Config::default() };
        let server = Server::start(Registry::new(), config).await.unwrap();
        server.shared_room(RoomConfig::default()).unwrap()
    });
    let ana = Visitor::join(&site);
    let run = ana.start("a");
    let mut socket = ana.connect();
    storage.is_down.store(true, SeqCst);
    let finish = thread::spawn({
        let ana = ana.clone();
        let run = run.clone();
        move || ana.finish(&run, 8)
    });
    eventually("a failed write", || storage.has_failed.load(SeqCst).then_some(()));
    socket.send(ana.batch(&ana.start("b"), "1", "x"));
    assert!(scores(&socket.snapshot(|snapshot| snapshot["progress"] == 3)).is_empty());
    assert_eq!(refusal(finish.join().unwrap()), (503, "UNAVAILABLE".into()));

    storage.is_down.store(false, SeqCst);
    assert_eq!(ana.finish(&run, 8).1["type"], "submitted");
    let saved = runtime.block_on(storage.take_singleton("shared-room")).unwrap();
    assert_eq!(saved.unwrap().log.len(), 1);
}

#[test]
fn two_processes_on_one_database_lose_no_acknowledged_score() {
    let scratch = Scratch::sqlite();
    let start = || {
        serve(async {
            let store = Store::open(&scratch.database.parse().unwrap()).await.unwrap();
            shared_room::router(&Config::default(), RoomConfig::default(), store).unwrap()
        })
    };
    let (first, here) = start();
    let (_second, there) = start();
    let mut ana = Visitor::join(&here);
    let late = ana.start("late");
    let mut socket = ana.connect();
    let mut bo = Visitor::stranger(&there);
    assert_eq!(refusal(bo.ask_for_session("powder-day")), (503, "UNAVAILABLE".into()));
    assert_eq!(ana.finish(&ana.start("early"), 1).0, 200);
    let before = socket.snapshot(|snapshot| scores(snapshot) == [1]);

    drop(first);
    socket.wait_until_closed();
    eventually("the room to open", || (bo.ask_for_session("powder-day").0 == 200).then_some(()));
    bo.renew();
    assert_eq!(bo.finish(&bo.start("a"), 2).0, 200);
    ana.site = there;
    ana.renew();
    let after = ana.connect().snapshot(|snapshot| scores(snapshot) == [2, 1]);
    assert!(after["version"].as_u64() > before["version"].as_u64());
    assert_eq!(ana.finish(&late, 3).0, 200);
}

#[test]
fn a_host_may_say_who_the_players_are() {
    let authenticate = |request: &axum::http::request::Parts| {
        Some(request.headers["cookie"].to_str().ok()?.strip_prefix("user=")?.into())
    };
    let config = Config { authenticate: Some(Arc::new(authenticate)), ..Config::default() };
    let (_runtime, site) = mount(&config, RoomConfig::default());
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
    let (_runtime, site) = mount(&config, RoomConfig::default());
    let statuses = [(); 3].map(|()| Visitor::stranger(&site).ask_for_session("powder-day").0);
    assert_eq!(statuses, [200, 200, 503]);
}

#[test]
fn a_reader_that_stalls_skips_snapshots_and_a_socket_without_a_session_is_closed() {
    const SCORES: i64 = 40;
    // Snapshots so large that a few fill the kernel's buffers.
    let room_id = "x".repeat(50 << 10);
    let room = RoomConfig { room_id, snapshot_interval: Millis(1), ..RoomConfig::default() };
    let (runtime, site) = mount(&Config::default(), room);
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
