//! A store that keeps rooms as JSON and commits one batch at a time, and the queue in front of it.

use std::collections::BTreeMap;

use shindig_core::Millis;
use shindig_hub::Checkpoint;
use shindig_lobby::{EditionId, MatchId, Records, RoomCode};

use crate::agenda::Event;
use crate::checks::memory;
use crate::faults::Fault;
use crate::sabotage::Sabotage;
use crate::server::Arrival;
use crate::tally::{count, count_many, trace};
use crate::world::World;

/// A checkpoint on its way to the store.
pub struct Write {
    pub code: RoomCode,
    pub revision: u64,
    pub state: Option<String>,
    pub records: Records,
    pub urgent: bool,
    /// The match that the room had on show.
    pub play: Option<MatchId>,
}

#[derive(Default)]
pub struct Store {
    pub rooms: BTreeMap<RoomCode, String>,
    pub packs: BTreeMap<EditionId, String>,
    /// What is wrong with it, and until when.
    pub trouble: Option<(Fault, Millis)>,
    /// In the server's memory, like the rest.
    queue: Vec<Write>,
    batch: Vec<Write>,
    /// The revisions in the batch that someone waits for. `None` while there is no batch.
    awaited: Option<BTreeMap<RoomCode, u64>>,
}

impl World {
    pub fn enqueue(&mut self, checkpoint: Checkpoint) {
        let Checkpoint { code, revision, state, records, urgent } = checkpoint;
        let state = state.map(|state| serde_json::to_string(&state).unwrap());
        let hub = self.server.hub.as_ref().expect("it has just run");
        let room = hub.room(code);
        let play = room.and_then(|room| room.play()).map(|play| play.id().clone());
        if let Some((room, state)) = room.zip(state.as_ref()) {
            memory::check_saved_room(state);
            if self.rng.chance(0.06) {
                self.checks.compare_with_snapshot(code, room, state, self.rng.chance(0.3));
            }
        }
        trace!(self, "room {code} saves revision {revision}, urgent: {urgent}");
        self.tempt_fate(!records.finished.is_empty(), urgent);
        self.store.queue.push(Write { code, revision, state, records, urgent, play });
        if self.sabotage == Some(Sabotage::AcknowledgeEarly) {
            self.server.arrivals.push(Arrival::Committed(code, revision));
        }
        self.start_batch();
    }

    pub fn commit(&mut self) {
        let (life, now) = (self.server.life, self.agenda.now);
        let trouble = self.store.trouble.filter(|&(_, until)| now < until).map(|(fault, _)| fault);
        self.server.services.refuse_matches(trouble == Some(Fault::StoreFails));
        match trouble {
            Some(Fault::StoreFails) => {
                count("store: commits failed");
                self.later(200..=2000, Event::Commit(life));
            }
            Some(Fault::StoreLosesReplies) => {
                count("store: replies lost");
                self.land_batch();
                self.later(200..=2000, Event::Commit(life));
            }
            Some(_) if self.rng.chance(0.7) => {
                count("store: commits slow");
                self.later(100..=1500, Event::Commit(life));
            }
            _ => {
                self.land_batch();
                self.later(0..=10, Event::Reply(life));
            }
        }
    }

    pub fn reply(&mut self) {
        for (code, revision) in self.store.awaited.take().unwrap_or_default() {
            if self.sabotage != Some(Sabotage::NeverAcknowledge) {
                self.server.arrivals.push(Arrival::Committed(code, revision));
            }
        }
        self.start_batch();
    }

    /// Commits everything, as before a shutdown.
    pub fn flush_writes(&mut self) {
        self.store.batch.append(&mut self.store.queue);
        self.land_batch();
    }

    /// The batch that the store has in hand may yet be committed.
    pub fn lose_writes(&mut self) {
        if self.rng.chance(0.5) {
            self.land_batch();
        }
        let Store { queue, batch, awaited, .. } = &mut self.store;
        count_many("server: checkpoints lost in a crash", queue.len() + batch.len());
        (*queue, *batch, *awaited) = Default::default();
        self.server.services.refuse_matches(false);
    }

    fn start_batch(&mut self) {
        let Store { queue, batch, awaited, .. } = &mut self.store;
        if awaited.is_some() || queue.is_empty() {
            return;
        }
        batch.append(queue);
        let urgent = batch.iter().filter(|write| write.urgent);
        let awaited = awaited.insert(urgent.map(|write| (write.code, write.revision)).collect());
        let longest = if awaited.is_empty() { 250 } else { 40 };
        self.later(1..=longest, Event::Commit(self.server.life));
    }

    /// A retry finds nothing left to do, as with keyed rows.
    fn land_batch(&mut self) {
        for write in std::mem::take(&mut self.store.batch) {
            trace!(self, "room {} has revision {} stored", write.code, write.revision);
            for edition in &write.records.editions {
                let json = || edition.game.pack().json.get().into();
                self.store.packs.entry(edition.id.clone()).or_insert_with(json);
            }
            self.checks.stored(&write);
            match write.state {
                Some(state) => self.store.rooms.insert(write.code, state),
                None => self.store.rooms.remove(&write.code),
            };
        }
    }
}
