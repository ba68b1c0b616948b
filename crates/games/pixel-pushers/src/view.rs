//! What a screen is drawn from, besides the positions in the frame.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Scene, Seat, Viewer};

use crate::state::{Phase, Tally};
use crate::{Level, LevelResult, PixelPushers, PlayerStats, Polarity, Warning};

const COLORS: u8 = 8;

/// One viewer's picture of the match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// What is going on.
    pub phase: PhaseName,
    /// When the phase ends, unless the match is over.
    pub ends_at: Option<Millis>,
    /// The level's number, from 1.
    pub level: u32,
    /// How many the match has.
    pub total_levels: u32,
    /// The level itself, with its waypoints in order.
    pub layout: Arc<Level>,
    /// How many of the layout's waypoints are done.
    pub waypoints_reached: u32,
    /// Everyone, by seat.
    pub players: Vec<PlayerView>,
    /// The viewer's own seat, if they play.
    pub my_seat: Option<Seat>,
    /// The flip that is being counted down to.
    pub warning: Option<Warning>,
    /// How this level came out, once it has.
    pub result: Option<LevelResult>,
    /// Everyone's counts by seat: for the spectator, and for all when the match is over.
    pub stats: Option<Vec<PlayerStats>>,
}

/// The phases of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum PhaseName {
    /// The level is shown, and nothing moves.
    LevelPreview,
    /// It is being played.
    Active,
    /// It has been cleared, or its time has run out.
    LevelComplete,
    /// The match is over.
    GameOver,
}

/// What everyone knows about a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlayerView {
    /// Their name.
    pub name: String,
    /// Their place in a palette of eight.
    pub color: u8,
    /// Their points so far.
    pub score: i32,
    /// What they do to the ball.
    pub polarity: Polarity,
    /// Whether they are here now.
    pub connected: bool,
    /// Whether they have been gone so long that the ball passes through them.
    pub is_ghost: bool,
    /// Whether they have left the match. A newcomer may have been seated since.
    pub has_left: bool,
}

pub(crate) fn draw(game: &PixelPushers, viewer: Viewer, scene: &Scene<PixelPushers>) -> View {
    let (phase, ends_at, flips) = match &game.phase {
        Phase::Preview { ends_at } => (PhaseName::LevelPreview, Some(*ends_at), None),
        Phase::Active { ends_at, flips, .. } => (PhaseName::Active, Some(*ends_at), Some(flips)),
        Phase::Pause { ends_at } => (PhaseName::LevelComplete, Some(*ends_at), None),
        Phase::Over => (PhaseName::GameOver, None, None),
    };
    let magnet = flips.and_then(|flips| flips.magnet());
    let player = |seat: Seat| PlayerView {
        name: scene.players.name(seat).into(),
        color: seat.0 % COLORS,
        score: game.tallies[seat.index()].score(),
        polarity: if magnet == Some(seat) { Polarity::Attract } else { Polarity::Push },
        connected: scene.players.is_connected(seat),
        is_ghost: game.world.pushers[seat.index()].is_ghost,
        has_left: scene.players.has_left(seat),
    };
    let sees_stats = viewer == Viewer::Spectator || phase == PhaseName::GameOver;
    View {
        phase,
        ends_at,
        level: game.current + 1,
        total_levels: game.levels.len() as u32,
        layout: game.course(scene.content).level.clone(),
        waypoints_reached: game.reached,
        players: scene.players.seats().map(player).collect(),
        my_seat: viewer.seat(),
        warning: flips.and_then(|flips| flips.warning()),
        result: game.played.get(game.current as usize).cloned(),
        stats: sees_stats.then(|| game.tallies.iter().map(Tally::stats).collect()),
    }
}
