//! What stays the same all match. Whatever changes is in the frames, so the views are drawn again
//! only for a latecomer.

use serde::{Deserialize, Serialize};
use shindig_core::{LongList, Millis, Role, Seat, Team};
use ts_rs::TS;

use crate::map::{Pad, PickupKind, Wall};
use crate::tuning::Build;

/// What every viewer is shown. The lists are long ones so that a hundred views share one copy.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// When the match ends.
    pub ends_at: Millis,
    /// The map runs from 0 to this. Red enters on the left, and Blue on the right.
    pub width: u16,
    /// The map runs from 0 down to this.
    pub height: u16,
    /// The walls, besides the map's four edges.
    pub walls: LongList<Wall>,
    /// Where pickups appear. Only a frame says whether one is there.
    pub pads: LongList<Pad>,
    /// By seat.
    pub players: LongList<Player>,
    /// By role.
    pub builds: [Build; 2],
    /// The size of a fighter.
    pub fighter_radius: f32,
    /// The size of a pickup.
    pub pickup_radius: f32,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Player {
    /// Their name.
    pub name: String,
    /// 0 is Red, and 1 is Blue.
    pub team: Team,
    /// 0 is a scout, and 1 is a heavy.
    pub role: Role,
}

/// A moment for a sound or a toast. None says where anybody is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    /// A fighter went down. The two players are told, and so are the big screen and the watchers.
    KnockOut {
        /// Who went down.
        seat: Seat,
        /// Who fired.
        by: Seat,
    },
    /// The viewer took a pickup.
    PickedUp {
        /// What it was.
        kind: PickupKind,
    },
}
