//! The game log, and how a match is listed afterwards.

use serde_json::json;
use shindig_core::{Context, Digest, Filter, FilterKind, Millis, Seat};

use crate::ads::BURST_EVERY_MS;
use crate::climber::Death;
use crate::course::FLOOR;
use crate::rules::COUNTDOWN;
use crate::stage::duration;
use crate::{Phase, STAGE, ScrollSoul, TICK_RATE};

/// How often heights are logged for the chart of a match.
const SAMPLE_TICKS: u32 = 5 * TICK_RATE;

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "distanceTraveled", label: "Pixels climbed", kind: FilterKind::Range },
    Filter { key: "platformsCollected", label: "Platforms landed on", kind: FilterKind::Range },
    Filter { key: "combos", label: "Longest climbing streak", kind: FilterKind::Range },
];

/// The time since the countdown ended.
pub(crate) fn elapsed(now: Millis) -> Millis {
    now - COUNTDOWN
}

pub(crate) fn log_start(course_seed: u32, cx: &mut Context<ScrollSoul>) {
    cx.log_initial_state(json!({
        "playerCount": cx.players.count(),
        "initialScrollSpeed": cx.settings.base_scroll_speed,
        "adFrequencyBase": BURST_EVERY_MS.start() / 1000,
        "obstacleLayoutSeed": course_seed,
        "gameSettings": cx.settings,
    }));
}

impl ScrollSoul {
    pub(crate) fn log_tick(&self, tick: u32, cx: &mut Context<Self>) {
        if self.course.scroll.is_milestone(tick) {
            let details = json!({
                "newSpeed": self.course.scroll.speed(tick),
                "elapsed": duration(tick),
                "playersRemaining": self.living(),
            });
            cx.log("speed_milestone", details);
        }
        if tick.is_multiple_of(SAMPLE_TICKS) {
            self.log_heights(cx);
        }
    }

    pub(crate) fn log_heights(&self, cx: &mut Context<Self>) {
        let tick = self.ticker.done();
        let scroll = self.course.scroll;
        let heights = self.climbers.iter().map(|one| one.is_alive().then(|| one.height()));
        let details = json!({
            "elapsed": duration(tick),
            "scrollSpeed": scroll.speed(tick),
            "lavaHeight": FLOOR.y - STAGE.lava_y(scroll.viewport_y(tick)) as i32,
            "heights": heights.collect::<Vec<_>>(),
        });
        cx.log("height_sample", details);
    }

    pub(crate) fn log_death(&self, seat: Seat, death: Death, cx: &mut Context<Self>) {
        let details = json!({
            "seat": seat,
            "survivalTime": duration(death.tick),
            "cause": death.cause,
            "scrollSpeedAtDeath": self.course.scroll.speed(death.tick),
            "placement": self.living() + 1,
            "height": self.climbers[seat.index()].height(),
        });
        cx.log("player_eliminated", details);
    }

    pub(crate) fn log_end(&self, cx: &mut Context<Self>) {
        let tick = self.ticker.done();
        if !tick.is_multiple_of(SAMPLE_TICKS) {
            self.log_heights(cx);
        }
        let mut deaths: Vec<_> =
            self.seated().filter_map(|(seat, climber)| Some((seat, climber.death?))).collect();
        deaths.sort_by_key(|(_, death)| death.tick);
        let deaths = deaths.iter().map(|(seat, Death { tick, cause })| {
            json!({ "seat": seat, "survivalTime": duration(*tick), "cause": cause })
        });
        let ad_stats = self.seated().map(|(seat, climber)| {
            json!({
                "seat": seat,
                "adsEncountered": climber.ads.ads_encountered,
                "adsDismissed": climber.ads.ads_correctly_dismissed,
            })
        });
        let details = json!({
            "winnerSeat": self.sole_survivor(),
            "finalSurvivalTime": duration(tick),
            "eliminationOrder": deaths.collect::<Vec<_>>(),
            "adStats": ad_stats.collect::<Vec<_>>(),
        });
        cx.log("game_complete", details);
    }

    pub(crate) fn summarise(&self) -> Digest {
        let feats = || self.climbers.iter().map(|climber| &climber.feats);
        let distance = feats().map(|feats| feats.best_height).max().unwrap_or_default();
        let facts = feats().map(|feats| {
            json!({
                "distanceTraveled": feats.best_height,
                "platformsCollected": feats.platforms(),
                "combos": feats.best_combo,
            })
        });
        let is_cut_short = self.phase == Phase::GameOver && !self.is_decided();
        let outcome = if is_cut_short { "Stopped before the end" } else { "Platformer survival" };
        Digest {
            summary: format!("Distance: {distance}px — {outcome}"),
            search: Vec::new(),
            facts: facts.collect(),
        }
    }
}
