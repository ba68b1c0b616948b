//! The time in a match, which stops while it is paused.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

/// Turns room time into match time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MatchClock {
    /// While running, match time is room time less this.
    pub origin: Millis,
    /// While paused, match time is this.
    pub paused_at: Option<Millis>,
}

impl MatchClock {
    /// The match time at room time `now`.
    pub fn read(self, now: Millis) -> Millis {
        self.paused_at.unwrap_or(now - self.origin)
    }

    /// Whether any match time has passed, or is passing.
    pub fn has_run(self) -> bool {
        self.paused_at != Some(Millis::ZERO)
    }

    /// The room time at which match time will be `at`, unless it is paused.
    pub fn when(self, at: Millis) -> Option<Millis> {
        self.paused_at.is_none().then(|| self.origin + at)
    }
}
