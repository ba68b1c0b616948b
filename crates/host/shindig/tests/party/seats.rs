//! Seats that outlive their sockets.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use shindig_harness::Server;

use crate::client::Member;

/// Ana, who is the host, Bo and Cy in a new room.
pub fn party(server: &Server) -> [Member; 3] {
    let code = server.create_room();
    ["Ana", "Bo", "Cy"].map(|name| Member::join(server, &code, name))
}

pub fn in_a_match(server: &Server, game: &str) -> [Member; 3] {
    let mut players = party(server);
    players[0].start_match(game, json!({}));
    players
}

#[test]
fn what_was_sent_while_offline_applies_once_after_a_reconnect() {
    let server = Server::start();
    let [mut ana, mut bo, _cy] = in_a_match(&server, "ranking-file");
    assert_eq!(bo.sync().you["seat"], 1);

    bo.socket = None;
    ana.wait("Bo drop", |ana| ana.room["members"][1]["connected"] == false);
    let seq = bo.send("command", json!({ "type": "chat", "text": "back soon" }));
    bo.connect().unwrap();
    bo.connect().unwrap();
    assert_eq!(bo.answer(seq), Ok(()));
    assert_eq!(bo.you["seat"], 1);
    assert_eq!(ana.sync().room["chat"], json!({ "0": { "from": "Bo", "text": "back soon" } }));
}

#[test]
fn a_server_that_is_stopped_closes_its_sockets_and_can_start_again_on_its_port() {
    let mut server = Server::start();
    let mut ana = Member::join(&server, &server.create_room(), "Ana");
    server.terminate();
    ana.closed();
    server.restart();
    assert_eq!(Member::join(&server, &server.create_room(), "Bo").room["host"], 1);
}

#[test]
fn a_reconnect_that_beats_the_drop_is_let_in_and_the_old_sockets_late_close_is_ignored() {
    let server = Server::start();
    let [mut ana, mut bo, _cy] = in_a_match(&server, "pixel-pushers");
    let half_open = bo.socket.take();
    bo.connect().unwrap();
    assert_eq!((bo.welcome.unwrap().epoch, &bo.you["seat"]), (2, &json!(1)));
    drop(half_open);

    let start = bo.wait("a frame", |bo| bo.frames > 0).frame.values.clone();
    // It is sent again and again because steering is refused until the countdown is over.
    while bo.frame.values[6] == start[6] {
        bo.steer(json!({ "type": "PP_MOVE", "dx": 1, "dy": 0 }));
        let frames = bo.frames;
        bo.wait("the next frame", |bo| bo.frames > frames);
    }
    assert_eq!(ana.sync().room["members"][1]["connected"], true);
}

#[test]
fn of_two_tabs_the_newer_wins_and_the_older_says_why_and_stays_out() {
    let server = Server::start();
    let mut older = Member::join(&server, &server.create_room(), "Ana");
    let mut newer = older.new_tab();
    newer.connect().unwrap();
    assert_eq!(older.closed(), Some("REPLACED"));
    let messages = older.messages;
    assert_eq!(older.connect().unwrap_err().code, "REPLACED");
    assert_eq!(older.messages, messages + 1, "it is told nothing else");
    assert_eq!(newer.sync().room["members"][0]["name"], "Ana");
}

#[test]
fn two_answers_at_once_are_both_counted() {
    let server = Server::start();
    let mut players = in_a_match(&server, "ranking-file");
    let ranking = json!({ "type": "RF_SUBMIT_RANKING", "ranking": [1, 2, 3, 4, 5] });
    for player in &mut players {
        player.wait("the ranking", |player| player.view["phase"] == "RANKING");
    }
    let sent = players.each_mut().map(|player| player.send("input", ranking.clone()));
    for (player, seq) in players.iter_mut().zip(sent) {
        assert_eq!(player.answer(seq), Ok(()));
        player.wait("everyone counted", |player| player.view["phase"] != "RANKING");
        assert!(player.input(ranking.clone()).is_err());
        assert!(player.events.iter().any(|event| event["submitted"] == 3));
    }
}

#[test]
fn a_public_id_does_not_work_as_a_credential() {
    let server = Server::start();
    let [mut ana, mut bo, _cy] = in_a_match(&server, "identity-crisis");
    bo.socket = None;
    let room = ana.wait("Bo drop", |ana| ana.room["members"][1]["connected"] == false).room.clone();
    let mut seen = room["members"][1].clone();
    let match_id = room["match"]["id"].as_str().unwrap();
    (seen["member"], seen["seat"]) = (seen["id"].clone(), json!(1));
    for secret in ["2".into(), "Bo".into(), format!("{:064}", 2), match_id.repeat(2)] {
        let mut stranger = Member::new(&server, &ana.code, seen.clone());
        stranger.cookie = format!("shindig_guest={secret}");
        let mut hello: Value = stranger.open().parse().unwrap();
        hello["hello"]["resuming"] = json!(true);
        stranger.send_raw(hello.to_string());
        stranger.admission().unwrap();
        assert!(stranger.you["member"] != 2 && stranger.you["seat"].is_null());
    }
    bo.connect().unwrap();
    assert_eq!((&bo.you["member"], &bo.you["seat"]), (&json!(2), &json!(1)));
}

#[test]
fn randomness_does_not_repeat_from_one_match_or_server_to_the_next() {
    let mut ids = BTreeSet::new();
    let mut deals = BTreeSet::new();
    for server in [(); 2].map(|()| Server::start()) {
        for _ in 0..2 {
            let mut players = in_a_match(&server, "ranking-file");
            let views = players.each_mut().map(|player| player.sync().view.clone());
            ids.insert(players[0].room["match"]["id"].to_string());
            deals.insert(
                json!(views.map(|view| json!([view["category"], view["myRanking"]]))).to_string(),
            );
        }
    }
    assert_eq!((ids.len(), deals.len()), (4, 4));
    let seeds = [(); 8].map(|()| shindig_server::random_seed().0);
    assert!((0..32).all(|byte| seeds.iter().any(|seed| seed[byte] != seeds[0][byte])));
}
