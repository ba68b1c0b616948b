//! A store that keeps rooms as snapshots and edits, and what can be wrong with it.

use std::collections::BTreeMap;

use shindig_core::Millis;
use shindig_hub::Edit;
use shindig_lobby::{EditionId, JournalChunk, MatchId, Records, RoomCode};

use crate::checks::recovery::Position;
use crate::faults::Fault;
use crate::sabotage::Sabotage;
use crate::tally::{count, trace};
use crate::world::World;

const FOR_GOOD: Millis = Millis(u64::MAX);

/// A checkpoint on its way to the store.
pub struct Write {
    pub code: RoomCode,
    pub revision: u64,
    /// The whole room. The store is given it only if there is no edit.
    pub state: Option<String>,
    pub edit: Option<Edit>,
    pub records: Records,
    pub urgent: bool,
    /// The match that the room had on show.
    pub play: Option<MatchId>,
    pub position: Option<Position>,
    /// The store has it, whether or not the writer knows. A retry does nothing, as with keyed rows.
    pub has_landed: bool,
}

#[derive(Default)]
pub struct Store {
    pub rooms: BTreeMap<RoomCode, String>,
    /// Those since each room's snapshot, by number.
    pub edits: BTreeMap<RoomCode, BTreeMap<u64, String>>,
    pub packs: BTreeMap<EditionId, String>,
    pub journals: BTreeMap<MatchId, Vec<JournalChunk>>,
    /// What is wrong with it, and until when.
    pub trouble: Option<(Fault, Millis)>,
    /// Until when it refuses any batch that holds each room's changes.
    grudges: BTreeMap<RoomCode, Millis>,
}

impl Store {
    pub fn trouble(&self, now: Millis) -> Option<Fault> {
        self.trouble.filter(|&(_, until)| now < until).map(|(fault, _)| fault)
    }

    pub fn refuses(&self, now: Millis, code: RoomCode) -> bool {
        self.grudges.get(&code).is_some_and(|&until| now < until)
    }

    pub fn refuses_for_good(&self, code: RoomCode) -> bool {
        self.grudges.get(&code) == Some(&FOR_GOOD)
    }
}

impl World {
    pub fn refuse_room(&mut self, code: RoomCode) {
        let until = if self.rng.chance(0.25) {
            count("refusals: for good");
            FOR_GOOD
        } else {
            self.agenda.now + self.span(1000..=90_000)
        };
        trace!(self, "the store refuses room {code} until {}", until.0);
        let grudge = self.store.grudges.entry(code).or_default();
        *grudge = until.max(*grudge);
        // So few rooms seldom share a batch by chance.
        if self.rng.chance(0.7) {
            self.server.hub.as_mut().expect("it is up").save_all();
        }
    }

    /// Stores all of a batch, or none of it. Says which.
    pub fn land(&mut self, batch: &mut [Write]) -> bool {
        let now = self.agenda.now;
        let mut is_refused = false;
        for write in batch.iter().filter(|write| self.store.refuses(now, write.code)) {
            self.checks.refused(now, write.code);
            is_refused = true;
        }
        if is_refused {
            return false;
        }
        for write in batch.iter_mut().filter(|write| !write.has_landed) {
            trace!(self, "room {} has revision {} stored", write.code, write.revision);
            for edition in &write.records.editions {
                let json = || edition.game.pack().json.get().into();
                self.store.packs.entry(edition.id.clone()).or_insert_with(json);
            }
            self.checks.stored(write);
            if self.sabotage == Some(Sabotage::LoseLinesOfEdits) && write.edit.is_some() {
                write.records.journal.pop();
            }
            for chunk in write.records.journal.drain(..) {
                self.store.journals.entry(chunk.match_id.clone()).or_default().push(chunk);
            }
            write.has_landed = true;
            self.store_room(write);
        }
        true
    }

    fn store_room(&mut self, write: &mut Write) {
        let Store { rooms, edits, .. } = &mut self.store;
        if let Some(edit) = &write.edit {
            if write.urgent || self.sabotage != Some(Sabotage::LoseEdits) {
                edits.entry(write.code).or_default().insert(edit.number, edit.text.clone());
            }
            return count("store: edits");
        }
        let is_lost = self.sabotage == Some(Sabotage::LoseSnapshots);
        edits.remove(&write.code);
        match write.state.take() {
            Some(_) if is_lost && rooms.contains_key(&write.code) => {}
            Some(state) => drop(rooms.insert(write.code, state)),
            None => drop(rooms.remove(&write.code)),
        }
        count("store: snapshots");
    }
}
