//! How a match opens and closes its log, and how it appears in a list of past matches.

use serde_json::{Value, json};
use shindig_core::{Digest, Filter, FilterKind, Scene, Seat, leaders};

use crate::scoring::merit;
use crate::{PixelPushers, Polarity};

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "blocksScored", label: "Levels cleared", kind: FilterKind::Range },
    Filter { key: "polarityToggles", label: "Magnet flips", kind: FilterKind::Range },
];

/// The log's initial state, but for the layouts.
pub(crate) fn initial_state(game: &PixelPushers, scene: &Scene<PixelPushers>) -> Value {
    json!({
        "levelSequence": game.layouts(scene.content).map(|level| &level.id).collect::<Vec<_>>(),
        "totalLevels": game.levels.len(),
        "playerCount": scene.players.count(),
        "initialPolarity": vec![Polarity::Push; scene.players.count()],
        "gameSettings": scene.settings,
    })
}

/// The payload of `game_complete`.
pub(crate) fn game_complete(game: &PixelPushers) -> Value {
    let stats = Seat::all(game.tallies.len()).zip(&game.tallies).map(|(seat, tally)| {
        json!({
            "seat": seat,
            "pushes": tally.pushes,
            "waypointsHit": tally.waypoints_hit,
            "flipsReceived": tally.flips_received,
        })
    });
    json!({
        "levelsCleared": game.cleared().count(),
        "totalTime": game.played.iter().map(|level| level.time_ms.0).sum::<u64>(),
        "mvpSeat": leaders(game.tallies.iter().map(|tally| merit(tally.pushes))).first(),
        "playerStats": stats.collect::<Value>(),
    })
}

pub(crate) fn digest(game: &PixelPushers, scene: &Scene<PixelPushers>) -> Digest {
    let cleared = game.cleared().count();
    let flips: u32 = game.tallies.iter().map(|tally| tally.flips_received).sum();
    let facts = json!({ "blocksScored": cleared, "polarityToggles": flips });
    let seen = game.layouts(scene.content).take(game.current as usize + 1);
    let outcome = format!("{cleared} of {} levels cleared", game.levels.len());
    Digest {
        summary: if game.is_played_out() {
            outcome
        } else {
            format!("{outcome} before it was stopped")
        },
        search: seen.map(|level| level.name.clone()).collect(),
        facts: vec![facts; game.tallies.len()],
    }
}
