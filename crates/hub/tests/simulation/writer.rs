//! The queue in front of the store. It commits one batch at a time, as the real [`BatchPlanner`] chooses.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;
use shindig_hub::{BatchPlanner, Checkpoint, RoomState};
use shindig_lobby::RoomCode;

use crate::agenda::Event;
use crate::checks::{memory, recovery};
use crate::faults::Fault;
use crate::pot;
use crate::sabotage::Sabotage;
use crate::server::Arrival;
use crate::store::Write;
use crate::tally::{count, count_many, trace};
use crate::world::World;

/// The longest wait between two tries of a store that is away.
pub const BACK_OFF_MS: i32 = 2000;

/// What the writer does next.
pub enum Step {
    /// Chooses a batch, if it has none.
    Choose,
    Commit,
    /// Hears that the commit worked.
    Reply,
    /// Tries an empty commit, to learn whose fault a failure was.
    Probe,
}

/// In the server's memory, so a crash loses it.
#[derive(Default)]
pub struct Writer {
    planner: BatchPlanner,
    /// Each room's writes, oldest first.
    queue: BTreeMap<RoomCode, Vec<Write>>,
    batch: Vec<Write>,
    /// Each room with all its edits, for the checks to read.
    states: BTreeMap<RoomCode, RoomState>,
    /// When it is to look at the planner's suspects again.
    alarm: Option<Millis>,
}

impl Writer {
    fn rooms_in_batch(&self) -> Vec<RoomCode> {
        Vec::from_iter(self.batch.iter().map(|write| write.code).collect::<BTreeSet<_>>())
    }

    fn put_back(&mut self) {
        for write in self.batch.drain(..).rev() {
            self.queue.entry(write.code).or_default().insert(0, write);
        }
    }
}

impl World {
    pub fn hand_over(&mut self, checkpoints: Vec<Checkpoint>) {
        if !checkpoints.is_empty() {
            checkpoints.into_iter().for_each(|checkpoint| self.enqueue(checkpoint));
            self.choose();
        }
    }

    fn enqueue(&mut self, checkpoint: Checkpoint) {
        let Checkpoint { code, revision, state, edit, records, urgent } = checkpoint;
        let before = self.writer.states.remove(&code);
        let whole = state.or_else(|| Some(before?.edited(&edit.as_ref()?.text).unwrap()));
        let state = whole.as_ref().map(|state| serde_json::to_string(state).unwrap());
        let hub = self.server.hub.as_ref().expect("it has just run");
        let room = hub.room(code);
        let play = room.and_then(|room| room.play());
        let is_pot = play.is_some_and(|play| play.info().id == pot::ID && !play.is_over());
        let play = play.map(|play| play.id().clone());
        let position = room.and_then(recovery::position);
        if let Some(((room, state), whole)) = room.zip(state.as_ref()).zip(whole) {
            memory::check_saved_room(state);
            if self.rng.chance(0.06) {
                let is_restored = edit.is_none() && self.rng.chance(0.5);
                let games = is_restored.then_some(&self.server.services.registry);
                self.checks.compare_with_snapshot(code, room, state, games);
                edit.iter().for_each(|_| recovery::compare_with_edited(room, &whole));
            }
            self.writer.states.insert(code, whole);
        }
        trace!(self, "room {code} saves revision {revision}, urgent: {urgent}");
        self.tempt_fate(!records.finished.is_empty(), urgent);
        if is_pot {
            self.tempt_upgrade();
        }
        let write = Write {
            code,
            revision,
            state,
            edit,
            records,
            urgent,
            play,
            position,
            has_landed: false,
        };
        self.writer.queue.entry(code).or_default().push(write);
        if self.sabotage == Some(Sabotage::AcknowledgeEarly) {
            self.server.arrivals.push(Arrival::Committed(code, revision));
        }
    }

    pub fn write(&mut self, step: Step) {
        match step {
            Step::Choose => self.choose(),
            Step::Commit => self.commit(),
            Step::Reply => self.reply(),
            Step::Probe => self.probe(),
        }
    }

    /// Commits all that the store will take, as before a shutdown.
    pub fn flush_writes(&mut self) {
        self.writer.put_back();
        for mut writes in std::mem::take(&mut self.writer.queue).into_values() {
            self.land(&mut writes);
        }
    }

    /// The batch that the store has in hand may yet be committed.
    pub fn lose_writes(&mut self) {
        let Writer { queue, mut batch, .. } = std::mem::take(&mut self.writer);
        if self.rng.chance(0.5) {
            self.land(&mut batch);
        }
        let lost = queue.values().flatten().chain(&batch).filter(|write| !write.has_landed);
        count_many("server: checkpoints lost in a crash", lost.count());
        self.server.services.refuse_matches(false);
    }

    fn choose(&mut self) {
        if !self.writer.batch.is_empty() {
            return;
        }
        self.give_up_closed_rooms();
        let Writer { planner, queue, batch, alarm, .. } = &mut self.writer;
        for code in planner.choose(self.agenda.now, queue.keys().copied()) {
            batch.extend(queue.remove(&code).expect("refusals: a room with no changes is chosen"));
        }
        if !batch.is_empty() {
            let longest = if batch.iter().any(|write| write.urgent) { 40 } else { 250 };
            self.next(1..=longest, Step::Commit);
        } else if let Some(due) = planner.deadline().filter(|&due| alarm.replace(due) != Some(due))
        {
            self.agenda.at(due, Event::Write(self.server.life, Step::Choose));
        }
    }

    /// They would be tried for ever, and a run has to end.
    fn give_up_closed_rooms(&mut self) {
        let Writer { planner, queue, .. } = &mut self.writer;
        let is_open = |code| self.server.hub.as_ref().is_some_and(|hub| hub.room(code).is_some());
        let is_lost =
            |&code: &RoomCode, _: &mut _| self.store.refuses_for_good(code) && !is_open(code);
        for (code, _) in queue.extract_if(.., is_lost) {
            planner.forget(code);
        }
    }

    fn commit(&mut self) {
        let trouble = self.store.trouble(self.agenda.now);
        self.server.services.refuse_matches(trouble == Some(Fault::StoreFails));
        if trouble == Some(Fault::StoreIsSlow) && self.rng.chance(0.7) {
            count("store: commits slow");
            return self.next(100..=1500, Step::Commit);
        }
        let mut batch = std::mem::take(&mut self.writer.batch);
        let has_landed = trouble != Some(Fault::StoreFails) && self.land(&mut batch);
        self.writer.batch = batch;
        match trouble {
            Some(Fault::StoreFails) => count("store: commits failed"),
            Some(Fault::StoreLosesReplies) => count("store: replies lost"),
            _ if has_landed => return self.next(0..=10, Step::Reply),
            _ => count("store: commits refused"),
        }
        self.next(1..=40, Step::Probe);
    }

    /// An outage may end just before it, and an innocent batch be taken for a refused one.
    fn probe(&mut self) {
        let now = self.agenda.now;
        let is_away = self.store.trouble(now).is_some_and(|fault| fault != Fault::StoreIsSlow);
        if is_away || self.sabotage == Some(Sabotage::RetryRefusedBatches) {
            return self.next(200..=BACK_OFF_MS, Step::Commit);
        }
        let rooms = self.writer.rooms_in_batch();
        trace!(self, "the store has refused {}", serde_json::json!(rooms));
        count_many("refusals: batches halved", (rooms.len() > 1).into());
        if self.sabotage == Some(Sabotage::AcknowledgeRefused) {
            self.acknowledge();
        }
        self.writer.put_back();
        let at_fault = self.writer.planner.refused(now, &rooms);
        let told = match self.sabotage {
            Some(Sabotage::TellNoRoom) => Vec::new(),
            Some(Sabotage::TellWholeBatch) => rooms,
            _ => Vec::from_iter(at_fault),
        };
        self.server.arrivals.extend(told.into_iter().map(|code| Arrival::Unstored(code, true)));
        self.checks.look_for_delays(now);
        self.choose();
    }

    fn reply(&mut self) {
        if self.sabotage != Some(Sabotage::NeverAcknowledge) {
            self.acknowledge();
        }
        for code in self.writer.rooms_in_batch() {
            self.checks.confirmed(self.agenda.now, code);
        }
        let healed = self.writer.planner.committed(&self.writer.rooms_in_batch());
        self.server.arrivals.extend(healed.into_iter().map(|code| Arrival::Unstored(code, false)));
        self.writer.batch.clear();
        self.choose();
    }

    fn acknowledge(&mut self) {
        let urgent = self.writer.batch.iter().filter(|write| write.urgent);
        let awaited: BTreeMap<_, _> = urgent.map(|write| (write.code, write.revision)).collect();
        for (code, revision) in awaited {
            self.server.arrivals.push(Arrival::Committed(code, revision));
        }
    }

    fn next(&mut self, wait_ms: std::ops::RangeInclusive<i32>, step: Step) {
        self.later(wait_ms, Event::Write(self.server.life, step));
    }
}
