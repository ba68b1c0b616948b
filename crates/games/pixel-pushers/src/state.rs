//! What a match remembers.

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Pack, Seat, Ticker};

use crate::course::Course;
use crate::polarity::Flips;
use crate::{Level, World};

/// The state of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PixelPushers {
    /// The ball and the pushers.
    pub world: World,
    pub(crate) phase: Phase,
    /// The match's levels, as positions in the pack.
    pub(crate) levels: Vec<u32>,
    /// Which of them is on the field.
    pub(crate) current: u32,
    /// How many of its waypoints are done.
    pub(crate) reached: u32,
    pub(crate) played: Vec<LevelResult>,
    pub(crate) tallies: Vec<Tally>,
    /// When each dropped player becomes a ghost, soonest first.
    pub(crate) fading: Vec<(Millis, Seat)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Phase {
    Preview { ends_at: Millis },
    Active { ends_at: Millis, ticker: Ticker, flips: Flips },
    Pause { ends_at: Millis },
    Over,
}

/// What one player has done and shared in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub levels_cleared: u32,
    pub waypoints_shared: u32,
    pub time_bonus: u32,
    pub times_mvp: u32,
    pub flips_received: u32,
    pub flips_handled: u32,
    pub pushes: u32,
    pub level_pushes: u32,
    /// Waypoints that the ball reached off this player's touch.
    pub waypoints_hit: u32,
    /// Whether nobody has touched the ball since this player did, in this level.
    pub touched_last: bool,
    /// They joined after the last level. Older rules leave it false, and so out of checksums.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub came_too_late: bool,
}

/// How a level came out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LevelResult {
    /// Whether the ball reached the goal in time.
    pub cleared: bool,
    /// How long it was played for.
    pub time_ms: Millis,
    /// Each player's points for the time left.
    pub time_bonus: u32,
    /// Who pushed most, if it was cleared.
    pub mvp_seats: Vec<Seat>,
    /// Who touched the ball last before the goal.
    pub scorer_seats: Vec<Seat>,
}

impl PixelPushers {
    pub(crate) fn course<'a>(&self, pack: &'a Pack<Level>) -> &'a Course {
        Course::at(pack, self.levels[self.current as usize])
    }

    pub(crate) fn is_played_out(&self) -> bool {
        self.played.len() == self.levels.len()
    }

    pub(crate) fn cleared(&self) -> impl Iterator<Item = &LevelResult> {
        self.played.iter().filter(|level| level.cleared)
    }

    pub(crate) fn layouts<'a>(&self, pack: &'a Pack<Level>) -> impl Iterator<Item = &'a Level> {
        self.levels.iter().map(move |&position| &pack[position as usize])
    }
}
