//! What a lone server does between SIGTERM and its exit.

use std::thread::sleep;
use std::time::Duration;

use serde_json::json;
use shindig_harness::{Options, Scratch, Server};

use crate::cluster::duellists::{in_a_round, play_on, seated};
use crate::seats::in_a_match;

#[test]
fn a_partys_race_is_not_waited_for_and_resumes_with_both_pauses_unspent() {
    for (signal, is_paused) in [("TERM", false), ("TERM", true), ("KILL", false)] {
        let mut server = Server::start();
        let [mut ana, mut bo, _cy] = in_a_match(&server, "token-race");
        let id = ana.room["match"]["id"].clone();
        ana.command(json!({ "type": "pause", "paused": is_paused })).unwrap();
        server.signal(signal);
        server.exit_status();

        server.restart();
        ana.connect().and(bo.connect()).unwrap();
        ana.sync();
        assert_eq!(ana.room["phase"], "PLAYING", "{signal}: {}", ana.room["last"]);
        assert_eq!(ana.room["match"]["id"], id);
        assert_eq!(ana.room["match"]["paused"], json!(is_paused.then_some("host")));
        for player in ana.view["players"].as_array().unwrap() {
            assert_eq!([&player["connected"], &player["hasPaused"]], [true, false]);
        }
    }
}

fn it_serves_until_a_duels_round_ends(scratch: Scratch) {
    let options = Options { database: Some(&scratch.database), ..Options::default() };
    let mut server = Server::start_with(options);
    let mut players = in_a_round([&server; 2]);
    server.signal("TERM");
    play_on(&mut players, || {
        // A server that did not wait for the round would be gone by then.
        sleep(Duration::from_secs(1));
        assert_eq!(server.request("GET", "/healthz", &[], b"").status, 200);
        let [mut first, mut second] = seated([&server; 2]);
        let ready = json!({ "type": "ready", "ready": true });
        first.command(ready.clone()).unwrap();
        assert_eq!(second.command(ready).unwrap_err().code, "UNAVAILABLE");
    });
    let _racers = play_on(&mut players, || in_a_match(&server, "token-race"));
    let [leaver, stayer] = &mut players;
    leaver.send("command", json!({ "type": "leave" }));
    stayer.wait("the result", |me| me.room["results"][0]["reason"] == "PLAYER_LEFT");
    assert!(server.exit_status().success());
}

#[test]
fn it_serves_until_a_duels_round_ends_on_sqlite() {
    it_serves_until_a_duels_round_ends(Scratch::sqlite());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn it_serves_until_a_duels_round_ends_on_postgres() {
    it_serves_until_a_duels_round_ends(Scratch::postgres());
}
