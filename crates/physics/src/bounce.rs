//! What a surface does to a velocity.

use glam::Vec2;

/// `velocity` after meeting a surface whose unit normal is `normal`.
///
/// The part that goes into the surface is reversed and scaled by `restitution`, so 0 slides and
/// 1 loses nothing. A velocity that is leaving the surface is unchanged.
#[inline]
pub fn bounce(velocity: Vec2, normal: Vec2, restitution: f32) -> Vec2 {
    velocity - normal * (velocity.dot(normal).min(0.0) * (1.0 + restitution))
}
