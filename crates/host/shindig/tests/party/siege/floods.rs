//! Clients that send too much, too deep or too often.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};

use serde_json::json;
use shindig_harness::{Server, eventually};
use socket2::{Domain, Socket, Type};
use tungstenite::Message;

use super::raw::{self, Upload};
use super::timed;
use crate::client::{Member, new_cookie};

const HTTP_CONNECTIONS: usize = 4096;

pub fn on_sockets(mut member: Member) {
    timed("an oversized message", || {
        member.socket.as_mut().unwrap().get_mut().write_all(&raw::frame_header(1 << 40)).unwrap();
        assert_eq!(member.closed(), Some("MESSAGE_TOO_LARGE"));
    });
    member.connect().unwrap();
    timed("a nested message", || {
        let nest = "[".repeat(8000) + &"]".repeat(8000);
        let message = format!(r#"{{"seq":1,"command":{{"type":"ready","x":{nest}}}}}"#);
        assert_eq!(member.refusal_of(message).rejection.code, "INVALID_COMMAND");
    });
    let ping = Message::text(r#"{"ping":0}"#);
    let noise = Message::Pong(vec![0; 125].into());
    for (what, message) in [("a flood of messages", ping), ("a flood of bytes", noise)] {
        timed(what, || assert_eq!(member.flood(&message), Some("FLOODING")));
        member.connect().unwrap();
    }
    timed("a flood of reconnects", || {
        assert_eq!(knock_until_refused(|| member.new_tab(), "REPLACED"), "FLOODING");
    });
    timed("a flood of newcomers", || {
        let newcomer = || Member::at(member.address, &member.code, new_cookie(), json!({}));
        assert_eq!(knock_until_refused(newcomer, "NAME_NEEDED"), "RATE_LIMITED");
    });
}

/// Gives the first goodbye that is not the `usual` one. They come many at a time, so that they
/// outrun an allowance however slow the machine is.
fn knock_until_refused(visitor: impl Fn() -> Member, usual: &str) -> String {
    eventually("a refusal", || {
        let mut crowd = [(); 50].map(|()| visitor());
        crowd.iter_mut().for_each(Member::dial);
        let goodbyes = crowd.iter_mut().filter_map(|one| one.admission().err());
        goodbyes.map(|bye| bye.code.into()).find(|code| code != usual)
    })
}

pub fn over_http(server: &Server, upload: &Upload) {
    let head = [&b"GET /healthz HTTP/1.1\r\nX-Large: "[..], &[b'x'; 400_000]].concat();
    timed("oversized headers", || {
        assert_eq!(raw::status(&raw::send(server.address, &head).unwrap()), "431");
    });
    timed("an oversized upload", || {
        let tcp = upload.begin(251, "Content-Length: 1000000000000", &vec![b' '; 3 << 20]);
        assert_eq!(raw::status(&tcp.unwrap()), "413");
    });
    timed("a nested upload", || {
        assert_eq!(raw::status(&upload.whole(252, &vec![b'['; 2 << 20])), "400");
    });
    timed("a sheet that swells", || {
        let rows = (0..60_000).map(|number| format!("{number},a;b;c\n"));
        let sheet = rows.fold("Name,Items\n".to_owned(), |sheet, row| sheet + &row);
        assert_eq!(raw::status(&upload.whole(250, sheet.as_bytes())), "413");
    });
    timed("a flood of uploads", || uploads(upload));
    timed("a flood of connections", || connections(server));
    let sheet = b"Name,Items\nSnacks,a;b;c;d;e\n";
    assert_eq!(raw::status(&upload.whole(253, sheet)), "200");
}

/// More than the cap allows, were they all held.
fn uploads(upload: &Upload) {
    let mut all: Vec<_> =
        (0..120).map(|visitor| upload.all_but_the_end(visitor).unwrap()).collect();
    let is_answered = |tcp: &mut TcpStream| tcp.peek(&mut [0]).is_ok();
    all.iter().for_each(|tcp| tcp.set_nonblocking(true).unwrap());
    eventually("all but 16 to be refused", || {
        for refused in all.extract_if(.., is_answered) {
            refused.set_nonblocking(false).unwrap();
            assert_eq!(raw::status(&refused), "503");
        }
        (all.len() <= 16).then_some(())
    });
    for mut tcp in all {
        drop((tcp.set_nonblocking(false), tcp.write_all(b" ")));
        assert!(["400", "503"].contains(&&*raw::status(&tcp)));
    }
}

/// They come from a second loopback address, and must not push out those of the first.
fn connections(server: &Server) {
    let open = |number: usize| {
        // A real request now and then, which also keeps this from outrunning the listener.
        if number.is_multiple_of(100) {
            assert_eq!(server.request("GET", "/healthz", &[], b"").status, 200);
        }
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 2], 0)).into()).unwrap();
        socket.connect(&server.address.into()).unwrap();
        socket.send(b"GET /").unwrap();
        TcpStream::from(socket)
    };
    let all: Vec<_> = (0..=HTTP_CONNECTIONS + 400).map(open).collect();
    let is_open = |tcp: &&TcpStream| {
        let peeked = tcp.set_nonblocking(true).and_then(|()| tcp.peek(&mut [0]));
        peeked.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
    };
    assert!(all.iter().filter(is_open).count() <= HTTP_CONNECTIONS + 100);
}
