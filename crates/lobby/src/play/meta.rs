//! A match's identity, and the record that it leaves.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use shindig_core::{Act, Digest, End, GameLog, Header, Millis, Outcome, Rejection, Results};

use super::guard::GAME_ERROR;
use crate::{
    Archive, EditionId, JournalChunk, MatchClock, MatchId, MatchRecord, Outbox, Participant,
    RoomCode,
};

/// What is known of a match without running its game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MatchMeta {
    pub id: MatchId,
    pub(super) edition: EditionId,
    pub(super) header: Header,
    pub(super) clock: MatchClock,
    pub(super) journal_bytes: u64,
}

/// A match in a saved room.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedPlay {
    #[serde(rename = "particulars")]
    pub meta: MatchMeta,
    /// None if the game has gone wrong, or its room does not resume matches.
    pub state: Option<Box<RawValue>>,
    /// What the match has done since `state`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tail: Option<Tail>,
}

/// The end of a journal, which a match's save is from before.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Tail {
    /// The length of the journal at the save.
    pub from: u64,
    /// The match time that was reached, which may be after the last line.
    pub until: Millis,
}

impl MatchMeta {
    /// The stored journal with its header, up to an offset, unless any of that is missing.
    pub(super) fn journal_to(&self, end: u64, archive: &dyn Archive) -> Option<String> {
        Some(self.header.to_line() + &join(archive.journal(&self.id), 0..end)?)
    }

    /// The same from an offset on.
    pub(super) fn journal_from(&self, start: u64, archive: &dyn Archive) -> Option<String> {
        let bytes = start..self.journal_bytes;
        let chunks = (!bytes.is_empty()).then(|| archive.journal_from(&self.id, start));
        join(chunks.unwrap_or_default(), bytes)
    }

    /// With no log, the match is recorded as aborted for that reason.
    pub fn record(
        &self,
        room: RoomCode,
        participants: Vec<Participant>,
        duration_ms: Millis,
        log: Result<GameLog, Rejection>,
    ) -> MatchRecord {
        let Self { id, edition, header, journal_bytes, .. } = self.clone();
        let log = log.unwrap_or_else(|why| GameLog {
            game: header.game.clone(),
            rules_version: header.rules_version.unwrap_or_default(),
            players: participants.iter().map(|one| one.name.clone()).collect(),
            settings: header.settings.clone(),
            initial_state: Value::Null,
            actions: Vec::new(),
            final_results: Results {
                outcome: Outcome::Aborted,
                data: diagnosis(&why),
                reason: Some(why.code.into()),
                duration_ms,
                ..Results::default()
            },
            digest: Digest { summary: why.message.into(), ..Digest::default() },
        });
        MatchRecord { id, room, edition, participants, header, journal_bytes, log, unranked: false }
    }

    /// The record of a saved match that cannot go on. Its journal is ended too, or a replay would
    /// play on past the crash.
    pub fn abandon(
        mut self,
        now: Millis,
        room: RoomCode,
        participants: Vec<Participant>,
        why: Rejection,
        outbox: &mut Outbox,
    ) -> MatchRecord {
        let at = self.clock.read(now);
        let offset = self.journal_bytes;
        let text = Act::End(End::Aborted).to_line(at);
        self.journal_bytes += text.len() as u64;
        outbox.records.journal.push(JournalChunk { match_id: self.id.clone(), offset, text });
        self.record(room, participants, at, Err(why))
    }
}

/// These bytes of a journal, if its chunks have them all.
fn join(chunks: Vec<JournalChunk>, bytes: Range<u64>) -> Option<String> {
    let mut lines = String::new();
    for chunk in chunks.iter().take_while(|chunk| chunk.offset < bytes.end) {
        if chunk.offset != bytes.start + lines.len() as u64 {
            return None;
        }
        lines += &chunk.text;
    }
    (bytes.start + lines.len() as u64 == bytes.end).then_some(lines)
}

/// What the game's author needs to know of a fault, where there is more to say than its code.
fn diagnosis(why: &Rejection) -> Value {
    let is_explained = why.code == GAME_ERROR.code && *why != GAME_ERROR;
    if is_explained { json!({ "error": why.message }) } else { Value::Null }
}
