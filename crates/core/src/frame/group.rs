//! Which viewers get the same frame.

use serde::Serialize;

use crate::{Seat, Team};

/// Which of a game's players see alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Sharing {
    /// There is one frame for all viewers, so it can hold no secret.
    #[default]
    Everyone,
    /// Each team has its own frame.
    Team,
    /// Each seat has its own frame.
    Seat,
}

/// The viewers whom a frame is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Group {
    /// The big screen and ordinary watchers, who may see only what every player may know.
    #[default]
    Everyone,
    /// A trusted watcher, who sees everything.
    Spectator,
    /// The players of one team.
    Team(Team),
    /// One player.
    Seat(Seat),
}

impl Group {
    /// A small number that no other group of the same match has.
    pub fn index(self) -> usize {
        match self {
            Self::Everyone => 0,
            Self::Spectator => 1,
            Self::Team(team) => 2 + team.index(),
            Self::Seat(seat) => 2 + seat.index(),
        }
    }
}
