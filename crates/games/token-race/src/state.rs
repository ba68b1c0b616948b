//! What a round remembers.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use crate::{Point, Tokens};

pub(crate) const TICK_MS: u64 = 50;
const ROUND_TICKS: u32 = 1200;
/// How long the round waits for a player who drops.
pub(crate) const PAUSE: Millis = Millis::seconds(15);

shindig_core::codes! {
    /// Why a round ends with no score.
    pub(crate) enum Abort {
        PauseExpired = "PAUSE_EXPIRED",
        SecondDrop = "SECOND_DROP",
        PlayerLeft = "PLAYER_LEFT",
    }
}

/// The state of a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TokenRace {
    /// The players, by seat.
    pub runners: [Runner; 2],
    /// What there is to collect.
    pub tokens: Tokens,
    /// How many ticks have run, which is the state's revision.
    pub tick: u32,
    pub(crate) phase: Phase,
    /// When the countdown ends. A pause puts it back, and every tick with it.
    pub(crate) origin: Millis,
}

/// One player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Runner {
    /// Where they are.
    pub position: Point,
    /// How many tokens they have.
    pub score: i32,
    pub(crate) velocity: Point,
    pub(crate) has_paused: bool,
    pub(crate) away_until: Option<Millis>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Phase {
    Countdown,
    Active,
    Paused { since: Millis },
    Over,
}

impl TokenRace {
    /// Tokens collected, by seat.
    pub fn scores(&self) -> [i32; 2] {
        self.runners.each_ref().map(|runner| runner.score)
    }

    pub(crate) fn pause_ends_at(&self) -> Option<Millis> {
        Millis::earliest(self.runners.iter().map(|runner| runner.away_until))
    }

    /// When the last tick is due, if there is no further pause.
    pub(crate) fn ends_at(&self) -> Millis {
        self.time_of(ROUND_TICKS)
    }

    /// How much play there is still to come.
    pub(crate) fn time_left(&self) -> Millis {
        self.ends_at() - self.time_of(self.tick)
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.tick == ROUND_TICKS
    }

    pub(crate) fn time_of(&self, tick: u32) -> Millis {
        self.origin + Millis(u64::from(tick) * TICK_MS)
    }

    pub(crate) fn positions(&self) -> [Point; 2] {
        self.runners.each_ref().map(|runner| runner.position)
    }
}
