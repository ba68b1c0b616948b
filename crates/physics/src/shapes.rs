//! The shapes, and what a query says about them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A disc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    /// Where it is.
    pub center: Vec2,
    /// How large it is.
    pub radius: f32,
}

impl Circle {
    /// A disc of `radius` around `center`.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }
}

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// Its least x.
    pub x: f32,
    /// Its least y.
    pub y: f32,
    /// Its extent along x.
    pub width: f32,
    /// Its extent along y.
    pub height: f32,
}

impl Rect {
    /// A box from its least corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The corner with the least coordinates.
    #[inline]
    pub fn min(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The corner with the greatest coordinates.
    #[inline]
    pub fn max(&self) -> Vec2 {
        Vec2::new(self.x + self.width, self.y + self.height)
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.min().midpoint(self.max())
    }

    /// The point of the box that is nearest to `point`, which is `point` itself if that is inside.
    #[inline]
    pub fn closest_point(&self, point: Vec2) -> Vec2 {
        point.max(self.min()).min(self.max())
    }
}

/// How two shapes overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The unit direction in which to move the first shape to free it.
    pub normal: Vec2,
    /// How far to move it.
    pub overlap: f32,
}

/// Where a moving shape, or a ray, first meets a still one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How much of the motion is made before they touch, from 0 to 1.
    pub fraction: f32,
    /// The unit direction out of the surface that was met.
    pub normal: Vec2,
}
