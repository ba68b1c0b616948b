//! Non-blocking WebSockets that cost one system call to read and one to write.

mod reading;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::net::Shutdown;

use mio::{Interest, Registry, Token, net::TcpStream};
use shindig_core::{Millis, Rejection};
use shindig_hub::{ConnectionId, Wire};

pub(crate) use self::reading::Incoming;
use self::reading::{READ_BUDGET_BYTES, Reader};
use crate::framing::{BINARY, CLOSE, TEXT, Unframer, frame};

/// Above the largest snapshot. A client this far behind is dropped.
const MAX_UNSENT_BYTES: usize = 4 << 20;
/// Sockets borrow their write buffers from this many spares, each kept at up to this size.
const SPARES: usize = 256;
const SPARE_BYTES: usize = 256;
/// Closing a socket with unread input resets it, which can destroy the goodbye in flight.
const LINGER: Millis = Millis::seconds(1);
const MAX_LINGERING: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Stalled,
    /// We have said goodbye.
    Dismissed,
    /// The other end has gone.
    Lost,
}

/// One cache line, since it has always to be fetched from memory.
#[repr(align(64))]
struct Socket {
    tcp: TcpStream,
    unframer: Unframer,
    unsent: Vec<u8>,
    budget: u32,
    /// When the oldest of its unread bytes came, and the newest.
    arrivals: [Millis; 2],
    is_waiting: bool,
    state: State,
    is_queued: bool,
}

/// What writing to a socket showed.
pub(crate) enum Change {
    Stalled(bool),
    Closed,
}

/// One shard's sockets, by connection.
pub(crate) struct Sockets {
    registry: Registry,
    reader: Reader,
    spares: Vec<Vec<u8>>,
    slots: Vec<Option<Socket>>,
    to_write: Vec<ConnectionId>,
    lingering: VecDeque<(Millis, TcpStream)>,
}

impl Sockets {
    pub fn new(registry: Registry, message_bytes: usize) -> Self {
        Self {
            registry,
            reader: Reader::new(message_bytes),
            spares: Vec::new(),
            slots: Vec::new(),
            to_write: Vec::new(),
            lingering: VecDeque::new(),
        }
    }

    pub fn insert(
        &mut self,
        now: Millis,
        id: ConnectionId,
        mut tcp: TcpStream,
        already_read: Vec<u8>,
    ) -> io::Result<()> {
        self.registry.register(&mut tcp, Token(id.0), Interest::READABLE)?;
        let socket = Socket {
            tcp,
            unframer: Unframer::starting_with(already_read),
            unsent: Vec::new(),
            budget: READ_BUDGET_BYTES,
            arrivals: [now; 2],
            is_waiting: false,
            state: State::Open,
            is_queued: false,
        };
        if self.slots.len() <= id.0 {
            self.slots.resize_with(id.0 + 1, || None);
        }
        self.slots[id.0] = Some(socket);
        Ok(())
    }

    /// Says goodbye to a socket that was never let in.
    pub fn turn_away(&mut self, now: Millis, mut tcp: TcpStream, why: &Rejection) {
        let mut bytes = Vec::new();
        let goodbye = serde_json::json!({ "bye": why }).to_string();
        frame(TEXT, goodbye.as_bytes(), &mut bytes);
        frame(CLOSE, &[], &mut bytes);
        if tcp.write_all(&bytes).is_ok() {
            self.linger(now, tcp);
        }
    }

    /// Has the next [`Self::write`] look at this socket, and returns its buffer.
    fn queue(&mut self, id: ConnectionId) -> Option<&mut Vec<u8>> {
        let socket = self.slots.get_mut(id.0)?.as_mut()?;
        if !std::mem::replace(&mut socket.is_queued, true) {
            self.to_write.push(id);
        }
        if socket.unsent.capacity() == 0 {
            socket.unsent = self.spares.pop().unwrap_or_default();
        }
        Some(&mut socket.unsent)
    }

    /// Writes once to each socket that has something to send.
    pub fn write(&mut self, now: Millis, mut report: impl FnMut(ConnectionId, Change)) {
        let mut queued = std::mem::take(&mut self.to_write);
        for id in queued.drain(..) {
            let Some(socket) = &mut self.slots[id.0] else { continue };
            let before = socket.state;
            socket.write(&self.registry, id);
            if socket.unsent.is_empty() {
                let spare = std::mem::take(&mut socket.unsent);
                if self.spares.len() < SPARES && spare.capacity() <= SPARE_BYTES {
                    self.spares.push(spare);
                }
            }
            match socket.state {
                State::Open | State::Stalled if socket.state == before => {}
                State::Open | State::Stalled => report(id, Change::Stalled(before == State::Open)),
                State::Dismissed | State::Lost => {
                    self.remove(now, id);
                    report(id, Change::Closed);
                }
            }
        }
        self.to_write = queued;
        let excess = self.lingering.len().saturating_sub(MAX_LINGERING);
        let expired = self.lingering.partition_point(|&(until, _)| until <= now);
        self.lingering.drain(..excess.max(expired));
    }

    /// When there is a waiting socket to read, or a lingering one to close.
    pub fn deadline(&self) -> Option<Millis> {
        Millis::earliest([self.reader.deadline(), self.lingering.front().map(|&(until, _)| until)])
    }

    fn remove(&mut self, now: Millis, id: ConnectionId) {
        let Some(Socket { mut tcp, state, .. }) = self.slots[id.0].take() else { return };
        if self.registry.deregister(&mut tcp).is_ok() && state == State::Dismissed {
            self.linger(now, tcp);
        }
    }

    fn linger(&mut self, now: Millis, tcp: TcpStream) {
        if tcp.shutdown(Shutdown::Write).is_ok() {
            self.lingering.push_back((now + LINGER, tcp));
        }
    }
}

impl Socket {
    fn write(&mut self, registry: &Registry, id: ConnectionId) {
        self.is_queued = false;
        let Self { tcp, unsent, .. } = self;
        match if unsent.is_empty() { Ok(0) } else { tcp.write(unsent) } {
            Ok(written) => drop(unsent.drain(..written)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => self.state = State::Lost,
        }
        let (state, interest) = match (self.state, unsent.len()) {
            (State::Stalled, 0) => (State::Open, Interest::READABLE),
            (State::Open | State::Stalled, 1..=MAX_UNSENT_BYTES) => {
                (State::Stalled, Interest::READABLE | Interest::WRITABLE)
            }
            (State::Open | State::Stalled, 1..) => return self.state = State::Lost,
            _ => return,
        };
        self.state =
            registry.reregister(tcp, Token(id.0), interest).map_or(State::Lost, |()| state);
    }
}

impl Wire for Sockets {
    fn text(&mut self, to: ConnectionId, message: &[u8]) {
        if let Some(unsent) = self.queue(to) {
            frame(TEXT, message, unsent);
        }
    }

    fn binary(&mut self, to: ConnectionId, message: &[u8]) {
        if let Some(unsent) = self.queue(to) {
            frame(BINARY, message, unsent);
        }
    }

    fn close(&mut self, connection: ConnectionId) {
        if let Some(unsent) = self.queue(connection) {
            frame(CLOSE, &[], unsent);
        }
        if let Some(Some(socket)) = self.slots.get_mut(connection.0) {
            socket.state = State::Dismissed;
        }
    }
}
