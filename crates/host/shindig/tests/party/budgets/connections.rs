//! Sockets, descriptors, and what is in a request's head.

use rlimit::Resource;

use super::*;
use crate::siege::raw;

/// Joins a room in one socket after another, and gives those that got in and the first refusal.
fn crowd(server: &Server, network: impl Fn(usize) -> String) -> (Vec<Member>, String) {
    let mut members = Vec::new();
    let mut code = String::new();
    for number in 0..2000 {
        let address = network(number);
        if number % 50 == 0 {
            code = Network(&address).open_room(server).json()["code"].as_str().unwrap().into();
        }
        let mut member = Network(&address).visitor(server, &code);
        match member.connect() {
            Ok(()) => members.push(member),
            Err(why) => return (members, why.code.into()),
        }
    }
    panic!("nobody was refused");
}

#[test]
fn sockets_leave_descriptors_for_health_checks_and_the_log_says_why_they_are_refused() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let options = Options { args: &["--proxies", "1"], ..Options::default() };
    let server = Server::start_logging_to(log.reopen().unwrap(), options);
    let open = std::fs::read_dir(format!("/proc/{}/fd", server.pid())).unwrap().count() as u64;
    let limit = open + 80;
    rlimit::prlimit(server.pid() as i32, Resource::NOFILE, Some((limit, limit)), None).unwrap();

    let (mut members, refusal) = crowd(&server, |number| format!("192.0.2.{}", number % 200));
    assert!(members.len() > 40 && refusal == "UNAVAILABLE", "{}: {refusal}", members.len());
    let _idle: Vec<_> = (0..100).map(|_| raw::send(server.address, b"GET /").unwrap()).collect();
    assert_eq!(server.request("GET", "/livez", &[], b"").status, 200);
    members[0].command(json!({ "type": "chat", "text": "still here" })).unwrap();
    assert!(std::fs::read_to_string(log.path()).unwrap().contains("limit on open files"));
}

#[test]
fn an_address_has_one_share_whichever_port_its_proxy_reports() {
    let server = behind_a_proxy(&[]);
    for (form, other) in
        [("192.0.2.1:PORT", "192.0.2.2:1"), ("[2001:db8::1]:PORT", "[2001:db8:1::]")]
    {
        let open = |port: u16| Network(&form.replace("PORT", &port.to_string())).open_room(&server);
        assert!((1..200).map(open).any(|reply| reply.status == 429));
        assert_eq!(Network(other).open_room(&server).status, 200);
    }
}

#[test]
fn a_head_may_take_32_kib_and_no_more() {
    let server = Server::start();
    for (bytes, status) in [(30_000, "200"), (33_000, "431"), (40_000, "431")] {
        let padding = "x".repeat(bytes);
        let head = format!("GET /livez HTTP/1.1\r\nConnection: close\r\nX-Pad: {padding}\r\n\r\n");
        assert_eq!(raw::status(&raw::send(server.address, head.as_bytes()).unwrap()), status);
    }
}

#[test]
fn a_wrong_websocket_version_is_told_the_right_one() {
    let server = Server::start();
    for path in [&format!("/api/rooms/{}/socket", server.create_room()), "/api/room/ws"] {
        let headers = [
            ("connection", "Upgrade"),
            ("upgrade", "websocket"),
            ("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="),
            ("sec-websocket-version", "8"),
        ];
        let reply = server.request("GET", path, &headers, b"");
        assert_refused(&reply, 426, "NOT_A_WEBSOCKET");
        assert_eq!(reply.headers["sec-websocket-version"], "13");
    }
}
