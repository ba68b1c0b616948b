//! Whether a circle overlaps a box.

use glam::Vec2;

use crate::{Circle, Contact, Rect, circle_circle};

/// How `circle` overlaps `rect`. A centre inside the box leaves by the nearest face.
#[inline]
pub fn circle_box(circle: Circle, rect: &Rect) -> Option<Contact> {
    let closest = rect.closest_point(circle.center);
    if closest != circle.center {
        return circle_circle(circle, Circle::new(closest, 0.0));
    }
    let low = closest - rect.min();
    let high = rect.max() - closest;
    let faces = [(low.x, Vec2::NEG_X), (high.x, Vec2::X), (low.y, Vec2::NEG_Y), (high.y, Vec2::Y)];
    let (depth, normal) = faces.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Contact { normal, overlap: depth + circle.radius })
}
