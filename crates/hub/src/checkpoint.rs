//! What the hub gives a host to store.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Rejection};
use shindig_lobby::{
    Archive, MatchRecord, MemberId, Records, Room, RoomCode, RoomKinds, SavedRoom, Services,
};

use crate::goodbyes::Goodbyes;
use crate::sequence::Sequence;

/// One room's changes. Commit all of it or none, in order, then call
/// [`Hub::committed`](crate::Hub::committed): until then nothing in it is acknowledged.
#[derive(Clone)]
pub struct Checkpoint {
    /// The room.
    pub code: RoomCode,
    /// Rises with each of the room's checkpoints.
    pub revision: u64,
    /// A snapshot of the room, replacing what was stored; `None` if it has closed or there is an edit.
    pub state: Option<RoomState>,
    /// Only from a hub [with edits](crate::Hub::with_edits). Its records are journal lines,
    /// without which its match is lost.
    pub edit: Option<Edit>,
    /// What to add to storage.
    pub records: Records,
    /// Whether anyone is waiting to hear of the commit. If not, it can wait for a batch.
    pub urgent: bool,
}

/// What has changed in a room, to store after its snapshot in place of a new one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Edits go in the order of their numbers. One that has the number of the last says all that
    /// that one did, and can replace it.
    pub number: u64,
    /// For [`RoomState::edited`].
    pub text: String,
}

/// A room and its members' sequence numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomState {
    pub(crate) now: Millis,
    pub(crate) revision: u64,
    pub(crate) sequences: BTreeMap<MemberId, Sequence>,
    #[serde(default, skip_serializing_if = "Goodbyes::is_empty")]
    pub(crate) goodbyes: Goodbyes,
    pub(crate) room: SavedRoom,
}

/// A room that is ready for [`Hub::restore`](crate::Hub::restore).
pub struct RestoredRoom {
    pub(crate) room: Box<dyn Room>,
    pub(crate) state: RoomState,
}

impl RestoredRoom {
    /// The record of a match that could not be carried on. Nothing is stored until a hub has the room.
    pub fn abandoned(&mut self) -> Option<&MatchRecord> {
        self.room.outbox().records.finished.first()
    }
}

impl RoomState {
    /// Builds the room again. It needs no hub, so it need not hold up one that is running.
    ///
    /// # Errors
    /// `UNKNOWN_KIND` or `CORRUPT_SAVE`.
    pub fn restore(
        self,
        kinds: &RoomKinds,
        services: &Arc<Services>,
        archive: &dyn Archive,
    ) -> Result<RestoredRoom, Rejection> {
        let room = kinds.restore(self.now, &self.room, services, archive)?;
        Ok(RestoredRoom { room, state: self })
    }

    /// The room alone.
    pub fn room(&self) -> &SavedRoom {
        &self.room
    }
}
