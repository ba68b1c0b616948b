//! The cycle of collecting and surging.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use crate::{Surge, TARGET};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub epoch: u64,
    pub points: u32,
    pub surge: Option<Surge>,
}

impl Progress {
    pub fn add(&mut self, now: Millis, points: u32, surge_length: Millis) {
        self.points = (self.points + points).min(TARGET);
        if self.points == TARGET {
            // The time keeps the id new even if a crash has lost this epoch's earlier surge.
            let event_id = format!("surge-{}-{}", self.epoch, now.0);
            self.surge =
                Some(Surge { event_id, starts_at_ms: now, ends_at_ms: now + surge_length });
        }
    }

    pub fn open_next_epoch(&mut self) {
        *self = Self { epoch: self.epoch + 1, ..Self::default() };
    }
}
