//! The moments worth a sound or a toast.

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Seat};

use crate::Polarity;

/// Something that happened. Every viewer gets every event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Event {
    /// The preview of a level, counted from 1, has begun.
    #[serde(rename = "PP_LEVEL_START")]
    LevelStart { level: u32, level_name: String, active_duration_seconds: u32 },
    /// A push, with its x and y in whole pixels a tick. It is the commonest event, so it is short.
    #[serde(rename = "PP_PUSH_EVENT")]
    Push { seat: Seat, impulse: [i32; 2] },
    /// The ball reached the waypoint that was next.
    #[serde(rename = "PP_WAYPOINT_REACHED")]
    WaypointReached { waypoint_order: u32, next_waypoint_order: Option<u32> },
    /// A player is about to become the magnet.
    #[serde(rename = "PP_POLARITY_WARNING")]
    PolarityWarning { target_seat: Seat, seconds_until_flip: u32 },
    /// A player became the magnet.
    #[serde(rename = "PP_POLARITY_FLIP")]
    PolarityFlip { seat: Seat, new_polarity: Polarity },
    /// The magnet pushes again; `handled` if that earned the bonus.
    #[serde(rename = "PP_POLARITY_RESTORE")]
    PolarityRestore { seat: Seat, handled: bool },
    /// The ball is in the goal.
    #[serde(rename = "PP_LEVEL_COMPLETE")]
    LevelComplete { time_ms: Millis, waypoints_reached: u32, total_waypoints: u32 },
    /// Time ran out; the reason is `TIMEOUT`.
    #[serde(rename = "PP_LEVEL_FAILED")]
    LevelFailed { reason: String },
}
