//! One obstacle course, as a pack gives it.

use serde::{Deserialize, Serialize};
use shindig_core::Difficulty;
use shindig_physics::{Rect, Vec2, point_in_box};

use crate::WAYPOINT_RADIUS;

/// One obstacle course, in pixels from the top left of the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// Unique in its pack.
    pub id: String,
    /// What players see it called.
    pub name: String,
    /// Its tier.
    pub difficulty: Difficulty,
    /// What is in the way, besides the edges of the field.
    #[cfg_attr(
        feature = "ts",
        ts(type = "Array<{ x: number, y: number, width: number, height: number }>")
    )]
    pub walls: Vec<Rect>,
    /// Where the ball begins.
    pub ball_start: Point,
    /// Where its centre must end.
    #[cfg_attr(
        feature = "ts",
        ts(type = "{ x: number, y: number, width: number, height: number }")
    )]
    pub goal_zone: Rect,
    /// Where it must go first, in order.
    pub waypoints: Vec<Waypoint>,
    /// Where the players begin, by seat.
    pub player_start_positions: Vec<Point>,
}

/// A place on the field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

/// A ring that the ball must pass through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Waypoint {
    pub x: f32,
    pub y: f32,
    /// Its number, from 1. Lower numbers come first.
    pub order: u32,
}

impl Waypoint {
    /// Its middle.
    pub fn center(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl Level {
    /// The middle of where the ball must go once it has `reached` that many waypoints.
    pub(crate) fn target(&self, reached: u32) -> Vec2 {
        self.waypoints.get(reached as usize).map_or(self.goal_zone.center(), Waypoint::center)
    }

    /// Whether a ball at `ball` has arrived at that [target](Self::target).
    pub(crate) fn is_on_target(&self, reached: u32, ball: Vec2) -> bool {
        match self.waypoints.get(reached as usize) {
            Some(next) => ball.distance_squared(next.center()) < WAYPOINT_RADIUS * WAYPOINT_RADIUS,
            None => point_in_box(ball, &self.goal_zone),
        }
    }
}
