//! Clients that stall, vanish, overstep or come from the wrong place.

use serde_json::json;
use shindig_harness::{Options, Server, eventually};
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use crate::client::Member;
use crate::seats::in_a_match;

#[test]
fn a_client_that_stops_reading_gets_no_backlog_and_holds_nobody_up() {
    let server = Server::start();
    let [mut ana, mut bo, mut stalled] = in_a_match(&server, "pixel-pushers");
    let mut others = ["Di", "Ed", "Flo"].map(|name| Member::join(&server, &ana.code, name));
    // Half a megabyte in all, which is more than the sockets' buffers hold.
    let chat = json!({ "type": "chat", "text": "👨‍👩‍👧‍👦".repeat(200) });
    let before = stalled.sync().messages;
    // Nobody waits for storage, so the stall is far shorter than the server's limit on one.
    for _ in 0..20 {
        for member in others.iter_mut().chain([&mut ana, &mut bo]) {
            member.send("command", chat.clone());
            member.sync();
        }
    }
    let frames = bo.sync().frames;
    bo.wait("more frames", |bo| bo.frames > frames + 2);
    assert!(bo.room["chat"]["99"].is_object(), "some of the chat was refused");

    // Waiting fails if the socket closes.
    stalled.wait("the present", |me| me.room["chat"] == bo.room["chat"]);
    assert!(stalled.messages - before < 100, "it was sent every one of the 100 changes");
    let frames = stalled.sync().frames;
    stalled.wait("frames again", |me| me.frames > frames + 2);
}

#[cfg(target_os = "linux")]
#[test]
fn abandoned_joins_leave_no_socket_or_member_behind() {
    let server = Server::start();
    let mut ana = Member::join(&server, &server.create_room(), "Ana");
    let files = || std::fs::read_dir(format!("/proc/{}/fd", server.pid())).unwrap().count();
    let before = files();
    for visit in 0..200 {
        let mut visitor = match visit % 4 {
            1 => Member::new(&server, &ana.code, json!({})),
            2 => Member::new(&server, &ana.code, json!({ "role": "screen" })),
            _ => Member::new(&server, &ana.code, json!({ "name": "Bo" })),
        };
        match visit % 4 {
            0 => _ = visitor.open(),
            1 => assert_eq!(visitor.connect().unwrap_err().code, "NAME_NEEDED"),
            2 => visitor.connect().unwrap(),
            _ => {
                visitor.connect().unwrap();
                visitor.send("command", json!({ "type": "leave" }));
                assert_eq!(visitor.closed(), Some("LEFT"));
                ana.sync();
            }
        }
    }
    // The database may have opened a few files of its own.
    eventually("the sockets to close", || (files() < before + 20).then_some(()));
    assert_eq!(ana.sync().room["members"].as_array().unwrap().len(), 1);
}

#[test]
fn a_page_from_another_site_can_neither_make_a_room_nor_open_a_socket() {
    let server = Server::start();
    let url = format!("ws://{}/api/rooms/{}/socket", server.address, server.create_room());
    let look_alike = format!("http://{}.example", server.address);
    for (origin, status) in [(&*server.url(""), 200), (&look_alike, 403), ("null", 403)] {
        assert_eq!(server.request("POST", "/api/rooms", &[("origin", origin)], b"").status, status);
        let mut request = url.as_str().into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        match tungstenite::connect(request) {
            Err(tungstenite::Error::Http(reply)) => assert_eq!(reply.status(), status),
            opened => assert!(opened.is_ok() && status == 200),
        }
    }
}

#[test]
fn a_guests_cookie_is_hidden_from_scripts_and_works_on_plain_http() {
    let server = Server::start();
    let reply = server.request("POST", "/api/rooms", &[], b"");
    let cookie = reply.headers["set-cookie"].to_str().unwrap();
    assert!(
        cookie.contains("HttpOnly")
            && cookie.contains("SameSite=Lax")
            && !cookie.contains("Secure")
    );
    let again =
        server.request("POST", "/api/rooms", &[("cookie", cookie.split(';').next().unwrap())], b"");
    assert!(!again.headers.contains_key("set-cookie"));
}

#[test]
fn a_greeting_gives_a_cookie_or_renews_it_and_is_never_cached() {
    let server = Server::start();
    let first = server.request("GET", "/api/guest", &[], b"");
    assert_eq!(first.status, 204);
    let cookie = first.headers["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("Max-Age=34560000"));
    let held = [("cookie", cookie.split(';').next().unwrap())];
    let again = server.request("GET", "/api/guest", &held, b"");
    assert_eq!(again.headers["set-cookie"], cookie);
    assert!([&first, &again].iter().all(|reply| reply.headers["cache-control"] == "no-store"));
    for path in ["/", "/api/games"] {
        assert_eq!(server.request("GET", path, &[], b"").headers.get("set-cookie"), None);
    }
}

#[test]
fn an_oversized_or_binary_message_closes_that_socket_alone() {
    let server = Server::start();
    let [mut ana, mut bo, _cy] = in_a_match(&server, "ranking-file");
    let cases = [
        (Message::text(" ".repeat(16_385)), "MESSAGE_TOO_LARGE"),
        (Message::binary(&b"{}"[..]), "MALFORMED_MESSAGE"),
    ];
    for (message, code) in cases {
        bo.send_raw(message);
        assert_eq!(bo.closed(), Some(code));
        bo.connect().unwrap();
        assert_eq!((&bo.you["seat"], &ana.sync().room["phase"]), (&json!(1), &json!("PLAYING")));
    }
}

#[test]
fn deeply_nested_json_is_refused_wherever_it_is_put() {
    let server = Server::start();
    let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
    let nest = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let cases = [
        (format!(r#""command":{{"type":"skip","x":{}}}"#, nest(8000)), "INVALID_COMMAND"),
        (format!(r#""input":{{"x":{}}}"#, nest(2000)), "INVALID_INPUT"),
        (format!(r#""input":{}"#, nest(8000)), "INPUT_TOO_LARGE"),
    ];
    for ((field, code), seq) in cases.into_iter().zip(100..) {
        let refusal = ana.refusal_of(format!(r#"{{"seq":{seq},{field}}}"#));
        assert_eq!((refusal.seq, &*refusal.rejection.code), (Some(seq), code));
    }
    let refusal = ana.refusal_of("[".repeat(16_000));
    assert_eq!((refusal.seq, &*refusal.rejection.code), (None, "MALFORMED_MESSAGE"));
    ana.open();
    ana.send_raw(format!(r#"{{"hello":{{"protocol":1,"join":{{"name":{}}}}}}}"#, nest(8000)));
    assert_eq!(ana.closed(), Some("INVALID_JOIN"));
}

#[test]
fn an_address_may_make_only_so_many_rooms_unless_the_limits_are_lifted() {
    let refused_at = |args, tries| {
        let server = Server::start_with(Options { args, ..Options::default() });
        (0..tries).position(|_| server.request("POST", "/api/rooms", &[], b"").status == 429)
    };
    let limit = refused_at(&[], 1000).unwrap();
    assert!(limit >= 120);
    assert_eq!(refused_at(&["--no-address-limits"], limit + 50), None);
}

#[test]
fn behind_a_proxy_each_visitor_has_their_own_limit_and_cannot_claim_anothers() {
    for (args, others_get) in [(&["--proxies", "1"][..], 200), (&[], 429)] {
        let server = Server::start_with(Options { args, ..Options::default() });
        let create = |hops: &str| {
            server.request("POST", "/api/rooms", &[("x-forwarded-for", hops)], b"").status
        };
        let is_refused = |claim| create(&format!("198.51.100.{claim}, 192.0.2.1")) == 429;
        assert!((0..=255).any(is_refused));
        // A few tokens may have come back, but not this many.
        assert_eq!(["192.0.2.2"; 30].map(create).into_iter().max(), Some(others_get));
    }
}

#[test]
fn an_address_that_guesses_codes_is_stopped_but_its_members_can_come_back() {
    let server = Server::start();
    let mut ana = Member::join(&server, &server.create_room(), "Ana");
    let knock = |code: &str| {
        let joined = Member::new(&server, code, json!({ "role": "screen" })).connect();
        joined.err().map(|why| why.code).unwrap_or_default()
    };
    assert_eq!([knock("AAAAAA"), knock("nope")], ["ROOM_NOT_FOUND", "INVALID_CODE"]);
    let guesses = (1..2000).find(|_| knock("AAAAAA") == "RATE_LIMITED").unwrap();
    assert!(guesses >= 240);
    // A token comes back each second, and the wrong guess spends it.
    eventually("a right guess to be refused", || {
        (knock("AAAAAA") == knock(&ana.code)).then_some(())
    });
    assert_eq!(ana.connect(), Ok(()));
}

#[test]
fn every_page_names_the_modules_that_it_will_need() {
    let server = Server::start();
    for page in ["/", "/history", "/leaderboards", "/duel", "/board", "/flappy-buffalo"] {
        assert!(server.request("GET", page, &[], b"").text.contains("modulepreload"), "{page}");
    }
}
