//! Whether two circles overlap.

use glam::Vec2;

use crate::{Circle, Contact};

/// Centres nearer than this give no usable direction.
const COINCIDENT: f32 = 1e-6;

/// How `first` overlaps `second`. Circles that only touch do not; coincident ones part along +x.
#[inline]
pub fn circle_circle(first: Circle, second: Circle) -> Option<Contact> {
    let offset = first.center - second.center;
    let reach = first.radius + second.radius;
    (offset.length_squared() < reach * reach).then(|| {
        // Exact everywhere, as glam's is, but inlined.
        let distance = offset.length_squared().sqrt();
        let normal = if distance > COINCIDENT { offset / distance } else { Vec2::X };
        Contact { normal, overlap: reach - distance }
    })
}
