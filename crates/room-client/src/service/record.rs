//! What the service asks to have stored.

use serde::{Deserialize, Serialize};
use shindig_core::Seed;

use super::RunResult;
use super::boards::Boards;
use super::progress::Progress;

/// How many of the newest results a service needs at its start. It is more than can wait for one
/// write, so it covers all that the checkpoint does not reflect.
pub const RECALLED_RESULTS: usize = 100_000;

/// One write to storage, to be made in a single transaction. Making it twice is harmless.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commit {
    /// Replaces the one before.
    pub checkpoint: Checkpoint,
    /// To be added, each under its `number`.
    pub results: Vec<RunResult>,
}

/// The room apart from its results. Store it as JSON, and keep it private: it holds the key that
/// signs runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Checkpoint {
    pub(super) run_key: Seed,
    /// No snapshot has had a higher version.
    pub(super) version_ceiling: u64,
    pub(super) progress: Progress,
    pub(super) boards: Boards,
    /// The boards reflect every result up to this number.
    pub(super) last_result: u64,
}
