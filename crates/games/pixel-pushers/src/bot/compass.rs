//! Thirty-two directions, clockwise on the screen from +x, made without trigonometry.

use shindig_physics::Vec2;

pub(super) const POINTS: i32 = 32;

const DIRECTIONS: [Vec2; POINTS as usize] = {
    const COSINES: [f32; 9] = [1.0, 0.98, 0.92, 0.83, 0.71, 0.56, 0.38, 0.2, 0.0];
    let mut all = [Vec2::ZERO; POINTS as usize];
    let mut point = 0;
    while point < all.len() {
        all[point] = match point {
            0..8 => Vec2::new(COSINES[point], COSINES[8 - point]),
            _ => Vec2::new(0.0 - all[point - 8].y, all[point - 8].x),
        };
        point += 1;
    }
    all
};

/// The direction of a point, which may be any number of turns out of range.
pub(super) fn direction(point: i32) -> Vec2 {
    DIRECTIONS[point.rem_euclid(POINTS) as usize]
}

/// The point nearest to `towards`, among every `stride`-th.
pub(super) fn nearest(towards: Vec2, stride: usize) -> i32 {
    let towards = towards.normalize_or_zero();
    let miss = |&point: &i32| direction(point).distance_squared(towards).to_bits();
    (0..POINTS).step_by(stride).min_by_key(miss).unwrap_or_default()
}
