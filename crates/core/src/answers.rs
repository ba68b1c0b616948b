//! Who has answered, for a phase in which everyone answers once and at the same time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Seat;

/// At most one answer from each seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answers<T>(BTreeMap<Seat, T>);

impl<T> Default for Answers<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Answers<T> {
    /// Takes an answer and returns true, unless `seat` has given one already.
    #[must_use]
    pub fn give(&mut self, seat: Seat, answer: T) -> bool {
        let first = !self.has(seat);
        self.0.entry(seat).or_insert(answer);
        first
    }

    /// What `seat` answered.
    pub fn get(&self, seat: Seat) -> Option<&T> {
        self.0.get(&seat)
    }

    /// Whether `seat` has answered.
    pub fn has(&self, seat: Seat) -> bool {
        self.0.contains_key(&seat)
    }

    /// The answers in seat order.
    pub fn iter(&self) -> impl Iterator<Item = (Seat, &T)> {
        self.0.iter().map(|(&seat, answer)| (seat, answer))
    }

    /// The two numbers of "3 of 5". An answer still counts once its seat is no longer `awaited`.
    pub fn progress(&self, awaited: impl Iterator<Item = Seat>) -> (u32, u32) {
        let given = self.0.len() as u32;
        (given, given + awaited.filter(|&seat| !self.has(seat)).count() as u32)
    }

    /// Whether there are answers and nobody `awaited` still owes one. Without the first condition,
    /// a room whose connections all drop at once would race through its phases.
    pub fn are_all_in(&self, awaited: impl Iterator<Item = Seat>) -> bool {
        let (given, expected) = self.progress(awaited);
        given > 0 && given == expected
    }
}
