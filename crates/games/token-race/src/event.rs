//! The moments worth a sound or a toast.

use serde::{Deserialize, Serialize};
use shindig_core::Seat;

use crate::Tile;

/// Something that happened. Every viewer gets every event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type")]
#[allow(missing_docs)]
pub enum Event {
    /// A runner took a token.
    #[serde(rename = "TR_COLLECTED")]
    Collected { seat: Seat, tile: Tile },
}
