//! One player on the course.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;
use shindig_physics::platformer::{Body, Control};

use crate::ads::Trick;
use crate::course::FLOOR;
use crate::feats::Feats;
use crate::window::Window;
use crate::{AdStats, Course, Effect, MOVEMENT};

const PUSH_SPEED: f32 = 3.0;

impl Effect {
    /// What it multiplies a player's steering by.
    pub(crate) fn steering(effect: Option<Self>) -> f32 {
        match effect {
            Some(Self::Slow) => 0.5,
            Some(Self::Invert) => -1.0,
            Some(Self::Obscure | Self::Push) | None => 1.0,
        }
    }
}

/// What a death is put down to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Cause {
    Lava,
    /// The lava, while under an ad's effect.
    Ad,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Death {
    pub tick: u32,
    pub cause: Cause,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Climber {
    pub body: Body,
    pub dx: f32,
    /// Latched until a tick takes it.
    pub jump: bool,
    /// The effect that they are under, and when it ends.
    pub trick: Option<(Trick, Millis)>,
    pub death: Option<Death>,
    pub window: Window,
    pub ads: AdStats,
    pub feats: Feats,
}

impl Climber {
    pub fn on_floor(x: f32, rules_version: u32) -> Self {
        Self {
            body: Body::standing_at(x, FLOOR.y as f32),
            dx: 0.0,
            jump: false,
            trick: None,
            death: None,
            window: Window::default(),
            ads: AdStats::default(),
            feats: Feats::new(rules_version),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    pub fn effect(&self) -> Option<Effect> {
        self.trick.map(|(trick, _)| trick.effect)
    }

    /// Whole pixels above the floor.
    pub fn height(&self) -> i32 {
        FLOOR.y - self.body.feet.y as i32
    }

    /// Moves through one tick, and dies if that ends in the lava.
    pub fn step(&mut self, tick: u32, course: &Course, lava_y: f32) {
        let control = self.take_control();
        let was_grounded = self.body.is_grounded();
        let y = self.body.feet.y;
        let (first_id, near) = course.between(y, y + MOVEMENT.max_fall_speed);
        let ground = MOVEMENT.step(&mut self.body, control, tick, near);
        if self.body.feet.y > lava_y {
            let cause = if self.trick.take().is_some() { Cause::Ad } else { Cause::Lava };
            self.death = Some(Death { tick, cause });
            return;
        }
        self.feats.survive(tick, self.height(), lava_y - self.body.feet.y, ground.is_some());
        if let Some(index) = ground.filter(|_| !was_grounded) {
            self.feats.land(first_id + index as u32, self.height());
        }
    }

    fn take_control(&mut self) -> Control {
        let drift = match self.trick {
            Some((Trick { effect: Effect::Push, pushes_left: true }, _)) => -PUSH_SPEED,
            Some((Trick { effect: Effect::Push, pushes_left: false }, _)) => PUSH_SPEED,
            _ => 0.0,
        };
        let run = self.dx * Effect::steering(self.effect());
        Control { run, jump: std::mem::take(&mut self.jump), drift }
    }
}
