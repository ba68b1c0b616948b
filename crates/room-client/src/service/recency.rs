//! Players in the order in which they were last seen.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;

use super::PlayerId;

#[derive(Default)]
pub(super) struct Recency {
    times: BTreeMap<PlayerId, Millis>,
    order: BTreeSet<(Millis, PlayerId)>,
}

impl Recency {
    pub fn touch(&mut self, player: PlayerId, now: Millis) {
        if let Some(before) = self.times.insert(player, now) {
            self.order.remove(&(before, player));
        }
        self.order.insert((now, player));
    }

    pub fn remove(&mut self, player: PlayerId) {
        if let Some(before) = self.times.remove(&player) {
            self.order.remove(&(before, player));
        }
    }

    pub fn oldest(&self) -> Option<(Millis, PlayerId)> {
        self.order.first().copied()
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }
}
