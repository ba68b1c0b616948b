//! Pop-up ads, which are the game's secret: only their target and the spectator know of them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::{Context, Millis, Rejection, Rng, Seat, To};

use crate::climber::Climber;
use crate::content::ADS;
use crate::history::elapsed;
use crate::{Dismissal, Event, Point, STAGE, ScrollSoul};

pub(crate) const BURST_EVERY_MS: RangeInclusive<i32> = 8_000..=15_000;
const AD_LIFE: Millis = Millis::seconds(5);
const EFFECT_SECONDS: u32 = 3;
const AD_WIDTH: i32 = 260;
const AD_HEIGHT: i32 = 160;
const REAL_BUTTON: i32 = 12;
const FAKE_BUTTON: i32 = 24;
/// Between an ad and the screen's edge, and between a button and the ad's.
const INSET: i32 = 10;

/// Someone else's ad is refused in the same words as one that never was.
const NO_SUCH_AD: Rejection = Rejection::fixed("NO_SUCH_AD", "You have no such ad open.");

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

/// An effect with its particulars.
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

    fn draw(target: Seat, number: u32, rng: &mut Rng, cx: &Context<ScrollSoul>) -> Self {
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
            fake_button: rng.chance(cx.settings.fake_x_chance).then_some(fake_button),
            trick: Trick { effect: EFFECTS[rng.below(4) as usize], pushes_left: rng.chance(0.5) },
            expires_at: cx.now + AD_LIFE,
        }
    }

    fn tell(&self, event: Event, cx: &mut Context<ScrollSoul>) {
        let insiders = To::seat(self.target) | To::SPECTATOR;
        cx.emit(insiders, event);
        cx.redraw(insiders);
    }

    fn dismiss(&self, reason: Dismissal, cx: &mut Context<ScrollSoul>) {
        self.tell(Event::AdDismissed { ad_id: self.id(), reason }, cx);
    }
}

/// The open ads, and when more will come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ads {
    rng: Rng,
    next_burst_at: Millis,
    pub open: Vec<Ad>,
}

impl Ads {
    pub fn new(mut rng: Rng, play_starts_at: Millis) -> Self {
        Self { next_burst_at: play_starts_at + pause(&mut rng), rng, open: Vec::new() }
    }

    /// Takes down the ads whose time is up, and puts up a burst if one is due.
    pub fn tick(&mut self, climbers: &mut [Climber], cx: &mut Context<ScrollSoul>) {
        let now = cx.now;
        self.withdraw(|ad| ad.expires_at <= now, cx);
        if cx.settings.enable_ads && now >= self.next_burst_at {
            self.burst(climbers, cx);
            self.next_burst_at = now + pause(&mut self.rng);
        }
    }

    /// Takes down ads with no reward and no penalty.
    pub fn withdraw(&mut self, which: impl Fn(&Ad) -> bool, cx: &mut Context<ScrollSoul>) {
        for ad in self.open.extract_if(.., |ad| which(ad)) {
            ad.dismiss(Dismissal::Expired, cx);
        }
    }

    /// Judges a click on one of `seat`'s ads.
    pub fn close(
        &mut self,
        (seat, climber): (Seat, &mut Climber),
        id: &str,
        click: Point,
        cx: &mut Context<ScrollSoul>,
    ) -> Result<(), Rejection> {
        let index = self.open.iter().position(|ad| ad.target == seat && ad.id() == id);
        let ad = self.open.remove(index.ok_or(NO_SUCH_AD)?);
        let tricked = !ad.real_button.contains(click);
        if tricked {
            climber.ads.ads_failed += 1;
            climber.trick = Some((ad.trick, cx.now + Millis::seconds(EFFECT_SECONDS)));
            let ad_id = ad.id();
            let effect = ad.trick.effect;
            let duration_seconds = EFFECT_SECONDS;
            ad.tell(Event::AdEffectApplied { ad_id, effect, duration_seconds }, cx);
            cx.emit(To::ALL, Event::AdTricked { seat, effect });
            cx.redraw(To::ALL);
        } else {
            climber.ads.ads_correctly_dismissed += 1;
            ad.dismiss(Dismissal::Correct, cx);
        }
        let details = json!({
            "seat": seat,
            "elapsed": elapsed(cx.now),
            "dismissTime": cx.now + AD_LIFE - ad.expires_at,
            "usedFakeX": ad.fake_button.is_some_and(|button| button.contains(click)),
            "tricked": tricked,
        });
        cx.log("ad_dismissed", details);
        Ok(())
    }

    fn burst(&mut self, climbers: &mut [Climber], cx: &mut Context<ScrollSoul>) {
        let living: Vec<_> =
            cx.players.seats().filter(|seat| climbers[seat.index()].is_alive()).collect();
        for _ in 0..=self.rng.below(cx.settings.max_concurrent_ads) {
            let Some(&target) = self.rng.pick(&living) else { return };
            let count = &mut climbers[target.index()].ads.ads_encountered;
            *count += 1;
            let ad = Ad::draw(target, *count, &mut self.rng, cx);
            ad.tell(Event::AdSpawn { ad_id: ad.id() }, cx);
            let effect = ad.trick.effect;
            let elapsed = elapsed(cx.now);
            cx.log(
                "ad_spawned",
                json!({ "targetSeat": target, "adType": effect, "elapsed": elapsed }),
            );
            self.open.push(ad);
        }
    }
}

fn pause(rng: &mut Rng) -> Millis {
    Millis(rng.between(BURST_EVERY_MS) as u64)
}
