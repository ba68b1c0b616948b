//! One tick of running, jumping and landing.

use super::body::LONG_AGO;
use super::{Body, Control, Platform};

/// How bodies move in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    /// A body is held up while any of this width is over a platform.
    pub body_width: f32,
    /// Sideways, on the ground and in the air alike.
    pub run_speed: f32,
    /// Upward at take-off. Gravity acts before the first move.
    pub jump_speed: f32,
    /// Added to the fall speed each tick.
    pub gravity: f32,
    /// The fastest fall.
    pub max_fall_speed: f32,
    /// A jump still counts this many ticks before a landing or after leaving an edge. At most 254.
    pub grace_ticks: u8,
    /// If set, x runs from 0 to this, and whoever leaves by one side enters by the other.
    pub wrap_width: Option<f32>,
}

impl Movement {
    /// Moves `body` through `tick`, and returns the index of the platform that it ends up on.
    ///
    /// The whole path is tested, against each platform where it is at the moment of crossing, so
    /// no speed falls through one. `platforms` may be in any order, and need hold only those from
    /// the feet down to `max_fall_speed` below them.
    #[inline]
    pub fn step<P: Platform>(
        &self,
        body: &mut Body,
        control: Control,
        tick: u32,
        platforms: &[P],
    ) -> Option<usize> {
        self.take_off(body, control.jump);
        body.fall_speed = (body.fall_speed + self.gravity).min(self.max_fall_speed);
        let run = control.run * self.run_speed + control.drift;
        let landing = self.first_landing(body, run, tick, platforms);
        body.feet.x += run;
        if let Some((index, ride)) = landing {
            body.feet.x += ride;
            body.feet.y = platforms[index].top();
            body.fall_speed = 0.0;
            body.ticks_aloft = 0;
        } else {
            body.feet.y += body.fall_speed;
            body.ticks_aloft = body.ticks_aloft.saturating_add(1);
        }
        body.feet.x = self.wrap(body.feet.x, 0.0);
        landing.map(|(index, _)| index)
    }

    /// How far right of `from` it is to `to`, by the shorter way round.
    #[inline]
    pub fn offset(&self, from: f32, to: f32) -> f32 {
        self.wrap(to - from, -0.5)
    }

    /// Whether feet at `x` are over `platform` at the end of `tick`.
    pub fn is_over(&self, x: f32, platform: &impl Platform, tick: u32) -> bool {
        self.overlaps(x, platform.centre(tick), platform.width(tick))
    }

    #[inline]
    fn take_off(&self, body: &mut Body, asked: bool) {
        body.ticks_since_asked = if asked { 0 } else { body.ticks_since_asked.saturating_add(1) };
        if body.ticks_since_asked.max(body.ticks_aloft) <= self.grace_ticks {
            body.fall_speed = -self.jump_speed;
            body.ticks_since_asked = LONG_AGO;
            body.ticks_aloft = LONG_AGO;
        }
    }

    /// The first platform on the body's path, and how far it carries the body in the rest of the tick.
    #[inline]
    fn first_landing<P: Platform>(
        &self,
        body: &Body,
        run: f32,
        tick: u32,
        platforms: &[P],
    ) -> Option<(usize, f32)> {
        if body.fall_speed <= 0.0 {
            return None;
        }
        let mut first = None;
        let mut lowest = body.feet.y + body.fall_speed;
        for (index, platform) in platforms.iter().enumerate() {
            let top = platform.top();
            if top < body.feet.y || top > lowest {
                continue;
            }
            let moment = (top - body.feet.y) / body.fall_speed;
            let start = platform.centre(tick.saturating_sub(1));
            let travel = self.offset(start, platform.centre(tick));
            let x = body.feet.x + run * moment;
            let centre = start + travel * moment;
            if self.overlaps(x, centre, platform.width(tick)) {
                first = Some((index, travel * (1.0 - moment)));
                lowest = top;
            }
        }
        first
    }

    #[inline]
    fn overlaps(&self, x: f32, centre: f32, width: f32) -> bool {
        width > 0.0 && self.offset(x, centre).abs() * 2.0 < width + self.body_width
    }

    /// Brings `x` into the one lap that begins `start` laps from zero.
    #[inline]
    fn wrap(&self, x: f32, start: f32) -> f32 {
        let Some(lap) = self.wrap_width else { return x };
        let low = start * lap;
        if (low..low + lap).contains(&x) { x } else { (x - low).rem_euclid(lap) + low }
    }
}
