//! The primary moves, and storing goes on.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;
use shindig_client::RequestId;
use shindig_harness::{Options, Proxy, Server, eventually};
use shindig_server::{Batch, Storage};
use shindig_store::{Error, Store};

use super::instance::Instance;
use crate::client::Member;
use crate::history::{end_match, get, replay};
use crate::seats::in_a_match;

fn node(database: &str) -> Server {
    Server::start_with(Options { database: Some(database), ..Options::default() })
}

fn say(member: &mut Member, text: &str) -> RequestId {
    member.send("command", json!({ "type": "chat", "text": text }))
}

fn wait_for_storing(member: &mut Member, seq: RequestId, event: &str) {
    let began = Instant::now();
    member.answer(seq).unwrap();
    eprintln!("storing again {:.2?} after {event}", began.elapsed());
}

fn wait_for_renewals(primary: &Instance, nodes: usize) {
    let most = primary.ask("SELECT MAX(renewals) FROM shindig_nodes");
    primary.wait_until(&format!("COUNT(*) = {nodes} FROM shindig_nodes WHERE renewals > {most}"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_spell_on_a_stale_standby_is_only_an_outage() {
    let primary = Instance::primary();
    assert!(node(&primary.url).terminate().success());
    // It has the tables, but will never hear of the node or the match.
    let standby = primary.standby();
    standby.ask("SELECT pg_wal_replay_pause()");
    let proxy = Proxy::to(&primary.url);
    let server = node(&proxy.url);
    let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
    let path = format!("matches/{}", end_match(&mut ana));

    proxy.point_at(&standby.url);
    proxy.switch(true);
    let seq = say(&mut ana, "Anyone there?");
    let read_meanwhile = get(&server, &ana.cookie, &path).status;
    sleep(Duration::from_secs(3));
    proxy.point_at(&primary.url);

    wait_for_storing(&mut ana, seq, "the address came back");
    assert_eq!(read_meanwhile, 503);
    assert_eq!(get(&server, &ana.cookie, &path).status, 200);
    wait_for_renewals(&primary, 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nothing_is_left_unstored_by_a_promotion() {
    let mut primary = Instance::primary();
    let standby = primary.standby();
    let proxy = Proxy::to(&primary.url);
    let mut server = node(&proxy.url);
    let mut other = node(&proxy.url);
    let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
    let id = ana.room["match"]["id"].as_str().unwrap().to_owned();
    let seq = say(&mut ana, "Before");
    ana.answer(seq).unwrap();

    primary.stop();
    ana.send("command", json!({ "type": "endMatch" }));
    let seq = say(&mut ana, "During");
    standby.promote();
    proxy.point_at(&standby.url);
    wait_for_storing(&mut ana, seq, "the promotion");
    wait_for_renewals(&standby, 2);

    assert!(other.terminate().success());
    server.restart();
    ana.connect().unwrap();
    let chat = ana.room["chat"].to_string();
    assert!(chat.contains("Before") && chat.contains("During"), "{chat}");
    let journal = get(&server, &ana.cookie, &format!("matches/{id}/journal")).text;
    assert_eq!(replay(&journal).unwrap(), ana.room["last"]["results"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_primary_that_is_made_read_only_is_left_by_every_connection() {
    let primary = Instance::primary();
    let standby = primary.standby();
    let proxy = Proxy::to(&primary.url);
    let server = node(&proxy.url);
    let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");

    primary.make_read_only();
    let seq = say(&mut ana, "Anyone there?");
    assert_eq!(get(&server, &ana.cookie, "matches").json()["total"], 0);
    standby.catch_up_with(&primary);
    standby.promote();
    proxy.point_at(&standby.url);

    wait_for_storing(&mut ana, seq, "the switch from a read-only primary");
    end_match(&mut ana);
    for _ in 0..8 {
        assert_eq!(get(&server, &ana.cookie, "matches").json()["total"], 1);
    }
    wait_for_renewals(&standby, 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_lone_server_leaves_a_silent_primary_and_takes_its_lock_along() {
    let primary = Instance::primary();
    let standby = primary.standby();
    let proxy = Proxy::to(&primary.url);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let open = |url: &str| runtime.block_on(Store::open_exclusive(&url.parse().unwrap()));
    let store = open(&proxy.url).unwrap();
    let probe = || runtime.block_on(store.commit(&Batch::default()));
    runtime.block_on(store.rooms()).unwrap();
    probe().unwrap();

    standby.catch_up_with(&primary);
    standby.promote();
    proxy.silence();
    proxy.point_at(&standby.url);
    let began = Instant::now();
    eventually("a commit", || probe().ok());
    eprintln!("storing again {:.2?} after the primary fell silent", began.elapsed());
    standby.wait_until("EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory')");
    assert!(matches!(open(&standby.url), Err(Error::InUse)));

    standby.make_read_only();
    assert!(probe().unwrap_err().to_string().contains("read-only"));
    proxy.switch(false);
    probe().unwrap_err();
}
