use serde_json::json;
use shindig_harness::Server;
use tungstenite::Message;

use super::visitor::{Visitor, refusal, scores};

#[test]
fn a_run_travels_through_all_five_endpoints() {
    let server = Server::start();
    let ana = Visitor::join(&server.url(""));
    let run = ana.start("a");
    let mut socket = ana.connect();
    let mut other_tab = ana.connect();
    let mut watcher = Visitor::join(&server.url("")).connect();
    socket.send(json!({"type": "heartbeat"}));
    other_tab.send(json!({"type": "heartbeat"}));
    other_tab.send(ana.batch(&run, "1", "x"));
    assert_eq!(other_tab.find(|reply| reply["batchId"] == "1").unwrap()["counted"], 1);
    assert_eq!(ana.post("pickups", ana.batch(&run, "1", "x")).1["counted"], 0);
    assert_eq!(ana.post("pickups", ana.batch(&run, "2", "y")).1["counted"], 1);
    assert_eq!(ana.finish(&run, 40).1["type"], "submitted");

    let shown = watcher.snapshot(|snapshot| scores(snapshot) == [40]);
    assert_eq!((&shown["progress"], &shown["activePlayers"]), (&json!(6), &json!(1)));
    assert_eq!(shown["roomId"], "boulder-live-v1");
}

#[test]
fn bad_requests_get_a_status_and_a_code() {
    let server = Server::start();
    let ana = Visitor::join(&server.url(""));
    let bo = Visitor::join(&server.url(""));
    let run = ana.start("a");
    let start = |id: &str, seed: u64| {
        ana.post(
            "runs/start",
            json!({"type": "start", "session": ana.session, "runId": id, "seed": seed}),
        )
    };
    for (reply, status, code) in [
        (ana.ask_for_session("pong"), 400, "UNKNOWN_GAME"),
        (start("b", 1 << 32), 400, "BAD_REQUEST"),
        (start(&"b".repeat(65 << 10), 1), 400, "BAD_REQUEST"),
        (ana.finish(&run, -1), 400, "BAD_REQUEST"),
        (ana.finish(&run, 1 << 40), 400, "BAD_SCORE"),
        (ana.finish(&json!("00"), 1), 404, "UNKNOWN_RUN"),
        (bo.finish(&run, 1), 403, "NOT_YOUR_RUN"),
        (bo.post("pickups", ana.batch(&run, "1", "x")), 403, "WRONG_PLAYER"),
    ] {
        assert_eq!(refusal(reply), (status, code.into()));
    }
    let foreign = [("origin", "http://elsewhere.test")];
    assert_eq!(server.request("POST", "/api/room/session", &foreign, b"{}").status, 403);
    assert_eq!(server.request("GET", "/api/room/ws", &[], b"").json()["code"], "BAD_REQUEST");
    assert_eq!(ana.finish(&run, 1).0, 200);
}

#[test]
fn one_cookie_serves_parties_and_the_room_and_other_routes_set_none() {
    let server = Server::start();
    let party = server.request("POST", "/api/rooms", &[], b"");
    let cookie = party.headers["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite"));
    let headers = [("cookie", cookie.split(';').next().unwrap())];
    let ask = br#"{"protocolVersion":1,"type":"session","gameId":"powder-day","rulesVersion":"1"}"#;
    let [first, again] =
        [(); 2].map(|()| server.request("POST", "/api/room/session", &headers, ask));
    assert_eq!((first.status, &first.headers["set-cookie"]), (200, &party.headers["set-cookie"]));
    assert_eq!(first.json()["playerTag"], again.json()["playerTag"]);

    for (path, status) in [
        ("/healthz", 200),
        ("/api/room/other", 404),
        ("/shared/room-client.js", 200),
        ("/shared/room-client.d.ts", 200),
    ] {
        let reply = server.request("GET", path, &[], b"");
        assert_eq!((reply.status, reply.headers.get("set-cookie")), (status, None), "{path}");
    }
}

#[test]
fn invented_rules_versions_keep_no_real_score_off_the_boards() {
    let server = Server::start();
    let play = |visitor: &mut Visitor, version: &str, score| {
        let ask = json!({"type": "session", "gameId": "powder-day", "rulesVersion": version});
        visitor.session = visitor.post("session", ask).1["session"].take();
        visitor.finish(&visitor.start(version), score)
    };
    let [mut ana, mut vandal] = [(); 2].map(|()| Visitor::stranger(&server.url("")));
    for version in ["a", "b", "c", "d", "e", "f", "g", "h"] {
        assert_eq!(play(&mut vandal, version, 1).0, 200);
    }
    assert_eq!(play(&mut ana, "real", 40).0, 200);
    let mut socket = ana.connect();
    socket.snapshot(|snapshot| snapshot["leaderboards"].to_string().contains("real"));
    assert_eq!(refusal(play(&mut vandal, "i", 1)), (429, "TOO_MANY_BOARDS".into()));
}

#[test]
fn a_socket_that_floods_or_sends_bytes_is_closed_and_others_are_not() {
    let server = Server::start();
    let ana = Visitor::join(&server.url(""));
    let mut calm = ana.connect();
    let mut flood = ana.connect();
    let mut bytes = ana.connect();
    (0..20_000).for_each(|_| flood.send(json!({"type": "heartbeat"})));
    flood.wait_until_closed();
    bytes.0.send(Message::binary(vec![1])).unwrap();
    assert!(bytes.find(|reply| reply["code"] == "BAD_REQUEST").is_some());
    bytes.wait_until_closed();
    ana.finish(&ana.start("a"), 5);
    calm.snapshot(|snapshot| scores(snapshot) == [5]);
}
