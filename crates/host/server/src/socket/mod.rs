//! Non-blocking WebSockets that cost one system call to read and one to write.

mod backlog;
mod closing;
mod reader;
mod reading;
#[cfg(all(test, unix))]
mod tests;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};

use mio::{Interest, Registry, Token, net::TcpStream};
use shindig_core::{Millis, Rejection};
use shindig_hub::{ConnectionId, Wire};

use self::backlog::Backlog;
use self::reader::{READ_BUDGET_BYTES, Reader};
pub(crate) use self::reading::Incoming;
use crate::budget::SocketQuota;
use crate::framing::{BINARY, PONG, Status, TEXT, Unframer, frame};

/// Above the largest snapshot. A client this far behind is dropped.
const MAX_UNSENT_BYTES: usize = 4 << 20;
/// Sockets borrow their write buffers from this many spares, each kept at up to this size.
const SPARES: usize = 256;
const SPARE_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Stalled,
    /// The other end has sent a Close or broken the protocol. What it said before still counts.
    Ending,
    /// We have said goodbye, and hear nothing more.
    Dismissed,
    /// The other end has gone.
    Lost,
}

impl State {
    fn is_live(self) -> bool {
        matches!(self, Self::Open | Self::Stalled)
    }
}

/// One cache line, since it has always to be fetched from memory.
#[repr(align(64))]
struct Socket {
    tcp: TcpStream,
    unframer: Unframer,
    unsent: Vec<u8>,
    budget: u32,
    /// When the budget was last topped up.
    read_at: Millis,
    is_waiting: bool,
    state: State,
    is_queued: bool,
    /// For our Close, once it is ending or dismissed.
    status: Status,
}

// mio's stream is larger than a descriptor only in debug builds and on Windows.
const _: () = assert!(size_of::<TcpStream>() > 4 || size_of::<Option<Socket>>() == 64);

/// What writing to a socket showed.
pub(crate) enum WriteEvent {
    Stalled(bool),
    Closed,
}

/// One shard's sockets, by connection.
pub(crate) struct Sockets {
    registry: Registry,
    reader: Reader,
    spares: Vec<Vec<u8>>,
    slots: Vec<Option<Socket>>,
    /// Beside the slots, which have no room. It is empty where addresses have no limits.
    quotas: Vec<Option<SocketQuota>>,
    to_write: Vec<ConnectionId>,
    backlog: Backlog,
    lingering: VecDeque<(Millis, TcpStream)>,
}

impl Sockets {
    pub fn new(registry: Registry, message_bytes: usize) -> Self {
        Self {
            registry,
            reader: Reader::new(message_bytes),
            spares: Vec::new(),
            slots: Vec::new(),
            quotas: Vec::new(),
            to_write: Vec::new(),
            backlog: Backlog::default(),
            lingering: VecDeque::new(),
        }
    }

    pub fn insert(
        &mut self,
        now: Millis,
        id: ConnectionId,
        mut tcp: TcpStream,
        already_read: Vec<u8>,
        quota: Option<SocketQuota>,
    ) -> io::Result<()> {
        self.registry.register(&mut tcp, Token(id.0), Interest::READABLE)?;
        let socket = Socket {
            tcp,
            unframer: Unframer::starting_with(already_read),
            unsent: Vec::new(),
            budget: READ_BUDGET_BYTES,
            read_at: now,
            is_waiting: false,
            state: State::Open,
            is_queued: false,
            status: Status::NORMAL,
        };
        if self.slots.len() <= id.0 {
            self.slots.resize_with(id.0 + 1, || None);
        }
        self.slots[id.0] = Some(socket);
        if quota.is_some() {
            self.quotas.resize_with(self.slots.len(), || None);
            self.quotas[id.0] = quota;
        }
        Ok(())
    }

    /// Has the next [`Self::write`] look at this socket, and lends it a buffer.
    fn queue(&mut self, id: ConnectionId) -> Option<&mut Socket> {
        let socket = self.slots.get_mut(id.0)?.as_mut()?;
        if !std::mem::replace(&mut socket.is_queued, true) {
            self.to_write.push(id);
        }
        if socket.unsent.capacity() == 0 {
            socket.unsent = self.spares.pop().unwrap_or_default();
        }
        Some(socket)
    }

    /// Writes once to each socket that has something to send.
    pub fn write(&mut self, now: Millis, mut report: impl FnMut(ConnectionId, WriteEvent)) {
        let mut queued = std::mem::take(&mut self.to_write);
        for id in queued.drain(..) {
            if let Some(event) = self.write_one(now, id) {
                report(id, event);
            }
        }
        self.to_write = queued;
        while let Some(id) = self.backlog.one_too_many(now) {
            self.remove(now, id);
            report(id, WriteEvent::Closed);
        }
        self.end_lingering(now);
    }

    fn write_one(&mut self, now: Millis, id: ConnectionId) -> Option<WriteEvent> {
        let socket = self.slots[id.0].as_mut()?;
        let was_stalled = socket.state == State::Stalled;
        socket.is_queued = false;
        if socket.state.is_live() {
            socket.flush();
        }
        if was_stalled
            && socket.unsent.is_empty()
            && let Some(payload) = self.backlog.take_ping(id)
        {
            frame(PONG, &payload, &mut socket.unsent);
            socket.flush();
        }
        socket.watch(&self.registry, id);
        match socket.state {
            State::Open => {
                let spare = std::mem::take(&mut socket.unsent);
                if self.spares.len() < SPARES && spare.capacity() <= SPARE_BYTES {
                    self.spares.push(spare);
                }
                if was_stalled {
                    self.backlog.forget(id);
                }
                was_stalled.then_some(WriteEvent::Stalled(false))
            }
            State::Stalled => {
                self.backlog.note(now, id, socket.unsent.capacity());
                (!was_stalled).then_some(WriteEvent::Stalled(true))
            }
            State::Ending | State::Dismissed | State::Lost => {
                self.remove(now, id);
                Some(WriteEvent::Closed)
            }
        }
    }

    /// When there is a waiting socket to read, or a stalled or lingering one to close.
    pub fn deadline(&self) -> Option<Millis> {
        let lingering = self.lingering.front().map(|&(until, _)| until);
        Millis::earliest([self.reader.deadline(), self.backlog.deadline(), lingering])
    }
}

impl Socket {
    fn flush(&mut self) {
        let Self { tcp, unsent, .. } = self;
        match if unsent.is_empty() { Ok(0) } else { tcp.write(unsent) } {
            Ok(written) => drop(unsent.drain(..written)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => self.state = State::Lost,
        }
    }

    /// Has the poll say when it can take more, for as long as something is unsent.
    fn watch(&mut self, registry: &Registry, id: ConnectionId) {
        let (state, interest) = match (self.state, self.unsent.len()) {
            (State::Stalled, 0) => (State::Open, Interest::READABLE),
            (State::Open | State::Stalled, 1..=MAX_UNSENT_BYTES) => {
                (State::Stalled, Interest::READABLE | Interest::WRITABLE)
            }
            (State::Open | State::Stalled, 1..) => return self.state = State::Lost,
            _ => return,
        };
        let watched = registry.reregister(&mut self.tcp, Token(id.0), interest);
        self.state = watched.map_or(State::Lost, |()| state);
    }
}

impl Wire for Sockets {
    fn text(&mut self, to: ConnectionId, message: &[u8]) {
        if let Some(socket) = self.queue(to) {
            frame(TEXT, message, &mut socket.unsent);
        }
    }

    fn binary(&mut self, to: ConnectionId, message: &[u8]) {
        if let Some(socket) = self.queue(to) {
            frame(BINARY, message, &mut socket.unsent);
        }
    }

    fn close(&mut self, connection: ConnectionId) {
        self.close_with(connection, Status::NORMAL);
    }

    fn close_because(&mut self, connection: ConnectionId, why: &Rejection) {
        self.close_with(connection, closing::status_of(why));
    }
}
