//! Someone who runs and jumps, and what they are asked to do.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A runner's state between ticks. Sideways speed is not part of it: each tick sets it afresh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The middle of its bottom edge.
    pub feet: Vec2,
    /// Negative while it rises.
    pub fall_speed: f32,
    /// Ticks since it stood on something. A jump uses them all up.
    pub(super) ticks_aloft: u8,
    /// Ticks since it was asked for a jump that it has not made.
    pub(super) ticks_since_asked: u8,
}

/// More ticks than any grace allows.
pub(super) const LONG_AGO: u8 = u8::MAX;

impl Body {
    /// At rest on something, ready to jump.
    pub fn standing_at(x: f32, y: f32) -> Self {
        Self { ticks_aloft: 0, ..Self::in_flight(x, y, 0.0) }
    }

    /// In the air, unable to jump until it lands.
    pub fn in_flight(x: f32, y: f32, fall_speed: f32) -> Self {
        let feet = Vec2::new(x, y);
        Self { feet, fall_speed, ticks_aloft: LONG_AGO, ticks_since_asked: LONG_AGO }
    }

    /// Whether the last tick left it on a platform.
    pub fn is_grounded(&self) -> bool {
        self.ticks_aloft == 0
    }
}

/// What acts on a body during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Control {
    /// A share of the run speed: -1 is left and 1 is right.
    pub run: f32,
    /// Whether jump was pressed since the last tick.
    pub jump: bool,
    /// Sideways speed from outside, such as wind.
    pub drift: f32,
}
