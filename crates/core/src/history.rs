//! What a finished match leaves for the history pages.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::{Millis, Results, SettingValues};

/// The story of a match. It holds secrets, so it stays closed until the match has ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameLog {
    /// The game's id.
    pub game: String,
    /// The version of its rules.
    pub rules_version: u32,
    /// Names by seat.
    pub players: Vec<String>,
    /// The settings in force.
    pub settings: SettingValues,
    /// What the game gave to [`Context::log_initial_state`](crate::Context::log_initial_state).
    #[cfg_attr(feature = "ts", ts(type = "any"))]
    pub initial_state: Value,
    /// What it gave to [`Context::log`](crate::Context::log).
    pub actions: Vec<LoggedAction>,
    /// How it came out.
    pub final_results: Results,
    /// How to list and find it.
    pub digest: Digest,
}

/// One line of a [`GameLog`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LoggedAction {
    /// Its place in the log, from 0.
    pub seq: u32,
    /// The match time.
    pub at: Millis,
    /// Such as `level_start`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The details, as JSON text.
    #[cfg_attr(feature = "ts", ts(type = "any"))]
    pub payload: Box<RawValue>,
}

impl LoggedAction {
    /// The payload, parsed.
    pub fn details(&self) -> Value {
        serde_json::from_str(self.payload.get()).unwrap_or_default()
    }
}

/// How a match appears in a list of past matches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Digest {
    /// One line.
    pub summary: String,
    /// Texts that a search should find it by, besides the players' names.
    pub search: Vec<String>,
    /// For each seat, an object with a value for each of the game's [`Filter`]s.
    pub facts: Vec<Value>,
}

/// A way to narrow a player's past matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Filter {
    /// The key in [`Digest::facts`].
    pub key: &'static str,
    /// The name on a form.
    pub label: &'static str,
    /// How it is matched.
    #[serde(rename = "type")]
    pub kind: FilterKind,
}

/// How a [`Filter`] is matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FilterKind {
    /// The fact is text, and must equal the one chosen.
    Select,
    /// The fact is a number, and must lie between two.
    Range,
    /// The fact is true or false.
    Boolean,
}
