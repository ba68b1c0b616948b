//! One platform, described once for the whole match.

use serde::{Deserialize, Serialize};
use shindig_physics::platformer;

/// A platform. It travels as `[x, y, width, sway, shrinksAt, leastWidth]`, and at tick `t`:
///
/// - its middle is at `x + abs(1.5 * t % (2 * sway) - sway)`, or at `x` if `sway` is 0;
/// - its width is `max(leastWidth, width - max(0, t - shrinksAt) / 5)`; at 0 it is gone.
///
/// It is a moving one if `sway > 0`, a shrinking one if `leastWidth < width`, and else static.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[cfg_attr(
    feature = "ts",
    ts(
        type = "[x: number, y: number, width: number, sway: number, shrinksAt: number, leastWidth: number]"
    )
)]
#[serde(from = "Numbers", into = "Numbers")]
pub struct Platform {
    /// The furthest left that its middle goes.
    pub x: i32,
    /// Its surface.
    pub y: i32,
    /// Before any shrinking.
    pub width: i32,
    /// How far right of `x` its middle goes.
    pub sway: i32,
    /// The tick at which it starts to shrink.
    pub shrinks_at: u32,
    /// After all shrinking.
    pub least_width: i32,
}

/// The three kinds of platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It never changes.
    Static,
    /// It goes to and fro.
    Moving,
    /// It narrows from both ends once it is in the view.
    Shrinking,
}

/// A width is lost at 3 pixels a second on each side.
const TICKS_TO_SHRINK_A_PIXEL: u32 = 5;

impl Platform {
    pub(super) const fn fixed(x: i32, y: i32, width: i32) -> Self {
        Self { x, y, width, sway: 0, shrinks_at: 0, least_width: width }
    }

    /// Which kind it is.
    pub fn kind(&self) -> Kind {
        if self.sway > 0 {
            Kind::Moving
        } else if self.least_width < self.width {
            Kind::Shrinking
        } else {
            Kind::Static
        }
    }

    /// The leftmost and rightmost x that it ever covers.
    pub fn extent(&self) -> (i32, i32) {
        (self.x - self.width / 2, self.x + self.sway + self.width / 2)
    }

    /// The tick from which it is at its narrowest.
    pub(super) fn shrunk_at(&self) -> u32 {
        self.shrinks_at + self.width.abs_diff(self.least_width) * TICKS_TO_SHRINK_A_PIXEL
    }
}

impl platformer::Platform for Platform {
    #[inline]
    fn top(&self) -> f32 {
        self.y as f32
    }

    #[inline]
    fn centre(&self, tick: u32) -> f32 {
        // In half pixels, where the speed of 1.5 is whole.
        let sway = 2 * self.sway.unsigned_abs();
        let along = (3 * tick).checked_rem(2 * sway).unwrap_or(0);
        self.x as f32 + along.abs_diff(sway) as f32 / 2.0
    }

    #[inline]
    fn width(&self, tick: u32) -> f32 {
        let lost = tick.saturating_sub(self.shrinks_at) as f32 / TICKS_TO_SHRINK_A_PIXEL as f32;
        (self.width as f32 - lost).max(self.least_width as f32)
    }
}

type Numbers = (i32, i32, i32, i32, u32, i32);

impl From<Numbers> for Platform {
    fn from((x, y, width, sway, shrinks_at, least_width): Numbers) -> Self {
        Self { x, y, width, sway, shrinks_at, least_width }
    }
}

impl From<Platform> for Numbers {
    fn from(Platform { x, y, width, sway, shrinks_at, least_width }: Platform) -> Self {
        (x, y, width, sway, shrinks_at, least_width)
    }
}
