//! Checkpoints that hold only what has changed, and when a snapshot is due in place of one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_lobby::{JournalChunk, MemberId, Room, RoomEdit};

use crate::goodbyes::Goodbyes;
use crate::sequence::Sequence;
use crate::{Edit, RoomState};

/// A snapshot is due once a restore would read this many times its size after it. So snapshots
/// add a fixed share to what a room writes, however large it is.
const EDITS_A_SNAPSHOT: usize = 8;

/// The text of an edit.
#[derive(Serialize, Deserialize)]
struct Changes {
    /// The revision that they are changes to.
    after: u64,
    revision: u64,
    now: Millis,
    /// The sequences in which only the highest number has changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    received: Vec<(MemberId, u32)>,
    /// Those that have changed otherwise, or gone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sequences: Vec<(MemberId, Option<Sequence>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goodbyes: Option<Goodbyes>,
    room: RoomEdit,
}

/// What storage has of a room, for the next edit to follow.
pub(crate) struct Baseline {
    revision: u64,
    sequences: BTreeMap<MemberId, Sequence>,
    goodbyes: Goodbyes,
    bytes_until_snapshot: usize,
}

impl Baseline {
    pub fn new(RoomState { revision, sequences, goodbyes, room, .. }: &RoomState) -> Self {
        Self {
            revision: *revision,
            sequences: sequences.clone(),
            goodbyes: goodbyes.clone(),
            bytes_until_snapshot: EDITS_A_SNAPSHOT * room.json().len(),
        }
    }

    /// An edit and the journal lines that go with it, unless it has to be a snapshot.
    pub fn edit(
        &mut self,
        now: Millis,
        revision: u64,
        room: &mut dyn Room,
        latest_sequences: &BTreeMap<MemberId, Sequence>,
        latest_goodbyes: &Goodbyes,
    ) -> Option<(Edit, Vec<JournalChunk>)> {
        if self.bytes_until_snapshot == 0 {
            return None;
        }
        let (room, lines) = room.edit()?;
        let gone = self.sequences.keys().filter(|member| !latest_sequences.contains_key(member));
        let mut sequences = Vec::from_iter(gone.map(|&member| (member, None)));
        let mut received = Vec::new();
        for (&member, sequence) in latest_sequences {
            match self.sequences.get(&member).filter(|old| old.has_past_of(sequence)) {
                Some(old) if old.received == sequence.received => {}
                Some(_) => received.push((member, sequence.received)),
                None => sequences.push((member, Some(sequence.clone()))),
            }
        }
        let goodbyes = (self.goodbyes != *latest_goodbyes).then(|| latest_goodbyes.clone());
        let after = self.revision;
        let changes = Changes { after, revision, now, received, sequences, goodbyes, room };
        let text = serde_json::to_string(&changes).expect("an edit is JSON");

        let mut bytes = changes.room.work();
        if !changes.are_passing() {
            bytes += text.len();
            self.revision = revision;
            self.sequences = latest_sequences.clone();
            self.goodbyes = latest_goodbyes.clone();
        }
        self.bytes_until_snapshot = self.bytes_until_snapshot.saturating_sub(bytes);
        Some((Edit { number: after, text }, lines))
    }
}

impl Changes {
    /// Whether they are only of numbers that the next edit can give again at no cost. That is so
    /// for nearly every action, so a match's edits do not pile up.
    fn are_passing(&self) -> bool {
        self.sequences.is_empty() && self.goodbyes.is_none() && !self.room.changes_state()
    }
}

impl RoomState {
    /// The state after the [`Edit`]s that followed it, given their texts joined in order.
    ///
    /// # Errors
    /// `CORRUPT_SAVE` if one is damaged or missing.
    pub fn edited(mut self, edits: &str) -> Result<Self, Rejection> {
        let mut room_edits = Vec::new();
        for edit in serde_json::Deserializer::from_str(edits).into_iter() {
            let edit = edit.map_err(|error| {
                ErrorCode::CorruptSave.because(format!("An edit is damaged: {error}."))
            })?;
            room_edits.push(self.apply(edit)?);
        }
        if !room_edits.is_empty() {
            self.room = self.room.edited(room_edits)?;
        }
        Ok(self)
    }

    /// Gives back the part that is for the room itself.
    fn apply(&mut self, changes: Changes) -> Result<RoomEdit, Rejection> {
        let Changes { after, revision, now, received, sequences, goodbyes, room } = changes;
        if !(after..revision).contains(&self.revision) {
            let message = format!("An edit does not follow from revision {}.", self.revision);
            return Err(ErrorCode::CorruptSave.because(message));
        }
        self.revision = revision;
        self.now = now;
        for (member, seq) in received {
            self.sequences.entry(member).or_default().received = seq;
        }
        for (member, sequence) in sequences {
            match sequence {
                Some(sequence) => self.sequences.insert(member, sequence),
                None => self.sequences.remove(&member),
            };
        }
        if let Some(goodbyes) = goodbyes {
            self.goodbyes = goodbyes;
        }
        Ok(room)
    }
}
