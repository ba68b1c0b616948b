//! What a player can send.

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;

/// What a player can send.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Input {
    /// Steers until the next one.
    #[serde(rename = "SC_MOVE")]
    Move {
        /// From -1 (left) to 1 (right).
        dx: f32,
        /// True for one jump: send it when the key goes down.
        jump: bool,
    },
    /// Clicks on an ad. Anywhere but its real close button sets off its effect.
    #[serde(rename = "SC_CLOSE_AD")]
    CloseAd {
        /// Its key in the view's `ads`.
        ad_id: String,
        /// Measured as the ad's buttons are.
        click_position: Point,
    },
}

/// A place on the screen, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Input {
    pub(crate) fn check(&self) -> Result<(), Rejection> {
        let flaw = match self {
            Self::Move { dx, .. } if !(-1.0..=1.0).contains(dx) => "dx must be from -1 to 1.",
            Self::CloseAd { ad_id, .. } if ad_id.is_empty() => "adId must not be empty.",
            Self::CloseAd { click_position: Point { x, y }, .. }
                if !(x.is_finite() && y.is_finite()) =>
            {
                "clickPosition must be finite."
            }
            _ => return Ok(()),
        };
        Err(Rejection::invalid(flaw))
    }
}
