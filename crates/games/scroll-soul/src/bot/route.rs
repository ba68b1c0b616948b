//! Picks the next platform by trying the jump with the game's own movement.

use shindig_physics::platformer::{Body, Movement, Platform as _};

use crate::stage::TICKS_PER_FRAME;
use crate::{MOVEMENT, Platform, View};

/// A jump rises a little less than this, so nothing higher is worth trying.
const JUMP_HEIGHT: f32 = 96.0;
/// How far a frame's running takes a player, and so how finely a bot can steer.
const STRIDE: f32 = MOVEMENT.run_speed * TICKS_PER_FRAME as f32;
/// Jumps are planned for a slower runner, to allow for coarse steering and a late frame.
const PLANNED_PACE: f32 = 0.95;
/// The most that a frame's `y` is out by. A bot takes the hopeful reading, or it would give up
/// on a tight jump that is going well.
const ROUNDING: f32 = 0.5;

/// The bot's feet in one frame.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub tick: u32,
    pub x: f32,
    pub y: f32,
}

#[derive(Default)]
pub(super) struct Heading {
    pub dx: f32,
    pub jump: bool,
}

/// Where to go from `now`, for a runner with `pace` times the usual speed.
pub(super) fn choose(
    view: &View,
    before: Sighting,
    now: Sighting,
    pace: f32,
    may_climb: bool,
) -> Heading {
    let Sighting { tick, x, y } = now;
    let movement = Movement { run_speed: MOVEMENT.run_speed * pace, ..MOVEMENT };
    // Highest first and, within a tier, the guaranteed platform first.
    let mut options =
        view.platforms.iter().rev().skip_while(|(_, one)| one.top() < y - JUMP_HEIGHT);
    let make_for = |platform: &Platform| {
        towards(x, platform.centre(tick + TICKS_PER_FRAME), platform.width(tick) / 2.0 - STRIDE)
    };
    let holds_me =
        |one: &Platform| one.top() == y && before.y <= y && MOVEMENT.is_over(x, one, tick);
    let mut within_a_jump = options.clone().take_while(|(_, one)| one.top() <= y);
    let Some((ground_id, ground)) = within_a_jump.find(|(_, one)| holds_me(one)) else {
        let body = Body::in_flight(x, y - ROUNDING, fall_speed(before, now));
        let target = options.find(|(_, one)| movement.landing_tick(body, *one, tick).is_some());
        return Heading { dx: target.map_or(0.0, |(_, one)| make_for(one)), jump: false };
    };

    let planned = Movement { run_speed: movement.run_speed * PLANNED_PACE, ..movement };
    // However high it is, a bot does not wait on a platform that will vanish.
    let target = options
        .take_while(|(id, _)| (may_climb || ground.least_width == 0) && *id > ground_id)
        .find(|(_, one)| planned.can_reach(ground, *one, tick));
    match target {
        None => Heading { dx: make_for(ground), jump: false },
        Some((_, target)) => {
            let to_edge = towards(x, planned.take_off_point(ground, target, tick), 0.0);
            let is_on = planned.landing_tick(Body::standing_at(x, y), target, tick).is_some();
            Heading { dx: if is_on { make_for(target) } else { to_edge }, jump: is_on }
        }
    }
}

/// Left, right or, within `near_enough` or half a stride, neither.
fn towards(from: f32, to: f32, near_enough: f32) -> f32 {
    let offset = MOVEMENT.offset(from, to);
    if offset.abs() <= near_enough.max(STRIDE / 2.0) { 0.0 } else { offset.signum() }
}

/// The mean speed between two frames, plus what gravity has added since their midpoint.
fn fall_speed(before: Sighting, now: Sighting) -> f32 {
    let ticks = now.tick.saturating_sub(before.tick).max(1) as f32;
    (now.y - before.y - ROUNDING) / ticks + MOVEMENT.gravity * (ticks - 1.0) / 2.0
}
