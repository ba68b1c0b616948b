//! Any node serves any player.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;
use shindig_harness::{Process, Scratch, eventually, shindig};

use super::{duellists, nodes, owner, spread_over};
use crate::client::Member;
use crate::history::{end_match, get};
use crate::shared_room::visitor::{Visitor, scores};

#[test]
#[ignore = "needs PostgreSQL"]
fn a_party_a_duel_and_the_shared_room_are_played_through_any_node_on_postgres() {
    let scratch = Scratch::postgres();
    let [a, b, c] = nodes([&*scratch.database; 3], &[]);
    let [mut ana, mut bo, _cy] = spread_over([&b, &c, &a], "pixel-pushers");
    assert_eq!(owner(&scratch, &ana.code), 2);
    bo.wait("a frame", |bo| bo.frames > 0);
    bo.command(json!({ "type": "chat", "text": "Hello" })).unwrap();
    let id = end_match(&mut ana);
    assert_eq!(get(&a, &bo.cookie, "matches").json()["matches"][0]["id"], id);

    let path = format!("/api/rooms/{}/packs/ranking-file", ana.code);
    let sheet = b"Name,Items\nSnacks,a;b;c;d;e\n";
    let upload = |cookie| c.request("PUT", &path, &[("cookie", cookie)], sheet).status;
    assert_eq!([upload(&bo.cookie), upload(&ana.cookie)], [403, 200]);
    let mut newer = bo.new_tab();
    newer.address = a.address;
    newer.connect().unwrap();
    assert_eq!(bo.closed(), Some("REPLACED"));
    let lost = Member::new(&c, "BBBBBB", json!({ "name": "Di" })).connect();
    assert_eq!(lost.unwrap_err().code, "ROOM_NOT_FOUND");

    let [first, _second] = duellists::in_a_round([&b, &c]);
    assert_eq!(owner(&scratch, &first.code), 1);

    let mut visitor = Visitor::join(&b.url(""));
    let mut socket = visitor.connect();
    let run = visitor.start("a run");
    visitor.site = c.url("");
    assert_eq!(visitor.finish(&run, 12).0, 200);
    socket.snapshot(|snapshot| scores(snapshot) == [12]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_player_cannot_pass_for_a_node_on_postgres() {
    let scratch = Scratch::postgres();
    let [node] = nodes([&*scratch.database], &[]);
    let room = format!("/api/node/rooms/{}", node.create_room());
    let forged = [("shindig-relay", "0000,203.0.113.9,")];
    let asked = [("GET", &*room), ("GET", "/api/node/roll/1"), ("POST", "/api/node/eviction")];
    for (method, path) in asked {
        assert_eq!(node.request(method, path, &[], b"").status, 403);
        assert_eq!(node.request(method, path, &forged, b"").status, 421);
    }
    assert_eq!(node.request("POST", "/api/rooms", &forged, b"").status, 421);
    node.create_room();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_full_node_has_another_make_the_room_on_postgres() {
    let scratch = Scratch::postgres();
    let [full] = nodes([&*scratch.database], &["--max-rooms", "1"]);
    let create = || full.request("POST", "/api/rooms", &[], b"").json();
    eventually("a refusal", || (create()["code"] == "SERVER_FULL").then_some(()));
    let [_other] = nodes([&*scratch.database], &[]);
    let code = eventually("a room", || {
        create()["code"].as_str().filter(|it| it.len() == 6).map(String::from)
    });
    assert_eq!(owner(&scratch, &code), 2);
    Member::join(&full, &code, "Ana");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_fetches_the_files_of_another_version_from_one_that_has_them_on_postgres() {
    let scratch = Scratch::postgres();
    let [_other_version] = nodes([&*scratch.database], &["--dev"]);
    let [node] = nodes([&*scratch.database], &[]);
    let status = |path| node.request("GET", path, &[], b"").status;
    assert_eq!(["/assets/dev/ui/dom.js", "/assets/old/ui/dom.js"].map(status), [200, 404]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_that_is_stopping_goes_on_relaying_a_round_until_it_ends_on_postgres() {
    let scratch = Scratch::postgres();
    let [a, mut b] = nodes([&*scratch.database; 2], &[]);
    let mut players = duellists::in_a_round([&a, &b]);
    b.signal("TERM");
    let meanwhile = || {
        let status = |path| b.request("GET", path, &[], b"").status;
        eventually("it to drain", || (status("/healthz") == 503).then_some(()));
        assert_eq!(status("/livez"), 200);
        let newcomer = Member::join(&b, &b.create_room(), "Di");
        assert_eq!(owner(&scratch, &newcomer.code), 1);
        std::thread::sleep(Duration::from_secs(2));
        newcomer
    };
    let mut newcomer = duellists::play_on(&mut players, meanwhile);
    let [direct, relayed] = &mut players;
    direct.send("command", json!({ "type": "leave" }));
    relayed.wait("the result", |me| me.room["results"][0]["reason"] == "PLAYER_LEFT");
    assert_eq!(newcomer.closed(), None, "a lobby does not keep the node");
    assert!(b.exit_status().success());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_that_is_stopping_does_not_cost_a_partys_relayed_racer_their_pause_on_postgres() {
    let scratch = Scratch::postgres();
    let [a, mut b] = nodes([&*scratch.database; 2], &[]);
    let mut members = spread_over([&a, &b, &a], "token-race");
    b.signal("TERM");
    duellists::play_on(&mut members, || std::thread::sleep(Duration::from_secs(2)));
    end_match(&mut members[0]);
    assert!(b.exit_status().success());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_address_that_has_guessed_codes_on_one_node_cannot_join_a_room_on_another_on_postgres() {
    let scratch = Scratch::postgres();
    let [a, b] = nodes([&*scratch.database; 2], &[]);
    let code = a.create_room();
    let mut ana = Member::join(&b, &code, "Ana");
    let refusal =
        |code| Member::new(&b, code, json!({ "name": "Bo" })).connect().err().map(|it| it.code);
    // A guess is earned back each second, which may fall between these two.
    eventually("the guesser to be turned away", || {
        std::thread::scope(|scope| (0..20).for_each(|_| drop(scope.spawn(|| refusal("BBBBBB")))));
        (refusal("BBBBBB")? == "RATE_LIMITED" && refusal(&code)? == "RATE_LIMITED").then_some(())
    });
    ana.connect().unwrap();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_may_not_have_the_address_of_one_that_is_running_on_postgres() {
    let scratch = Scratch::postgres();
    let [node] = nodes([&*scratch.database], &[]);
    let mut twin = shindig();
    twin.args(["serve", "--listen", "127.0.0.1:0", "--database", &scratch.database]);
    twin.args(["--advertise", &node.url("/")]).stderr(Stdio::piped());
    let mut twin = Process::spawn(&mut twin);
    let mut log = BufReader::new(twin.child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let verdict = log.find(|line| line.contains("join")).unwrap();
    twin.kill();
    assert!(verdict.contains("each must advertise its own"), "{verdict}");
    node.create_room();
}
