//! A computer player that climbs by what it sees, dawdles a little, and can be fooled by an ad.

mod route;

use std::ops::RangeInclusive;

use shindig_core::{Bot, Millis, Rng, Sight};

use self::route::{Heading, Sighting};
use crate::stage::TICK_RATE;
use crate::{Effect, Input, Phase, ScrollSoul, View};

const RESTING_DEPTH: RangeInclusive<i32> = 40..=260;
const READINESS_PERCENT: RangeInclusive<i32> = 15..=45;
/// What a covered screen leaves of its readiness.
const OBSCURED: f64 = 0.3;
const READING_MS: RangeInclusive<i32> = 700..=2500;
/// The chance of a wrong click on an ad with a fake button, and on one without.
const GULLIBILITY: f64 = 0.4;
const CLUMSINESS: f64 = 0.05;

/// Bots differ, so that their matches have a winner.
#[derive(Clone, Copy)]
struct Style {
    /// How far below the view's top edge it is content to wait.
    resting_depth: f32,
    /// Its chance in each frame of making a jump that is on.
    readiness: f64,
}

#[derive(Default)]
pub(crate) struct ClimbingBot {
    style: Option<Style>,
    last_seen: Option<Sighting>,
    /// The last `dx` sent, and its tick.
    sent: Option<(f32, u32)>,
    clicks_at: Option<Millis>,
}

impl Bot<ScrollSoul> for ClimbingBot {
    fn think(&mut self, sight: &Sight<ScrollSoul>, rng: &mut Rng) -> Option<Input> {
        let view = sight.view;
        let me = view.players.get(sight.seat.index())?;
        if view.phase != Phase::Active || !me.is_alive {
            return None;
        }
        let [tick, viewport_y, _, _] = sight.frame.world()?;
        let [x, y] = sight.frame.seat(sight.seat)?;
        let seen = Sighting { tick: tick as u32, x, y };
        let before = self.last_seen.replace(seen).unwrap_or(seen);
        let steering = Effect::steering(me.active_effect);
        let style = *self.style.get_or_insert_with(|| Style {
            resting_depth: rng.between(RESTING_DEPTH) as f32,
            readiness: f64::from(rng.between(READINESS_PERCENT)) / 100.0,
        });
        let may_climb = y > viewport_y + style.resting_depth;
        let Heading { dx, jump } = route::choose(view, before, seen, steering.abs(), may_climb);

        let clarity = if me.active_effect == Some(Effect::Obscure) { OBSCURED } else { 1.0 };
        let hesitates = jump && !rng.chance(style.readiness * clarity);
        let (dx, jump) = if hesitates { (0.0, false) } else { (dx * steering.signum(), jump) };
        // A heading is lost with a connection, so it is said again each second.
        let is_known = self.sent.is_some_and(|(sent, at)| sent == dx && seen.tick < at + TICK_RATE);
        if is_known && !jump {
            return self.click(view, sight.now, rng);
        }
        self.sent = Some((dx, seen.tick));
        Some(Input::Move { dx, jump })
    }
}

impl ClimbingBot {
    fn click(&mut self, view: &View, now: Millis, rng: &mut Rng) -> Option<Input> {
        let Some((id, ad)) = view.ads.first_key_value() else {
            self.clicks_at = None;
            return None;
        };
        self.clicks_at.get_or_insert_with(|| now + Millis(rng.between(READING_MS) as u64));
        self.clicks_at.take_if(|due| *due <= now)?;
        let (wrong, risk) =
            ad.fake_close_button.map_or((ad.frame, CLUMSINESS), |fake| (fake, GULLIBILITY));
        let target = if rng.chance(risk) { wrong } else { ad.real_close_button };
        Some(Input::CloseAd { ad_id: id.clone(), click_position: target.centre() })
    }
}
