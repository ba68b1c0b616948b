//! WebSocket frames at the least cost: one system call to read, and one to write.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::net::TcpStream;

use anyhow::{Result, ensure};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::OpCode;

pub struct Socket {
    pub tcp: TcpStream,
    /// What has been read but is not yet a whole frame.
    partial: Vec<u8>,
}

impl Socket {
    pub fn new(tcp: TcpStream) -> io::Result<Self> {
        tcp.set_nodelay(true)?;
        Ok(Self { tcp, partial: Vec::new() })
    }

    /// Opens a blocking client socket to an `http://` address.
    pub fn connect(url: &str, path: &str) -> Result<Self> {
        Self::connect_with(url, path, "")
    }

    /// The same with more header lines, each ended.
    pub fn connect_with(url: &str, path: &str, headers: &str) -> Result<Self> {
        let host = url.trim_start_matches("http://");
        let mut socket = Self::new(TcpStream::connect(host)?)?;
        socket.tcp.set_read_timeout(Some(std::time::Duration::from_secs(20)))?;
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {}\r\n{headers}\r\n",
            tungstenite::handshake::client::generate_key()
        );
        socket.tcp.write_all(request.as_bytes())?;
        let mut buffer = [0; 1024];
        let length = socket.tcp.read(&mut buffer)?;
        let reply = &buffer[..length];
        let end = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n");
        let end = end.filter(|_| reply.starts_with(b"HTTP/1.1 101"));
        ensure!(end.is_some(), "no upgrade: {}", String::from_utf8_lossy(reply));
        socket.partial.extend(reply.iter().skip(end.unwrap_or_default() + 4));
        Ok(socket)
    }

    /// Blocks until a message passes `is_wanted`.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&[u8]) -> bool) -> Result<()> {
        let mut found = false;
        self.split(&mut |_, payload| found |= is_wanted(payload))?;
        while !found {
            let is_alive =
                self.read(&mut [0; 16 << 10], |_, payload| found |= is_wanted(payload))?;
            ensure!(is_alive, "the server went quiet");
        }
        Ok(())
    }

    /// Gives `each` the messages that have come, and returns whether there were any bytes.
    pub fn read(&mut self, buffer: &mut [u8], mut each: impl FnMut(OpCode, &[u8])) -> Result<bool> {
        loop {
            let length = match self.tcp.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
                read => read?,
            };
            ensure!(length > 0, "the other end closed the connection");
            self.partial.extend_from_slice(&buffer[..length]);
            self.split(&mut each)?;
            if length < buffer.len() {
                return Ok(true);
            }
        }
    }

    /// Sends a message as a client does, masked.
    pub fn send(&mut self, opcode: OpCode, payload: &[u8]) -> Result<()> {
        Ok(self.tcp.write_all(&frame(opcode, Some([7, 91, 200, 33]), payload)?)?)
    }

    fn split(&mut self, each: &mut impl FnMut(OpCode, &[u8])) -> Result<()> {
        let mut used = 0;
        loop {
            let mut rest = Cursor::new(&self.partial[used..]);
            let Some((header, length)) = FrameHeader::parse(&mut rest)? else { break };
            let start = used + rest.position() as usize;
            let Some(payload) = self.partial.get_mut(start..start + length as usize) else { break };
            apply(header.mask, payload);
            each(header.opcode, payload);
            used = start + payload.len();
        }
        self.partial.drain(..used);
        Ok(())
    }
}

pub fn frame(opcode: OpCode, mask: Option<[u8; 4]>, payload: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(payload.len() + 8);
    FrameHeader { opcode, mask, ..FrameHeader::default() }
        .format(payload.len() as u64, &mut bytes)?;
    let start = bytes.len();
    bytes.extend_from_slice(payload);
    apply(mask, &mut bytes[start..]);
    Ok(bytes)
}

fn apply(mask: Option<[u8; 4]>, payload: &mut [u8]) {
    let keys = mask.iter().flatten().cycle();
    payload.iter_mut().zip(keys).for_each(|(byte, key)| *byte ^= key);
}
