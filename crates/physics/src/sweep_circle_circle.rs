//! Where a moving circle meets a still one.

use glam::Vec2;

use crate::{Circle, Hit};

/// Where `moving` first touches `still` on its way along `motion`.
///
/// Circles that overlap already meet at once if the motion takes them deeper, and otherwise never.
pub fn sweep_circle_circle(moving: Circle, motion: Vec2, still: Circle) -> Option<Hit> {
    let offset = moving.center - still.center;
    let reach = moving.radius + still.radius;
    let approach = -offset.dot(motion);
    let gap = offset.length_squared() - reach * reach;
    let discriminant = approach * approach - motion.length_squared() * gap;
    if approach <= 0.0 || discriminant <= 0.0 {
        return None;
    }
    // This form of the smaller root keeps its precision when the motion is short.
    let fraction = (gap / (approach + discriminant.sqrt())).max(0.0);
    let normal = (offset + motion * fraction).try_normalize()?;
    (fraction <= 1.0).then_some(Hit { fraction, normal })
}
