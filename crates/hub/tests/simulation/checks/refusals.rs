//! A room that the store refuses is told so, and no other is told or kept waiting. That nothing of
//! it is acknowledged or shown as stored is for `promises` and `results` to see.

use std::collections::BTreeMap;

use shindig_core::{Millis, Rejection};
use shindig_lobby::RoomCode;

use super::Tap;
use crate::tally::{count, count_many};

/// Time to halve a batch of every room, with the slowest commits.
const TIME_TO_ANSWER: Millis = Millis::seconds(3);
/// Time for several refused rooms to take three turns each.
const TIME_TO_TELL: Millis = Millis::seconds(15);

#[derive(Default)]
pub struct Refusals {
    /// For each room that the store has ever refused: whether it last did, and since when.
    rooms: BTreeMap<RoomCode, (bool, Millis)>,
    /// Until then the whole store or server is held up, so nobody can expect anything.
    held_up_until: Millis,
}

impl Refusals {
    pub fn hold_up(&mut self, until: Millis) {
        self.held_up_until = self.held_up_until.max(until);
    }

    pub fn refused(&mut self, now: Millis, code: RoomCode) {
        if !self.is_refused(code) {
            self.rooms.insert(code, (true, now));
        }
    }

    pub fn confirmed(&mut self, now: Millis, code: RoomCode) {
        if self.is_refused(code) {
            self.rooms.insert(code, (false, now));
        }
    }

    /// The next server has to find out for itself.
    pub fn crashed(&mut self) {
        self.rooms.values_mut().for_each(|(is_refused, _)| *is_refused = false);
    }

    pub fn told(&self, tap: &mut Tap, notice: &Rejection) {
        let room = tap.visitor.room;
        assert!(self.rooms.contains_key(&room), "refusals: sound room {room} got {notice:?}");
        tap.is_told_unstored = notice.code == "NOT_STORED";
        count(&format!("refusals: told {}", notice.code));
    }

    /// Counts an acknowledgement that a refused room might have held up.
    pub fn acknowledged(&self, now: Millis, tap: &Tap) {
        let is_beside_one = self.rooms.values().any(|&(is_refused, _)| is_refused);
        if is_beside_one && !self.rooms.contains_key(&tap.visitor.room) {
            count("refusals: other rooms acknowledged meanwhile");
            self.look_for_delays(now, tap);
        }
    }

    pub fn look_for_delays(&self, now: Millis, tap: &Tap) {
        let room = tap.visitor.room;
        let name = &tap.visitor.name;
        let waited = |since: Millis| now - since.max(self.held_up_until).max(tap.reading_since);
        if let Some(&(is_refused, since)) = self.rooms.get(&room) {
            let knows = tap.is_told_unstored == is_refused || waited(since) <= TIME_TO_TELL;
            assert!(knows, "refusals: {name} has no news of room {room}; refused: {is_refused}");
        } else if let Some((request, since)) = tap.awaiting_ack() {
            let wait = waited(since);
            assert!(wait <= TIME_TO_ANSWER, "refusals: {name} has waited {wait:?} for {request:?}");
            count_many("most: ms that a sound room was seen to wait", wait.0 as usize);
        }
    }

    fn is_refused(&self, code: RoomCode) -> bool {
        self.rooms.get(&code).is_some_and(|&(is_refused, _)| is_refused)
    }
}
