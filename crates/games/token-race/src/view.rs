//! What a screen is drawn from, besides the tick, tokens and positions in the frame.

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Scene, Seat};

use crate::state::{PAUSE, Phase};
use crate::{MAP, RUNNER_RADIUS, TILE, TokenRace};

/// The picture of the round, which is the same for everyone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// What is going on.
    pub phase: PhaseName,
    /// When the phase ends. For a pause, that is when the round will be aborted.
    pub ends_at: Option<Millis>,
    /// How much play is left, while that clock stands still.
    pub time_left_ms: Option<Millis>,
    /// How long the round waits for a player who drops.
    pub pause_ms: Millis,
    /// Where it is played.
    pub arena: Arena,
    /// Both players, by seat.
    pub players: Vec<PlayerView>,
}

/// The phases of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum PhaseName {
    /// The arena is shown, and nothing moves.
    Countdown,
    /// The race is on.
    Active,
    /// A player has dropped. Both runners and the round's clock are frozen.
    Paused,
    /// The round has been played out or stopped.
    GameOver,
}

/// The arena, with the sizes that positions are measured in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Arena {
    /// Rows of `#` for wall and `.` for floor.
    pub map: Vec<String>,
    /// The length of a tile's side.
    pub tile: i32,
    /// Half a runner's width.
    pub runner_radius: i32,
}

/// What everyone knows about a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlayerView {
    /// Their name.
    pub name: String,
    /// Their tokens so far.
    pub score: i32,
    /// Whether they are here now.
    pub connected: bool,
    /// Whether they have had their one pause.
    pub has_paused: bool,
}

pub(crate) fn draw(game: &TokenRace, scene: &Scene<TokenRace>) -> View {
    let (phase, ends_at) = match game.phase {
        Phase::Countdown => (PhaseName::Countdown, Some(game.origin)),
        Phase::Active => (PhaseName::Active, Some(game.ends_at())),
        Phase::Paused { .. } => (PhaseName::Paused, game.pause_ends_at()),
        Phase::Over => (PhaseName::GameOver, None),
    };
    let player = |seat: Seat| PlayerView {
        name: scene.players.name(seat).into(),
        score: game.runners[seat.index()].score,
        connected: scene.players.is_connected(seat),
        has_paused: game.runners[seat.index()].has_paused,
    };
    View {
        phase,
        ends_at,
        time_left_ms: (phase != PhaseName::Active).then(|| game.time_left()),
        pause_ms: PAUSE,
        arena: Arena {
            map: MAP.map(String::from).into(),
            tile: TILE,
            runner_radius: RUNNER_RADIUS,
        },
        players: scene.players.seats().map(player).collect(),
    }
}
