//! Points, ranks and awards.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::{Millis, Results, Seat, shared_ranks};

use crate::climber::Climber;
use crate::stage::duration;
use crate::{ScrollSoul, TICK_RATE};

const BASE_POINTS: i32 = 100;
const POINTS_A_SECOND: u32 = 5;
pub(crate) const POINTS_AN_AD: i32 = 20;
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
    (ticks * POINTS_A_SECOND / TICK_RATE) as i32
}

impl ScrollSoul {
    pub(crate) fn sole_survivor(&self) -> Option<Seat> {
        let (seat, _) = self.seated().find(|(_, climber)| climber.is_alive())?;
        (self.living() == 1).then_some(seat)
    }

    pub(crate) fn standings(&self) -> Results {
        let each = || self.climbers.iter();
        let any = |count: u32| (count > 0).then_some(count);
        let escape = |climber: &Climber| {
            climber.feats.closest_escape().map(|gap| (Reverse(gap), self.endurance(climber)))
        };
        let tick = self.ticker.done();
        self.ranked()
            .award(
                "Soul Survivor",
                "Stayed out of the lava longest",
                each().map(|climber| Some(self.endurance(climber))),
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
                "platformsGenerated": self.course.generated(),
                "adsSpawned": each().map(|climber| climber.ads.ads_encountered).sum::<u32>(),
                "maxScrollSpeed": self.course.scroll.speed(tick),
                "finalRankings": self.final_rankings(),
            }))
    }

    pub(crate) fn final_rankings(&self) -> Vec<FinalRanking> {
        let endurances: Vec<_> = self.climbers.iter().map(|one| self.endurance(one)).collect();
        let elimination_ranks = shared_ranks(&endurances);
        let rankings = self.ranked().rankings.into_iter().map(|ranking| {
            let climber = &self.climbers[ranking.seat.index()];
            FinalRanking {
                seat: ranking.seat,
                rank: ranking.rank,
                total_score: ranking.score,
                survival_time_ms: duration(self.ticks_alive(climber)),
                ads_correctly_dismissed: climber.ads.ads_correctly_dismissed,
                ads_failed: climber.ads.ads_failed,
                elimination_rank: elimination_ranks[ranking.seat.index()],
            }
        });
        rankings.collect()
    }

    pub(crate) fn ranked(&self) -> Results {
        let winner = self.sole_survivor();
        Results::by_score(self.seated().map(|(seat, climber)| {
            [
                ("base", BASE_POINTS),
                ("survival", survival_points(self.ticks_alive(climber))),
                ("adsClosed", POINTS_AN_AD * climber.ads.ads_correctly_dismissed as i32),
                ("soleSurvivor", if winner == Some(seat) { SOLE_SURVIVOR_POINTS } else { 0 }),
            ]
        }))
    }

    fn ticks_alive(&self, climber: &Climber) -> u32 {
        climber.death.map_or(self.ticker.done(), |death| death.tick)
    }

    /// Whoever is alive has outlasted whoever died in the last tick.
    fn endurance(&self, climber: &Climber) -> (u32, bool) {
        (self.ticks_alive(climber), climber.is_alive())
    }
}
