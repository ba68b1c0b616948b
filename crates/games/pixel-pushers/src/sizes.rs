//! The sizes and speeds of the field. Lengths are pixels, and speeds are per tick.

use shindig_physics::Rect;

/// The playing field, in pixels.
pub const FIELD: Rect = Rect::new(0.0, 0.0, 600.0, 400.0);
/// The ball's radius.
pub const BALL_RADIUS: f32 = 20.0;
/// A pusher's radius.
pub const PUSHER_RADIUS: f32 = 15.0;
/// How near a waypoint's centre the ball's must come.
pub const WAYPOINT_RADIUS: f32 = 30.0;
/// How far a magnet pulls.
pub const ATTRACTION_RADIUS: f32 = 80.0;

pub(crate) const BALL_TOP_SPEED: f32 = 8.0;
pub(crate) const PUSHER_SPEED: f32 = 3.0;

pub(crate) const TICK_RATE: u32 = 30;
pub(crate) const TICKS_PER_FRAME: u32 = 2;
