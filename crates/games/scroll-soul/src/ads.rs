//! Pop-up ads, which are the game's secret: only their target and the spectator know of them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Rng, Seat};

use crate::content::ADS;
use crate::{Point, STAGE, Settings};

pub(crate) const BURST_EVERY_MS: RangeInclusive<i32> = 8_000..=15_000;
pub(crate) const AD_LIFE: Millis = Millis::seconds(5);
const AD_WIDTH: i32 = 260;
const AD_HEIGHT: i32 = 160;
const REAL_BUTTON: i32 = 12;
const FAKE_BUTTON: i32 = 24;
/// Between an ad and the screen's edge, and between a button and the ad's.
const INSET: i32 = 10;

/// What an ad does to whoever misses its close button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Effect {
    /// Their screen is mostly covered.
    Obscure,
    /// They are blown to one side.
    Push,
    /// They run at half speed.
    Slow,
    /// Left and right change places.
    Invert,
}

/// A box on the screen, measured from its top left corner wherever the camera is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    /// Its middle.
    pub fn centre(&self) -> Point {
        Point { x: (self.x + self.width / 2) as f32, y: (self.y + self.height / 2) as f32 }
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(&self, point: Point) -> bool {
        let spans =
            |start, length, value| (start as f32..=(start + length) as f32).contains(&value);
        spans(self.x, self.width, point.x) && spans(self.y, self.height, point.y)
    }
}

/// An effect, and the side that it blows to if it is a push.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Trick {
    pub effect: Effect,
    pub pushes_left: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ad {
    pub target: Seat,
    /// Counted for each player apart, since a shared count would tell of the others' ads.
    number: u32,
    pub text: u32,
    pub frame: Rect,
    pub real_button: Rect,
    pub fake_button: Option<Rect>,
    pub trick: Trick,
    pub expires_at: Millis,
}

impl Ad {
    pub fn id(&self) -> String {
        format!("ad_{}_{}", self.target.0, self.number)
    }

    pub fn random(
        target: Seat,
        number: u32,
        rng: &mut Rng,
        now: Millis,
        settings: &Settings,
    ) -> Self {
        const EFFECTS: [Effect; 4] = [Effect::Obscure, Effect::Push, Effect::Slow, Effect::Invert];
        let x = rng.between(INSET..=STAGE.width - AD_WIDTH - INSET);
        let y = rng.between(INSET..=STAGE.height - STAGE.lava_height - AD_HEIGHT - INSET);
        let square =
            |right, down, side| Rect { x: x + right, y: y + down, width: side, height: side };
        let mut either_end = |of| if rng.chance(0.5) { INSET } else { of - INSET - REAL_BUTTON };
        let real_button = square(either_end(AD_WIDTH), either_end(AD_HEIGHT), REAL_BUTTON);
        let fake_button = square((AD_WIDTH - FAKE_BUTTON) / 2, INSET, FAKE_BUTTON);
        Self {
            target,
            number,
            text: rng.below(ADS.len() as u32),
            frame: Rect { x, y, width: AD_WIDTH, height: AD_HEIGHT },
            real_button,
            fake_button: rng.chance(settings.fake_x_chance).then_some(fake_button),
            trick: Trick { effect: EFFECTS[rng.below(4) as usize], pushes_left: rng.chance(0.5) },
            expires_at: now + AD_LIFE,
        }
    }
}

/// How a player has fared with ads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AdStats {
    /// Shown to them.
    pub ads_encountered: u32,
    /// Closed by the real button.
    pub ads_correctly_dismissed: u32,
    /// Clicked anywhere else.
    pub ads_failed: u32,
}

/// The open ads, and when more will come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ads {
    pub rng: Rng,
    next_burst_at: Millis,
    pub open: Vec<Ad>,
}

impl Ads {
    pub fn new(mut rng: Rng, play_starts_at: Millis) -> Self {
        Self { next_burst_at: play_starts_at + pause(&mut rng), rng, open: Vec::new() }
    }

    pub fn is_burst_due(&self, now: Millis) -> bool {
        now >= self.next_burst_at
    }

    pub fn schedule_burst(&mut self, now: Millis) {
        self.next_burst_at = now + pause(&mut self.rng);
    }
}

fn pause(rng: &mut Rng) -> Millis {
    Millis(rng.between(BURST_EVERY_MS) as u64)
}
