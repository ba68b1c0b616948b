//! A score, as it is stored.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use super::PlayerId;

/// A finished run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunResult {
    /// Its place in the order of recording, from 1.
    pub number: u64,
    /// Who played.
    pub player: PlayerId,
    /// The id that the game chose, unique only for that player.
    pub run_id: String,
    /// The game.
    pub game_id: String,
    /// The version of its scoring and physics.
    pub rules_version: String,
    /// The seed of the run's course.
    pub seed: u32,
    /// The score that the game reported.
    pub score: u64,
    /// How long the run lasted.
    pub duration_ticks: u64,
    /// When the score arrived, in Unix time.
    pub finished_at: Millis,
}
