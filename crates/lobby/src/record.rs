//! What rooms give a host to store, and ask to have back.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use shindig_core::{GameLog, Header, Results, Seat};

use crate::participant::settle;
use crate::{Edition, EditionId, MatchId, Participant, PlayerId, RoomCode};

/// A room as it is stored: an object whose one key is the name of its kind.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, Box<RawValue>>")]
pub struct SavedRoom {
    pub(crate) kind: Cow<'static, str>,
    pub(crate) json: Box<RawValue>,
}

impl SavedRoom {
    /// A room of the kind with this name.
    pub fn new(kind: &'static str, json: Box<RawValue>) -> Self {
        Self { kind: kind.into(), json }
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// What its kind saved.
    pub fn json(&self) -> &str {
        self.json.get()
    }
}

impl Serialize for SavedRoom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(&self.kind, &self.json)])
    }
}

impl TryFrom<BTreeMap<String, Box<RawValue>>> for SavedRoom {
    type Error = &'static str;

    fn try_from(mut entries: BTreeMap<String, Box<RawValue>>) -> Result<Self, Self::Error> {
        let only = entries.pop_first().filter(|_| entries.is_empty());
        let (kind, json) = only.ok_or("a saved room names exactly one kind")?;
        Ok(Self { kind: kind.into(), json })
    }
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
    /// Keeps it off the public leaderboards; see [`KindInfo::is_private`](crate::KindInfo::is_private).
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

/// Finds all that a saved room refers to. A function that finds editions is an archive with no
/// journals.
///
/// What is not found may cost a match. If a lookup fails, drop the room that comes of it and try
/// again later.
pub trait Archive {
    /// A game with the pack that it had.
    fn edition(&self, id: &EditionId) -> Option<Edition>;

    /// What is kept of a match's journal, in order. It is asked for only if the save will not do.
    fn journal(&self, id: &MatchId) -> Vec<JournalChunk>;

    /// The same from an offset on, for a room that was [edited](SavedRoom::edited) after its save.
    fn journal_from(&self, id: &MatchId, offset: u64) -> Vec<JournalChunk> {
        self.journal(id).into_iter().filter(|chunk| offset <= chunk.offset).collect()
    }
}

impl<F: Fn(&EditionId) -> Option<Edition>> Archive for F {
    fn edition(&self, id: &EditionId) -> Option<Edition> {
        self(id)
    }

    fn journal(&self, _: &MatchId) -> Vec<JournalChunk> {
        Vec::new()
    }
}
