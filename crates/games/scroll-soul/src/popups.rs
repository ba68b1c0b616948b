//! What happens to an ad: it pops up, and is clicked on or times out.

use serde_json::json;
use shindig_core::{Context, Millis, Rejection, Seat, To};

use crate::ads::{AD_LIFE, Ad, Ads};
use crate::climber::Climber;
use crate::stage::elapsed;
use crate::{Dismissal, Event, Point, ScrollSoul};

const EFFECT_SECONDS: u32 = 3;

/// Someone else's ad is refused in the same words as one that never was.
const NO_SUCH_AD: Rejection = Rejection::fixed("NO_SUCH_AD", "You have no such ad open.");

impl Ads {
    /// Takes down the ads whose time is up, and puts up a burst if one is due.
    pub fn tick(&mut self, climbers: &mut [Climber], cx: &mut Context<ScrollSoul>) {
        let now = cx.now;
        self.withdraw(|ad| ad.expires_at <= now, cx);
        if cx.settings.enable_ads && self.is_burst_due(now) {
            self.burst(climbers, cx);
            self.schedule_burst(now);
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
        seat: Seat,
        climber: &mut Climber,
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
            let ad = Ad::random(target, *count, &mut self.rng, cx.now, cx.settings);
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

impl Ad {
    fn tell(&self, event: Event, cx: &mut Context<ScrollSoul>) {
        let insiders = To::seat(self.target) | To::SPECTATOR;
        cx.emit(insiders, event);
        cx.redraw(insiders);
    }

    fn dismiss(&self, reason: Dismissal, cx: &mut Context<ScrollSoul>) {
        self.tell(Event::AdDismissed { ad_id: self.id(), reason }, cx);
    }
}
