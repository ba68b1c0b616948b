//! What must hold. The checks listen to every socket at the server's end, so they also hear what
//! is lost on the way, and they read what the store commits. Each finding starts with its file's
//! name. Only `snapshots`, `recovery` and `memory` look inside the server.

pub mod memory;
mod promises;
pub mod recovery;
mod refusals;
mod results;
mod seats;
mod secrets;
mod snapshots;
mod ticks;
mod upgrades;

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;
use shindig_lobby::RoomCode;
use shindig_protocol::Mirror;

pub use self::promises::{Request, RequestKind};
use self::{
    promises::Promises, recovery::Recovery, refusals::Refusals, results::Results, seats::Seats,
    secrets::Secrets, ticks::Ticks, upgrades::Upgrades,
};
use crate::people::Visitor;
use crate::store::{Store, Write};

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
    /// When it was welcomed, or last stopped being stalled.
    reading_since: Millis,
    /// Its last notice said that the room is not being stored.
    is_told_unstored: bool,
    /// What came in and has had no answer, and when it came.
    unanswered: Vec<(Request, Millis)>,
}

impl Tap {
    fn match_id(&self) -> Option<&str> {
        self.mirror.room["match"]["id"].as_str()
    }

    /// The oldest request that is owed an answer.
    fn awaiting_ack(&self) -> Option<(Request, Millis)> {
        self.unanswered
            .iter()
            .copied()
            .find(|(request, _)| request.request_kind != RequestKind::Heading)
    }

    fn seat(&self) -> Option<u64> {
        self.mirror.you["seat"].as_u64()
    }
}

/// What more than one check needs to know.
#[derive(Default)]
struct Facts {
    /// How many times the server has gone down.
    life: u32,
    /// By the person's name.
    excuses: BTreeMap<String, BTreeSet<Excuse>>,
}

impl Facts {
    fn excuses(&self, visitor: &Visitor, excuse: Excuse) -> bool {
        self.excuses.get(&visitor.name).is_some_and(|excuses| excuses.contains(&excuse))
    }
}

#[derive(Default)]
pub struct Checks {
    /// By socket.
    taps: BTreeMap<usize, Tap>,
    facts: Facts,
    promises: Promises,
    pub recovery: Recovery,
    refusals: Refusals,
    results: Results,
    seats: Seats,
    secrets: Secrets,
    ticks: Ticks,
    upgrades: Upgrades,
}

impl Checks {
    pub fn excuse(&mut self, name: &str, excuse: Excuse) {
        self.facts.excuses.entry(name.into()).or_default().insert(excuse);
    }

    /// Marks a request, so that it can be known again in the store.
    pub fn label(
        &mut self,
        from: &Visitor,
        seq: u32,
        body: &str,
        request_kind: RequestKind,
    ) -> (Request, String) {
        self.secrets.note_input(from.person, body);
        self.promises.label(from.person, seq, body, request_kind)
    }

    pub fn overtaken(&mut self, request: Request) {
        self.promises.overtaken(request);
    }

    pub fn opened(&mut self, socket: usize, visitor: Visitor) {
        let tap = Tap {
            visitor,
            mirror: Mirror::default(),
            is_welcome: false,
            is_stalled: false,
            is_closed: false,
            reading_since: Millis::ZERO,
            is_told_unstored: false,
            unanswered: Vec::new(),
        };
        self.taps.insert(socket, tap);
    }

    pub fn received(&mut self, now: Millis, socket: usize, text: &str, request: Option<Request>) {
        if let Some(request) = request {
            self.ticks.read(&self.taps[&socket], text, request);
            self.promises.received(now, self.taps.get_mut(&socket).unwrap(), request);
        }
    }

    pub fn stalled(&mut self, now: Millis, socket: usize, is_stalled: bool) {
        let tap = self.taps.get_mut(&socket).unwrap();
        tap.is_stalled = is_stalled;
        tap.reading_since = now;
    }

    pub fn closed(&mut self, now: Millis, socket: usize) {
        let tap = self.taps.get_mut(&socket).unwrap();
        self.ticks.interrupt(tap);
        if !std::mem::replace(&mut tap.is_closed, true) {
            self.seats.closed(now, socket, tap);
        }
    }

    pub fn sent_text(&mut self, now: Millis, socket: usize, text: &str) {
        let tap = self.taps.get_mut(&socket).unwrap();
        let message = tap.mirror.text(text.as_bytes()).expect("snapshots: a message must fit");
        if message.welcome.is_some() {
            tap.is_welcome = true;
            tap.reading_since = now;
        }
        if let Some(notice) = &message.notice {
            self.refusals.told(tap, notice);
        }
        if message.ack.is_some() {
            self.refusals.acknowledged(now, tap);
        }
        memory::check_backlog(tap, message.view.is_some() || message.events.is_some());
        self.promises.answered(tap, &message);
        self.secrets.sent(tap, text, &message, &self.facts);
        self.seats.sent(now, socket, tap, &message, &self.facts);
        if message.room.is_some() {
            self.ticks.sent_room(tap);
            self.results.shown(&tap.mirror.room);
        }
    }

    pub fn sent_frame(&mut self, socket: usize, frame: &[u8]) {
        let tap = self.taps.get_mut(&socket).unwrap();
        assert!(tap.is_welcome, "secrets: socket {socket} got a frame without a welcome");
        memory::check_backlog(tap, true);
        tap.mirror.binary(frame).expect("snapshots: a frame must follow from the last");
        self.ticks.sent_frame(tap);
    }

    pub fn stored(&mut self, write: &Write) {
        self.promises.stored(write);
        self.recovery.stored(write);
        self.secrets.stored(write);
        self.ticks.stored(write);
        self.upgrades.stored(write);
        for (record, journal) in self.results.stored(write, self.facts.life) {
            self.upgrades.settle(&record, &journal);
            self.results.replay(&record, &journal);
            self.promises.settle(&record);
            self.seats.settle(&record, self.facts.life);
            self.secrets.settle(&record);
        }
    }

    /// The store has turned down a batch because of this room.
    pub fn refused(&mut self, now: Millis, code: RoomCode) {
        self.refusals.refused(now, code);
    }

    /// The store has said that it has this room's changes.
    pub fn confirmed(&mut self, now: Millis, code: RoomCode) {
        self.refusals.confirmed(now, code);
    }

    /// A fault holds up every room until then.
    pub fn hold_up(&mut self, until: Millis) {
        self.refusals.hold_up(until);
    }

    pub fn look_for_delays(&self, now: Millis) {
        let is_reading = |tap: &&Tap| tap.is_welcome && !tap.is_closed && !tap.is_stalled;
        for tap in self.taps.values().filter(is_reading) {
            self.refusals.look_for_delays(now, tap);
        }
    }

    pub fn upgraded(&mut self, release: u32) {
        self.upgrades.release = release;
    }

    pub fn crashed(&mut self) {
        self.refusals.crashed();
        self.ticks.crashed();
        self.facts.life += 1;
    }

    pub fn finish(&self, store: &Store) {
        self.results.finish(store);
    }
}
