//! Nodes that die, freeze or lose the database.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;
use shindig_harness::{Proxy, Scratch, Server};

use super::{duellists, nodes, owner, return_through, spread_over};
use crate::client::Member;
use crate::history::{end_match, get, replay};
use crate::shared_room::visitor::{Visitor, scores};

/// Everyone comes back to the same match, which ends and is stored once with its whole journal.
fn carry_on_through(node: &Server, members: &mut [Member; 3]) {
    let id = members[0].room["match"]["id"].clone();
    members.iter_mut().for_each(|member| return_through(node, member));
    let host = &mut members[0];
    host.wait("the match go on", |me| me.room["match"]["paused"].is_null());
    assert_eq!((&host.room["phase"], &host.room["match"]["id"]), (&json!("PLAYING"), &id));
    assert_eq!(get(node, &host.cookie, "matches").json()["total"], 0);
    let id = end_match(host);
    let journal = get(node, &host.cookie, &format!("matches/{id}/journal")).text;
    assert_eq!(replay(&journal).unwrap(), host.room["last"]["results"]);
    assert_eq!(get(node, &host.cookie, "matches").json()["total"], 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_killed_nodes_party_resumes_and_its_duel_is_interrupted_on_postgres() {
    let scratch = Scratch::postgres();
    let [mut a, b, c] = nodes([&*scratch.database; 3], &[]);
    let mut visitor = Visitor::join(&c.url(""));
    assert_eq!(visitor.finish(&visitor.start("before"), 5).0, 200);
    let mut members = spread_over([&a, &b, &c], "identity-crisis");
    members[1].command(json!({ "type": "chat", "text": "Still here" })).unwrap();
    let [mut duellist, _rival] = duellists::in_a_round([&b, &c]);
    let round = duellist.room["match"]["id"].clone();

    a.kill();
    members[1].closed();
    carry_on_through(&c, &mut members);
    assert_eq!(members[0].room["chat"]["0"]["text"], "Still here");
    return_through(&c, &mut duellist);
    let result = &duellist
        .wait("it recorded", |me| me.room["results"][0]["status"] == "recorded")
        .room["results"][0];
    assert_eq!((&result["id"], &result["reason"]), (&round, &json!("INTERRUPTED")));
    visitor.renew();
    visitor.connect().snapshot(|snapshot| scores(snapshot) == [5]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_that_was_frozen_past_its_lease_writes_nothing_on_postgres() {
    let scratch = Scratch::postgres();
    let [mut a, b] = nodes([&*scratch.database; 2], &[]);
    let mut members = spread_over([&a, &a, &b], "identity-crisis");
    a.signal("STOP");
    let frozen = Instant::now();
    // These are the first things that it finds when it wakes.
    let mut stale = members[0].socket.take().unwrap();
    for (seq, command) in
        [(90, json!({ "type": "chat", "text": "Stale" })), (91, json!({ "type": "endMatch" }))]
    {
        stale.send(json!({ "seq": seq, "command": command }).to_string().into()).unwrap();
    }
    members[2].closed();
    return_through(&b, &mut members[2]);
    eprintln!("a frozen node's room was back after {:.1?}", frozen.elapsed());

    a.signal("CONT");
    assert!(!a.exit_status().success());
    while let Ok(message) = stale.read() {
        assert!(!message.to_string().contains(r#""ack":9"#), "{message}");
    }
    // What is stored, and not only what the new owner has in memory.
    let mut b = b;
    b.restart();
    carry_on_through(&b, &mut members);
    assert!(!members[0].room["chat"].to_string().contains("Stale"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_outage_moves_no_room_and_ends_no_match_on_postgres() {
    let scratch = Scratch::postgres();
    let lines = [(); 2].map(|()| Proxy::to(&scratch.database));
    let [a, b] = nodes([&*lines[0].url, &*lines[1].url], &[]);
    let mut members = spread_over([&a, &b, &b], "identity-crisis");
    let play_for = |members: &mut [Member; 3], seconds| {
        for _ in 0..seconds {
            sleep(Duration::from_secs(1));
            members.iter_mut().for_each(|member| _ = member.sync());
        }
    };
    lines.iter().for_each(|line| line.switch(false));
    play_for(&mut members, 8);
    return_through(&b, &mut members[0]);
    assert_eq!(a.request("GET", "/healthz", &[], b"").status, 200);
    assert_eq!(a.request("POST", "/api/rooms", &[], b"").json()["code"], "UNAVAILABLE");

    // One finds the database again more than a lease before the other.
    lines[1].switch(true);
    play_for(&mut members, 8);
    lines[0].switch(true);
    carry_on_through(&b, &mut members);
    assert_eq!(owner(&scratch, &members[0].code), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_that_alone_has_lost_the_database_finds_out_and_stops_on_postgres() {
    let scratch = Scratch::postgres();
    let line = Proxy::to(&scratch.database);
    let [mut a, b] = nodes([&*line.url, &*scratch.database], &[]);
    let mut members = spread_over([&a, &a, &b], "identity-crisis");
    line.switch(false);
    assert!(!a.exit_status().success());
    carry_on_through(&b, &mut members);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_that_lost_the_database_is_stopped_by_one_that_it_never_met_on_postgres() {
    let scratch = Scratch::postgres();
    let line = Proxy::to(&scratch.database);
    let [mut a] = nodes([&*line.url], &[]);
    let mut members = spread_over([&a, &a, &a], "identity-crisis");
    line.switch(false);
    let [b] = nodes([&*scratch.database], &[]);
    assert!(!a.exit_status().success());
    carry_on_through(&b, &mut members);
}
