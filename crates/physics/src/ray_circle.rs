//! Where a ray meets a circle.

use glam::Vec2;

use crate::{Circle, Hit};

/// Where the ray from `origin` to `origin + motion` first touches `circle`.
///
/// The rim is solid. A ray that starts in the circle or on it hits at once, with a normal that
/// points away from the centre, or along +x from the centre itself.
pub fn ray_circle(origin: Vec2, motion: Vec2, circle: Circle) -> Option<Hit> {
    // In 32 bits, the square of a long ray would swallow that of a small radius.
    let x = f64::from(origin.x) - f64::from(circle.center.x);
    let y = f64::from(origin.y) - f64::from(circle.center.y);
    let dx = f64::from(motion.x);
    let dy = f64::from(motion.y);
    let radius_squared = f64::from(circle.radius) * f64::from(circle.radius);
    let hit = |fraction: f64| {
        let outward = Vec2::new((x + dx * fraction) as f32, (y + dy * fraction) as f32);
        Hit { fraction: fraction as f32, normal: outward.normalize_or(Vec2::X) }
    };
    let gap = x * x + y * y - radius_squared;
    if gap <= 0.0 {
        return Some(hit(0.0));
    }
    let approach = -(x * dx + y * dy);
    let aside = x * dy - y * dx;
    let discriminant = radius_squared * (dx * dx + dy * dy) - aside * aside;
    if approach <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let fraction = gap / (approach + discriminant.sqrt());
    (fraction <= 1.0).then(|| hit(fraction))
}
