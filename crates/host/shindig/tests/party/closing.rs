//! RFC 6455's closing handshake and pings, byte by byte.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;
use shindig_harness::Server;

use crate::client::Member;
use crate::shared_room::visitor::Visitor;

const TEXT: u8 = 0x81;
const BINARY: u8 = 0x82;
const CLOSE: u8 = 0x88;
const PING: u8 = 0x89;
const PONG: u8 = 0x8a;

/// From a client, under a mask of zeros.
fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let length = match payload.len() {
        short @ ..126 => vec![0x80 | short as u8],
        long => [&[0xfe][..], &(long as u16).to_be_bytes()].concat(),
    };
    [&[first][..], &length, &[0; 4], payload].concat()
}

fn close(status: u16, reason: &[u8]) -> Vec<u8> {
    frame(CLOSE, &[&status.to_be_bytes(), reason].concat())
}

fn chat(seq: u32, text: &str) -> Vec<u8> {
    let message = json!({ "seq": seq, "command": { "type": "chat", "text": text } });
    frame(TEXT, message.to_string().as_bytes())
}

/// Gives nothing once the server has closed the connection.
fn next_frame(mut tcp: &TcpStream) -> Option<(u8, Vec<u8>)> {
    let mut head = [0; 2];
    if tcp.read(&mut head[..1]).unwrap() == 0 {
        return None;
    }
    tcp.read_exact(&mut head[1..]).unwrap();
    let mut length = usize::from(head[1]);
    if length == 126 {
        let mut long = [0; 2];
        tcp.read_exact(&mut long).unwrap();
        length = u16::from_be_bytes(long).into();
    }
    let mut payload = vec![0; length];
    tcp.read_exact(&mut payload).unwrap();
    Some((head[0], payload))
}

/// Sends `bytes` and reads to the end. Gives the status of the one Close, which must come last.
#[track_caller]
fn status_after(mut tcp: TcpStream, bytes: &[u8]) -> u16 {
    tcp.write_all(bytes).unwrap();
    let frames: Vec<_> = std::iter::from_fn(|| next_frame(&tcp)).collect();
    let ending: Vec<_> = frames.iter().skip_while(|(first, _)| *first != CLOSE).collect();
    let [(_, body)] = ending[..] else { panic!("from the first Close on: {ending:?}") };
    u16::from_be_bytes(*body.first_chunk().expect("a Close with a status"))
}

/// A socket from which nothing has been read.
fn knock(server: &Server, code: &str) -> TcpStream {
    let mut tcp = TcpStream::connect(server.address).unwrap();
    tcp.set_read_timeout(Some(shindig_harness::TIMEOUT)).unwrap();
    let request = format!(
        "GET /api/rooms/{code}/socket HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\n\
         Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    );
    tcp.write_all(request.as_bytes()).unwrap();
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        let mut byte = [0];
        tcp.read_exact(&mut byte).unwrap();
        head.extend(byte);
    }
    tcp
}

/// A member's socket, on which the welcome has been read.
fn join(server: &Server, code: &str) -> TcpStream {
    let mut tcp = knock(server, code);
    let hello = json!({ "hello": { "protocol": 1, "join": { "name": "Bo" } } });
    tcp.write_all(&frame(TEXT, hello.to_string().as_bytes())).unwrap();
    assert!(next_frame(&tcp).unwrap().1.starts_with(br#"{"welcome""#));
    tcp
}

/// A socket of the shared room, which has answered a ping.
fn visit(server: &Server) -> TcpStream {
    let mut tcp = Visitor::join(&server.url("")).open().0.into_inner();
    tcp.write_all(&frame(PING, b"")).unwrap();
    assert_eq!(next_frame(&tcp), Some((PONG, Vec::new())));
    tcp
}

#[test]
fn every_ending_gets_one_close_with_its_status_and_nothing_after() {
    let server = Server::start();
    let ping = frame(TEXT, br#"{"ping":1}"#);
    let unmasked = vec![TEXT, 1, b'x'];
    let mut cases = vec![
        ([ping.clone(), close(1000, b"")].concat(), 1000),
        ([close(1001, b"bye"), unmasked.clone()].concat(), 1001),
        ([close(3000, b""), close(4000, b""), frame(PING, b"")].concat(), 3000),
        (frame(CLOSE, b""), 1000),
        (frame(CLOSE, &[3]), 1002),
        (close(1000, &[0xff]), 1007),
        ([unmasked, close(1000, b"")].concat(), 1002),
        (frame(0x83, b""), 1002),
        (frame(BINARY, b"{}"), 1003),
        (frame(TEXT, &[0xff]), 1007),
        ([&[TEXT, 0xff][..], &[1; 12]].concat(), 1009),
        (ping.repeat(2000), 1008),
    ];
    cases.extend([1003, 1007, 1014, 4999].map(|status| (close(status, b""), status)));
    let reserved = [0, 999, 1004, 1005, 1006, 1015, 2999, 5000];
    cases.extend(reserved.map(|status| (close(status, b""), 1002)));
    for (case, (bytes, status)) in cases.into_iter().enumerate() {
        let member = join(&server, &server.create_room());
        assert_eq!(status_after(member, &bytes), status, "case {case}, in a party");
        assert_eq!(status_after(visit(&server), &bytes), status, "case {case}, in the shared room");
    }
}

#[test]
fn a_text_before_the_close_counts_and_one_after_it_does_not() {
    let server = Server::start();
    let mut ana = Member::join(&server, &server.create_room(), "Ana");
    let bytes = [chat(1, "before"), close(1000, b""), chat(2, "after")].concat();
    assert_eq!(status_after(join(&server, &ana.code), &bytes), 1000);
    let said = ana.sync().room["chat"].to_string();
    assert!(said.contains("before") && !said.contains("after"), "{said}");
}

#[test]
fn the_close_after_a_goodbye_says_what_kind_it_was() {
    let server = Server::start();
    let code = server.create_room();
    assert_eq!(status_after(knock(&server, "AAAAAA"), b""), 1008);
    assert_eq!(status_after(knock(&server, &code), &frame(TEXT, b"no hello")), 1008);
    let leave = frame(TEXT, br#"{"seq":1,"command":{"type":"leave"}}"#);
    assert_eq!(status_after(join(&server, &code), &leave), 1000);

    let code = server.create_room();
    let _crowd: Vec<_> = (0..400)
        .map(|_| {
            let mut tcp = knock(&server, &code);
            tcp.write_all(&frame(PING, b"")).unwrap();
            next_frame(&tcp).map(|_| tcp)
        })
        .collect();
    assert_eq!(status_after(knock(&server, &code), b""), 1013);
}

#[cfg(unix)]
#[test]
fn a_server_that_stops_says_that_it_is_going_away() {
    let mut server = Server::start();
    let sockets = [join(&server, &server.create_room()), visit(&server)];
    assert!(server.terminate().success());
    assert_eq!(sockets.map(|tcp| status_after(tcp, b"")), [1001; 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_client_that_pings_and_reads_nothing_is_owed_only_its_latest_pong() {
    let server = Server::start();
    let mut ana = Member::join(&server, &server.create_room(), "Ana");
    let mut tcp = join(&server, &ana.code);
    socket2::SockRef::from(&tcp).set_recv_buffer_size(16 << 10).unwrap();
    // As many bytes as may come at once, which is more than the sockets' buffers hold.
    let payloads: Vec<_> = (0..1950).map(|number| format!("{number:125}").into_bytes()).collect();
    for some in payloads.chunks(50) {
        let pings: Vec<_> = some.iter().flat_map(|payload| frame(PING, payload)).collect();
        tcp.write_all(&pings).unwrap();
        ana.sync();
    }
    let pongs = std::iter::from_fn(|| next_frame(&tcp)).filter(|(first, _)| *first == PONG);
    let before_the_last = { pongs }.position(|(_, payload)| Some(&payload) == payloads.last());
    assert!(before_the_last.unwrap() < payloads.len() - 1, "every pong was kept for it");
}
