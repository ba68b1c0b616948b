//! Two accounts in a running round.

use std::time::Duration;

use serde_json::{Value, json};
use shindig_harness::{Server, shindig};

use crate::client::Member;

/// Each does everything through their own node.
pub fn in_a_round(nodes: [&Server; 2]) -> [Member; 2] {
    let mut players = seated(nodes);
    for player in &mut players {
        player.command(json!({ "type": "ready", "ready": true })).unwrap();
    }
    players[0].wait("the round", |me| me.room["phase"] == "PLAYING");
    players
}

/// Keeps a round going while `meanwhile` runs, since a duel soon drops whoever is silent.
pub fn play_on<T: Send>(players: &mut [Member], meanwhile: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let meanwhile = scope.spawn(meanwhile);
        while !meanwhile.is_finished() {
            for player in players.iter_mut() {
                assert_ne!(player.sync().view["phase"], "PAUSED");
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        meanwhile.join().unwrap()
    })
}

/// In a duel, and not yet ready.
pub fn seated(nodes: [&Server; 2]) -> [Member; 2] {
    let mut invitation = Value::Null;
    let mut players = nodes.map(|node| {
        let mut issue = shindig();
        issue.args(["admin", "duel", "issue"]).env("SHINDIG_DATABASE", &node.database);
        let issued = String::from_utf8(issue.output().unwrap().stdout).unwrap();
        let post = |path: &str, cookie: &str, body: Value| {
            let headers = [("cookie", cookie), ("content-type", "application/json")];
            let path = format!("/duel/api/{path}");
            let body = body.to_string();
            let reply = node.request("POST", &path, &headers, body.as_bytes());
            assert_eq!(reply.status, 200, "{reply:?}");
            reply
        };
        let signed_in = post("session", "", json!({ "key": issued.split_whitespace().last() }));
        let cookie = signed_in.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        let seated = match invitation.take() {
            Value::Null => post("rooms", cookie, json!({ "requestId": "1" })),
            invitation => post("seats", cookie, json!({ "invitation": invitation })),
        };
        let mut player = Member::new(node, seated.json()["room"].as_str().unwrap(), json!({}));
        player.cookie = cookie.into();
        player.prefix = "/duel";
        player.connect().unwrap();
        invitation = player.you["invitation"].clone();
        player
    });
    // A duel soon drops whoever is silent, and the first has been waiting for the second.
    players[0].connect().unwrap();
    players
}
