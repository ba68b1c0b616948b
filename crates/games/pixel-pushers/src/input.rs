//! What a player can send.

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;
use shindig_physics::Vec2;

/// A shorter heading is a stop. Normalising one could round to more than full speed.
const DEAD_ZONE: f32 = 1e-6;

/// A player's input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type")]
#[serde(from = "Fields")]
pub enum Input {
    /// Walk this way at full speed until told otherwise; (0, 0) stops.
    #[serde(rename = "PP_MOVE")]
    Move {
        /// Rightwards, from -1 to 1.
        dx: f32,
        /// Downwards, from -1 to 1.
        dy: f32,
    },
}

/// Reads an [`Input`] in half the time of serde's tagged enums, which copy it to a buffer first.
/// That is 1 % of a room's work at 120 inputs a second, so an ordinary game should just derive.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a type")]
struct Fields {
    r#type: Kind,
    dx: f64,
    dy: f64,
}

#[derive(Deserialize)]
#[serde(variant_identifier)]
enum Kind {
    #[serde(rename = "PP_MOVE")]
    Move,
}

impl From<Fields> for Input {
    fn from(Fields { r#type: Kind::Move, dx, dy }: Fields) -> Self {
        Self::Move { dx: dx as f32, dy: dy as f32 }
    }
}

impl Input {
    /// The direction to walk in: a unit vector, or zero.
    pub(crate) fn heading(self) -> Result<Vec2, Rejection> {
        let Self::Move { dx, dy } = self;
        if ![dx, dy].iter().all(|part| (-1.0..=1.0).contains(part)) {
            return Err(Rejection::invalid("dx and dy must each be a number from -1 to 1."));
        }
        let heading = Vec2::new(dx, dy);
        Ok(if heading.length() < DEAD_ZONE { Vec2::ZERO } else { heading.normalize() })
    }
}
