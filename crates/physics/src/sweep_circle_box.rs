//! Where a moving circle meets a box.

use glam::Vec2;

use crate::{Circle, Hit, Rect, circle_box, sweep_circle_circle};

/// Where `circle` first touches `rect` on its way along `motion`, however thin the box or long
/// the motion.
///
/// A circle that overlaps already meets it at once if the motion takes it deeper, and otherwise
/// never.
#[inline]
pub fn sweep_circle_box(circle: Circle, motion: Vec2, rect: &Rect) -> Option<Hit> {
    if is_far(circle, motion, rect) {
        return None;
    }
    sweep_nearby(circle.center, circle.radius, motion, rect)
}

/// A quick test that rules out most boxes.
#[inline(always)]
pub(crate) fn is_far(circle: Circle, motion: Vec2, rect: &Rect) -> bool {
    let low = rect.min() - circle.radius;
    let high = rect.max() + circle.radius;
    let start = circle.center;
    let end = circle.center + motion;
    (start.max(end).cmplt(low) | start.min(end).cmpgt(high)).bitmask() != 0
}

/// The exact test. The circle comes in parts, so that its callers can keep it in registers.
fn sweep_nearby(center: Vec2, radius: f32, motion: Vec2, rect: &Rect) -> Option<Hit> {
    let circle = Circle::new(center, radius);
    if let Some(contact) = circle_box(circle, rect) {
        let normal = contact.normal;
        return (motion.dot(normal) < 0.0).then_some(Hit { fraction: 0.0, normal });
    }
    // The centre meets the box grown by the radius, except at the corners, which are round.
    let fraction =
        entry(circle.center, motion, rect.min() - circle.radius, rect.max() + circle.radius)?;
    let point = circle.center + motion * fraction;
    let closest = rect.closest_point(point);
    if closest.cmpne(point).all() {
        return sweep_circle_circle(circle, motion, Circle::new(closest, 0.0));
    }
    let normal = (point - closest).map(|side| if side == 0.0 { 0.0 } else { side.signum() });
    (motion.dot(normal) < 0.0).then_some(Hit { fraction, normal })
}

/// The fraction of `motion` at which a point is first within `low..=high` on both axes.
fn entry(start: Vec2, motion: Vec2, low: Vec2, high: Vec2) -> Option<f32> {
    let mut enters = 0.0_f32;
    let mut leaves = 1.0_f32;
    for axis in (0..2).filter(|&axis| motion[axis] != 0.0) {
        let [a, b] = [low, high].map(|side| (side[axis] - start[axis]) / motion[axis]);
        enters = enters.max(a.min(b));
        leaves = leaves.min(a.max(b));
    }
    (enters <= leaves).then_some(enters)
}
