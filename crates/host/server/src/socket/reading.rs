//! Reads sockets as late as their messages can wait.
//!
//! The kernel's part of a socket falls out of the processor's cache between uses, and a prompt
//! read often sends an acknowledgement of its own. Reading just before writing saves both.

use std::io::{ErrorKind, Read};

use mio::Events;
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::ConnectionId;

use super::{Socket, Sockets, State};
use crate::framing::{End, Message, PONG, frame};
use crate::socket_loop::WAKER;

const READ_BUFFER_BYTES: usize = 16 << 10;
/// Beyond this burst and rate, bytes are a flood even if the hub sees no message in them.
pub(super) const READ_BUDGET_BYTES: u32 = 256 << 10;
const READ_BYTES_PER_MS: u32 = 64;

/// What a socket had for us.
pub(crate) enum Incoming<'a> {
    /// With the time that it came.
    Text(Millis, &'a str),
    TooLarge,
    Fault(Rejection),
}

/// What has been read from many sockets.
#[derive(Default)]
struct Harvest {
    /// When, whose, and how much of `text`.
    messages: Vec<(Millis, ConnectionId, Result<usize, End>)>,
    text: String,
}

/// A socket that is to be read now.
struct Visit {
    id: ConnectionId,
    /// The time of any message that the poll did not see arrive.
    latest: Millis,
    may_have_closed: bool,
}

pub(super) struct Reader {
    message_bytes: usize,
    buffer: Vec<u8>,
    harvest: Harvest,
    /// Sockets with bytes that can wait, and until when.
    waiting: Vec<(Millis, ConnectionId)>,
    pressing: Vec<Visit>,
}

impl Reader {
    pub fn new(message_bytes: usize) -> Self {
        let (harvest, waiting, pressing) = Default::default();
        Self { message_bytes, buffer: vec![0; READ_BUFFER_BYTES], harvest, waiting, pressing }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.waiting.iter().map(|&(until, _)| until).min()
    }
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
            let until = can_wait(id);
            let has_ended = event.is_read_closed() || event.is_error();
            socket.note_arrival(now);
            // Only two arrivals can be told apart, and Windows does not report the second.
            let may_wait = cfg!(unix) && !socket.is_waiting && socket.state == State::Open;
            socket.is_waiting = may_wait && !has_ended && now < until;
            if socket.is_waiting {
                self.reader.waiting.push((until, id));
            } else {
                self.reader.pressing.push(Visit { id, latest: now, may_have_closed: has_ended });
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
        let Self { slots, reader: Reader { waiting, pressing, .. }, .. } = self;
        for (until, id) in waiting.extract_if(.., |&mut (until, _)| until <= now) {
            if slots[id.0].as_ref().is_some_and(|socket| socket.is_waiting) {
                pressing.push(Visit { id, latest: until - Millis(1), may_have_closed: false });
            }
        }
        let mut pressing = std::mem::take(pressing);
        for visit in pressing.drain(..) {
            self.gather(visit);
            if self.reader.harvest.text.len() > READ_BUFFER_BYTES {
                self.deliver(&mut each);
            }
        }
        self.reader.pressing = pressing;
        self.deliver(each);
    }

    /// As [`Self::read`], for a socket that has just been inserted.
    pub fn read_first(
        &mut self,
        now: Millis,
        id: ConnectionId,
        each: impl FnMut(&mut Self, ConnectionId, Incoming),
    ) {
        self.gather(Visit { id, latest: now, may_have_closed: true });
        self.deliver(each);
    }

    /// Reads all that a socket has.
    fn gather(&mut self, Visit { id, latest, may_have_closed }: Visit) {
        let Reader { buffer, harvest, message_bytes, .. } = &mut self.reader;
        let Some(Some(socket)) = self.slots.get_mut(id.0) else { return };
        let ([oldest, newest], start) = (socket.arrivals, harvest.messages.len());
        // The visit may be for an earlier wait, and no message may count from before the first.
        let latest = latest.max(newest);
        socket.is_waiting = false;
        let budget = socket.budget;
        let read = socket.read(buffer, *message_bytes, may_have_closed, |message| match message {
            Message::Text(text) => {
                harvest.messages.push((latest, id, Ok(text.len())));
                harvest.text.push_str(text);
            }
            Message::Ping(payload) => self.backlog.keep_ping(id, payload),
        });
        if let [(first_at, ..), others @ ..] = &mut harvest.messages[start..] {
            // A lone message that came in two parts counts from its last.
            *first_at = if others.is_empty() { newest } else { oldest };
        }
        let bytes = (budget - socket.budget) as usize;
        let quota = self.quotas.get_mut(id.0).and_then(Option::as_mut);
        let is_paid = quota.is_none_or(|quota| quota.pay(latest, bytes));
        if let Err(end) = read.and(is_paid.then_some(()).ok_or(End::TooFast)) {
            socket.state = State::Ending;
            socket.status = end.status();
            harvest.messages.push((latest, id, Err(end)));
        }
        if !socket.unsent.is_empty() || !socket.state.is_live() {
            self.queue(id);
        }
    }

    /// Gives out the harvest, but for the messages of sockets that are dismissed meanwhile.
    fn deliver(&mut self, mut each: impl FnMut(&mut Self, ConnectionId, Incoming)) {
        let mut harvest = std::mem::take(&mut self.reader.harvest);
        let mut unread = harvest.text.as_str();
        let fault = |code: ErrorCode, message| Incoming::Fault(code.fixed(message));
        for (at, id, message) in harvest.messages.drain(..) {
            let incoming = match message {
                Ok(length) => {
                    let text;
                    (text, unread) = unread.split_at(length);
                    Incoming::Text(at, text)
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
        harvest.text.clear();
        self.reader.harvest = harvest;
    }
}

impl Socket {
    fn note_arrival(&mut self, now: Millis) {
        let [_, last] = self.arrivals;
        self.arrivals = [if self.is_waiting { last } else { now }, now];
        let earned = (now - last).0.min(READ_BUDGET_BYTES.into()) as u32 * READ_BYTES_PER_MS;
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
    /// when it is said to have come, and its letter.
    fn heard(pieces: &[(u64, &[u8])]) -> Vec<(u64, u64, char)> {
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
                Incoming::Text(at, text) => heard.push((now.0, at.0, text.parse().unwrap())),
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
    fn a_message_waits_for_the_frame_but_counts_from_when_it_came() {
        assert_eq!(heard(&[(10, &message(b'a'))]), [(66, 10, 'a')]);
        assert_eq!(heard(&[(66, &message(b'a'))]), [(66, 66, 'a')]);
    }

    #[test]
    fn each_message_within_a_frame_keeps_its_own_time() {
        let [a, b, c] = b"abc".map(message);
        let expected = [(40, 10, 'a'), (40, 40, 'b'), (66, 50, 'c')];
        assert_eq!(heard(&[(10, &a), (40, &b), (50, &c)]), expected);
    }

    #[test]
    fn a_message_that_may_have_come_since_the_poll_counts_from_just_before_the_frame() {
        let both = b"ab".map(message).concat();
        assert_eq!(heard(&[(10, &both)]), [(66, 10, 'a'), (66, 65, 'b')]);
    }

    #[test]
    fn a_wait_that_was_cut_short_does_not_reorder_later_messages() {
        let [a, b, c, d] = b"abcd".map(message);
        let heard = heard(&[(10, &a), (40, &b), (68, &[c, d].concat())]);
        assert_eq!(heard[2..], [(68, 68, 'c'), (68, 68, 'd')]);
    }

    #[test]
    fn a_message_in_two_parts_counts_from_the_second() {
        let whole = message(b'a');
        assert_eq!(heard(&[(10, &whole[..3]), (40, &whole[3..])]), [(40, 40, 'a')]);
    }

    #[test]
    fn last_words_are_read_as_the_socket_closes() {
        assert_eq!(heard(&[(10, &message(b'a')), (20, &[])]), [(20, 20, 'a')]);
    }
}
