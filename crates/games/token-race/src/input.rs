//! What a player can send.

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;

use crate::arena::{Point, SPEED};

/// A player's input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", deny_unknown_fields)]
pub enum Input {
    /// Run this way at full speed until told otherwise; (0, 0) stops.
    #[serde(rename = "TR_MOVE")]
    Move {
        /// Rightwards, from -1 to 1.
        dx: f32,
        /// Downwards, from -1 to 1.
        dy: f32,
    },
}

impl Input {
    /// The movement in a tick. Rounding towards zero keeps it within the speed, and symmetric.
    pub(crate) fn velocity(self) -> Result<Point, Rejection> {
        let Self::Move { dx, dy } = self;
        if ![dx, dy].iter().all(|part| (-1.0..=1.0).contains(part)) {
            return Err(Rejection::invalid("dx and dy must each be a number from -1 to 1."));
        }
        let [x, y] = [dx, dy].map(f64::from);
        let length = (x * x + y * y).sqrt().max(f64::MIN_POSITIVE);
        Ok([x, y].map(|part| (part / length * f64::from(SPEED)) as i32))
    }
}
