//! Whether a point lies in a box.

use glam::Vec2;

use crate::Rect;

/// Whether `point` is inside `rect` or on its edge.
#[inline]
pub fn point_in_box(point: Vec2, rect: &Rect) -> bool {
    point.cmpge(rect.min()).all() && point.cmple(rect.max()).all()
}
