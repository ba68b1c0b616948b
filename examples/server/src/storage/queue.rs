//! What waits for storage, and what is given up when too much does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use shindig_core::Millis;
use shindig_lobby::{Edition, JournalChunk, Records, RoomCode};

use crate::{Batch, FinishedMatch};

/// A backlog goes in transactions of about this size, so that none takes long.
const BATCH_BYTES: usize = 4 << 20;

/// What an entry or a chunk costs besides its text.
const OVERHEAD_BYTES: usize = 128;

/// One room's changes, merged: only its latest state matters.
pub(super) struct Change {
    revision: u64,
    urgent: bool,
    state: State,
    packs: Vec<Edition>,
    journal: Vec<JournalChunk>,
    finished: Vec<FinishedMatch>,
    finished_bytes: usize,
}

enum State {
    Open(String),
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
        let Records { editions: packs, journal, finished } = records;
        let finished: Vec<_> =
            finished.into_iter().map(|record| FinishedMatch { finished_at: now, record }).collect();
        let finished_bytes = finished.iter().map(FinishedMatch::bytes).sum();
        let state = state.map_or(State::Closed, State::Open);
        Self { revision, urgent, state, packs, journal, finished, finished_bytes }
    }

    fn absorb(&mut self, later: Self) {
        (self.revision, self.state) = (later.revision, later.state);
        self.urgent |= later.urgent;
        add_packs(&mut self.packs, later.packs);
        for chunk in later.journal {
            let follows = |last: &&mut JournalChunk| {
                last.match_id == chunk.match_id
                    && last.offset + last.text.len() as u64 == chunk.offset
            };
            match self.journal.last_mut().filter(follows) {
                Some(last) => last.text += &chunk.text,
                None => self.journal.push(chunk),
            }
        }
        self.finished.extend(later.finished);
        self.finished_bytes += later.finished_bytes;
    }

    fn bytes(&self) -> usize {
        let state = if let State::Open(text) = &self.state { text.len() } else { 0 };
        // The server's own packs are shared; counting them too only errs towards less memory.
        let packs: usize = self.packs.iter().map(|one| one.game.pack().json.get().len()).sum();
        OVERHEAD_BYTES + state + packs + self.journal_bytes() + self.finished_bytes
    }

    fn journal_bytes(&self) -> usize {
        self.journal.iter().map(|chunk| OVERHEAD_BYTES + chunk.text.len()).sum()
    }

    fn shed_journal(&mut self) {
        self.journal = Vec::new();
    }

    /// A result keeps its room's state, or a crash would bring back a match that has ended.
    fn shed_state(&mut self) {
        if self.finished.is_empty() && matches!(self.state, State::Open(_)) {
            self.state = State::Shed;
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

/// Rooms' changes in the order that they first waited.
#[derive(Default)]
pub(super) struct Queue {
    limit: usize,
    order: VecDeque<RoomCode>,
    changes: BTreeMap<RoomCode, Change>,
    bytes: usize,
    is_urgent: bool,
    is_full: bool,
    has_shed_states: bool,
}

impl Queue {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether someone is waiting to hear of a commit.
    pub fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    /// Whether it is filled with what cannot be shed, so that nothing new should begin.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// True once, when states were shed and there is now room for them.
    pub fn take_need_for_states(&mut self) -> bool {
        self.bytes < self.limit / 2 && std::mem::take(&mut self.has_shed_states)
    }

    /// Returns whether anything was shed.
    pub fn push(&mut self, code: RoomCode, change: Change) -> bool {
        self.is_urgent |= change.urgent;
        if let Some(waiting) = self.changes.get_mut(&code) {
            self.bytes -= waiting.bytes();
            waiting.absorb(change);
        } else {
            self.order.push_back(code);
            self.changes.insert(code, change);
        }
        self.bytes += self.changes[&code].bytes();
        let is_over = self.is_full || self.bytes > self.limit;
        if is_over {
            self.shed(if self.is_full { vec![code] } else { self.order.clone().into() });
        }
        is_over
    }

    /// Sheds well below the limit, so that it is seldom done. The longest journals go first.
    fn shed(&mut self, mut codes: Vec<RoomCode>) {
        let target = self.limit / 4 * 3;
        codes.sort_by_cached_key(|code| Reverse(self.changes[code].journal_bytes()));
        for shed in [Change::shed_journal, Change::shed_state] {
            for code in &codes {
                if self.bytes <= target {
                    return;
                }
                let change = self.changes.get_mut(code).expect("it is queued");
                self.bytes -= change.bytes();
                shed(change);
                self.bytes += change.bytes();
                self.has_shed_states |= matches!(change.state, State::Shed);
            }
        }
        self.is_full |= self.bytes > target;
    }

    /// The oldest changes, and the revisions to report once they are committed.
    pub fn take(&mut self, now: Millis) -> (Batch, Vec<(RoomCode, u64)>) {
        let (mut batch, mut awaited) = (Batch { at: now, ..Batch::default() }, Vec::new());
        let leave = self.bytes.saturating_sub(BATCH_BYTES);
        while let Some(code) = self.order.pop_front_if(|_| self.bytes > leave) {
            let change = self.changes.remove(&code).expect("it is queued");
            self.bytes -= change.bytes();
            add_packs(&mut batch.packs, change.packs);
            let state = match change.state {
                State::Open(text) => Some(text),
                State::Closed => None,
                State::Shed => continue,
            };
            batch.rooms.push((code, state));
            batch.journal.extend(change.journal);
            batch.finished.extend(change.finished);
            awaited.extend(change.urgent.then_some((code, change.revision)));
        }
        self.is_urgent = !self.is_empty();
        self.is_full &= self.bytes > self.limit / 2;
        (batch, awaited)
    }
}
