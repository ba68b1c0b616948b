//! Non-blocking WebSockets that cost one system call to read and one to write.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;

use mio::{Events, Interest, Registry, Token, net::TcpStream};
use shindig_core::{Millis, Rejection};
use shindig_hub::{ConnectionId, Wire};

use crate::framing::{BINARY, CLOSE, Fault, Message, PONG, TEXT, Unframer, frame};
use crate::shard::WAKER;

const READ_BUFFER_BYTES: usize = 16 << 10;
/// Beyond this burst and rate, bytes are a flood even if the hub sees no message in them.
const READ_BUDGET_BYTES: u32 = 256 << 10;
const READ_BYTES_PER_MS: u32 = 64;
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
    refilled_at: Millis,
    state: State,
    is_queued: bool,
}

/// What a socket had for us.
pub(crate) enum Incoming<'a> {
    Text(&'a str),
    TooLarge,
    Fault(Rejection),
}

/// What writing to a socket showed.
pub(crate) enum Change {
    Stalled(bool),
    Closed,
}

/// What has been read from many sockets.
#[derive(Default)]
struct Harvest {
    /// Whose, and how much of `text`.
    messages: Vec<(ConnectionId, Result<usize, Fault>)>,
    text: String,
}

/// One shard's sockets, by connection.
pub(crate) struct Sockets {
    registry: Registry,
    message_bytes: usize,
    buffer: Vec<u8>,
    harvest: Harvest,
    spares: Vec<Vec<u8>>,
    slots: Vec<Option<Socket>>,
    to_write: Vec<ConnectionId>,
    lingering: VecDeque<(Millis, TcpStream)>,
}

impl Sockets {
    pub fn new(registry: Registry, message_bytes: usize) -> Self {
        Self {
            registry,
            message_bytes,
            buffer: vec![0; READ_BUFFER_BYTES],
            harvest: Harvest::default(),
            spares: Vec::new(),
            slots: Vec::new(),
            to_write: Vec::new(),
            lingering: VecDeque::new(),
        }
    }

    pub fn insert(
        &mut self,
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
            refilled_at: Millis::ZERO,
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

    /// Gives `each` the messages of every socket that the poll found ready.
    ///
    /// A system call waits for every cache miss before it, but a tight loop waits for several at
    /// once. So each stage is done for many sockets before the next begins.
    pub fn read(
        &mut self,
        now: Millis,
        events: &Events,
        mut each: impl FnMut(&mut Self, ConnectionId, Incoming),
    ) {
        let ready = events.iter().filter(|event| event.token() != WAKER);
        for event in ready.clone() {
            if let Some(Some(socket)) = self.slots.get_mut(event.token().0) {
                socket.refill(now);
            }
        }
        for event in ready {
            let id = ConnectionId(event.token().0);
            if event.is_writable() {
                self.queue(id);
            }
            self.gather(id, event.is_read_closed() || event.is_error());
            if self.harvest.text.len() > READ_BUFFER_BYTES {
                self.deliver(&mut each);
            }
        }
        self.deliver(each);
    }

    /// As [`Self::read`], for a socket that has just been inserted.
    pub fn read_first(
        &mut self,
        id: ConnectionId,
        each: impl FnMut(&mut Self, ConnectionId, Incoming),
    ) {
        self.gather(id, true);
        self.deliver(each);
    }

    /// Reads all that a socket has. `may_have_closed` is set when the poll saw the stream end.
    fn gather(&mut self, id: ConnectionId, may_have_closed: bool) {
        let Self { slots, buffer, harvest, message_bytes, .. } = self;
        let Some(Some(socket)) = slots.get_mut(id.0) else { return };
        let read = socket.read(buffer, *message_bytes, may_have_closed, |text| {
            harvest.messages.push((id, Ok(text.len())));
            harvest.text.push_str(text);
        });
        harvest.messages.extend(read.err().map(|fault| (id, Err(fault))));
        if !socket.unsent.is_empty() || socket.state == State::Lost {
            self.queue(id);
        }
    }

    /// Gives out the harvest, but for the messages of sockets that are dismissed meanwhile.
    fn deliver(&mut self, mut each: impl FnMut(&mut Self, ConnectionId, Incoming)) {
        let mut harvest = std::mem::take(&mut self.harvest);
        let mut unread = harvest.text.as_str();
        let fault = |code, message| Incoming::Fault(Rejection::fixed(code, message));
        for (id, message) in harvest.messages.drain(..) {
            let incoming = match message {
                Ok(length) => {
                    let text;
                    (text, unread) = unread.split_at(length);
                    Incoming::Text(text)
                }
                Err(Fault::TooLarge) => Incoming::TooLarge,
                Err(Fault::TooFast) => fault("FLOODING", "Too many bytes came too fast."),
                Err(Fault::Malformed) => fault("MALFORMED_MESSAGE", "Messages are UTF-8 text."),
            };
            if self.slots[id.0].as_ref().is_some_and(|socket| socket.state != State::Dismissed) {
                each(self, id, incoming);
            }
        }
        harvest.text.clear();
        self.harvest = harvest;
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
        while self.deadline().is_some_and(|due| due <= now) || self.lingering.len() > MAX_LINGERING
        {
            self.lingering.pop_front();
        }
    }

    /// When [`Self::write`] has a lingering socket to close.
    pub fn deadline(&self) -> Option<Millis> {
        self.lingering.front().map(|&(until, _)| until)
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
    fn refill(&mut self, now: Millis) {
        let Millis(rested) = now - std::mem::replace(&mut self.refilled_at, now);
        let earned = rested.min(READ_BUDGET_BYTES.into()) as u32 * READ_BYTES_PER_MS;
        self.budget = READ_BUDGET_BYTES.min(self.budget + earned);
    }

    fn read(
        &mut self,
        buffer: &mut [u8],
        message_bytes: usize,
        may_have_closed: bool,
        mut on_text: impl FnMut(&str),
    ) -> Result<(), Fault> {
        // With edge-triggered polling, a short read shows that the socket is empty. Windows arms
        // its poll again only after a read that would block.
        let (trusts_short_reads, mut is_empty) = (cfg!(unix) && !may_have_closed, false);
        while !is_empty && matches!(self.state, State::Open | State::Stalled) {
            let length = match self.tcp.read(buffer) {
                Ok(length @ 1..) => length,
                Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                Ok(0) | Err(_) => {
                    self.state = State::Lost;
                    break;
                }
            };
            is_empty = length == 0 || trusts_short_reads && length < buffer.len();
            self.budget = self.budget.checked_sub(length as u32).ok_or(Fault::TooFast)?;
            self.unframer.feed(&mut buffer[..length], message_bytes, |message| match message {
                _ if self.state == State::Lost => {}
                Message::Text(text) => on_text(text),
                Message::Ping(payload) => frame(PONG, payload, &mut self.unsent),
                Message::Close => {
                    frame(CLOSE, &[], &mut self.unsent);
                    self.state = State::Lost;
                }
            })?;
        }
        Ok(())
    }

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
