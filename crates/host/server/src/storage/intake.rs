//! A shard's way to the writer, where each checkpoint is charged to its room's sponsor.

use std::collections::BTreeMap;
use std::sync::Arc;

use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::{Checkpoint, Hub, HubConfig, ROOM_NOT_FOUND};
use shindig_lobby::RoomCode;

use super::change::Change;
use super::format::encode;
use super::queue::Pushed;
use super::writer::{Producer, Writer};
use crate::address::Address;
use crate::budget::{Budgets, Sponsor};

/// How long a room takes no commands or actions once its sponsor has saved too fast.
const THROTTLE: Millis = Millis::seconds(1);

pub(crate) struct Intake {
    writer: Arc<Writer>,
    budgets: Arc<Budgets>,
    sponsors: BTreeMap<RoomCode, Sponsor>,
    scratch: Vec<u8>,
    _producer: Producer,
}

impl Intake {
    pub fn new(writer: Arc<Writer>, budgets: Arc<Budgets>) -> Self {
        let _producer = writer.producer();
        Self { writer, budgets, sponsors: BTreeMap::new(), scratch: Vec::new(), _producer }
    }

    /// A hub whose checkpoints suit the storage.
    pub fn hub(&self, config: HubConfig) -> Hub {
        let hub = Hub::new(config);
        if self.writer.storage.keeps_edits() { hub.with_edits() } else { hub }
    }

    /// Has `sponsor` pay for a room from now on.
    pub fn assign(&mut self, now: Millis, hub: &mut Hub, code: RoomCode, sponsor: Sponsor) {
        let permit = sponsor.match_permit();
        if hub.with_room(now, code, |room, _| room.set_match_permit(permit)).is_ok() {
            self.sponsors.insert(code, sponsor);
        }
    }

    /// A room that was restored, or made by the host program, is paid for by its first visitor.
    ///
    /// # Errors
    /// `FLOODING` if their address cannot afford it, so that a page keeps trying.
    pub fn admit(
        &mut self,
        now: Millis,
        hub: &mut Hub,
        code: RoomCode,
        visitor: Address,
    ) -> Result<(), Rejection> {
        hub.room(code).ok_or(ROOM_NOT_FOUND)?;
        let sponsor = self.sponsor(code);
        if !sponsor.is_the_server() {
            return Ok(());
        }
        sponsor.pass_to(visitor, code).map_err(|why| ErrorCode::Flooding.because(why.message))?;
        hub.with_room(now, code, |room, _| room.set_match_permit(sponsor.match_permit()))
    }

    fn sponsor(&mut self, code: RoomCode) -> &mut Sponsor {
        self.sponsors.entry(code).or_insert_with(|| Sponsor::the_server(&self.budgets))
    }

    /// Queues the hub's checkpoints.
    pub fn collect(&mut self, now: Millis, hub: &mut Hub) {
        for checkpoint in Vec::from_iter(hub.take_checkpoints()) {
            let code = checkpoint.code;
            let mut change = self.change(checkpoint);
            if !self.sponsor(code).pay(&mut change) {
                hub.throttle(now, code, THROTTLE);
            }
            if change.is_closed() {
                self.sponsors.remove(&code);
            }
            if self.writer.push(code, change) == Pushed::NeedsSnapshot {
                hub.save(code);
            }
        }
    }

    fn change(&mut self, checkpoint: Checkpoint) -> Change {
        let Checkpoint { revision, state, edit, records, urgent, .. } = checkpoint;
        if let Some(edit) = edit {
            return Change::edit(revision, urgent, edit, records.journal);
        }
        let keeps_edits = self.writer.storage.keeps_edits();
        let state = state.map(|state| encode(&state, keeps_edits, &mut self.scratch));
        Change::new(self.writer.clock.date(), revision, urgent, state, records)
    }
}
