//! Checkpoints that hold only what has changed, and when a snapshot is due in place of one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_lobby::{JournalChunk, MemberId, RoomEdit};

use crate::RoomState;
use crate::goodbyes::Goodbyes;
use crate::hosted::Hosted;
use crate::sequence::Sequence;

/// A snapshot is due once a restore would read this many times its size after it. So snapshots
/// add a fixed share to what a room writes, however large it is.
const EDITS_A_SNAPSHOT: usize = 8;

/// What has changed in a room, to store after its snapshot in place of a new one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Edits go in the order of their numbers. One that has the number of the last says all that
    /// that one did, and can replace it.
    pub number: u64,
    /// For [`RoomState::edited`].
    pub text: String,
}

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
}

impl Changes {
    /// Whether they are only of numbers that the next edit can give again at no cost. That is so
    /// for nearly every action, so a match's edits do not pile up.
    fn are_passing(&self) -> bool {
        self.sequences.is_empty() && self.goodbyes.is_none() && !self.room.changes_state()
    }
}

impl Hosted {
    /// An edit and the journal lines that go with it, unless it has to be a snapshot.
    pub fn edit(&mut self, now: Millis) -> Option<(Edit, Vec<JournalChunk>)> {
        let saved = self.baseline.as_mut().filter(|saved| saved.bytes_until_snapshot > 0)?;
        let (room, lines) = self.room.edit()?;
        let gone = saved.sequences.keys().filter(|member| !self.sequences.contains_key(member));
        let mut sequences = Vec::from_iter(gone.map(|&member| (member, None)));
        let mut received = Vec::new();
        for (&member, sequence) in &self.sequences {
            match saved.sequences.get(&member).filter(|old| old.has_past_of(sequence)) {
                Some(old) if old.received == sequence.received => {}
                Some(_) => received.push((member, sequence.received)),
                None => sequences.push((member, Some(sequence.clone()))),
            }
        }
        let goodbyes = (saved.goodbyes != self.goodbyes).then(|| self.goodbyes.clone());
        let (after, revision) = (saved.revision, self.revision);
        let changes = Changes { after, revision, now, received, sequences, goodbyes, room };
        let text = serde_json::to_string(&changes).expect("an edit is JSON");

        let mut bytes = changes.room.work();
        if !changes.are_passing() {
            bytes += text.len();
            saved.revision = revision;
            saved.sequences = self.sequences.clone();
            saved.goodbyes = self.goodbyes.clone();
        }
        saved.bytes_until_snapshot = saved.bytes_until_snapshot.saturating_sub(bytes);
        Some((Edit { number: after, text }, lines))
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
