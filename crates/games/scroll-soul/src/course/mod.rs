//! The endless course, which depends on the seed and the settings alone.

mod platform;
mod tier;

use serde::{Deserialize, Serialize};
use shindig_core::Rng;

pub use self::platform::{Kind, Platform};
use crate::scroll::Scroll;
use crate::{STAGE, Settings};

/// Where everyone starts. At the default speed the lava is here in about five seconds.
pub(crate) const FLOOR: Platform = Platform::fixed(STAGE.width / 2, 400, STAGE.width);

/// A jump cannot gain 100 pixels in under 20 ticks, so no match comes near this.
const HIGHEST_Y: i32 = -100_000;

/// A stretch of the course, from its lowest platform up. Ids count from the floor, which is 0.
///
/// Each tier follows from the one below it, so a stretch of any length is saved as its two ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Ends", into = "Ends")]
pub struct Course {
    seed: u32,
    pub(crate) scroll: Scroll,
    first_id: u32,
    /// Never empty. The first and the last are guaranteed platforms.
    platforms: Vec<Platform>,
}

impl Course {
    /// The floor of the course that a match logs as `obstacleLayoutSeed`.
    pub fn new(seed: u32, settings: &Settings) -> Self {
        Self { seed, scroll: Scroll::new(settings), first_id: 0, platforms: vec![FLOOR] }
    }

    /// Adds tiers until one is at or above `y`.
    pub fn extend_to(&mut self, y: f32) {
        while self.top().y as f32 > y && self.top().y > HIGHEST_Y {
            let rng = Rng::new(u64::from(self.seed) << 32 | u64::from(self.generated()));
            self.platforms.extend(tier::above(self.top(), self.scroll, rng));
        }
    }

    /// Drops what is below `y`, but for the one platform that the rest follow from.
    pub fn cull_below(&mut self, y: f32) {
        let below = self.platforms.iter().take_while(|platform| platform.y as f32 > y).count();
        if below > 1 {
            self.platforms.drain(..below - 1);
            self.first_id += below as u32 - 1;
        }
    }

    /// The platforms from `top` down to `bottom`, lowest first, and the id of the first of them.
    pub fn between(&self, top: f32, bottom: f32) -> (u32, &[Platform]) {
        let start = self.platforms.partition_point(|platform| platform.y as f32 > bottom);
        let rest = &self.platforms[start..];
        let count = rest.iter().take_while(|platform| platform.y as f32 >= top).count();
        (self.first_id + start as u32, &rest[..count])
    }

    /// How many platforms there have been, the floor included.
    pub fn generated(&self) -> u32 {
        self.first_id + self.platforms.len() as u32
    }

    fn top(&self) -> Platform {
        self.platforms[self.platforms.len() - 1]
    }
}

#[derive(Serialize, Deserialize)]
struct Ends {
    seed: u32,
    scroll: Scroll,
    first_id: u32,
    first: Platform,
    top_y: i32,
}

impl From<Course> for Ends {
    fn from(course: Course) -> Self {
        let Course { seed, scroll, first_id, ref platforms } = course;
        Self { seed, scroll, first_id, first: platforms[0], top_y: course.top().y }
    }
}

impl From<Ends> for Course {
    fn from(Ends { seed, scroll, first_id, first, top_y }: Ends) -> Self {
        let mut course = Self { seed, scroll, first_id, platforms: vec![first] };
        course.extend_to(top_y as f32);
        course
    }
}
