//! What a player can send.

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;
use shindig_physics::Vec2;
use ts_rs::TS;

/// The largest part of an aim. A finer aim would only send more headings.
pub const MAX_AIM: i8 = 20;

/// How a player holds the controls, until they say otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Heading {
    /// Runs right with 1, and left with -1.
    pub dx: i8,
    /// Runs down with 1, and up with -1.
    pub dy: i8,
    /// How far right the gun points, from -20 to 20. With both parts 0, it stays as it was.
    pub aim_x: i8,
    /// How far down the gun points, from -20 to 20.
    pub aim_y: i8,
    /// Whether the trigger is held.
    pub fire: bool,
}

impl Heading {
    pub(crate) fn check(self) -> Result<(), Rejection> {
        if ![self.dx, self.dy].iter().all(|part| (-1..=1).contains(part)) {
            return Err(Rejection::invalid("dx and dy must each be -1, 0 or 1."));
        }
        if ![self.aim_x, self.aim_y].iter().all(|part| (-MAX_AIM..=MAX_AIM).contains(part)) {
            let message = format!("aimX and aimY must each be from -{MAX_AIM} to {MAX_AIM}.");
            return Err(Rejection::invalid(message));
        }
        Ok(())
    }

    /// The way to run, with a length of 1 or 0.
    pub(crate) fn course(self) -> Vec2 {
        Vec2::new(self.dx.into(), self.dy.into()).normalize_or_zero()
    }

    /// The way to point the gun, if any, with a length of 1.
    pub(crate) fn aim(self) -> Option<Vec2> {
        Vec2::new(self.aim_x.into(), self.aim_y.into()).try_normalize()
    }
}
