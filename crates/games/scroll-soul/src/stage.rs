//! The sizes and speeds of the world. Lengths are pixels, speeds are per tick, y grows downward.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;
use shindig_physics::platformer::Movement;

/// Ticks a second.
pub(crate) const TICK_RATE: u32 = 30;
pub(crate) const TICKS_PER_FRAME: u32 = 2;
pub(crate) const COUNTDOWN: Millis = Millis::seconds(3);

/// How players move.
pub const MOVEMENT: Movement = Movement {
    body_width: STAGE.player_width as f32,
    run_speed: 4.0,
    jump_speed: 10.0,
    gravity: 0.5,
    max_fall_speed: 12.0,
    grace_ticks: 3,
    wrap_width: Some(STAGE.width as f32),
};

/// The sizes of every match.
pub const STAGE: Stage = Stage {
    width: 400,
    height: 600,
    lava_height: 40,
    player_width: 20,
    player_height: 30,
    platform_height: 10,
    headroom: 250,
};

/// The sizes that a screen draws with, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    /// Of the screen and the world, whose sides are joined.
    pub width: i32,
    /// Of the screen.
    pub height: i32,
    /// The lava's surface is at `viewportY + height - lavaHeight`.
    pub lava_height: i32,
    /// Half of it is on each side of a player's `x`.
    pub player_width: i32,
    /// All of it is above a player's `y`.
    pub player_height: i32,
    /// How thick a platform is drawn, below its `y`.
    pub platform_height: i32,
    /// The top of the screen is at `min(viewportY, y - headroom)`, where `y` is the viewer's own
    /// or, for the dead and for watchers, the lowest living player's.
    pub headroom: i32,
}

impl Stage {
    /// The y of the lava's surface.
    pub fn lava_y(&self, viewport_y: f32) -> f32 {
        viewport_y + (self.height - self.lava_height) as f32
    }

    /// The y of the top of a screen that follows feet at `y`.
    pub fn camera_y(&self, viewport_y: f32, y: f32) -> f32 {
        viewport_y.min(y - self.headroom as f32)
    }
}

/// How long `ticks` take.
pub(crate) fn duration(ticks: u32) -> Millis {
    Millis(u64::from(ticks) * 1000 / u64::from(TICK_RATE))
}

/// The time since the countdown ended.
pub(crate) fn elapsed(now: Millis) -> Millis {
    now - COUNTDOWN
}
