//! One thread that owns all of the room's sockets.

use std::io::ErrorKind;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use mio::{Events, Poll, net::TcpStream};
use shindig_core::Millis;
use shindig_hub::{ConnectionId, Rate, TokenBucket, Wire};
use shindig_room_client::Code;
use shindig_room_client::limits::MESSAGE_BYTES;
use shindig_room_client::service::{PlayerId, Socket};
use shindig_room_client::wire::ServerMessage;
use slab::Slab;

use super::desk::Desk;
use crate::budget::{Pass, descriptors};
use crate::framing::Status;
use crate::shard::WAKE_INTERVAL;
use crate::socket::{Change, Incoming, Sockets};

const MAX_PEERS: usize = 100_000;
/// How long a socket may go without a session, or without reading.
const PATIENCE: Millis = Millis::seconds(8);
/// A message costs a token, and another for each [`TOKEN_BYTES`] of it and of its reply.
const RATE: Rate = Rate { interval: Millis(10), burst: 500 };
const TOKEN_BYTES: usize = 1024;

/// An upgraded socket, what was read past its request, whose it is, and its pass.
pub(super) type Arrival = (TcpStream, Vec<u8>, PlayerId, Option<Pass>);

struct Peer {
    socket: Socket,
    allowance: TokenBucket,
    opened_at: Millis,
    /// Nothing is queued for a stalled peer: the next snapshot is whole, and it resends batches.
    stalled_at: Option<Millis>,
}

pub(super) struct Peers {
    desk: Arc<Desk>,
    sockets: Sockets,
    peers: Slab<Peer>,
}

impl Peers {
    /// Starts the thread, which stops when the sender has gone and it is woken.
    pub fn spawn(
        poll: Poll,
        desk: Arc<Desk>,
    ) -> std::io::Result<(mpsc::Sender<Arrival>, JoinHandle<()>)> {
        let sockets = Sockets::new(poll.registry().try_clone()?, MESSAGE_BYTES);
        let (peers, (door, arrivals)) =
            (Self { desk, sockets, peers: Slab::new() }, mpsc::channel());
        let thread = std::thread::Builder::new().name("shared-room".into());
        Ok((door, thread.spawn(move || peers.run(poll, &arrivals))?))
    }

    fn run(mut self, mut poll: Poll, arrivals: &mpsc::Receiver<Arrival>) {
        let mut events = Events::with_capacity(4096);
        loop {
            // With nobody to tell, time can wait: the service catches up when it is next called.
            let alarm = if self.peers.is_empty() { None } else { self.desk.set_alarm() };
            let deadline = Millis::earliest([alarm, self.sockets.deadline()]);
            let timeout =
                deadline.map(|due| Duration::from_millis((due - self.desk.clock.now()).0));
            match poll.poll(&mut events, timeout) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other.expect("the room can poll its own sockets"),
            }
            let woke = Instant::now();
            let now = self.desk.clock.now();
            if let Some(snapshot) = self.desk.wake() {
                self.broadcast(now, snapshot.as_bytes());
            }
            self.sockets.note(now, &events, |_| now);
            self.sockets.read(now, hear(&self.desk, &mut self.peers, now));
            loop {
                match arrivals.try_recv() {
                    Ok(arrival) => self.adopt(now, arrival),
                    Err(mpsc::TryRecvError::Empty) => break,
                    Err(mpsc::TryRecvError::Disconnected) => return,
                }
            }
            if !self.desk.is_open() {
                self.sockets.close_all();
            }
            self.write(now);
            std::thread::sleep(WAKE_INTERVAL.saturating_sub(woke.elapsed()));
        }
    }

    fn adopt(&mut self, now: Millis, (tcp, already_read, player, pass): Arrival) {
        let id = ConnectionId(self.peers.vacant_key());
        let has_room = self.peers.len() < MAX_PEERS && descriptors::check((&tcp).into()).is_ok();
        if has_room && self.sockets.insert(now, id, tcp, already_read, pass).is_ok() {
            let socket = Socket::new(player);
            let allowance = TokenBucket::default();
            self.peers.insert(Peer { socket, allowance, opened_at: now, stalled_at: None });
            self.sockets.read_first(now, id, hear(&self.desk, &mut self.peers, now));
        }
    }

    /// Writes as it goes, so that only one copy of the snapshot exists at a time.
    fn broadcast(&mut self, now: Millis, snapshot: &[u8]) {
        for key in 0..self.peers.capacity() {
            let Some(peer) = self.peers.get(key) else { continue };
            let ungreeted_since = (!peer.socket.is_greeted()).then_some(peer.opened_at);
            match ungreeted_since.or(peer.stalled_at) {
                None => self.sockets.text(ConnectionId(key), snapshot),
                Some(since) if since + PATIENCE <= now => {
                    self.sockets.close_with(ConnectionId(key), Status::POLICY_VIOLATION)
                }
                Some(_) => continue,
            }
            self.write(now);
        }
    }

    fn write(&mut self, now: Millis) {
        self.sockets.write(now, |id, change| match change {
            Change::Stalled(is_stalled) => self.peers[id.0].stalled_at = is_stalled.then_some(now),
            Change::Closed => drop(self.peers.remove(id.0)),
        });
    }
}

fn hear(
    desk: &Desk,
    peers: &mut Slab<Peer>,
    now: Millis,
) -> impl FnMut(&mut Sockets, ConnectionId, Incoming) {
    move |sockets, id, incoming| {
        let Some(peer) = peers.get_mut(id.0) else { return };
        let Incoming::Text(_, text) = incoming else {
            sockets.text(id, ServerMessage::from(Code::BadRequest).encode().as_bytes());
            return sockets.close_with(id, Status::POLICY_VIOLATION);
        };
        let reply = desk.message(&mut peer.socket, text).map(|reply| reply.encode());
        let bytes = text.len() + reply.as_ref().map_or(0, String::len);
        if !peer.allowance.spend(now, RATE, (1 + bytes / TOKEN_BYTES) as u64) {
            return sockets.close_with(id, Status::POLICY_VIOLATION);
        }
        if let Some(reply) = reply.filter(|_| peer.stalled_at.is_none()) {
            sockets.text(id, reply.as_bytes());
        }
    }
}
