//! Moves a circle among boxes without ever entering one.

use glam::Vec2;

use crate::sweep_circle_box::is_far;
use crate::{Circle, Hit, Rect, bounce, sweep_circle_box};

/// A circle stops this far short of a wall, so that rounding cannot carry it inside, and it does
/// not catch on the seam between two flush walls.
const SKIN: f32 = 0.01;

/// Whatever motion is left after this many walls is dropped, as in a tight wedge.
const MAX_HITS: u32 = 4;

/// Where a circle ended up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// Its centre.
    pub center: Vec2,
    /// Its velocity, turned by each wall that it met.
    pub velocity: Vec2,
    /// Whether it met one.
    pub hit_wall: bool,
}

/// Moves `circle` by `motion`. At each wall, the rest of the motion and `velocity` [`bounce`].
#[inline(always)]
pub fn travel<'a>(
    circle: Circle,
    motion: Vec2,
    velocity: Vec2,
    restitution: f32,
    walls: impl IntoIterator<Item = &'a Rect> + Clone,
) -> Arrival {
    let step = rounded(circle.center, motion);
    if walls.clone().into_iter().all(|wall| is_far(circle, step, wall)) {
        return Arrival { center: circle.center + step, velocity, hit_wall: false };
    }
    travel_near_walls(circle.center, circle.radius, motion, velocity, restitution, walls)
}

/// Every move is swept as it will be rounded, or a wedged circle creeps into a corner.
#[inline]
fn rounded(center: Vec2, motion: Vec2) -> Vec2 {
    (center + motion) - center
}

#[inline(never)]
fn travel_near_walls<'a>(
    center: Vec2,
    radius: f32,
    mut motion: Vec2,
    mut velocity: Vec2,
    restitution: f32,
    walls: impl IntoIterator<Item = &'a Rect> + Clone,
) -> Arrival {
    let mut circle = Circle::new(center, radius);
    let mut hit_wall = false;
    for _ in 0..MAX_HITS {
        motion = rounded(circle.center, motion);
        let Some(Hit { fraction, normal }) = first_hit(circle, motion, walls.clone()) else {
            circle.center += motion;
            break;
        };
        let made = (fraction - SKIN / motion.dot(normal).abs()).max(0.0);
        let approach = rounded(circle.center, motion * made);
        if approach != Vec2::ZERO && first_hit(circle, approach, walls.clone()).is_none() {
            circle.center += approach;
        }
        motion = bounce(motion * (1.0 - made), normal, restitution);
        velocity = bounce(velocity, normal, restitution);
        hit_wall = true;
    }
    Arrival { center: circle.center, velocity, hit_wall }
}

#[inline(always)]
fn first_hit<'a>(
    circle: Circle,
    motion: Vec2,
    walls: impl IntoIterator<Item = &'a Rect>,
) -> Option<Hit> {
    let mut first: Option<Hit> = None;
    for wall in walls {
        if let Some(hit) = sweep_circle_box(circle, motion, wall)
            && first.is_none_or(|first| hit.fraction < first.fraction)
        {
            first = Some(hit);
        }
    }
    first
}
