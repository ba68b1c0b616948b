//! Journals and replays.

use std::io::Read;
use std::net::TcpStream;

use serde_json::json;
use shindig_harness::{TIMEOUT, eventually};
use socket2::{Domain, Socket, Type};

use super::*;
use crate::history::end_match;

/// Sends a request on a connection that takes little of the answer until it is read.
pub fn ask(server: &Server, network: Network, cookie: &str, path: &str) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket.connect(&server.address.into()).unwrap();
    let headers = format!("Host: test\r\nX-Forwarded-For: {}\r\nCookie: {cookie}", network.0);
    socket.send(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
    socket.into()
}

fn status(mut tcp: &TcpStream) -> u16 {
    let mut start = *b"HTTP/1.1 000";
    tcp.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

/// The cookies of some players, and the path of their match, whose journal is 1.4 MB with its pack.
fn a_large_match<const N: usize>(server: &Server) -> ([String; N], String) {
    let mut host = RUDE.host(server);
    assert_eq!(RUDE.upload(server, &host, &pack_of_long_ids(3700)).status, 200);
    host.connect().unwrap();
    let players = [(); N].map(|()| Member::join(server, &host.code, "Bo"));
    host.start_match("identity-crisis", json!({}));
    let path = format!("/api/matches/{}", end_match(&mut host));
    (players.map(|player| player.cookie), path)
}

#[test]
fn downloads_that_nobody_reads_are_held_to_a_players_share_and_an_addresss() {
    let server = behind_a_proxy(&[("SHINDIG_MAX_MEMORY_MIB", "192")]);
    let ([first, second, third], path) = a_large_match(&server);
    let path = format!("{path}/journal");
    let hoard = |cookie: &str| {
        let asked = (0..12).map(|_| ask(&server, RUDE, cookie, &path));
        let answered = asked.map(|tcp| (status(&tcp), tcp));
        let (held, refused): (Vec<_>, Vec<_>) = answered.partition(|(status, _)| *status == 200);
        assert!(refused.iter().all(|(status, _)| *status == 429));
        held
    };
    let held = [hoard(&first), hoard(&second)];
    assert_eq!(held[0].len(), 8);
    assert!((1..8).contains(&held[1].len()), "{}", held[1].len());
    assert_eq!(POLITE.request(&server, "GET", &path, &third, b"").status, 200);

    drop(held);
    let download = || RUDE.request(&server, "GET", &path, &first, b"");
    eventually("the memory to come back", || (download().status == 200).then_some(()));
}

#[test]
fn a_flood_of_replays_is_refused_and_another_guest_gets_theirs() {
    let server = behind_a_proxy(&[]);
    let ([rude, polite], path) = a_large_match(&server);
    let path = format!("{path}/replay/audience");
    let flood: Vec<_> = (0..400).map(|_| ask(&server, RUDE, &rude, &path)).collect();
    assert_eq!(RUDE.request(&server, "GET", &path, &polite, b"").status, 200);
    let statuses: Vec<_> = flood.iter().map(status).collect();
    assert!(statuses.contains(&200));
    assert!(statuses.iter().filter(|&&status| status == 429).count() > 300);
}
