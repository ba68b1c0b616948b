//! Points, rankings and awards.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::{Millis, Players, Results, Score, Seat, leaders};

use crate::state::Tally;
use crate::versions::TEAM_SINCE;
use crate::{LevelResult, PixelPushers};

const LEVEL_POINTS: u32 = 200;
const WAYPOINT_POINTS: u32 = 50;
const POINTS_PER_SECOND_LEFT: u64 = 3;
const MVP_POINTS: u32 = 75;
const FLIP_POINTS: u32 = 50;

impl Tally {
    fn parts(&self) -> [(&'static str, i32); 5] {
        [
            ("levels", self.levels_cleared * LEVEL_POINTS),
            ("waypoints", self.waypoints_shared * WAYPOINT_POINTS),
            ("timeBonus", self.time_bonus),
            ("mvp", self.times_mvp * MVP_POINTS),
            ("polarityControl", self.flips_handled * FLIP_POINTS),
        ]
        .map(|(name, points)| (name, points as i32))
    }

    pub fn score(&self) -> i32 {
        self.parts().iter().map(|(_, points)| points).sum()
    }
}

/// A player's counts over the whole match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlayerStats {
    /// Contacts that counted as pushes.
    pub total_pushes: u32,
    /// Turns as the magnet.
    pub flips_received: u32,
    /// Those in which the ball came on.
    pub polarity_flips_handled: u32,
}

impl Tally {
    pub(crate) fn stats(&self) -> PlayerStats {
        PlayerStats {
            total_pushes: self.pushes,
            flips_received: self.flips_received,
            polarity_flips_handled: self.flips_handled,
        }
    }
}

/// The tallies of those who share in the team's points: all who have not left.
fn team<'a>(tallies: &'a mut [Tally], players: &'a Players) -> impl Iterator<Item = &'a mut Tally> {
    players.seats().zip(tallies).filter(|&(seat, _)| !players.has_left(seat)).map(|(_, own)| own)
}

/// Who touched the ball last. Several can, in one tick.
pub(crate) fn last_to_touch(tallies: &[Tally]) -> impl Iterator<Item = Seat> {
    Seat::all(tallies.len()).filter(|seat| tallies[seat.index()].touched_last)
}

/// A count as a merit, where none is no merit at all.
pub(crate) fn merit(count: u32) -> Option<u32> {
    (count > 0).then_some(count)
}

pub(crate) fn score_waypoint(tallies: &mut [Tally], players: &Players) {
    for tally in team(tallies, players) {
        tally.waypoints_shared += 1;
        tally.waypoints_hit += u32::from(tally.touched_last);
    }
}

pub(crate) fn score_goal(
    tallies: &mut [Tally],
    players: &Players,
    time_ms: Millis,
    time_left: Millis,
) -> LevelResult {
    let time_bonus = (time_left.0 * POINTS_PER_SECOND_LEFT / 1000) as u32;
    for tally in team(tallies, players) {
        tally.levels_cleared += 1;
        tally.time_bonus += time_bonus;
    }
    let mvp_seats = leaders(tallies.iter().map(|tally| merit(tally.level_pushes)));
    for seat in &mvp_seats {
        tallies[seat.index()].times_mvp += 1;
    }
    let scorer_seats = last_to_touch(tallies).collect();
    LevelResult { cleared: true, time_ms, time_bonus, mvp_seats, scorer_seats }
}

pub(crate) fn results(game: &PixelPushers, rules_version: u32) -> Results {
    let seats = || Seat::all(game.tallies.len());
    let most = |count: fn(&Tally) -> u32| game.tallies.iter().map(count).map(merit);
    let among = |winners: Option<&Vec<Seat>>| -> Vec<_> {
        seats().map(|seat| winners?.contains(&seat).then_some(())).collect()
    };
    let scorers = game.cleared().last().map(|level| &level.scorer_seats);
    let fastest = game.cleared().min_by_key(|level| level.time_ms);
    let wall_ticks = game.world.pushers.iter().map(|pusher| merit(pusher.wall_ticks));
    let stats: Vec<_> = game.tallies.iter().map(Tally::stats).collect();
    let has_won = rules_version >= TEAM_SINCE && game.cleared().count() == game.levels.len();
    Results::by_score(game.tallies.iter().map(|tally| Score::from(tally.parts())))
        .together(has_won)
        .award("Heavy Hitter", "Pushed the ball most often", most(|tally| tally.pushes))
        .award("Gravity Master", "Did best as the magnet", most(|tally| tally.flips_handled))
        .award("Goal Scorer", "Had the last touch of the last goal", among(scorers))
        .award(
            "Speed Demon",
            "Pushed most in the fastest level",
            among(fastest.map(|level| &level.mvp_seats)),
        )
        .award("Wall Flower", "Spent longest walking into walls", wall_ticks)
        .with_data(json!({
            "levelsCleared": game.cleared().count(),
            "levels": game.played,
            "playerStats": stats,
        }))
        .without(|seat| game.tallies[seat.index()].came_too_late)
}
