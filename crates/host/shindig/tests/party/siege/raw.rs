//! Requests that no HTTP library would send.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use shindig_harness::TIMEOUT;

use crate::client::Member;

const PACK_BYTES: usize = 2 << 20;

/// Connects, and writes as much of `bytes` as the server will take.
pub fn send(address: SocketAddr, bytes: &[u8]) -> io::Result<TcpStream> {
    let mut tcp = TcpStream::connect(address)?;
    tcp.set_write_timeout(Some(TIMEOUT))?;
    drop(tcp.write_all(bytes));
    Ok(tcp)
}

/// Sends `drip` five times a second until the server closes the connection. Gives all it said.
pub fn until_closed(mut tcp: &TcpStream, drip: &[u8]) -> String {
    let began = Instant::now();
    let mut heard = Vec::new();
    tcp.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    let mut buffer = [0; 4096];
    let mut dripped = began;
    loop {
        match tcp.read(&mut buffer) {
            Ok(length @ 1..) => heard.extend(&buffer[..length]),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Ok(0) | Err(_) => return String::from_utf8_lossy(&heard).into(),
        }
        if dripped.elapsed() >= Duration::from_millis(200) {
            drop(tcp.write_all(drip));
            dripped = Instant::now();
        }
        assert!(began.elapsed() < TIMEOUT, "the connection is still open");
    }
}

/// The status of the answer, after which the server must close the connection.
pub fn status(tcp: &TcpStream) -> String {
    until_closed(tcp, b"").split(' ').nth(1).unwrap_or_default().into()
}

/// The start of a text message of this length, from a client.
pub fn frame_header(length: u64) -> Vec<u8> {
    [&[0x81, 0xff][..], &length.to_be_bytes(), &[0; 4]].concat()
}

/// Uploads from a room's host.
pub struct Upload {
    address: SocketAddr,
    head: String,
}

impl Upload {
    pub fn by(Member { address, code, cookie, .. }: &Member) -> Self {
        let path = format!("/api/rooms/{code}/packs/ranking-file");
        let head = format!("PUT {path} HTTP/1.1\r\nConnection: close\r\nCookie: {cookie}\r\n");
        Self { address: *address, head }
    }

    /// Each `visitor` has an address of their own.
    pub fn begin(&self, visitor: u8, header: &str, body: &[u8]) -> io::Result<TcpStream> {
        let head = format!("{}X-Forwarded-For: 192.0.2.{visitor}\r\n{header}\r\n\r\n", self.head);
        send(self.address, &[head.as_bytes(), body].concat())
    }

    pub fn whole(&self, visitor: u8, body: &[u8]) -> TcpStream {
        self.begin(visitor, &format!("Content-Length: {}", body.len()), body).unwrap()
    }

    /// A pack of the largest size, but for its last byte.
    pub fn all_but_the_end(&self, visitor: u8) -> io::Result<TcpStream> {
        self.begin(visitor, &format!("Content-Length: {PACK_BYTES}"), &vec![0; PACK_BYTES - 1])
    }
}
