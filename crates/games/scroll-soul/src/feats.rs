//! What a player has done on the way up, for the awards and the history.

use serde::{Deserialize, Serialize};

use crate::stage::TICK_RATE;
use crate::versions::CLIMBING_CLEAR_SINCE;

/// A brush with the lava counts once the player stands this much further from it: a tier higher.
const CLEARANCE: u16 = 60;
/// Under the first rules, it counts once it has been outlived by this many ticks.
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
    /// Under the first rules, the gaps to the lava that do not count yet, as a ring by tick.
    recent_gaps: Vec<u16>,
    /// The least gap that counts.
    closest_gap: u16,
    /// The least gap of all. The first rules leave it empty, and so out of checksums.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    least_gap: Option<u16>,
}

impl Feats {
    pub fn new(rules_version: u32) -> Self {
        let none = Self { closest_gap: FAR, ..Self::default() };
        if rules_version >= CLIMBING_CLEAR_SINCE {
            Self { least_gap: Some(FAR), ..none }
        } else {
            Self { recent_gaps: vec![FAR; ESCAPE_TICKS as usize], ..none }
        }
    }

    /// Notes a tick that ended alive, `gap` above the lava.
    pub fn survive(&mut self, tick: u32, height: i32, gap: f32, is_standing: bool) {
        self.best_height = self.best_height.max(height);
        let gap = gap as u16;
        if let Some(least) = &mut self.least_gap {
            *least = gap.min(*least);
            if is_standing && gap - *least >= CLEARANCE {
                self.closest_gap = *least;
            }
        } else {
            let slot = &mut self.recent_gaps[(tick % ESCAPE_TICKS) as usize];
            self.closest_gap = self.closest_gap.min(std::mem::replace(slot, gap));
        }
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
