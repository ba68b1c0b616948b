//! What one room has waiting for storage.

use shindig_core::Millis;
use shindig_hub::Edit;
use shindig_lobby::{Edition, JournalChunk, Records, RoomCode, SeatTransfer};

use crate::{Batch, FinishedMatch};

/// What an entry or a chunk costs besides its text.
const OVERHEAD_BYTES: usize = 128;

/// One room's changes, merged: only its latest snapshot matters, and the edits after that.
pub(crate) struct Change {
    revision: u64,
    pub urgent: bool,
    state: State,
    edits: Vec<Edit>,
    packs: Vec<Edition>,
    journal: Vec<JournalChunk>,
    /// How many of the chunks are from before the snapshot. The edits cannot do without the rest.
    spare_chunks: usize,
    /// Once storage has refused it, how many of its chunks storage was offered. It may have them,
    /// so they cannot grow.
    chunks_tried: Option<usize>,
    finished: Vec<FinishedMatch>,
    finished_bytes: usize,
    transfers: Vec<SeatTransfer>,
    /// See [`Batch::sponsors`].
    pub sponsor: Option<u16>,
}

enum State {
    Open(String),
    /// The edits follow whatever came before this change.
    Edited,
    Closed,
    Shed,
}

impl Change {
    pub fn new(
        now: Millis,
        revision: u64,
        urgent: bool,
        state: Option<String>,
        records: Records,
    ) -> Self {
        let Records { editions: packs, journal, finished, transfers } = records;
        let finished: Vec<_> =
            finished.into_iter().map(|record| FinishedMatch { finished_at: now, record }).collect();
        let finished_bytes = finished.iter().map(FinishedMatch::bytes).sum();
        let state = state.map_or(State::Closed, State::Open);
        Self {
            revision,
            urgent,
            state,
            edits: Vec::new(),
            packs,
            spare_chunks: journal.len(),
            journal,
            chunks_tried: None,
            finished,
            finished_bytes,
            transfers,
            sponsor: None,
        }
    }

    pub fn edit(revision: u64, urgent: bool, edit: Edit, journal: Vec<JournalChunk>) -> Self {
        let empty = Self::new(Millis::ZERO, revision, urgent, None, Records::default());
        Self { state: State::Edited, edits: vec![edit], journal, ..empty }
    }

    /// The revision to report once it is committed, if anyone is waiting for that.
    pub fn awaited(&self) -> Option<u64> {
        (self.urgent && !self.is_shed()).then_some(self.revision)
    }

    pub fn is_shed(&self) -> bool {
        matches!(self.state, State::Shed)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.state, State::Closed)
    }

    /// Whether it makes all that was stored of its room void.
    pub fn is_whole(&self) -> bool {
        matches!(self.state, State::Open(_) | State::Closed)
    }

    pub fn mark_tried(&mut self) {
        self.chunks_tried = Some(self.journal.len());
    }

    pub fn add_to(&self, batch: &mut Batch, code: RoomCode) {
        add_packs(&mut batch.packs, self.packs.clone());
        match &self.state {
            State::Open(text) => batch.rooms.push((code, Some(text.clone()))),
            State::Edited => {}
            State::Closed => batch.rooms.push((code, None)),
            State::Shed => return,
        }
        batch.edits.extend(self.edits.iter().map(|edit| (code, edit.clone())));
        batch.journal.extend_from_slice(&self.journal);
        batch.finished.extend_from_slice(&self.finished);
        batch.transfers.extend_from_slice(&self.transfers);
        if let Some(sponsor) = self.sponsor {
            let packs = self.packs.iter().map(|edition| &edition.id.pack);
            let journals = self.journal.iter().map(|chunk| &chunk.match_id.0);
            let results = self.finished.iter().map(|one| &one.record.id.0);
            let names = packs.chain(journals).chain(results);
            batch.sponsors.extend(names.map(|name| (name.clone(), sponsor)));
        }
    }

    pub fn absorb(&mut self, mut later: Self) {
        // A change with no state is never committed, and this one may hold a result.
        if !later.is_shed() {
            self.revision = later.revision;
        }
        let needed = later.journal.split_off(later.spare_chunks);
        if later.is_whole() {
            self.state = later.state;
            self.edits.clear();
            self.spare_chunks = 0;
            self.add_lines(later.journal);
            self.spare_chunks = self.journal.len();
        }
        for edit in later.edits {
            self.edits.pop_if(|last| last.number == edit.number);
            self.edits.push(edit);
        }
        self.add_lines(needed);
        self.urgent |= later.urgent;
        add_packs(&mut self.packs, later.packs);
        self.finished.extend(later.finished);
        self.finished_bytes += later.finished_bytes;
        for transfer in later.transfers {
            self.transfers
                .retain(|old| old.match_id != transfer.match_id || old.seat != transfer.seat);
            self.transfers.push(transfer);
        }
        self.sponsor = later.sponsor.or(self.sponsor);
    }

    /// No chunk reaches across the snapshot, since a restore asks for those that start after it.
    fn add_lines(&mut self, chunks: Vec<JournalChunk>) {
        let sealed = self.spare_chunks.max(self.chunks_tried.unwrap_or(0));
        for chunk in chunks {
            let follows = |last: &&mut JournalChunk| {
                last.match_id == chunk.match_id
                    && last.offset + last.text.len() as u64 == chunk.offset
            };
            match self.journal[sealed..].last_mut().filter(follows) {
                Some(last) => last.text += &chunk.text,
                None => self.journal.push(chunk),
            }
        }
    }

    pub fn bytes(&self) -> usize {
        // The server's own packs are shared; counting them too only errs towards less memory.
        let packs: usize = self.packs.iter().map(|one| one.game.pack().json.get().len()).sum();
        let results = self.finished_bytes + OVERHEAD_BYTES * self.transfers.len();
        OVERHEAD_BYTES + self.state_bytes() + packs + self.journal_bytes() + results
    }

    /// Of its snapshot and its edits.
    pub fn state_bytes(&self) -> usize {
        let snapshot = if let State::Open(text) = &self.state { text.len() } else { 0 };
        snapshot + self.edits.iter().map(|edit| edit.text.len()).sum::<usize>()
    }

    pub fn finished_bytes(&self) -> usize {
        self.finished_bytes
    }

    pub fn journal_bytes(&self) -> usize {
        OVERHEAD_BYTES * self.journal.len() + self.line_bytes()
    }

    pub fn line_bytes(&self) -> usize {
        self.journal.iter().map(|chunk| chunk.text.len()).sum()
    }

    /// For a change that has not been queued yet. An edit that loses a line is shed.
    pub fn retain_journal(&mut self, keeps: impl FnMut(&JournalChunk) -> bool) {
        let chunks = self.journal.len();
        self.journal.retain(keeps);
        if self.is_whole() {
            self.spare_chunks = self.journal.len();
        } else if self.journal.len() < chunks {
            self.shed_state();
        }
    }

    /// The lines that edits need go only with those edits.
    pub fn shed_journal(&mut self) {
        let spare = std::mem::take(&mut self.spare_chunks);
        self.journal = self.journal.split_off(spare);
        self.chunks_tried = self.chunks_tried.map(|tried| tried.saturating_sub(spare));
    }

    /// A result keeps its room's state, or a crash would bring back a match that has ended. So does
    /// a change that was refused, since only its commit shows that the room can be stored again.
    pub fn shed_state(&mut self) {
        let has_results = !self.finished.is_empty() || !self.transfers.is_empty();
        let is_spare = !has_results && self.chunks_tried.is_none();
        if is_spare && !self.is_closed() {
            self.state = State::Shed;
            self.edits = Vec::new();
            self.journal = Vec::new();
            self.spare_chunks = 0;
        }
    }
}

fn add_packs(packs: &mut Vec<Edition>, more: Vec<Edition>) {
    for pack in more {
        if packs.iter().all(|known| known.id.pack != pack.id.pack) {
            packs.push(pack);
        }
    }
}
