//! Reads a socket just before its room's frame.
//!
//! The kernel's part of a socket falls out of the processor's cache between uses, and a prompt
//! read often sends an acknowledgement of its own. Reading just before writing saves both.

use std::io::{ErrorKind, Read};

use mio::Events;
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::ConnectionId;

use super::reader::{READ_BUDGET_BYTES, READ_BUFFER_BYTES, READ_BYTES_PER_MS, Reader, Ready};
use super::{Socket, Sockets, State};
use crate::framing::{End, Message, PONG, frame};
use crate::socket_loop::WAKER;

/// What a socket had for us.
pub(crate) enum Incoming<'a> {
    Text(&'a str),
    TooLarge,
    Fault(Rejection),
}

impl Sockets {
    /// Takes note of what the poll found. `can_wait` says until when a socket may go unread.
    pub fn note(
        &mut self,
        now: Millis,
        events: &Events,
        can_wait: impl Fn(ConnectionId) -> Millis,
    ) {
        for event in events.iter().filter(|event| event.token() != WAKER) {
            let id = ConnectionId(event.token().0);
            let Some(Some(socket)) = self.slots.get_mut(id.0) else { continue };
            let may_have_closed = event.is_read_closed() || event.is_error();
            let until = can_wait(id);
            if may_have_closed || socket.state != State::Open || until <= now {
                self.reader.ready.push(Ready { id, may_have_closed });
            } else if !socket.is_waiting {
                socket.is_waiting = true;
                self.reader.waiting.push((until, id));
            }
            if event.is_writable() {
                self.queue(id);
            }
        }
    }

    /// Gives `each` the messages of every socket that can wait no longer.
    ///
    /// A system call waits for every cache miss before it, but a tight loop waits for several at
    /// once. So each stage is done for many sockets before the next begins.
    pub fn read(&mut self, now: Millis, mut each: impl FnMut(&mut Self, ConnectionId, Incoming)) {
        let mut ready = std::mem::take(&mut self.reader.ready);
        let due = self.reader.waiting.extract_if(.., |&mut (until, _)| until <= now);
        ready.extend(due.map(|(_, id)| Ready { id, may_have_closed: false }));
        for socket in ready.drain(..) {
            self.gather(now, socket);
            if self.reader.batch.text.len() > READ_BUFFER_BYTES {
                self.deliver(&mut each);
            }
        }
        self.reader.ready = ready;
        self.deliver(each);
    }

    /// As [`Self::read`], for a socket that has just been inserted.
    pub fn read_first(
        &mut self,
        now: Millis,
        id: ConnectionId,
        each: impl FnMut(&mut Self, ConnectionId, Incoming),
    ) {
        self.gather(now, Ready { id, may_have_closed: true });
        self.deliver(each);
    }

    /// Reads all that a socket has.
    fn gather(&mut self, now: Millis, Ready { id, may_have_closed }: Ready) {
        let Reader { buffer, batch, message_bytes, .. } = &mut self.reader;
        let Some(Some(socket)) = self.slots.get_mut(id.0) else { return };
        if !socket.state.is_live() {
            return;
        }
        socket.is_waiting = false;
        socket.top_up_budget(now);
        let budget = socket.budget;
        let read = socket.read(buffer, *message_bytes, may_have_closed, |message| match message {
            Message::Text(text) => {
                batch.messages.push((id, Ok(text.len())));
                batch.text.push_str(text);
            }
            Message::Ping(payload) => self.backlog.keep_ping(id, payload),
        });
        let bytes = (budget - socket.budget) as usize;
        let quota = self.quotas.get_mut(id.0).and_then(Option::as_mut);
        let is_paid = quota.is_none_or(|quota| quota.pay(now, bytes));
        if let Err(end) = read.and(is_paid.then_some(()).ok_or(End::TooFast)) {
            socket.state = State::Ending;
            socket.status = end.status();
            batch.messages.push((id, Err(end)));
        }
        if !socket.unsent.is_empty() || !socket.state.is_live() {
            self.queue(id);
        }
    }

    /// Gives out the batch, but for the messages of sockets that are dismissed meanwhile.
    fn deliver(&mut self, mut each: impl FnMut(&mut Self, ConnectionId, Incoming)) {
        let mut batch = std::mem::take(&mut self.reader.batch);
        let mut unread = batch.text.as_str();
        let fault = |code: ErrorCode, message| Incoming::Fault(code.fixed(message));
        for (id, message) in batch.messages.drain(..) {
            let incoming = match message {
                Ok(length) => {
                    let (text, rest) = unread.split_at(length);
                    unread = rest;
                    Incoming::Text(text)
                }
                Err(End::Closed(_)) => continue,
                Err(End::TooLarge) => Incoming::TooLarge,
                Err(End::TooFast) => fault(ErrorCode::Flooding, "Too many bytes came too fast."),
                Err(End::Binary | End::NotUtf8 | End::NotWebSocket) => {
                    fault(ErrorCode::MalformedMessage, "Messages are UTF-8 text.")
                }
            };
            if self.slots[id.0].as_ref().is_some_and(|socket| socket.state != State::Dismissed) {
                each(self, id, incoming);
            }
        }
        batch.text.clear();
        self.reader.batch = batch;
    }
}

impl Socket {
    fn top_up_budget(&mut self, now: Millis) {
        let elapsed = now - self.read_at;
        let earned = elapsed.0.min(READ_BUDGET_BYTES.into()) as u32 * READ_BYTES_PER_MS;
        self.read_at = now;
        self.budget = READ_BUDGET_BYTES.min(self.budget + earned);
    }

    /// Gives `each` the texts, and the pings that cannot be answered until a stall is over.
    fn read(
        &mut self,
        buffer: &mut [u8],
        message_bytes: usize,
        may_have_closed: bool,
        mut each: impl FnMut(Message),
    ) -> Result<(), End> {
        // With edge-triggered polling, a short read shows that the socket is empty. Windows arms
        // its poll again only after a read that would block.
        let trusts_short_reads = cfg!(unix) && !may_have_closed;
        let mut is_empty = false;
        while !is_empty && self.state.is_live() {
            let length = match self.tcp.read(buffer) {
                Ok(length @ 1..) => length,
                Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                Ok(0) | Err(_) => {
                    self.state = State::Lost;
                    break;
                }
            };
            is_empty = length == 0 || trusts_short_reads && length < buffer.len();
            self.budget = self.budget.checked_sub(length as u32).ok_or(End::TooFast)?;
            self.unframer.feed(&mut buffer[..length], message_bytes, |message| match message {
                Message::Ping(payload) if self.state == State::Open => {
                    frame(PONG, payload, &mut self.unsent);
                }
                _ => each(message),
            })?;
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::net::{TcpListener, TcpStream};
    use std::time::Duration;

    use mio::Poll;

    use super::*;

    const FRAME_AT: Millis = Millis(66);

    /// A one-letter message, under a mask of zeros.
    const fn message(letter: u8) -> [u8; 7] {
        [0x81, 0x81, 0, 0, 0, 0, letter]
    }

    /// Sends each piece at its time, where an empty one closes. Gives when each message was read,
    /// and its letter.
    fn heard(pieces: &[(u64, &[u8])]) -> Vec<(u64, char)> {
        let mut poll = Poll::new().unwrap();
        let mut events = Events::with_capacity(4);
        let mut sockets = Sockets::new(poll.registry().try_clone().unwrap(), 100);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (tcp, _) = listener.accept().unwrap();
        client.set_nodelay(true).and(tcp.set_nonblocking(true)).unwrap();
        let tcp = mio::net::TcpStream::from_std(tcp);
        sockets.insert(Millis::ZERO, ConnectionId(0), tcp, Vec::new(), None).unwrap();
        let mut heard = Vec::new();
        let mut read = |sockets: &mut Sockets, now: Millis| {
            sockets.read(now, |_, _, incoming| match incoming {
                Incoming::Text(text) => heard.push((now.0, text.parse().unwrap())),
                _ => panic!("a fault"),
            });
        };
        for &(at, piece) in pieces {
            match piece {
                [] => client.shutdown(std::net::Shutdown::Write).unwrap(),
                _ => client.write_all(piece).unwrap(),
            }
            poll.poll(&mut events, Some(Duration::from_secs(60))).unwrap();
            let frame_at = if Millis(at) <= FRAME_AT { FRAME_AT } else { FRAME_AT + FRAME_AT };
            sockets.note(Millis(at), &events, |_| frame_at);
            read(&mut sockets, Millis(at));
        }
        while let Some(due) = sockets.deadline() {
            read(&mut sockets, due);
        }
        heard
    }

    #[test]
    fn a_message_waits_for_the_frame() {
        assert_eq!(heard(&[(10, &message(b'a'))]), [(66, 'a')]);
        assert_eq!(heard(&[(66, &message(b'a'))]), [(66, 'a')]);
    }

    #[test]
    fn a_frames_messages_are_read_together_and_in_order() {
        let [a, b, c] = b"abc".map(message);
        assert_eq!(heard(&[(10, &a), (40, &b), (50, &c)]), [(66, 'a'), (66, 'b'), (66, 'c')]);
    }

    #[test]
    fn splitting_a_message_gains_nothing() {
        let whole = message(b'a');
        assert_eq!(heard(&[(10, &whole[..3]), (40, &whole[3..])]), [(66, 'a')]);
        assert_eq!(
            heard(&[(10, &whole[..3]), (66, &whole[3..4]), (70, &whole[4..])]),
            [(132, 'a')]
        );
    }

    #[test]
    fn last_words_are_read_as_the_socket_closes() {
        assert_eq!(heard(&[(10, &message(b'a')), (20, &[])]), [(20, 'a')]);
    }
}
