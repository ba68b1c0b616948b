//! How a match opens and closes its log, and how it appears in a list of past matches.

use serde_json::{Value, json};
use shindig_core::{Digest, Filter, FilterKind, Scene, Seat, leaders};

use crate::scoring::merit;
use crate::{Level, PixelPushers, Polarity};

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "blocksScored", label: "Levels cleared", kind: FilterKind::Range },
    Filter { key: "polarityToggles", label: "Magnet flips", kind: FilterKind::Range },
];

impl PixelPushers {
    /// The log's initial state, but for the layouts.
    pub(crate) fn opening(&self, scene: &Scene<Self>) -> Value {
        json!({
            "levelSequence": self.layouts(scene).map(|level| &level.id).collect::<Vec<_>>(),
            "totalLevels": self.levels.len(),
            "playerCount": scene.players.count(),
            "initialPolarity": vec![Polarity::Push; scene.players.count()],
            "gameSettings": scene.settings,
        })
    }

    /// The payload of `game_complete`.
    pub(crate) fn closing(&self) -> Value {
        let stats = Seat::all(self.tallies.len()).zip(&self.tallies).map(|(seat, tally)| {
            json!({
                "seat": seat,
                "pushes": tally.pushes,
                "waypointsHit": tally.waypoints_hit,
                "flipsReceived": tally.flips_received,
            })
        });
        json!({
            "levelsCleared": self.cleared().count(),
            "totalTime": self.played.iter().map(|level| level.time_ms.0).sum::<u64>(),
            "mvpSeat": leaders(self.tallies.iter().map(|tally| merit(tally.pushes))).first(),
            "playerStats": stats.collect::<Value>(),
        })
    }

    pub(crate) fn summary(&self, scene: &Scene<Self>) -> Digest {
        let cleared = self.cleared().count();
        let flips: u32 = self.tallies.iter().map(|tally| tally.flips_received).sum();
        let facts = json!({ "blocksScored": cleared, "polarityToggles": flips });
        let seen = self.layouts(scene).take(self.current as usize + 1);
        let outcome = format!("{cleared} of {} levels cleared", self.levels.len());
        Digest {
            summary: if self.is_played_out() {
                outcome
            } else {
                format!("{outcome} before it was stopped")
            },
            search: seen.map(|level| level.name.clone()).collect(),
            facts: vec![facts; self.tallies.len()],
        }
    }

    pub(crate) fn layouts<'a>(&self, scene: &Scene<'a, Self>) -> impl Iterator<Item = &'a Level> {
        let pack = scene.content;
        self.levels.iter().map(move |&position| &pack[position as usize])
    }
}
