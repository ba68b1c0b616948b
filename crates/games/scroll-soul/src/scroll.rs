//! The rise of the view, as a function of the tick.

use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::stage::TICK_RATE;

/// A speed milestone comes every 0.5.
const MILESTONE_TENTHS: u32 = 5;

/// A steady climb from one speed to another. Whole tenths keep milestones and logs exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scroll {
    base_tenths: u32,
    gain_tenths: u32,
    pub last_tick: u32,
}

impl Scroll {
    pub fn new(settings: &Settings) -> Self {
        let tenths = |speed: f64| (speed * 10.0).round() as u32;
        let base_tenths = tenths(settings.base_scroll_speed);
        let gain_tenths = tenths(settings.max_scroll_speed).saturating_sub(base_tenths);
        Self { base_tenths, gain_tenths, last_tick: settings.max_survival * TICK_RATE }
    }

    /// To two decimals, rounded down.
    pub fn speed(&self, tick: u32) -> f64 {
        f64::from(self.speed_hundredths(tick)) / 100.0
    }

    /// Whether `tick` brings the speed to a milestone.
    pub fn is_milestone(&self, tick: u32) -> bool {
        let passed = |tick| self.speed_hundredths(tick) / (MILESTONE_TENTHS * 10);
        passed(tick) > passed(tick - 1)
    }

    /// The y of the view's top edge, which starts at 0.
    pub fn viewport_y(&self, tick: u32) -> f32 {
        let (base, acceleration) = self.motion();
        let tick = tick as f32;
        0.0 - tick * (base + acceleration * tick / 2.0)
    }

    /// When the view's top edge comes to `y`.
    pub fn tick_at(&self, y: i32) -> u32 {
        let (base, acceleration) = self.motion();
        let distance = (-y).max(0) as f32;
        (2.0 * distance / (base + (base * base + 2.0 * acceleration * distance).sqrt())) as u32
    }

    fn speed_hundredths(&self, tick: u32) -> u32 {
        self.base_tenths * 10 + self.gain_tenths * 10 * tick / self.last_tick
    }

    fn motion(&self) -> (f32, f32) {
        (self.base_tenths as f32 / 10.0, self.gain_tenths as f32 / (10 * self.last_tick) as f32)
    }
}
