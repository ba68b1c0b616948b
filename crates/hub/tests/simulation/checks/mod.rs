//! What must hold. The checks listen to every socket at the server's end, so they also hear what
//! is lost on the way, and they read what the store commits. Each finding starts with its file's
//! name. Only `snapshots` and `memory` look inside the server.

pub mod memory;
mod promises;
mod results;
mod seats;
mod secrets;
mod snapshots;

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;
use shindig_protocol::Mirror;

pub use self::promises::{Nature, Request};
use self::{promises::Promises, results::Results, seats::Seats, secrets::Secrets};
use crate::people::Visitor;
use crate::store::Write;

/// Something that people asked for, and that would otherwise be a finding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    LosesSeat,
    /// The host has made a watcher of this name a player.
    Plays,
    Spectates,
    HasStandIn,
}

/// One socket, as the server has written it.
pub struct Tap {
    visitor: Visitor,
    mirror: Mirror,
    is_welcome: bool,
    is_stalled: bool,
    is_closed: bool,
    /// What came in, and has had no answer.
    unanswered: Vec<Request>,
}

impl Tap {
    fn match_id(&self) -> Option<&str> {
        self.mirror.room["match"]["id"].as_str()
    }

    fn seat(&self) -> Option<u64> {
        self.mirror.you["seat"].as_u64()
    }
}

/// What more than one check needs to know.
#[derive(Default)]
struct Circumstances {
    /// How many times the server has gone down.
    life: u32,
    /// By the person's name.
    excuses: BTreeMap<String, BTreeSet<Excuse>>,
}

impl Circumstances {
    fn excuses(&self, visitor: &Visitor, excuse: Excuse) -> bool {
        self.excuses.get(&visitor.name).is_some_and(|excuses| excuses.contains(&excuse))
    }
}

#[derive(Default)]
pub struct Checks {
    /// By socket.
    taps: BTreeMap<usize, Tap>,
    circumstances: Circumstances,
    promises: Promises,
    results: Results,
    seats: Seats,
    secrets: Secrets,
}

impl Checks {
    pub fn excuse(&mut self, name: &str, excuse: Excuse) {
        self.circumstances.excuses.entry(name.into()).or_default().insert(excuse);
    }

    /// Marks a request, so that it can be known again in the store.
    pub fn label(
        &mut self,
        from: &Visitor,
        seq: u32,
        body: &str,
        nature: Nature,
    ) -> (Request, String) {
        self.secrets.note_input(from.person, body);
        self.promises.label(from.person, seq, body, nature)
    }

    pub fn overtaken(&mut self, request: Request) {
        self.promises.overtaken(request);
    }

    pub fn opened(&mut self, socket: usize, visitor: Visitor) {
        let (mirror, is_welcome, is_stalled, is_closed, unanswered) = Default::default();
        let tap = Tap { visitor, mirror, is_welcome, is_stalled, is_closed, unanswered };
        self.taps.insert(socket, tap);
    }

    pub fn received(&mut self, socket: usize, request: Option<Request>) {
        if let Some(request) = request {
            self.promises.received(self.taps.get_mut(&socket).unwrap(), request);
        }
    }

    pub fn stalled(&mut self, socket: usize, is_stalled: bool) {
        self.taps.get_mut(&socket).unwrap().is_stalled = is_stalled;
    }

    pub fn closed(&mut self, now: Millis, socket: usize) {
        let tap = self.taps.get_mut(&socket).unwrap();
        if !std::mem::replace(&mut tap.is_closed, true) {
            self.seats.closed(now, socket, tap);
        }
    }

    pub fn sent_text(&mut self, now: Millis, socket: usize, text: &str) {
        let tap = self.taps.get_mut(&socket).unwrap();
        let message = tap.mirror.text(text.as_bytes()).expect("snapshots: a message must fit");
        tap.is_welcome |= message.welcome.is_some();
        memory::check_backlog(tap, message.view.is_some() || message.events.is_some());
        self.promises.answered(tap, &message);
        self.secrets.sent(tap, text, &message, &self.circumstances);
        self.seats.sent(now, socket, tap, &message, &self.circumstances);
        if message.room.is_some() {
            self.results.shown(&tap.mirror.room);
        }
    }

    pub fn sent_frame(&mut self, socket: usize, frame: &[u8]) {
        let tap = self.taps.get_mut(&socket).unwrap();
        assert!(tap.is_welcome, "secrets: socket {socket} got a frame without a welcome");
        memory::check_backlog(tap, true);
        tap.mirror.binary(frame).expect("snapshots: a frame must follow from the last");
    }

    pub fn stored(&mut self, write: &Write) {
        self.promises.stored(write);
        self.secrets.stored(write);
        for record in self.results.stored(write, self.circumstances.life) {
            self.promises.settle(&record);
            self.seats.settle(&record, self.circumstances.life);
            self.secrets.settle(&record);
        }
    }

    pub fn crashed(&mut self) {
        self.circumstances.life += 1;
    }

    pub fn finish(&self) {
        self.results.finish();
    }
}
