//! Clients that hold on to a connection and get nowhere.

use std::io::Write;

use shindig_harness::{Server, eventually};
use socket2::SockRef;
use tungstenite::Message;

use super::raw::{self, Upload};
use crate::client::Member;

pub fn headers(server: &Server) {
    let tcp = raw::send(server.address, b"GET /healthz HTTP/1.1\r\nX-Slow: ").unwrap();
    assert_eq!(raw::until_closed(&tcp, b"x"), "");
}

pub fn upload(upload: &Upload) {
    let tcp = upload.begin(255, "Transfer-Encoding: chunked", b"").unwrap();
    let reply = raw::until_closed(&tcp, b"0");
    assert!(reply.starts_with("HTTP/1.1 408") && reply.contains("TIMED_OUT"), "{reply}");
}

pub fn message(member: Member) {
    let mut tcp = member.socket.as_ref().unwrap().get_ref();
    tcp.write_all(&raw::frame_header(16_000)).unwrap();
    assert!(raw::until_closed(tcp, b" ").contains(r#"{"bye":{"code":"TIMED_OUT""#));
}

/// It keeps talking, and asks for more answers than the sockets' buffers hold.
pub fn reader(mut member: Member) {
    let socket = member.socket.as_mut().unwrap();
    SockRef::from(socket.get_ref()).set_recv_buffer_size(4096).unwrap();
    let ping = Message::Ping(vec![0; 125].into());
    (0..1500).for_each(|_| socket.write(ping.clone()).unwrap());
    eventually("the reader to be dropped", || {
        let sent = socket.write(ping.clone()).and(socket.send(r#"{"ping":0}"#.into()));
        sent.err()
    });
}
