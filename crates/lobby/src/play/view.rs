//! What a client needs to know of the match on show.

use serde::{Deserialize, Serialize};

use super::MatchClock;
use crate::MatchId;

/// The match on show. Clients look for it under `match` in the room's view.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlayView {
    /// The match's id.
    pub id: MatchId,
    /// Its game's id.
    pub game: String,
    /// The version of the rules with which it began.
    pub rules_version: u32,
    /// Its clock.
    pub clock: MatchClock,
}
