//! What a player has done on the way up, for the awards and the history.

use serde::{Deserialize, Serialize};

use crate::TICK_RATE;

/// A brush with the lava counts once it has been outlived by this many ticks.
const ESCAPE_TICKS: u32 = 2 * TICK_RATE;
const FAR: u16 = u16::MAX;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Feats {
    /// The most pixels above the floor.
    pub best_height: i32,
    /// The longest run of landings each higher than the last.
    pub best_combo: u32,
    combo: u32,
    last_landing_height: i32,
    /// A bit for each platform id.
    landed_on: Vec<u32>,
    /// The gaps to the lava that do not count yet, as a ring by tick.
    recent_gaps: Vec<u16>,
    closest_gap: u16,
}

impl Feats {
    pub fn new() -> Self {
        Self { recent_gaps: vec![FAR; ESCAPE_TICKS as usize], closest_gap: FAR, ..Self::default() }
    }

    /// Notes a tick that ended alive, `gap` above the lava.
    pub fn survive(&mut self, tick: u32, height: i32, gap: f32) {
        self.best_height = self.best_height.max(height);
        let slot = &mut self.recent_gaps[(tick % ESCAPE_TICKS) as usize];
        self.closest_gap = self.closest_gap.min(std::mem::replace(slot, gap as u16));
    }

    pub fn land(&mut self, platform_id: u32, height: i32) {
        self.combo = if height > self.last_landing_height { self.combo + 1 } else { 0 };
        self.best_combo = self.best_combo.max(self.combo);
        self.last_landing_height = height;
        let word = (platform_id / u32::BITS) as usize;
        self.landed_on.resize(self.landed_on.len().max(word + 1), 0);
        // The floor is no achievement.
        self.landed_on[word] |= u32::from(platform_id > 0) << (platform_id % u32::BITS);
    }

    /// How many different platforms they have landed on.
    pub fn platforms(&self) -> u32 {
        self.landed_on.iter().map(|word| word.count_ones()).sum()
    }

    /// The nearest that they came to the lava and got away, in whole pixels.
    pub fn closest_escape(&self) -> Option<u16> {
        (self.closest_gap != FAR).then_some(self.closest_gap)
    }
}
