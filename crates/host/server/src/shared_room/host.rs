//! The room's part of a socket loop: its connections and their limits.

use mio::{Events, Registry, net::TcpStream};
use shindig_core::Millis;
use shindig_hub::{ConnectionId, Rate, TokenBucket, Wire};
use shindig_room_client::Code;
use shindig_room_client::limits::MESSAGE_BYTES;
use shindig_room_client::service::{Commit, PlayerId, Socket};
use shindig_room_client::wire::ServerMessage;
use slab::Slab;
use tokio::sync::{oneshot, watch};

use super::running::Running;
use crate::budget::{SocketQuota, descriptors};
use crate::framing::Status;
use crate::socket::{Incoming, Sockets, WriteEvent};
use crate::socket_loop::Handler;
use crate::storage::writer::Producer;

const MAX_CONNECTIONS: usize = 100_000;
/// How long a socket may go without a session, or without reading.
const TIMEOUT: Millis = Millis::seconds(8);
/// A message costs a token, and another for each [`TOKEN_BYTES`] of it and of its reply.
const RATE: Rate = Rate { interval: Millis(10), burst: 500 };
const TOKEN_BYTES: usize = 1024;

struct Connection {
    socket: Socket,
    allowance: TokenBucket,
    opened_at: Millis,
    /// Nothing is queued while it is stalled: the next snapshot is whole, and it resends batches.
    stalled_at: Option<Millis>,
}

pub(super) struct Host {
    pub room: Option<Running>,
    /// Set while storage is ready for a commit. It is dropped if the room must be loaded again.
    pub next_commit: Option<oneshot::Sender<Commit>>,
    /// The room opens with its first commit.
    is_open: watch::Sender<bool>,
    sockets: Sockets,
    connections: Slab<Connection>,
    _producer: Producer,
}

impl Host {
    pub fn new(registry: Registry, is_open: watch::Sender<bool>, _producer: Producer) -> Self {
        let sockets = Sockets::new(registry, MESSAGE_BYTES);
        Self {
            room: None,
            next_commit: None,
            is_open,
            sockets,
            connections: Slab::new(),
            _producer,
        }
    }

    /// Takes over an upgraded socket, or closes it.
    pub fn adopt(
        &mut self,
        now: Millis,
        tcp: TcpStream,
        already_read: Vec<u8>,
        player: PlayerId,
        quota: Option<SocketQuota>,
    ) {
        let id = ConnectionId(self.connections.vacant_key());
        let fits =
            self.connections.len() < MAX_CONNECTIONS && descriptors::check((&tcp).into()).is_ok();
        if fits && self.sockets.insert(now, id, tcp, already_read, quota).is_ok() {
            let socket = Socket::new(player);
            let allowance = TokenBucket::default();
            self.connections.insert(Connection {
                socket,
                allowance,
                opened_at: now,
                stalled_at: None,
            });
            self.sockets.read_first(now, id, receive(&mut self.room, &mut self.connections, now));
        }
    }

    /// Storage has the commit that was last given out.
    pub fn committed(&mut self) {
        if let Some(room) = &mut self.room {
            room.committed();
            self.is_open.send_replace(true);
        }
    }

    /// Gives storage the next commit. Only between commits may the room close to be loaded again.
    fn offer_commit(&mut self) {
        let Some(room) = &mut self.room else { return };
        let is_due = room.time.is_ahead() || room.service.has_commit();
        let Some(next_commit) = self.next_commit.take_if(|_| is_due) else { return };
        if room.time.is_ahead() {
            tracing::info!("the clock was set back, so the shared room starts again from storage");
            self.room = None;
            self.is_open.send_replace(false);
        } else if let Some(commit) = room.service.take_commit() {
            drop(next_commit.send(commit));
        }
    }

    /// Writes as it goes, so that only one copy of the snapshot exists at a time.
    fn broadcast(&mut self, now: Millis, snapshot: &[u8]) {
        for id in (0..self.connections.capacity()).map(ConnectionId) {
            let Some(connection) = self.connections.get(id.0) else { continue };
            let ungreeted_since = (!connection.socket.is_greeted()).then_some(connection.opened_at);
            match ungreeted_since.or(connection.stalled_at) {
                None => self.sockets.text(id, snapshot),
                Some(since) if since + TIMEOUT <= now => {
                    self.sockets.close_with(id, Status::POLICY_VIOLATION)
                }
                Some(_) => continue,
            }
            self.write(now);
        }
    }

    fn write(&mut self, now: Millis) {
        self.sockets.write(now, |id, event| match event {
            WriteEvent::Stalled(is_stalled) => {
                self.connections[id.0].stalled_at = is_stalled.then_some(now)
            }
            WriteEvent::Closed => drop(self.connections.remove(id.0)),
        });
    }
}

impl Handler for Host {
    fn deadline(&self) -> Option<Millis> {
        // With nobody to tell, time can wait: the service catches up when it is next called.
        let room = self.room.as_ref().filter(|_| !self.connections.is_empty());
        let due = room.and_then(|room| room.time.steady_at(room.service.deadline()?));
        Millis::earliest([due, self.sockets.deadline()])
    }

    fn read(&mut self, now: Millis, events: &Events) {
        // This comes first, so that a newcomer's snapshot is fresh however long the loop has slept.
        if let Some(snapshot) = self.room.as_mut().and_then(Running::wake) {
            self.broadcast(now, snapshot.as_bytes());
        }
        self.sockets.note(now, events, |_| now);
        self.sockets.read(now, receive(&mut self.room, &mut self.connections, now));
    }

    fn advance(&mut self, now: Millis) {
        self.offer_commit();
        if !*self.is_open.borrow() {
            self.sockets.close_all();
        }
        self.write(now);
    }
}

fn receive(
    room: &mut Option<Running>,
    connections: &mut Slab<Connection>,
    now: Millis,
) -> impl FnMut(&mut Sockets, ConnectionId, Incoming) {
    move |sockets, id, incoming| {
        let Some(connection) = connections.get_mut(id.0) else { return };
        let Incoming::Text(text) = incoming else {
            sockets.text(id, ServerMessage::from(Code::BadRequest).encode().as_bytes());
            return sockets.close_with(id, Status::POLICY_VIOLATION);
        };
        let reply = match room {
            Some(room) => room.message(&mut connection.socket, text),
            None => Some(Code::Unavailable.into()),
        };
        let reply = reply.map(|reply| reply.encode());
        let bytes = text.len() + reply.as_ref().map_or(0, String::len);
        if !connection.allowance.spend(now, RATE, (1 + bytes / TOKEN_BYTES) as u64) {
            return sockets.close_with(id, Status::POLICY_VIOLATION);
        }
        if let Some(reply) = reply.filter(|_| connection.stalled_at.is_none()) {
            sockets.text(id, reply.as_bytes());
        }
    }
}
