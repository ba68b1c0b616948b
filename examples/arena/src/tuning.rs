//! The numbers that set the feel of the game. Speeds are in units of the map for each tick.

use serde::{Deserialize, Serialize};
use shindig_physics::Vec2;
use ts_rs::TS;

/// How often the world moves.
pub const TICKS_PER_SECOND: u32 = 30;
/// Every second tick sends a frame.
pub const TICKS_PER_FRAME: u32 = 2;

/// The size of a fighter.
pub const FIGHTER_RADIUS: f32 = 16.0;
/// How long a fighter stays down.
pub const RESPAWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// How long a fighter who has just entered cannot be hurt.
pub const SHIELD_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// The time between a fighter's shots.
pub const RELOAD_TICKS: u32 = 6;
/// Slow enough to dodge.
pub const BULLET_SPEED: f32 = 9.0;
/// How long a bullet flies if it meets nothing.
pub const BULLET_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// The size of a pickup.
pub const PICKUP_RADIUS: f32 = 14.0;
/// How long a pad stays empty.
pub const RESTOCK_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// How long a boost doubles a fighter's damage.
pub const BOOST_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// What sets one role apart from the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Build {
    /// How far it runs in a tick.
    pub speed: f32,
    /// How far it sees.
    pub sight: f32,
    /// How many hits knock it out.
    pub health: u8,
}

/// By role: the scout and the heavy.
pub const BUILDS: [Build; 2] =
    [Build { speed: 5.0, sight: 420.0, health: 5 }, Build { speed: 3.5, sight: 320.0, health: 8 }];

/// Rounds a velocity to whole units for each frame. Whatever keeps to it costs nothing to send.
pub(crate) fn steady(velocity: Vec2) -> Vec2 {
    (velocity * TICKS_PER_FRAME as f32).round() / TICKS_PER_FRAME as f32
}
