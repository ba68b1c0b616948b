//! Where a ray meets a box.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use crate::{Circle, Hit, Rect, circle_box};

/// Where the ray from `origin` to `origin + motion` first touches `rect`.
///
/// Edges and corners are solid, so no ray slips between two boxes that touch. A ray that starts in
/// the box or on it hits at once, with the normal of the nearest face. One that comes exactly at a
/// corner gets a diagonal normal.
#[inline]
pub fn ray_box(origin: Vec2, motion: Vec2, rect: &Rect) -> Option<Hit> {
    let [x, y] = entries(origin, motion, rect)?;
    let fraction = x.max(y);
    if fraction <= 0.0 {
        let normal = circle_box(Circle::new(origin, 0.0), rect).map_or(Vec2::X, |it| it.normal);
        return Some(Hit { fraction: 0.0, normal });
    }
    let back = -motion.signum();
    let normal = if x > y {
        Vec2::new(back.x, 0.0)
    } else if y > x {
        Vec2::new(0.0, back.y)
    } else {
        back * FRAC_1_SQRT_2
    };
    Some(Hit { fraction, normal })
}

/// If the ray touches the box, the fraction at which it comes between the sides on each axis.
#[inline]
pub(crate) fn entries(origin: Vec2, motion: Vec2, rect: &Rect) -> Option<[f32; 2]> {
    let low = rect.min() - origin;
    let high = rect.max() - origin;
    let (enters_x, leaves_x) = between(low.x, high.x, motion.x)?;
    let (enters_y, leaves_y) = between(low.y, high.y, motion.y)?;
    (enters_x <= leaves_y && enters_y <= leaves_x).then_some([enters_x, enters_y])
}

/// The fractions between which a point that goes from 0 to `motion` is within `low..=high`.
#[inline]
fn between(low: f32, high: f32, motion: f32) -> Option<(f32, f32)> {
    if motion.max(0.0) < low || motion.min(0.0) > high {
        None
    } else if motion > 0.0 {
        Some((low / motion, high / motion))
    } else if motion < 0.0 {
        Some((high / motion, low / motion))
    } else {
        Some((f32::NEG_INFINITY, f32::INFINITY))
    }
}
