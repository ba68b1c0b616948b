//! Saving only what has changed in a room, and adding that to its last save.

use serde_json::value::{RawValue, to_raw_value};
use shindig_core::{ErrorCode, Rejection};

use super::hooks::RoomKind;
use super::save::{Saved, malformed, state_json};
use super::splice::Splice;
use crate::{JournalChunk, Records, RoomEdit, SavedRoom};

/// Running a tick of Pixel Pushers again takes about as long as reading this many bytes of a journal.
const BYTES_A_WAKE: usize = 128;
/// Splicing copies the whole state, which takes about this much less time than reading it.
const COPIES_A_READ: usize = 1024;

const MISFIT: Rejection = ErrorCode::CorruptSave.fixed("An edit does not fit the saved room.");

pub(super) fn edit<K: RoomKind>(room: &mut K) -> Option<(RoomEdit, Vec<JournalChunk>)> {
    let core = room.core_mut();
    let mut baseline = core.baseline.take()?;
    let Records { editions, finished, transfers, .. } = &core.outbox.records;
    let has_records = !(editions.is_empty() && finished.is_empty() && transfers.is_empty());
    if has_records || baseline.outline != core.outline() {
        return None;
    }
    let state = std::mem::take(&mut baseline.is_stale).then(|| state_json(room));
    let state_bytes = state.as_ref().map_or(0, |state| state.get().len());
    if state_bytes > baseline.most_bytes {
        return None;
    }
    let core = room.core_mut();
    let (play, wakes) = match &mut core.play {
        Some(play) => play.progress(&mut core.outbox).map(|(play, wakes)| (Some(play), wakes))?,
        None => (None, 0),
    };
    let lines = std::mem::take(&mut core.outbox.records.journal);
    let line_bytes: usize = lines.iter().map(|chunk| chunk.text.len()).sum();
    let work = line_bytes + wakes * BYTES_A_WAKE + state_bytes / COPIES_A_READ;
    let state = state.map(|new| {
        let old = std::mem::replace(&mut baseline.state, new);
        Splice::between(old.get(), baseline.state.get())
    });
    core.baseline = Some(baseline);
    Some((RoomEdit { activity: core.activity, state, play, work }, lines))
}

impl SavedRoom {
    /// The room after the edits that followed this save. To restore it takes its match's journal.
    ///
    /// # Errors
    /// `CORRUPT_SAVE`.
    pub fn edited(self, edits: impl IntoIterator<Item = RoomEdit>) -> Result<Self, Rejection> {
        let mut saved: Saved<&RawValue> = serde_json::from_str(self.json()).map_err(malformed)?;
        let mut text = saved.state.get().to_owned();
        for RoomEdit { activity, state, play, .. } in edits {
            saved.core.activity = activity;
            if let Some(splice) = state {
                text = splice.apply(&text).ok_or(MISFIT)?;
            }
            if let Some(progress) = play {
                saved.play.as_mut().ok_or(MISFIT)?.move_on(progress);
            }
        }
        saved.state = serde_json::from_str(&text).map_err(malformed)?;
        let json = to_raw_value(&saved).expect("it was read from JSON");
        Ok(Self { json, ..self })
    }
}
