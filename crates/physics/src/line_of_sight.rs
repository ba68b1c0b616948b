//! Whether any wall lies between two points.

use glam::Vec2;

use crate::Rect;
use crate::ray_box::entries;

/// Whether the line between two points touches no wall, not even at an edge or at one of its ends.
/// Swapping the points never changes the answer.
pub fn line_of_sight<'a>(from: Vec2, to: Vec2, walls: impl IntoIterator<Item = &'a Rect>) -> bool {
    let (origin, motion) = ray_between(from, to);
    walls.into_iter().all(|wall| entries(origin, motion, wall).is_none())
}

/// The same ray whichever point comes first, so that both ways are rounded alike.
#[inline]
pub(crate) fn ray_between(one: Vec2, other: Vec2) -> (Vec2, Vec2) {
    if (one.x, one.y) <= (other.x, other.y) { (one, other - one) } else { (other, one - other) }
}
