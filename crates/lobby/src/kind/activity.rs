//! When a room closes for lack of use.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use crate::Limits;

/// What keeps a room open.
#[derive(Clone, Copy, Default, Debug, Serialize, Deserialize)]
pub(super) struct Activity {
    pub last_action: Millis,
    empty_since: Option<Millis>,
}

impl Activity {
    pub fn starting_at(now: Millis) -> Self {
        Self { last_action: now, empty_since: None }
    }

    /// Notes whether anyone is connected, and says when the room will close if nothing changes.
    /// `empty_wait` is how long it may stay empty, if it is.
    pub fn closing_time(
        &mut self,
        now: Millis,
        empty_wait: Option<Millis>,
        limits: &Limits,
    ) -> Millis {
        self.empty_since = empty_wait.map(|_| self.empty_since.unwrap_or(now));
        let idle_at = self.last_action + limits.idle_wait;
        self.empty_since.zip(empty_wait).map_or(idle_at, |(since, wait)| idle_at.min(since + wait))
    }
}
