//! The game log, and how a match is listed afterwards.

use serde_json::json;
use shindig_core::{Context, Digest, Filter, FilterKind, Seat};

use crate::ads::BURST_EVERY_MS;
use crate::climber::Death;
use crate::course::FLOOR;
use crate::stage::{TICK_RATE, duration};
use crate::{Phase, STAGE, ScrollSoul};

/// How often heights are logged for the chart of a match.
const SAMPLE_TICKS: u32 = 5 * TICK_RATE;

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "distanceTraveled", label: "Pixels climbed", kind: FilterKind::Range },
    Filter { key: "platformsCollected", label: "Platforms landed on", kind: FilterKind::Range },
    Filter { key: "combos", label: "Longest climbing streak", kind: FilterKind::Range },
];

pub(crate) fn log_start(course_seed: u32, cx: &mut Context<ScrollSoul>) {
    cx.log_initial_state(json!({
        "playerCount": cx.players.count(),
        "initialScrollSpeed": cx.settings.base_scroll_speed,
        "adFrequencyBase": BURST_EVERY_MS.start() / 1000,
        "obstacleLayoutSeed": course_seed,
        "gameSettings": cx.settings,
    }));
}

pub(crate) fn log_tick(game: &ScrollSoul, tick: u32, cx: &mut Context<ScrollSoul>) {
    if game.course.scroll.is_milestone(tick) {
        let details = json!({
            "newSpeed": game.course.scroll.speed(tick),
            "elapsed": duration(tick),
            "playersRemaining": game.living(),
        });
        cx.log("speed_milestone", details);
    }
    if tick.is_multiple_of(SAMPLE_TICKS) {
        log_heights(game, cx);
    }
}

pub(crate) fn log_heights(game: &ScrollSoul, cx: &mut Context<ScrollSoul>) {
    let tick = game.ticker.done();
    let scroll = game.course.scroll;
    let heights = game.climbers.iter().map(|one| one.is_alive().then(|| one.height()));
    let details = json!({
        "elapsed": duration(tick),
        "scrollSpeed": scroll.speed(tick),
        "lavaHeight": FLOOR.y - STAGE.lava_y(scroll.viewport_y(tick)) as i32,
        "heights": heights.collect::<Vec<_>>(),
    });
    cx.log("height_sample", details);
}

pub(crate) fn log_death(game: &ScrollSoul, seat: Seat, death: Death, cx: &mut Context<ScrollSoul>) {
    let details = json!({
        "seat": seat,
        "survivalTime": duration(death.tick),
        "cause": death.cause,
        "scrollSpeedAtDeath": game.course.scroll.speed(death.tick),
        "placement": game.living() + 1,
        "height": game.climbers[seat.index()].height(),
    });
    cx.log("player_eliminated", details);
}

pub(crate) fn log_end(game: &ScrollSoul, cx: &mut Context<ScrollSoul>) {
    let tick = game.ticker.done();
    if !tick.is_multiple_of(SAMPLE_TICKS) {
        log_heights(game, cx);
    }
    let mut deaths: Vec<_> =
        game.seated().filter_map(|(seat, climber)| Some((seat, climber.death?))).collect();
    deaths.sort_by_key(|(_, death)| death.tick);
    let deaths = deaths.iter().map(|(seat, Death { tick, cause })| {
        json!({ "seat": seat, "survivalTime": duration(*tick), "cause": cause })
    });
    let ad_stats = game.seated().map(|(seat, climber)| {
        json!({
            "seat": seat,
            "adsEncountered": climber.ads.ads_encountered,
            "adsDismissed": climber.ads.ads_correctly_dismissed,
        })
    });
    let details = json!({
        "winnerSeat": game.sole_survivor(),
        "finalSurvivalTime": duration(tick),
        "eliminationOrder": deaths.collect::<Vec<_>>(),
        "adStats": ad_stats.collect::<Vec<_>>(),
    });
    cx.log("game_complete", details);
}

pub(crate) fn digest(game: &ScrollSoul) -> Digest {
    let feats = || game.climbers.iter().map(|climber| &climber.feats);
    let distance = feats().map(|feats| feats.best_height).max().unwrap_or_default();
    let facts = feats().map(|feats| {
        json!({
            "distanceTraveled": feats.best_height,
            "platformsCollected": feats.platforms(),
            "combos": feats.best_combo,
        })
    });
    let is_cut_short = game.phase == Phase::GameOver && !game.is_decided();
    let outcome = if is_cut_short { "Stopped before the end" } else { "Platformer survival" };
    Digest {
        summary: format!("Distance: {distance}px — {outcome}"),
        search: Vec::new(),
        facts: facts.collect(),
    }
}
