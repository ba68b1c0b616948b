//! What a game sees of the room.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

/// The version that every message and snapshot carries.
pub const PROTOCOL_VERSION: u32 = 1;

/// The progress at which a surge starts.
pub const TARGET: u32 = 100;

/// The whole public state of the room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// Always [`PROTOCOL_VERSION`].
    pub protocol_version: u32,
    /// The room's name.
    pub room_id: String,
    /// Rises with every change, and may skip.
    pub version: u64,
    /// Unix time when the snapshot was sent.
    pub server_time_ms: Millis,
    /// The current collection window.
    pub progress_epoch: u64,
    /// From 0 to `target`.
    pub progress: u32,
    /// Always [`TARGET`].
    pub target: u32,
    /// The surge under way.
    pub surge: Option<Surge>,
    /// Players, not connections, with a recent heartbeat.
    pub active_players: u32,
    /// One for each game and rules version with a score.
    pub leaderboards: Vec<Leaderboard>,
}

/// A time during which pickups score double.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Surge {
    /// Different for every surge.
    pub event_id: String,
    /// Its first moment, in Unix time.
    pub starts_at_ms: Millis,
    /// The first moment after it, in Unix time.
    pub ends_at_ms: Millis,
}

/// The best scores under one version of one game's rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Leaderboard {
    /// The game.
    pub game_id: String,
    /// The version of its scoring and physics.
    pub rules_version: String,
    /// Highest first; of equal scores, the one recorded first.
    pub entries: Vec<Entry>,
}

/// One player's best score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// A generated name.
    pub nickname: String,
    /// The score that the game reported.
    pub score: u64,
}

/// What a pickup is worth at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScoringContext<'a> {
    /// 2 in a surge, otherwise 1.
    pub multiplier: u32,
    /// The surge, if one is under way.
    pub event_id: Option<&'a str>,
}

/// The state of the connection and of one run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Whether the room can be reached.
    pub connection: Connection,
    /// The run that `run_state` is about; `None` before the first.
    pub run_id: Option<String>,
    /// How far that run has got.
    pub run_state: RunState,
}

/// Whether the room can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Connection {
    /// The first attempt is under way, or the player's identity is being settled.
    Connecting,
    /// Snapshots are arriving.
    Online,
    /// Out of reach; the client keeps trying.
    Offline,
    /// The client was closed or refused, and has stopped for good.
    Closed,
}

/// How far a run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RunState {
    /// The room does not know of it, and will not.
    Local,
    /// The room is being told of it.
    Registering,
    /// Its pickups and its score will count.
    Registered,
    /// Its score awaits acknowledgement.
    Pending,
    /// Its score is in the room's storage.
    Submitted,
    /// It was refused, or given up on.
    Rejected,
}
