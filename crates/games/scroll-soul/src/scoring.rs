//! Points, ranks and awards.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::{Millis, Results, Seat, shared_ranks};

use crate::ScrollSoul;
use crate::climber::Climber;
use crate::stage::{TICK_RATE, duration};

const BASE_POINTS: i32 = 100;
const POINTS_PER_SECOND: u32 = 5;
pub(crate) const POINTS_PER_AD: i32 = 20;
const SOLE_SURVIVOR_POINTS: i32 = 150;

/// One player's line at the end. Their name is in the view's `players`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FinalRanking {
    /// Who.
    pub seat: Seat,
    /// By score; 1 is best.
    pub rank: u32,
    /// With every bonus.
    pub total_score: i32,
    /// From the end of the countdown.
    pub survival_time_ms: Millis,
    /// Ads closed by the real button.
    pub ads_correctly_dismissed: u32,
    /// Ads clicked anywhere else.
    pub ads_failed: u32,
    /// By survival; 1 is the longest.
    pub elimination_rank: u32,
}

/// The score that everyone may see after `ticks` alive: the ad bonus would give away a secret.
pub(crate) fn open_score(ticks: u32) -> i32 {
    BASE_POINTS + survival_points(ticks)
}

fn survival_points(ticks: u32) -> i32 {
    (ticks * POINTS_PER_SECOND / TICK_RATE) as i32
}

pub(crate) fn results(game: &ScrollSoul) -> Results {
    let each = || game.climbers.iter();
    let any = |count: u32| (count > 0).then_some(count);
    let escape = |climber: &Climber| {
        climber.feats.closest_escape().map(|gap| (Reverse(gap), endurance(game, climber)))
    };
    let tick = game.ticker.done();
    ranked(game)
        .award(
            "Soul Survivor",
            "Stayed out of the lava longest",
            each().map(|climber| Some(endurance(game, climber))),
        )
        .award(
            "Ad Blocker",
            "Closed the most ads",
            each().map(|climber| any(climber.ads.ads_correctly_dismissed)),
        )
        .award(
            "Gullible",
            "Fell for the most ads",
            each().map(|climber| any(climber.ads.ads_failed)),
        )
        .award(
            "Terminal Velocity",
            "Climbed highest",
            each().map(|climber| any(climber.feats.best_height as u32)),
        )
        .award("Lava Lover", "Came closest to the lava and got away", each().map(escape))
        .with_data(json!({
            "totalSurvivalTimeMs": duration(tick),
            "platformsGenerated": game.course.generated(),
            "adsSpawned": each().map(|climber| climber.ads.ads_encountered).sum::<u32>(),
            "maxScrollSpeed": game.course.scroll.speed(tick),
            "finalRankings": final_rankings(game),
        }))
}

pub(crate) fn final_rankings(game: &ScrollSoul) -> Vec<FinalRanking> {
    let endurances: Vec<_> = game.climbers.iter().map(|one| endurance(game, one)).collect();
    let elimination_ranks = shared_ranks(&endurances);
    let rankings = ranked(game).rankings.into_iter().map(|ranking| {
        let climber = &game.climbers[ranking.seat.index()];
        FinalRanking {
            seat: ranking.seat,
            rank: ranking.rank,
            total_score: ranking.score,
            survival_time_ms: duration(ticks_alive(game, climber)),
            ads_correctly_dismissed: climber.ads.ads_correctly_dismissed,
            ads_failed: climber.ads.ads_failed,
            elimination_rank: elimination_ranks[ranking.seat.index()],
        }
    });
    rankings.collect()
}

pub(crate) fn ranked(game: &ScrollSoul) -> Results {
    let winner = game.sole_survivor();
    Results::by_score(game.seated().map(|(seat, climber)| {
        [
            ("base", BASE_POINTS),
            ("survival", survival_points(ticks_alive(game, climber))),
            ("adsClosed", POINTS_PER_AD * climber.ads.ads_correctly_dismissed as i32),
            ("soleSurvivor", if winner == Some(seat) { SOLE_SURVIVOR_POINTS } else { 0 }),
        ]
    }))
}

fn ticks_alive(game: &ScrollSoul, climber: &Climber) -> u32 {
    climber.death.map_or(game.ticker.done(), |death| death.tick)
}

/// Whoever is alive has outlasted whoever died in the last tick.
fn endurance(game: &ScrollSoul, climber: &Climber) -> (u32, bool) {
    (ticks_alive(game, climber), climber.is_alive())
}
