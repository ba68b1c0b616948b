//! The first of many walls that a ray meets.

use glam::Vec2;

use crate::{Hit, Rect, ray_box};

/// Where the ray from `origin` to `origin + motion` first touches a wall, as [`ray_box`] has it.
/// The order of the walls makes no difference.
pub fn cast_ray<'a>(
    origin: Vec2,
    motion: Vec2,
    walls: impl IntoIterator<Item = &'a Rect>,
) -> Option<Hit> {
    walls.into_iter().fold(None, |first, wall| nearer(first, ray_box(origin, motion, wall)))
}

/// In a tie a face beats a corner, so that two flush walls act as one at their seam.
#[inline]
pub(crate) fn nearer(one: Option<Hit>, other: Option<Hit>) -> Option<Hit> {
    let rank =
        |Hit { fraction, normal }| (fraction, (normal.x * normal.y).abs(), normal.x, normal.y);
    match (one, other) {
        (Some(a), Some(b)) if rank(b) < rank(a) => other,
        _ => one.or(other),
    }
}
