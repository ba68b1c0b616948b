//! Where a jump can go, found by making it.

use super::{Body, Control, Movement, Platform};

/// Ends the trial of a flight that never comes down, as without gravity.
const MAX_FLIGHT_TICKS: u32 = 4096;

impl Movement {
    /// Whether a jump made just after `tick`, from the best spot on `from`, can land on `to`.
    ///
    /// It leaves in hand the grace ticks and the half of the body that may overhang the edge.
    pub fn can_reach(&self, from: &impl Platform, to: &impl Platform, tick: u32) -> bool {
        let body = Body::standing_at(self.take_off_point(from, to, tick), from.top());
        from.width(tick) > 0.0 && self.landing_tick(body, to, tick).is_some()
    }

    /// The x on `from` that is nearest to the middle of `to` at the end of `tick`.
    pub fn take_off_point(&self, from: &impl Platform, to: &impl Platform, tick: u32) -> f32 {
        let centre = from.centre(tick);
        let half = from.width(tick).max(0.0) / 2.0;
        centre + self.offset(centre, to.centre(tick)).max(-half).min(half)
    }

    /// When `body`, as it is at the end of `tick`, would land on `target` by steering straight for
    /// it, after a jump if it can make one. Other platforms are left out.
    pub fn landing_tick(&self, mut body: Body, target: &impl Platform, tick: u32) -> Option<u32> {
        for next in (1..=MAX_FLIGHT_TICKS).map_while(|ticks| tick.checked_add(ticks)) {
            let run = self.offset(body.feet.x, target.centre(next)) / self.run_speed;
            let run = if run.is_nan() { 0.0 } else { run.clamp(-1.0, 1.0) };
            let control = Control { run, jump: next == tick + 1, drift: 0.0 };
            if self.step(&mut body, control, next, std::slice::from_ref(target)).is_some() {
                return Some(next);
            }
            if body.fall_speed > 0.0 && body.feet.y > target.top() {
                break;
            }
        }
        None
    }
}
