//! What is written to storage.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::Millis;
use shindig_hub::Edit;
use shindig_lobby::{Edition, JournalChunk, MatchRecord, RoomCode, SeatTransfer};

/// The changes of many rooms, for one transaction. No room, edit, pack or chunk is in it twice.
#[derive(Clone, Default)]
pub struct Batch {
    /// When it was put together, in Unix time.
    pub at: Millis,
    /// Each room's new state, which replaces its old one and that one's edits; `None` if it has closed.
    pub rooms: Vec<(RoomCode, Option<String>)>,
    /// Edits, which follow any state above. Each replaces any of its room's that has its number.
    /// Only storage that [keeps edits](crate::Storage::keeps_edits) is given any.
    pub edits: Vec<(RoomCode, Edit)>,
    /// Packs in use. Keep `game.pack().json` under the hash `id.pack`.
    pub packs: Vec<Edition>,
    /// New journal lines, known by their match and offset.
    pub journal: Vec<JournalChunk>,
    /// Matches that have ended, known by their id.
    pub finished: Vec<FinishedMatch>,
    /// Seats that have passed to a new device, in order. Their matches are above, or stored already.
    /// Keep those that their match [allows](FinishedMatch::allows), for
    /// [`Storage::transferred_seat`](crate::Storage::transferred_seat).
    pub transfers: Vec<SeatTransfer>,
    /// For each match and pack above, by its id or hash, a number above zero that stands for the
    /// address which opened its room. It lets storage make room at a flood's own expense, and is too
    /// short to give the address away.
    pub sponsors: BTreeMap<String, u16>,
    /// By name, each singleton's new state, and the entries to add to its log. Only storage that has
    /// [`Storage::take_singleton`](crate::Storage::take_singleton) is given any.
    pub singletons: BTreeMap<String, SavedSingleton>,
}

/// What is stored of a singleton: a state machine of which a site runs one, such as the shared room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedSingleton {
    /// Its state, which replaces the one before. It may hold secrets.
    pub state: String,
    /// Entries of its log, by their numbers. An entry never changes.
    pub log: BTreeMap<u64, String>,
}

impl SavedSingleton {
    /// How many of a log's newest entries are read back. Storage may forget the rest.
    pub const ENTRIES_READ: usize = 100_000;
}

/// A match that has ended. Once stored, it never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FinishedMatch {
    /// When it ended, in Unix time.
    pub finished_at: Millis,
    /// Who played, and what happened.
    pub record: MatchRecord,
}

impl FinishedMatch {
    /// Roughly what it takes up in memory, or on disk.
    pub(crate) fn bytes(&self) -> usize {
        // Each person's row of history has everyone's names, to search by.
        let rows = self.seats().len() * self.search_text().len();
        2 * serde_json::to_vec(self).map_or(0, |json| json.len()) + rows
    }
}
