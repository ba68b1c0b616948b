//! What a server does around a hub: it wakes, reads, advances, writes and stores. And it crashes.

use std::any::Any;
use std::sync::{Arc, Mutex};

use shindig_core::{Millis, Registry, Rng};
use shindig_duel::Duel;
use shindig_hub::{ConnectionId, Hub, HubConfig, RoomState, Wire};
use shindig_lobby::{Limits, RoomCode, RoomKinds, Services};

use crate::agenda::Event;
use crate::checks::memory;
use crate::games::program;
use crate::network::{Down, Up};
use crate::tally::{count, trace};
use crate::world::World;

const WAKE_INTERVAL: Millis = Millis(4);

pub enum Arrival {
    Socket(usize, Up),
    Committed(RoomCode, u64),
    /// Whether the store keeps refusing the room.
    Unstored(RoomCode, bool),
}

pub struct Server {
    /// `None` while it is down.
    pub hub: Option<Hub>,
    /// How many times it has gone down.
    pub life: u32,
    /// Which release is installed, from 1.
    pub release: u32,
    pub services: Arc<Services>,
    pub arrivals: Vec<Arrival>,
    pub asleep_until: Millis,
    pub bytes_sent: usize,
    /// What lies in each socket until its room's next frame, and when that is.
    unread: Vec<(Millis, usize, Up)>,
    output: Output,
}

#[derive(Default)]
struct Output {
    /// By connection.
    sockets: Vec<usize>,
    written: Vec<(usize, Down)>,
}

impl Wire for Output {
    fn text(&mut self, to: ConnectionId, message: &[u8]) {
        let text = str::from_utf8(message).unwrap().into();
        self.written.push((self.sockets[to.0], Down::Text(text)));
    }

    fn binary(&mut self, to: ConnectionId, message: &[u8]) {
        self.written.push((self.sockets[to.0], Down::Frame(message.into())));
    }

    fn close(&mut self, connection: ConnectionId) {
        self.written.push((self.sockets[connection.0], Down::Close));
    }
}

impl Server {
    pub fn new(rng: Rng) -> Self {
        let services = services(program(1).clone(), rng);
        Self {
            hub: Default::default(),
            life: Default::default(),
            release: 1,
            services,
            arrivals: Default::default(),
            asleep_until: Default::default(),
            bytes_sent: Default::default(),
            unread: Vec::new(),
            output: Default::default(),
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        let arrived = (!self.arrivals.is_empty()).then_some(Millis::ZERO);
        Some(arrived.or_else(|| self.hub.as_ref()?.deadline())?.max(self.asleep_until))
    }
}

fn services(games: Registry, rng: Rng) -> Arc<Services> {
    let rng = Mutex::new(rng);
    // No line may scroll out of the chat, or it would pass for lost.
    let limits = Limits { chat_kept: 1000, ..Limits::default() };
    Arc::new(Services::new(games, limits, move || rng.lock().unwrap().seed()))
}

impl World {
    pub fn serve(&mut self) {
        if self.server.deadline().is_some_and(|due| due <= self.agenda.now) {
            self.server.asleep_until = self.agenda.now + WAKE_INTERVAL;
            self.wake_server();
        }
    }

    pub fn wake_server(&mut self) {
        let mut arrivals = std::mem::take(&mut self.server.arrivals);
        for arrival in arrivals.drain(..) {
            match arrival {
                Arrival::Socket(socket, up) => self.poll(socket, up),
                Arrival::Committed(code, revision) => self.hear_of_commit(code, revision),
                Arrival::Unstored(code, is_unstored) => {
                    self.server.hub.iter_mut().for_each(|hub| hub.set_unstored(code, is_unstored));
                }
            }
            self.write_sockets();
        }
        self.server.arrivals = arrivals;
        let now = self.agenda.now;
        self.read_sockets(|until, _| until <= now);
        let Some(hub) = &mut self.server.hub else { return };
        hub.advance(self.agenda.now, &mut self.server.output);
        let checkpoints: Vec<_> = hub.take_checkpoints().collect();
        self.write_sockets();
        self.hand_over(checkpoints);
    }

    /// Gives `None` if the server is down, or has no such room of that kind.
    pub fn with_room<R: Any, T>(
        &mut self,
        code: RoomCode,
        visit: impl FnOnce(&mut R, Millis) -> T,
    ) -> Option<T> {
        let visited = self.server.hub.as_mut()?.with_room(self.agenda.now, code, |room, now| {
            (room as &mut dyn Any).downcast_mut().map(|room| visit(room, now))
        });
        visited.ok().flatten()
    }

    pub fn stop_server(&mut self) {
        self.server.hub.as_mut().expect("it is up").save_all();
        self.wake_server();
        self.flush_writes();
        self.crash();
    }

    /// Loses all that the store does not have.
    pub fn crash(&mut self) {
        let Some(hub) = self.server.hub.take() else { return };
        memory::weigh_in_play(hub);
        self.lose_writes();
        self.server.unread.clear();
        self.server.life += 1;
        self.checks.crashed();
        for socket in 0..self.sockets.len() {
            if self.sockets[socket].id.take().is_some() {
                self.checks.closed(self.agenda.now, socket);
                self.sockets[socket].is_cut |= self.rng.chance(0.5);
                self.send_down(socket, Down::Close);
            }
        }
        // Turns away whoever was about to be let in.
        self.wake_server();
        self.later(100..=8000, Event::Boot);
    }

    pub fn boot(&mut self) {
        trace!(self, "the server starts");
        // Saving is much of a run's work, so most runs do less of it.
        let checkpoint_interval = Millis::seconds(if self.rng.chance(0.2) { 1 } else { 6 });
        let config = HubConfig { checkpoint_interval, ..HubConfig::default() };
        let hub = Hub::new(config);
        let mut hub = if self.rng.chance(0.85) { hub.with_edits() } else { hub };
        self.server.services = services(self.installed_games(), Rng::new(self.rng.seed()));
        let kinds = RoomKinds::default().with::<Duel>();
        for (&code, json) in &self.store.rooms {
            let state: RoomState = serde_json::from_str(json).unwrap();
            let edits = self.store.edits.get(&code).into_iter().flat_map(|edits| edits.values());
            let state = state.edited(&String::from_iter(edits.cloned()));
            let room = state.and_then(|state| state.restore(&kinds, &self.server.services, self));
            hub.restore(self.agenda.now, code, self.checks.recovery.read(code, room)).unwrap();
            self.checks.recovery.restored(code, hub.room(code).unwrap());
            count("server: rooms restored");
        }
        self.server.hub = Some(hub);
    }

    /// As in the real server, a message is left unread for as long as the hub allows.
    fn poll(&mut self, socket: usize, up: Up) {
        let connection = self.server.hub.as_ref().zip(self.sockets[socket].id);
        let until = connection.map_or(Millis::ZERO, |(hub, id)| hub.rests_until(id));
        if matches!(up, Up::Text(..)) && self.agenda.now < until {
            count("server: messages left unread");
            return self.server.unread.push((until, socket, up));
        }
        self.read_sockets(|_, other| other == socket);
        self.take_in(socket, up);
    }

    fn read_sockets(&mut self, is_due: impl Fn(Millis, usize) -> bool) {
        let due =
            self.server.unread.extract_if(.., |&mut (until, socket, _)| is_due(until, socket));
        for (_, socket, up) in Vec::from_iter(due) {
            self.take_in(socket, up);
            self.write_sockets();
        }
    }

    fn take_in(&mut self, socket: usize, up: Up) {
        let now = self.agenda.now;
        let id = self.sockets[socket].id;
        match (up, self.server.hub.as_mut().zip(id)) {
            (Up::Open, _) => self.open(socket),
            (_, None) => {}
            (Up::Text(text, request), Some((hub, id))) => {
                trace!(self, "socket {socket} > {text:.300} {request:?}");
                self.checks.received(now, socket, &text, request);
                let text = self.sabotage.into_iter().fold(text, |text, bug| bug.alter(text));
                hub.receive(now, id, &text, &mut self.server.output);
            }
            (Up::Stalled(is_stalled), Some((hub, id))) => {
                trace!(self, "socket {socket} stalled: {is_stalled}");
                hub.set_stalled(now, id, is_stalled);
                self.checks.stalled(now, socket, is_stalled);
            }
            (Up::Close, Some((hub, id))) => {
                trace!(self, "socket {socket} has closed");
                hub.closed(now, id);
                self.sockets[socket].id = None;
                self.checks.closed(now, socket);
            }
        }
    }

    fn open(&mut self, socket: usize) {
        self.accept_invitation(self.sockets[socket].tab);
        let visitor = &self.tabs[self.sockets[socket].tab].visitor;
        trace!(self, "socket {socket} opens, for tab {}: {visitor:?}", self.sockets[socket].tab);
        let Server { hub, output, .. } = &mut self.server;
        match hub.as_mut().map(|hub| hub.open(self.agenda.now, visitor.room, visitor.id.clone())) {
            Some(Ok(id)) => {
                output.sockets.resize(output.sockets.len().max(id.0 + 1), 0);
                (output.sockets[id.0], self.sockets[socket].id) = (socket, Some(id));
                return self.checks.opened(socket, visitor.clone());
            }
            Some(Err(why)) => {
                self.send_down(socket, Down::Text(serde_json::json!({ "bye": why }).to_string()));
            }
            None => {}
        }
        self.send_down(socket, Down::Close);
    }

    fn hear_of_commit(&mut self, code: RoomCode, revision: u64) {
        let Some(hub) = &mut self.server.hub else { return };
        hub.committed(code, revision);
        self.with_room(code, |duel: &mut Duel, _| {
            let rounds: Vec<_> = duel.awaiting_board().cloned().collect();
            rounds.iter().for_each(|round| duel.projected(round));
        });
    }

    fn write_sockets(&mut self) {
        let mut written = std::mem::take(&mut self.server.output.written);
        for (socket, down) in written.drain(..) {
            match &down {
                Down::Text(text) => {
                    trace!(self, "socket {socket} < {text}");
                    self.server.bytes_sent += text.len();
                    self.checks.sent_text(self.agenda.now, socket, text);
                }
                Down::Frame(frame) => {
                    self.server.bytes_sent += frame.len();
                    self.checks.sent_frame(socket, frame);
                }
                Down::Close => {
                    self.checks.closed(self.agenda.now, socket);
                    self.later(0..=200, Event::Up(socket, Up::Close));
                }
            }
            self.send_down(socket, down);
        }
        self.server.output.written = written;
    }
}
