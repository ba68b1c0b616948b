//! What rooms give a host to store.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shindig_core::{GameLog, Header, Results, Seat};

use crate::participant::settle;
use crate::{Edition, EditionId, MatchId, Outbox, Participant, PlayerId, RoomCode};

/// A room as text that [`restore_room`](crate::restore_room) takes back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SavedRoom {
    /// A [`Party`](crate::Party).
    Party(Box<RawValue>),
    /// A [`Duel`](crate::duel::Duel).
    Duel(Box<RawValue>),
}

/// What a room has to store besides itself. Commit it together with the room's saved state, so
/// that a restored match carries its journal on from the right line.
#[derive(Clone, Default)]
pub struct Records {
    /// Packs that the room has begun to use.
    pub editions: Vec<Edition>,
    /// New journal lines.
    pub journal: Vec<JournalChunk>,
    /// Matches that have ended.
    pub finished: Vec<MatchRecord>,
    /// Seats that have passed to a new device since their match ended, in order.
    pub transfers: Vec<SeatTransfer>,
}

/// Lets a player's new device open a match that has ended. The match's record does not change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatTransfer {
    /// The match.
    pub match_id: MatchId,
    /// The seat that the old device had.
    pub seat: Seat,
    /// The new device. It takes the place of any that this seat was handed to before.
    pub player: PlayerId,
}

impl Outbox {
    /// The matches that have ended since the room's last checkpoint.
    pub fn finished(&self) -> &[MatchRecord] {
        &self.records.finished
    }
}

/// Some lines of a match's journal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JournalChunk {
    /// The match.
    pub match_id: MatchId,
    /// How many bytes of lines come before these.
    pub offset: u64,
    /// Whole lines.
    pub text: String,
}

/// A match that has ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchRecord {
    /// Its id.
    pub id: MatchId,
    /// Where it was played.
    pub room: RoomCode,
    /// The game and pack.
    pub edition: EditionId,
    /// Who played, by seat.
    pub participants: Vec<Participant>,
    /// The journal's first line, without the pack.
    pub header: Header,
    /// The length of the rest of the journal. If the stored chunks add up to less, it is incomplete.
    pub journal_bytes: u64,
    /// The log, with the digest and with the game's own results, as a replay gives them.
    pub log: GameLog,
    /// Keeps it off the parties' leaderboards, as for a duel.
    #[serde(default)]
    pub unranked: bool,
}

impl MatchRecord {
    /// The results that count: the game's own, less the seats that [count for
    /// nobody](Participant::counts), and with those who left ranked after those who stayed.
    pub fn results(&self) -> Results {
        settle(self.log.final_results.clone(), &self.participants)
    }
}
