//! What waits for storage, and what is given up when too much does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use shindig_lobby::RoomCode;

use super::change::Change;

/// A backlog goes in transactions of about this size, so that none takes long.
const BATCH_BYTES: usize = 4 << 20;

/// What became of a change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pushed {
    Queued,
    /// It was queued, and then something was shed.
    Overflowed,
    /// It was an edit that has lost its lines or what it follows, so it was dropped.
    NeedsSnapshot,
}

/// Rooms' changes in the order that they first waited.
#[derive(Default)]
pub(super) struct Queue {
    limit: usize,
    order: VecDeque<RoomCode>,
    changes: BTreeMap<RoomCode, Change>,
    /// The rooms of which something was given up, so that no edit can follow.
    broken: BTreeSet<RoomCode>,
    bytes: usize,
    is_urgent: bool,
    is_full: bool,
    needs_states: bool,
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

    /// Has every room take a snapshot, as if its state had been shed.
    pub fn ask_for_states(&mut self) {
        self.needs_states = true;
    }

    /// True once, when states are needed and there is room for them.
    pub fn take_need_for_states(&mut self) -> bool {
        self.bytes < self.limit / 2 && std::mem::take(&mut self.needs_states)
    }

    pub fn push(&mut self, code: RoomCode, change: Change) -> Pushed {
        if change.is_whole() {
            self.broken.remove(&code);
        } else if change.is_shed() || self.broken.contains(&code) {
            self.broken.insert(code);
            return Pushed::NeedsSnapshot;
        }
        if self.add(code, change) { Pushed::Overflowed } else { Pushed::Queued }
    }

    /// Returns whether anything was shed.
    fn add(&mut self, code: RoomCode, change: Change) -> bool {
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
                if change.is_shed() {
                    self.needs_states = true;
                    self.broken.insert(*code);
                }
            }
        }
        self.is_full |= self.bytes > target;
    }

    /// The rooms that have changes, oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = RoomCode> {
        self.order.iter().copied()
    }

    /// The changes of as many of `rooms` as make a batch.
    pub fn take(&mut self, rooms: &[RoomCode]) -> Vec<(RoomCode, Change)> {
        let leave = self.bytes.saturating_sub(BATCH_BYTES);
        let mut taken = Vec::new();
        for &code in rooms {
            if self.bytes <= leave {
                break;
            }
            let change = self.changes.remove(&code).expect("it is waiting");
            self.bytes -= change.bytes();
            taken.push((code, change));
        }
        self.order.retain(|code| self.changes.contains_key(code));
        self.is_urgent = !self.is_empty();
        self.is_full &= self.bytes > self.limit / 2;
        taken
    }

    /// Takes back a change that storage refused, ahead of any that the room has made since.
    pub fn put_back(&mut self, code: RoomCode, mut change: Change) {
        change.mark_tried();
        if let Some(later) = self.changes.get_mut(&code) {
            self.bytes -= later.bytes();
            self.bytes += change.bytes();
            std::mem::swap(later, &mut change);
        }
        self.add(code, change);
    }

    /// Gives up all of a room's changes, results too.
    pub fn give_up(&mut self, code: RoomCode) {
        drop(self.take(&[code]));
        self.broken.insert(code);
    }
}

#[cfg(test)]
mod tests {
    use shindig_core::Millis;
    use shindig_hub::Edit;
    use shindig_lobby::{JournalChunk, MatchId, Records};

    use super::*;
    use crate::Batch;

    fn line(offset: u64) -> Change {
        let chunk = JournalChunk { match_id: MatchId("m".into()), offset, text: "x".into() };
        let records = Records { journal: vec![chunk], ..Records::default() };
        Change::new(Millis::ZERO, offset, true, Some(offset.to_string()), records)
    }

    /// Storage may have the first chunk, and would then ignore a longer one at its offset.
    #[test]
    fn lines_that_storage_was_offered_are_not_merged_with_later_ones() {
        let code = "KQ7M2X".parse().unwrap();
        let mut queue = Queue::new(1 << 20);
        queue.push(code, line(0));
        let (_, refused) = queue.take(&[code]).pop().unwrap();
        queue.push(code, line(1));
        queue.put_back(code, refused);
        queue.push(code, line(2));

        let mut batch = Batch::default();
        queue.take(&[code]).iter().for_each(|(code, change)| change.add_to(&mut batch, *code));
        let chunks: Vec<_> = batch.journal.iter().map(|one| (one.offset, &*one.text)).collect();
        assert_eq!(chunks, [(0, "x"), (1, "xx")]);
        assert_eq!(batch.rooms, [(code, Some("2".into()))]);
        assert_eq!((queue.bytes(), queue.is_empty()), (0, true));
    }

    #[test]
    fn a_refused_change_is_not_lost_to_a_later_one_that_was_shed() {
        let code = "KQ7M2X".parse().unwrap();
        let mut queue = Queue::new(1000);
        queue.push(code, line(0));
        let (_, refused) = queue.take(&[code]).pop().unwrap();
        let large = Change::new(Millis::ZERO, 1, true, Some("x".repeat(2000)), Records::default());
        assert_eq!(queue.push(code, large), Pushed::Overflowed);
        queue.put_back(code, refused);

        let (_, change) = queue.take(&[code]).pop().unwrap();
        let mut batch = Batch::default();
        change.add_to(&mut batch, code);
        assert_eq!((batch.rooms, batch.journal.len()), (vec![(code, Some("0".into()))], 1));
        assert_eq!(change.awaited(), Some(0));
        assert!(queue.take_need_for_states());
    }

    fn edit(offset: u64, bytes: usize) -> Change {
        let text = "x".repeat(bytes);
        let chunk = JournalChunk { match_id: MatchId("m".into()), offset, text };
        Change::edit(offset, true, Edit { number: offset / 2, text: "edit".into() }, vec![chunk])
    }

    /// How many states and edits the room has waiting, and where its chunks start.
    fn take(queue: &mut Queue, code: RoomCode) -> (usize, usize, Vec<u64>) {
        let mut batch = Batch::default();
        queue.take(&[code]).iter().for_each(|(code, change)| change.add_to(&mut batch, *code));
        (batch.rooms.len(), batch.edits.len(), batch.journal.iter().map(|one| one.offset).collect())
    }

    #[test]
    fn a_snapshot_replaces_edits_and_no_chunk_reaches_across_it() {
        let code = "KQ7M2X".parse().unwrap();
        let mut queue = Queue::new(1 << 20);
        for change in [edit(0, 1), line(1), edit(2, 1), edit(3, 1), edit(4, 1)] {
            assert_eq!(queue.push(code, change), Pushed::Queued);
        }
        assert_eq!(take(&mut queue, code), (1, 2, vec![0, 2]));
    }

    #[test]
    fn once_an_edit_is_given_up_none_is_taken_before_a_snapshot() {
        let code = "KQ7M2X".parse().unwrap();
        let mut queue = Queue::new(1000);
        assert_eq!(queue.push(code, edit(0, 2000)), Pushed::Overflowed);
        assert_eq!(take(&mut queue, code), (0, 0, vec![]));
        assert_eq!(queue.push(code, edit(2000, 1)), Pushed::NeedsSnapshot);
        queue.push(code, line(2001));
        assert_eq!(queue.push(code, edit(2002, 1)), Pushed::Queued);
        assert_eq!(take(&mut queue, code), (1, 1, vec![2001, 2002]));
    }

    /// Storage may have all of it, and lines past the room's last edit would be taken for later ones.
    #[test]
    fn a_refused_edit_keeps_its_lines_when_those_before_its_snapshot_are_given_up() {
        let code = "KQ7M2X".parse().unwrap();
        let mut queue = Queue::new(1000);
        queue.push(code, line(0));
        queue.push(code, edit(1, 1));
        let (_, refused) = queue.take(&[code]).pop().unwrap();
        queue.put_back(code, refused);
        assert_eq!(queue.push(code, edit(2, 2000)), Pushed::Overflowed);
        assert_eq!(take(&mut queue, code), (1, 2, vec![1, 2]));
    }
}
